// The Vulkan functions that are used, as tables of pointers. Nothing links with the loader.
#pragma once

#include <vulkan/vulkan_core.h>

// clang-format off
#define INSTANCE_FUNCTIONS(X)                                                                      \
    X(CreateDebugUtilsMessengerEXT) X(CreateDevice) X(DestroyDebugUtilsMessengerEXT)               \
    X(DestroyInstance) X(EnumerateDeviceExtensionProperties) X(EnumeratePhysicalDevices)           \
    X(GetDeviceProcAddr) X(GetPhysicalDeviceFeatures2) X(GetPhysicalDeviceFormatProperties)        \
    X(GetPhysicalDeviceMemoryProperties) X(GetPhysicalDeviceProperties)                            \
    X(GetPhysicalDeviceProperties2) X(GetPhysicalDeviceQueueFamilyProperties)                      \
    X(DestroySurfaceKHR) X(GetPhysicalDeviceSurfaceCapabilitiesKHR)                                \
    X(GetPhysicalDeviceSurfaceFormatsKHR) X(GetPhysicalDeviceSurfacePresentModesKHR)               \
    X(GetPhysicalDeviceSurfaceSupportKHR) X(GetPhysicalDeviceExternalBufferProperties)             \
    X(GetPhysicalDeviceImageFormatProperties2)

#define DEVICE_FUNCTIONS(X)                                                                        \
    X(AcquireNextImageKHR) X(CreateSemaphore) X(CreateSwapchainKHR) X(DestroySemaphore)            \
    X(DestroySwapchainKHR) X(GetSwapchainImagesKHR) X(QueuePresentKHR)                             \
    X(AllocateCommandBuffers) X(AllocateDescriptorSets) X(AllocateMemory) X(BeginCommandBuffer)    \
    X(BindBufferMemory) X(BindImageMemory) X(CmdBeginRendering) X(CmdBindDescriptorSets)           \
    X(CmdBindPipeline) X(CmdCopyBuffer) X(CmdCopyBufferToImage) X(CmdCopyImageToBuffer)            \
    X(CmdDispatch) X(CmdDispatchIndirect) X(CmdDrawIndirect) X(CmdEndRendering) X(CmdFillBuffer)   \
    X(CmdPipelineBarrier2) X(CmdPushConstants) X(CmdResetQueryPool) X(CmdSetScissor)               \
    X(CmdSetViewport) X(CmdWriteTimestamp2) X(CreateBuffer) X(CreateCommandPool)                   \
    X(CreateComputePipelines) X(CreateDescriptorPool) X(CreateDescriptorSetLayout) X(CreateFence)  \
    X(CreateGraphicsPipelines) X(CreateImage) X(CreateImageView) X(CreatePipelineCache)            \
    X(CreatePipelineLayout) X(CreateQueryPool) X(CreateSampler) X(CreateShaderModule)              \
    X(DestroyBuffer) X(DestroyCommandPool) X(DestroyDescriptorPool) X(DestroyDescriptorSetLayout)  \
    X(DestroyDevice) X(DestroyFence) X(DestroyImage) X(DestroyImageView) X(DestroyPipeline)        \
    X(DestroyPipelineCache) X(DestroyPipelineLayout) X(DestroyQueryPool) X(DestroySampler)         \
    X(DestroyShaderModule) X(DeviceWaitIdle) X(EndCommandBuffer) X(FreeMemory)                     \
    X(GetBufferDeviceAddress) X(GetBufferMemoryRequirements) X(GetDeviceQueue) X(GetFenceStatus)   \
    X(GetImageMemoryRequirements) X(GetPipelineCacheData) X(GetQueryPoolResults) X(MapMemory)      \
    X(QueueSubmit) X(ResetCommandPool) X(ResetFences) X(UpdateDescriptorSets) X(WaitForFences)

// These are NULL on a device without them.
#define RAY_FUNCTIONS(X)                                                                           \
    X(CmdBuildAccelerationStructuresKHR) X(CmdTraceRaysKHR) X(CreateAccelerationStructureKHR)      \
    X(CreateRayTracingPipelinesKHR) X(DestroyAccelerationStructureKHR)                             \
    X(GetAccelerationStructureBuildSizesKHR) X(GetAccelerationStructureDeviceAddressKHR)           \
    X(GetRayTracingShaderGroupHandlesKHR)
#define SHARING_FUNCTIONS(X) X(GetMemoryFdKHR)
// clang-format on

#define FUNCTION_POINTER(name) PFN_vk##name name;

typedef struct instance_functions {
    INSTANCE_FUNCTIONS(FUNCTION_POINTER)
} instance_functions;

typedef struct device_functions {
    DEVICE_FUNCTIONS(FUNCTION_POINTER)
    RAY_FUNCTIONS(FUNCTION_POINTER)
    SHARING_FUNCTIONS(FUNCTION_POINTER)
} device_functions;

// Starts the initialiser of a Vulkan struct.
#define TYPE(name) .sType = VK_STRUCTURE_TYPE_##name
