// Fitting a camera to an evaluated scene.
#pragma once

#include "scene/scene.h"

typedef struct framing_request {
    uint32_t width;
    uint32_t height;
    const double *direction; // From the scene to the camera; NULL for a three-quarter view.
    bool orbit;              // Fit the scene as it turns about the vertical through its middle.
} framing_request;

box framing_bounds(const scene *source);

// As dio_camera_frame. An empty scene is framed as a cube of one metre at the origin.
void framing_fit(const scene *source, const framing_request *request, dio_camera *camera);
