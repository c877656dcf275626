// Replaces each pixel's key with its sample, and writes its depth if that is wanted.
#version 460
#extension GL_GOOGLE_include_directive : require
#include "render/visibility/hardware/work.glsl"

layout(local_size_x = WORK_GROUP) in;

void main() {
    uvec2 pixel = gl_GlobalInvocationID.xy;
    if (pixel.x >= WORK.view.width) {
        return;
    }
    uint index = pixel.y * WORK.view.width + pixel.x;
    uint64_t key = Keys(WORK.keys).at[index];
    if (key != 0) {
        Sample hit = sample_of(key_primitive_number(key));
        Keys(WORK.keys).at[index] = packUint2x32(uvec2(hit.item, hit.primitive));
    }
    if (WORK.depths != 0) {
        Depths(WORK.depths).at[index] = key_depth(key);
    }
}
