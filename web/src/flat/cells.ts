// A grid of characters, in which lines and blocks meet those of the next cell.
import type { CellGrid } from "../stream/schema.ts";
import { type Context, cssColor, type Metrics } from "./pen.ts";
import type { Rectangle } from "./stamps.ts";

const FIRST_LINE = 0x2500;
const FIRST_BLOCK = 0x2580;
const LAST_CHARACTER = 0x10ffff;
/** Each character is scaled from this size to its cell. */
const FONT_SIZE = 100;
const WHITE = new Uint8Array([255, 255, 255, 255]);

const EIGHTHS = [1, 2, 3, 4, 5, 6, 7];
const WHOLE = [0, 0, 8, 8];
const [TOP_LEFT, TOP_RIGHT, LOW_LEFT, LOW_RIGHT] = [0, 1, 2, 3].map((index) => {
    const [x, y] = [4 * (index & 1), 4 * (index >> 1)];
    return [x, y, x + 4, y + 4];
});

/** From U+2580 on, the left, top, right and bottom of each one's parts, in eighths of a cell. */
const BLOCKS = [
    [[0, 0, 8, 4]],
    ...EIGHTHS.map((height) => [[0, 8 - height, 8, 8]]),
    [WHOLE],
    ...EIGHTHS.map((gap) => [[0, 0, 8 - gap, 8]]),
    [[4, 0, 8, 8]],
    [WHOLE],
    [WHOLE],
    [WHOLE],
    [[0, 0, 8, 1]],
    [[7, 0, 8, 8]],
    [LOW_LEFT],
    [LOW_RIGHT],
    [TOP_LEFT],
    [TOP_LEFT, LOW_LEFT, LOW_RIGHT],
    [TOP_LEFT, LOW_RIGHT],
    [TOP_LEFT, TOP_RIGHT, LOW_LEFT],
    [TOP_LEFT, TOP_RIGHT, LOW_RIGHT],
    [TOP_RIGHT],
    [TOP_RIGHT, LOW_LEFT],
    [TOP_RIGHT, LOW_LEFT, LOW_RIGHT],
];
const SHADES = new Map([
    [0x2591, 0.25],
    [0x2592, 0.5],
    [0x2593, 0.75],
]);

/** Its edges are moved to whole pixels, so that no seam shows at any scale. */
function fillPart(context: Context, [x, y, width, height]: Rectangle, eighths: number[]): void {
    const { a: across, d: down } = context.getTransform();
    const [left, top, right, bottom] = eighths.map((share, side) =>
        side % 2 === 0
            ? Math.round((x + Math.floor((share * width) / 8)) * across) / across
            : Math.round((y + Math.floor((share * height) / 8)) * down) / down,
    );
    context.fillRect(left, top, right - left, bottom - top);
}

/** A line is stretched over its cell, and any other keeps its shape. */
function drawCharacter(context: Context, cell: Rectangle, character: number, metrics: Metrics) {
    const [x, y, width, height] = cell;
    const text = String.fromCodePoint(character);
    const widest = width / Math.max(context.measureText(text).width / FONT_SIZE, 0.25);
    const tallest = height / metrics.height;
    const em = Math.min(widest, tallest);
    const isLine = character >= FIRST_LINE && character < FIRST_BLOCK;
    const [across, down] = isLine ? [widest, tallest] : [em, em];
    context.save();
    if (isLine) {
        context.beginPath();
        context.rect(x, y, width, height);
        context.clip();
    }
    const baseline = Math.round(height / 2 + (metrics.ascent - metrics.height / 2) * down);
    context.transform(across / FONT_SIZE, 0, 0, down / FONT_SIZE, x + width / 2, y + baseline);
    context.fillText(text, 0, 0);
    context.restore();
}

export function drawCells(context: Context, grid: CellGrid, family: string, metrics: Metrics) {
    const { columns, characters, foregrounds, backgrounds } = grid;
    const [width, height] = grid.cell_size;
    const cellAt = (index: number) => [
        (index % columns) * width,
        Math.floor(index / columns) * height,
        width,
        height,
    ];
    const takeColor = (colors: Uint8Array | null, index: number) => {
        context.fillStyle = cssColor(colors?.subarray(4 * index, 4 * index + 4) ?? WHITE, 255);
    };
    for (let index = 0; backgrounds && index < grid.count; index++) {
        takeColor(backgrounds, index);
        fillPart(context, cellAt(index), WHOLE);
    }
    context.font = `${FONT_SIZE}px ${family}`;
    context.textAlign = "center";
    characters?.forEach((character, index) => {
        if (character <= 32 || character > LAST_CHARACTER) {
            return;
        }
        const block = BLOCKS[character - FIRST_BLOCK];
        takeColor(foregrounds, index);
        context.globalAlpha = SHADES.get(character) ?? 1;
        for (const part of block ?? []) {
            fillPart(context, cellAt(index), part);
        }
        if (!block) {
            drawCharacter(context, cellAt(index), character, metrics);
        }
    });
    context.globalAlpha = 1;
}
