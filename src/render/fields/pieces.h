// The meshes that a field is drawn with. Each is kept for as long as it is wished for.
#pragma once

#include "base/array.h"
#include "base/id_map.h"
#include "render/geometry/geometry.h"
#include "render/geometry/mesh_table.h"

// Where a field is seen from.
typedef struct field_sight {
    viewpoint place;
    lens optics;
    affine world; // The field's.
} field_sight;

// How a ball in the field's space is seen.
typedef struct ball_sight {
    double pixels_per_unit; // At its nearest point.
    bool in_view;
} ball_sight;

ball_sight sight_of_ball(const field_sight *sight, dvec3 centre, double radius);

typedef struct piece_wish {
    uint64_t key;     // Not zero.
    uint64_t version; // A piece of another version is made again.
    dvec3 offset;     // Of its origin, in the field's space.
} piece_wish;

// Arrays to fill in, which lie in the blob `data`.
typedef struct piece_mesh {
    dio_mesh_data *data;
    vec3 *positions;
    vec3 *normals;
    vec2 *uvs;
    vec4 *colors; // Or NULL.
    uint32_t *indices;
} piece_mesh;

// `data` is NULL if memory ran out.
piece_mesh piece_mesh_new(uint32_t vertex_count, uint32_t index_count, bool has_colors);

// Writes two triangles whose corners a, b, c and d run counter-clockwise, and gives their end.
static inline uint32_t *write_quad(uint32_t *indices, uint32_t a, uint32_t b, uint32_t c,
                                   uint32_t d) {
    indices[0] = indices[3] = a;
    indices[1] = b;
    indices[2] = indices[4] = c;
    indices[5] = d;
    return indices + 6;
}

typedef struct piece_order {
    const piece_wish *wishes;
    size_t count;
    // Makes the mesh of one wish as a blob, on any thread. NULL if memory ran out.
    const dio_mesh_data *(*make)(const void *source, size_t wish);
    const void *source;
} piece_order;

// What all sets share.
typedef struct piece_works {
    const render_context *context;
    uint64_t made; // Counts the pieces.
} piece_works;

// Zeroed, it is empty.
typedef struct piece_set {
    ARRAY(piece) pieces;
    ARRAY(piece_wish) wishes; // One for each.
    bool changed;             // Its owner resets this.
} piece_set;

// Leaves it with exactly the pieces of the order.
bool piece_set_update(piece_set *set, piece_works *works, const piece_order *order,
                      dio_error *error);
void piece_set_clear(piece_set *set, gpu *device);
