// What the parts of the Vulkan back end share. Each keeps its own state behind a pointer here.
#pragma once

#include "gpu/gpu.h"
#include "gpu/vulkan/adapter.h"

struct gpu {
    adapter physical;
    VkDevice handle;
    device_functions vk;
    gpu_traits traits;
    bool like_card;          // Device memory is unmapped, and pipelines are cached on disk.
    bool import_host_memory; // Buffers are pages that this process maps itself.
    dio_error failure;       // The first since the last submission.

    struct heaps *heaps;
    struct commands *commands;
    struct scratch *scratch;
    struct pipelines *pipelines;
    struct bindings *bindings;
    struct timing *timing;
};

// As gpu_open, but a CPU device too is treated as a card, so that those paths can be tested on it.
// Its shaders are the card's too, and its new memory holds rubbish.
gpu *gpu_open_like_card(const char *wanted, const dio_log *log, dio_error *error);

static inline bool device_failed(const gpu *device) {
    return device->failure.code != DIO_OK;
}

// Whether `result` is a success. If not, it is remembered as a failure while `doing` something.
bool device_check(gpu *device, VkResult result, const char *doing);

// Whether a count is within one of the device's limits, past which a card may do anything. If not,
// that is remembered as a failure.
bool device_allows(gpu *device, uint64_t count, uint64_t limit, const char *things);

// Zeroed host memory. Running out is remembered as a failure.
void *device_calloc(gpu *device, size_t size);

// Gives `grown`, the result of growing an array, and remembers a failure if it is false.
bool device_grew(gpu *device, bool grown);
