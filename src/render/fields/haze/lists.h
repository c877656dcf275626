// Makes each tile's list of imprints, in order of depth and then of index. The host sorts the
// imprints once and deals them out; the device deals them out and sorts each tile.
#pragma once

#include "base/array.h"
#include "portable/haze.h"
#include "render/context.h"

// A zeroed one is empty.
typedef struct haze_lists {
    gpu_buffer *starts;
    gpu_buffer *entries;
    gpu_buffer *counts; // These two are the device's.
    gpu_buffer *total;
    ARRAY(Reach) spare; // These two are the host's.
    ARRAY(uint32_t) tallies;
} haze_lists;

typedef struct lists_request {
    gpu_buffer *reaches; // Their order is not kept.
    uint32_t reach_count;
    uint32_t tiles_across;
    uint32_t tile_count;
} lists_request;

void haze_lists_free(haze_lists *state, gpu *device);

// These wait for the device, and set the starts and the entries of `lists`.
bool haze_list_on_host(haze_lists *state, const render_context *context,
                       const lists_request *request, Haze *lists, dio_error *error);
bool haze_list_on_device(haze_lists *state, const render_context *context,
                         const lists_request *request, Haze *lists, dio_error *error);

// Makes room for that many entries, of the size that `lists` gives.
bool haze_lists_fit(haze_lists *state, const render_context *context, uint64_t total, Haze *lists,
                    dio_error *error);

static inline void dispatch_for_imprints(gpu *device, gpu_shader shader, const void *arguments,
                                         size_t size, uint32_t count) {
    uint32_t groups = divide_up(count, HAZE_GROUP);
    gpu_dispatch(device, shader, arguments, size, MIN(groups, HAZE_GROUP_ROW),
                 divide_up(groups, HAZE_GROUP_ROW));
}
