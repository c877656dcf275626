// Names what a ray hit.
#version 460
#extension GL_GOOGLE_include_directive : require
#extension GL_EXT_ray_tracing : require

#include "render/rays/trace.glsl"

layout(location = 0) rayPayloadInEXT Sample hit;

void main() {
    hit = sample_of(gl_InstanceCustomIndexEXT, gl_PrimitiveID);
    cut_limit(gl_LaunchIDEXT.x, gl_HitTEXT);
}
