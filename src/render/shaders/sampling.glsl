// Choosing directions in proportion to the lobes that scatter() evaluates.
#ifndef SAMPLING_GLSL
#define SAMPLING_GLSL

#include "render/shaders/lobes.glsl"

// With the normal as its third column. Duff et al., "Building an Orthonormal Basis, Revisited"
// (2017).
mat3 space_around(vec3 normal) {
    float side = normal.z < 0.0 ? -1.0 : 1.0;
    float a = -1.0 / (side + normal.z);
    float b = normal.x * normal.y * a;
    return mat3(1.0 + side * normal.x * normal.x * a, side * b, -side * normal.x, b,
                side + normal.y * normal.y * a, -normal.y, normal);
}

vec2 on_circle(float turn) {
    return vec2(cos(2.0 * PI * turn), sin(2.0 * PI * turn));
}

// Around +Z, with a density of z / pi.
vec3 cosine_direction(vec2 point) {
    return vec3(on_circle(point.y) * sqrt(point.x), sqrt(1.0 - point.x));
}

// A microfacet that the view sees. Dupuy and Benyoub, "Sampling Visible GGX Normals with Spherical
// Caps" (2023).
vec3 visible_normal(vec2 alphas, vec3 view, vec2 point) {
    vec3 stretched = unit(view * vec3(alphas, 1.0));
    float z = (1.0 - point.x) * (1.0 + stretched.z) - stretched.z;
    vec3 cap = vec3(on_circle(point.y) * sqrt(saturate(1.0 - z * z)), z);
    return unit((cap + stretched) * vec3(alphas, 1.0));
}

// A GGX lobe in its own space.
struct Gloss {
    mat3 space;
    vec2 alphas;
    vec3 view;
};

Gloss gloss_in(mat3 space, vec2 alphas, vec3 view) {
    vec3 seen = view * space;
    return Gloss(space, alphas, vec3(seen.xy, max(seen.z, 1e-3)));
}

Gloss base_gloss(Matter matter, vec3 view) {
    if (MATTER_USES(matter, USES_ANISOTROPY) && dot(matter.grain, matter.grain) > 0.0) {
        return gloss_in(grain_space(matter), anisotropic_alphas(matter.factors), view);
    }
    return gloss_in(space_around(matter.normal), vec2(alpha_of(matter.factors.roughness)), view);
}

Gloss coat_gloss(Matter matter, vec3 view) {
    return gloss_in(space_around(matter.clearcoat_normal),
                    vec2(alpha_of(matter.factors.clearcoat_roughness)), view);
}

// The density of the view's reflection in a visible normal, which is the BRDF for light from
// overhead. It takes the same steps as scatter(), so that at a mirror's sharp peak their rounding
// cancels.
float reflection_density(Gloss gloss, vec3 half_way) {
    if (MAY_USE(USES_ANISOTROPY) && gloss.alphas.x != gloss.alphas.y) {
        return ggx_anisotropic(gloss.alphas, half_way * gloss.space, gloss.view,
                               vec3(0.0, 0.0, 1.0));
    }
    return ggx(gloss.alphas.y, dot(gloss.space[2], half_way), gloss.view.z, 1.0);
}

// The chances of the diffuse, specular, clearcoat and transmitted lobes.
vec4 lobe_chances(Lobes lobes) {
    vec4 shares = vec4(mean3(lobes.diffuse + lobes.sheen * lobes.sheen_albedo),
                       mean3(lobes.specular_albedo), lobes.coat_albedo, mean3(lobes.transmitted));
    // A highlight can be far brighter than its share of even light.
    shares.y = shares.y > 0.0 ? max(shares.y, 0.25 * shares.x) : 0.0;
    return shares / max(dot(shares, vec4(1.0)), 1e-20);
}

// The density with which the three reflecting lobes together choose a direction.
float scatter_density(Matter matter, Lobes lobes, vec4 chances, vec3 direction) {
    vec3 half_way = unit(direction + lobes.view);
    Gloss base = base_gloss(matter, lobes.view);
    float density = chances.x * saturate(dot(matter.normal, direction)) * (1.0 / PI) +
                    chances.y * reflection_density(base, half_way);
    if (MATTER_USES(matter, USES_CLEARCOAT)) {
        Gloss coat = coat_gloss(matter, lobes.view);
        density += chances.z * reflection_density(coat, half_way);
    }
    return density;
}

// Picks a lobe by `point.x`, and stretches what is left of that to 0 to 1 again.
uint choose_lobe(vec4 chances, inout vec2 point) {
    vec3 ends = vec3(chances.x, chances.x + chances.y, chances.x + chances.y + chances.z);
    uint lobe = point.x < ends.x ? 0 : point.x < ends.y ? 1 : point.x < ends.z ? 2 : 3;
    vec2 span = lobe == 0   ? vec2(0.0, chances.x)
                : lobe == 1 ? vec2(ends.x, chances.y)
                : lobe == 2 ? vec2(ends.y, chances.z)
                            : vec2(ends.z, chances.w);
    point.x = min((point.x - span.x) / max(span.y, 1e-20), 0.9999999);
    return lobe;
}

const uint DIFFUSE_LOBE = 0;
const uint SPECULAR_LOBE = 1;
const uint CLEARCOAT_LOBE = 2;
const uint TRANSMITTED_LOBE = 3;

// For the diffuse lobe a direction, and for the others a microfacet's normal.
vec3 sample_lobe(Matter matter, vec3 view, uint lobe, vec2 point) {
    Gloss gloss = base_gloss(matter, view);
    if (MAY_USE(USES_CLEARCOAT) && lobe == CLEARCOAT_LOBE) {
        gloss = coat_gloss(matter, view);
    }
    return gloss.space * (lobe == DIFFUSE_LOBE ? cosine_direction(point)
                                               : visible_normal(gloss.alphas, gloss.view, point));
}

#endif
