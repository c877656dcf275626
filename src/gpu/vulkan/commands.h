// Recording and submitting commands, and destroying things once the device is done with them.
// Submissions are numbered from 1.
#pragma once

#include "gpu/vulkan/device.h"

enum {
    COMMAND_SLOTS = 3 // Two submissions in flight, and the one being recorded.
};

bool commands_start(gpu *device);
void commands_stop(gpu *device);

// The command buffer to record in, or NULL after a failure.
VkCommandBuffer commands_record(gpu *device);

// The same, for a command that touches no memory and so calls for no barrier after it.
VkCommandBuffer commands_record_marker(gpu *device);

// The submission that holds, or will hold, the last command recorded.
uint64_t commands_latest(const gpu *device);
bool commands_are_done(const gpu *device, uint64_t submission);

// As gpu_submit. Its copies wait for one semaphore, and its end signals the other; both may be
// null.
bool commands_submit_between(gpu *device, VkSemaphore before, VkSemaphore after, dio_error *error);
VkQueue commands_queue(const gpu *device);

// Waits for what has been submitted, and leaves what is being recorded.
void commands_drain(gpu *device);

// The first member of whatever the device may still be using when it is freed.
typedef struct retired {
    struct retired *next;
    uint64_t submission;
    void (*destroy)(gpu *device, struct retired *thing);
} retired;

// Calls `destroy` once the commands recorded so far are done.
void commands_retire(gpu *device, retired *thing, void (*destroy)(gpu *, retired *));
