// The pictures that a frame ends in, and reading them back.
#pragma once

#include "diorama/capture.h"
#include "gpu/gpu.h"

typedef enum output_kind {
    OUTPUT_COLOR,
    OUTPUT_LIGHT,
    OUTPUT_DEPTH,
    OUTPUT_NORMALS,
    OUTPUT_IDS,
    OUTPUT_MOTION,
    OUTPUT_HITS, // Sample[], for picking.
    OUTPUT_COUNT,
} output_kind;

// Sets of outputs are bits.
#define OUTPUT_BIT(kind) (1U << (kind))

// A zeroed one has no pictures.
typedef struct outputs {
    uint32_t width;
    uint32_t height;
    gpu_buffer *written[OUTPUT_COUNT];
    gpu_buffer *readable[OUTPUT_COUNT]; // Where the host cannot read `written`.
} outputs;

void outputs_free(outputs *pictures, gpu *device);

// A new size drops every picture.
bool outputs_fit(outputs *pictures, gpu *device, uint32_t width, uint32_t height, uint32_t wanted);

// 0 unless it is in the set.
gpu_address outputs_address(const outputs *pictures, output_kind kind, uint32_t wanted);

// The same for the copy that outputs_pixel points into.
gpu_address outputs_host_address(const outputs *pictures, output_kind kind);

// Waits for what was recorded, after which the host can read those pictures.
bool outputs_download(outputs *pictures, gpu *device, uint32_t wanted, dio_error *error);

void *outputs_pixel(const outputs *pictures, output_kind kind, uint32_t x, uint32_t y);

bool outputs_copy(const outputs *pictures, uint32_t wanted, dio_frame *frame, dio_error *error);
