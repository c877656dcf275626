#include "normals.h"

#include <meshoptimizer.h>
#include <stdlib.h>

#include "reply.h"

// Faces that meet at more than 50 degrees keep their edge: a hexagonal nut does, an eight-sided
// cylinder does not.
#define CREASE_COSINE 0.64f

enum {
    // Comparing the faces round one point takes the square of their number. Past this, as in the
    // middle of a large fan, each keeps its own normal.
    MOST_FACES_AT_A_POINT = 256
};

typedef struct face {
    vec3 normal;
    float area;
} face;

static face *measure_faces(const vec3 *positions, const corner *corners, size_t count) {
    face *faces = MUST_NEW(face, count);
    for (size_t i = 0; i < count; i++) {
        const corner *own = corners + 3 * i;
        dvec3 origin = dvec3_widen(positions[own[0].source]);
        dvec3 cross = dvec3_cross(dvec3_sub(dvec3_widen(positions[own[1].source]), origin),
                                  dvec3_sub(dvec3_widen(positions[own[2].source]), origin));
        faces[i] = (face){vec3_narrow(dvec3_normalize(cross)), (float)dvec3_length(cross)};
    }
    return faces;
}

// `around` holds the indices of the corners at one point.
static void smooth_point(const face *faces, const uint32_t *around, size_t count, corner *corners) {
    for (size_t i = 0; i < count; i++) {
        vec3 own = faces[around[i] / 3].normal;
        dvec3 sum = {0};
        for (size_t k = 0; count <= MOST_FACES_AT_A_POINT && k < count; k++) {
            const face *other = &faces[around[k] / 3];
            if (vec3_dot(own, other->normal) > CREASE_COSINE) {
                sum = dvec3_add(sum, dvec3_scale(dvec3_widen(other->normal), other->area));
            }
        }
        corners[around[i]].normal =
            dvec3_dot(sum, sum) > 0 ? vec3_narrow(dvec3_normalize(sum)) : own;
    }
}

void normals_make(const vec3 *positions, size_t vertex_count, corner *corners,
                  size_t corner_count) {
    uint32_t *point_of = MUST_NEW(uint32_t, vertex_count);
    uint32_t *indices = MUST_NEW(uint32_t, corner_count);
    for (size_t i = 0; i < corner_count; i++) {
        indices[i] = corners[i].source;
    }
    size_t point_count = meshopt_generateVertexRemap(point_of, indices, corner_count, positions,
                                                     vertex_count, sizeof *positions);
    // A counting sort of the corners by their point.
    uint32_t *starts = MUST_NEW(uint32_t, point_count + 2);
    for (size_t i = 0; i < corner_count; i++) {
        starts[point_of[corners[i].source] + 2]++;
    }
    for (size_t i = 2; i < point_count + 2; i++) {
        starts[i] += starts[i - 1];
    }
    for (uint32_t i = 0; i < corner_count; i++) {
        indices[starts[point_of[corners[i].source] + 1]++] = i;
    }
    face *faces = measure_faces(positions, corners, corner_count / 3);
    for (size_t i = 0; i < point_count; i++) {
        smooth_point(faces, indices + starts[i], starts[i + 1] - starts[i], corners);
    }
    free(faces);
    free(starts);
    free(indices);
    free(point_of);
}
