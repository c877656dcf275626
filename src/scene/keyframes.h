// Sampling a channel, as in appendix C of the glTF 2.0 specification.
#pragma once

#include "stream/record.h"

// Writes the channel's `width` numbers at a time. `cursor` remembers a keyframe between calls, so
// that playing forwards needs no search; it starts at 0.
void keyframes_sample(const dio_channel *channel, uint32_t width, double time, bool is_rotation,
                      uint32_t *cursor, double *value);

// Moves `value` a fraction of the way to `other`: a rotation along the shorter arc, at an even
// pace.
void keyframes_blend(double *value, const double *other, uint32_t width, double fraction,
                     bool is_rotation);
