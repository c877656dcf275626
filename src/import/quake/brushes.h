// Meshes of a map's world and brush models, with one part for each material.
#pragma once

#include "import/quake/walls.h"

typedef struct brush_mesh {
    dio_mesh mesh; // Zero if none of its faces is drawn.
    uint32_t triangle_count;
} brush_mesh;

bool brushes_add_mesh(walls *set, const bsp_model *model, render_mode mode, brush_mesh *added);
