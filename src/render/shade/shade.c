#include "render/shade/shade.h"

#include "debug.comp.h"
#include "debug.comp.samplers.h"
#include "layers.comp.h"
#include "layers.comp.samplers.h"
#include "measure.comp.h"
#include "measure.comp.samplers.h"
#include "opaque.comp.h"
#include "opaque.comp.samplers.h"
#include "portable/material.h"
#include "pyramid.comp.h"
#include "render/dispatch.h"

#define SHADING_SHADER(context, words, features)                                                   \
    TEXTURED_SHADER(context, words, (features).materials, (features).frame)

void shade_run(gpu *device, gpu_shader shader, const Shading *frame, gpu_address more) {
    gpu_address arguments[] = {gpu_scratch_copy(device, frame, sizeof *frame), more};
    bool columns = shader.constants[1] & HAS_COLUMNS;
    gpu_barrier(device);
    gpu_dispatch(device, shader, arguments, sizeof arguments,
                 divide_up(frame->camera.view.width, columns ? COLUMNS_WIDTH : BLOCK_WIDTH),
                 divide_up(frame->camera.view.height, columns ? COLUMNS_HEIGHT : BLOCK_HEIGHT));
}

void shade_opaque(const render_context *context, const Shading *frame, shade_features features) {
    // A card does better with many short invocations.
    features.frame &= ~(uint32_t)HAS_HAZE;
    features.frame |= gpu_traits_of(context->device)->like_cpu ? HAS_COLUMNS : 0;
    shade_run(context->device, SHADING_SHADER(context, opaque_comp, features), frame, 0);
}

void shade_layers(const render_context *context, const Shading *frame, shade_features features) {
    shade_run(context->device, SHADING_SHADER(context, layers_comp, features), frame, 0);
}

void shade_measures(const render_context *context, const Shading *frame, const Measures *measures,
                    shade_features features) {
    shade_run(context->device, SHADING_SHADER(context, measure_comp, features), frame,
              gpu_scratch_copy(context->device, measures, sizeof *measures));
}

void shade_debug(const render_context *context, const Shading *frame, const DebugView *debug,
                 shade_features features) {
    shade_run(context->device, SHADING_SHADER(context, debug_comp, features), frame,
              gpu_scratch_copy(context->device, debug, sizeof *debug));
}

size_t shade_lay_out_pyramid(Shading *frame) {
    const View *view = &frame->camera.view;
    uint32_t pixels = 0;
    for (uint32_t level = 0; level < PYRAMID_LEVELS; level++) {
        frame->pyramid_starts[level] = pixels;
        pixels += pyramid_side(view->width, level) * pyramid_side(view->height, level);
    }
    return (size_t)pixels * LIGHT_PIXEL_BYTES;
}

void shade_pyramid(const render_context *context, const Shading *frame) {
    const View *view = &frame->camera.view;
    for (uint32_t level = 1; level < PYRAMID_LEVELS; level++) {
        struct {
            gpu_address larger, smaller;
            uint32_t larger_size[2];
        } arguments = {
            frame->opaque_picture + (size_t)frame->pyramid_starts[level - 1] * LIGHT_PIXEL_BYTES,
            frame->opaque_picture + (size_t)frame->pyramid_starts[level] * LIGHT_PIXEL_BYTES,
            {pyramid_side(view->width, level - 1), pyramid_side(view->height, level - 1)},
        };
        dispatch_rows(context->device, GPU_SHADER(pyramid_comp, 0), &arguments, sizeof arguments,
                      pyramid_side(view->width, level), pyramid_side(view->height, level));
    }
}
