#include "render/sharing/imports.h"

#include "base/error.h"

static import *find(const imports *state, const dio_shared_memory *memory) {
    for (size_t i = 0; i < state->opened.count; i++) {
        if (state->opened.at[i].memory == memory) {
            return &state->opened.at[i];
        }
    }
    return NULL;
}

gpu_buffer *imports_buffer(imports *state, gpu *device, dio_shared_memory *memory, uint64_t size,
                           dio_error *error) {
    const import *known = find(state, memory);
    if (known) {
        return known->buffer;
    }
    if (!ARRAY_RESERVE(state->opened, state->opened.count + 1)) {
        (void)FAIL_MEMORY(error);
        return NULL;
    }
    gpu_buffer *buffer = memory->descriptor < 0 ? gpu_external_new(device, size, memory, error)
                                                : gpu_external_import(device, size, memory, error);
    if (buffer) {
        state->opened.at[state->opened.count++] = (import){memory, buffer};
    }
    return buffer;
}

void imports_drop(imports *state, gpu *device, const dio_shared_memory *memory) {
    import *known = find(state, memory);
    if (known) {
        gpu_external_free(device, known->buffer);
        *known = state->opened.at[--state->opened.count];
    }
}

void imports_free(imports *state, gpu *device) {
    for (size_t i = 0; i < state->opened.count; i++) {
        gpu_external_free(device, state->opened.at[i].buffer);
    }
    ARRAY_FREE(state->opened);
}
