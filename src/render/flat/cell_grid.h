// Turns a grid of characters into stamps. Lines and blocks fill their cells, as in a terminal.
#pragma once

#include "render/flat/lettering.h"

bool stamp_grid(const port *place, const dio_cell_grid *grid, const lettering *type,
                dio_error *error);
