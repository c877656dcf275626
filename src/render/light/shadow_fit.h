// Where a light's shadow maps look. The answer depends on nothing but the arguments, and changes in
// steps, so that a map can be kept while the camera and the casters move a little, and shadows do
// not shimmer when it is redrawn.
#pragma once

#include "render/light/shadows.h"

enum {
    SHADOW_VIEWS = 6
};

// Cascades from the finest, of which the last holds all the casters. Gives how many.
uint32_t shadow_fit_sun(const dio_light *sun, const dio_effects *effects, const viewpoint *camera,
                        const lens *optics, box casters, shadow_view views[SHADOW_VIEWS]);

// One map for a narrow spot, and otherwise those faces of a cube that look at a caster.
uint32_t shadow_fit_lamp(const dio_light *lamp, box casters, shadow_view views[SHADOW_VIEWS]);
