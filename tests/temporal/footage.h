// A scene in motion, and how near pictures of it come to supersampled stills.
#pragma once

#include "support/studio.h"

enum {
    FOOTAGE_WIDTH = 192,
    FOOTAGE_HEIGHT = 128,
};

// Empties the studio, and puts in it a patterned wall, a turning panel and a ball, with the camera
// and all of them at frame 0.
studio *footage_begin(void **state, dio_effects effects);

// Frames need not be whole.
void footage_seek(studio *room, double frame);

void footage_resize(studio *room, uint32_t width, uint32_t height);

// The caller frees these.
dio_image footage_take(studio *room, dio_capture_options options);
dio_image footage_reference(studio *room);

// Over the colour channels, in decibels. This frees the picture.
double peak_signal_to_noise(dio_image picture, const dio_image *reference);
