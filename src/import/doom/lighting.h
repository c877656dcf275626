// Doom's light: a sector's level and the depth along the view choose a row of COLORMAP, which
// darkens each colour of the palette to another.
#pragma once

#include "diorama/doom.h"
#include "import/doom/floor_plan.h"
#include "import/doom/pictures.h"

enum {
    TICS_PER_SECOND = 35
};

// The step between two of the 16 light levels, as a share of full light.
#define LIGHT_STEP (1.0f / 16)

typedef struct doom_lighting {
    dio_texture shades;
    dio_texture wall_table, flat_table;
    dio_styles styles;
} doom_lighting;

bool lighting_add(importer *job, const picture_book *book, doom_lighting *lighting);

// A material for a picture of palette indices, on a flat or on something upright.
dio_material_data lighting_material(const doom_lighting *lighting, bool is_flat);

// The light style that makes a sector blink, glow or flicker; zero for a steady one.
uint32_t lighting_style(const dio_doom_map *map, const floor_plan *plan, uint32_t sector);

void lighting_apply(dio_instance *instance, uint8_t light, uint32_t style);
