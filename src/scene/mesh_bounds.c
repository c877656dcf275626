#include "scene/mesh_bounds.h"

enum {
    GRID_SIDE = 16
};
_Static_assert(8 * GRID_SIDE * GRID_SIDE == OUTLINE_POINTS, "each cell gives a box's corners");

static dvec3 point_at(const float *points, size_t index) {
    return dvec3_widen(vec3_from(points + 3 * index));
}

static box box_around(const float *points, size_t count) {
    vec3 low = vec3_from(points);
    vec3 high = low;
    for (size_t i = 1; i < count; i++) {
        low = vec3_min(low, vec3_from(points + 3 * i));
        high = vec3_max(high, vec3_from(points + 3 * i));
    }
    return (box){dvec3_widen(low), dvec3_widen(high)};
}

static bool include_in_joint(mesh_bounds *bounds, uint16_t joint, dvec3 point) {
    while (bounds->joints.count <= joint) {
        if (!ARRAY_PUSH(bounds->joints, BOX_EMPTY)) {
            return false;
        }
    }
    bounds->joints.at[joint] = box_include(bounds->joints.at[joint], point);
    return true;
}

static bool measure_joints(mesh_bounds *bounds, const dio_mesh_data *mesh) {
    const uint16_t *joints[] = {mesh->joints, mesh->more_joints};
    const float *weights[] = {mesh->weights, mesh->more_weights};
    for (size_t vertex = 0; vertex < mesh->vertex_count; vertex++) {
        dvec3 point = point_at(mesh->positions, vertex);
        bool is_skinned = false;
        for (size_t i = 0; i < 8 && joints[i / 4]; i++) {
            size_t index = 4 * vertex + i % 4;
            if (weights[i / 4][index] == 0) {
                continue;
            }
            is_skinned = true;
            if (!include_in_joint(bounds, joints[i / 4][index], point)) {
                return false;
            }
        }
        bounds->unskinned = is_skinned ? bounds->unskinned : box_include(bounds->unskinned, point);
    }
    return true;
}

mesh_bounds *mesh_bounds_new(const dio_mesh_data *mesh) {
    mesh_bounds *bounds = calloc(1, sizeof *bounds);
    if (!bounds) {
        return NULL;
    }
    bounds->whole = box_around(mesh->positions, mesh->vertex_count);
    bounds->unskinned = mesh->joints ? BOX_EMPTY : bounds->whole;
    if (!ARRAY_RESIZE(bounds->morphs, mesh->morph_count) ||
        (mesh->joints && !measure_joints(bounds, mesh))) {
        mesh_bounds_free(bounds);
        return NULL;
    }
    for (size_t i = 0; i < bounds->morphs.count; i++) {
        if (mesh->morphs[i].positions) {
            box offsets = box_around(mesh->morphs[i].positions, mesh->vertex_count);
            bounds->morphs.at[i] = box_include(offsets, (dvec3){0, 0, 0});
        }
    }
    return bounds;
}

void mesh_bounds_free(mesh_bounds *bounds) {
    if (bounds) {
        ARRAY_FREE(bounds->joints);
        ARRAY_FREE(bounds->morphs);
        ARRAY_FREE(bounds->outline);
        free(bounds);
    }
}

// Sorts the vertices into a grid of columns along the mesh's shortest side, and boxes each column.
static void box_columns(box whole, const dio_mesh_data *mesh, box columns[GRID_SIDE * GRID_SIDE]) {
    dvec3 extent = dvec3_sub(whole.high, whole.low);
    const double low[] = {whole.low.x, whole.low.y, whole.low.z};
    const double size[] = {extent.x, extent.y, extent.z};
    int shortest = size[1] < size[0] ? 1 : 0;
    shortest = size[2] < size[shortest] ? 2 : shortest;
    int u = (shortest + 1) % 3;
    int v = (shortest + 2) % 3;
    double u_scale = size[u] > 0 ? GRID_SIDE / size[u] : 0;
    double v_scale = size[v] > 0 ? GRID_SIDE / size[v] : 0;
    for (int i = 0; i < GRID_SIDE * GRID_SIDE; i++) {
        columns[i] = BOX_EMPTY;
    }
    for (size_t i = 0; i < mesh->vertex_count; i++) {
        const float *position = mesh->positions + 3 * i;
        int across = MIN((int)((position[u] - low[u]) * u_scale), GRID_SIDE - 1);
        int down = MIN((int)((position[v] - low[v]) * v_scale), GRID_SIDE - 1);
        box *column = &columns[down * GRID_SIDE + across];
        *column = box_include(*column, point_at(mesh->positions, i));
    }
}

bool mesh_bounds_trace_outline(mesh_bounds *bounds, const dio_mesh_data *mesh) {
    if (bounds->outline.count) {
        return true;
    }
    if (!ARRAY_RESERVE(bounds->outline, MIN(mesh->vertex_count, OUTLINE_POINTS))) {
        return false;
    }
    if (mesh->vertex_count <= OUTLINE_POINTS) {
        for (size_t i = 0; i < mesh->vertex_count; i++) {
            bounds->outline.at[bounds->outline.count++] = vec3_from(mesh->positions + 3 * i);
        }
        return true;
    }
    box columns[GRID_SIDE * GRID_SIDE];
    box_columns(bounds->whole, mesh, columns);
    for (size_t i = 0; i < COUNT_OF(columns); i++) {
        for (int corner = 0; corner < 8 && !box_is_empty(columns[i]); corner++) {
            bounds->outline.at[bounds->outline.count++] =
                vec3_narrow(box_corner(columns[i], corner));
        }
    }
    return true;
}
