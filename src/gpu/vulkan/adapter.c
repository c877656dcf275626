#include "gpu/vulkan/adapter.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/array.h"
#include "base/vector.h"

typedef struct features {
    VkPhysicalDeviceFeatures2 head;
    VkPhysicalDeviceVulkan11Features v11;
    VkPhysicalDeviceVulkan12Features v12;
    VkPhysicalDeviceVulkan13Features v13;
} features;

// clang-format off
#define BASE_FEATURES(X)                                                                           \
    X(head.features.shaderInt64) X(v12.bufferDeviceAddress) X(v12.scalarBlockLayout)               \
    X(v13.synchronization2) X(v13.dynamicRendering)

// What gpu_traits.samplers stands for.
#define SAMPLER_FEATURES(X)                                                                        \
    X(head.features.fragmentStoresAndAtomics) X(v12.shaderBufferInt64Atomics)                      \
    X(v12.runtimeDescriptorArray) X(v12.descriptorBindingPartiallyBound)                           \
    X(v12.descriptorBindingSampledImageUpdateAfterBind)                                            \
    X(v12.descriptorBindingUpdateUnusedWhilePending)                                               \
    X(v12.shaderSampledImageArrayNonUniformIndexing)                                               \
    X(head.features.shaderSampledImageArrayDynamicIndexing)

#define OPTIONAL_FEATURES(X)                                                                       \
    X(head.features.samplerAnisotropy) X(head.features.shaderInt16)                                \
    X(v11.storageBuffer16BitAccess) X(v12.storageBuffer8BitAccess) X(v12.shaderInt8)               \
    X(v12.shaderSubgroupExtendedTypes) X(v13.maintenance4) X(v11.samplerYcbcrConversion)           \
    X(head.features.shaderFloat64)
// clang-format on

static void chain_features(features *set) {
    *set = (features){.head = {TYPE(PHYSICAL_DEVICE_FEATURES_2), .pNext = &set->v11},
                      .v11 = {TYPE(PHYSICAL_DEVICE_VULKAN_1_1_FEATURES), .pNext = &set->v12},
                      .v12 = {TYPE(PHYSICAL_DEVICE_VULKAN_1_2_FEATURES), .pNext = &set->v13},
                      .v13 = {TYPE(PHYSICAL_DEVICE_VULKAN_1_3_FEATURES)}};
}

static void query_features(const adapter *examined, features *offered) {
    chain_features(offered);
    examined->vulkan->vk.GetPhysicalDeviceFeatures2(examined->handle, &offered->head);
}

static bool find_queue(adapter *examined) {
    VkQueueFamilyProperties families[16];
    uint32_t count = COUNT_OF(families);
    examined->vulkan->vk.GetPhysicalDeviceQueueFamilyProperties(examined->handle, &count, families);
    VkQueueFlags needed = VK_QUEUE_GRAPHICS_BIT | VK_QUEUE_COMPUTE_BIT;
    for (uint32_t i = 0; i < count; i++) {
        if ((families[i].queueFlags & needed) == needed) {
            examined->queue_family = i;
            examined->timestamp_bits = families[i].timestampValidBits;
            return true;
        }
    }
    return false;
}

static bool has_float_depth(const adapter *examined) {
    VkFormatProperties format;
    examined->vulkan->vk.GetPhysicalDeviceFormatProperties(examined->handle, VK_FORMAT_D32_SFLOAT,
                                                           &format);
    return format.optimalTilingFeatures & VK_FORMAT_FEATURE_DEPTH_STENCIL_ATTACHMENT_BIT;
}

static dio_device_kind kind_of(VkPhysicalDeviceType type) {
    switch (type) {
    case VK_PHYSICAL_DEVICE_TYPE_CPU:
        return DIO_DEVICE_CPU;
    case VK_PHYSICAL_DEVICE_TYPE_INTEGRATED_GPU:
        return DIO_DEVICE_INTEGRATED;
    case VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU:
        return DIO_DEVICE_DISCRETE;
    default:
        return DIO_DEVICE_OTHER;
    }
}

// From text such as "Mesa 22.3.6 (LLVM 15.0.6)": that lavapipe gives 1 as its driverVersion.
static uint64_t release_in(const char *text) {
    uint64_t release = 0;
    text += strcspn(text, "0123456789");
    for (int part = 0; part < 3; part++) {
        char *end = NULL;
        release = release << 16 | (strtoul(text, &end, 10) & 0xFFFF);
        text = end + (*end == '.');
    }
    return release;
}

// Vulkan promises only the basic ones.
static bool has_subgroup_operations(const VkPhysicalDeviceVulkan11Properties *v11) {
    VkSubgroupFeatureFlags used = VK_SUBGROUP_FEATURE_VOTE_BIT | VK_SUBGROUP_FEATURE_BALLOT_BIT |
                                  VK_SUBGROUP_FEATURE_ARITHMETIC_BIT;
    return (v11->subgroupSupportedOperations & used) == used;
}

// False if shaders could not run on it.
static bool describe(adapter *examined) {
    const instance_functions *vk = &examined->vulkan->vk;
    VkPhysicalDeviceVulkan13Properties v13 = {TYPE(PHYSICAL_DEVICE_VULKAN_1_3_PROPERTIES)};
    VkPhysicalDeviceVulkan12Properties v12 = {TYPE(PHYSICAL_DEVICE_VULKAN_1_2_PROPERTIES),
                                              .pNext = &v13};
    VkPhysicalDeviceVulkan11Properties v11 = {TYPE(PHYSICAL_DEVICE_VULKAN_1_1_PROPERTIES),
                                              .pNext = &v12};
    vk->GetPhysicalDeviceProperties2(
        examined->handle,
        &(VkPhysicalDeviceProperties2){TYPE(PHYSICAL_DEVICE_PROPERTIES_2), .pNext = &v11});
    examined->driver_release = release_in(v12.driverInfo);
    bool is_lavapipe = v12.driverID == VK_DRIVER_ID_MESA_LLVMPIPE;
    bool is_old_lavapipe = is_lavapipe && examined->driver_release < release_in("25.1");
    bool has_scalar_loads = is_lavapipe && !is_old_lavapipe && v11.subgroupSize <= 8;
    examined->scalar_lanes = has_scalar_loads ? v11.subgroupSize : 0;
    examined->has_shuffles = v11.subgroupSupportedOperations & VK_SUBGROUP_FEATURE_SHUFFLE_BIT;
    // That of Mesa 22 says that it can, and still makes 0 of infinity times 0.
    examined->can_preserve_nans = v12.shaderSignedZeroInfNanPreserveFloat32 && !is_old_lavapipe;
    examined->largest_allocation = MIN(v11.maxMemoryAllocationSize, v13.maxBufferSize);
    examined->largest_allocation &= ~(uint64_t)0xFFFF; // Blocks are rounded up to whole pages.
    examined->texture_limit = MIN(v12.maxPerStageDescriptorUpdateAfterBindSampledImages,
                                  v12.maxDescriptorSetUpdateAfterBindSampledImages);

    dio_device *description = &examined->description;
    snprintf(description->driver, sizeof description->driver, "%.60s %.190s", v12.driverName,
             v12.driverInfo);
    description->kind = kind_of(examined->properties.deviceType);
    vk->GetPhysicalDeviceMemoryProperties(examined->handle, &examined->memory);
    for (uint32_t i = 0; i < examined->memory.memoryHeapCount; i++) {
        VkMemoryHeap heap = examined->memory.memoryHeaps[i];
        if (heap.flags & VK_MEMORY_HEAP_DEVICE_LOCAL_BIT) {
            description->memory_bytes = MAX(description->memory_bytes, heap.size);
        }
    }
    return has_subgroup_operations(&v11);
}

typedef struct ray_features {
    VkPhysicalDeviceAccelerationStructureFeaturesKHR structures;
    VkPhysicalDeviceRayQueryFeaturesKHR queries;
    VkPhysicalDeviceRayTracingPipelineFeaturesKHR pipelines;
} ray_features;

// Asks for the ways of tracing that the device has, and gives the start of their chain, or NULL.
static void *chain_ray_features(const dio_device *description, ray_features *set) {
    *set = (ray_features){
        {TYPE(PHYSICAL_DEVICE_ACCELERATION_STRUCTURE_FEATURES_KHR), .accelerationStructure = true},
        {TYPE(PHYSICAL_DEVICE_RAY_QUERY_FEATURES_KHR), .rayQuery = true},
        {TYPE(PHYSICAL_DEVICE_RAY_TRACING_PIPELINE_FEATURES_KHR), .rayTracingPipeline = true}};
    set->queries.pNext = description->ray_pipelines ? &set->pipelines : NULL;
    set->structures.pNext = description->ray_queries ? &set->queries : set->queries.pNext;
    return set->structures.pNext ? &set->structures : NULL;
}

// A device with one of these extensions must have its main feature too.
static void examine_rays(adapter *examined) {
    dio_device *description = &examined->description;
    if (!adapter_has_extension(examined, VK_KHR_ACCELERATION_STRUCTURE_EXTENSION_NAME)) {
        return;
    }
    description->ray_queries = adapter_has_extension(examined, VK_KHR_RAY_QUERY_EXTENSION_NAME);
    description->ray_pipelines =
        adapter_has_extension(examined, VK_KHR_RAY_TRACING_PIPELINE_EXTENSION_NAME);
    VkPhysicalDeviceRayTracingPipelinePropertiesKHR pipelines = {
        TYPE(PHYSICAL_DEVICE_RAY_TRACING_PIPELINE_PROPERTIES_KHR)};
    if (description->ray_pipelines) {
        examined->vulkan->vk.GetPhysicalDeviceProperties2(
            examined->handle, &(VkPhysicalDeviceProperties2){TYPE(PHYSICAL_DEVICE_PROPERTIES_2),
                                                             .pNext = &pipelines});
    }
    examined->ray_handle_bytes = pipelines.shaderGroupHandleSize;
    const VkPhysicalDeviceLimits *limits = &examined->properties.limits;
    examined->most_rays =
        MIN((uint64_t)limits->maxComputeWorkGroupCount[0] * limits->maxComputeWorkGroupSize[0],
            pipelines.maxRayDispatchInvocationCount);
}

VkBufferUsageFlags adapter_ray_usage(const adapter *chosen) {
    const VkBufferUsageFlags structures =
        VK_BUFFER_USAGE_ACCELERATION_STRUCTURE_STORAGE_BIT_KHR |
        VK_BUFFER_USAGE_ACCELERATION_STRUCTURE_BUILD_INPUT_READ_ONLY_BIT_KHR;
    if (chosen->description.ray_pipelines) {
        return structures | VK_BUFFER_USAGE_SHADER_BINDING_TABLE_BIT_KHR;
    }
    return chosen->description.ray_queries ? structures : 0;
}

bool adapter_examine(instance *vulkan, VkPhysicalDevice handle, adapter *examined) {
    *examined = (adapter){.vulkan = vulkan, .handle = handle};
    vulkan->vk.GetPhysicalDeviceProperties(handle, &examined->properties);
    snprintf(examined->description.name, sizeof examined->description.name, "%s",
             examined->properties.deviceName);
    if (examined->properties.apiVersion < VK_API_VERSION_1_3 || !describe(examined)) {
        return false;
    }
    examine_rays(examined);
    features offered;
    query_features(examined, &offered);
    examined->has_doubles = offered.head.features.shaderFloat64;
    examined->has_long_atomics = offered.v12.shaderBufferInt64Atomics;
#define AND_OFFERED(feature) &&offered.feature
    examined->description.hardware_raster = has_float_depth(examined) SAMPLER_FEATURES(AND_OFFERED);
    return find_queue(examined) BASE_FEATURES(AND_OFFERED);
}

bool adapter_has_extension(const adapter *chosen, const char *name) {
    const instance_functions *vk = &chosen->vulkan->vk;
    uint32_t count = 0;
    vk->EnumerateDeviceExtensionProperties(chosen->handle, NULL, &count, NULL);
    VkExtensionProperties *extensions = calloc(count + 1, sizeof *extensions);
    bool found = false;
    if (extensions) {
        vk->EnumerateDeviceExtensionProperties(chosen->handle, NULL, &count, extensions);
        for (uint32_t i = 0; i < count && !found; i++) {
            found = strcmp(extensions[i].extensionName, name) == 0;
        }
    }
    free(extensions);
    return found;
}

bool adapter_can_present(const adapter *chosen) {
    return (chosen->vulkan->create_xlib_surface || chosen->vulkan->create_wayland_surface) &&
           adapter_has_extension(chosen, VK_KHR_SWAPCHAIN_EXTENSION_NAME);
}

VkResult adapter_create_device(const adapter *chosen, bool import_host_memory, VkDevice *device) {
    features offered;
    features used;
    query_features(chosen, &offered);
    chain_features(&used);
#define USE(feature) used.feature = offered.feature;
    BASE_FEATURES(USE)
    SAMPLER_FEATURES(USE)
    OPTIONAL_FEATURES(USE)

    const char *extensions[8];
    uint32_t extension_count = 0;
    if (import_host_memory) {
        extensions[extension_count++] = VK_EXT_EXTERNAL_MEMORY_HOST_EXTENSION_NAME;
    }
    if (adapter_can_present(chosen)) {
        extensions[extension_count++] = VK_KHR_SWAPCHAIN_EXTENSION_NAME;
    }
    if (adapter_has_extension(chosen, VK_KHR_EXTERNAL_MEMORY_FD_EXTENSION_NAME)) {
        extensions[extension_count++] = VK_KHR_EXTERNAL_MEMORY_FD_EXTENSION_NAME;
    }
    ray_features rays;
    used.v13.pNext = chain_ray_features(&chosen->description, &rays);
    if (used.v13.pNext) {
        extensions[extension_count++] = VK_KHR_ACCELERATION_STRUCTURE_EXTENSION_NAME;
        extensions[extension_count++] = VK_KHR_DEFERRED_HOST_OPERATIONS_EXTENSION_NAME;
    }
    if (chosen->description.ray_queries) {
        extensions[extension_count++] = VK_KHR_RAY_QUERY_EXTENSION_NAME;
    }
    if (chosen->description.ray_pipelines) {
        extensions[extension_count++] = VK_KHR_RAY_TRACING_PIPELINE_EXTENSION_NAME;
    }
    VkDeviceQueueCreateInfo queue = {TYPE(DEVICE_QUEUE_CREATE_INFO),
                                     .queueFamilyIndex = chosen->queue_family, .queueCount = 1,
                                     .pQueuePriorities = &(float){0.5f}};
    VkDeviceCreateInfo info = {TYPE(DEVICE_CREATE_INFO),
                               .pNext = &used.head,
                               .queueCreateInfoCount = 1,
                               .pQueueCreateInfos = &queue,
                               .enabledExtensionCount = extension_count,
                               .ppEnabledExtensionNames = extensions};
    return chosen->vulkan->vk.CreateDevice(chosen->handle, &info, NULL, device);
}
