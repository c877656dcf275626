// #include <ramps>: colours along a number from 0 to 1, as display values.
#ifndef INCLUDED_RAMPS
#define INCLUDED_RAMPS

// Through four colours that are evenly spaced.
vec3 rampThrough(float share, vec3 first, vec3 second, vec3 third, vec3 last) {
    vec3 parts = clamp(3.0 * share - vec3(0.0, 1.0, 2.0), 0.0, 1.0);
    return mix(mix(mix(first, second, parts.x), third, parts.y), last, parts.z);
}

vec3 rampFire(float share) {
    return rampThrough(share, vec3(0.0), vec3(0.6, 0.05, 0.1), vec3(1.0, 0.6, 0.05),
                       vec3(1.0, 1.0, 0.85));
}

vec3 rampOcean(float share) {
    return rampThrough(share, vec3(0.02, 0.03, 0.15), vec3(0.05, 0.3, 0.55), vec3(0.2, 0.75, 0.7),
                       vec3(0.95, 1.0, 0.9));
}

// Once around the colour wheel, from red.
vec3 rampHue(float share) {
    return 0.5 + 0.5 * cos(6.2831853 * (share - vec3(0.0, 1.0, 2.0) / 3.0));
}

// From display values to the linear ones that surfaces and light have, and back.
vec3 rampToLinear(vec3 color) {
    return mix(pow((max(color, 0.0) + 0.055) / 1.055, vec3(2.4)), color / 12.92,
               step(color, vec3(0.04045)));
}

vec3 rampToDisplay(vec3 light) {
    return mix(1.055 * pow(max(light, 0.0), vec3(1.0 / 2.4)) - 0.055, light * 12.92,
               step(light, vec3(0.0031308)));
}

#endif
