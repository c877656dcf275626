// Finds the nearest surface of a pixel whose alpha is at least a half.
#ifndef MEASURE_GLSL
#define MEASURE_GLSL

#include "render/shade/motion.glsl"
#include "render/shaders/fragments.glsl"
#include "render/shaders/matter.glsl"

struct Measure {
    Sample hit;
    float depth;
    vec3 normal;
    vec2 weights;
    vec3 position;
};

const Measure NOTHING = Measure(Sample(0, 0), 0.0, vec3(0.0), vec2(0.0), vec3(0.0));

uint surface_label(Sample hit, address history) {
    return is_ready(hit) ? READY_OWNER(hit).label : Histories(history).at[hit.item - 1].label;
}

bool is_solid(Factors factors) {
    bool has_alpha = factors.blend >= BLEND_OVER;
    bool is_sky = (factors.uses & USES_SKY) != 0;
    return factors.blend != BLEND_SHADOW && !is_sky && (!has_alpha || factors.base_color.a >= 0.5);
}

// Tries the see-through fragments from the front, then the opaque sample.
Measure measure(uint index, Ray ray) {
    uint head = list_head(index);
    Fragment fragment = BEFORE_FRAGMENTS;
    Measure found = NOTHING;
    for (bool layers_left = true; layers_left && found.hit.item == 0;) {
        layers_left = next_fragment(head, fragment);
        Sample hit = layers_left ? fragment.hit : load_sample(index);
        if (hit.item != 0) {
            Surface surface = surface_at(hit, ray);
            Matter matter = matter_at(surface);
            if (is_solid(matter.factors)) {
                found =
                    Measure(hit, surface.depth, matter.normal, surface.weights, surface.position);
            }
        }
    }
    return found;
}

#endif
