#include "render/fields/volumes/volume.h"

#include <stdlib.h>
#include <string.h>

#include "base/blob.h"
#include "render/fields/ramp.h"
#include "render/fields/volumes/shade_cells.h"

// Of the light that is scattered, the share that is taken to be scattered again nearby.
static const float SCATTERED_AGAIN = 0.8f;

volume_sun volume_find_sun(const scene *source) {
    volume_sun sun = {0};
    uint32_t count = scene_slot_count(source, SCENE_LIGHTS);
    for (uint32_t slot = 0; slot < count; slot++) {
        const scene_light *lit = scene_light_at(source, slot);
        if (!lit || !lit->visible || lit->light.kind != DIO_LIGHT_KIND_SUN) {
            continue;
        }
        vec3 light = vec3_scale(vec3_from(lit->light.color), lit->light.intensity);
        if (vec3_dot(light, light) > vec3_dot(sun.light, sun.light)) {
            sun = (volume_sun){vec3_scale(vec3_from(lit->light.direction), -1), light};
        }
    }
    return sun;
}

void volume_set(lit_volume *volume, gpu *device, const dio_volume_data *data) {
    if (data != volume->data) {
        blob_release(volume->data);
        free(volume->words);
        gpu_buffer_free(device, volume->packed);
        *volume = (lit_volume){blob_retain(data)};
    }
}

affine volume_cell_space(const dio_volume_data *data) {
    const float *size = data->size;
    return (affine){{size[0] / (float)data->resolution[0], 0, 0},
                    {0, size[1] / (float)data->resolution[1], 0},
                    {0, 0, size[2] / (float)data->resolution[2]},
                    {size[0] / -2, size[1] / -2, size[2] / -2}};
}

static size_t word_count(const dio_volume_data *data) {
    return 2 * ((size_t)volume_ramp_start(data->count) + VOLUME_RAMP_STEPS);
}

static uint32_t in_steps(float share, float steps) {
    return (uint32_t)(MIN(share, 1) * steps + 0.5f);
}

static bool pack_densities(lit_volume *volume) {
    const dio_volume_data *data = volume->data;
    volume->words = calloc(word_count(data), sizeof *volume->words);
    if (!volume->words) {
        return false;
    }
    float greatest = 1e-20f;
    for (size_t i = 0; i < data->count; i++) {
        greatest = MAX(greatest, data->densities[i]);
    }
    for (size_t i = 0; i < data->count; i++) {
        volume->words[i] = in_steps(data->densities[i] / greatest, UINT16_MAX);
    }
    uint32_t *ramp = volume->words + 2 * (size_t)volume_ramp_start(data->count);
    for (size_t i = 0; i < VOLUME_RAMP_STEPS; i++) {
        vec3 color = ramp_color(&data->ramp, (float)i * MIN(greatest, 1) / (VOLUME_RAMP_STEPS - 1));
        ramp[2 * i] = in_steps(color.x, UINT16_MAX) | in_steps(color.y, UINT16_MAX) << 16;
        ramp[2 * i + 1] = in_steps(color.z, UINT16_MAX);
    }
    volume->greatest_density = greatest;
    return true;
}

typedef bool cell_shader(const dio_volume_data *data, vec3 given, float *shares);

// Finds the byte at `shift` of each cell again, unless `kept` is close to what is `given`.
static bool relight(lit_volume *volume, cell_shader *shade, uint32_t shift, vec3 given,
                    vec3 *kept) {
    dvec3 change = dvec3_sub(dvec3_widen(given), dvec3_widen(*kept));
    double length = dvec3_length(dvec3_widen(given));
    if (!isnormal(length) || dvec3_length(change) <= 1e-4 * length) {
        return true;
    }
    float *shares = malloc(volume->data->count * sizeof *shares);
    bool shaded = shares && shade(volume->data, given, shares);
    for (size_t i = 0; shaded && i < volume->data->count; i++) {
        volume->words[i] &= ~(0xFFU << shift);
        volume->words[i] |= in_steps(sqrtf(shares[i]), UINT8_MAX) << shift;
    }
    free(shares);
    *kept = shaded ? given : *kept;
    volume->is_uploaded = false;
    return shaded;
}

static bool light_cells(lit_volume *volume, const affine *to_world, volume_sun sun) {
    affine to_cells = affine_inverse(to_world);
    vec3 toward = vec3_narrow(affine_direction(&to_cells, dvec3_widen(sun.toward)));
    vec3 cell_size = {vec3_length(to_world->x), vec3_length(to_world->y), vec3_length(to_world->z)};
    return relight(volume, shade_cells_from_sun, 16, toward, &volume->toward_sun) &&
           relight(volume, shade_cells_from_around, 24, cell_size, &volume->cell_size);
}

// What a cell sends each way of the sun's light that it stops.
static float scattered(float albedo, float sunlight) {
    return MIN(sunlight, 1e20f) * albedo / (4 * (float)PI * (1 - SCATTERED_AGAIN * albedo));
}

bool volume_prepare(lit_volume *volume, gpu *device, const affine *to_world, volume_sun sun,
                    Placement *placed) {
    const dio_volume_data *data = volume->data;
    vec3 albedo = vec3_from(data->albedo);
    if ((!volume->words && !pack_densities(volume)) ||
        (vec3_dot(albedo, albedo) > 0 && !light_cells(volume, to_world, sun))) {
        return false;
    }
    if (!volume->is_uploaded && !gpu_buffer_replace(device, &volume->packed, volume->words,
                                                    word_count(data) * sizeof *volume->words)) {
        return false;
    }
    volume->is_uploaded = true;
    float greatest = volume->greatest_density;
    placed->contents = gpu_buffer_address(volume->packed);
    placed->count = 1;
    placed->medium = (Medium){
        .ramp_scale = MAX(greatest, 1) * (VOLUME_RAMP_STEPS - 1),
        .extinction = data->extinction * greatest,
        .emission = data->emission * greatest,
        .albedo = albedo,
        .sunlight = {scattered(albedo.x, sun.light.x), scattered(albedo.y, sun.light.y),
                     scattered(albedo.z, sun.light.z)},
    };
    memcpy(placed->medium.cells, data->resolution, sizeof data->resolution);
    return true;
}
