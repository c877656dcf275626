// What scene time and baked light make of a material before it is packed.
#pragma once

#include "portable/material.h"
#include "scene/scene.h"

// The material as it is at a time: scrolled, showing one of its frames, and if it is baked, with
// its own textures in the maps that portable/material.h gives them.
dio_material_data material_at_time(const dio_material_data *data, double time);

Baking baking_of(const dio_material_data *data, const scene *source);

// The USES_ bits of a baked material, from material_at_time, whose maps are in `map_mask`.
uint32_t baked_features(const dio_material_data *data, uint32_t map_mask);
