// The passes that turn visibility into light, or into measurements. Each starts with a barrier.
#pragma once

#include "portable/debug.h"
#include "portable/shading.h"
#include "render/context.h"

// What a pass's shader is specialised by.
typedef struct shade_features {
    uint32_t materials; // USES_ bits.
    uint32_t frame;     // HAS_ bits.
} shade_features;

// Runs a shader that starts from shaders/frame.glsl on every pixel. `more` is its second argument.
void shade_run(gpu *device, gpu_shader shader, const Shading *frame, gpu_address more);

void shade_opaque(const render_context *context, const Shading *frame, shade_features features);

// Sets `pyramid_starts`, and gives the bytes that the opaque picture takes with its pyramid.
size_t shade_lay_out_pyramid(Shading *frame);
void shade_pyramid(const render_context *context, const Shading *frame);

void shade_layers(const render_context *context, const Shading *frame, shade_features features);

void shade_measures(const render_context *context, const Shading *frame, const Measures *measures,
                    shade_features features);

void shade_debug(const render_context *context, const Shading *frame, const DebugView *debug,
                 shade_features features);
