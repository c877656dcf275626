#include "import/doom/lighting.h"

#include "base/error.h"
#include "base/vector.h"

enum {
    LIGHT_LEVELS = 16,
    SHADE_ROWS = 32,
    TABLE_ROWS = 1024,
    TABLE_ROW_DEPTH = 2, // In map units.
    DIM_STEPS = 12,      // A pattern's letters from `a` up to `m`.
};

// In a pattern, `m` is the sector's own light and `a` its darkest neighbour's.
static const struct {
    uint16_t specials[3];
    float rate;
    const char *pattern;
    bool is_strobe; // It goes black where no neighbour is darker.
} rhythms[] = {
    {{1}, TICS_PER_SECOND / 4.0f, "mmmmmmmmmmmmmmmmamaammmmmmmmmmmmmmmmamamaa"},
    {{2, 4, 13}, TICS_PER_SECOND / 5.0f, "maaa", true},
    {{3, 12}, TICS_PER_SECOND / 5.0f, "maaaaaaa", true},
    {{8}, TICS_PER_SECOND, "mlkjihgfedcbabcdefghijkl"},
    {{17}, TICS_PER_SECOND / 4.0f, "mjkimhlimkhjlhmi"},
};

static dio_texture add_shades(importer *job, const picture_book *book) {
    const wad_lump *lump = wad_find(book->archive, WAD_GENERAL, wad_name_of("COLORMAP"));
    reader input = lump ? lump->data : (reader){0};
    size_t count = (size_t)SHADE_ROWS * PALETTE_COLORS;
    const uint8_t *indices = read_bytes(&input, count);
    if (!indices) {
        error_set(job->error, DIO_BAD_FILE, "lump COLORMAP has %zu bytes, and needs %zu",
                  input.size, count);
        return (dio_texture){0};
    }
    doom_picture shades = {.width = PALETTE_COLORS, .height = SHADE_ROWS};
    if (!picture_make_blank(job, &shades)) {
        return (dio_texture){0};
    }
    for (size_t i = 0; i < count; i++) {
        picture_paint(&shades, i, indices[i]);
    }
    picture_apply_palette(book, &shades);
    return picture_finish(job, &shades);
}

// How many rows brighter something is for being near. Flats measure depth in steps of 16 units, and
// walls stop brightening at about 54.
static int nearness(int depth, bool is_flat) {
    return is_flat ? 80 / (depth / 16 + 1) : MIN(2560 / depth, 47) / 2;
}

static dio_texture add_table(importer *job, bool is_flat) {
    doom_picture table = {.width = LIGHT_LEVELS, .height = TABLE_ROWS};
    if (!picture_make_blank(job, &table)) {
        return (dio_texture){0};
    }
    for (int i = 0; i < LIGHT_LEVELS * TABLE_ROWS; i++) {
        int farthest = 4 * (LIGHT_LEVELS - 1 - i % LIGHT_LEVELS);
        int row = farthest - nearness(i / LIGHT_LEVELS * TABLE_ROW_DEPTH + 1, is_flat);
        picture_paint(&table, (size_t)i, (uint8_t)CLAMP(row, 0, SHADE_ROWS - 1));
    }
    return picture_finish(job, &table);
}

// Style 0 is steady. Each rhythm then has a style for each depth that it can dim to.
static dio_styles add_styles(importer *job) {
    dio_light_style styles[1 + COUNT_OF(rhythms) * DIM_STEPS] = {light_style_defaults};
    char patterns[COUNT_OF(styles)][48] = {0};
    for (size_t i = 1; i < COUNT_OF(styles); i++) {
        const char *pattern = rhythms[(i - 1) / DIM_STEPS].pattern;
        int darkest = (int)(i - 1) % DIM_STEPS;
        for (size_t at = 0; pattern[at]; at++) {
            int above = (pattern[at] - 'a') * (DIM_STEPS - darkest) / DIM_STEPS;
            patterns[i][at] = (char)('a' + darkest + above);
        }
        styles[i] = light_style_defaults;
        styles[i].pattern = patterns[i];
        styles[i].rate = rhythms[(i - 1) / DIM_STEPS].rate;
    }
    dio_styles_data table = {.count = COUNT_OF(styles), .styles = styles};
    return (dio_styles){importer_add_resource(job, OP_SET_STYLES, &table)};
}

bool lighting_add(importer *job, const picture_book *book, doom_lighting *lighting) {
    lighting->shades = add_shades(job, book);
    if (!lighting->shades.id) {
        return false;
    }
    lighting->wall_table = add_table(job, false);
    lighting->flat_table = add_table(job, true);
    lighting->styles = add_styles(job);
    return lighting->wall_table.id && lighting->flat_table.id && lighting->styles.id;
}

dio_material_data lighting_material(const doom_lighting *lighting, bool is_flat) {
    dio_material_data material = material_data_defaults;
    material.baked = true;
    material.base_color_map.filter = DIO_FILTER_NEAREST_UNMIPPED;
    material.palette = lighting->shades;
    material.light_table = is_flat ? lighting->flat_table : lighting->wall_table;
    material.light_table_depth = TABLE_ROWS * TABLE_ROW_DEPTH * DIO_DOOM_UNIT;
    material.styles = lighting->styles;
    return material;
}

static uint32_t darkest_around(const dio_doom_map *map, const floor_plan *plan, uint32_t sector) {
    uint32_t darkest = map->sectors[sector].light;
    for (uint32_t i = plan->sides.starts[sector]; i < plan->sides.starts[sector + 1]; i++) {
        uint32_t behind = map_side(map, plan->sides.members[i] ^ 1)->sector;
        if (behind != DIO_DOOM_NONE) {
            darkest = MIN(darkest, map->sectors[behind].light);
        }
    }
    return darkest;
}

uint32_t lighting_style(const dio_doom_map *map, const floor_plan *plan, uint32_t sector) {
    uint32_t special = map->sectors[sector].special % 32; // Boom keeps other effects above these.
    uint32_t light = map->sectors[sector].light;
    for (uint32_t i = 0; special && light && i < COUNT_OF(rhythms); i++) {
        const uint16_t *specials = rhythms[i].specials;
        if (special != specials[0] && special != specials[1] && special != specials[2]) {
            continue;
        }
        uint32_t darkest = darkest_around(map, plan, sector);
        if (darkest == light && !rhythms[i].is_strobe) {
            return 0;
        }
        uint32_t step = darkest == light ? 0 : (darkest * DIM_STEPS + light / 2) / light;
        return 1 + i * DIM_STEPS + MIN(step, DIM_STEPS - 1);
    }
    return 0;
}

void lighting_apply(dio_instance *instance, uint8_t light, uint32_t style) {
    uint32_t level = light / (256 / LIGHT_LEVELS);
    for (int channel = 0; channel < 3; channel++) {
        instance->fixed_light[channel] = ((float)level + 0.5f) * LIGHT_STEP;
    }
    instance->style = style;
}
