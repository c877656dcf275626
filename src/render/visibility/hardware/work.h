// What the hardware rasteriser's host code and shaders share. It compiles as both C and GLSL.
//
// The clusters of the items that a view may show are numbered in order of item, by a prefix sum.
// A pixel holds one 64-bit key: its depth above the complement of (cluster number, primitive).
// The greatest key is then the nearest surface, and of equally near ones the lowest item's lowest
// primitive, in whatever order they were drawn.
#ifndef HARDWARE_WORK_H
#define HARDWARE_WORK_H

#include "portable/geometry.h"
#include "portable/view.h"

CONSTANT(WORK_GROUP, 128); // The largest that every device allows.
CONSTANT(MOST_GROUPS, 65535);

CONSTANT(KEY_PRIMITIVE_BITS, 7);
CONSTANT(MOST_VIEW_CLUSTERS, 1 << (32 - KEY_PRIMITIVE_BITS));

// Clusters are sorted into lists by the pipeline that draws them.
CONSTANT(LIST_ONE_SIDED, 0);
CONSTANT(LIST_TWO_SIDED, 1);
CONSTANT(LIST_MASKED, 2);
CONSTANT(LIST_SEE_THROUGH, 3);
CONSTANT(LISTS, 4);

// Every cluster of a draw runs as many vertices as the largest could have, so small ones get a draw
// of their own. Full clusters fill a list from its start, and small ones from its end.
CONSTANT(SMALL_CLUSTER_PRIMITIVES, 16);
CONSTANT(CLUSTER_SIZES, 2);

// The early phase draws what the last frame does not hide; the late one, whatever of the rest is
// not hidden by that.
CONSTANT(PHASE_EARLY, 0);
CONSTANT(PHASE_LATE, 1);
CONSTANT(PHASES, 2);
CONSTANT(DRAWS, (PHASES) * (LISTS) * (CLUSTER_SIZES));

FUNCTION uint draw_index(uint phase, uint list, uint small) {
    return (phase * LISTS + list) * CLUSTER_SIZES + small;
}

STRUCT(DrawCounts) {
    uint vertices;
    uint instances;
    uint first_vertex;
    uint first_instance;
};

STRUCT(Counts) {
    uint clusters;  // That were numbered.
    uint fragments; // That were offered, whether or not there was room.
    uint cluster_groups[3];
    DrawCounts draws[DRAWS];
};

STRUCT(ItemChoice) {
    uint first_cluster; // Of the chosen level.
    uint end;           // The number after its last cluster's, counted from its workgroup's first.
};

// By cluster number. A list's entry is twice this number, plus 1 for the second triangles of quads.
STRUCT(Candidate) {
    uint item;
    uint postponed; // For the late phase: the index of the mesh's cluster plus 1. Otherwise 0.
    uint first_primitive;
    uint primitive_count;
};

// A cell of the pyramid holds the farthest depth of 4x4 cells, or pixels, of the level below.
CONSTANT(PYRAMID_SHIFT, 2);
CONSTANT(PYRAMID_FAN, 1 << PYRAMID_SHIFT);

FUNCTION uint pyramid_reduce(uint side) {
    return (side + PYRAMID_FAN - 1u) >> PYRAMID_SHIFT;
}

STRUCT(PyramidStep) {
    address from;
    address to;
    uint width; // Of `from`.
    uint height;
};

// One view's work.
STRUCT(Work) {
    View view;
    View last_view; // That the pyramid shows in the early phase.
    address items;
    address extents;
    address materials;
    address counts;
    address choices;    // ItemChoice[]
    address group_ends; // uint[]: the number after the last cluster of each workgroup of items.
    address candidates;
    address lists[LISTS];
    address pyramid; // float[]: its levels, finest first.
    address keys;    // uint64_t[], which become the samples.
    address depths;
    address heads;
    address fragments;
    vec2 area_low; // The pixels that are drawn.
    vec2 area_high;
    uint item_count;
    uint list_room;
    uint fragment_room;
    uint for_shadow;
    uint two_phases;
    uint unused;
};

STRUCT(WorkArguments) {
    address work;
    uint phase;
    uint list;
    uint small;
    uint unused;
};

#endif
