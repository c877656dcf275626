// Marches a ray through a volume. Each step is integrated exactly for the density that it samples.
#ifndef VOLUME_GLSL
#define VOLUME_GLSL

#include "render/shaders/environment.glsl"
#include "render/shaders/frame.glsl"

// A step crosses one cell, unless the longest side would get fewer steps than the first of these,
// or the ray more than the second.
const float FEWEST_VOLUME_STEPS = 32.0;
const uint MOST_VOLUME_STEPS = 256;

// What a stretch of a volume does to a ray.
struct Passage {
    vec3 light;
    float passed;
    float fog;   // The part of its alpha that shows the fog's colour.
    float depth; // Where `passed` came down to the least that was asked for, if it did.
};

vec3 unpack_cell(uint word) {
    return vec3(ivec3(word & 0xFFFF, word >> 16 & 0xFF, word >> 24));
}

vec3 along_row(address contents, uint cell, uint count, float share) {
    uvec2 words = gather_neighbours(contents, min(cell, count));
    return mix(unpack_cell(words.x), unpack_cell(words.y), share);
}

// The share of the greatest density, of the sun's light and of the surroundings' at a point.
vec3 cell_at(address contents, uvec3 cells, vec3 point) {
    vec3 at = clamp(point - 0.5, vec3(0.0), vec3(ivec3(max(cells, 1) - 1)));
    vec3 share = at - floor(at);
    uvec4 rows = uvec4(round_to_int(vec4(floor(at.yz), ceil(at.yz))));
    rows *= uvec2(cells.x, cells.x * cells.y).xyxy;
    uvec4 firsts = rows.xzxz + rows.yyww + uint(round_to_int(floor(at.x)));
    uint count = cells.x * cells.y * cells.z;
    vec3 cell = mix(mix(along_row(contents, firsts.x, count, share.x),
                        along_row(contents, firsts.y, count, share.x), share.y),
                    mix(along_row(contents, firsts.z, count, share.x),
                        along_row(contents, firsts.w, count, share.x), share.y),
                    share.z);
    return vec3(cell.x * (1.0 / 65535.0), cell.yz * cell.yz * (1.0 / 65025.0));
}

vec3 ramp_at(address contents, Medium medium, float density) {
    uint place = uint(round_to_int(min(density * medium.ramp_scale, 1e3)));
    place = medium.emission > 0.0 ? min(place, VOLUME_RAMP_STEPS - 1) : 0;
    uint start = volume_ramp_start(medium.cells[0] * medium.cells[1] * medium.cells[2]);
    uvec2 words = gather_pair(contents, start + place);
    return vec3(ivec3(words.x & 0xFFFF, words.x >> 16, words.y)) * (1.0 / 65535.0);
}

// The mean over all directions.
vec3 radiance_around() {
    vec3 radiance = FRAME.ambient;
    if (HAS(HAS_SURROUNDINGS)) {
        radiance += 0.5 * (environment_irradiance(FRAME.environment, vec3(0.0, 1.0, 0.0)) +
                           environment_irradiance(FRAME.environment, vec3(0.0, -1.0, 0.0)));
    }
    return radiance;
}

// The part of a span of depths that lies in the box.
vec2 span_in_box(vec3 start, vec3 along, vec3 sides, vec2 span) {
    vec3 rate = 1.0 / mix(along, vec3(1e-20), lessThan(abs(along), vec3(1e-20)));
    vec3 low = -start * rate;
    vec3 high = (sides - start) * rate;
    return vec2(max(max3(min(low, high)), max(span.x, 0.0)), min(-max3(-max(low, high)), span.y));
}

// `fog` is as fog_rate gives it. The march ends once no more than `least` passes.
Passage march_volume(Placement placed, Ray ray, vec2 span, float fog, float least) {
    Medium medium = placed.medium;
    uvec3 cells = uvec3(medium.cells[0], medium.cells[1], medium.cells[2]);
    vec3 sides = vec3(ivec3(cells));
    mat3x4 rows = mat3x4(placed.to_own[0], placed.to_own[1], placed.to_own[2]);
    vec3 start = vec4(ray.origin, 1.0) * rows;
    vec3 along = vec4(ray.direction, 0.0) * rows;
    span = span_in_box(start, along, sides, span);
    start += along * span.x;
    float whole = span.y > span.x ? span.y - span.x : 0.0;
    float stride = max(min(1.0, max3(sides) / FEWEST_VOLUME_STEPS) / max(length(along), 1e-30),
                       whole / float(MOST_VOLUME_STEPS));
    float metres = length(ray.direction);
    float phase = FRAME.phase > 0.0 ? FRAME.phase : 0.5;
    vec3 around = medium.albedo * radiance_around();

    Passage passage = Passage(vec3(0.0), 1.0, 0.0, 0.0);
    float gone = 0.0;
    bool goes_on = whole > 0.0;
    // All lanes take every step, so that they can share their loads.
    for (uint i = 0; i < MOST_VOLUME_STEPS && subgroupAny(goes_on); i++) {
        float part = goes_on ? min(stride, whole - gone) : 0.0;
        float sampled = goes_on ? gone + phase * part : 0.0;
        vec3 cell = cell_at(placed.contents, cells, start + along * sampled);
        float thickness = cell.x * medium.extinction * part * metres;
        float kept = exp(-thickness);
        float stopped = passage.passed * (1.0 - kept);
        vec3 light = stopped * (medium.sunlight * cell.y + around * cell.z);
        if (medium.emission > 0.0) {
            float escaping = thickness > 0.01 ? (1.0 - kept) / thickness : 1.0 - 0.5 * thickness;
            light += ramp_at(placed.contents, medium, cell.x) *
                     (passage.passed * escaping * cell.x * medium.emission * part * metres);
        }
        if (goes_on) {
            float clear = HAS(HAS_FOG) ? exp(-fog * (span.x + sampled)) : 1.0;
            float needed = log(passage.passed / least) / max(thickness, 1e-20);
            passage.depth = span.x + gone + part * saturate(needed);
            passage.light += light * clear;
            passage.fog += stopped * (1.0 - clear);
            passage.passed *= kept;
        }
        gone += stride;
        goes_on = goes_on && gone < whole && passage.passed > least;
    }
    return passage;
}

#endif
