// A path's direct light: of the surroundings, every sun and some lamps, one is chosen in proportion
// to what it would bring, and gets the step's one shadow ray.
#ifndef DIRECT_GLSL
#define DIRECT_GLSL

#include "render/paths/path.glsl"
#include "render/shaders/light_sampling.glsl"

const uint LAMP_CANDIDATES = 8;

// The share of the one of two ways to find a direction that has the first density. Veach and
// Guibas, "Optimally Combining Sampling Techniques for Monte Carlo Rendering" (1995).
float power_heuristic(float own, float other) {
    return 1.0 / (1.0 + square(other / own));
}

struct Direct {
    LightSample source;
    float radius;
    vec3 reflected; // By the surface, over the chance of the choice.
};

// Lamps are taken one from each of as many even runs of the list.
LightSample candidate(uint index, vec3 position, vec2 point, float choice, out float radius) {
    Lights lights = FRAME.lights;
    radius = 0.0;
    if (HAS(HAS_SURROUNDINGS) && index == 0) {
        return sample_surroundings(WAVE.sky_table, point);
    }
    index -= HAS(HAS_SURROUNDINGS) ? 1 : 0;
    bool is_sun = !HAS(HAS_LAMPS) || index < lights.sun_count;
    float share = max(float(lights.lamp_count) / LAMP_CANDIDATES, 1.0);
    uint lamp =
        min(uint((float(index - lights.sun_count) + choice) * share), lights.lamp_count - 1);
    Light light; // glslang 12 miscompiles ?: between structs in memory.
    if (is_sun) {
        light = LightList(lights.suns).at[min(index, lights.sun_count)];
    } else {
        light = LightList(lights.lamps).at[lamp];
    }
    LightSample source = sample_light(light, is_sun, position);
    source.light *= is_sun ? 1.0 : share;
    radius = light.radius;
    return source;
}

// `chances` are the lobes', or 0 where no scattered ray follows.
Direct choose_direct(Surface surface, Matter matter, Lobes lobes, vec4 chances, vec2 point,
                     vec2 choice) {
    uint count = (HAS(HAS_SURROUNDINGS) ? 1 : 0) + (HAS(HAS_SUNS) ? FRAME.lights.sun_count : 0) +
                 (HAS(HAS_LAMPS) ? min(FRAME.lights.lamp_count, LAMP_CANDIDATES) : 0);
    Direct chosen = Direct(LightSample(vec3(0.0), 0.0, vec3(0.0), 0.0, 0), 0.0, vec3(0.0));
    float total = 0.0;
    if (count == 0) {
        return chosen;
    }
    // With its test at the end, lavapipe does not run the loop's loads again with no lane active.
    uint index = 0;
    do {
        Direct next;
        next.source = candidate(index, surface.position, point, choice.y, next.radius);
        vec3 direction = next.source.direction;
        next.reflected = scatter(matter, lobes, direction) * next.source.light;
        if (next.source.density > 0.0) {
            // Scattered rays alone find the surroundings through glass.
            bool reflects = dot(direction, matter.normal) > 0.0;
            float scattered = scatter_density(matter, lobes, chances, direction);
            next.reflected *= reflects ? power_heuristic(next.source.density, scattered) : 0.0;
        }
        float weight = mean3(next.reflected);
        if (weight > 0.0) {
            total += weight;
            float chance = weight / total;
            bool takes = choice.x < chance;
            choice.x = takes ? choice.x / chance : (choice.x - chance) / (1.0 - chance);
            chosen = takes ? next : chosen;
        }
    } while (++index < count);
    chosen.reflected *= total / max(mean3(chosen.reflected), 1e-30);
    return chosen;
}

#endif
