// Each level is simplified from the one before by edge collapses, in the order of their quadric
// error (Garland and Heckbert, "Surface Simplification Using Quadric Error Metrics", 1997).
#include "render/geometry/levels.h"

#include <meshoptimizer.h>
#include <stdlib.h>
#include <string.h>

#include "base/array.h"
#include "render/geometry/meshopt_guard.h"
#include "render/geometry/vertex_packing.h"
#include "render/geometry/vertices.h"

// A quadric gives a mean distance to planes. With this factor, and the steps' errors added as
// independent ones, the farthest point of a simplified sphere is at most a fifth farther than said.
#define PEAK_OVER_MEAN 1.2f

// What a change of 1 in an attribute counts for, against a move by the size of the triangles.
#define NORMAL_WEIGHT 0.25f
#define UV_WEIGHT 0.5f
#define COLOR_WEIGHT 1.0f
#define JOINT_WEIGHT 0.5f

enum {
    MOST_ATTRIBUTES = 14,
    // A place with more texture coordinates than this is a pole, and not where charts meet.
    MOST_CHARTS_AT_A_CORNER = 5,
};

// The surface's vertices as the simplifier sees them: a welded position, then weighted attributes,
// of which texture coordinates come first.
typedef struct vertex_rows {
    float *values;
    size_t width; // In floats.
    size_t count;
    size_t uv_count;
    uint8_t *locks;
} vertex_rows;

// Rounding lets vertices that differ only by noise count as one. Adding zero clears the sign of -0.
static float *put_attributes(float *row, const float *values, size_t count, float weight) {
    for (size_t i = 0; i < count; i++) {
        *row++ = rintf(CLAMP(values[i], -1e6f, 1e6f) * 8192) * (weight / 8192) + 0.0f;
    }
    return row;
}

// Gives each joint a scattered place, and the vertex their weighted mean. Where that changes
// unevenly the surface bends, and keeps its vertices.
static vec3 joint_signature(const dio_mesh_data *mesh, uint32_t vertex) {
    vertex_joints given = mesh_joints(mesh, vertex);
    vec3 sum = {0};
    for (size_t i = 0; i < COUNT_OF(given.joints); i++) {
        uint32_t joint = given.joints[i];
        vec3 place = {(float)(joint * 0x9E3779B1U), (float)(joint * 0x6A09E667U),
                      (float)(joint * 0xBB67AE85U)};
        sum = vec3_add(sum, vec3_scale(place, given.weights[i] * 0x1p-32f));
    }
    return sum;
}

// Returns how many floats it wrote.
static size_t put_row(float *row, const dio_mesh_data *mesh, const surface *source, size_t index) {
    size_t vertex = source->sources[index];
    memcpy(row, &source->positions[source->welds[index]], sizeof(vec3));
    float *end = row + 3;
    if (mesh->uvs) {
        end = put_attributes(end, mesh->uvs + 2 * vertex, 2, UV_WEIGHT);
    }
    if (mesh->second_uvs) {
        end = put_attributes(end, mesh->second_uvs + 2 * vertex, 2, UV_WEIGHT);
    }
    if (mesh->normals) {
        vec3 normal = unit_or_zero(vec3_from(mesh->normals + 3 * vertex));
        end = put_attributes(end, (float[]){normal.x, normal.y, normal.z}, 3, NORMAL_WEIGHT);
    }
    if (mesh->colors) {
        end = put_attributes(end, mesh->colors + 4 * vertex, 4, COLOR_WEIGHT);
    }
    if (mesh->joints || mesh->more_joints) {
        vec3 joints = joint_signature(mesh, (uint32_t)vertex);
        end = put_attributes(end, (float[]){joints.x, joints.y, joints.z}, 3, JOINT_WEIGHT);
    }
    return (size_t)(end - row);
}

static bool make_rows(vertex_rows *rows, const dio_mesh_data *mesh, const surface *source) {
    float first[3 + MOST_ATTRIBUTES];
    rows->width = put_row(first, mesh, source, 0);
    rows->count = source->vertex_count;
    rows->uv_count = (mesh->uvs ? 2 : 0) + (mesh->second_uvs ? 2 : 0);
    rows->values = malloc(rows->count * rows->width * sizeof(float));
    rows->locks = calloc(rows->count, 1);
    for (size_t i = 0; rows->values && i < rows->count; i++) {
        put_row(rows->values + i * rows->width, mesh, source, i);
    }
    return rows->values && rows->locks;
}

// What one call of meshoptimizer makes a level from.
typedef struct level_step {
    coarse_level *made;
    const coarse_level *fine;
    const vertex_rows *rows;
    size_t index_count; // To aim for.
} level_step;

static void merge_equal_rows(void *context) {
    const level_step *step = context;
    size_t row_size = step->rows->width * sizeof(float);
    meshopt_generateShadowIndexBuffer(step->made->indices, step->fine->indices,
                                      step->fine->index_count, step->rows->values,
                                      step->rows->count, row_size, row_size);
}

// The surface's triangles with equal vertices merged, and without those that welding flattened.
static bool merge_vertices(coarse_level *merged, const vertex_rows *rows, const surface *source) {
    merged->indices = malloc(source->index_count * sizeof(uint32_t));
    coarse_level whole = {source->indices, source->index_count};
    if (!merged->indices ||
        !meshopt_guarded(merge_equal_rows, &(level_step){merged, &whole, rows})) {
        return false;
    }
    for (size_t i = 0; i < source->index_count; i += 3) {
        const uint32_t *corners = merged->indices + i;
        uint32_t a = source->welds[corners[0]];
        uint32_t b = source->welds[corners[1]];
        uint32_t c = source->welds[corners[2]];
        if (a != b && b != c && c != a) {
            memmove(merged->indices + merged->index_count, corners, 3 * sizeof *corners);
            merged->index_count += 3;
        }
    }
    return true;
}

#if MESHOPTIMIZER_VERSION >= 250
// Collapses may cross creases and poles, at a price in error, but not a texture's seams.
#define SIMPLIFY_OPTIONS (meshopt_SimplifyLockBorder | meshopt_SimplifyPermissive)

static void protect_seams(vertex_rows *rows, const surface *source) {
    uint8_t *other_charts = rows->locks;
    for (size_t i = 0; i < rows->count; i++) {
        size_t weld = source->welds[i];
        bool differs =
            memcmp(rows->values + i * rows->width + 3, rows->values + weld * rows->width + 3,
                   rows->uv_count * sizeof(float)) != 0;
        if (differs && other_charts[weld] < UINT8_MAX) {
            other_charts[weld]++;
        }
    }
    for (size_t i = 0; i < rows->count; i++) {
        bool seam = other_charts[i] > 0 && other_charts[i] < MOST_CHARTS_AT_A_CORNER;
        rows->locks[i] = seam ? meshopt_SimplifyVertex_Protect : 0;
    }
}
#else
#define SIMPLIFY_OPTIONS meshopt_SimplifyLockBorder
#endif

// The error that it gives is that of this step alone, as a share of the surface's size.
static void simplify(void *context) {
    const level_step *step = context;
    coarse_level *coarse = step->made;
    const coarse_level *fine = step->fine;
    const vertex_rows *rows = step->rows;
    size_t index_count = step->index_count;
    size_t row_size = rows->width * sizeof(float);
#if MESHOPTIMIZER_VERSION >= 210
    static const float weights[MOST_ATTRIBUTES] = {1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1};
    coarse->index_count = meshopt_simplifyWithAttributes(
        coarse->indices, fine->indices, fine->index_count, rows->values, rows->count, row_size,
        rows->values + 3, row_size, weights, rows->width - 3, rows->locks, index_count, 0.25f,
        SIMPLIFY_OPTIONS, &coarse->error);
#else
    coarse->index_count = meshopt_simplify(coarse->indices, fine->indices, fine->index_count,
                                           rows->values, rows->count, row_size, index_count, 0.25f,
                                           SIMPLIFY_OPTIONS, &coarse->error);
#endif
}

static bool make_chain(coarse_levels *levels, const coarse_level *whole, const vertex_rows *rows,
                       const atomic_bool *stop) {
    float size = meshopt_simplifyScale(rows->values, rows->count, rows->width * sizeof(float));
    // Steps are as fine as they can be while the last still has few triangles.
    size_t steps = COUNT_OF(levels->at);
    double share =
        pow(3.0 * LEVELS_FEWEST_TRIANGLES / (double)whole->index_count, 1 / (double)steps);
    share = CLAMP(share, 0.4, 0.7);

    const coarse_level *fine = whole;
    while (levels->count < COUNT_OF(levels->at) && isfinite(size) &&
           fine->index_count / 3 > LEVELS_FEWEST_TRIANGLES) {
        coarse_level *coarse = &levels->at[levels->count];
        coarse->indices = malloc(fine->index_count * sizeof(uint32_t));
        level_step step = {coarse, fine, rows, 3 * (size_t)((double)fine->index_count * share / 3)};
        if (*stop || !coarse->indices || !meshopt_guarded(simplify, &step)) {
            return false;
        }
        if (coarse->index_count == 0 || coarse->index_count > fine->index_count / 20 * 17) {
            break;
        }
        coarse->error = hypotf(fine->error, coarse->error * size * PEAK_OVER_MEAN);
        fine = coarse;
        levels->count++;
    }
    return true;
}

bool coarse_levels_make(coarse_levels *levels, const dio_mesh_data *mesh, const surface *source,
                        const atomic_bool *stop) {
#if MESHOPTIMIZER_VERSION < 210
    if (mesh->colors) {
        return true; // It sees only positions, so it would wipe paint off a flat surface.
    }
#endif
    vertex_rows rows = {0};
    coarse_level whole = {0};
    bool ok = make_rows(&rows, mesh, source) && merge_vertices(&whole, &rows, source);
    if (ok && whole.index_count > 0) {
#if MESHOPTIMIZER_VERSION >= 250
        protect_seams(&rows, source);
#endif
        ok = make_chain(levels, &whole, &rows, stop);
    }
    free(whole.indices);
    free(rows.values);
    free(rows.locks);
    return ok;
}

void coarse_levels_free(coarse_levels *levels) {
    for (size_t i = 0; i < COUNT_OF(levels->at); i++) {
        free(levels->at[i].indices);
    }
    *levels = (coarse_levels){0};
}
