// The shadows that a volume casts on itself.
#pragma once

#include "base/vector.h"
#include "diorama/stream.h"

// These fill in, for each cell, the share of some light that reaches it. False if memory ran out.

// `toward` is in cells for a metre, and is not zero.
bool shade_cells_from_sun(const dio_volume_data *data, vec3 toward, float *shares);

// `cell_size` is in metres.
bool shade_cells_from_around(const dio_volume_data *data, vec3 cell_size, float *shares);
