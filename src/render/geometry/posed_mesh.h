// What an instance is drawn with in place of its mesh's own.
#pragma once

#include "render/geometry/device_mesh.h"

typedef struct posed_mesh {
    placed_buffer vertices;       // Vertex[]
    placed_buffer cluster_bounds; // ClusterBounds[]
    box bounds;
    bool exact; // Coarse levels know nothing of its shape, so it must not use them.
    // These three are zeroed unless the mesh is generated.
    placed_buffer shapes;   // Shape[], with only the primitives that are in use.
    placed_buffer clusters; // Cluster[], theirs.
    uint64_t generation;    // Never used again for other vertices.
} posed_mesh;

// Makes it at least that large, where a rasteriser can read it.
static inline bool placed_buffer_fit(const render_context *context, placed_buffer *placed,
                                     size_t size) {
    bool fitted = gpu_buffer_fit(context->device, &placed->buffer, size, raster_memory(context));
    *placed = place_buffer(placed->buffer);
    return fitted;
}
