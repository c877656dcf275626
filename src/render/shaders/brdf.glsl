// The terms of the reflectance model. `alpha` is the square of glTF's roughness.
#ifndef BRDF_GLSL
#define BRDF_GLSL

#include "render/shaders/frame.glsl"

// Below this a highlight from a punctual light is narrower than floats can resolve.
const float SMALLEST_ALPHA = 0.002;

// Schlick, "An Inexpensive BRDF Model for Physically-based Rendering" (1994).
float schlick_weight(float cosine) {
    float complement = 1.0 - cosine;
    return square(square(complement)) * complement;
}

// The distribution of Walter et al., "Microfacet Models for Refraction" (2007), times the
// height-correlated visibility of Heitz, "Understanding the Masking-Shadowing Function" (2014).
float ggx(float alpha, float n_dot_h, float n_dot_v, float n_dot_l) {
    float alpha2 = alpha * alpha;
    float spread = square(saturate(1.0 - n_dot_h * n_dot_h) + n_dot_h * n_dot_h * alpha2);
    float masking = n_dot_l * sqrt(n_dot_v * n_dot_v * (1.0 - alpha2) + alpha2) +
                    n_dot_v * sqrt(n_dot_l * n_dot_l * (1.0 - alpha2) + alpha2);
    return (0.5 / PI) * alpha2 / max(spread * masking, 1e-20);
}

// The same with two widths. Directions are along the grain, across it, and along the normal.
float ggx_anisotropic(vec2 alpha, vec3 half_way, vec3 view, vec3 light) {
    vec3 stretched = half_way / vec3(alpha, 1.0);
    float spread = alpha.x * alpha.y * square(dot(stretched, stretched));
    float masking =
        light.z * length(view * vec3(alpha, 1.0)) + view.z * length(light * vec3(alpha, 1.0));
    return (0.5 / PI) / max(spread * masking, 1e-20);
}

// The distribution of Estevez and Kulla, "Production Friendly Microfacet Sheen BRDF" (2017), times
// the visibility of Neubelt and Pettineo, "Crafting a Next-Gen Material Pipeline" (2013).
float charlie(float alpha, float n_dot_h, float n_dot_v, float n_dot_l) {
    float sine2 = max(1.0 - n_dot_h * n_dot_h, 1e-6);
    float distribution = (2.0 + 1.0 / alpha) * exp2(log2(sine2) * 0.5 / alpha) / (2.0 * PI);
    return distribution / max(4.0 * (n_dot_l + n_dot_v - n_dot_l * n_dot_v), 1e-4);
}

// What brings back the light that a rough surface scatters more than once, given the share
// `single` that a white one returns at once. Fdez-Aguera, "A Multiple-Scattering Microfacet Model
// for Real-Time Image-based Lighting" (2019).
#define MULTIPLE_SCATTERING_GAIN(f0, f90, single)                                                  \
    (1.0 / (1.0 - (1.0 - (single)) * mix(f0, f90, 1.0 / 21.0)))

float reflectance_between(float outer_ior, float inner_ior) {
    return square((inner_ior - outer_ior) / (inner_ior + outer_ior));
}

// The eye's response, in linear sRGB, to light that interferes over a path difference in
// nanometres: the Fourier transform of Gaussians fitted to the CIE curves.
vec3 interference_color(float path, vec3 shift) {
    const vec3 HEIGHTS = vec3(5.4856e-13, 4.4201e-13, 5.2481e-13) / 1.0685e-7;
    const vec3 CENTRES = vec3(1.6810e6, 1.7953e6, 2.2084e6);
    const vec3 VARIANCES = vec3(4.3278e9, 9.3046e9, 6.6121e9);
    const mat3 FROM_XYZ = mat3(3.2404542, -0.9692660, 0.0556434, -1.5371385, 1.8760108, -0.2040259,
                               -0.4985314, 0.0415560, 1.0572252);
    float phase = 2e-9 * PI * path;
    vec3 xyz = HEIGHTS * sqrt(2.0 * PI * VARIANCES) * cos(CENTRES * phase + shift) *
               exp(-phase * phase * VARIANCES);
    // X has a second, blue peak.
    xyz.x += 9.7470e-14 / 1.0685e-7 * sqrt(2.0 * PI * 4.5282e9) * cos(2.2399e6 * phase + shift.x) *
             exp(-phase * phase * 4.5282e9);
    return FROM_XYZ * xyz;
}

// The reflectance of a thin film over a base, to the second order of interference. Belcour and
// Barla, "A Practical Extension to Microfacet Theory for the Modeling of Varying Iridescence"
// (2017).
vec3 thin_film(float film_ior, float thickness, vec3 base_f0, float cosine) {
    film_ior = mix(1.0, max(film_ior, 1.0), smoothstep(0.0, 0.03, thickness));
    float inner_cosine = sqrt(saturate(1.0 - (1.0 - cosine * cosine) / square(film_ior)));
    float top = mix(reflectance_between(1.0, film_ior), 1.0, schlick_weight(cosine));

    vec3 root = sqrt(min(base_f0, 0.9999));
    vec3 base_ior = (1.0 + root) / (1.0 - root);
    vec3 amplitude = (base_ior - film_ior) / (base_ior + film_ior);
    vec3 bottom = mix(amplitude * amplitude, vec3(1.0), schlick_weight(inner_cosine));
    vec3 shift = mix(vec3(PI), vec3(2.0 * PI), lessThan(base_ior, vec3(film_ior)));

    vec3 round_trip = clamp(top * bottom, 1e-5, 0.9999);
    vec3 from_below = square(1.0 - top) * bottom / (1.0 - round_trip);
    vec3 first = (from_below - (1.0 - top)) * 2.0 * sqrt(round_trip);
    float path = 2.0 * film_ior * thickness * inner_cosine;
    return max(top + from_below + first * interference_color(path, shift) +
                   first * sqrt(round_trip) * interference_color(2.0 * path, 2.0 * shift),
               0.0);
}

#endif
