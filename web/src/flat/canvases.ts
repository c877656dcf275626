// Textures that layers draw into. Each is read back, so that it can be used like any other.
import * as three from "three";
import { textureOf } from "../draw/textures.ts";
import type { Image, Picture } from "../scene/picture.ts";
import type { Store } from "../scene/store.ts";
import type { Layer } from "../stream/schema.ts";

/** Fills the target with the canvas's own texels, and draws its layers on top. */
type Draw = (target: three.WebGLRenderTarget, own: three.Texture, layers: Layer[]) => void;

function texturesIn({ columns, sprites, packed, overlay }: Layer): bigint[] {
    return [
        columns.source,
        packed.shared.texture,
        overlay,
        ...sprites.map((sprite) => sprite.texture),
    ];
}

function straighten(bytes: Uint8Array): void {
    for (let at = 0; at < bytes.length; at += 4) {
        const alpha = bytes[at + 3];
        for (let channel = at; alpha > 0 && alpha < 255 && channel < at + 3; channel++) {
            bytes[channel] = Math.min(Math.round((bytes[channel] * 255) / alpha), 255);
        }
    }
}

export class Canvases {
    /** What each picture was last drawn from. */
    private readonly inputs = new WeakMap<Picture, unknown[]>();
    private readonly renderer: three.WebGLRenderer;

    constructor(renderer: three.WebGLRenderer) {
        this.renderer = renderer;
    }

    /** Redraws those that have changed, each after those that it shows. */
    paint(store: Store, layers: Layer[], fontRevision: number, draw: Draw): void {
        const waiting = new Set(layers.map((layer) => layer.canvas));
        for (const [id, picture] of store.textures) {
            if (picture.painted && !waiting.has(id)) {
                picture.paint(null);
                this.inputs.delete(picture);
            }
        }
        const visit = (id: bigint): void => {
            const picture = store.textures.get(id);
            if (!waiting.delete(id) || !picture?.image) {
                return;
            }
            const own = layers.filter((layer) => layer.canvas === id);
            const shown = [...new Set(own.flatMap(texturesIn))];
            shown.forEach(visit);
            const revisions = shown.map((texture) => store.textures.get(texture)?.revision);
            const inputs = [own.length, picture.ownRevision, fontRevision, ...own, ...revisions];
            const before = this.inputs.get(picture);
            if (inputs.some((input, index) => input !== before?.[index])) {
                this.inputs.set(picture, inputs);
                this.repaint(picture, picture.image, own, draw);
            }
        };
        waiting.forEach(visit);
    }

    private repaint(picture: Picture, image: Image, layers: Layer[], draw: Draw): void {
        const { width, height } = image;
        const target = new three.WebGLRenderTarget(width, height, { depthBuffer: false });
        const own = Object.assign(textureOf(image), { needsUpdate: true, flipY: false });
        const texels = picture.painted ?? {
            width,
            height,
            data: new Uint8Array(4 * width * height),
        };
        draw(target, own, layers);
        this.renderer.readRenderTargetPixels(target, 0, 0, width, height, texels.data);
        straighten(texels.data as Uint8Array);
        picture.paint(texels);
        own.dispose();
        target.dispose();
    }
}
