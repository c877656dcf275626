// Finds the imprints of one placement, and the tiles that they reach. A splat is projected as in
// Zwicker and others, "EWA Volume Splatting", 2001.
#version 460
#extension GL_GOOGLE_include_directive : require

#include "portable/rounding.h"
#include "render/fields/splats/splat.glsl"
#include "render/shaders/srgb.glsl"

layout(local_size_x = HAZE_GROUP) in;
layout(constant_id = 0) const bool ORTHOGRAPHIC = false;
layout(constant_id = 1) const bool IS_WHOLE = false; // A flame or a volume.
layout(constant_id = 2) const uint DEGREE = 0;

layout(push_constant, scalar) uniform Arguments {
    ProjectPass pass;
};

layout(buffer_reference, scalar, buffer_reference_align = 8) restrict readonly buffer PlacedRef {
    Placement placed;
};

#define PLACED PlacedRef(pass.placement).placed

// The pixel filter's variance. A splat loses in opacity what it gains in area, so a small one fades
// and is not blown up.
const float FILTER_VARIANCE = 0.15;

// To right, down and forward.
vec3 in_view(vec3 vector) {
    return vec3(dot(vector, pass.right), dot(vector, pass.down), dot(vector, pass.forward));
}

vec2 pixel_of(vec3 point) {
    return fma(point.xy, pass.focal * (ORTHOGRAPHIC ? 1.0 : 1.0 / point.z), pass.centre);
}

// `low` and `high` are the corners of its box in pixels.
void store(uint index, Imprint print, vec2 low, vec2 high, bool seen) {
    low = max(ceil(low - 0.5 - pass.margin), 0.0);
    high = min(floor(high - 0.5 + pass.margin), pass.size - 1.0);
    seen = seen && all(lessThanEqual(low, high));
    ivec4 tiles = round_to_int(vec4(low, high)) >> pass.tile_shift;
    store_pair(pass.reaches, 2 * index, uvec2(seen ? floatBitsToUint(print.depth) : 0, index));
    if (seen) {
        store_pair(pass.reaches, 2 * index + 1, uvec2(tiles.xz | tiles.yw << 16));
        store_pair(pass.imprints, 4 * index, floatBitsToUint(print.centre));
        store_pair(pass.imprints, 4 * index + 1, floatBitsToUint(print.shape.xy));
        store_pair(pass.imprints, 4 * index + 2,
                   floatBitsToUint(vec2(print.shape.z, print.opacity)));
        store_pair(pass.imprints, 4 * index + 3, uvec2(floatBitsToUint(print.depth), print.color));
    }
}

void project_whole() {
    uvec3 cells = uvec3(PLACED.medium.cells[0], PLACED.medium.cells[1], PLACED.medium.cells[2]);
    mat3 edges =
        mat3(PLACED.axes[0] * float(PLACED.width + cells[0]),
             PLACED.axes[1] * float(PLACED.height + cells[1]), PLACED.axes[2] * float(cells[2]));
    vec2 low = pass.size;
    vec2 high = vec2(0.0);
    uint in_front = 0;
    for (int corner = 0; corner < 8; corner++) {
        vec3 point = in_view(PLACED.origin + edges * vec3(ivec3(corner) >> ivec3(0, 1, 2) & 1));
        bool is_in_front = point.z > pass.near;
        low = min(low, is_in_front ? pixel_of(point) : vec2(0.0));
        high = max(high, is_in_front ? pixel_of(point) : pass.size);
        in_front += uint(is_in_front);
    }
    float depth = max(in_view(PLACED.origin + edges * vec3(0.5)).z, 1e-20);
    float kind = float(cells[0] > 0 ? IMPRINT_VOLUME : IMPRINT_FLAME);
    store(PLACED.first, Imprint(vec2(0.0), vec3(0.0), -kind, depth, pass.index), low, high,
          in_front > 0);
}

uint color_of(Gaussian splat, uint index) {
    vec3 color = splat.color.rgb;
    if (DEGREE > 0) {
        mat3x4 rows = mat3x4(PLACED.to_own[0], PLACED.to_own[1], PLACED.to_own[2]);
        vec3 direction = ORTHOGRAPHIC ? pass.forward * mat3(rows[0].xyz, rows[1].xyz, rows[2].xyz)
                                      : splat.position - vec3(rows[0].w, rows[1].w, rows[2].w);
        color += harmonic_color(PLACED.harmonics, DEGREE, index, normalize(direction));
    }
    if (PLACED.is_linear != 0) {
        color = linear_to_srgb(clamp(color, 0.0, 1.0));
    }
    ivec3 steps = round_to_int(clamp(color, 0.0, 2.0) * 510.0) & 1023;
    return uint(steps.r | steps.g << 10 | steps.b << 20);
}

// The covariance in pixels, as xx, xy and yy, and its determinant.
vec4 covariance_of(Gaussian splat, mat3 to_view, vec3 point) {
    // Far outside the picture the perspective's derivative would stretch a splat back into it.
    vec2 slope = clamp(point.xy / point.z, (-0.15 * pass.size - pass.centre) / pass.focal,
                       (1.15 * pass.size - pass.centre) / pass.focal);
    mat3 axes = transpose(to_view * splat.rotation);
    vec3 x = splat.scale * pass.focal.x;
    vec3 y = splat.scale * pass.focal.y;
    x *= ORTHOGRAPHIC ? axes[0] : (axes[0] - slope.x * axes[2]) * (1.0 / point.z);
    y *= ORTHOGRAPHIC ? axes[1] : (axes[1] - slope.y * axes[2]) * (1.0 / point.z);
    vec3 area = cross(x, y); // Unlike xx * yy - xy * xy, this is sound for a needle.
    return vec4(dot(x, x), dot(x, y), dot(y, y), dot(area, area));
}

void project_splat(uint wanted) {
    uint index = min(wanted, PLACED.count - 1);
    uvec2 pairs[5];
    [[unroll]] for (uint i = 0; i < 5; i++) {
        pairs[i] = gather_pair(PLACED.contents + 8 * i, 5 * index);
    }
    Gaussian splat = unpack_splat(pairs);
    mat3 to_view = mat3(in_view(PLACED.axes[0]), in_view(PLACED.axes[1]), in_view(PLACED.axes[2]));
    vec3 point = to_view * splat.position + in_view(PLACED.origin);
    vec4 spread = covariance_of(splat, to_view, point);

    bool solid = PLACED.cutoff > 0.0;
    float added = solid ? 1e-6 : FILTER_VARIANCE;
    float determinant = fma(added, spread.x + spread.z + added, spread.w);
    spread.xz += added;
    float opacity = splat.color.a * (solid ? 1.0 / PLACED.cutoff : sqrt(spread.w / determinant));
    float reach_squared = 2.0 * log(max(solid ? opacity : 255.0 * opacity, 1.0));
    vec2 extent = sqrt(spread.xz * reach_squared);
    float across = 0.25 * inversesqrt(spread.z * determinant);
    Imprint print = Imprint(
        pixel_of(point), vec3(across * spread.z, -across * spread.y, 0.25 * inversesqrt(spread.z)),
        opacity, point.z, color_of(splat, index) | (solid ? IMPRINT_SOLID : 0));
    // What has overflowed fails these too.
    bool seen = point.z > pass.near && reach_squared > 0.0 &&
                determinant + abs(print.centre.x) + abs(print.centre.y) + point.z < 1e30;
    if (wanted == index) {
        store(PLACED.first + index, print, print.centre - extent, print.centre + extent, seen);
    }
}

void main() {
    uint first = (gl_WorkGroupID.y * HAZE_GROUP_ROW + gl_WorkGroupID.x) * HAZE_GROUP;
    uint index = first + own_invocation();
    if (IS_WHOLE && index == 0) {
        project_whole();
    } else if (!IS_WHOLE && first < PLACED.count) {
        project_splat(index);
    }
}
