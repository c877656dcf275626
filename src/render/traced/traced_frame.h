// What the shaders of the ray-traced effects are given. Pictures have an element for each pixel.
#ifndef TRACED_FRAME_H
#define TRACED_FRAME_H

#include "portable/view.h"

// What each pixel shows, in four pictures.
STRUCT(Guides) {
    address shapes;     // Depth; normal and roughness in bytes.
    address owners;     // Item plus 1; motion in halves.
    address origins;    // A vec4: where its rays start, and its depth in the frame before.
    address directions; // A vec4: one of the glossy lobe.
};

// A signal is two vec4s in halves. Shadows hold the light that arrives, and that which would in the
// open. Bounces hold the diffuse and the glossy: the light from what is near, and the share of the
// surroundings that that leaves.
STRUCT(Signal) {
    address raw;
    address history; // The mean over the frames,
    address next_history;
    address ages; // and their number in a word, with why any were dropped above it.
    address next_ages;
};

STRUCT(TracedFrame) {
    Guides guides;
    Guides earlier_guides; // Whose `shapes` are 0 if there is no history.
    address item_history;  // ItemHistory[]; 0 if nothing has moved.
    address light_indices; // For each slot of the scene's lights, its index, suns first.
    address earlier_reservoirs;
    address first_reservoirs; // After temporal reuse.
    address reservoirs;
    address shadow_rays;
    address sky_rays;
    address sky_table;
    address path_light; // Two pictures of vec4s, from the path tracer.
    address variances;  // Two halves, for the first pass of the filter.
    Signal shadows;
    Signal bounces;
    View earlier_view;
    uint slot_count;
    uint frame; // It seeds the random numbers.
    vec3 eye;   // As in ray_space.
    float occlusion_radius;
    float clamp_width; // In standard deviations; 0 for a still, in which nothing moves.
    uint debug_view;
};

// One pass of the filter.
STRUCT(FilterStep) {
    address shapes;
    address from;
    address from_variances;
    address to;
    address to_variances;
    int stride;
    uint unused;
};

#endif
