#include "render/sharing/convert.h"

#include "read_shared.comp.h"
#include "render/dispatch.h"
#include "render/sharing/passes.h"
#include "write_shared.comp.h"

static ConvertPass pass_for(const dio_shared_layout *layout, const gpu_buffer *shared,
                            gpu_address rgba) {
    dio_yuv yuv = layout->format == DIO_SHARED_NV12 ? layout->yuv : DIO_YUV_BT709_FULL;
    bool is_601 = yuv == DIO_YUV_BT601 || yuv == DIO_YUV_BT601_FULL;
    bool is_full = yuv == DIO_YUV_BT709_FULL || yuv == DIO_YUV_BT601_FULL;
    return (ConvertPass){
        .rgba = rgba,
        .first_plane = gpu_buffer_address(shared) + layout->offset,
        .chroma_plane = gpu_buffer_address(shared) + layout->chroma_offset,
        .stride = (uint32_t)layout->stride,
        .width = layout->width,
        .height = layout->height,
        .luma_weights = is_601 ? VEC3(0.299f, 0.587f, 0.114f) : VEC3(0.2126f, 0.7152f, 0.0722f),
        .black = is_full ? 0 : 16,
        .luma_scale = is_full ? 1 : 219.0f / 255,
        .chroma_scale = is_full ? 1 : 224.0f / 255,
    };
}

bool shared_read(gpu *device, const import *from, gpu_address to, dio_error *error) {
    const dio_shared_layout *rows = &from->picture->rows;
    if (from->image) {
        gpu_external_image_read(device, from->image, from->buffer, rows);
    } else {
        gpu_external_acquire(device, from->buffer);
    }
    ConvertPass pass = pass_for(rows, from->buffer, to);
    dispatch_rows(device, GPU_SHADER(read_shared_comp, rows->format), &pass, sizeof pass,
                  rows->width, rows->height);
    return from->image ? gpu_wait(device, error)
                       : gpu_external_release(device, from->buffer, error);
}

bool shared_write(gpu *device, const import *to, gpu_address from, dio_error *error) {
    const dio_shared_layout *rows = &to->picture->rows;
    if (!to->image) {
        gpu_external_acquire(device, to->buffer);
    }
    ConvertPass pass = pass_for(rows, to->buffer, from);
    dispatch_rows(device, GPU_SHADER(write_shared_comp, rows->format), &pass, sizeof pass,
                  shared_row_bytes(rows) / 4, rows->height + shared_chroma_rows(rows));
    if (!to->image) {
        return gpu_external_release(device, to->buffer, error);
    }
    gpu_external_image_write(device, to->image, to->buffer, rows);
    return gpu_wait(device, error);
}
