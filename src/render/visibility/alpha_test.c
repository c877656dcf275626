#include "render/visibility/alpha_test.h"

static float level_alpha(const Map *map, const uint32_t *words, vec2 wrapped, int level,
                         bool nearest) {
    Tap tap = map_tap(map, wrapped, level, nearest);
    const uint32_t *upper = words + tap.first;
    const uint32_t *lower = upper + tap.row;
    float above = (float)(upper[0] >> 24) * (1 - tap.right) + (float)(upper[1] >> 24) * tap.right;
    float below = (float)(lower[0] >> 24) * (1 - tap.right) + (float)(lower[1] >> 24) * tap.right;
    return (above + (below - above) * tap.down) / 255;
}

static float map_alpha(const Map *map, const uint32_t *words, vec2 at, float level) {
    bool nearest = map_is_nearest(map, level);
    level = CLAMP(level, 0.0f, (float)map->last_level);
    int fine = (int)level;
    vec2 wrapped = map_wrap(map, at);
    float alpha = level_alpha(map, words, wrapped, fine, nearest);
    if (level > (float)fine) {
        float coarse = level_alpha(map, words, wrapped, fine + 1, nearest);
        alpha += (coarse - alpha) * (level - (float)fine);
    }
    return alpha;
}

uint32_t host_alpha_test(const void *context, const raster_alpha_query *query) {
    const alpha_test_context *tested = context;
    uint32_t index = geometry_items(tested->geometry)->host_items[query->item].material;
    const Material *material = materials_packed(tested->materials, index);
    const uint32_t *texels = materials_base_texels(tested->materials, index);
    const Map *map = &material->maps[BASE_COLOR_MAP];
    item_arrays arrays = geometry_item_arrays(tested->geometry, query->item);

    vec2 uvs[3];
    float alphas[3];
    for (size_t i = 0; i < 3; i++) {
        uint32_t vertex = arrays.primitives[3 * (size_t)query->primitive + i];
        VertexExtra extra = arrays.extras ? arrays.extras[vertex] : (VertexExtra){.color_ba = ~0U};
        vec2 uv = map->flags & MAP_SECOND_UV ? extra.second_uv : arrays.vertices[vertex].uv;
        uvs[i] = map_transform(map, (Coordinates){.at = uv}).at;
        alphas[i] = (float)(extra.color_ba >> 16) / 65535;
    }
    Coordinates weights = {.dx = query->weights_dx, .dy = query->weights_dy};
    float level = map_level(map, interpolate_coordinates(uvs[0], uvs[1], uvs[2], weights));

    uint32_t passed = 0;
    for (uint32_t rest = query->wanted; rest != 0; rest &= rest - 1) {
        int place = __builtin_ctz(rest);
        weights.at = (vec2){query->weights[0][place], query->weights[1][place]};
        vec2 at = interpolate_coordinates(uvs[0], uvs[1], uvs[2], weights).at;
        float vertex_alpha = alphas[0] + (alphas[1] - alphas[0]) * weights.at.x +
                             (alphas[2] - alphas[0]) * weights.at.y;
        bool passes = alpha_passes(material->alpha_cutoff, material->factors.base_color.w,
                                   vertex_alpha, texels ? map_alpha(map, texels, at, level) : 1);
        passed |= (uint32_t)passes << place;
    }
    return passed;
}
