#include "showcase/lathe.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

// From -1 to 1, and the same on every run.
static float noise(uint32_t seed) {
    seed = (seed ^ seed >> 15) * 0x2C1B3C6DU + 0x9E3779B9U;
    seed = (seed ^ seed >> 13) * 0x297A2D39U;
    return (float)((seed ^ seed >> 16) & 0xFFFF) / 32767.5f - 1;
}

static lathe_point band_normal(const lathe *shape, uint32_t band) {
    float out = shape->outline[band + 1].height - shape->outline[band].height;
    float up = shape->outline[band].radius - shape->outline[band + 1].radius;
    float length = hypotf(out, up);
    return (lathe_point){out / length, up / length};
}

// Of a band's lower or upper edge, shared with the next band unless the corner is sharp.
static lathe_point edge_normal(const lathe *shape, uint32_t band, bool upper) {
    lathe_point own = band_normal(shape, band);
    if (upper ? band + 2 == shape->count : band == 0) {
        return own;
    }
    lathe_point other = band_normal(shape, upper ? band + 1 : band - 1);
    if (own.radius * other.radius + own.height * other.height < 0.75f) {
        return own;
    }
    float length = hypotf(own.radius + other.radius, own.height + other.height);
    return (lathe_point){(own.radius + other.radius) / length,
                         (own.height + other.height) / length};
}

// Each band has two rings of its own, so ring 2b is the lower edge of band b.
static void write_ring(const lathe *shape, uint32_t ring, float (*positions)[3],
                       float (*normals)[3]) {
    uint32_t point_index = (ring + 1) / 2;
    lathe_point point = shape->outline[point_index];
    lathe_point normal = edge_normal(shape, ring / 2, ring % 2);
    float step = 2 * (float)M_PI * (shape->sweep ? shape->sweep : 1) / (float)shape->sides;
    for (uint32_t i = 0; i <= shape->sides; i++) {
        uint32_t side = shape->sweep ? i : i % shape->sides;
        uint32_t seed = 2 * (point_index * 1000 + (point.radius > 0 ? side : 0));
        float radius = point.radius * (1 + shape->jitter * noise(seed));
        float height = point.height + shape->ripple * noise(seed + 1);
        float x = sinf(step * ((float)side + 0.5f)); // Half a step on, so a box faces the axes.
        float z = cosf(step * ((float)side + 0.5f));
        memcpy(positions[i], (float[]){radius * x, height, radius * z}, sizeof positions[i]);
        memcpy(normals[i], (float[]){normal.radius * x, normal.height, normal.radius * z},
               sizeof normals[i]);
    }
}

static void write_indices(const lathe *shape, uint32_t (*quads)[6]) {
    uint32_t ring_size = shape->sides + 1;
    for (uint32_t band = 0; band + 1 < shape->count; band++) {
        for (uint32_t side = 0; side < shape->sides; side++) {
            uint32_t low = 2 * band * ring_size + side;
            uint32_t high = low + ring_size;
            memcpy(*quads++, (uint32_t[]){low, low + 1, high + 1, low, high + 1, high},
                   sizeof *quads);
        }
    }
}

dio_mesh lathe_add(dio_batch *batch, const lathe *shape) {
    size_t ring_size = shape->sides + 1;
    uint32_t ring_count = 2 * (shape->count - 1);
    uint32_t quad_count = (shape->count - 1) * shape->sides;
    float (*positions)[3] = calloc(ring_count * ring_size, sizeof *positions);
    float (*normals)[3] = calloc(ring_count * ring_size, sizeof *normals);
    uint32_t (*quads)[6] = calloc(quad_count, sizeof *quads);
    dio_mesh mesh = {0};
    if (positions && normals && quads) {
        for (uint32_t ring = 0; ring < ring_count; ring++) {
            write_ring(shape, ring, positions + ring * ring_size, normals + ring * ring_size);
        }
        write_indices(shape, quads);
        dio_mesh_data data = {
            .vertex_count = ring_count * (uint32_t)ring_size,
            .positions = *positions,
            .normals = shape->faceted ? NULL : *normals,
            .index_count = 6 * quad_count,
            .indices = *quads,
        };
        mesh = dio_add_mesh(batch, &data);
    }
    free(positions);
    free(normals);
    free(quads);
    return mesh;
}
