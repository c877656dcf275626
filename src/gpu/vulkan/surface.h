// A window's surface, and the choice among what it offers.
#pragma once

#include "gpu/swapchain.h"
#include "gpu/vulkan/device.h"

// VK_NULL_HANDLE unless the device's queue can present there, by copying.
VkSurfaceKHR surface_create(const adapter *physical, const native_window *window);

// The best format of the wanted colour space, or else of sRGB; NULL if there is neither. Sets the
// traits' layout and colour space.
const VkSurfaceFormatKHR *surface_choose_format(const VkSurfaceFormatKHR *offered, size_t count,
                                                dio_color_space wanted,
                                                gpu_swapchain_traits *traits);

// The nearest mode that tears no more than was asked for. Sets the traits' vsync.
VkPresentModeKHR surface_choose_mode(const VkPresentModeKHR *offered, size_t count,
                                     dio_vsync wanted, gpu_swapchain_traits *traits);
