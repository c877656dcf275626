// Takes the logarithm of each cell's density, and blurs sparse cells more than dense ones. Each
// level, from the widest down, blurs what the last one left with taps half as far apart, and adds
// its share of the cells. So a cell's light gets as many blurs as make up its own radius.
#version 460
#extension GL_GOOGLE_include_directive : require
#extension GL_EXT_control_flow_attributes : require

#include "render/fields/flames/flame_light.glsl"
#include "render/fields/flames/tally.glsl"

layout(constant_id = 0) const bool HAS_WIDER = false;
layout(constant_id = 1) const uint TALLY_WORKERS = 0;

layout(push_constant, scalar) uniform Arguments {
    SpreadPass pass;
};

// Between two levels the shares go by variance, which at level n is (4^n - 1) / 6.
float level_share(float points) {
    float radius = pass.radius * pow(max(points * pass.cells_in_pixel, 1.0), -pass.curve);
    radius = max(radius, pass.least_radius);
    float ratio = ((radius * radius - 1.0) * (6.0 / 9.0) + 1.0) / float(1 << 2 * pass.level);
    float beyond = HAS_WIDER ? (4.0 - ratio) / 3.0 : 1.0;
    return clamp(min((4.0 * ratio - 1.0) / 3.0, beyond), 0.0, 1.0);
}

void main() {
    ivec2 place = own_place();
    uvec2 size = uvec2(pass.width, pass.height);
    uint cell = index_within(place, size);
    uvec4 counted = uvec4(gather_pair(pass.cells, 2 * cell), gather_pair(pass.cells + 8, 2 * cell));
    [[unroll]] for (uint worker = 0; worker < TALLY_WORKERS; worker++) {
        counted += unpack_tally(gather_pair(pass.tallies, worker * (size.x * size.y + 1) + cell));
    }
    vec4 sums = vec4(ivec4(counted)) * vec4(vec3(1.0 / 255.0), 1.0);
    float points = sums.a;
    float density = points * pass.density_of_point;
    // For a small density, adding 1 would round it away.
    float logarithm = density < 0.01 ? density * (1.0 - 0.5 * density) : log(1.0 + density);
    vec4 light =
        sums * (LIGHT_SCALE * pass.brightness * logarithm * level_share(points) / max(sums.a, 1.0));
    if (HAS_WIDER) {
        [[unroll]] for (int tap = 0; tap < 9; tap++) {
            ivec2 offset = ivec2(tap % 3, tap / 3) - 1;
            float weight = float((2 - abs(offset.x)) * (2 - abs(offset.y))) / 16.0;
            light = mad(gather_light(pass.wider, place + offset * (1 << pass.level), size), weight,
                        light);
        }
    }
    store_light(pass.light, place, pass.width, light);
}
