#include "render/fields/haze/lists.h"

#include "base/error.h"
#include "base/text.h"

#include "list_haze.comp.h"

enum {
    MOST_ENTRIES = 1 << 28
};

void haze_lists_free(haze_lists *state, gpu *device) {
    gpu_buffer_free(device, state->starts);
    gpu_buffer_free(device, state->entries);
    gpu_buffer_free(device, state->counts);
    gpu_buffer_free(device, state->total);
    ARRAY_FREE(state->spare);
    ARRAY_FREE(state->tallies);
}

bool haze_lists_fit(haze_lists *state, const render_context *context, uint64_t total, Haze *lists,
                    dio_error *error) {
    if (total > MOST_ENTRIES) {
        return FAIL(error, DIO_PAST_LIMIT,
                    "the splats cover %s tiles of the picture in all, and the limit is %s",
                    text_of_count(total).text, text_of_count(MOST_ENTRIES).text);
    }
    size_t size = (total + 1) * sizeof(uint32_t) << lists->entry_shift;
    if (!gpu_buffer_fit(context->device, &state->entries, size, raster_memory(context))) {
        return gpu_explain_failure(context->device, error);
    }
    lists->starts = gpu_buffer_address(state->starts);
    lists->entries = gpu_buffer_address(state->entries);
    return true;
}

bool haze_list_on_device(haze_lists *state, const render_context *context,
                         const lists_request *request, Haze *lists, dio_error *error) {
    gpu *device = context->device;
    size_t size = (request->tile_count + 1) * sizeof(uint32_t);
    if (!gpu_buffer_fit(device, &state->starts, size, GPU_MEMORY_DEVICE) ||
        !gpu_buffer_fit(device, &state->counts, size, GPU_MEMORY_DEVICE) ||
        !gpu_buffer_fit(device, &state->total, sizeof(uint64_t), GPU_MEMORY_SHARED)) {
        return gpu_explain_failure(device, error);
    }
    ListsPass pass = {.reaches = gpu_buffer_address(request->reaches),
                      .counts = gpu_buffer_address(state->counts),
                      .starts = gpu_buffer_address(state->starts),
                      .total = gpu_buffer_address(state->total),
                      .reach_count = request->reach_count,
                      .tiles_across = request->tiles_across,
                      .tile_count = request->tile_count};
    gpu_buffer_fill(device, state->counts, 0, size, 0);
    gpu_barrier(device);
    dispatch_for_imprints(device, GPU_SHADER(list_haze_comp, LISTS_COUNT), &pass, sizeof pass,
                          pass.reach_count);
    gpu_barrier(device);
    gpu_dispatch(device, GPU_SHADER(list_haze_comp, LISTS_PLACE), &pass, sizeof pass, 1, 1);
    lists->entry_shift = 1;
    const uint64_t *total = gpu_buffer_mapped(state->total);
    if (!gpu_wait(device, error) || !haze_lists_fit(state, context, *total, lists, error)) {
        return false;
    }
    pass.entries = lists->entries;
    dispatch_for_imprints(device, GPU_SHADER(list_haze_comp, LISTS_FILL), &pass, sizeof pass,
                          pass.reach_count);
    gpu_barrier(device);
    gpu_dispatch(device, GPU_SHADER(list_haze_comp, LISTS_SORT), &pass, sizeof pass,
                 pass.tiles_across, pass.tile_count / pass.tiles_across);
    return true;
}
