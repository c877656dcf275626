// How a piece of matter scatters light towards the eye: its lobes, weighted so that together they
// return no more light than they receive, and white matter loses none.
#ifndef LOBES_GLSL
#define LOBES_GLSL

#include "render/shaders/brdf.glsl"
#include "render/shaders/environment.glsl"
#include "render/shaders/matter.glsl"

struct Lobes {
    vec3 view;
    float n_dot_v;
    vec3 diffuse;
    vec3 transmitted;
    vec3 f0; // These two include the gain for multiple scattering.
    vec3 f90;
    vec3 specular_albedo;
    vec3 sheen;
    float sheen_albedo;
    float coat_n_dot_v;
    float coat_albedo;
};

const float COAT_F0 = 0.04;

// The reflectance head-on that gives a thin film's colour at this angle, by Schlick's formula.
vec3 iridescent_f0(Factors factors, vec3 f0, float n_dot_v) {
    vec3 film = thin_film(factors.iridescence_ior, factors.iridescence_thickness, f0, n_dot_v);
    float grazing = min(schlick_weight(n_dot_v), 0.9999);
    return clamp((film - grazing) / (1.0 - grazing), 0.0, 1.0);
}

void weigh_base(Matter matter, inout Lobes lobes) {
    Factors factors = matter.factors;
    vec3 metal_f0 = min(factors.base_color.rgb, 1.0);
    vec3 f0 = vec3(0.04);
    vec3 f90 = vec3(1.0);
    if (MAY_USE(USES_SPECULAR)) {
        f90 = vec3(factors.specular);
        f0 = min(reflectance_between(1.0, factors.ior) * factors.specular_color, 1.0) * f90;
    }
    if (MATTER_USES(matter, USES_IRIDESCENCE) && factors.iridescence_thickness > 0.0) {
        vec3 film = iridescent_f0(factors, mix(f0, metal_f0, factors.metallic), lobes.n_dot_v);
        f0 = mix(f0, film, factors.iridescence);
        metal_f0 = mix(metal_f0, film, factors.iridescence);
    }
    vec2 albedo = specular_albedo(FRAME.environment, lobes.n_dot_v, factors.roughness);
    vec3 gain = MULTIPLE_SCATTERING_GAIN(f0, f90, albedo.x + albedo.y);
    vec3 metal_gain = MULTIPLE_SCATTERING_GAIN(metal_f0, vec3(1.0), albedo.x + albedo.y);
    lobes.f0 = mix(f0 * gain, metal_f0 * metal_gain, factors.metallic);
    lobes.f90 = mix(f90 * gain, metal_gain, factors.metallic);
    lobes.specular_albedo = lobes.f0 * albedo.x + lobes.f90 * albedo.y;

    float entering = 1.0 - max3((f0 * albedo.x + f90 * albedo.y) * gain);
    lobes.diffuse = factors.base_color.rgb * ((1.0 - factors.metallic) * max(entering, 0.0));
    lobes.transmitted = vec3(0.0);
    if (MAY_USE(USES_TRANSMISSION)) {
        lobes.transmitted = lobes.diffuse * factors.transmission;
        lobes.diffuse -= lobes.transmitted;
    }
}

// Dims what lies under a layer that takes a share of the light.
void cover(inout Lobes lobes, float taken) {
    float left = 1.0 - taken;
    lobes.diffuse *= left;
    lobes.transmitted *= left;
    lobes.f0 *= left;
    lobes.f90 *= left;
    lobes.specular_albedo *= left;
    lobes.sheen *= left;
}

// A shading normal can face away from the eye, which no lobe is defined for.
float view_cosine(vec3 normal, vec3 view) {
    return clamp(dot(normal, view), 1e-3, 1.0);
}

Lobes lobes_of(Matter matter, vec3 view) {
    Lobes lobes;
    lobes.view = view;
    lobes.n_dot_v = view_cosine(matter.normal, view);
    lobes.sheen = vec3(0.0);
    lobes.sheen_albedo = lobes.coat_albedo = lobes.coat_n_dot_v = 0.0;
    weigh_base(matter, lobes);
    Factors factors = matter.factors;
    if (MATTER_USES(matter, USES_SHEEN)) {
        lobes.sheen_albedo =
            sheen_albedo(FRAME.environment, lobes.n_dot_v, factors.sheen_roughness);
        cover(lobes, saturate(max3(factors.sheen_color)) * lobes.sheen_albedo);
        lobes.sheen = factors.sheen_color;
    }
    if (MATTER_USES(matter, USES_CLEARCOAT)) {
        lobes.coat_n_dot_v = view_cosine(matter.clearcoat_normal, view);
        vec2 albedo =
            specular_albedo(FRAME.environment, lobes.coat_n_dot_v, factors.clearcoat_roughness);
        lobes.coat_albedo = factors.clearcoat * (COAT_F0 * albedo.x + albedo.y);
        cover(lobes, lobes.coat_albedo);
    }
    return lobes;
}

float alpha_of(float roughness) {
    return max(roughness * roughness, SMALLEST_ALPHA);
}

// Along the grain and across it.
vec2 anisotropic_alphas(Factors factors) {
    float alpha = alpha_of(factors.roughness);
    return vec2(mix(alpha, 1.0, dot(factors.anisotropy, factors.anisotropy)), alpha);
}

// Along the grain, across it, and along the normal.
mat3 grain_space(Matter matter) {
    vec3 across = unit(cross(matter.normal, matter.grain));
    return mat3(cross(across, matter.normal), across, matter.normal);
}

// An index of 1 bends nothing, however rough the surface.
float bending_share(Factors factors) {
    return saturate(2.0 * factors.ior - 2.0);
}

// The BRDF times the cosine, for light from one direction.
vec3 scatter(Matter matter, Lobes lobes, vec3 toward_light) {
    Factors factors = matter.factors;
    float alpha = alpha_of(factors.roughness);
    float facing = dot(matter.normal, toward_light);
    float n_dot_l = saturate(facing);
    vec3 half_way = unit(toward_light + lobes.view);
    float n_dot_h = dot(matter.normal, half_way);
    float grazing = schlick_weight(saturate(dot(lobes.view, half_way)));

    float highlight;
    if (MATTER_USES(matter, USES_ANISOTROPY) && dot(matter.grain, matter.grain) > 0.0) {
        mat3 space = grain_space(matter);
        highlight = ggx_anisotropic(anisotropic_alphas(factors), half_way * space,
                                    vec3((lobes.view * space).xy, lobes.n_dot_v),
                                    vec3((toward_light * space).xy, n_dot_l));
    } else {
        highlight = ggx(alpha, n_dot_h, lobes.n_dot_v, n_dot_l);
    }
    vec3 sum = lobes.diffuse * (1.0 / PI) + mix(lobes.f0, lobes.f90, grazing) * highlight;
    if (MATTER_USES(matter, USES_SHEEN)) {
        float sheen_alpha = max(square(factors.sheen_roughness), 0.005);
        sum += lobes.sheen * charlie(sheen_alpha, n_dot_h, lobes.n_dot_v, n_dot_l);
    }
    sum *= n_dot_l;

    if (MATTER_USES(matter, USES_CLEARCOAT)) {
        float coat_n_dot_l = saturate(dot(matter.clearcoat_normal, toward_light));
        sum += factors.clearcoat * mix(COAT_F0, 1.0, grazing) * coat_n_dot_l *
               ggx(alpha_of(factors.clearcoat_roughness), dot(matter.clearcoat_normal, half_way),
                   lobes.coat_n_dot_v, coat_n_dot_l);
    }
    if (MATTER_USES(matter, USES_TRANSMISSION) && facing < 0.0) {
        // Light from behind makes the highlight that its mirror image would.
        vec3 through = unit(reflect(toward_light, matter.normal) + lobes.view);
        float spread = max(alpha * bending_share(factors), SMALLEST_ALPHA);
        sum -= lobes.transmitted * facing *
               ggx(spread, dot(matter.normal, through), lobes.n_dot_v, -facing);
    }
    return sum;
}

#endif
