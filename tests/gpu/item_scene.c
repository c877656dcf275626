#include "gpu/item_scene.h"

#include <string.h>

#include "portable/material.h"
#include "support/test.h"

// A sheet has SIDE x SIDE vertices. A cluster is a strip of rows: level 0 has large ones, and
// level 1, the same surface, has small ones.
enum {
    SIDE = 7,
    VERTICES = SIDE * SIDE,
    ROW_PRIMITIVES = 2 * (SIDE - 1),
    PRIMITIVES = ROW_PRIMITIVES * (SIDE - 1),
    LARGE_CLUSTERS = 2,
    CLUSTERS = LARGE_CLUSTERS + SIDE - 1,
};

typedef struct sheet {
    Shape shape;
    Vertex vertices[VERTICES];
    VertexExtra extras[VERTICES];
    Cluster clusters[CLUSTERS];
    ClusterBounds bounds[CLUSTERS];
    uint32_t primitives[2 * PRIMITIVES][3];
    uint32_t corners[2 * PRIMITIVES];
    uint32_t cluster_vertices[VERTICES];
} sheet;

static gpu_address upload(item_scene *made, const void *data, size_t size) {
    gpu_buffer *buffer = gpu_buffer_new(made->device, size, GPU_MEMORY_DEVICE);
    assert_true(buffer && ARRAY_PUSH(made->buffers, buffer));
    memcpy(gpu_buffer_upload(made->device, buffer, 0, size), data, size);
    return gpu_buffer_address(buffer);
}

// Even columns are opaque and odd ones clear.
static float alpha_of(uint32_t vertex) {
    return vertex % SIDE % 2 == 0;
}

static void place_vertices(sheet *mesh) {
    for (uint32_t i = 0; i < VERTICES; i++) {
        uint32_t row = i / SIDE;
        float x = 2.0f * (float)(i % SIDE) / (SIDE - 1) - 1;
        float y = 2.0f * (float)row / (SIDE - 1) - 1;
        mesh->vertices[i].position = (vec3){x, y, 0.03f * sinf(4 * x + 3 * y)};
        mesh->extras[i].color_ba = (uint32_t)(alpha_of(i) * 0xFFFF) << 16;
        mesh->cluster_vertices[i] = i;
    }
}

// `kind` is 0 for triangles, ITEM_LINES or ITEM_POINTS.
static void join_vertices(sheet *mesh, uint32_t kind) {
    for (uint32_t i = 0; i < 2 * PRIMITIVES; i++) {
        uint32_t cell = i % PRIMITIVES / 2;
        uint32_t a = cell / (SIDE - 1) * SIDE + cell % (SIDE - 1);
        uint32_t b = i % 2 ? a + SIDE + 1 : a + 1;
        uint32_t c = i % 2 ? a + SIDE : a + SIDE + 1;
        b = kind == ITEM_POINTS ? a : b;
        c = kind ? b : c;
        memcpy(mesh->primitives[i], (uint32_t[]){a, b, c}, sizeof mesh->primitives[i]);
        mesh->corners[i] = a | b << 8 | c << 16;
    }
}

static void group_primitives(sheet *mesh) {
    uint32_t first = 0;
    for (uint32_t i = 0; i < CLUSTERS; i++) {
        uint32_t count = i < LARGE_CLUSTERS ? PRIMITIVES / LARGE_CLUSTERS : ROW_PRIMITIVES;
        float half_height = (float)count / PRIMITIVES;
        float middle = 2.0f * (float)(first % PRIMITIVES) / PRIMITIVES - 1 + half_height;
        mesh->clusters[i] = (Cluster){first, 0, count, VERTICES};
        mesh->bounds[i] =
            (ClusterBounds){{0, middle, 0}, hypotf(1.01f, half_height), {0, 0, 1}, 0.3f};
        first += count;
    }
    mesh->shape =
        (Shape){.level_count = 2, .levels = {{0, LARGE_CLUSTERS}, {LARGE_CLUSTERS, SIDE - 1}}};
}

typedef struct uploaded_sheet {
    Item item;
    ItemExtent extent;
    raster_geometry host;
} uploaded_sheet;

static uploaded_sheet make_sheet(item_scene *made, uint32_t kind) {
    sheet *mesh = ARENA_NEW(&made->memory, sheet, 1);
    place_vertices(mesh);
    join_vertices(mesh, kind);
    group_primitives(mesh);
    mesh->shape.clusters = upload(made, mesh->clusters, sizeof mesh->clusters);
    return (uploaded_sheet){
        .item = {.vertices = upload(made, mesh->vertices, sizeof mesh->vertices),
                 .primitives = upload(made, mesh->primitives, sizeof mesh->primitives),
                 .extras = upload(made, mesh->extras, sizeof mesh->extras)},
        .extent = {.shape = upload(made, &mesh->shape, sizeof mesh->shape),
                   .cluster_bounds = upload(made, mesh->bounds, sizeof mesh->bounds),
                   .half_size = {1, 1, 0.03f},
                   .flags = kind,
                   .pixel_width = 2.5f},
        .host = {&mesh->shape, mesh->clusters, mesh->bounds, mesh->vertices, mesh->cluster_vertices,
                 mesh->corners}};
}

static uint32_t test_vertex_alpha(const void *context, const raster_alpha_query *query) {
    const item_table *table = context;
    uint32_t corners = table->host_geometry[query->item].corners[query->primitive];
    float a = alpha_of(corners & 0xFF);
    float b = alpha_of(corners >> 8 & 0xFF);
    float c = alpha_of(corners >> 16 & 0xFF);
    uint32_t passed = 0;
    for (int i = 0; i < RASTER_ALPHA_BATCH; i++) {
        if (query->wanted >> i & 1) {
            float alpha = a + (b - a) * query->weights[0][i] + (c - a) * query->weights[1][i];
            passed |= (uint32_t)(alpha >= 0.5f) << i;
        }
    }
    return passed;
}

static void place_item(Item *item, uint64_t *seed, bool mirrored) {
    float rotation[4];
    for (int i = 0; i < 4; i++) {
        rotation[i] = random_between(seed, -1, 1);
    }
    float size = random_between(seed, 0.3f, 1.6f);
    affine turned = affine_from_parts((double[3]){0}, rotation,
                                      (float[]){mirrored ? -size : size, 0.7f * size, size});
    item->axis_x = turned.x;
    item->axis_y = turned.y;
    item->axis_z = turned.z;
    item->origin_high.x = random_between(seed, -8, 8);
    item->origin_high.y = random_between(seed, -5, 5);
    item->origin_high.z = random_between(seed, -30, 1);
}

void item_scene_scatter(item_scene *made, gpu *device, uint64_t seed, uint32_t count,
                        uint32_t flags) {
    *made = (item_scene){.device = device};
    uploaded_sheet sheets[] = {make_sheet(made, 0), make_sheet(made, flags & ITEM_LINES),
                               make_sheet(made, flags & ITEM_POINTS)};
    Item *items = ARENA_NEW(&made->memory, Item, count + 1);
    ItemExtent *extents = ARENA_NEW(&made->memory, ItemExtent, count + 1);
    raster_geometry *host = ARENA_NEW(&made->memory, raster_geometry, count + 1);
    for (uint32_t i = 0; i < count; i++) {
        const uploaded_sheet *source = &sheets[i % 5 < 3 ? i % 5 : 0];
        items[i] = source->item;
        extents[i] = source->extent;
        host[i] = source->host;
        extents[i].flags |= (uint32_t)random_next(&seed) & flags & ~(ITEM_LINES | ITEM_POINTS);
        extents[i].flags |=
            (i % 11 != 10 ? ITEM_VISIBLE : 0) | (i % 7 != 6 ? ITEM_CASTS_SHADOW : 0);
        extents[i].flags |= i % 8 < 6 ? flags & ITEM_SEE_THROUGH : 0; // Deep layers.
        place_item(&items[i], &seed, extents[i].flags & ITEM_MIRRORED);
        if (i % 4 == 3) {
            uint32_t twin = random_below(&seed, i);
            uint32_t own = ITEM_TWO_SIDED | ITEM_MASKED | ITEM_SEE_THROUGH;
            uint32_t own_flags = extents[i].flags & own;
            items[i] = items[twin];
            host[i] = host[twin];
            extents[i] = extents[twin];
            extents[i].flags = (extents[i].flags & ~own) | own_flags;
        }
    }
    Material material = {.factors.base_color.w = 1, .alpha_cutoff = 0.5f};
    made->table = (item_table){.count = count,
                               .items = upload(made, items, count * sizeof *items),
                               .extents = upload(made, extents, count * sizeof *extents),
                               .host_items = items,
                               .host_extents = extents,
                               .host_geometry = host,
                               .cluster_count = (uint64_t)count * (SIDE - 1),
                               .flags = flags | ITEM_VISIBLE | ITEM_CASTS_SHADOW};
    made->drawn = (visibility_scene){&made->table, upload(made, &material, sizeof material),
                                     test_vertex_alpha, &made->table};
}

void item_scene_free(item_scene *made) {
    for (size_t i = 0; i < made->buffers.count; i++) {
        gpu_buffer_free(made->device, made->buffers.at[i]);
    }
    ARRAY_FREE(made->buffers);
    arena_free(&made->memory);
}

View item_scene_view(vec3 eye, uint32_t width, uint32_t height, bool orthographic) {
    float zoom = orthographic ? 1 / 6.0f : 1.5f;
    return (View){.clip_x = {zoom, 0, 0, 0},
                  .clip_y = {0, -zoom * (float)width / (float)height, 0, 0},
                  .clip_z = orthographic ? (vec4){0, 0, 1 / 40.0f, 1} : (vec4){0, 0, 0, 0.5f},
                  .clip_w = orthographic ? (vec4){0, 0, 0, 1} : (vec4){0, 0, -1, 0},
                  .eye_high = eye,
                  .width = width,
                  .height = height,
                  .forward = {0, 0, -1},
                  .orthographic = orthographic,
                  .pixels_per_metre = zoom * (float)width / 2};
}
