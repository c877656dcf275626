// What some scenes need of the library itself: its fonts and its built-in surroundings. Each is asked
// for once.
import type { Bytes } from "../stream/messages.ts";
import type { FontData } from "../stream/schema.ts";

const NAMES = ["SANS", "MONO", "ROOM", "DAYS"] as const;

export type AssetName = (typeof NAMES)[number];

export class Assets {
    /** It changes whenever there is a new file or font. */
    revision = 0;
    /** Those that have been asked for, and have not come. */
    readonly awaited = new Set<AssetName>();
    private readonly files = new Map<AssetName, Bytes>();
    private readonly fonts = new WeakMap<Bytes, string>();
    private readonly forget = new FinalizationRegistry<FontFace>((face) =>
        document.fonts.delete(face),
    );
    private readonly ask: (name: AssetName) => void;

    constructor(ask: (name: AssetName) => void) {
        this.ask = ask;
    }

    /** False if the message is not an asset. */
    receive(letters: string, file: Bytes): boolean {
        const name = NAMES.find((known) => known === letters);
        if (name) {
            this.files.set(name, file);
            this.awaited.delete(name);
            this.revision++;
        }
        return name !== undefined;
    }

    get(name: AssetName): Bytes | undefined {
        if (!this.files.has(name) && !this.awaited.has(name)) {
            this.awaited.add(name);
            this.ask(name);
        }
        return this.files.get(name);
    }

    /** For CSS. What one font lacks is taken from the next. */
    families(font: FontData | undefined, monospace: boolean): string {
        const files = [font?.bytes, monospace ? this.get("MONO") : null, this.get("SANS")];
        const loaded = files.flatMap((file) => (file?.length ? [this.load(file)] : []));
        return [...loaded, monospace ? "monospace" : "sans-serif"].join();
    }

    private load(file: Bytes): string {
        let family = this.fonts.get(file);
        if (!family) {
            family = `font${this.revision++}`;
            const face = new FontFace(family, file);
            document.fonts.add(face);
            this.fonts.set(file, family);
            this.forget.register(file, face);
        }
        return family;
    }
}
