// The arguments of the shaders in this folder.
#ifndef TEMPORAL_PASSES_H
#define TEMPORAL_PASSES_H

#include "portable/view.h"

// A picture of the size that the scene was drawn at, with two words for each pixel. The first is
// two half floats: where the pixel's point was in the frame before, less where it is, in output
// pixels and without jitter. The second is its depth in metres, with flags in the lowest bits.
STRUCT(Flow) {
    address pixels; // 0 if there is no such frame.
    uint width;
    uint height;
    vec2 jitter; // From each pixel's centre to its sample, in this picture's pixels.
    vec2 scale;  // This picture's size over the output's.
};

CONSTANT(FLOW_UNCOVERED, 1);    // The frame before did not show the point.
CONSTANT(FLOW_REACTIVE, 2);     // Its colour does not follow its motion: glass, haze, water or sky.
CONSTANT(FLOW_WAS_REACTIVE, 4); // That was so in the frame before.
CONSTANT(FLOW_FLAGS, 7);

STRUCT(FlowPass) {
    Flow flow;
    Flow earlier;
    address depths;       // float[], reversed.
    address item_history; // ItemHistory[], or 0 if no item has moved.
    View earlier_view;    // At the output's size.
    uint has_changed;     // The scene is not that of the frame before.
    uint skips_backdrop;  // It is plain, and no frame will be generated.
};

// What any temporal upscaler is given, and then this one's own history.
STRUCT(UpscalePass) {
    address color; // A colour picture of the flow's size.
    Flow flow;     // Depth, motion, jitter and the reactive mask.
    address output_color;
    uint width; // Of the output.
    uint height;
    float exposure_change; // This frame's exposure over the last one's.
    uint is_at_rest;       // Only the jitter differs from the frame before.
    address history;       // Two words for each output pixel.
    address next_history;
    uint resets;
    uint unused;
};

STRUCT(GeneratePass) {
    address earlier_color;
    address later_color;
    address output_color;
    address claims; // A word for each pixel of the later flow.
    Flow earlier;
    Flow later;
    uint width; // Of the colour pictures.
    uint height;
};

#endif
