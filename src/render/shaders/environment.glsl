// Light from the surroundings, by the split sum of Karis, "Real Shading in Unreal Engine 4" (2013).
// Directions are in world space, of any length but zero. Roughness is glTF's, from 0 to 1.
#ifndef ENVIRONMENT_GLSL
#define ENVIRONMENT_GLSL

#include "portable/environment.h"
#include "portable/rounding.h"
#include "render/shaders/words.glsl"

// The texels around a point from 0 to 1 of a grid, row by row, and the point's place among them.
uvec4 grid_cell(address pairs, uint offset, uint side, vec2 point, out vec2 within) {
    vec2 place = point * float(side);
    // Clamping integers keeps even a NaN inside the grid.
    ivec2 cell = clamp(round_to_int(floor(place)), 0, int(side) - 1);
    within = place - vec2(cell);
    uint top = offset + uint(cell.y) * side + uint(cell.x);
    return uvec4(gather_pair(pairs, top), gather_pair(pairs, top + side));
}

// From -1 to 1, with the zenith in the middle.
vec2 environment_point(Environment environment, vec3 direction) {
    vec2 turn = environment.turn;
    vec2 point = vec2(turn.x * direction.x - turn.y * direction.z,
                      turn.y * direction.x + turn.x * direction.z);
    point *= 1.0 / (abs(point.x) + abs(point.y) + abs(direction.y));
    vec2 folded = 1.0 - abs(point.yx);
    return direction.y >= 0.0 ? point : mix(folded, -folded, lessThan(point, vec2(0.0)));
}

vec3 environment_texel(uint texel, float weight) {
    float unit = uintBitsToFloat(((texel >> 27) + 127 - ENVIRONMENT_EXPONENT_BIAS) << 23);
    return vec3(ivec3(texel, texel >> 9, texel >> 18) & 511) * (unit * weight);
}

// Interpolates over triangles whose long sides run along the horizon's fold. Bilinear weights would
// reach across it, and make the horizon wavy.
vec3 environment_level(Environment environment, vec2 point, uint level, float weight) {
    uint side = environment_side(environment.mirror_side, environment.glossy_side, level);
    uint offset = environment_offset(environment.glossy_side, level);
    vec2 within;
    uvec4 texels = grid_cell(environment.levels, offset, side, point * 0.5 + 0.5, within);
    if (point.x * point.y < 0.0) {
        texels = texels.yxwz;
        within.x = 1.0 - within.x;
    }
    float beyond = within.x + within.y - 1.0;
    vec2 sides = within - max(beyond, 0.0);
    return environment_texel(beyond > 0.0 ? texels.w : texels.x, abs(beyond) * weight) +
           environment_texel(texels.y, sides.x * weight) +
           environment_texel(texels.z, sides.y * weight);
}

// The mean radiance over GGX's lobe around a direction. This and the next two need surroundings:
// call them only where `environment.levels` is not 0.
vec3 environment_radiance(Environment environment, vec3 direction, float roughness) {
    vec2 point = environment_point(environment, direction);
    float place = roughness * float(ENVIRONMENT_ROUGHEST);
    int level = clamp(round_to_int(floor(place)), 0, int(ENVIRONMENT_ROUGHEST) - 1);
    float rougher = place - float(level);
    // A lobe's width is the square of the roughness, which matters most next to a mirror.
    rougher *= level == 0 ? rougher : 1.0;
    return environment_level(environment, point, uint(level), environment.scale * (1.0 - rougher)) +
           environment_level(environment, point, uint(level) + 1, environment.scale * rougher);
}

// Divided by pi: the radiance of a white matte surface.
vec3 environment_irradiance(Environment environment, vec3 normal) {
    vec2 point = environment_point(environment, normal);
    return environment_level(environment, point, ENVIRONMENT_ROUGHEST, environment.scale);
}

vec3 environment_backdrop(Environment environment, vec3 direction) {
    vec2 point = environment_point(environment, direction);
    return environment_level(environment, point, 0, environment.scale);
}

vec2 albedo_texel(uint texel) {
    return vec2(ivec2(texel & 65535, texel >> 16));
}

vec2 albedo_at(address table, float n_dot_v, float roughness) {
    vec2 within;
    vec2 point = vec2(sqrt(clamp(n_dot_v, 0.0, 1.0)), roughness);
    uvec4 texels = grid_cell(table, 0, ALBEDO_SIDE, point, within);
    vec2 top = mix(albedo_texel(texels.x), albedo_texel(texels.y), within.x);
    vec2 bottom = mix(albedo_texel(texels.z), albedo_texel(texels.w), within.x);
    return mix(top, bottom, within.y) * (1.0 / 65535.0);
}

// Height-correlated GGX with Schlick's Fresnel reflects `f0 * x + f90 * y` of even light.
vec2 specular_albedo(Environment environment, float n_dot_v, float roughness) {
    return albedo_at(environment.specular_table, n_dot_v, roughness);
}

// What white sheen reflects of even light, at most 1: the Charlie distribution, whose alpha is the
// square of the roughness, times the visibility 1 / (4 (n.l + n.v - n.l n.v)).
float sheen_albedo(Environment environment, float n_dot_v, float roughness) {
    return albedo_at(environment.sheen_table, n_dot_v, roughness).x;
}

#endif
