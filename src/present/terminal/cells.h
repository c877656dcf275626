// Pictures as sixels or as block characters, by chafa.
#pragma once

#include "present/terminal/layout.h"

// Fails if chafa cannot be loaded.
bool cells_check(dio_error *error);

// Writes the picture at the cursor, stretched over the layout.
bool cells_show(const layout *place, const dio_image *picture, FILE *output, dio_error *error);
