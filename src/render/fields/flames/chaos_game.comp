// Each invocation walks one point through functions that are chosen at random, and counts it in the
// cell under each step. The sums are integers, so their order makes no difference.
#version 460
#extension GL_GOOGLE_include_directive : require
#extension GL_EXT_control_flow_attributes : require
#extension GL_EXT_shader_atomic_int64 : require
#extension GL_KHR_shader_subgroup_shuffle : require

#include "portable/rounding.h"
#include "render/fields/flames/tally.glsl"
#include "render/shaders/words.glsl"

layout(local_size_x = FLAME_GROUP) in;
layout(constant_id = 0) const uint KINDS_0 = 0;
layout(constant_id = 1) const uint KINDS_1 = 0;
layout(constant_id = 2) const uint KINDS_2 = 0;
layout(constant_id = 3) const uint KINDS_3 = 0;

layout(push_constant, scalar) uniform Arguments {
    ChaosPass pass;
};

BUFFER(Walkers, Walker, 8);

#define FLAME_HAS(feature) ((KINDS_3 & (feature)) != 0)

// On a CPU each lane keeps one function's column, since a shuffle is one instruction and a gather
// is dozens.
const uint HELD_FEATURES = uint(SCALAR_LANES == HELD_FUNCTIONS) * KINDS_3;
const bool HOLDS_TABLE = (HELD_FEATURES & FLAME_FITS_REGISTERS) != 0;
float held[HELD_WORDS];

uint random_state;
uint random_stream;

// From 0 up to 1. Each walker has a linear congruential sequence of its own, whose bits are mixed.
float random() {
    random_state = random_state * 747796405u + random_stream;
    uint bits = (random_state ^ random_state >> 15) * 0x2C1B3C6Du;
    return uintBitsToFloat(0x3F800000u | bits >> 9) - 1.0;
}

struct Function {
    uint column;
    bool is_final;
};

// All lanes must call this together.
float word_of(Function function, uint row) {
    if (HOLDS_TABLE && !function.is_final) {
        return subgroupShuffle(held[min(row, HELD_WORDS - 1)], function.column);
    }
    return Floats(pass.table).at[row * pass.table_columns + function.column];
}

vec2 pair_of(Function function, uint row) {
    return vec2(word_of(function, row), word_of(function, row + 1));
}

mat3x2 map_of(Function function, uint row) {
    return mat3x2(pair_of(function, row), pair_of(function, row + 2), pair_of(function, row + 4));
}

vec2 mapped(mat3x2 map, vec2 point) {
    return mad(map[0], point.x, mad(map[1], point.y, map[2]));
}

#include "render/fields/flames/variations.glsl"

// A point is its place and then its colour.
vec3 apply(Function function, vec3 point) {
    mat3x2 first_map = map_of(function, FUNCTION_AFFINE);
    vec2 place = vary(function, mapped(first_map, point.xy), first_map);
    if (FLAME_HAS(FLAME_HAS_POST)) {
        place = mapped(map_of(function, FUNCTION_POST), place);
    }
    vec2 coloring = pair_of(function, FUNCTION_COLOR_KEPT);
    return vec3(place, fma(point.z, coloring.x, coloring.y));
}

uint choose_after(uint last) {
    float place = random() * float(pass.function_count);
    uint entry = min(round_to_int(floor(place)), pass.function_count - 1);
    uvec2 choice = gather_pair(pass.choices, last * pass.function_count + entry);
    return fract(place) < uintBitsToFloat(choice.x) ? entry : choice.y;
}

void add_to_cell(uint cell, uvec4 sums) {
    WordPairs pairs = WordPairs(pass.cells + uint64_t(cell) * FLAME_CELL_BYTES);
    bool is_full = unpackUint2x32(atomicAdd(pairs.at[1], packUint2x32(sums.ba))).y > FULL_CELL;
    atomicAdd(pairs.at[is_full ? 1 : 0], is_full ? -packUint2x32(sums.ba) : packUint2x32(sums.rg));
}

// In the list, the first step after the fuse overwrites the fuse's.
void count_point(vec3 point, bool counts, uint step) {
    vec2 cell =
        floor(vec2(fma(pass.to_column.x, point.x, fma(pass.to_column.y, point.y, pass.to_column.z)),
                   fma(pass.to_row.x, point.x, fma(pass.to_row.y, point.y, pass.to_row.z))));
    uint shade = round_to_int(floor(clamp(point.z, 0.0, 1.0) * float(FLAME_PALETTE_SIZE)));
    shade = min(shade, FLAME_PALETTE_SIZE - 1);
    vec2 size = vec2(pass.width, pass.height);
    counts = counts && all(greaterThanEqual(vec4(cell, size - 1.0 - cell), vec4(0.0)));
    uvec2 place = round_to_int(cell);
    uint index = counts ? place.y * pass.width + place.x : pass.width * pass.height;
    if (FLAME_HAS(FLAME_LISTS_POINTS)) {
        uint row = (max(step, pass.fuse_steps) - pass.fuse_steps) * gl_NumWorkGroups.x;
        store_pair(pass.points, (row + gl_WorkGroupID.x) * FLAME_GROUP + own_invocation(),
                   uvec2(index, shade));
    } else if (counts) {
        add_to_cell(index, unpack_tally(load_pair(pass.palette, shade)));
    }
}

void main() {
    uint index = gl_WorkGroupID.x * FLAME_GROUP + own_invocation();
    Walker walker = Walkers(pass.walkers).at[index];
    random_state = walker.age == 0 ? walker.random + index * 0x9E3779B9u : walker.random;
    random_stream = 2 * index * 0x85EBCA6Bu + 1;
    if (HOLDS_TABLE) {
        [[unroll]] for (uint row = 0; row < HELD_WORDS; row++) {
            held[row] = Floats(pass.table).at[row * pass.table_columns + gl_SubgroupInvocationID];
        }
    }
    vec3 point = vec3(walker.place, walker.color);
    uint last = min(walker.function, pass.function_count - 1); // The flame may have changed.
    uint age = walker.age;
    for (uint step = 0; step < pass.fuse_steps + pass.steps; step++) {
        // Some functions fling a point away, and some let it drift.
        if (age == 0 || !(abs(point.x) + abs(point.y) < 1e10)) {
            point = vec3(2.0 * vec2(random(), random()) - 1.0, age == 0 ? random() : point.z);
        }
        last = choose_after(last);
        Function function = Function(last, false);
        point = apply(function, point);
        bool counts = age >= WALKER_FUSE;
        if (FLAME_HAS(FLAME_HAS_HIDDEN_POINTS)) {
            float visibility = word_of(function, FUNCTION_VISIBILITY);
            counts = random() < visibility && counts;
        }
        count_point(FLAME_HAS(FLAME_HAS_FINAL) ? apply(Function(pass.function_count, true), point)
                                               : point,
                    counts, step);
        age = age < WALKER_LIFE ? age + 1 : 0;
    }
    Walkers(pass.walkers).at[index] = Walker(point.xy, point.z, last, random_state, age);
}
