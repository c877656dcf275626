// Opening and closing a device, and its failures.
#include "gpu/vulkan/device.h"

#include <stdlib.h>

#include "base/error.h"
#include "base/text.h"
#include "gpu/swapchain.h"
#include "gpu/vulkan/bindings.h"
#include "gpu/vulkan/commands.h"
#include "gpu/vulkan/memory.h"
#include "gpu/vulkan/pipelines.h"
#include "gpu/vulkan/scratch.h"
#include "gpu/vulkan/timing.h"

bool device_check(gpu *device, VkResult result, const char *doing) {
    if (result >= VK_SUCCESS || device_failed(device)) {
        return result >= VK_SUCCESS;
    }
    const char *name = device->traits.device.name;
    switch (result) {
    case VK_ERROR_OUT_OF_HOST_MEMORY:
        return FAIL(&device->failure, DIO_OUT_OF_MEMORY, "out of memory while %s", doing);
    case VK_ERROR_OUT_OF_DEVICE_MEMORY:
    case VK_ERROR_MEMORY_MAP_FAILED:
    case VK_ERROR_TOO_MANY_OBJECTS:
        return FAIL(&device->failure, DIO_OUT_OF_MEMORY, "%s ran out of memory while %s", name,
                    doing);
    default:
        return FAIL(&device->failure, DIO_DEVICE_LOST, "%s failed while %s (Vulkan error %d)", name,
                    doing, result);
    }
}

bool device_allows(gpu *device, uint64_t count, uint64_t limit, const char *things) {
    if (count > limit && !device_failed(device)) {
        error_set(&device->failure, DIO_PAST_LIMIT, "the frame needs %s %s, and %s allows %s",
                  text_of_count(count).text, things, device->traits.device.name,
                  text_of_count(limit).text);
    }
    return count <= limit;
}

bool device_grew(gpu *device, bool grown) {
    device_check(device, grown ? VK_SUCCESS : VK_ERROR_OUT_OF_HOST_MEMORY, "preparing to draw");
    return grown;
}

void *device_calloc(gpu *device, size_t size) {
    void *memory = calloc(1, size);
    device_grew(device, memory != NULL);
    return memory;
}

static bool start(gpu *device) {
    const adapter *physical = &device->physical;
    device->import_host_memory =
        !device->like_card &&
        adapter_has_extension(physical, VK_EXT_EXTERNAL_MEMORY_HOST_EXTENSION_NAME);
    VkDevice handle = VK_NULL_HANDLE;
    if (!device_check(device, adapter_create_device(physical, device->import_host_memory, &handle),
                      "starting")) {
        return false;
    }
    device->handle = handle;
#define FIND(name)                                                                                 \
    device->vk.name = (PFN_vk##name)physical->vulkan->vk.GetDeviceProcAddr(handle, "vk" #name);
    DEVICE_FUNCTIONS(FIND)
    RAY_FUNCTIONS(FIND)
    SHARING_FUNCTIONS(FIND)
    return memory_start(device) && timing_start(device) && commands_start(device) &&
           scratch_start(device) && bindings_start(device) && pipelines_start(device);
}

static gpu *open_device(const char *wanted, bool like_card, bool for_windows, const dio_log *log,
                        dio_error *error) {
    gpu *device = calloc(1, sizeof *device);
    if (!device) {
        (void)FAIL_MEMORY(error);
        return NULL;
    }
    if (!adapter_choose(wanted, for_windows, log, &device->physical, error)) {
        free(device);
        return NULL;
    }
    dio_device description = device->physical.description;
    device->traits = (gpu_traits){.device = description, .samplers = description.hardware_raster};
    device->like_card = like_card || description.kind != DIO_DEVICE_CPU;
    device->traits.like_cpu = !device->like_card;
    if (!start(device)) {
        error_set(error, device->failure.code, "%s", device->failure.message);
        gpu_close(device);
        return NULL;
    }
    return device;
}

gpu *gpu_open(const char *wanted, const dio_log *log, dio_error *error) {
    return open_device(wanted, setting_is_on("DIORAMA_LIKE_CARD"), false, log, error);
}

gpu *gpu_open_for_windows(const char *wanted, const dio_log *log, dio_error *error) {
    return open_device(wanted, setting_is_on("DIORAMA_LIKE_CARD"), true, log, error);
}

gpu *gpu_open_like_card(const char *wanted, const dio_log *log, dio_error *error) {
    return open_device(wanted, true, false, log, error);
}

void gpu_close(gpu *device) {
    if (!device) {
        return;
    }
    if (device->handle) {
        device->vk.DeviceWaitIdle(device->handle);
        scratch_stop(device);
        pipelines_stop(device);
        commands_stop(device); // It destroys what the two above have retired.
        bindings_stop(device);
        timing_stop(device);
        memory_stop(device);
        device->vk.DestroyDevice(device->handle, NULL);
    }
    instance_close(device->physical.vulkan);
    free(device);
}

const gpu_traits *gpu_traits_of(const gpu *device) {
    return &device->traits;
}
