// The display colour that a sky material shows in a direction.
#ifndef SKY_GLSL
#define SKY_GLSL

#include "render/shaders/display_texel.glsl"

vec4 sky_texel(Map map, vec2 at) {
    vec2 wrapped = map_wrap(map, map_transform(map, Coordinates(at, vec2(0.0), vec2(0.0))).at);
    if (MAY_USE(USES_SMOOTH_BAKED) && (map.flags & MAP_NEAREST_MAGNIFIED) == 0) {
        return blended_texel(map, wrapped);
    }
    return nearest_texel(map, wrapped, 0);
}

// It keeps half a texel from the next face.
vec2 box_coordinates(vec3 direction, float side) {
    vec3 size = abs(direction);
    float largest = max3(size);
    vec3 across = size.x == largest   ? vec3(direction.z * sign(direction.x), -direction.y, 0.0)
                  : size.y == largest ? vec3(direction.x, -direction.z * sign(direction.y), 2.0)
                                      : vec3(-direction.x * sign(direction.z), -direction.y, 4.0);
    float along = across.z == 0.0 ? direction.x : across.z == 2.0 ? direction.y : direction.z;
    vec2 at = clamp(0.5 + across.xy * (0.5 / largest), 0.5 / side, 1.0 - 0.5 / side);
    return vec2(at.x, (at.y + across.z + float(along < 0.0)) * (1.0 / 6.0));
}

// The slope is taken along the view, so that rows stay level across the picture, and turns to the
// direction's own as the camera looks up or down.
vec2 panorama_coordinates(vec3 direction) {
    vec3 forward = FRAME.camera.view.forward;
    float run = length(direction.xz);
    run = mix(max(dot(direction.xz, forward.xz), 0.3 * run), run, saturate(2.0 * abs(forward.y)));
    return vec2(fract(atan(-direction.z, direction.x + 1e-20) * (0.5 / PI)),
                -direction.y / max(run, 1e-20));
}

vec3 sky_color(MaterialRef source, vec3 direction) {
    uint sky = source.material.baking.sky;
    if (!has_map(source, BASE_COLOR_MAP)) {
        return vec3(1.0);
    }
    vec2 at;
    if (sky == SKY_BOX) {
        at = box_coordinates(direction, float(source.material.maps[BASE_COLOR_MAP].width));
    } else if (sky == SKY_PANORAMA) {
        at = panorama_coordinates(direction);
    } else {
        at = unit(direction * vec3(1.0, 3.0, 1.0)).xz;
    }
    bool has_front = MAY_USE(USES_GLOW) && sky == SKY_LAYERS && has_map(source, EMISSIVE_MAP);
    vec3 color = vec3(0.0);
    uint layer = 0;
    // One call serves both layers, which keeps the shader small.
    do {
        bool is_front = has_front && layer > 0;
        vec4 texel = sky_texel(source.material.maps[is_front ? EMISSIVE_MAP : BASE_COLOR_MAP], at);
        color = mix(color, texel.rgb, is_front ? texel.a : 1.0);
    } while (has_front && layer++ == 0);
    return color;
}

#endif
