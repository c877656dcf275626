#include "render/flat/cell_grid.h"

// Unicode's lines and blocks, which have to meet those of the next cell.
enum {
    FIRST_LINE_CHARACTER = 0x2500,
    FIRST_BLOCK_CHARACTER = 0x2580,
    BLOCK_CHARACTERS = 32,
};

static void fill_eighths(const port *place, pixel_area cell, pixel_area eighths, uint32_t color) {
    int32_t width = cell.right - cell.left;
    int32_t height = cell.bottom - cell.top;
    pixel_area part = {cell.left + eighths.left * width / 8, cell.top + eighths.top * height / 8,
                       cell.left + eighths.right * width / 8,
                       cell.top + eighths.bottom * height / 8};
    compositor_fill(place->stamps, area_within(part, place->clip), color, STAMP_OVER);
}

// The rectangle of U+2580 + `index`, up to U+2595.
static pixel_area block_eighths(int32_t index) {
    if (index >= 1 && index <= 8) {
        return (pixel_area){0, 8 - index, 8, 8};
    }
    if (index >= 9 && index <= 15) {
        return (pixel_area){0, 0, 16 - index, 8};
    }
    switch (index) {
    case 0:
        return (pixel_area){0, 0, 8, 4};
    case 16:
        return (pixel_area){4, 0, 8, 8};
    case 20:
        return (pixel_area){0, 0, 8, 1};
    case 21:
        return (pixel_area){7, 0, 8, 8};
    default:
        return (pixel_area){0, 0, 8, 8};
    }
}

// Draws U+2580 + `index` as rectangles, which fit a cell as no font's glyphs do.
static void stamp_block(const port *place, pixel_area cell, int32_t index, const uint8_t color[4]) {
    enum {
        FIRST_SHADE = 17,
        SHADES = 3,
        FIRST_QUADRANTS = 22
    };
    static const uint8_t QUADRANTS[] = {4, 8, 1, 13, 9, 7, 11, 2, 6, 14}; // A bit for each.
    bool is_shade = index >= FIRST_SHADE && index < FIRST_SHADE + SHADES;
    int quarters = is_shade ? index - FIRST_SHADE + 1 : 4;
    uint8_t alpha = (uint8_t)(color[3] * quarters / 4);
    uint32_t ink = premultiplied((uint8_t[4]){color[0], color[1], color[2], alpha});
    if (index < FIRST_QUADRANTS) {
        fill_eighths(place, cell, block_eighths(index), ink);
        return;
    }
    for (int i = 0; i < 4; i++) {
        pixel_area quadrant = {i % 2 * 4, i / 2 * 4, i % 2 * 4 + 4, i / 2 * 4 + 4};
        if (QUADRANTS[index - FIRST_QUADRANTS] >> i & 1) {
            fill_eighths(place, cell, quadrant, ink);
        }
    }
}

static bool stamp_character(const port *place, pixel_area cell, uint32_t character,
                            const uint8_t color[4], const lettering *type, dio_error *error) {
    if (character - FIRST_BLOCK_CHARACTER < BLOCK_CHARACTERS) {
        stamp_block(place, cell, (int32_t)character - FIRST_BLOCK_CHARACTER, color);
        return true;
    }
    const typeface *face = typeface_for(character, type->face, type->fallback);
    font_metrics metrics = font_measure(face->outlines);
    float width = (float)(cell.right - cell.left);
    float height = (float)(cell.bottom - cell.top);
    uint32_t glyph = font_glyph_of(face->outlines, character);
    float advance = typeface_advance(face, glyph);
    float widest = width / MAX(advance, 0.25f);
    float tallest = height / MAX(metrics.ascent + metrics.descent, 0.25f);
    float em = MIN(widest, tallest);
    bool is_line = character >= FIRST_LINE_CHARACTER && character < FIRST_BLOCK_CHARACTER;
    glyph_pose pose =
        is_line ? (glyph_pose){widest, tallest} : (glyph_pose){em, em, .hinted = true};
    glyph_request request = {
        face,
        glyph,
        pose,
        cell.left + (int32_t)lrintf((width - advance * pose.width) / 2),
        cell.top + (int32_t)lrintf((height + (metrics.ascent - metrics.descent) * pose.height) / 2),
        premultiplied(color),
        is_line ? area_within(cell, place->clip) : place->clip};
    return stamp_glyph(place, type, &request, error);
}

// An empty area if the cell lies outside the port.
static pixel_area cell_at(const port *place, const dio_cell_grid *grid, size_t index) {
    int64_t left = place->whole.left + (int64_t)(index % grid->columns * grid->cell_size[0]);
    int64_t top = place->whole.top + (int64_t)(index / grid->columns * grid->cell_size[1]);
    if (top >= place->clip.bottom) {
        return (pixel_area){0};
    }
    pixel_area cell = {(int32_t)left, (int32_t)top, (int32_t)(left + grid->cell_size[0]),
                       (int32_t)(top + grid->cell_size[1])};
    return area_is_empty(area_within(cell, place->clip)) ? (pixel_area){0} : cell;
}

bool stamp_grid(const port *place, const dio_cell_grid *grid, const lettering *type,
                dio_error *error) {
    static const uint8_t PLAIN[4] = {255, 255, 255, 255};
    for (size_t i = 0; grid->backgrounds && i < grid->count; i++) {
        compositor_fill(place->stamps, area_within(cell_at(place, grid, i), place->clip),
                        premultiplied(grid->backgrounds + 4 * i), STAMP_OVER);
    }
    for (size_t i = 0; i < grid->count; i++) {
        pixel_area cell = cell_at(place, grid, i);
        const uint8_t *color = grid->foregrounds ? grid->foregrounds + 4 * i : PLAIN;
        if (grid->characters[i] > ' ' && !area_is_empty(cell) &&
            !stamp_character(place, cell, grid->characters[i], color, type, error)) {
            return false;
        }
    }
    return true;
}
