// Reading memory 64 bits at a time. On a CPU a load whose address differs between lanes costs by
// the element, whatever its size, and such loads are most of what shading costs there.
#ifndef WORDS_GLSL
#define WORDS_GLSL

#extension GL_KHR_shader_subgroup_ballot : require

#include "portable/portable.h"
#include "render/shaders/fused.glsl"

BUFFER(Words, uint, 4);
BUFFER(Floats, float, 4);
BUFFER(WordPairs, uint64_t, 8);

// Whether the device is a CPU, whose 64-bit loads need no alignment.
layout(constant_id = 8) const bool ON_CPU = false;

// The subgroup's size where a load that all lanes agree on is one scalar instruction, and otherwise
// 0. There, eight such loads and their merging take a third of the time of one gather.
layout(constant_id = 9) const uint SCALAR_LANES = 0;

#ifdef GL_COMPUTE_SHADER
// lavapipe finds gl_LocalInvocationIndex by two dozen divisions.
uint own_invocation() {
    return SCALAR_LANES != 0 ? gl_SubgroupID * SCALAR_LANES + gl_SubgroupInvocationID
                             : gl_LocalInvocationIndex;
}

// Where scalar loads pay, the first active lane's value, and otherwise the lane's own. A loop that
// goes on until the two are equal serves each of the subgroup's values once.
uint next_shared(uint value) {
    return SCALAR_LANES != 0 ? subgroupBroadcastFirst(value) : value;
}
#endif

// `base` is a multiple of 8.
uvec2 load_pair(address base, uint pair) {
    return unpackUint2x32(WordPairs(base).at[pair]);
}

vec2 load_float_pair(address base, uint pair) {
    return uintBitsToFloat(load_pair(base, pair));
}

vec4 load_vec4(address base, uint index) {
    return vec4(load_float_pair(base, 2 * index), load_float_pair(base, 2 * index + 1));
}

void store_pair(address base, uint pair, uvec2 words) {
    WordPairs(base).at[pair] = packUint2x32(words);
}

void store_vec4(address base, uint index, vec4 value) {
    store_pair(base, 2 * index, floatBitsToUint(value.xy));
    store_pair(base, 2 * index + 1, floatBitsToUint(value.zw));
}

// The word at an index, and the one after it.
uvec2 load_neighbours(address base, uint word) {
    if (ON_CPU) {
        return load_pair(base + 4 * uint64_t(word), 0);
    }
    return uvec2(Words(base).at[word], Words(base).at[word + 1]);
}

// The gather_ functions are the load_ ones, taken lane by lane where that is faster. They load for
// inactive lanes too, so `base` must be the same in all lanes, and the index in range in all of
// them: clamp it in the expression that is passed.
#ifdef GL_COMPUTE_SHADER
#define LOAD_FOR_LANE(lane)                                                                        \
    WordPairs(base + stride * uint64_t(subgroupBroadcast(index, lane))).at[0]
#define MERGE_LANE(lane) pair = mix(pair, LOAD_FOR_LANE(lane), gl_SubgroupInvocationID == lane)

uvec2 load_by_lane(address base, uint index, uint64_t stride) {
    uint64_t pair = LOAD_FOR_LANE(0);
    MERGE_LANE(1);
    MERGE_LANE(2);
    MERGE_LANE(3);
    if (SCALAR_LANES > 4) {
        MERGE_LANE(4);
        MERGE_LANE(5);
        MERGE_LANE(6);
        MERGE_LANE(7);
    }
    return unpackUint2x32(pair);
}
#else
// Other stages may lack subgroups, and have no scalar lanes.
#define load_by_lane(base, index, stride) uvec2(0)
#endif

uvec2 gather_pair(address base, uint pair) {
    return SCALAR_LANES != 0 ? load_by_lane(base, pair, 8) : load_pair(base, pair);
}

uvec2 gather_neighbours(address base, uint word) {
    return SCALAR_LANES != 0 ? load_by_lane(base, word, 4) : load_neighbours(base, word);
}

#endif
