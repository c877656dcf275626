// The arguments of the hardware rasteriser's shaders, and its keys.
#ifndef HARDWARE_WORK_GLSL
#define HARDWARE_WORK_GLSL

#include "portable/visibility.h"
#include "render/visibility/hardware/work.h"

BUFFER(WorkBuffer, Work, 8);
BUFFER(CountsBuffer, Counts, 4);
BUFFER(WorkItems, Item, 8);
BUFFER(WorkExtents, ItemExtent, 8);
BUFFER(WorkShapes, Shape, 8);
BUFFER(ItemChoices, ItemChoice, 8);
BUFFER(Candidates, Candidate, 16);
BUFFER(Numbers, uint, 4);
BUFFER(Depths, float, 4);
BUFFER(Keys, uint64_t, 8);

layout(push_constant, scalar) uniform Arguments {
    WorkArguments arguments;
};

#define WORK WorkBuffer(arguments.work).at[0]
#define COUNTS CountsBuffer(WORK.counts).at[0]

uint item_group_count() {
    return (WORK.item_count + WORK_GROUP - 1) / WORK_GROUP;
}

uint list_slot(uint small, uint position) {
    return small != 0 ? WORK.list_room - 1 - position : position;
}

uint64_t make_key(float depth, uint primitive_number) {
    // Without its sign, a depth of -0 cannot outrank every other.
    return packUint2x32(uvec2(~primitive_number, floatBitsToUint(depth) & 0x7FFFFFFFu));
}

float key_depth(uint64_t key) {
    return uintBitsToFloat(unpackUint2x32(key).y);
}

uint key_primitive_number(uint64_t key) {
    return ~unpackUint2x32(key).x;
}

Sample sample_of(uint primitive_number) {
    Candidate cluster = Candidates(WORK.candidates).at[primitive_number >> KEY_PRIMITIVE_BITS];
    uint within = primitive_number & ((1u << KEY_PRIMITIVE_BITS) - 1);
    return Sample(cluster.item + 1, cluster.first_primitive + within);
}

#endif
