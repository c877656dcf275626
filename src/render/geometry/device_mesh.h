// A mesh's geometry on the device. It knows nothing of materials, so meshes that differ only in
// those share one.
#pragma once

#include "base/transform.h"
#include "render/context.h"
#include "render/geometry/vertices.h"

typedef struct device_part {
    box bounds;               // Empty if it has no primitives.
    uint32_t flags;           // Of ITEM_CLOSED, _LINES and _POINTS.
    uint32_t first_primitive; // Of level 0.
    uint32_t most_clusters;   // In any one level.
} device_part;

// Byte offsets into one buffer, which starts with a Shape for each part.
typedef struct cluster_layout {
    size_t exact_shapes; // Shape[] again, without the coarse levels.
    size_t clusters;
    size_t bounds;
    size_t primitives;
    size_t vertices; // As raster_geometry.cluster_vertices.
    size_t corners;  // As raster_geometry.corners, when the host rasterises.
    size_t size;
} cluster_layout;

// A buffer with what is asked of it for every item, at hand.
typedef struct placed_buffer {
    gpu_buffer *buffer;
    gpu_address address;
    const char *mapped;
} placed_buffer;

static inline placed_buffer place_buffer(gpu_buffer *buffer) {
    return (placed_buffer){buffer, gpu_buffer_address(buffer), gpu_buffer_mapped(buffer)};
}

typedef struct device_mesh {
    const dio_mesh_data *data; // A blob that it holds.
    placed_buffer vertices;
    vertex_layout in_vertices;
    placed_buffer clusters;
    cluster_layout in_clusters;
    uint32_t cluster_count;       // Of all parts and levels, the coarse ones last.
    uint32_t exact_cluster_count; // Without the coarse ones.
    bool with_levels;             // Whether the next build makes levels of detail.
    uint32_t primitive_count;     // Of level 0.
    uint32_t part_count;
    device_part parts[];
} device_mesh;

// It cannot be drawn until it is built. NULL, with an error, past a limit or if memory ran out.
device_mesh *device_mesh_new(const dio_mesh_data *data, dio_error *error);
void device_mesh_free(gpu *device, device_mesh *mesh);
