// Buffers whose memory another process reaches too. They are never mapped.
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
