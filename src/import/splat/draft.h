// A cloud of splats while a reader fills it in.
#pragma once

#include <math.h>

#include "import/importer.h"

typedef struct splat_draft {
    arena memory;
    uint32_t count;
    uint32_t harmonic_count; // For each splat and channel: 0, 3, 8 or 15.
    bool is_linear;
    float (*positions)[3]; // All as in dio_splat_data, and zero at first.
    float (*scales)[3];
    float (*rotations)[4];
    float (*colors)[4];
    float (*harmonics)[3];
} splat_draft;

bool splat_draft_start(splat_draft *draft, importer *job, uint64_t count, uint32_t degree);

// Adds the cloud, less any splats that are not finite. Zero on failure.
dio_splats splat_draft_add(splat_draft *draft, importer *job);

// The colour that a harmonic of degree 0 stands for.
static inline float splat_color_of(float coefficient) {
    return 0.5f + 0.28209479f * coefficient;
}

// Three components of a unit quaternion leave the largest, whose place is given.
void splat_complete_rotation(const float others[3], uint32_t largest, float rotation[4]);

// The readers of each format.
bool ply_has_splats(const importer *job);
bool ply_read_splats(importer *job, splat_draft *draft);
bool spz_read_splats(importer *job, splat_draft *draft);
