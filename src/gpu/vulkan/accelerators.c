// Acceleration structures, for ray queries and ray-tracing pipelines alike.
#include <string.h>

#include "base/vector.h"
#include "gpu/vulkan/buffers.h"

// Enough for a structure's storage and for any driver's scratch memory.
enum {
    ACCELERATOR_ALIGNMENT = 256,
    LAST_LABEL = (1 << 24) - 2, // Labels have 24 bits, and every device takes as many instances.
};

struct gpu_accelerator {
    retired retirement;
    VkAccelerationStructureKHR handle;
    gpu_buffer *storage;
    gpu_address address;
};

static void destroy_accelerator(gpu *device, retired *thing) {
    gpu_accelerator *accelerator = (gpu_accelerator *)thing;
    device->vk.DestroyAccelerationStructureKHR(device->handle, accelerator->handle, NULL);
    free(accelerator);
}

void gpu_accelerator_free(gpu *device, gpu_accelerator *accelerator) {
    if (accelerator) {
        gpu_buffer *storage = accelerator->storage;
        commands_retire(device, &accelerator->retirement, destroy_accelerator);
        gpu_buffer_free(device, storage);
    }
}

gpu_address gpu_accelerator_address(const gpu_accelerator *accelerator) {
    return accelerator->address;
}

static gpu_accelerator *accelerator_new(gpu *device, VkAccelerationStructureTypeKHR type,
                                        size_t size) {
    gpu_accelerator *made = device_calloc(device, sizeof *made);
    if (!made) {
        return NULL;
    }
    made->storage = buffer_new(device, size + ACCELERATOR_ALIGNMENT, MEMORY_DEVICE);
    if (made->storage) {
        VkAccelerationStructureCreateInfoKHR info = {
            TYPE(ACCELERATION_STRUCTURE_CREATE_INFO_KHR), .buffer = made->storage->memory.buffer,
            .offset = align_up(buffer_offset(made->storage, 0), ACCELERATOR_ALIGNMENT),
            .size = size, .type = type};
        device_check(
            device,
            device->vk.CreateAccelerationStructureKHR(device->handle, &info, NULL, &made->handle),
            "preparing to trace rays");
    }
    if (device_failed(device)) {
        gpu_accelerator_free(device, made);
        return NULL;
    }
    made->address = device->vk.GetAccelerationStructureDeviceAddressKHR(
        device->handle, &(VkAccelerationStructureDeviceAddressInfoKHR){
                            TYPE(ACCELERATION_STRUCTURE_DEVICE_ADDRESS_INFO_KHR),
                            .accelerationStructure = made->handle});
    return made;
}

// Builds a new structure, or refits the one that *accelerator already is.
static bool build(gpu *device, gpu_accelerator **accelerator,
                  VkAccelerationStructureBuildGeometryInfoKHR info, uint32_t count) {
    VkAccelerationStructureBuildSizesInfoKHR sizes = {
        TYPE(ACCELERATION_STRUCTURE_BUILD_SIZES_INFO_KHR)};
    device->vk.GetAccelerationStructureBuildSizesKHR(
        device->handle, VK_ACCELERATION_STRUCTURE_BUILD_TYPE_DEVICE_KHR, &info, &count, &sizes);
    if (*accelerator) {
        info.mode = VK_BUILD_ACCELERATION_STRUCTURE_MODE_UPDATE_KHR;
        info.srcAccelerationStructure = (*accelerator)->handle;
    } else {
        *accelerator = accelerator_new(device, info.type, sizes.accelerationStructureSize);
    }
    size_t scratch_size = MAX(sizes.buildScratchSize, sizes.updateScratchSize);
    gpu_buffer *scratch = buffer_new(device, scratch_size + ACCELERATOR_ALIGNMENT, MEMORY_DEVICE);
    VkCommandBuffer recording = commands_record(device);
    if (recording) {
        info.dstAccelerationStructure = (*accelerator)->handle;
        info.scratchData.deviceAddress =
            align_up(gpu_buffer_address(scratch), ACCELERATOR_ALIGNMENT);
        const VkAccelerationStructureBuildRangeInfoKHR *extent =
            &(VkAccelerationStructureBuildRangeInfoKHR){.primitiveCount = count};
        device->vk.CmdBuildAccelerationStructuresKHR(recording, 1, &info, &extent);
    }
    gpu_buffer_free(device, scratch);
    return recording != NULL;
}

bool gpu_build_triangles(gpu *device, gpu_accelerator **accelerator,
                         const gpu_triangles *triangles) {
    VkAccelerationStructureGeometryKHR geometry = {
        TYPE(ACCELERATION_STRUCTURE_GEOMETRY_KHR), .geometryType = VK_GEOMETRY_TYPE_TRIANGLES_KHR,
        .geometry.triangles = {
            TYPE(ACCELERATION_STRUCTURE_GEOMETRY_TRIANGLES_DATA_KHR),
            .vertexFormat = VK_FORMAT_R32G32B32_SFLOAT,
            .vertexData.deviceAddress = triangles->vertices,
            .vertexStride = triangles->vertex_stride, .maxVertex = triangles->vertex_count - 1,
            .indexType = VK_INDEX_TYPE_UINT32, .indexData.deviceAddress = triangles->indices}};
    VkAccelerationStructureBuildGeometryInfoKHR info = {
        TYPE(ACCELERATION_STRUCTURE_BUILD_GEOMETRY_INFO_KHR),
        .type = VK_ACCELERATION_STRUCTURE_TYPE_BOTTOM_LEVEL_KHR,
        .flags = VK_BUILD_ACCELERATION_STRUCTURE_PREFER_FAST_TRACE_BIT_KHR |
                 (triangles->deforms ? VK_BUILD_ACCELERATION_STRUCTURE_ALLOW_UPDATE_BIT_KHR : 0),
        .geometryCount = 1, .pGeometries = &geometry};
    return build(device, accelerator, info, triangles->count);
}

gpu_accelerator *gpu_build_instances(gpu *device, const gpu_ray_instance *instances,
                                     uint32_t count) {
    gpu_scratch table =
        gpu_scratch_new(device, (count + 1) * sizeof(VkAccelerationStructureInstanceKHR));
    for (uint32_t i = 0; table.data && i < count; i++) {
        device_allows(device, instances[i].label, LAST_LABEL, "parts of instances under rays");
        VkAccelerationStructureInstanceKHR placed = {
            .instanceCustomIndex = instances[i].label,
            .mask = instances[i].mask,
            .flags = instances[i].is_tested ? VK_GEOMETRY_INSTANCE_FORCE_NO_OPAQUE_BIT_KHR
                                            : VK_GEOMETRY_INSTANCE_FORCE_OPAQUE_BIT_KHR,
            .accelerationStructureReference = instances[i].shape->address};
        memcpy(placed.transform.matrix, instances[i].transform, sizeof placed.transform.matrix);
        ((VkAccelerationStructureInstanceKHR *)table.data)[i] = placed;
    }
    VkAccelerationStructureGeometryKHR geometry = {
        TYPE(ACCELERATION_STRUCTURE_GEOMETRY_KHR), .geometryType = VK_GEOMETRY_TYPE_INSTANCES_KHR,
        .geometry.instances = {TYPE(ACCELERATION_STRUCTURE_GEOMETRY_INSTANCES_DATA_KHR),
                               .data.deviceAddress = table.address}};
    VkAccelerationStructureBuildGeometryInfoKHR info = {
        TYPE(ACCELERATION_STRUCTURE_BUILD_GEOMETRY_INFO_KHR),
        .type = VK_ACCELERATION_STRUCTURE_TYPE_TOP_LEVEL_KHR,
        .flags = VK_BUILD_ACCELERATION_STRUCTURE_PREFER_FAST_TRACE_BIT_KHR, .geometryCount = 1,
        .pGeometries = &geometry};
    gpu_accelerator *made = NULL;
    if (!build(device, &made, info, count)) {
        gpu_accelerator_free(device, made);
        return NULL;
    }
    return made;
}
