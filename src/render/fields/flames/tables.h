// A flame's functions, choices and palette as the chaos game reads them.
#pragma once

#include "diorama/stream.h"
#include "gpu/gpu.h"
#include "portable/flame.h"

// Fills in the pass's table and choices, in this frame's scratch memory, and gives the constants
// that specialise the shader. False if memory ran out.
bool flame_write_tables(const dio_flame_data *data, gpu *device, ChaosPass *pass,
                        uint32_t constants[4]);

// Writes FLAME_PALETTE_SIZE tallies of one point.
void flame_write_palette(const dio_flame_data *data, uint64_t *tallies);
