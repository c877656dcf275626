// Turns sprites, column tables and overlays into stamps. A NULL sheet is plain white.
#pragma once

#include "render/flat/pictures.h"
#include "render/flat/port.h"

// `crowd` is the number of sprites that it is drawn among.
void stamp_sprite(const port *place, const dio_sprite *sprite, const sheet *source, size_t crowd);
void stamp_sprite_arrays(const port *place, const dio_sprite_arrays *arrays, const sheet *source);
void stamp_columns(const port *place, const dio_column_table *table, const sheet *source);
void stamp_overlay(const port *place, const sheet *source);
