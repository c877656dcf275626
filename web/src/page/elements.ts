// The page's elements. Whatever comes from a scene is set as text.
import type { Size } from "../draw/lens.ts";
import { MOST_LAMPS } from "../draw/shading.ts";
import type { Store } from "../scene/store.ts";

/** Above this, a sharper picture is not worth what it costs. */
const MOST_DENSITY = 2;

function element<Kind extends HTMLElement>(id: string): Kind {
    return document.getElementById(id) as Kind;
}

/** What the scene has that this client does not draw. */
export function omissions(store: Store): string[] {
    const effects = Object.entries(store.effects).filter(
        ([name, on]) => on === true && !["shadows", "aa", "ao", "bloom"].includes(name),
    );
    const names = [...store.skipped, ...effects.map(([name]) => name)];
    return [
        ...names.map((name) => name.replace(/^set_/, "").replaceAll("_", " ")),
        ...(store.lights.size > MOST_LAMPS ? [`all but ${MOST_LAMPS} lights`] : []),
        ...(store.effects.debug === "none" ? [] : ["the debug view"]),
    ];
}

export class Elements {
    readonly stage = element("stage");
    readonly local = element<HTMLCanvasElement>("local");
    readonly distant = element<HTMLCanvasElement>("distant");
    readonly remoteSwitch = element<HTMLInputElement>("remote");
    private readonly loading = element<HTMLProgressElement>("loading");

    get offersRemote(): boolean {
        return !element("switch").hidden;
    }

    offerRemote(): void {
        element("switch").hidden = false;
    }

    say(line: "status" | "notice", text: string): void {
        if (element(line).textContent !== text) {
            element(line).textContent = text;
        }
    }

    showProgress(share: number): void {
        if (!this.loading.hidden) {
            this.loading.value = share;
        }
    }

    /** `settled` says that the picture is the scene's, and that nothing more is due. */
    showState(loading: boolean, settled: boolean): void {
        this.loading.hidden = !loading;
        this.stage.ariaBusy = String(!settled);
        this.distant.hidden = !this.remoteSwitch.checked;
    }

    /** Fills the window, or as much of it as has that shape. It gives the size in pixels. */
    fit(shape: Size | null): Size {
        const scale = shape ? Math.min(innerWidth / shape.width, innerHeight / shape.height) : 1;
        const width = (shape?.width ?? innerWidth) * scale;
        const height = (shape?.height ?? innerHeight) * scale;
        Object.assign(this.stage.style, { width: `${width}px`, height: `${height}px` });
        const density = Math.min(devicePixelRatio, MOST_DENSITY);
        return {
            width: Math.round(width * density) || 1,
            height: Math.round(height * density) || 1,
        };
    }
}
