// A layer's cells and texts, set by the browser into a picture of the port.
import { CanvasTexture } from "three";
import type { CellGrid, Layer, Text } from "../stream/schema.ts";
import { drawCells } from "./cells.ts";
import { type Context, cssColor, metricsOf } from "./pen.ts";
import type { Rectangle } from "./stamps.ts";

/** Gives a list of CSS font families. */
export type Families = (font: bigint, monospace: boolean) => string;

const ACROSS = { left: 0, center: 0.5, right: 1 };
const DOWN = { top: 0, middle: 0.5, bottom: 1 };

/** Breaks after spaces and hyphens, and inside a word that does not fit. */
function wrapped(context: Context, paragraph: string, width: number): string[] {
    const fits = (line: string) => context.measureText(line.trimEnd()).width <= width;
    const lines = [""];
    for (const word of paragraph.split(/(?<=[ -])(?! )/)) {
        for (const piece of fits(word) ? [word] : word) {
            const last = lines[lines.length - 1];
            if (last && !fits(last + piece)) {
                lines.push(piece);
            } else {
                lines[lines.length - 1] += piece;
            }
        }
    }
    return lines.map((line) => line.trimEnd());
}

export class Lettering extends CanvasTexture<OffscreenCanvas> {
    /** What it was last drawn for. */
    layer: Layer | null = null;
    state = "";
    private readonly context: Context;

    constructor(width: number, height: number) {
        super(new OffscreenCanvas(width, height));
        this.context = this.image.getContext("2d") as Context;
        this.premultiplyAlpha = true;
        this.generateMipmaps = false;
        this.flipY = false;
    }

    /** Wipes the picture. */
    start(): void {
        this.context.reset();
        this.context.textRendering = "geometricPrecision";
        this.needsUpdate = true;
    }

    /** Makes the picture show that rectangle of units. */
    show([x, y, width, height]: Rectangle): void {
        const [across, down] = [this.image.width / width, this.image.height / height];
        this.context.setTransform(across, 0, 0, down, -x * across, -y * down);
    }

    drawGrid(grid: CellGrid, families: Families): void {
        const family = families(grid.font, true);
        drawCells(this.context, grid, family, metricsOf(this.context, family));
    }

    drawText(text: Text, [x, y]: number[], families: Families): void {
        const { context } = this;
        const family = families(text.font, text.monospace);
        const metrics = metricsOf(context, family);
        context.font = `${text.size}px ${family}`;
        context.textAlign = text.align;
        const lines = text.string
            .split("\n")
            .flatMap((line) =>
                text.wrap_width > 0 ? wrapped(context, line, text.wrap_width) : [line],
            );
        const [ascent, lineHeight] = [metrics.ascent * text.size, metrics.height * text.size];
        const step = lineHeight * text.line_spacing;
        const height = lineHeight + step * (lines.length - 1);
        const width = Math.max(...lines.map((line) => context.measureText(line).width));
        const top =
            y - (text.vertical_align === "baseline" ? ascent : height * DOWN[text.vertical_align]);
        const left = x - width * ACROSS[text.align];
        const { padding } = text;
        context.fillStyle = cssColor(text.background);
        context.fillRect(left - padding, top - padding, width + 2 * padding, height + 2 * padding);
        context.fillStyle = cssColor(text.color);
        lines.forEach((line, index) => {
            context.fillText(line, x, top + ascent + index * step);
        });
    }
}
