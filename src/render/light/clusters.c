#include "render/light/clusters.h"

#include <string.h>

typedef struct tile_job {
    const lens *optics;
    const lamp_sphere *spheres;
    uint32_t count;
    uint32_t words;
    uint32_t tiles_across;
    uint32_t *masks;
} tile_job;

bool clusters_can_see(const lens *optics, lamp_sphere sphere) {
    return sphere.centre.z + sphere.radius > 0 &&
           lens_sees_ball(optics, dvec3_widen(sphere.centre), sphere.radius, 1);
}

// Tests the sphere against the ray through the tile's centre, widened by the tile's half diagonal
// at the sphere's far side.
static bool reaches_tile(const lens *optics, lamp_sphere sphere, vec2 through, float tile_reach) {
    vec3 at = sphere.centre;
    if (optics->orthographic) {
        vec3 offset = {at.x - through.x, at.y - through.y, 0};
        float reach = sphere.radius + tile_reach;
        return vec3_dot(offset, offset) <= reach * reach;
    }
    vec3 ray = {through.x, through.y, 1};
    vec3 aside = vec3_cross(at, ray);
    float reach = sphere.radius + tile_reach * (at.z + sphere.radius);
    return !(vec3_dot(aside, aside) > reach * reach * vec3_dot(ray, ray));
}

static void fill_tile_row(void *context, size_t row, uint32_t worker) {
    (void)worker;
    const tile_job *job = context;
    const lens *optics = job->optics;
    uint32_t *masks = job->masks + row * job->tiles_across * job->words;
    float top = (float)(row * LIGHT_TILE);
    lens_slab rows = lens_rows(optics, top - 1, top + LIGHT_TILE + 1);
    float tile_reach = (0.5f * LIGHT_TILE + 1) * hypotf(1 / optics->focal.x, 1 / optics->focal.y);
    vec2 through = {0, (top + 0.5f * LIGHT_TILE - optics->centre.y) / optics->focal.y};
    for (uint32_t word = 0; word < job->words; word++) {
        uint32_t in_row = 0;
        for (uint32_t lamp = 32 * word; lamp < MIN(32 * word + 32, job->count); lamp++) {
            lamp_sphere sphere = job->spheres[lamp];
            in_row |=
                (uint32_t)slab_meets_ball(&rows, sphere.centre.y, sphere.centre.z, sphere.radius)
                << lamp % 32;
        }
        for (size_t column = 0; column < job->tiles_across; column++) {
            through.x = (((float)column + 0.5f) * LIGHT_TILE - optics->centre.x) / optics->focal.x;
            uint32_t mask = 0;
            for (uint32_t rest = in_row; rest != 0; rest &= rest - 1) {
                int bit = __builtin_ctz(rest);
                mask |= (uint32_t)reaches_tile(optics, job->spheres[32 * word + bit], through,
                                               tile_reach)
                        << bit;
            }
            masks[column * job->words + word] = mask;
        }
    }
}

static void fit_slices(const lamp_sphere *spheres, uint32_t count, Lights *clustered) {
    float start = INFINITY;
    float end = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (isfinite(spheres[i].radius)) {
            start = MIN(start, MAX(spheres[i].centre.z - spheres[i].radius, 0));
            end = MAX(end, spheres[i].centre.z + spheres[i].radius);
        }
    }
    clustered->slice_start = start < end ? start : 0;
    clustered->slice_scale = start < end ? LIGHT_SLICES * LIGHT_SLICES / (end - start) : 1;
}

typedef struct slice_masks {
    uint32_t *starts_by;
    uint32_t *ends_after;
    uint32_t *spans;
} slice_masks;

// Each word is made whole and written once, since scratch memory may be slow to read.
static void fill_slices(const lamp_sphere *spheres, uint32_t count, const Lights *layout,
                        slice_masks masks) {
    uint32_t spans[LIGHT_SLICES][2];
    for (int slice = 0; slice < LIGHT_SLICES; slice++) {
        spans[slice][0] = layout->words;
        spans[slice][1] = 0;
    }
    for (uint32_t word = 0; word < layout->words; word++) {
        uint32_t starting[LIGHT_SLICES] = {0};
        uint32_t ending[LIGHT_SLICES] = {0};
        uint32_t unended = 0;
        for (uint32_t lamp = 32 * word; lamp < MIN(32 * word + 32, count); lamp++) {
            float depth = spheres[lamp].centre.z;
            float radius = spheres[lamp].radius;
            uint32_t bit = 1U << lamp % 32;
            starting[light_slice(depth - radius, layout->slice_start, layout->slice_scale)] |= bit;
            ending[light_slice(depth + radius, layout->slice_start, layout->slice_scale)] |= bit;
            unended |= bit;
        }
        uint32_t started = 0;
        for (size_t slice = 0; slice < LIGHT_SLICES; slice++) {
            started |= starting[slice];
            masks.starts_by[slice * layout->words + word] = started;
            masks.ends_after[slice * layout->words + word] = unended;
            spans[slice][0] = unended ? MIN(spans[slice][0], word) : spans[slice][0];
            spans[slice][1] = started ? word + 1 : spans[slice][1];
            unended &= ~ending[slice];
        }
    }
    memcpy(masks.spans, spans, sizeof spans);
}

static uint32_t *new_words(gpu *device, size_t count, gpu_address *place) {
    gpu_scratch scratch = gpu_scratch_new(device, (count + 1) * sizeof(uint32_t));
    *place = scratch.address;
    return scratch.data;
}

bool clusters_build(const render_context *context, const lens *optics, const lamp_sphere *spheres,
                    uint32_t count, Lights *clustered) {
    gpu *device = context->device;
    size_t words = clustered->words = divide_up(count, 32);
    size_t across = clustered->tiles_across = divide_up(optics->width, LIGHT_TILE);
    size_t rows = divide_up(optics->height, LIGHT_TILE);
    tile_job job = {optics,
                    spheres,
                    count,
                    clustered->words,
                    clustered->tiles_across,
                    new_words(device, across * rows * words, &clustered->tile_masks)};
    slice_masks masks = {new_words(device, LIGHT_SLICES * words, &clustered->starts_by),
                         new_words(device, LIGHT_SLICES * words, &clustered->ends_after),
                         new_words(device, 2 * (size_t)LIGHT_SLICES, &clustered->word_spans)};
    if (!job.masks || !masks.starts_by || !masks.ends_after || !masks.spans) {
        return false;
    }
    fit_slices(spheres, count, clustered);
    fill_slices(spheres, count, clustered, masks);
    pool_for(context->workers, rows, fill_tile_row, &job);
    return true;
}
