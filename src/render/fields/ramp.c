#include "render/fields/ramp.h"

static const float COOLEST = 1000; // In kelvins.
static const float WHITE = 6500;

// Planck's law at one wavelength, over what white has there.
static float planck(float micrometres, float kelvins) {
    float exponent = 14388 / micrometres;
    return expm1f(exponent / WHITE) / expm1f(exponent / kelvins);
}

static vec3 black_body(float place) {
    float kelvins = COOLEST * powf(WHITE / COOLEST, place);
    vec3 light = {planck(0.63f, kelvins), planck(0.54f, kelvins), planck(0.45f, kelvins)};
    return vec3_scale(light, (0.05f + 0.95f * place) / light.x);
}

vec3 ramp_color(const dio_ramp *ramp, float place) {
    place = place > 0 ? MIN(place, 1) : 0;
    if (ramp->count == 0) {
        return black_body(place);
    }
    float steps = place * (float)(ramp->count - 1);
    size_t below = (size_t)steps;
    size_t above = MIN(below + 1, ramp->count - 1);
    return vec3_mix(vec3_from(ramp->colors + 3 * below), vec3_from(ramp->colors + 3 * above),
                    steps - (float)below);
}
