// Chooses the three.js material for each part of each instance, and keeps it up to date.
import { type Material, ShadowMaterial } from "three";
import type { Moment } from "../scene/moment.ts";
import type { Instance, MaterialData } from "../stream/schema.ts";
import { Cache } from "./cache.ts";
import { DisplayMaterial, StyleRow } from "./display.ts";
import type { Piece } from "./geometry.ts";
import { LitMaterial } from "./lit.ts";
import { setUniforms } from "./screen.ts";
import { type FrameUniforms, setBlend } from "./shading.ts";
import type { Textures } from "./textures.ts";

function isShownAsGiven(data: MaterialData, piece: Piece): boolean {
    const filters = data.blend === "multiply" || data.blend === "smear";
    return (
        data.unlit ||
        data.baked ||
        data.sky !== "none" ||
        filters ||
        piece.primitive !== "triangles"
    );
}

export class Materials {
    private readonly lit = new Cache<string, LitMaterial>();
    private readonly display = new Cache<string, DisplayMaterial>();
    private readonly styles = new Cache<bigint, StyleRow>();
    private readonly catcher = new ShadowMaterial({ opacity: 0.6 });
    private readonly current = new Map<string, Material>();
    private readonly frame: FrameUniforms;
    private readonly textures: Textures;

    constructor(frame: FrameUniforms, textures: Textures) {
        this.frame = frame;
        this.textures = textures;
        setBlend(this.catcher, "over", false);
    }

    get(moment: Moment, id: bigint, piece: Piece, instance: Instance): Material {
        const data = moment.material(id);
        if (data.blend === "shadow") {
            return this.catcher;
        }
        const { geometry } = piece;
        const isLit = !isShownAsGiven(data, piece);
        const own = isLit && [
            piece.hasNormals,
            geometry.hasAttribute("tangent"),
            instance.tint,
            instance.swell,
            instance.glow,
        ];
        const name = `${id} ${geometry.hasAttribute("color")} ${instance.depth_rule} ${own}`;
        let material = this.current.get(name);
        if (!material && isLit) {
            const lit = this.lit.get(name, () => new LitMaterial(this.frame, piece, instance));
            lit.update(data, piece, instance);
            lit.updateMaps(id, data, this.textures, moment.time);
            material = lit;
        } else if (!material) {
            const make = () => new DisplayMaterial(this.frame, geometry.hasAttribute("color"));
            const display = this.display.get(name, make);
            const styles = this.styles.get(data.styles, () => new StyleRow());
            display.update(data, instance, this.textures, moment.time);
            setUniforms(display, { styles: styles.update(moment, data.styles) });
            material = display;
        }
        this.current.set(name, material);
        return material;
    }

    sweep(): void {
        this.current.clear();
        for (const cache of [this.lit, this.display, this.styles]) {
            cache.sweep();
        }
    }
}
