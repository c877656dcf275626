// From a material as the stream describes it to what shaders read.
#pragma once

#include "portable/material.h"
#include "render/material/textures.h"

// One of the material's maps, by its index in Material.maps.
const dio_map *material_map(const dio_material_data *data, uint32_t map);

// `images` holds each map's texture, or NULL. `device` is NULL where shaders filter by hand.
void material_pack(const dio_material_data *data, const device_texture *const images[MAP_COUNT],
                   gpu *device, uint32_t anisotropy, Material *packed);
