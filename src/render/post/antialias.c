#include "render/post/antialias.h"

#include "antialias.comp.h"
#include "render/dispatch.h"
#include "render/post/depth_picture.h"
#include "render/post/passes.h"

// Places lines at `*end`, and moves that past them and their margin.
static EdgeLines place_lines(uint32_t count, uint32_t length, size_t *end) {
    uint32_t stride = divide_up(length, 32) + 2;
    EdgeLines lines = {*end + sizeof(uint64_t) * (EDGE_MARGIN_LINES * stride + 1), stride};
    *end += sizeof(uint64_t) * stride * (count + 2 * EDGE_MARGIN_LINES);
    return lines;
}

bool antialias_record(gpu *device, gpu_buffer **room, const antialias_request *request) {
    uint32_t width = request->camera->view.width;
    uint32_t height = request->camera->view.height;
    AntialiasPass pass = {
        .picture = depth_picture_of(request->camera, request->depths),
        .samples = request->samples,
        .heads = request->heads,
        .color = request->color,
    };
    // The room holds the edges of the rows, those of the columns, and the list.
    size_t list_offset = 0;
    pass.rows = place_lines(height, width, &list_offset);
    pass.columns = place_lines(width, height, &list_offset);
    size_t size = list_offset + sizeof(uint64_t) * ((size_t)width * height + 1);
    gpu_address start = gpu_buffer_room(device, room, size);
    if (!start) {
        return false;
    }
    pass.rows.pairs += start;
    pass.columns.pairs += start;
    pass.list = start + list_offset;

    gpu_barrier(device);
    gpu_buffer_fill(device, *room, 0, list_offset + sizeof(uint64_t), 0);
    // In each stage, an invocation stands for 32 pixels of a picture of whole 32 by 32 blocks.
    for (; pass.stage <= ANTIALIAS_STORE; pass.stage++) {
        dispatch_rows(device, GPU_SHADER(antialias_comp, 0), &pass, sizeof pass,
                      32 * divide_up(width, 32), divide_up(height, 32));
    }
    return true;
}
