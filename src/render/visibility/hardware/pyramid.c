#include "render/visibility/hardware/pyramid.h"

#include "depth_pyramid.comp.h"

enum {
    GROUP_SIDE = 8
};

// Moves on to making the next level. False if the level just made is small enough to read whole.
static bool advance(PyramidStep *step) {
    step->width = pyramid_reduce(step->width);
    step->height = pyramid_reduce(step->height);
    step->from = step->to;
    step->to += (size_t)step->width * step->height * sizeof(float);
    return MAX(step->width, step->height) > PYRAMID_FAN;
}

size_t pyramid_bytes(const View *view) {
    PyramidStep step = {.width = view->width, .height = view->height};
    while (advance(&step)) {
    }
    return step.to;
}

void pyramid_record(gpu *device, const Work *work) {
    PyramidStep step = {work->keys, work->pyramid, work->view.width, work->view.height};
    do {
        uint32_t stride = step.from == work->keys ? 2 : 1;
        gpu_barrier(device);
        gpu_dispatch(device, GPU_SHADER(depth_pyramid_comp, 0, stride), &step, sizeof step,
                     divide_up(pyramid_reduce(step.width), GROUP_SIDE),
                     divide_up(pyramid_reduce(step.height), GROUP_SIDE));
    } while (advance(&step));
}
