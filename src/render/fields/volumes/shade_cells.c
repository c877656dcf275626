// Light is carried from each slice of cells to the next, so the time follows the number of cells.
#include "render/fields/volumes/shade_cells.h"

#include <stdlib.h>
#include <string.h>

// No cell is optically thicker than this, so that sums stay finite.
static const float THICKEST = 1e4f;

// Slices lie across axis 0, which is the one nearest to the light's direction.
typedef struct sweep {
    size_t sides[3];
    size_t strides[3];
    bool descends;
    float drift[2];  // In cells, from -1 to 1: where the light crossed the slice before.
    float thickness; // Optical, of half a step through density 1.
    bool diffuses;
} sweep;

static sweep plan_sweep(const dio_volume_data *data, const float toward[3], bool diffuses) {
    const uint32_t *sides = data->resolution;
    size_t strides[] = {1, sides[0], (size_t)sides[0] * sides[1]};
    size_t nearest = fabsf(toward[1]) > fabsf(toward[0]);
    nearest = fabsf(toward[2]) > fabsf(toward[nearest]) ? 2 : nearest;
    size_t axes[] = {nearest, nearest == 2 ? 1 : 2, nearest == 0 ? 1 : 0};
    float pace = fabsf(toward[nearest]);
    sweep plan = {.descends = toward[nearest] > 0,
                  .drift = {toward[axes[1]] / pace, toward[axes[2]] / pace},
                  .thickness = MIN(0.5f * data->extinction / pace, 1e30f),
                  .diffuses = diffuses};
    for (size_t i = 0; i < 3; i++) {
        plan.sides[i] = sides[axes[i]];
        plan.strides[i] = strides[axes[i]];
    }
    return plan;
}

// `before` and `after` are optical depths on leaving a slice, with a border of zeros.
static void cross_slice(const sweep *plan, const float *densities, const float *before,
                        float *after, float *shares) {
    size_t width = plan->sides[2] + 2;
    ptrdiff_t next_row = plan->drift[0] < 0 ? -(ptrdiff_t)width : (ptrdiff_t)width;
    ptrdiff_t next = plan->drift[1] < 0 ? -1 : 1;
    float down = fabsf(plan->drift[0]);
    float across = fabsf(plan->drift[1]);
    for (size_t row = 0; row < plan->sides[1]; row++) {
        for (size_t column = 0; column < plan->sides[2]; column++) {
            size_t cell = row * plan->strides[1] + column * plan->strides[2];
            size_t place = (row + 1) * width + column + 1;
            const float *near = before + place;
            const float *far = near + next_row;
            float half = MIN(densities[cell] * plan->thickness, THICKEST);
            float depth = half + (1 - down) * ((1 - across) * *near + across * near[next]) +
                          down * ((1 - across) * *far + across * far[next]);
            after[place] = depth + half;
            // Light from all around also gets in by being scattered, which dims it far less.
            shares[cell] += plan->diffuses ? 1 / (6 + 6 * depth) : expf(-depth);
        }
    }
}

static bool add_light(const dio_volume_data *data, const float toward[3], bool diffuses,
                      float *shares) {
    sweep plan = plan_sweep(data, toward, diffuses);
    size_t area = (plan.sides[1] + 2) * (plan.sides[2] + 2);
    float *depths = calloc(2 * area, sizeof *depths);
    if (!depths) {
        return false;
    }
    for (size_t i = 0; i < plan.sides[0]; i++) {
        size_t first = (plan.descends ? plan.sides[0] - 1 - i : i) * plan.strides[0];
        cross_slice(&plan, data->densities + first, depths + i % 2 * area,
                    depths + (i + 1) % 2 * area, shares + first);
    }
    free(depths);
    return true;
}

bool shade_cells_from_sun(const dio_volume_data *data, vec3 toward, float *shares) {
    memset(shares, 0, data->count * sizeof *shares);
    return add_light(data, (float[]){toward.x, toward.y, toward.z}, false, shares);
}

bool shade_cells_from_around(const dio_volume_data *data, vec3 cell_size, float *shares) {
    const float sizes[] = {cell_size.x, cell_size.y, cell_size.z};
    memset(shares, 0, data->count * sizeof *shares);
    bool shaded = true;
    for (size_t face = 0; shaded && face < 6; face++) {
        float toward[3] = {0};
        toward[face / 2] = (face % 2 ? 1.0f : -1.0f) / CLAMP(sizes[face / 2], 1e-30f, 1e30f);
        shaded = add_light(data, toward, true, shares);
    }
    return shaded;
}
