// A Vulkan instance, and the messages of its loader and validation layer.
#pragma once

#include <stdatomic.h>

#include "diorama/error.h"
#include "gpu/vulkan/functions.h"

typedef enum driver_source {
    DRIVERS_INSTALLED, // Those that the loader finds.
    DRIVERS_LAVAPIPE,  // The lavapipe on the program's library path, alone.
    DRIVER_SOURCES,
} driver_source;

typedef struct instance {
    VkInstance handle;
    instance_functions vk;
    VkDebugUtilsMessengerEXT messenger;
    dio_log log;
    char loader_complaint[256];      // The first, such as why a driver was skipped.
    atomic_uint validation_messages; // Not yet reported as a failure.

    // NULL unless that window system's extension is on.
    PFN_vkVoidFunction create_xlib_surface;
    PFN_vkVoidFunction create_wayland_surface;
} instance;

instance *instance_open(driver_source source, bool for_windows, const dio_log *log,
                        dio_error *error);

// Accepts NULL.
void instance_close(instance *vulkan);

// Whether an environment variable is 1.
bool setting_is_on(const char *variable);
