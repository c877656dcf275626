#include "gpu/vulkan/scratch.h"

#include <string.h>

#include "base/vector.h"
#include "gpu/vulkan/buffers.h"

enum {
    CHUNK_BYTES = 128 << 10,
    IDLE_FRAMES_KEPT = 4,
};

typedef struct chunk {
    gpu_buffer *buffer;
    size_t used;         // In this frame.
    uint64_t submission; // The last that may read it.
    uint32_t idle_frames;
} chunk;

typedef struct scratch {
    ARRAY(chunk) chunks;
} scratch;

bool scratch_start(gpu *device) {
    device->scratch = device_calloc(device, sizeof *device->scratch);
    return device->scratch != NULL;
}

void scratch_stop(gpu *device) {
    scratch *state = device->scratch;
    if (!state) {
        return;
    }
    for (size_t i = 0; i < state->chunks.count; i++) {
        gpu_buffer_free(device, state->chunks.at[i].buffer);
    }
    ARRAY_FREE(state->chunks);
    free(state);
}

static chunk *chunk_with_room(gpu *device, size_t size) {
    scratch *state = device->scratch;
    for (size_t i = 0; i < state->chunks.count; i++) {
        chunk *candidate = &state->chunks.at[i];
        if (size <= candidate->buffer->size - candidate->used &&
            commands_are_done(device, candidate->submission)) {
            return candidate;
        }
    }
    size_t rounded = align_up(MIN(size, SIZE_MAX / 2), CHUNK_BYTES);
    gpu_buffer *buffer = buffer_new(device, rounded, MEMORY_STREAMED);
    if (!buffer || !device_grew(device, ARRAY_PUSH(state->chunks, (chunk){.buffer = buffer}))) {
        gpu_buffer_free(device, buffer);
        return NULL;
    }
    return &state->chunks.at[state->chunks.count - 1];
}

gpu_scratch gpu_scratch_new(gpu *device, size_t size) {
    size = MAX(size, 1);
    chunk *source = device_failed(device) ? NULL : chunk_with_room(device, size);
    if (!source) {
        return (gpu_scratch){0};
    }
    size_t offset = source->used;
    source->used += align_up(size, BUFFER_ALIGNMENT);
    const allocation *memory = &source->buffer->memory;
    return (gpu_scratch){memory->mapped + offset, memory->address + offset};
}

gpu_address gpu_scratch_copy(gpu *device, const void *data, size_t size) {
    gpu_scratch copy = gpu_scratch_new(device, size);
    if (copy.data && size > 0) {
        memcpy(copy.data, data, size);
    }
    return copy.address;
}

void gpu_end_frame(gpu *device) {
    scratch *state = device->scratch;
    size_t kept = 0;
    for (size_t i = 0; i < state->chunks.count; i++) {
        chunk ended = state->chunks.at[i];
        if (ended.used > 0) {
            ended = (chunk){.buffer = ended.buffer, .submission = commands_latest(device)};
        } else if (++ended.idle_frames > IDLE_FRAMES_KEPT) {
            gpu_buffer_free(device, ended.buffer);
            continue;
        }
        state->chunks.at[kept++] = ended;
    }
    state->chunks.count = kept;
}
