// Adds a fragment that lies in front of the finished sample to its pixel's list.
#version 460
#extension GL_GOOGLE_include_directive : require
#pragma reads_textures
#include "render/visibility/hardware/coverage.glsl"

layout(early_fragment_tests) in;

BUFFER(ListedFragments, Fragment, 16);

// Counting stops well before it could wrap, and hand out a place twice.
const uint MOST_COUNTED = 1u << 31;

void main() {
    mat2 slopes = weight_slopes();
    uint pixel = pixel_index();
    Sample hit = sample_of(primitive_number);
    if (gl_HelperInvocation || fragment_key() < Keys(WORK.keys).at[pixel] ||
        !is_covered(hit, slopes) || COUNTS.fragments >= MOST_COUNTED) {
        return;
    }
    uint place = atomicAdd(COUNTS.fragments, 1);
    if (place < WORK.fragment_room) {
        uint next = atomicExchange(Numbers(WORK.heads).at[pixel], place + 1);
        ListedFragments(WORK.fragments + 16 * uint64_t(place)).at[0] =
            Fragment(hit, gl_FragCoord.z, next);
    }
}
