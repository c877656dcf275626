// Materials, and the textures that they use.
#pragma once

#include "import/gltf/document.h"

typedef struct gltf_image {
    dio_texture texture; // Zero if it could not be read.
    bool tried;
} gltf_image;

typedef struct gltf_material {
    dio_material handle;
    // The TEXCOORD_n that become a mesh's two sets. The second is GLTF_NONE if no map needs it.
    uint32_t uv_sets[2];
} gltf_material;

// Adds the material, or glTF's default one for GLTF_NONE, unless that is done. NULL on failure.
const gltf_material *material_read(gltf_document *file, uint32_t index);

// The field that a path inside a material stands for, such as "normal_map.offset".
bool material_find_field(const char *path, char *field, size_t size);

// Reads a reference to a texture. An image that cannot be read gives a warning and no texture.
// `uv_set` comes out as the file has it, which may be above 1.
bool map_read(gltf_document *file, const json_t *reference, dio_map *map);

extern const gltf_property map_properties[];
