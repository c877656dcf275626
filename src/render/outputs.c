#include "render/outputs.h"

#include <string.h>

#include "image/image.h"

static const struct {
    uint32_t channels;
    dio_sample_type type;
    size_t frame_field;
} FORMATS[OUTPUT_COUNT] = {
    [OUTPUT_COLOR] = {4, DIO_SAMPLE_U8, offsetof(dio_frame, color)},
    [OUTPUT_LIGHT] = {4, DIO_SAMPLE_F32, offsetof(dio_frame, light)},
    [OUTPUT_DEPTH] = {1, DIO_SAMPLE_F32, offsetof(dio_frame, depth)},
    [OUTPUT_NORMALS] = {3, DIO_SAMPLE_F32, offsetof(dio_frame, normals)},
    [OUTPUT_IDS] = {1, DIO_SAMPLE_U32, offsetof(dio_frame, ids)},
    [OUTPUT_MOTION] = {2, DIO_SAMPLE_F32, offsetof(dio_frame, motion)},
    [OUTPUT_HITS] = {2, DIO_SAMPLE_U32},
};

static dio_image header_of(output_kind kind, uint32_t width, uint32_t height) {
    return (dio_image){width, height, FORMATS[kind].channels, FORMATS[kind].type};
}

static size_t bytes_of(output_kind kind, uint32_t width, uint32_t height) {
    dio_image header = header_of(kind, width, height);
    return image_byte_count(&header);
}

static dio_image *image_in(dio_frame *frame, output_kind kind) {
    return (dio_image *)((char *)frame + FORMATS[kind].frame_field);
}

void outputs_free(outputs *pictures, gpu *device) {
    for (int kind = 0; kind < OUTPUT_COUNT; kind++) {
        gpu_buffer_free(device, pictures->written[kind]);
        gpu_buffer_free(device, pictures->readable[kind]);
    }
    *pictures = (outputs){0};
}

bool outputs_fit(outputs *pictures, gpu *device, uint32_t width, uint32_t height, uint32_t wanted) {
    if (width != pictures->width || height != pictures->height) {
        outputs_free(pictures, device);
        *pictures = (outputs){width, height};
    }
    for (output_kind kind = 0; kind < OUTPUT_COUNT; kind++) {
        size_t bytes = bytes_of(kind, width, height);
        if (wanted & OUTPUT_BIT(kind) &&
            !(gpu_buffer_fit(device, &pictures->written[kind], bytes, GPU_MEMORY_DEVICE) &&
              (gpu_buffer_mapped(pictures->written[kind]) ||
               gpu_buffer_fit(device, &pictures->readable[kind], bytes, GPU_MEMORY_SHARED)))) {
            return false;
        }
    }
    return true;
}

gpu_address outputs_address(const outputs *pictures, output_kind kind, uint32_t wanted) {
    return wanted & OUTPUT_BIT(kind) ? gpu_buffer_address(pictures->written[kind]) : 0;
}

gpu_address outputs_host_address(const outputs *pictures, output_kind kind) {
    const gpu_buffer *readable = pictures->readable[kind];
    return gpu_buffer_address(readable ? readable : pictures->written[kind]);
}

bool outputs_download(outputs *pictures, gpu *device, uint32_t wanted, dio_error *error) {
    gpu_barrier(device);
    for (output_kind kind = 0; kind < OUTPUT_COUNT; kind++) {
        if (wanted & OUTPUT_BIT(kind) && pictures->readable[kind]) {
            gpu_buffer_copy(device, pictures->readable[kind], 0, pictures->written[kind], 0,
                            bytes_of(kind, pictures->width, pictures->height));
        }
    }
    return gpu_wait(device, error);
}

void *outputs_pixel(const outputs *pictures, output_kind kind, uint32_t x, uint32_t y) {
    const gpu_buffer *readable = pictures->readable[kind];
    char *bytes = gpu_buffer_mapped(readable ? readable : pictures->written[kind]);
    return bytes + bytes_of(kind, 1, 1) * ((size_t)y * pictures->width + x);
}

bool outputs_copy(const outputs *pictures, uint32_t wanted, dio_frame *frame, dio_error *error) {
    *frame = (dio_frame){0};
    for (output_kind kind = 0; kind < OUTPUT_HITS; kind++) {
        if (!(wanted & OUTPUT_BIT(kind))) {
            continue;
        }
        dio_image *image = image_in(frame, kind);
        *image = header_of(kind, pictures->width, pictures->height);
        if (!image_allocate(image, error)) {
            for (output_kind made = 0; made <= kind; made++) {
                dio_image_free(image_in(frame, made));
            }
            return false;
        }
        memcpy(image->pixels, outputs_pixel(pictures, kind, 0, 0), image_byte_count(image));
    }
    return true;
}
