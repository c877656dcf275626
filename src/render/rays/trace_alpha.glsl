// The alpha test of a ray's hit.
#ifndef TRACE_ALPHA_GLSL
#define TRACE_ALPHA_GLSL

#include "render/rays/trace.glsl"
#include "render/shaders/alpha_test.glsl"

bool hit_counts(uint item, uint triangle, vec2 weights) {
    return !ray_takes_alpha_test(Extents(trace.extents).at[item].flags, ANY_HIT) ||
           passes_alpha_test(trace.materials, load_item(trace.items, item),
                             sample_of(item, triangle).primitive, weights, vec2(0.0), vec2(0.0));
}

#endif
