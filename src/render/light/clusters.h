// Light clusters: masks of the lamps that reach each tile of the picture and each slice of depth,
// which shaders intersect. After Drobot, "Improved Culling for Tiled and Clustered Rendering"
// (2017).
#pragma once

#include "portable/light.h"
#include "render/context.h"
#include "render/view.h"

// What a lamp reaches, along the camera's right, down and forward. The radius may be infinite.
typedef struct lamp_sphere {
    vec3 centre;
    float radius;
} lamp_sphere;

bool clusters_can_see(const lens *optics, lamp_sphere sphere);

// Fills in the masks and their layout. Pixels may be displaced by up to one, as jitter does.
bool clusters_build(const render_context *context, const lens *optics, const lamp_sphere *spheres,
                    uint32_t count, Lights *clustered);
