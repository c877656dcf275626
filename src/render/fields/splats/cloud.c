#include "render/fields/splats/cloud.h"

#include <string.h>

#include "base/blob.h"

enum {
    SPLATS_IN_STEP = 4096,
    HARMONIC_STEPS = 511, // On each side of zero.
};

typedef struct packing {
    const dio_splat_data *data;
    uint32_t harmonic_count; // For each splat and channel.
    uint32_t words;
    Splat *splats;
    uint32_t *harmonics;
} packing;

void splat_cloud_set(splat_cloud *cloud, gpu *device, const dio_splat_data *data) {
    if (data != cloud->data) {
        blob_release(cloud->data);
        gpu_buffer_free(device, cloud->packed);
        *cloud = (splat_cloud){blob_retain(data)};
    }
}

static uint32_t rounded(double value) {
    return (uint32_t)(int32_t)(value + copysign(0.5, value));
}

static void pack_rotation(const float *given, uint32_t words[2]) {
    float largest = 0;
    for (int i = 0; given && i < 4; i++) {
        largest = MAX(largest, fabsf(given[i]));
    }
    if (!given || largest == 0) {
        words[0] = 0;
        words[1] = (uint32_t)INT16_MAX << 16;
        return;
    }
    double scale = INT16_MAX / (double)largest;
    for (size_t i = 0; i < 2; i++) {
        words[i] = (rounded(given[2 * i] * scale) & 0xFFFF) | rounded(given[2 * i + 1] * scale)
                                                                  << 16;
    }
}

static void pack_color(const float color[4], uint32_t words[2]) {
    uint32_t steps[4];
    for (int i = 0; i < 4; i++) {
        double share = i < 3 ? 0.5 + color[i] * (0.5 / SPLAT_BRIGHTEST) : color[i];
        steps[i] = rounded(CLAMP(share, 0, 1) * UINT16_MAX);
    }
    words[0] = steps[0] | steps[1] << 16;
    words[1] = steps[2] | steps[3] << 16;
}

static void pack_harmonics(const packing *work, const float *values, uint32_t *words) {
    float largest = 1e-9f;
    for (uint32_t i = 0; i < 3 * work->harmonic_count; i++) {
        largest = MAX(largest, fabsf(values[i]));
    }
    float step = largest / HARMONIC_STEPS;
    double scale = 1.0 / step;
    memcpy(words, &step, sizeof step);
    words[work->words - 1] = 0;
    for (uint32_t i = 1; i <= work->harmonic_count; i++, values += 3) {
        words[i] = (rounded(values[0] * scale) & 1023) | (rounded(values[1] * scale) & 1023) << 10 |
                   (rounded(values[2] * scale) & 1023) << 20;
    }
}

static void pack_step(void *context, size_t step, uint32_t worker) {
    (void)worker;
    const packing *work = context;
    const dio_splat_data *data = work->data;
    size_t end = MIN((step + 1) * SPLATS_IN_STEP, data->count);
    for (size_t i = step * SPLATS_IN_STEP; i < end; i++) {
        Splat packed = {vec3_from(data->positions + 3 * i), vec3_from(data->scales + 3 * i)};
        pack_rotation(data->rotations ? data->rotations + 4 * i : NULL, packed.rotation);
        pack_color(data->colors + 4 * i, packed.color);
        work->splats[i] = packed;
        if (work->words > 0) {
            pack_harmonics(work, data->harmonics + 3 * i * work->harmonic_count,
                           work->harmonics + i * work->words);
        }
    }
}

bool splat_cloud_prepare(splat_cloud *cloud, const render_context *context, Placement *placed) {
    const dio_splat_data *data = cloud->data;
    uint32_t harmonic_count = data->harmonic_count / data->count / 3;
    uint32_t degree = harmonic_count / 4 + (harmonic_count == 3);
    packing work = {data, harmonic_count, harmonic_words(degree)};
    if (!cloud->packed) {
        size_t size = data->count * (sizeof(Splat) + work.words * sizeof(uint32_t));
        cloud->packed = gpu_buffer_new(context->device, size, GPU_MEMORY_DEVICE);
        work.splats =
            cloud->packed ? gpu_buffer_upload(context->device, cloud->packed, 0, size) : NULL;
        if (!work.splats) {
            return false;
        }
        work.harmonics = (uint32_t *)(work.splats + data->count);
        pool_for(context->workers, divide_up(data->count, SPLATS_IN_STEP), pack_step, &work);
    }
    placed->contents = gpu_buffer_address(cloud->packed);
    placed->harmonics = placed->contents + data->count * sizeof(Splat);
    placed->count = data->count;
    placed->degree = degree;
    placed->is_linear = data->linear;
    return true;
}
