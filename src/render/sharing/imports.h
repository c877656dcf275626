// The shared pictures that a device has opened.
#pragma once

#include "base/array.h"
#include "gpu/external.h"

typedef struct shared_picture {
    dio_shared_layout layout;
    dio_shared_memory memory;
    dio_shared_image image;
    bool is_image;
    // How shaders find it, and where that ends: in its own memory, or in the copy of an image.
    dio_shared_layout rows;
    uint64_t size;
} shared_picture;

typedef struct import {
    const shared_picture *picture;
    gpu_buffer *buffer;        // It holds the rows.
    gpu_external_image *image; // NULL if the buffer itself is shared.
} import;

// A zeroed one is empty.
typedef struct imports {
    ARRAY(import) opened;
} imports;

// Opens it on first use, and knows it by its address until it is dropped. If its memory has no
// descriptor yet, that is made and filled in. The result lasts until the next of these calls.
const import *imports_open(imports *state, gpu *device, shared_picture *picture, dio_error *error);

void imports_drop(imports *state, gpu *device, const shared_picture *picture);
void imports_free(imports *state, gpu *device);
