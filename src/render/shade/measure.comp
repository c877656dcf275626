// Writes depth, normals, ids and motion for the nearest surface whose alpha is at least a half.
#version 460
#extension GL_GOOGLE_include_directive : require
#pragma reads_textures

#include "render/shade/measure.glsl"

#define MEASURES measuring.measures

vec2 motion_of(Measure found) {
    View view = MEASURES.previous_view;
    vec3 position = earlier_position(MEASURES.history, found.hit, found.weights, view);
    return project(FRAME.camera.view, found.position) - project(view, position);
}

void main() {
    uvec2 pixel = own_pixel();
    if (!is_in_picture(pixel)) {
        return;
    }
    uint index = pixel_index(pixel);
    Measure found = measure(index, pixel_ray(pixel));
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
        Words(MEASURES.ids).at[index] =
            is_hit ? Histories(MEASURES.history).at[found.hit.item - 1].label : 0;
    }
    if (MEASURES.motion != 0) {
        vec2 motion = is_hit ? motion_of(found) : vec2(0.0);
        WordPairs(MEASURES.motion).at[index] = packUint2x32(floatBitsToUint(motion));
    }
    if (MEASURES.hits != 0) {
        WordPairs(MEASURES.hits).at[index] =
            packUint2x32(uvec2(found.hit.item, found.hit.primitive));
    }
}
