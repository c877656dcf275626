#include "render/rays/sky_table.h"

#include "base/error.h"
#include "portable/sky_table.h"
#include "render/dispatch.h"
#include "sky_brightness.comp.h"

// Scattered rays find what is about as bright as the rest, so these need only find what is
// brighter. Karlik et al., "MIS Compensation" (2019).
static const double DISCOUNT = 0.5;
static const double LEAST_SHARE = 0.05;

static void store_sums(const double *weights, uint32_t count, float *sums, double *total) {
    *total = 0;
    for (uint32_t i = 0; i < count; i++) {
        *total += weights[i];
    }
    double sum = 0;
    for (uint32_t i = 0; i < count; i++) {
        sums[i] = (float)(sum / *total);
        sum += weights[i];
    }
    sums[count] = 1;
}

static void fill_table(const float *brightness, float *table) {
    double mean = 1e-30;
    for (int i = 0; i < SKY_ROWS * SKY_COLUMNS; i++) {
        mean += brightness[i] / (SKY_ROWS * SKY_COLUMNS);
    }
    double rows[SKY_ROWS];
    for (uint32_t row = 0; row < SKY_ROWS; row++) {
        double cells[SKY_COLUMNS];
        for (uint32_t i = 0; i < SKY_COLUMNS; i++) {
            cells[i] = MAX(brightness[row * SKY_COLUMNS + i] - DISCOUNT * mean, LEAST_SHARE * mean);
        }
        store_sums(cells, SKY_COLUMNS, table + sky_row_start(row), &rows[row]);
    }
    double total = 0;
    store_sums(rows, SKY_ROWS, table, &total);
}

bool sky_table_build(const render_context *context, const Shading *frame, gpu_buffer **table,
                     dio_error *error) {
    gpu *device = context->device;
    size_t bytes = SKY_TABLE_FLOATS * sizeof(float);
    gpu_buffer *brightness = gpu_buffer_new(device, bytes, GPU_MEMORY_SHARED);
    gpu_address arguments[] = {gpu_scratch_copy(device, frame, sizeof *frame),
                               gpu_buffer_address(brightness)};
    gpu_buffer_fit(device, table, bytes, GPU_MEMORY_DEVICE);
    dispatch_rows(device, GPU_SHADER(sky_brightness_comp, 0), arguments, sizeof arguments,
                  SKY_COLUMNS, SKY_ROWS);
    bool built = gpu_wait(device, error);
    float *sums = built ? gpu_buffer_upload(device, *table, 0, bytes) : NULL;
    if (sums) {
        fill_table(gpu_buffer_mapped(brightness), sums);
    }
    gpu_buffer_free(device, brightness);
    return built && (sums || FAIL_MEMORY(error));
}
