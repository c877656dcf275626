// Walking a pixel's list of see-through fragments from the nearest to the farthest.
#ifndef FRAGMENTS_GLSL
#define FRAGMENTS_GLSL

#include "render/shaders/frame.glsl"

// Each of these costs a walk of the whole list, so the layers beyond them are taken in any order.
const uint SORTED_LAYERS = 16;

// Nearer than any fragment.
const Fragment BEFORE_FRAGMENTS = Fragment(Sample(0, 0), 2.0, 0);

// 0 for an empty list, and in a frame that has none.
uint list_head(uint index) {
    return FRAME.heads != 0 ? Words(FRAME.heads).at[index] : 0;
}

Fragment load_fragment(uint link) {
    uvec2 hit = load_pair(FRAME.fragments, 2 * link - 2);
    uvec2 rest = load_pair(FRAME.fragments, 2 * link - 1);
    return Fragment(Sample(hit.x, hit.y), uintBitsToFloat(rest.x), rest.y);
}

// Of two fragments at one depth, the one that was added to the scene later is on top.
bool is_nearer(Fragment a, Fragment b) {
    return a.depth != b.depth         ? a.depth > b.depth
           : a.hit.item != b.hit.item ? a.hit.item > b.hit.item
                                      : a.hit.primitive > b.hit.primitive;
}

// Moves on to the nearest fragment behind `current`. False, leaving it, if there is none.
bool next_fragment(uint head, inout Fragment current) {
    Fragment best = Fragment(Sample(0, 0), -1.0, 0);
    for (uint link = head; link != 0;) {
        Fragment fragment = load_fragment(link);
        if (is_nearer(current, fragment) && is_nearer(fragment, best)) {
            best = fragment;
        }
        link = fragment.next;
    }
    if (best.hit.item != 0) {
        current = best;
    }
    return best.hit.item != 0;
}

#endif
