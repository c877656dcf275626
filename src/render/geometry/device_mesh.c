#include "render/geometry/device_mesh.h"

#include <stdlib.h>

#include "base/blob.h"
#include "base/error.h"
#include "base/limits.h"
#include "render/geometry/topology.h"

device_mesh *device_mesh_new(const dio_mesh_data *data, dio_error *error) {
    // Parts may overlap, so the limit on indices does not bound their primitives.
    uint32_t part_count = mesh_part_count(data);
    uint64_t primitives = 0;
    for (uint32_t i = 0; i < part_count; i++) {
        primitives += part_primitive_count(mesh_part(data, i));
    }
    if (primitives > LIMIT_INDICES) {
        (void)FAIL(error, DIO_PAST_LIMIT, "a mesh's parts have %llu primitives; the most is %d",
                   (unsigned long long)primitives, LIMIT_INDICES);
        return NULL;
    }
    device_mesh *mesh = calloc(1, sizeof *mesh + part_count * sizeof(device_part));
    if (!mesh) {
        (void)FAIL_MEMORY(error);
        return NULL;
    }
    mesh->data = blob_retain(data);
    mesh->in_vertices = vertex_layout_of(data);
    mesh->primitive_count = (uint32_t)primitives;
    mesh->part_count = part_count;
    return mesh;
}

void device_mesh_free(gpu *device, device_mesh *mesh) {
    if (mesh) {
        gpu_buffer_free(device, mesh->vertices.buffer);
        gpu_buffer_free(device, mesh->clusters.buffer);
        blob_release(mesh->data);
        free(mesh);
    }
}
