// A tile's grid, and the skirt that hangs from its edges. The skirt closes the gap to a neighbour
// of any level, so a tile stays as it is when its neighbours change.
#include "render/fields/heights/tiles.h"
#include "render/fields/ramp.h"

enum {
    SIDE = TILE_CELLS + 1,
    SAMPLED = SIDE + 2, // With a ring for the normals.
    BLOCK = 7,          // Samples along the side of a square that is tested against each stroke.
    CLUSTER = 8,        // Cells along the side of a square whose triangles follow each other.
    PROBES = 4,         // Samples of each cell's side along an edge.
};
_Static_assert(SAMPLED % BLOCK == 0 && TILE_CELLS % CLUSTER == 0, "the squares fill the tile");

typedef struct samples {
    dvec3 bases[SAMPLED][SAMPLED];
    dvec3 points[SAMPLED][SAMPLED];
    float heights[SAMPLED][SAMPLED];
} samples;

static void sample_block(const relief *land, const tile *patch, int left, int top, samples *grid) {
    dvec3 bases[BLOCK * BLOCK];
    double heights[BLOCK * BLOCK];
    for (int i = 0; i < BLOCK * BLOCK; i++) {
        int y = top + i / BLOCK;
        bases[i] =
            tile_base(land, patch, (left + i % BLOCK - 1.0) / TILE_CELLS, (y - 1.0) / TILE_CELLS);
    }
    relief_heights(land, patch->strokes, bases, COUNT_OF(bases), heights);
    for (int i = 0; i < BLOCK * BLOCK; i++) {
        int x = left + i % BLOCK;
        int y = top + i / BLOCK;
        grid->bases[y][x] = bases[i];
        grid->heights[y][x] = (float)heights[i];
        grid->points[y][x] =
            dvec3_add(bases[i], dvec3_scale(relief_up(land, bases[i]), heights[i]));
    }
}

static void write_vertices(const relief *land, const tile *patch, const samples *grid,
                           const piece_mesh *mesh) {
    const dio_height_data *field = land->field;
    float middle_u = relief_uv(land, grid->bases[SAMPLED / 2][SAMPLED / 2]).x;
    for (int i = 0; i < SIDE * SIDE; i++) {
        int x = i % SIDE + 1;
        int y = i / SIDE + 1;
        dvec3 across = dvec3_sub(grid->points[y][x + 1], grid->points[y][x - 1]);
        dvec3 down = dvec3_sub(grid->points[y + 1][x], grid->points[y - 1][x]);
        mesh->positions[i] = vec3_narrow(dvec3_sub(grid->points[y][x], patch->centre));
        mesh->normals[i] = vec3_narrow(dvec3_normalize(dvec3_cross(down, across)));
        mesh->uvs[i] = relief_uv(land, grid->bases[y][x]);
        mesh->uvs[i].x -= field->radius > 0 ? roundf(mesh->uvs[i].x - middle_u) : 0;
        if (mesh->colors) {
            const float *range = field->ramp_range;
            vec3 color =
                ramp_color(&field->ramp, (grid->heights[y][x] - range[0]) / (range[1] - range[0]));
            mesh->colors[i] = (vec4){color.x, color.y, color.z, 1};
        }
    }
}

static uint32_t *write_cells(uint32_t *indices) {
    for (uint32_t top = 0; top < TILE_CELLS; top += CLUSTER) {
        for (uint32_t left = 0; left < TILE_CELLS; left += CLUSTER) {
            for (uint32_t i = 0; i < CLUSTER * CLUSTER; i++) {
                uint32_t corner = (top + i / CLUSTER) * SIDE + left + i % CLUSTER;
                indices = write_quad(indices, corner, corner + SIDE, corner + SIDE + 1, corner + 1);
            }
        }
    }
    return indices;
}

// Counter-clockwise from above: its first vertex, the step to the next, and the step inwards.
static const int EDGES[4][3] = {{0, SIDE, 1},
                                {SIDE * TILE_CELLS, 1, -SIDE},
                                {SIDE * SIDE - 1, -SIDE, -1},
                                {TILE_CELLS, -1, SIDE}};

static bool has_neighbour(const relief *land, const tile *patch, int edge) {
    uint32_t last = (1U << patch->level) - 1;
    const bool within[] = {patch->x > 0, patch->y < last, patch->x < last, patch->y > 0};
    return land->field->radius > 0 || within[edge];
}

// How far an edge's vertex lies above the same edge of any coarser neighbour. Measuring that keeps
// the skirt from hanging below the land, where it would show past the rim of a plane.
static double height_over_chords(const piece_mesh *mesh, const int edge[3], int index, dvec3 up) {
    const vec3 *first = mesh->positions + edge[0];
    ptrdiff_t stride = edge[1];
    double most = 0;
    for (int step = 2; step <= TILE_CELLS; step *= 2) {
        int from = MIN(index / step * step, TILE_CELLS - step);
        vec3 chord = vec3_mix(first[from * stride], first[(from + step) * stride],
                              (float)(index - from) / (float)step);
        most = fmax(most, dvec3_dot(dvec3_widen(vec3_sub(first[index * stride], chord)), up));
    }
    return most;
}

// For each of an edge's vertices, how far the land sinks below the cells on either side of it, as
// it does in a finer neighbour.
static void measure_dips(const relief *land, const tile *patch, const int edge[3],
                         double dips[SIDE]) {
    int left = edge[0] % SIDE;
    int top = edge[0] / SIDE;
    int right = edge[1] % SIDE;
    int down = edge[1] / SIDE;
    dvec3 bases[CLUSTER * PROBES + 1];
    double heights[COUNT_OF(bases)];
    for (int first = 0; first < TILE_CELLS; first += CLUSTER) {
        for (size_t i = 0; i < COUNT_OF(bases); i++) {
            double along = first + (double)i / PROBES;
            bases[i] = tile_base(land, patch, (left + along * right) / TILE_CELLS,
                                 (top + along * down) / TILE_CELLS);
        }
        relief_heights(land, patch->strokes, bases, COUNT_OF(bases), heights);
        for (int i = 0; i < CLUSTER * PROBES; i++) {
            const double *ends = heights + i - i % PROBES;
            double dip = ends[0] + (ends[PROBES] - ends[0]) * (i % PROBES) / PROBES - heights[i];
            double *beside = dips + first + i / PROBES;
            beside[0] = fmax(beside[0], dip);
            beside[1] = fmax(beside[1], dip);
        }
    }
}

// It leans out under the neighbour, so that it also closes the seam from straight above.
static uint32_t *write_skirt(const relief *land, const tile *patch, const samples *grid,
                             const int edge[3], const piece_mesh *mesh, uint32_t first,
                             uint32_t *indices) {
    double cell = tile_cell(land, patch);
    double dips[SIDE] = {0};
    measure_dips(land, patch, edge, dips);
    for (int i = 0; i < SIDE; i++) {
        int top = edge[0] + i * edge[1];
        uint32_t low = first + (uint32_t)i;
        dvec3 up = relief_up(land, grid->bases[top / SIDE + 1][top % SIDE + 1]);
        double depth = 0.25 * cell + 2 * dips[i] + height_over_chords(mesh, edge, i, up);
        vec3 outwards = vec3_sub(mesh->positions[top], mesh->positions[top + edge[2]]);
        mesh->positions[low] = vec3_add(vec3_add(mesh->positions[top], vec3_scale(outwards, 0.25f)),
                                        vec3_narrow(dvec3_scale(up, -depth)));
        mesh->normals[low] = mesh->normals[top];
        mesh->uvs[low] = mesh->uvs[top];
        if (mesh->colors) {
            mesh->colors[low] = mesh->colors[top];
        }
        if (i > 0) {
            indices = write_quad(indices, (uint32_t)(top - edge[1]), low - 1, low, (uint32_t)top);
        }
    }
    return indices;
}

const dio_mesh_data *tile_mesh(const relief *land, const tile *patch) {
    uint32_t skirts = 0;
    for (int edge = 0; edge < 4; edge++) {
        skirts += has_neighbour(land, patch, edge);
    }
    piece_mesh mesh = piece_mesh_new(SIDE * (SIDE + skirts), 6 * TILE_CELLS * (TILE_CELLS + skirts),
                                     land->field->ramp.count > 0);
    if (!mesh.data) {
        return NULL;
    }
    samples grid;
    for (int top = 0; top < SAMPLED; top += BLOCK) {
        for (int left = 0; left < SAMPLED; left += BLOCK) {
            sample_block(land, patch, left, top, &grid);
        }
    }
    write_vertices(land, patch, &grid, &mesh);
    uint32_t *indices = write_cells(mesh.indices);
    uint32_t first = SIDE * SIDE;
    for (int edge = 0; edge < 4; edge++) {
        if (has_neighbour(land, patch, edge)) {
            indices = write_skirt(land, patch, &grid, EDGES[edge], &mesh, first, indices);
            first += SIDE;
        }
    }
    return mesh.data;
}
