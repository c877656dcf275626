#include "render/sharing/imports.h"

#include "base/error.h"

static import *find(const imports *state, const shared_picture *picture) {
    for (size_t i = 0; i < state->opened.count; i++) {
        if (state->opened.at[i].picture == picture) {
            return &state->opened.at[i];
        }
    }
    return NULL;
}

static void close_import(gpu *device, const import *opened) {
    if (opened->image) {
        gpu_buffer_free(device, opened->buffer);
        gpu_external_image_free(device, opened->image);
    } else {
        gpu_external_free(device, opened->buffer);
    }
}

static bool open_buffer(gpu *device, shared_picture *picture, import *opened, dio_error *error) {
    opened->buffer = picture->memory.descriptor < 0
                         ? gpu_external_new(device, picture->size, &picture->memory, error)
                         : gpu_external_import(device, picture->size, &picture->memory, error);
    return opened->buffer != NULL;
}

static bool open_image(gpu *device, shared_picture *picture, import *opened, dio_error *error) {
    bool is_new = picture->memory.descriptor < 0;
    opened->image =
        gpu_external_image_open(device, &picture->layout, &picture->image, &picture->memory, error);
    if (!opened->image || (is_new && !gpu_external_image_allows(opened->image, true, error))) {
        return false;
    }
    opened->buffer = gpu_buffer_new(device, picture->size, GPU_MEMORY_DEVICE);
    if (is_new) {
        gpu_buffer_fill(device, opened->buffer, 0, picture->size, 0);
        gpu_external_image_write(device, opened->image, opened->buffer, &picture->rows);
    }
    return gpu_wait(device, error);
}

const import *imports_open(imports *state, gpu *device, shared_picture *picture, dio_error *error) {
    const import *known = find(state, picture);
    if (known) {
        return known;
    }
    if (!ARRAY_RESERVE(state->opened, state->opened.count + 1)) {
        (void)FAIL_MEMORY(error);
        return NULL;
    }
    import *opened = &state->opened.at[state->opened.count];
    *opened = (import){picture};
    if (!(picture->is_image ? open_image : open_buffer)(device, picture, opened, error)) {
        close_import(device, opened);
        return NULL;
    }
    state->opened.count++;
    return opened;
}

void imports_drop(imports *state, gpu *device, const shared_picture *picture) {
    import *known = find(state, picture);
    if (known) {
        close_import(device, known);
        *known = state->opened.at[--state->opened.count];
    }
}

void imports_free(imports *state, gpu *device) {
    for (size_t i = 0; i < state->opened.count; i++) {
        close_import(device, &state->opened.at[i]);
    }
    ARRAY_FREE(state->opened);
}
