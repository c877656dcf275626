// Reading shadow maps: a box three texels wide, compared against the receiver's own plane.
#ifndef SHADOW_GLSL
#define SHADOW_GLSL

#include "render/shaders/surface.glsl"

READ_ONLY(ShadowMaps, ShadowMap at[]);

// Where a surface falls in a map.
struct ShadowPlace {
    address texels;
    uint size;
    vec2 texel; // From the map's corner.
    float depth;
    vec2 slope; // Of the depth, for each texel.
};

// The filter reaches 2 texels, and a point may be moved by up to this many along its normal.
const float SHADOW_OFFSET = 1.25;
const float SHADOW_MARGIN = 2.0;

bool place_in_map(ShadowMap map, bool perspective, Surface surface, out ShadowPlace place) {
    mat3 axes = mat3(map.right, map.down, map.forward);
    vec3 point = (surface.position - map.origin) * axes;
    // The surface that was drawn for the light has other facets than the one that is seen.
    float texel_size = (perspective ? point.z : 1.0) / map.scale;
    point += (surface.normal * axes) * (SHADOW_OFFSET * texel_size);

    vec3 normal = unit(surface.face_normal) * axes;
    float tilt; // The change in q.z for a change in q.xy, over normal.xy.
    bool in_front = !perspective || point.z > 0.0;
    if (perspective) {
        tilt = 1.0 / min(dot(normal, point), -0.15 * point.z);
        point = vec3(point.xy, 1.0) / point.z;
    } else {
        tilt = -1.0 / min(normal.z, -0.15);
    }
    float half_size = 0.5 * float(map.size);
    place = ShadowPlace(map.texels, map.size, point.xy * map.scale + half_size,
                        point.z * map.depth_scale + map.depth_offset,
                        normal.xy * (tilt * map.depth_scale / map.scale));
    vec2 reach = abs(point.xy * map.scale);
    return in_front && max(reach.x, reach.y) < half_size - SHADOW_MARGIN;
}

// Four 16-bit texels from any one.
uvec2 load_shadow_row(address texels, uint first) {
    if (SCALAR_LANES != 0) {
        return load_by_lane(texels, first, 2);
    }
    if (ON_CPU) {
        return load_pair(texels + 2 * uint64_t(first), 0);
    }
    uvec3 words = uvec3(load_neighbours(texels, first >> 1), Words(texels).at[(first >> 1) + 2]);
    return (first & 1) == 0 ? words.xy : words.xy >> 16 | words.yz << 16;
}

float lit_share_of_row(ShadowPlace place, uint first, vec4 depths, vec4 weights) {
    uvec2 words = load_shadow_row(place.texels, first);
    vec4 stored = vec4(ivec4(words.x & 0xFFFF, words.x >> 16, words.y & 0xFFFF, words.y >> 16));
    // A receiver beyond the far plane is still in front of an empty texel.
    return dot(mix(vec4(0.0), weights, lessThanEqual(stored, max(depths, 0.0))), vec4(1.0));
}

float lit_share(ShadowPlace place) {
    vec2 corner = floor(place.texel - 1.5);
    vec2 part = place.texel - 1.5 - corner;
    vec4 across = vec4(1.0 - part.x, 1.0, 1.0, part.x);
    // Depths are rounded to whole units.
    float first_depth = place.depth + 1.5 - dot(place.slope, part + 1.0);
    vec4 depths = first_depth + place.slope.x * vec4(0.0, 1.0, 2.0, 3.0);
    uint first = min(round_to_int(corner.y) * place.size + round_to_int(corner.x),
                     (place.size - 3) * place.size - 4);
    float sum = lit_share_of_row(place, first, depths, across) * (1.0 - part.y);
    sum += lit_share_of_row(place, first + place.size, depths + place.slope.y, across);
    sum += lit_share_of_row(place, first + 2 * place.size, depths + 2.0 * place.slope.y, across);
    sum += lit_share_of_row(place, first + 3 * place.size, depths + 3.0 * place.slope.y, across) *
           part.y;
    return sum * (1.0 / 9.0);
}

// The share of the light that reaches the surface.
float shadow_visibility(Light light, bool perspective, Surface surface) {
    float share = 1.0;
    for (uint i = 0; i < light.shadow_count; i++) {
        ShadowPlace place;
        if (place_in_map(ShadowMaps(FRAME.lights.shadow_maps).at[light.first_shadow + i],
                         perspective, surface, place)) {
            share = lit_share(place);
            break;
        }
    }
    return share;
}

#endif
