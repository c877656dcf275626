#include "gpu/vulkan/surface.h"

#include "base/array.h"

// All that Vulkan's header needs of Xlib's, so that building does not call for those.
typedef struct XlibDisplay Display;
typedef unsigned long Window;
typedef unsigned long VisualID;
struct wl_display;
struct wl_surface;

#include <vulkan/vulkan_wayland.h>
#include <vulkan/vulkan_xlib.h>

// Best first. Each format that is not sRGB's own is written with its transfer curve applied.
static const struct {
    VkSurfaceFormatKHR surface;
    gpu_pixel_layout layout;
    dio_color_space color_space;
} FORMATS[] = {
    {{VK_FORMAT_R16G16B16A16_SFLOAT, VK_COLOR_SPACE_EXTENDED_SRGB_LINEAR_EXT},
     GPU_PIXELS_RGBA16F,
     DIO_COLOR_HDR},
    {{VK_FORMAT_A2B10G10R10_UNORM_PACK32, VK_COLOR_SPACE_HDR10_ST2084_EXT},
     GPU_PIXELS_RGB10,
     DIO_COLOR_HDR},
    {{VK_FORMAT_A2B10G10R10_UNORM_PACK32, VK_COLOR_SPACE_DISPLAY_P3_NONLINEAR_EXT},
     GPU_PIXELS_RGB10,
     DIO_COLOR_DISPLAY_P3},
    {{VK_FORMAT_B8G8R8A8_UNORM, VK_COLOR_SPACE_DISPLAY_P3_NONLINEAR_EXT},
     GPU_PIXELS_BGRA8,
     DIO_COLOR_DISPLAY_P3},
    {{VK_FORMAT_R8G8B8A8_UNORM, VK_COLOR_SPACE_DISPLAY_P3_NONLINEAR_EXT},
     GPU_PIXELS_RGBA8,
     DIO_COLOR_DISPLAY_P3},
    {{VK_FORMAT_B8G8R8A8_UNORM, VK_COLOR_SPACE_SRGB_NONLINEAR_KHR}, GPU_PIXELS_BGRA8},
    {{VK_FORMAT_R8G8B8A8_UNORM, VK_COLOR_SPACE_SRGB_NONLINEAR_KHR}, GPU_PIXELS_RGBA8},
    {{VK_FORMAT_B8G8R8A8_SRGB, VK_COLOR_SPACE_SRGB_NONLINEAR_KHR}, GPU_PIXELS_BGRA8},
    {{VK_FORMAT_R8G8B8A8_SRGB, VK_COLOR_SPACE_SRGB_NONLINEAR_KHR}, GPU_PIXELS_RGBA8},
    {{VK_FORMAT_A2B10G10R10_UNORM_PACK32, VK_COLOR_SPACE_SRGB_NONLINEAR_KHR}, GPU_PIXELS_RGB10},
};

static VkResult create_for_system(const instance *vulkan, const native_window *window,
                                  VkSurfaceKHR *surface) {
    if (window->system == WINDOW_SYSTEM_X11 && vulkan->create_xlib_surface) {
        VkXlibSurfaceCreateInfoKHR info = {TYPE(XLIB_SURFACE_CREATE_INFO_KHR),
                                           .dpy = window->connection, .window = window->x11_window};
        return ((PFN_vkCreateXlibSurfaceKHR)vulkan->create_xlib_surface)(vulkan->handle, &info,
                                                                         NULL, surface);
    }
    if (window->system == WINDOW_SYSTEM_WAYLAND && vulkan->create_wayland_surface) {
        VkWaylandSurfaceCreateInfoKHR info = {TYPE(WAYLAND_SURFACE_CREATE_INFO_KHR),
                                              .display = window->connection,
                                              .surface = window->surface};
        return ((PFN_vkCreateWaylandSurfaceKHR)vulkan->create_wayland_surface)(
            vulkan->handle, &info, NULL, surface);
    }
    return VK_ERROR_EXTENSION_NOT_PRESENT;
}

VkSurfaceKHR surface_create(const adapter *physical, const native_window *window) {
    const instance *vulkan = physical->vulkan;
    VkSurfaceKHR surface = VK_NULL_HANDLE;
    if (!adapter_can_present(physical) ||
        create_for_system(vulkan, window, &surface) != VK_SUCCESS) {
        return VK_NULL_HANDLE;
    }
    VkBool32 supported = false;
    VkSurfaceCapabilitiesKHR limits = {0};
    vulkan->vk.GetPhysicalDeviceSurfaceSupportKHR(physical->handle, physical->queue_family, surface,
                                                  &supported);
    if (supported) {
        vulkan->vk.GetPhysicalDeviceSurfaceCapabilitiesKHR(physical->handle, surface, &limits);
    }
    if (!(limits.supportedUsageFlags & VK_IMAGE_USAGE_TRANSFER_DST_BIT)) {
        vulkan->vk.DestroySurfaceKHR(vulkan->handle, surface, NULL);
        return VK_NULL_HANDLE;
    }
    return surface;
}

const VkSurfaceFormatKHR *surface_choose_format(const VkSurfaceFormatKHR *offered, size_t count,
                                                dio_color_space wanted,
                                                gpu_swapchain_traits *traits) {
    for (size_t i = 0; i < COUNT_OF(FORMATS); i++) {
        bool fits = FORMATS[i].color_space == wanted || FORMATS[i].color_space == DIO_COLOR_SRGB;
        for (size_t j = 0; fits && j < count; j++) {
            if (offered[j].format == FORMATS[i].surface.format &&
                offered[j].colorSpace == FORMATS[i].surface.colorSpace) {
                traits->layout = FORMATS[i].layout;
                traits->color_space = FORMATS[i].color_space;
                return &FORMATS[i].surface;
            }
        }
    }
    return NULL;
}

VkPresentModeKHR surface_choose_mode(const VkPresentModeKHR *offered, size_t count,
                                     dio_vsync wanted, gpu_swapchain_traits *traits) {
    static const VkPresentModeKHR MODES[] = {[DIO_VSYNC_ON] = VK_PRESENT_MODE_FIFO_KHR,
                                             [DIO_VSYNC_MAILBOX] = VK_PRESENT_MODE_MAILBOX_KHR,
                                             [DIO_VSYNC_OFF] = VK_PRESENT_MODE_IMMEDIATE_KHR};
    for (traits->vsync = wanted; traits->vsync != DIO_VSYNC_ON; traits->vsync--) {
        for (size_t i = 0; i < count; i++) {
            if (offered[i] == MODES[traits->vsync]) {
                return offered[i];
            }
        }
    }
    return MODES[DIO_VSYNC_ON]; // Every surface has it.
}
