// Buffers and images whose memory another process reaches too. They are never mapped.
//
// What the other process got wrong is no failure of the device, so these report errors at once.
#pragma once

#include "diorama/sharing.h"
#include "gpu/gpu.h"

// Makes a zeroed one, and describes it in `made`, whose descriptor is the caller's to close.
gpu_buffer *gpu_external_new(gpu *device, uint64_t size, dio_shared_memory *made, dio_error *error);

// The first `size` bytes of that memory. The descriptor stays the caller's.
gpu_buffer *gpu_external_import(gpu *device, uint64_t size, const dio_shared_memory *memory,
                                dio_error *error);

// As gpu_buffer_free.
void gpu_external_free(gpu *device, gpu_buffer *buffer);

// Commands use it only between these two. The second waits until they are done.
void gpu_external_acquire(gpu *device, const gpu_buffer *buffer);
bool gpu_external_release(gpu *device, const gpu_buffer *buffer, dio_error *error);

// ---- Images, which shaders reach through a copy in a buffer.

typedef struct gpu_external_image gpu_external_image;

// Imports the memory or, if that has no descriptor yet, makes it and fills it in. Fills in the
// defaults of `form`. Of the layout it takes the format, the size and the offset.
gpu_external_image *gpu_external_image_open(gpu *device, const dio_shared_layout *layout,
                                            dio_shared_image *form, dio_shared_memory *memory,
                                            dio_error *error);
void gpu_external_image_free(gpu *device, gpu_external_image *image);

// Whether its usage lets it be written, or else read. True for NULL.
bool gpu_external_image_allows(const gpu_external_image *image, bool writing, dio_error *error);

// These record a copy, after all earlier commands, and the image's change of hands around it.
// `rows` says how the picture lies in the buffer.
void gpu_external_image_read(gpu *device, const gpu_external_image *image, const gpu_buffer *to,
                             const dio_shared_layout *rows);
void gpu_external_image_write(gpu *device, const gpu_external_image *image, const gpu_buffer *from,
                              const dio_shared_layout *rows);
