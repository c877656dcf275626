// Asks each function of environment.glsl about a list of directions and roughnesses.
#version 460
#extension GL_GOOGLE_include_directive : require

#include "render/shaders/environment.glsl"

layout(local_size_x = 1) in;

struct Probe {
    vec3 direction; // Its Z serves as n.v.
    float roughness;
    vec3 radiance;
    vec3 irradiance;
    vec3 backdrop;
    vec3 albedos;
};

BUFFER(Probes, Probe, 4);

layout(push_constant, scalar) uniform Arguments {
    Environment environment;
    address probes;
};

void main() {
    Probe probe = Probes(probes).at[gl_WorkGroupID.x];
    if (environment.levels != 0) {
        probe.radiance = environment_radiance(environment, probe.direction, probe.roughness);
        probe.irradiance = environment_irradiance(environment, probe.direction);
        probe.backdrop = environment_backdrop(environment, probe.direction);
    }
    probe.albedos = vec3(specular_albedo(environment, probe.direction.z, probe.roughness),
                         sheen_albedo(environment, probe.direction.z, probe.roughness));
    Probes(probes).at[gl_WorkGroupID.x] = probe;
}
