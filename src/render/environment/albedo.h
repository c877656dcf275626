// Tables of how much even light a surface reflects, each a paired grid of ALBEDO_SIDE. Both
// together take a fraction of a millisecond.
#pragma once

#include "render/environment/paired_grid.h"

void albedo_fill_specular(texel_pair *table);
void albedo_fill_sheen(texel_pair *table);
