#include "import/quake/lightmaps.h"

typedef struct packed_face {
    uint32_t face;
    uint32_t layers;
    uint32_t height;
} packed_face;

static int compare_faces(const void *left, const void *right) {
    const packed_face *a = left;
    const packed_face *b = right;
    if (a->layers != b->layers) {
        return (int)a->layers - (int)b->layers;
    }
    return a->height != b->height ? (int)b->height - (int)a->height
                                  : (a->face > b->face) - (a->face < b->face);
}

// Fills one page with shelves, tallest first, and gives the number of faces that fitted.
static size_t lay_out_page(const bsp_map *map, const packed_face *order, size_t count,
                           uint32_t number, lightmaps *built) {
    lightmap_page *page = &built->pages[number - 1];
    *page = (lightmap_page){.layers = order[0].layers, .height = order[0].height};
    lightmap_place next = {.page = number};
    size_t placed = 0;
    for (; placed < count && order[placed].layers == page->layers; placed++) {
        const uint32_t *size = map->faces[order[placed].face].light_size;
        if (next.x + size[0] > LARGEST_LIGHTMAP_SIDE) {
            if (page->height + size[1] > LARGEST_LIGHTMAP_SIDE) {
                break;
            }
            next = (lightmap_place){number, 0, page->height};
            page->height += size[1];
        }
        built->places[order[placed].face] = next;
        next.x += size[0];
        page->width = MAX(page->width, next.x);
    }
    return placed;
}

static void paint_face(const bsp_map *map, const bsp_face *face, const lightmap_page *page,
                       lightmap_place place, uint8_t *texels) {
    for (size_t layer = 0; layer < page->layers; layer++) {
        for (size_t y = 0; y < face->light_size[1]; y++) {
            uint8_t *texel =
                texels + 4 * ((layer * page->height + place.y + y) * page->width + place.x);
            for (size_t x = 0; x < face->light_size[0]; x++, texel += 4) {
                for (int channel = 0; channel < 3; channel++) {
                    texel[channel] = bsp_luxel(map, face, layer, x, y, channel);
                }
                texel[3] = face->styles[layer];
            }
        }
    }
}

static bool add_page(quake_session *session, const bsp_map *map, const packed_face *order,
                     size_t count, const lightmaps *built, lightmap_page *page) {
    uint8_t *texels = calloc((size_t)page->width * page->height * page->layers + 1, 4);
    if (!texels) {
        return FAIL_MEMORY(session->job->error);
    }
    for (size_t i = 0; i < count; i++) {
        paint_face(map, &map->faces[order[i].face], page, built->places[order[i].face], texels);
    }
    page->texture = game_add_texture(session->job, page->width, page->height * page->layers, texels,
                                     "lightmap");
    free(texels);
    return page->texture.id;
}

bool lightmaps_build(quake_session *session, const bsp_map *map, lightmaps *built) {
    packed_face *order = QUAKE_NEW(session, packed_face, map->face_count);
    built->places = QUAKE_NEW(session, lightmap_place, map->face_count);
    built->pages = QUAKE_NEW(session, lightmap_page, map->face_count);
    if (!order || !built->places || !built->pages) {
        return false;
    }
    size_t count = 0;
    for (uint32_t i = 0; i < map->face_count; i++) {
        const bsp_face *face = &map->faces[i];
        order[count] = (packed_face){i, face->style_count, face->light_size[1]};
        count += face->style_count > 0;
    }
    qsort(order, count, sizeof *order, compare_faces);
    for (uint32_t number = 1; count > 0; number++) {
        size_t placed = lay_out_page(map, order, count, number, built);
        if (!add_page(session, map, order, placed, built, &built->pages[number - 1])) {
            return FAIL_AT(session->job->error, "the lighting lump");
        }
        order += placed;
        count -= placed;
    }
    return true;
}

void lightmaps_locate(const lightmaps *built, const bsp_map *map, uint32_t face, vec3 place,
                      float uv[2]) {
    lightmap_place packed = built->places[face];
    for (int side = 0; side < 2; side++) {
        uv[side] = 0;
        if (packed.page) {
            const lightmap_page *page = &built->pages[packed.page - 1];
            double luxel = bsp_project(&map->faces[face].luxels[side], place);
            luxel = CLAMP(luxel, 0, map->faces[face].light_size[side] - 1.0) + 0.5;
            uv[side] = (float)(side ? (packed.y + luxel) / page->height
                                    : (packed.x + luxel) / page->width);
        }
    }
}
