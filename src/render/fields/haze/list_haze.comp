// Makes the tiles' lists on the device. An entry is an imprint's depth above its index.
#version 460
#extension GL_GOOGLE_include_directive : require

#include "portable/haze.h"
#include "render/shaders/words.glsl"

layout(local_size_x = HAZE_GROUP) in;
layout(constant_id = 0) const uint STEP = LISTS_COUNT;

layout(push_constant, scalar) uniform Arguments {
    ListsPass pass;
};

BUFFER(Reaches, Reach, 16);

layout(buffer_reference, scalar, buffer_reference_align = 8) coherent buffer Entries {
    uint64_t at[];
};

shared uint64_t span_sums[HAZE_GROUP];

// Counts an imprint in each of its tiles. When filling, the counts are where to write.
void deal() {
    uint index = gl_WorkGroupID.y * HAZE_GROUP_ROW * HAZE_GROUP + gl_GlobalInvocationID.x;
    if (index >= pass.reach_count) {
        return;
    }
    Reach reach = Reaches(pass.reaches).at[index];
    for (uint y = reach.first_tile >> 16; reach.depth != 0 && y <= reach.last_tile >> 16; y++) {
        for (uint x = reach.first_tile & 0xFFFF; x <= (reach.last_tile & 0xFFFF); x++) {
            uint place = atomicAdd(Words(pass.counts).at[y * pass.tiles_across + x], 1);
            if (STEP == LISTS_FILL) {
                Entries(pass.entries).at[place] = packUint2x32(uvec2(index, reach.depth));
            }
        }
    }
}

// One workgroup, whose invocations each take a span of the tiles.
void place_lists() {
    uint lane = gl_LocalInvocationIndex;
    uint span = pass.tile_count / HAZE_GROUP + 1;
    uint end = min((lane + 1) * span, pass.tile_count + 1);
    uint64_t sum = 0;
    for (uint tile = lane * span; tile < end; tile++) {
        sum += Words(pass.counts).at[tile];
    }
    span_sums[lane] = sum;
    barrier();
    sum = 0;
    for (uint earlier = 0; earlier < lane; earlier++) {
        sum += span_sums[earlier];
    }
    for (uint tile = lane * span; tile < end; tile++) {
        uint count = Words(pass.counts).at[tile];
        Words(pass.counts).at[tile] = Words(pass.starts).at[tile] = uint(sum);
        sum += count;
    }
    if (lane == HAZE_GROUP - 1) {
        WordPairs(pass.total).at[0] = sum;
    }
}

// A bitonic sort whose every exchange puts the smaller first, so that it suits any length.
void sort_tile() {
    uint tile = gl_WorkGroupID.y * pass.tiles_across + gl_WorkGroupID.x;
    uint start = Words(pass.starts).at[tile];
    uint count = Words(pass.starts).at[tile + 1] - start;
    Entries entries = Entries(pass.entries);
    for (uint run = 1; run < count; run *= 2) {
        for (uint gap = run; gap > 0; gap /= 2) {
            for (uint pair = gl_LocalInvocationIndex; pair < count; pair += HAZE_GROUP) {
                uint low = 2 * pair - (pair & (gap - 1));
                uint high = low ^ (gap == run ? 2 * run - 1 : gap);
                if (high < count) {
                    uint64_t a = entries.at[start + low];
                    uint64_t b = entries.at[start + high];
                    entries.at[start + low] = min(a, b);
                    entries.at[start + high] = max(a, b);
                }
            }
            memoryBarrierBuffer();
            barrier();
        }
    }
}

void main() {
    if (STEP == LISTS_PLACE) {
        place_lists();
    } else if (STEP == LISTS_SORT) {
        sort_tile();
    } else {
        deal();
    }
}
