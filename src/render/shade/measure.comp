// Writes depth, normals, ids and motion for the nearest surface whose alpha is at least a half.
#version 460
#extension GL_GOOGLE_include_directive : require
#pragma reads_textures

#include "render/fields/haze/measure_haze.glsl"
#include "render/shade/measure.glsl"

READ_ONLY(MeasuresRef, Measures measures);

#define MEASURES MeasuresRef(own_arguments).measures

uint label_of(Sample hit) {
    if (is_haze(hit)) {
        return placement_hit(hit).label;
    }
    return surface_label(hit, MEASURES.history);
}

vec2 motion_of(Measure found) {
    if (is_haze(found.hit)) {
        vec3 was = transformed(placement_hit(found.hit).to_previous, vec4(found.position, 1.0));
        return project(FRAME.camera.view, found.position) - project(MEASURES.previous_view, was);
    }
    View view = MEASURES.previous_view;
    vec3 position = is_ready(found.hit)
                        ? earlier_ready_position(found.hit, found.position, view)
                        : earlier_position(MEASURES.history, found.hit, found.weights, view);
    return project(FRAME.camera.view, found.position) - project(view, position);
}

void main() {
    uvec2 pixel = own_pixel();
    if (!is_in_picture(pixel)) {
        return;
    }
    uint index = pixel_index(pixel);
    Measure found = measure(index, pixel_ray(pixel));
    if (HAS(HAS_HAZE)) {
        measure_haze(pixel, found);
    }
    vec2 centre = vec2(pixel) + 0.5;
    if (any(lessThan(centre, MEASURES.viewport.xy)) ||
        any(greaterThan(centre, MEASURES.viewport.zw))) {
        found = NOTHING;
    }
    bool is_hit = found.hit.item != 0;
    if (MEASURES.depths != 0) {
        Floats(MEASURES.depths).at[index] = found.depth;
    }
    if (MEASURES.normals != 0) {
        Floats normal = Floats(MEASURES.normals + 12 * uint64_t(index));
        normal.at[0] = found.normal.x;
        normal.at[1] = found.normal.y;
        normal.at[2] = found.normal.z;
    }
    if (MEASURES.ids != 0) {
        Words(MEASURES.ids).at[index] = is_hit ? label_of(found.hit) : 0;
    }
    if (MEASURES.motion != 0) {
        vec2 motion = is_hit ? motion_of(found) : vec2(0.0);
        store_pair(MEASURES.motion, index, floatBitsToUint(motion));
    }
    if (MEASURES.hits != 0) {
        store_pair(MEASURES.hits, index, uvec2(found.hit.item, found.hit.primitive));
    }
}
