// Marches SDF objects into what a rasteriser has drawn. The picture is cut into cells, and only
// those that an object's box covers are dispatched, each with its list of objects.
#pragma once

#include "portable/shading.h"
#include "render/sdf/objects.h"
#include "render/view.h"
#include "render/visibility/visibility.h"

// `seen` has depths. It sets the frame's ready surfaces and their owners.
bool sdf_draw_camera(sdf_objects *objects, const viewpoint *place, const lens *optics,
                     const visibility_picture *seen, Shading *frame);

bool sdf_draw_shadow(sdf_objects *objects, const viewpoint *place, const lens *optics,
                     const shadow_target *target);
