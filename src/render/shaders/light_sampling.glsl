// Choosing directions towards the surroundings' bright parts, suns and lamps.
#ifndef LIGHT_SAMPLING_GLSL
#define LIGHT_SAMPLING_GLSL

#include "portable/sky_table.h"
#include "render/shaders/lighting.glsl"
#include "render/shaders/ray_queue.glsl"
#include "render/shaders/sampling.glsl"

// The unit square covers the sphere evenly.
vec3 sky_direction(vec2 point) {
    float height = 1.0 - 2.0 * point.y;
    vec2 around = on_circle(point.x) * sqrt(saturate(1.0 - height * height));
    return vec3(around.x, height, around.y);
}

// The ends of one step of a run of sums that starts at `first`.
vec2 sky_step(address table, uint first, uint step) {
    uint last = SKY_TABLE_FLOATS - 2;
    return uintBitsToFloat(gather_neighbours(table, min(first + step, last)));
}

// Where `value` falls in a run of sums, in steps, and the size of that step.
vec2 find_in_sums(address table, uint first, uint steps, float value) {
    uint step = 0;
    for (uint stride = steps / 2; stride > 0; stride /= 2) {
        step += sky_step(table, first, step + stride).x <= value ? stride : 0;
    }
    vec2 ends = sky_step(table, first, step);
    float size = max(ends.y - ends.x, 1e-12);
    return vec2(float(int(step)) + min((value - ends.x) / size, 0.999), size);
}

const float SKY_CELLS_PER_STERADIAN = float(SKY_COLUMNS * SKY_ROWS) / (4.0 * PI);

float sky_density(address table, vec3 direction) {
    vec2 point =
        vec2(fract(atan(direction.z, direction.x + 1e-20) / (2.0 * PI)), 0.5 - 0.5 * direction.y);
    ivec2 size = ivec2(SKY_COLUMNS, SKY_ROWS);
    ivec2 cell = clamp(round_to_int(floor(point * vec2(size))), ivec2(0), size - 1);
    vec2 row = sky_step(table, 0, cell.y);
    vec2 column = sky_step(table, sky_row_start(cell.y), cell.x);
    return (row.y - row.x) * (column.y - column.x) * SKY_CELLS_PER_STERADIAN;
}

// Light that may reach a point from one direction.
struct LightSample {
    vec3 direction;
    float distance;
    vec3 light;    // Over the density with which it was chosen.
    float density; // 0 for a sun or a lamp, which scattered rays never hit.
    uint mask;
};

LightSample sample_surroundings(address table, vec2 point) {
    vec2 row = find_in_sums(table, 0, SKY_ROWS, point.y);
    vec2 column =
        find_in_sums(table, sky_row_start(round_to_int(floor(row.x))), SKY_COLUMNS, point.x);
    vec3 direction = sky_direction(vec2(column.x / SKY_COLUMNS, row.x / SKY_ROWS));
    float density = row.y * column.y * SKY_CELLS_PER_STERADIAN;
    return LightSample(direction, ENDLESS,
                       environment_backdrop(FRAME.environment, direction) / density, density,
                       STOPS_SURROUNDINGS);
}

// A light is as bright as if it had no size.
LightSample sample_light(Light light, bool is_sun, vec3 position) {
    vec3 offset = is_sun ? light.toward_light : light.position - position;
    float distance2 = max(dot(offset, offset), 1e-12);
    vec3 direction = offset * inversesqrt(distance2);
    float falloff = is_sun ? 1.0 : lamp_falloff(light, direction, distance2);
    return LightSample(direction, is_sun ? ENDLESS : sqrt(distance2), light.color * falloff, 0.0,
                       light.casts_shadows != 0 ? STOPS_LAMPLIGHT : 0);
}

// The ray that tells whether it arrives. For a sun or a lamp it goes to a point of its disc.
TracedRay ray_to(LightSample source, float radius, vec3 origin, vec2 point) {
    float spread = source.distance < ENDLESS ? radius / source.distance : radius;
    vec3 aside = space_around(source.direction) * vec3(on_circle(point.y) * sqrt(point.x), 0.0);
    float limit = source.distance < ENDLESS ? max(source.distance - radius, 0.0) * 0.999 : ENDLESS;
    return TracedRay(origin, limit, unit(source.direction + aside * spread), source.mask);
}

#endif
