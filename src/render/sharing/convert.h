// Between a shared picture and RGBA in rows with no padding, on the device.
#pragma once

#include "render/sharing/imports.h"

// The layout has its defaults filled in, here and below.
static inline uint32_t shared_row_bytes(const dio_shared_layout *layout) {
    bool is_planar = layout->format == DIO_SHARED_GREY || layout->format == DIO_SHARED_NV12;
    return is_planar ? (layout->width + 3) / 4 * 4 : 4 * layout->width;
}

static inline uint32_t shared_chroma_rows(const dio_shared_layout *layout) {
    return layout->format == DIO_SHARED_NV12 ? (layout->height + 1) / 2 : 0;
}

// Both wait until the other process may use the picture again.
bool shared_read(gpu *device, const import *from, gpu_address to, dio_error *error);
bool shared_write(gpu *device, const import *to, gpu_address from, dio_error *error);
