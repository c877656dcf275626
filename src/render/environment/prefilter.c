// Each level is the panorama under GGX's lobe for a view along the normal, weighted by the cosine
// (Karis, 2013). It is summed over a light tree, for a tile of texels at a time.
#include "render/environment/prefilter.h"

#include <stdlib.h>
#include <string.h>

#include "base/os/cpu.h"
#include "portable/environment.h"
#include "render/environment/light_tree.h"

enum {
    TILE_SIDE = 11, // It divides the 33 texels of the smallest levels, and nearly the others'.
    TILE_LANES = 128,
};

// The largest texel: a full mantissa under the highest exponent.
static const float LARGEST_TEXEL = 511 << (31 - ENVIRONMENT_EXPONENT_BIAS);

prefilter_layout prefilter_layout_for(const panorama *picture) {
    // An octahedral map with a side of 1.5 times the rows has about as many texels.
    uint32_t rows = MAX(picture->height, picture->width / 2);
    prefilter_layout layout = {.mirror_side = CLAMP(rows * 3 / 4 * 2, 64U, 2048U),
                               .glossy_side = rows >= 256 ? 256 : 128};
    float peak = 1e-20f;
    for (size_t i = 0; i < (size_t)picture->width * picture->height; i++) {
        vec3 texel = picture->texels[i];
        float brightest = MAX(texel.x, MAX(texel.y, texel.z));
        peak = MAX(peak, brightest);
    }
    // With a power of two, round values such as 1 stay exact.
    layout.scale = exp2f(ceilf(log2f(peak / LARGEST_TEXEL)));
    layout.size = sizeof(texel_pair) * (environment_offset(layout.glossy_side, 0) +
                                        paired_grid_length(layout.mirror_side));
    return layout;
}

static uint32_t pack_texel(vec3 light) {
    // The margin keeps a mantissa from rounding up to 512.
    float peak = MAX(light.x, MAX(light.y, light.z)) * (512 / 511.4f);
    uint32_t bits = 0;
    memcpy(&bits, &peak, sizeof bits);
    int exponent = CLAMP((int)(bits >> 23) - 127 - 8 + ENVIRONMENT_EXPONENT_BIAS, 0, 31);
    float steps = 0;
    bits = (uint32_t)(127 + ENVIRONMENT_EXPONENT_BIAS - exponent) << 23;
    memcpy(&steps, &bits, sizeof steps);
    vec3 mantissas = vec3_add(vec3_scale(light, steps), (vec3){0.5f, 0.5f, 0.5f});
    mantissas = vec3_min(mantissas, (vec3){511, 511, 511});
    return (uint32_t)mantissas.x | (uint32_t)mantissas.y << 9 | (uint32_t)mantissas.z << 18 |
           (uint32_t)exponent << 27;
}

// The inverse of environment_point. It is not of unit length.
static vec3 texel_direction(uint32_t side, uint32_t column, uint32_t row) {
    float x = (2 * (float)column - (float)side) / (float)side;
    float z = (2 * (float)row - (float)side) / (float)side;
    float up = 1 - fabsf(x) - fabsf(z);
    return up >= 0 ? (vec3){x, up, z}
                   : (vec3){copysignf(1 - fabsf(z), x), up, copysignf(1 - fabsf(x), z)};
}

typedef struct filtering {
    const panorama *picture;
    const prefilter_layout *layout;
    light_tree tree;
    texel_pair *levels;
} filtering;

static uint32_t level_side(const filtering *job, uint32_t level) {
    return environment_side(job->layout->mirror_side, job->layout->glossy_side, level);
}

static void store_texel(const filtering *job, uint32_t level, uint32_t x, uint32_t y, vec3 light) {
    paired_grid_store(job->levels + environment_offset(job->layout->glossy_side, level),
                      level_side(job, level), x, y,
                      pack_texel(vec3_scale(light, 1 / job->layout->scale)));
}

static void fill_mirror_row(void *context, size_t row, uint32_t worker) {
    (void)worker;
    const filtering *job = context;
    uint32_t side = job->layout->mirror_side;
    for (uint32_t x = 0; x <= side; x++) {
        vec3 direction = texel_direction(side, x, (uint32_t)row);
        store_texel(job, 0, x, (uint32_t)row, panorama_sample(job->picture, direction));
    }
}

typedef struct tile_sums {
    float alpha_squared;
    float x[TILE_LANES], y[TILE_LANES], z[TILE_LANES];
    float red[TILE_LANES], green[TILE_LANES], blue[TILE_LANES], weight[TILE_LANES];
} tile_sums;

__attribute__((always_inline)) static inline void add_patch(void *context,
                                                            const light_patch *visited) {
    tile_sums *tile = context;
    light_patch patch = *visited;
    // GGX's denominator is linear in the cosine between a texel and the light.
    float slope = (tile->alpha_squared - 1) / 2;
    float offset = slope + 1;
    for (int i = 0; i < TILE_LANES; i++) {
        float cosine = tile->x[i] * patch.direction.x + tile->y[i] * patch.direction.y +
                       tile->z[i] * patch.direction.z;
        float spread = cosine * slope + offset;
        float lobe = (cosine + fabsf(cosine)) / (spread * spread);
        tile->red[i] += lobe * patch.flux.x;
        tile->green[i] += lobe * patch.flux.y;
        tile->blue[i] += lobe * patch.flux.z;
        tile->weight[i] += lobe * patch.solid_angle;
    }
}

#ifdef __x86_64__
// Twice as quick. Without fused multiply-adds, its sums are the same to the bit.
__attribute__((target("avx2"))) static void add_patch_avx2(void *context,
                                                           const light_patch *patch) {
    add_patch(context, patch);
}
#endif

static patch_visitor *quickest_add_patch(void) {
#ifdef __x86_64__
    if (cpu_can_run(INSTRUCTIONS_AVX2)) {
        return add_patch_avx2;
    }
#endif
    return add_patch;
}

static void fill_tile(const filtering *job, uint32_t level, uint32_t left, uint32_t top) {
    uint32_t side = level_side(job, level);
    uint32_t width = MIN((uint32_t)TILE_SIDE, side + 1 - left);
    uint32_t height = MIN((uint32_t)TILE_SIDE, side + 1 - top);
    float roughness = (float)level / ENVIRONMENT_ROUGHEST;
    float alpha = roughness * roughness;
    tile_sums tile = {.alpha_squared = alpha * alpha};
    lobe_bundle lobes = {
        .axis = vec3_normalize(texel_direction(side, left + width / 2, top + height / 2)),
        .lobe_width = MIN(2 * alpha, 0.5f),
    };
    float least_cosine = 1;
    for (uint32_t i = 0; i < width * height; i++) {
        vec3 direction = vec3_normalize(texel_direction(side, left + i % width, top + i / width));
        tile.x[i] = direction.x;
        tile.y[i] = direction.y;
        tile.z[i] = direction.z;
        least_cosine = MIN(least_cosine, vec3_dot(direction, lobes.axis));
    }
    lobes.radius = acosf(least_cosine);
    light_tree_visit(&job->tree, &lobes, quickest_add_patch(), &tile);
    for (uint32_t i = 0; i < width * height; i++) {
        vec3 sum = {tile.red[i], tile.green[i], tile.blue[i]};
        store_texel(job, level, left + i % width, top + i / width,
                    vec3_scale(sum, 1 / tile.weight[i]));
    }
}

static uint32_t tiles_along(const filtering *job, uint32_t level) {
    return divide_up(level_side(job, level) + 1, TILE_SIDE);
}

// The steps count through the rows of tiles of every level after the mirror's.
static void fill_tile_row(void *context, size_t step, uint32_t worker) {
    (void)worker;
    const filtering *job = context;
    uint32_t level = 1;
    for (; step >= tiles_along(job, level); level++) {
        step -= tiles_along(job, level);
    }
    for (uint32_t column = 0; column < tiles_along(job, level); column++) {
        fill_tile(job, level, column * TILE_SIDE, (uint32_t)step * TILE_SIDE);
    }
}

bool prefilter(const panorama *picture, const prefilter_layout *layout, pool *workers,
               texel_pair *levels, dio_error *error) {
    filtering job = {.picture = picture, .layout = layout, .levels = levels};
    if (!light_tree_build(picture, layout->glossy_side, workers, &job.tree, error)) {
        return false;
    }
    size_t tile_rows = 0;
    for (uint32_t level = 1; level <= ENVIRONMENT_ROUGHEST; level++) {
        tile_rows += tiles_along(&job, level);
    }
    pool_for(workers, tile_rows, fill_tile_row, &job);
    pool_for(workers, layout->mirror_side + 1, fill_mirror_row, &job);
    free(job.tree.patches);
    return true;
}
