#include "render/geometry/mesh_identity.h"

#include <string.h>
#include <xxhash.h>

#include "render/geometry/topology.h"

typedef struct span {
    const void *bytes;
    size_t size;
} span;

enum {
    OWN_ARRAYS = 11,
    MORPH_ARRAYS = 3,
    PART_GEOMETRY_BYTES = offsetof(dio_part, topology) + sizeof(dio_topology),
};

static uint32_t array_count(const dio_mesh_data *mesh) {
    return OWN_ARRAYS + (mesh->morphs ? MORPH_ARRAYS * mesh->morph_count : 0);
}

// An array that is absent has no bytes.
static span array_at(const dio_mesh_data *mesh, uint32_t index) {
    size_t words = sizeof(float) * mesh->vertex_count;
    span found;
    if (index < OWN_ARRAYS) {
        const span own[OWN_ARRAYS] = {
            {mesh->positions, 3 * words},
            {mesh->normals, 3 * words},
            {mesh->tangents, 4 * words},
            {mesh->uvs, 2 * words},
            {mesh->second_uvs, 2 * words},
            {mesh->colors, 4 * words},
            {mesh->joints, 2 * words},
            {mesh->weights, 4 * words},
            {mesh->more_joints, 2 * words},
            {mesh->more_weights, 4 * words},
            {mesh->indices, sizeof(uint32_t) * mesh->index_count},
        };
        found = own[index];
    } else {
        const dio_morph_target *target = &mesh->morphs[(index - OWN_ARRAYS) / MORPH_ARRAYS];
        const float *arrays[MORPH_ARRAYS] = {target->positions, target->normals, target->tangents};
        found = (span){arrays[(index - OWN_ARRAYS) % MORPH_ARRAYS], 3 * words};
    }
    return found.bytes ? found : (span){"", 0};
}

uint64_t mesh_geometry_hash(const dio_mesh_data *mesh) {
    uint64_t hash = 0;
    for (uint32_t i = 0; i < array_count(mesh); i++) {
        span array = array_at(mesh, i);
        hash = XXH3_64bits_withSeed(array.bytes, array.size, hash);
    }
    for (uint32_t i = 0; i < mesh_part_count(mesh); i++) {
        dio_part part = mesh_part(mesh, i);
        hash = XXH3_64bits_withSeed(&part, PART_GEOMETRY_BYTES, hash);
    }
    return hash | 1;
}

bool mesh_geometry_equal(const dio_mesh_data *a, const dio_mesh_data *b) {
    bool equal = array_count(a) == array_count(b) && mesh_part_count(a) == mesh_part_count(b);
    for (uint32_t i = 0; equal && i < array_count(a); i++) {
        span of_a = array_at(a, i);
        span of_b = array_at(b, i);
        equal = of_a.size == of_b.size && memcmp(of_a.bytes, of_b.bytes, of_a.size) == 0;
    }
    for (uint32_t i = 0; equal && i < mesh_part_count(a); i++) {
        dio_part of_a = mesh_part(a, i);
        dio_part of_b = mesh_part(b, i);
        equal = memcmp(&of_a, &of_b, PART_GEOMETRY_BYTES) == 0;
    }
    return equal;
}
