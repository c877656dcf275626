// What every shading pass starts from: its arguments, its specialisation and its pixel.
#ifndef FRAME_GLSL
#define FRAME_GLSL

#extension GL_KHR_shader_subgroup_arithmetic : require
#extension GL_KHR_shader_subgroup_ballot : require
#extension GL_KHR_shader_subgroup_vote : require

#include "portable/material.h"
#include "portable/shading.h"
#include "portable/visibility.h"
#include "render/shaders/maths.glsl"
#include "render/shaders/words.glsl"

#ifndef OWN_WORKGROUP_SIZE
layout(local_size_x = 64) in;
#endif

layout(constant_id = 0) const uint MATERIAL_FEATURES = 0;
layout(constant_id = 1) const uint FRAME_FEATURES = 0;

#define MAY_USE(features) ((MATERIAL_FEATURES & (features)) != 0)
#define HAS(features) ((FRAME_FEATURES & (features)) != 0)

#define READ_ONLY(name, member)                                                                    \
    layout(buffer_reference, scalar, buffer_reference_align = 8) restrict readonly buffer name {   \
        member;                                                                                    \
    }

READ_ONLY(ShadingRef, Shading frame);

layout(push_constant) uniform Arguments {
    ShadingRef shading;
    address own_arguments; // Of a type that each pass declares.
};

#define FRAME shading.frame

uvec2 own_block() {
    // lavapipe gets a specialised choice between two constant vectors wrong.
    return gl_WorkGroupID.xy * uvec2(HAS(HAS_COLUMNS) ? COLUMNS_WIDTH : BLOCK_WIDTH,
                                     HAS(HAS_COLUMNS) ? COLUMNS_HEIGHT : BLOCK_HEIGHT);
}

// The first, if the invocation has a column. Each eight lanes cover 4x2 pixels, which share more
// triangles and texels than a row would.
uvec2 own_pixel() {
    uint lane = own_invocation();
    uvec2 within = uvec2((lane & 3) | (lane >> 1 & 28), lane >> 2 & 1);
    return own_block() +
           (HAS(HAS_COLUMNS) ? within : uvec2(within.x & 15, within.y | lane >> 4 & 2));
}

bool is_in_picture(uvec2 pixel) {
    return pixel.x < FRAME.camera.view.width && pixel.y < FRAME.camera.view.height;
}

uint pixel_index(uvec2 pixel) {
    return pixel.y * FRAME.camera.view.width + pixel.x;
}

Sample load_sample(uint index) {
    uvec2 words = gather_pair(FRAME.samples,
                              min(index, FRAME.camera.view.width * FRAME.camera.view.height - 1));
    return Sample(words.x, words.y);
}

// In eye space. The direction's part along the view axis is 1.
struct Ray {
    vec3 origin;
    vec3 direction;
};

// `at` is in pixels from the top left corner.
Ray ray_through(vec2 at) {
    Rays rays = FRAME.camera.rays;
    if (HAS(HAS_ORTHOGRAPHIC_CAMERA)) {
        return Ray(rays.origin_corner + at.x * rays.origin_dx + at.y * rays.origin_dy,
                   rays.direction_corner);
    }
    return Ray(vec3(0.0),
               rays.direction_corner + at.x * rays.direction_dx + at.y * rays.direction_dy);
}

Ray pixel_ray(uvec2 pixel) {
    return ray_through(vec2(ivec2(pixel)) + 0.5);
}

// From eye space to pixels from the picture's top left corner. A direction has a w of 0.
vec2 project(View view, vec4 point) {
    vec2 clip = vec2(dot(view.clip_x, point), dot(view.clip_y, point));
    return (clip * (0.5 / max(dot(view.clip_w, point), 1e-30)) + 0.5) *
           vec2(view.width, view.height);
}

vec2 project(View view, vec3 position) {
    return project(view, vec4(position, 1.0));
}

#endif
