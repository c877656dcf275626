// How likely each direction of the surroundings is to be chosen: running sums, from 0 to 1, over
// the rows of a grid of equal areas, and then over each row's cells.
#ifndef PORTABLE_SKY_TABLE_H
#define PORTABLE_SKY_TABLE_H

#include "portable/portable.h"

CONSTANT(SKY_COLUMNS, 256);
CONSTANT(SKY_ROWS, 128);
CONSTANT(SKY_TABLE_FLOATS, SKY_ROWS + 1 + SKY_ROWS * (SKY_COLUMNS + 1));

FUNCTION uint sky_row_start(uint row) {
    return SKY_ROWS + 1 + row * (SKY_COLUMNS + 1);
}

#endif
