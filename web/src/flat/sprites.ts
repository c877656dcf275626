// Sprites and column tables as stamps.
import type { Texture } from "three";
import type { ColumnTable, Sprite, SpriteArrays } from "../stream/schema.ts";
import type { Rectangle, Stamps } from "./stamps.ts";

export function stampSprite(stamps: Stamps, sprite: Sprite, sheet: Texture | null): void {
    const [x, y, ...size] = sprite.source;
    const room = sheet ? [sheet.width - x, sheet.height - y] : [size[0] || 1, size[1] || 1];
    const [width, height] = room.map((most, axis) => Math.min(size[axis] || most, most));
    if (width <= 0 || height <= 0) {
        return;
    }
    const [cosine, sine] = [Math.cos(sprite.rotation), Math.sin(sprite.rotation)];
    const right = [cosine * sprite.scale[0], sine * sprite.scale[0]];
    const down = [-sine * sprite.scale[1], cosine * sprite.scale[1]];
    const [left, top] = sprite.origin;
    stamps.add(
        { sheet, blend: sprite.blend, sampling: sprite.sampling },
        {
            source: [x, y, width, height],
            corner: sprite.position.map((at, axis) => at - left * right[axis] - top * down[axis]),
            axes: [right[0] * width, right[1] * width, down[0] * height, down[1] * height],
            mirrors: Number(sprite.mirror_x) + 2 * Number(sprite.mirror_y),
            tint: sprite.tint,
        },
    );
}

function copyRow(into: number[], rows: ArrayLike<number> | null, index: number, unit = 1): void {
    for (let column = 0; rows && column < into.length; column++) {
        into[column] = rows[index * into.length + column] / unit;
    }
}

export function stampPacked(stamps: Stamps, packed: SpriteArrays, sheet: Texture | null): void {
    const sprite = structuredClone(packed.shared);
    for (let index = 0; index < packed.count; index++) {
        copyRow(sprite.position, packed.positions, index);
        copyRow(sprite.source, packed.sources, index);
        copyRow(sprite.origin, packed.origins, index);
        copyRow(sprite.scale, packed.scales, index);
        copyRow(sprite.tint, packed.tints, index, 255);
        sprite.rotation = packed.rotations?.[index] ?? sprite.rotation;
        if (packed.mirrors) {
            sprite.mirror_x = (packed.mirrors[index] & 1) !== 0;
            sprite.mirror_y = (packed.mirrors[index] & 2) !== 0;
        }
        stampSprite(stamps, sprite, sheet);
    }
}

export function stampColumns(stamps: Stamps, table: ColumnTable, sheet: Texture, view: Rectangle) {
    const [x, y, width, height] = view;
    const step = width / table.count;
    stamps.cover({ sheet: null, blend: "over" }, view, [0, 0, 0, 1]);
    for (let index = 0; table.columns && index < table.count; index++) {
        const [u, share, shade] = table.columns.subarray(3 * index, 3 * index + 3);
        const texel = Math.min(Math.max(u * sheet.width - 0.5, 0), sheet.width - 1);
        if (u >= 0 && u <= 1) {
            stamps.add(
                { sheet, blend: "over" },
                {
                    source: [texel, 0, 1, sheet.height],
                    corner: [x + index * step, y + (height * (1 - share)) / 2],
                    axes: [step, 0, 0, height * share],
                    mirrors: 0,
                    tint: [shade, shade, shade, 1],
                },
            );
        }
    }
}
