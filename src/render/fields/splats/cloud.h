// A cloud of splats on the device. A zeroed one is empty.
#pragma once

#include "diorama/stream.h"
#include "portable/haze.h"
#include "render/context.h"

typedef struct splat_cloud {
    const dio_splat_data *data; // A blob, which it retains.
    gpu_buffer *packed;         // NULL until it is first drawn.
} splat_cloud;

// NULL empties it.
void splat_cloud_set(splat_cloud *cloud, gpu *device, const dio_splat_data *data);

// Uploads it unless that is done, and fills in what the placement says of its contents.
bool splat_cloud_prepare(splat_cloud *cloud, const render_context *context, Placement *placed);
