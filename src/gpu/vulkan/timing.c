#include "gpu/vulkan/timing.h"

#include <string.h>

#include "base/array.h"
#include "gpu/vulkan/commands.h"

enum {
    MAX_STAMPS = 128, // In one submission. Later marks add to the last interval.
    MAX_NAMES = 64,
};

typedef struct marks {
    VkQueryPool stamps;
    const char *names[MAX_STAMPS];
    uint32_t count;
} marks;

typedef struct total {
    const char *name;
    double milliseconds;
} total;

typedef struct timing {
    marks slots[COMMAND_SLOTS];
    total totals[MAX_NAMES];
} timing;

static marks *marks_of(gpu *device, uint64_t submission) {
    return &device->timing->slots[submission % COMMAND_SLOTS];
}

// NULL if there are too many names.
static total *total_named(timing *state, const char *name) {
    for (total *entry = state->totals; entry < state->totals + MAX_NAMES; entry++) {
        if (!entry->name || strcmp(entry->name, name) == 0) {
            entry->name = name;
            return entry;
        }
    }
    return NULL;
}

bool timing_start(gpu *device) {
    timing *state = device->timing = device_calloc(device, sizeof *state);
    VkQueryPoolCreateInfo info = {TYPE(QUERY_POOL_CREATE_INFO),
                                  .queryType = VK_QUERY_TYPE_TIMESTAMP, .queryCount = MAX_STAMPS};
    for (int i = 0; state && i < COMMAND_SLOTS; i++) {
        device_check(
            device,
            device->vk.CreateQueryPool(device->handle, &info, NULL, &state->slots[i].stamps),
            "starting");
    }
    return !device_failed(device);
}

void timing_stop(gpu *device) {
    for (int i = 0; device->timing && i < COMMAND_SLOTS; i++) {
        device->vk.DestroyQueryPool(device->handle, device->timing->slots[i].stamps, NULL);
    }
    free(device->timing);
}

static void stamp(gpu *device, VkCommandBuffer recording, marks *slot) {
    device->vk.CmdWriteTimestamp2(recording, VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT, slot->stamps,
                                  slot->count);
}

void gpu_mark(gpu *device, const char *name) {
    VkCommandBuffer recording =
        device->physical.timestamp_bits > 0 ? commands_record_marker(device) : NULL;
    marks *slot = marks_of(device, commands_latest(device));
    if (!recording || slot->count == MAX_STAMPS - 1) {
        return;
    }
    if (slot->count == 0) {
        device->vk.CmdResetQueryPool(recording, slot->stamps, 0, MAX_STAMPS);
    }
    stamp(device, recording, slot);
    slot->names[slot->count++] = name;
}

void timing_close(gpu *device, VkCommandBuffer recording) {
    marks *slot = marks_of(device, commands_latest(device));
    if (slot->count > 0) {
        stamp(device, recording, slot);
    }
}

void timing_collect(gpu *device, uint64_t submission) {
    marks *slot = marks_of(device, submission);
    uint64_t ticks[MAX_STAMPS];
    if (slot->count > 0 && device->vk.GetQueryPoolResults(
                               device->handle, slot->stamps, 0, slot->count + 1, sizeof ticks,
                               ticks, sizeof *ticks, VK_QUERY_RESULT_64_BIT) == VK_SUCCESS) {
        uint64_t valid = UINT64_MAX >> (64 - device->physical.timestamp_bits);
        double tick_milliseconds = device->physical.properties.limits.timestampPeriod * 1e-6;
        for (uint32_t i = 0; i < slot->count; i++) {
            total *sum = total_named(device->timing, slot->names[i]);
            if (sum) {
                sum->milliseconds +=
                    (double)((ticks[i + 1] - ticks[i]) & valid) * tick_milliseconds;
            }
        }
    }
    slot->count = 0;
}

void timing_forget(gpu *device, uint64_t submission) {
    marks_of(device, submission)->count = 0;
}

double gpu_take_time(gpu *device, const char *name) {
    total *sum = total_named(device->timing, name);
    if (!sum) {
        return 0;
    }
    double milliseconds = sum->milliseconds;
    sum->milliseconds = 0;
    return milliseconds;
}
