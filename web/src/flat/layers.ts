// Draws the 2D layers: into their canvases, under the 3D view, and over it.
import * as three from "three";
import { Cache } from "../draw/cache.ts";
import type { Size } from "../draw/lens.ts";
import { type Textures, tableMap } from "../draw/textures.ts";
import type { Assets } from "../scene/assets.ts";
import type { Moment } from "../scene/moment.ts";
import type { Layer, Text } from "../stream/schema.ts";
import { Canvases } from "./canvases.ts";
import { Lettering } from "./lettering.ts";
import { stampColumns, stampPacked, stampSprite } from "./sprites.ts";
import { type Rectangle, Stamps } from "./stamps.ts";

/** A picture's size as the layers know it, and how many pixels are drawn for each of those. */
export interface Sheet extends Size {
    scale: number;
}

interface Surface extends Sheet {
    target: three.WebGLRenderTarget | null;
    camera?: three.Camera;
}

const WHITE = [1, 1, 1, 1];

function layersOf({ store }: Moment): Layer[] {
    return [...store.layers.values()]
        .sort((a, b) => a.order - b.order)
        .flatMap((list) => list.layers);
}

/** Where a text's position counts from, as shares of the port. Null for a label that is not seen. */
function anchorOf(text: Text, moment: Moment, surface: Surface, port: Rectangle): number[] | null {
    if (!text.pinned && !text.pin_parent) {
        return text.anchor;
    }
    const parent = moment.poses.get(text.pin_parent);
    const { camera } = surface;
    if (!camera || !moment.eye || (text.pin_parent && !parent?.visible)) {
        return null;
    }
    const point = new three.Vector3(...text.pin_position)
        .applyMatrix4(parent?.world ?? new three.Matrix4())
        .applyMatrix4(camera.matrixWorldInverse);
    if (point.z >= 0) {
        return null;
    }
    const { x, y } = point.applyMatrix4(camera.projectionMatrix);
    const [left, top, across, down] = moment.eye.camera.viewport;
    return [
        ((left + (across * (1 + x)) / 2) * surface.width - port[0]) / port[2],
        ((top + (down * (1 - y)) / 2) * surface.height - port[1]) / port[3],
    ];
}

export class Layers {
    private readonly under = new three.WebGLRenderTarget(1, 1, { depthBuffer: false });
    private readonly letterings = new Cache<string, Lettering>();
    private readonly stamps: Stamps;
    private readonly canvases: Canvases;
    private readonly textures: Textures;
    private readonly assets: Assets;
    private letteringCount = 0;

    constructor(renderer: three.WebGLRenderer, textures: Textures, assets: Assets) {
        this.stamps = new Stamps(renderer);
        this.canvases = new Canvases(renderer);
        this.textures = textures;
        this.assets = assets;
    }

    paintCanvases(moment: Moment): void {
        this.canvases.paint(
            moment.store,
            layersOf(moment),
            this.assets.revision,
            (target, own, layers) => {
                const whole = [0, 0, target.width, target.height];
                this.stamps.aim(target, whole, whole);
                this.stamps.cover(
                    { sheet: own, blend: "replace", sampling: "nearest" },
                    whole,
                    WHITE,
                );
                this.draw(moment, layers, {
                    width: target.width,
                    height: target.height,
                    scale: 1,
                    target,
                });
            },
        );
    }

    /** Null if no layer lies under the view. */
    drawUnder(moment: Moment, sheet: Sheet, camera: three.Camera): three.Texture | null {
        const layers = layersOf(moment).filter((layer) => !layer.canvas && layer.under);
        if (layers.length === 0) {
            return null;
        }
        this.under.setSize(
            Math.round(sheet.width * sheet.scale),
            Math.round(sheet.height * sheet.scale),
        );
        this.drawOnBackground(moment, layers, { ...sheet, camera, target: this.under });
        return this.under.texture;
    }

    drawOver(moment: Moment, sheet: Sheet, camera: three.Camera): void {
        const layers = layersOf(moment).filter((layer) => !layer.canvas && !layer.under);
        this.draw(moment, layers, { ...sheet, camera, target: null });
    }

    /** For a scene with no camera. */
    drawAlone(moment: Moment, sheet: Sheet): void {
        const layers = layersOf(moment).filter((layer) => !layer.canvas);
        layers.sort((a, b) => Number(b.under) - Number(a.under));
        this.drawOnBackground(moment, layers, { ...sheet, target: null });
    }

    sweep(): void {
        this.letterings.sweep();
        this.letteringCount = 0;
    }

    private drawOnBackground(moment: Moment, layers: Layer[], surface: Surface): void {
        const whole = [0, 0, surface.width, surface.height].map((length) =>
            Math.round(length * surface.scale),
        );
        const color = [...moment.store.environment.background_color, 1];
        this.stamps.aim(surface.target, whole, whole);
        this.stamps.cover({ sheet: null, blend: "replace" }, whole, color);
        this.draw(moment, layers, surface);
    }

    private draw(moment: Moment, layers: Layer[], surface: Surface): void {
        for (const layer of layers) {
            const [x, y, width, height] = layer.port;
            const port = [x, y, width || surface.width - x, height || surface.height - y];
            if (port[2] > 0 && port[3] > 0) {
                this.drawLayer(moment, layer, surface, port);
            }
        }
        this.stamps.finish();
    }

    private drawLayer(moment: Moment, layer: Layer, surface: Surface, port: Rectangle): void {
        const { stamps } = this;
        const sheetOf = (id: bigint) => this.textures.get(tableMap(id, "nearest_unmipped"));
        const view = [
            layer.view[0],
            layer.view[1],
            layer.view[2] || port[2],
            layer.view[3] || port[3],
        ];
        const pixels = port.map((length) => Math.round(length * surface.scale));
        stamps.aim(surface.target, pixels, view);
        if (layer.clear) {
            stamps.cover({ sheet: null, blend: "replace" }, view, layer.clear_color);
        }
        const columns = sheetOf(layer.columns.source);
        if (columns && layer.columns.count > 0) {
            stampColumns(stamps, layer.columns, columns, view);
        }
        for (const sprite of layer.sprites) {
            stampSprite(stamps, sprite, sheetOf(sprite.texture));
        }
        stampPacked(stamps, layer.packed, sheetOf(layer.packed.shared.texture));
        if (layer.texts.length > 0 || layer.grid.count > 0) {
            const sheet = this.letter(moment, layer, surface, port, view);
            stamps.cover(
                { sheet, blend: "over", sampling: "nearest", premultiplied: true },
                view,
                WHITE,
            );
        }
        const overlay = sheetOf(layer.overlay);
        if (overlay) {
            stamps.cover(
                { sheet: overlay, blend: "over", premultiplied: layer.premultiplied },
                view,
                WHITE,
            );
        }
        if (layer.tint[3] > 0) {
            stamps.cover({ sheet: null, blend: "over" }, view, layer.tint);
        }
    }

    private letter(
        moment: Moment,
        layer: Layer,
        surface: Surface,
        port: Rectangle,
        view: Rectangle,
    ) {
        const [width, height] = [port[2], port[3]].map((length) =>
            Math.max(Math.round(length * surface.scale), 1),
        );
        const name = `${this.letteringCount++} ${width} ${height}`;
        const lettering = this.letterings.get(name, () => new Lettering(width, height));
        const anchors = layer.texts.map((text) => anchorOf(text, moment, surface, port));
        const state = `${this.assets.revision} ${view} ${anchors.join(";")}`;
        if (lettering.layer === layer && lettering.state === state) {
            return lettering;
        }
        const families = (font: bigint, monospace: boolean) =>
            this.assets.families(moment.store.fonts.get(font), monospace);
        Object.assign(lettering, { layer, state }).start();
        if (layer.grid.count > 0) {
            lettering.show([0, 0, port[2], port[3]]);
            lettering.drawGrid(layer.grid, families);
        }
        lettering.show(view);
        layer.texts.forEach((text, index) => {
            const isPinned = text.pinned || text.pin_parent !== 0n;
            const at = anchors[index]?.map(
                (share, axis) =>
                    text.position[axis] + share * view[2 + axis] + (isPinned ? view[axis] : 0),
            );
            if (at) {
                lettering.drawText(text, at, families);
            }
        });
        return lettering;
    }
}
