// The camera that the settings ask for.
#pragma once

#include "stage.h"

bool viewpoint_check(const settings *chosen, dio_error *error);

// Sets the scene's camera, and the stage's camera and pivot. `models` ends with NULL.
bool viewpoint_apply(stage *set, dio_model *const *models, dio_error *error);

// Counts through the cameras of all models. NULL past the last.
const dio_model_camera *viewpoint_camera_at(dio_model *const *models, size_t index);

// Whether the target's camera is within the box around its scene.
bool viewpoint_is_inside(dio_target *target);
