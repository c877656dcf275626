#include "render/post/antialias.h"

#include <stdlib.h>

#include "antialias.comp.h"
#include "render/dispatch.h"
#include "render/post/depth_picture.h"
#include "render/post/passes.h"

struct antialias {
    gpu *device;
    gpu_buffer *edges; // Those of the rows, those of the columns, and the list.
};

antialias *antialias_new(const render_context *context) {
    antialias *state = calloc(1, sizeof *state);
    if (state) {
        state->device = context->device;
    }
    return state;
}

void antialias_free(antialias *state) {
    if (state) {
        gpu_buffer_free(state->device, state->edges);
        free(state);
    }
}

// Places lines at `*end`, and moves that past them and their margin.
static EdgeLines place_lines(uint32_t count, uint32_t length, size_t *end) {
    uint32_t stride = divide_up(length, 32) + 2;
    EdgeLines lines = {*end + sizeof(uint64_t) * (EDGE_MARGIN_LINES * stride + 1), stride};
    *end += sizeof(uint64_t) * stride * (count + 2 * EDGE_MARGIN_LINES);
    return lines;
}

bool antialias_record(antialias *state, const antialias_request *request) {
    uint32_t width = request->camera->view.width;
    uint32_t height = request->camera->view.height;
    AntialiasPass pass = {
        .picture = depth_picture_of(request->camera, request->depths),
        .samples = request->samples,
        .heads = request->heads,
        .color = request->color,
    };
    size_t list_offset = 0;
    pass.rows = place_lines(height, width, &list_offset);
    pass.columns = place_lines(width, height, &list_offset);
    size_t size = list_offset + sizeof(uint64_t) * ((size_t)width * height + 1);
    if (!gpu_buffer_fit(state->device, &state->edges, size, GPU_MEMORY_DEVICE)) {
        return false;
    }
    pass.rows.pairs += gpu_buffer_address(state->edges);
    pass.columns.pairs += gpu_buffer_address(state->edges);
    pass.list = gpu_buffer_address(state->edges) + list_offset;

    gpu_barrier(state->device);
    gpu_buffer_fill(state->device, state->edges, 0, list_offset + sizeof(uint64_t), 0);
    // In each stage, an invocation stands for 32 pixels of a picture of whole 32 by 32 blocks.
    for (; pass.stage <= ANTIALIAS_STORE; pass.stage++) {
        dispatch_rows(state->device, GPU_SHADER(antialias_comp, 0), &pass, sizeof pass,
                      32 * divide_up(width, 32), divide_up(height, 32));
    }
    return true;
}
