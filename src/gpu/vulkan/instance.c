#include "gpu/vulkan/instance.h"

#include <limits.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/array.h"
#include "base/error.h"
#include "base/os/library.h"

#define LOADER_FUNCTIONS(X) X(vkGetInstanceProcAddr) X(vkCreateInstance)
LIBRARY_DEFINE(loader, LOADER_FUNCTIONS)

// What every driver exports.
PFN_vkVoidFunction vk_icdGetInstanceProcAddr(VkInstance handle, const char *name);
#define DRIVER_FUNCTIONS(X) X(vk_icdGetInstanceProcAddr)
LIBRARY_DEFINE(lavapipe, DRIVER_FUNCTIONS)

bool setting_is_on(const char *variable) {
    const char *setting = getenv(variable);
    return setting && strcmp(setting, "1") == 0;
}

static bool wants_validation(void) {
    return setting_is_on("DIORAMA_VALIDATE");
}

static VkBool32 on_message(VkDebugUtilsMessageSeverityFlagBitsEXT severity,
                           VkDebugUtilsMessageTypeFlagsEXT types,
                           const VkDebugUtilsMessengerCallbackDataEXT *data, void *user) {
    (void)types;
    instance *vulkan = user;
    if (data->pMessageIdName && strcmp(data->pMessageIdName, "Loader Message") == 0) {
        if (severity == VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT &&
            !vulkan->loader_complaint[0]) {
            snprintf(vulkan->loader_complaint, sizeof vulkan->loader_complaint, "%s",
                     data->pMessage);
        }
    } else if (wants_validation()) {
        // Not through the log, which would cut these long messages short.
        fprintf(stderr, "diorama: validation: %s\n", data->pMessage);
        vulkan->validation_messages++;
    }
    return VK_FALSE;
}

static VkDebugUtilsMessengerCreateInfoEXT describe_messenger(instance *vulkan) {
    return (VkDebugUtilsMessengerCreateInfoEXT){
        TYPE(DEBUG_UTILS_MESSENGER_CREATE_INFO_EXT),
        .messageSeverity = VK_DEBUG_UTILS_MESSAGE_SEVERITY_WARNING_BIT_EXT |
                           VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT,
        .messageType = VK_DEBUG_UTILS_MESSAGE_TYPE_GENERAL_BIT_EXT |
                       VK_DEBUG_UTILS_MESSAGE_TYPE_VALIDATION_BIT_EXT |
                       VK_DEBUG_UTILS_MESSAGE_TYPE_PERFORMANCE_BIT_EXT,
        .pfnUserCallback = on_message, .pUserData = vulkan};
}

static const char *const WINDOW_EXTENSIONS[] = {"VK_KHR_surface", "VK_KHR_xlib_surface",
                                                "VK_KHR_wayland_surface",
                                                "VK_EXT_swapchain_colorspace"};

// Writes those that are offered, and counts them. The loader lists none of a driver that it is
// handed, so that one is asked itself.
static uint32_t find_window_extensions(driver_source source, const char **found) {
    PFN_vkGetInstanceProcAddr find = source == DRIVERS_LAVAPIPE ? lavapipe.vk_icdGetInstanceProcAddr
                                                                : loader.vkGetInstanceProcAddr;
    PFN_vkEnumerateInstanceExtensionProperties list =
        (PFN_vkEnumerateInstanceExtensionProperties)find(NULL,
                                                         "vkEnumerateInstanceExtensionProperties");
    VkExtensionProperties offered[96];
    uint32_t offered_count = COUNT_OF(offered);
    if (!list || list(NULL, &offered_count, offered) < VK_SUCCESS) {
        return 0;
    }
    uint32_t count = 0;
    for (size_t i = 0; i < COUNT_OF(WINDOW_EXTENSIONS); i++) {
        for (uint32_t j = 0; j < offered_count; j++) {
            if (strcmp(offered[j].extensionName, WINDOW_EXTENSIONS[i]) == 0) {
                found[count++] = WINDOW_EXTENSIONS[i];
                break;
            }
        }
    }
    return count;
}

static VkResult create(instance *vulkan, driver_source source, bool for_windows) {
    VkDebugUtilsMessengerCreateInfoEXT messenger = describe_messenger(vulkan);
    const char *extensions[3 + COUNT_OF(WINDOW_EXTENSIONS)] = {VK_EXT_DEBUG_UTILS_EXTENSION_NAME};
    VkInstanceCreateInfo info = {
        TYPE(INSTANCE_CREATE_INFO), .pNext = &messenger,
        .pApplicationInfo = &(VkApplicationInfo){TYPE(APPLICATION_INFO), .pEngineName = "diorama",
                                                 .apiVersion = VK_API_VERSION_1_3},
        .enabledExtensionCount = 1, .ppEnabledExtensionNames = extensions};
    if (for_windows) {
        info.enabledExtensionCount += find_window_extensions(source, extensions + 1);
    }

    VkDirectDriverLoadingInfoLUNARG driver = {TYPE(DIRECT_DRIVER_LOADING_INFO_LUNARG)};
    VkDirectDriverLoadingListLUNARG drivers = {
        TYPE(DIRECT_DRIVER_LOADING_LIST_LUNARG), .pNext = &messenger,
        .mode = VK_DIRECT_DRIVER_LOADING_MODE_EXCLUSIVE_LUNARG, .driverCount = 1,
        .pDrivers = &driver};
    if (source == DRIVERS_LAVAPIPE) {
        driver.pfnGetInstanceProcAddr = lavapipe.vk_icdGetInstanceProcAddr;
        info.pNext = &drivers;
        extensions[info.enabledExtensionCount++] = VK_LUNARG_DIRECT_DRIVER_LOADING_EXTENSION_NAME;
    }

    const char *layer = "VK_LAYER_KHRONOS_validation";
    VkValidationFeatureEnableEXT hazards =
        VK_VALIDATION_FEATURE_ENABLE_SYNCHRONIZATION_VALIDATION_EXT;
    VkValidationFeaturesEXT checks = {TYPE(VALIDATION_FEATURES_EXT), .pNext = info.pNext,
                                      .enabledValidationFeatureCount = 1,
                                      .pEnabledValidationFeatures = &hazards};
    if (wants_validation()) {
        info.pNext = &checks;
        info.enabledLayerCount = 1;
        info.ppEnabledLayerNames = &layer;
        extensions[info.enabledExtensionCount++] = VK_EXT_VALIDATION_FEATURES_EXTENSION_NAME;
    }
    return loader.vkCreateInstance(&info, NULL, &vulkan->handle);
}

static void explain(const instance *vulkan, VkResult result, dio_error *error) {
    if (result == VK_ERROR_LAYER_NOT_PRESENT) {
        error_set(error, DIO_UNSUPPORTED,
                  "DIORAMA_VALIDATE=1 needs the Khronos validation layer: install "
                  "vulkan-validationlayers, or name its manifest's folder in VK_ADD_LAYER_PATH");
    } else if (result == VK_ERROR_OUT_OF_HOST_MEMORY) {
        error_set(error, DIO_OUT_OF_MEMORY, "out of memory while starting Vulkan");
    } else {
        error_set(error, DIO_NO_DEVICE, "%s",
                  vulkan->loader_complaint[0] ? vulkan->loader_complaint : "no driver started");
    }
}

// By its path, since the loader may already have loaded the system's under the same name.
static bool load_lavapipe(dio_error *error) {
    const char *name = "libvulkan_lvp.so";
    char path[PATH_MAX];
    return library_load(&lavapipe_library, library_find(name, path, sizeof path) ? path : name,
                        "drawing on the CPU", error);
}

// A fork copies a driver's locks without the threads that would release them.
static bool check_not_forked(dio_error *error) {
    static _Atomic pid_t loaded_by;
    pid_t first = 0;
    return atomic_compare_exchange_strong(&loaded_by, &first, getpid()) || first == getpid() ||
           FAIL(error, DIO_UNSUPPORTED,
                "this process is a fork of one that had loaded a graphics driver, so it cannot "
                "draw: use the host option, or start it afresh (in Python, with \"spawn\")");
}

// The loader would unload drivers and layers with the instance, and they lose memory at each load.
static void keep_loaded(driver_source source) {
    if (source != DRIVERS_LAVAPIPE) {
        library_keep_those_with("vk_icdGetInstanceProcAddr");
    }
    if (wants_validation()) {
        library_keep_those_with("vkNegotiateLoaderLayerInterfaceVersion");
    }
}

instance *instance_open(driver_source source, bool for_windows, const dio_log *log,
                        dio_error *error) {
    if (!check_not_forked(error)) {
        return NULL;
    }
    if (!library_load(&loader_library, "libvulkan.so.1", "drawing", error) ||
        (source == DRIVERS_LAVAPIPE && !load_lavapipe(error))) {
        if (error) {
            error->code = DIO_NO_DEVICE;
        }
        return NULL;
    }
    instance *vulkan = calloc(1, sizeof *vulkan);
    if (!vulkan) {
        (void)FAIL_MEMORY(error);
        return NULL;
    }
    vulkan->log = log ? *log : (dio_log){0};
    VkResult result = create(vulkan, source, for_windows);
    if (result != VK_SUCCESS) {
        explain(vulkan, result, error);
        free(vulkan);
        return NULL;
    }
    keep_loaded(source);
#define FIND(name)                                                                                 \
    vulkan->vk.name = (PFN_vk##name)loader.vkGetInstanceProcAddr(vulkan->handle, "vk" #name);
    INSTANCE_FUNCTIONS(FIND)
    vulkan->create_xlib_surface =
        loader.vkGetInstanceProcAddr(vulkan->handle, "vkCreateXlibSurfaceKHR");
    vulkan->create_wayland_surface =
        loader.vkGetInstanceProcAddr(vulkan->handle, "vkCreateWaylandSurfaceKHR");
    VkDebugUtilsMessengerCreateInfoEXT messenger = describe_messenger(vulkan);
    if (wants_validation() &&
        vulkan->vk.CreateDebugUtilsMessengerEXT(vulkan->handle, &messenger, NULL,
                                                &vulkan->messenger) != VK_SUCCESS) {
        (void)FAIL_MEMORY(error);
        instance_close(vulkan);
        return NULL;
    }
    return vulkan;
}

void instance_close(instance *vulkan) {
    if (!vulkan) {
        return;
    }
    if (vulkan->messenger) {
        vulkan->vk.DestroyDebugUtilsMessengerEXT(vulkan->handle, vulkan->messenger, NULL);
    }
    vulkan->vk.DestroyInstance(vulkan->handle, NULL);
    if (vulkan->validation_messages > 0) {
        // Closing cannot fail, and a test that asked for validation must not pass.
        log_warning(&vulkan->log, "the validation layer reported misuse of Vulkan");
        abort();
    }
    free(vulkan);
}
