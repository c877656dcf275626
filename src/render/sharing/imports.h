// The shared memory that a device has opened.
#pragma once

#include "base/array.h"
#include "gpu/external.h"

typedef struct import {
    const dio_shared_memory *memory;
    gpu_buffer *buffer;
} import;

// A zeroed one is empty.
typedef struct imports {
    ARRAY(import) opened;
} imports;

// Opens it on first use, and knows it by its address until it is dropped. If it has no descriptor
// yet, it is made and filled in.
gpu_buffer *imports_buffer(imports *state, gpu *device, dio_shared_memory *memory, uint64_t size,
                           dio_error *error);

void imports_drop(imports *state, gpu *device, const dio_shared_memory *memory);
void imports_free(imports *state, gpu *device);
