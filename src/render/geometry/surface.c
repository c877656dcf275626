#include "render/geometry/surface.h"

#include <stdlib.h>

#include "render/geometry/topology.h"
#include "render/geometry/vertices.h"

// Places nearer than this share of the surface's size are the same: a few roundings of a float.
#define WELD_TOLERANCE 2e-6

// The side of a cell of the welding grid, in tolerances. Most vertices look in one cell only.
#define WELD_CELL 16.0

static uint32_t scramble(uint32_t value) {
    uint64_t product = (value + 1ULL) * 0x9E3779B97F4A7C15ULL;
    product ^= product >> 32;
    return (uint32_t)(product * 0xD6E8FEB86659FD93ULL >> 32);
}

// A scratch word is believed only if the vertex that it names points back, so none needs clearing.
static void gather_vertices(surface *made, const dio_mesh_data *mesh, uint32_t *scratch) {
    uint32_t count = 0;
    for (size_t i = 0; i < made->index_count; i++) {
        uint32_t source = made->indices[i];
        if (scratch[source] >= count || made->sources[scratch[source]] != source) {
            scratch[source] = count;
            made->sources[count] = source;
            made->positions[count] = mesh_position(mesh, source);
            made->welds[count] = count;
            count++;
        }
        made->indices[i] = scratch[source];
    }
    made->vertex_count = count;
}

// Gives each welded vertex the sum of a hash of where its edges lead, less where they come from.
// That is zero unless one of its edges has no opposite. Returns how many are not zero.
static size_t balance_edges(const surface *made, uint32_t *balances) {
    for (uint32_t i = 0; i < made->vertex_count; i++) {
        balances[i] = 0;
    }
    for (size_t i = 0; i < made->index_count; i += 3) {
        uint32_t a = made->welds[made->indices[i]];
        uint32_t b = made->welds[made->indices[i + 1]];
        uint32_t c = made->welds[made->indices[i + 2]];
        balances[a] += scramble(b) - scramble(c);
        balances[b] += scramble(c) - scramble(a);
        balances[c] += scramble(a) - scramble(b);
    }
    size_t open = 0;
    for (uint32_t i = 0; i < made->vertex_count; i++) {
        open += balances[i] != 0;
    }
    return open;
}

// A hash table of vertices by the cell that they lie in.
typedef struct weld_grid {
    const vec3 *positions;
    uint32_t *entries; // A vertex plus 1, or 0.
    uint32_t mask;
    dvec3 low;
    double tolerance;
} weld_grid;

typedef struct cell {
    uint32_t x, y, z;
} cell;

// The cell of a place that is moved by `shift` tolerances along each axis.
static cell cell_at(const weld_grid *grid, vec3 position, double shift) {
    double offset = 0.5 + shift / WELD_CELL;
    dvec3 place =
        dvec3_scale(dvec3_sub(dvec3_widen(position), grid->low), 1 / (WELD_CELL * grid->tolerance));
    return (cell){(uint32_t)(place.x + offset), (uint32_t)(place.y + offset),
                  (uint32_t)(place.z + offset)};
}

// The entry of a vertex that is near the position, or else the free entry for that cell.
static uint32_t *probe(const weld_grid *grid, cell where, vec3 position) {
    uint32_t slot = scramble(scramble(where.x | where.y << 16) + where.z) & grid->mask;
    for (; grid->entries[slot]; slot = (slot + 1) & grid->mask) {
        vec3 apart = vec3_sub(grid->positions[grid->entries[slot] - 1], position);
        if (MAX(fabsf(apart.x), MAX(fabsf(apart.y), fabsf(apart.z))) <= grid->tolerance) {
            break;
        }
    }
    return &grid->entries[slot];
}

static uint32_t weld_vertex(const weld_grid *grid, uint32_t vertex) {
    vec3 position = grid->positions[vertex];
    cell low = cell_at(grid, position, -1);
    cell high = cell_at(grid, position, 1);
    for (uint32_t z = low.z; z <= high.z; z++) {
        for (uint32_t y = low.y; y <= high.y; y++) {
            for (uint32_t x = low.x; x <= high.x; x++) {
                uint32_t found = *probe(grid, (cell){x, y, z}, position);
                if (found) {
                    return found - 1;
                }
            }
        }
    }
    uint32_t *entry = probe(grid, cell_at(grid, position, 0), position);
    *entry = vertex + 1;
    return vertex;
}

// Only vertices on an open edge can be part of a seam, and in most meshes they are few.
static bool weld_open_vertices(surface *made, const uint32_t *balances, size_t open) {
    vec3 low = made->positions[0];
    vec3 high = low;
    for (uint32_t i = 1; i < made->vertex_count; i++) {
        low = vec3_min(low, made->positions[i]);
        high = vec3_max(high, made->positions[i]);
    }
    dvec3 size = dvec3_sub(dvec3_widen(high), dvec3_widen(low));
    size_t capacity = 16;
    while (capacity < 2 * open) {
        capacity *= 2;
    }
    weld_grid grid = {
        .positions = made->positions,
        .entries = calloc(capacity, sizeof(uint32_t)),
        .mask = (uint32_t)capacity - 1,
        .low = dvec3_widen(low),
        .tolerance = MAX(MAX(size.x, MAX(size.y, size.z)) * WELD_TOLERANCE, 1e-50),
    };
    if (!grid.entries) {
        return false;
    }
    for (uint32_t i = 0; i < made->vertex_count; i++) {
        made->welds[i] = balances[i] ? weld_vertex(&grid, i) : i;
    }
    free(grid.entries);
    return true;
}

static bool weld(surface *made, uint32_t *balances) {
    size_t open = balance_edges(made, balances);
    if (open) {
        if (!weld_open_vertices(made, balances, open)) {
            return false;
        }
        open = balance_edges(made, balances);
    }
    made->closed = !open;
    return true;
}

bool surface_make(surface *made, const dio_mesh_data *mesh, dio_part part, uint32_t *scratch) {
    uint32_t triangle_count = part_primitive_count(part);
    size_t most_vertices = MIN(part.count, mesh->vertex_count);
    *made = (surface){
        .index_count = (size_t)3 * triangle_count,
        .indices = malloc(3 * sizeof(uint32_t) * triangle_count),
        .sources = malloc(most_vertices * sizeof(uint32_t)),
        .positions = malloc(most_vertices * sizeof(vec3)),
        .welds = malloc(most_vertices * sizeof(uint32_t)),
    };
    if (!made->indices || !made->sources || !made->positions || !made->welds) {
        return false;
    }
    part_primitives(mesh, part, 0, triangle_count, made->indices);
    gather_vertices(made, mesh, scratch);
    return weld(made, scratch);
}

void surface_free(surface *made) {
    free(made->indices);
    free(made->sources);
    free(made->positions);
    free(made->welds);
    *made = (surface){0};
}
