#include "gpu/swapchain.h"

#include <stdlib.h>

#include "base/array.h"
#include "base/vector.h"
#include "gpu/vulkan/buffers.h"
#include "gpu/vulkan/image.h"
#include "gpu/vulkan/surface.h"

enum {
    MOST_IMAGES = 16,
    MOST_FORMATS = 256,
    MOST_MODES = 16,
    // A hidden window may never give an image back, and captures share this thread.
    ACQUIRE_NANOSECONDS = 100 * 1000 * 1000,
};

struct gpu_swapchain {
    VkSurfaceKHR surface;
    VkSurfaceFormatKHR format;
    VkPresentModeKHR mode;
    VkSwapchainKHR handle;
    VkExtent2D extent; // Zero while the images are of no use.
    VkImage images[MOST_IMAGES];
    VkSemaphore copied[MOST_IMAGES];     // One for each image.
    VkSemaphore acquired[COMMAND_SLOTS]; // Used in turn, so each one's last submission is done.
    uint64_t acquisitions;
};

static bool negotiate(const adapter *physical, gpu_swapchain *chain, dio_color_space color_space,
                      dio_vsync vsync, gpu_swapchain_traits *traits) {
    const instance_functions *vk = &physical->vulkan->vk;
    VkSurfaceFormatKHR formats[MOST_FORMATS];
    VkPresentModeKHR modes[MOST_MODES];
    uint32_t format_count = MOST_FORMATS;
    uint32_t mode_count = MOST_MODES;
    if (vk->GetPhysicalDeviceSurfaceFormatsKHR(physical->handle, chain->surface, &format_count,
                                               formats) < VK_SUCCESS ||
        vk->GetPhysicalDeviceSurfacePresentModesKHR(physical->handle, chain->surface, &mode_count,
                                                    modes) < VK_SUCCESS) {
        return false;
    }
    const VkSurfaceFormatKHR *format =
        surface_choose_format(formats, format_count, color_space, traits);
    if (format) {
        chain->format = *format;
        chain->mode = surface_choose_mode(modes, mode_count, vsync, traits);
    }
    return format;
}

static bool create_semaphores(gpu *device, VkSemaphore *semaphores, size_t count) {
    VkSemaphoreCreateInfo info = {TYPE(SEMAPHORE_CREATE_INFO)};
    for (size_t i = 0; i < count; i++) {
        if (device->vk.CreateSemaphore(device->handle, &info, NULL, &semaphores[i]) != VK_SUCCESS) {
            return false;
        }
    }
    return true;
}

static void destroy_semaphores(gpu *device, VkSemaphore *semaphores, size_t count) {
    for (size_t i = 0; i < count; i++) {
        device->vk.DestroySemaphore(device->handle, semaphores[i], NULL);
    }
}

gpu_swapchain *gpu_swapchain_new(gpu *device, const native_window *window,
                                 dio_color_space color_space, dio_vsync vsync,
                                 gpu_swapchain_traits *traits) {
    VkSurfaceKHR surface = surface_create(&device->physical, window);
    gpu_swapchain *chain = surface ? calloc(1, sizeof *chain) : NULL;
    if (!chain) {
        if (surface) {
            const instance *vulkan = device->physical.vulkan;
            vulkan->vk.DestroySurfaceKHR(vulkan->handle, surface, NULL);
        }
        return NULL;
    }
    chain->surface = surface;
    if (!negotiate(&device->physical, chain, color_space, vsync, traits) ||
        !create_semaphores(device, chain->acquired, COUNT_OF(chain->acquired)) ||
        !create_semaphores(device, chain->copied, COUNT_OF(chain->copied))) {
        gpu_swapchain_free(device, chain);
        return NULL;
    }
    return chain;
}

void gpu_swapchain_free(gpu *device, gpu_swapchain *chain) {
    if (!chain) {
        return;
    }
    const instance *vulkan = device->physical.vulkan;
    device->vk.DeviceWaitIdle(device->handle);
    device->vk.DestroySwapchainKHR(device->handle, chain->handle, NULL);
    destroy_semaphores(device, chain->acquired, COUNT_OF(chain->acquired));
    destroy_semaphores(device, chain->copied, COUNT_OF(chain->copied));
    vulkan->vk.DestroySurfaceKHR(vulkan->handle, chain->surface, NULL);
    free(chain);
}

static VkSwapchainCreateInfoKHR describe(const gpu_swapchain *chain,
                                         const VkSurfaceCapabilitiesKHR *limits, VkExtent2D size) {
    uint32_t most = limits->maxImageCount ? limits->maxImageCount : MOST_IMAGES;
    VkCompositeAlphaFlagsKHR alphas = limits->supportedCompositeAlpha;
    return (VkSwapchainCreateInfoKHR){
        TYPE(SWAPCHAIN_CREATE_INFO_KHR),
        .surface = chain->surface,
        .minImageCount = MIN(MAX(limits->minImageCount, 3U), most),
        .imageFormat = chain->format.format,
        .imageColorSpace = chain->format.colorSpace,
        .imageExtent = size,
        .imageArrayLayers = 1,
        .imageUsage = VK_IMAGE_USAGE_TRANSFER_DST_BIT,
        .preTransform = limits->supportedTransforms & VK_SURFACE_TRANSFORM_IDENTITY_BIT_KHR
                            ? VK_SURFACE_TRANSFORM_IDENTITY_BIT_KHR
                            : limits->currentTransform,
        .compositeAlpha = alphas & (~alphas + 1), // The lowest bit is opaque, and alpha is 1.
        .presentMode = chain->mode,
        .clipped = true,
        .oldSwapchain = chain->handle,
    };
}

// False if the surface cannot have that size now.
static bool rebuild(gpu *device, gpu_swapchain *chain, VkExtent2D size) {
    const adapter *physical = &device->physical;
    VkSurfaceCapabilitiesKHR limits;
    device->vk.DeviceWaitIdle(device->handle);
    if (!device_check(device,
                      physical->vulkan->vk.GetPhysicalDeviceSurfaceCapabilitiesKHR(
                          physical->handle, chain->surface, &limits),
                      "measuring the window") ||
        size.width < limits.minImageExtent.width || size.width > limits.maxImageExtent.width ||
        size.height < limits.minImageExtent.height || size.height > limits.maxImageExtent.height) {
        return false;
    }
    VkSwapchainCreateInfoKHR info = describe(chain, &limits, size);
    chain->handle = VK_NULL_HANDLE;
    chain->extent = (VkExtent2D){0};
    VkResult result = device->vk.CreateSwapchainKHR(device->handle, &info, NULL, &chain->handle);
    device->vk.DestroySwapchainKHR(device->handle, info.oldSwapchain, NULL);
    if (result == VK_SUCCESS) {
        uint32_t count = 0;
        device->vk.GetSwapchainImagesKHR(device->handle, chain->handle, &count, NULL);
        result = count > MOST_IMAGES ? VK_ERROR_TOO_MANY_OBJECTS
                                     : device->vk.GetSwapchainImagesKHR(
                                           device->handle, chain->handle, &count, chain->images);
    }
    if (result == VK_ERROR_OUT_OF_DATE_KHR ||
        !device_check(device, result, "making the window's images")) {
        return false;
    }
    chain->extent = size;
    return true;
}

// Whether the image was taken or shown. A swapchain that no longer fits is made again next time.
static bool check_fit(gpu *device, gpu_swapchain *chain, VkResult result) {
    if (result == VK_ERROR_OUT_OF_DATE_KHR || result == VK_SUBOPTIMAL_KHR) {
        chain->extent = (VkExtent2D){0};
        return result == VK_SUBOPTIMAL_KHR;
    }
    return device_check(device, result, "presenting") && result == VK_SUCCESS;
}

static void record_copy(gpu *device, VkImage image, const gpu_buffer *pixels, VkExtent2D size) {
    gpu_barrier(device);
    VkCommandBuffer recording = commands_record(device);
    if (!recording) {
        return;
    }
    const device_image target = {.handle = image, .aspect = VK_IMAGE_ASPECT_COLOR_BIT};
    VkBufferImageCopy region = {.bufferOffset = buffer_offset(pixels, 0),
                                .imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1},
                                .imageExtent = {size.width, size.height, 1}};
    device_image_transition(device, recording, &target, 0, VK_IMAGE_LAYOUT_UNDEFINED,
                            VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL);
    device->vk.CmdCopyBufferToImage(recording, pixels->memory.buffer, image,
                                    VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL, 1, &region);
    device_image_transition(device, recording, &target, 0, VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL,
                            VK_IMAGE_LAYOUT_PRESENT_SRC_KHR);
}

bool gpu_present(gpu *device, gpu_swapchain *chain, const gpu_buffer *pixels, uint32_t width,
                 uint32_t height, bool *shown, dio_error *error) {
    *shown = false;
    VkExtent2D size = {width, height};
    VkSemaphore acquired = chain->acquired[chain->acquisitions % COMMAND_SLOTS];
    uint32_t index = 0;
    bool fits = chain->extent.width == width && chain->extent.height == height;
    if (device_failed(device) || !(fits || rebuild(device, chain, size)) ||
        !check_fit(device, chain,
                   device->vk.AcquireNextImageKHR(device->handle, chain->handle,
                                                  ACQUIRE_NANOSECONDS, acquired, VK_NULL_HANDLE,
                                                  &index))) {
        return gpu_submit(device, error);
    }
    chain->acquisitions++;
    record_copy(device, chain->images[index], pixels, size);
    if (!commands_submit_between(device, acquired, chain->copied[index], error)) {
        return false;
    }
    VkPresentInfoKHR info = {TYPE(PRESENT_INFO_KHR),
                             .waitSemaphoreCount = 1,
                             .pWaitSemaphores = &chain->copied[index],
                             .swapchainCount = 1,
                             .pSwapchains = &chain->handle,
                             .pImageIndices = &index};
    *shown = check_fit(device, chain, device->vk.QueuePresentKHR(commands_queue(device), &info));
    return gpu_submit(device, error);
}
