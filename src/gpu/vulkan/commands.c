#include "gpu/vulkan/commands.h"

#include <stdlib.h>

#include "base/error.h"
#include "gpu/vulkan/timing.h"

typedef struct command_slot {
    VkCommandPool pool;
    VkCommandBuffer buffer;
    VkFence done;
} command_slot;

typedef struct commands {
    VkQueue queue;
    command_slot slots[COMMAND_SLOTS];
    uint64_t submitted;
    uint64_t finished;
    bool recording;
    bool unordered; // Something was recorded since the last barrier.
    retired *oldest, *newest;
} commands;

static command_slot *slot_of(commands *state, uint64_t submission) {
    return &state->slots[submission % COMMAND_SLOTS];
}

static bool create_slot(gpu *device, command_slot *slot) {
    VkCommandPoolCreateInfo pool = {TYPE(COMMAND_POOL_CREATE_INFO),
                                    .flags = VK_COMMAND_POOL_CREATE_TRANSIENT_BIT,
                                    .queueFamilyIndex = device->physical.queue_family};
    VkResult result = device->vk.CreateCommandPool(device->handle, &pool, NULL, &slot->pool);
    if (result == VK_SUCCESS) {
        VkCommandBufferAllocateInfo buffer = {TYPE(COMMAND_BUFFER_ALLOCATE_INFO),
                                              .commandPool = slot->pool, .commandBufferCount = 1};
        result = device->vk.AllocateCommandBuffers(device->handle, &buffer, &slot->buffer);
    }
    if (result == VK_SUCCESS) {
        VkFenceCreateInfo fence = {TYPE(FENCE_CREATE_INFO)};
        result = device->vk.CreateFence(device->handle, &fence, NULL, &slot->done);
    }
    return device_check(device, result, "starting");
}

bool commands_start(gpu *device) {
    commands *state = device->commands = device_calloc(device, sizeof *state);
    if (!state) {
        return false;
    }
    device->vk.GetDeviceQueue(device->handle, device->physical.queue_family, 0, &state->queue);
    for (int i = 0; i < COMMAND_SLOTS; i++) {
        if (!create_slot(device, &state->slots[i])) {
            return false;
        }
    }
    return true;
}

static void destroy_retired(gpu *device, uint64_t up_to_submission) {
    commands *state = device->commands;
    while (state->oldest && state->oldest->submission <= up_to_submission) {
        retired *thing = state->oldest;
        state->oldest = thing->next;
        thing->destroy(device, thing);
    }
}

void commands_stop(gpu *device) {
    commands *state = device->commands;
    if (!state) {
        return;
    }
    for (int i = 0; i < COMMAND_SLOTS; i++) {
        device->vk.DestroyCommandPool(device->handle, state->slots[i].pool, NULL);
        device->vk.DestroyFence(device->handle, state->slots[i].done, NULL);
    }
    destroy_retired(device, UINT64_MAX);
    free(state);
}

uint64_t commands_latest(const gpu *device) {
    return device->commands->submitted + device->commands->recording;
}

bool commands_are_done(const gpu *device, uint64_t submission) {
    return submission <= device->commands->finished;
}

void commands_retire(gpu *device, retired *thing, void (*destroy)(gpu *, retired *)) {
    commands *state = device->commands;
    *thing = (retired){.submission = commands_latest(device), .destroy = destroy};
    *(state->oldest ? &state->newest->next : &state->oldest) = thing;
    state->newest = thing;
    destroy_retired(device, state->finished);
}

// Waits for the submissions up to `needed`, and takes note of any later ones that are done too.
static void catch_up(gpu *device, uint64_t needed) {
    commands *state = device->commands;
    while (state->finished < state->submitted) {
        VkFence done = slot_of(state, state->finished + 1)->done;
        VkResult result = state->finished < needed
                              ? device->vk.WaitForFences(device->handle, 1, &done, true, UINT64_MAX)
                              : device->vk.GetFenceStatus(device->handle, done);
        if (result == VK_NOT_READY) {
            break;
        }
        state->finished++;
        if (device_check(device, result, "drawing")) {
            timing_collect(device, state->finished);
        }
    }
    destroy_retired(device, state->finished);
}

void commands_drain(gpu *device) {
    catch_up(device, device->commands->submitted);
}

static void record_barrier(gpu *device, VkCommandBuffer buffer, VkPipelineStageFlags2 stages,
                           VkAccessFlags2 accesses) {
    VkMemoryBarrier2 barrier = {TYPE(MEMORY_BARRIER_2),
                                .srcStageMask = VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT,
                                .srcAccessMask = VK_ACCESS_2_MEMORY_WRITE_BIT,
                                .dstStageMask = stages, .dstAccessMask = accesses};
    device->vk.CmdPipelineBarrier2(buffer, &(VkDependencyInfo){TYPE(DEPENDENCY_INFO),
                                                               .memoryBarrierCount = 1,
                                                               .pMemoryBarriers = &barrier});
}

static void order_everything(gpu *device, VkCommandBuffer buffer) {
    record_barrier(device, buffer, VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT,
                   VK_ACCESS_2_MEMORY_READ_BIT | VK_ACCESS_2_MEMORY_WRITE_BIT);
    device->commands->unordered = false;
}

VkCommandBuffer commands_record_marker(gpu *device) {
    commands *state = device->commands;
    command_slot *slot = slot_of(state, state->submitted + 1);
    if (device_failed(device)) {
        return NULL;
    }
    if (!state->recording) {
        VkCommandBufferBeginInfo info = {TYPE(COMMAND_BUFFER_BEGIN_INFO),
                                         .flags = VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT};
        if (!device_check(device, device->vk.ResetCommandPool(device->handle, slot->pool, 0),
                          "recording") ||
            !device_check(device, device->vk.BeginCommandBuffer(slot->buffer, &info),
                          "recording")) {
            return NULL;
        }
        state->recording = true;
        order_everything(device, slot->buffer);
    }
    return slot->buffer;
}

VkCommandBuffer commands_record(gpu *device) {
    VkCommandBuffer buffer = commands_record_marker(device);
    device->commands->unordered = buffer != NULL;
    return buffer;
}

void gpu_barrier(gpu *device) {
    commands *state = device->commands;
    if (state->recording && state->unordered && !device_failed(device)) {
        order_everything(device, slot_of(state, state->submitted + 1)->buffer);
    }
}

static void send(gpu *device, VkSemaphore before, VkSemaphore after) {
    commands *state = device->commands;
    command_slot *slot = slot_of(state, state->submitted + 1);
    if (!state->recording || device_failed(device)) {
        return;
    }
    timing_close(device, slot->buffer);
    record_barrier(device, slot->buffer, VK_PIPELINE_STAGE_2_HOST_BIT, VK_ACCESS_2_HOST_READ_BIT);
    VkResult result = device->vk.EndCommandBuffer(slot->buffer);
    catch_up(device, state->submitted > 0 ? state->submitted - 1 : 0);
    if (result == VK_SUCCESS) {
        result = device->vk.ResetFences(device->handle, 1, &slot->done);
    }
    if (result == VK_SUCCESS) {
        VkSubmitInfo info = {TYPE(SUBMIT_INFO),
                             .commandBufferCount = 1,
                             .pCommandBuffers = &slot->buffer,
                             .waitSemaphoreCount = before != VK_NULL_HANDLE,
                             .pWaitSemaphores = &before,
                             .pWaitDstStageMask =
                                 &(VkPipelineStageFlags){VK_PIPELINE_STAGE_TRANSFER_BIT},
                             .signalSemaphoreCount = after != VK_NULL_HANDLE,
                             .pSignalSemaphores = &after};
        result = device->vk.QueueSubmit(state->queue, 1, &info, slot->done);
    }
    if (device_check(device, result, "submitting")) {
        state->submitted++;
        state->recording = false;
    }
}

// Forgets what was recorded, and frees at once what was waiting for it.
static void drop(gpu *device) {
    commands *state = device->commands;
    commands_drain(device);
    if (state->recording) {
        device->vk.ResetCommandPool(device->handle, slot_of(state, state->submitted + 1)->pool, 0);
        timing_forget(device, state->submitted + 1);
        state->recording = false;
        state->finished = ++state->submitted;
        destroy_retired(device, state->finished);
    }
}

static bool report(gpu *device, dio_error *error) {
    unsigned messages = atomic_exchange(&device->physical.vulkan->validation_messages, 0);
    if (messages > 0) {
        error_set(&device->failure, DIO_DEVICE_LOST,
                  "the validation layer reported misuse of Vulkan (messages printed: %u)",
                  messages);
    }
    if (!device_failed(device)) {
        return true;
    }
    drop(device);
    error_set(error, device->failure.code, "%s", device->failure.message);
    device->failure.code = DIO_OK;
    return false;
}

VkQueue commands_queue(const gpu *device) {
    return device->commands->queue;
}

void gpu_flush(gpu *device) {
    send(device, VK_NULL_HANDLE, VK_NULL_HANDLE);
}

bool commands_submit_between(gpu *device, VkSemaphore before, VkSemaphore after, dio_error *error) {
    send(device, before, after);
    return report(device, error);
}

bool gpu_submit(gpu *device, dio_error *error) {
    return commands_submit_between(device, VK_NULL_HANDLE, VK_NULL_HANDLE, error);
}

bool gpu_wait(gpu *device, dio_error *error) {
    if (!gpu_submit(device, error)) {
        return false;
    }
    commands_drain(device);
    return report(device, error);
}

bool gpu_explain_failure(gpu *device, dio_error *error) {
    return gpu_wait(device, error) && FAIL_MEMORY(error);
}
