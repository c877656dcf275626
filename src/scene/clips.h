// The operations that add clips and play them.
#pragma once

#include "scene/state.h"

bool set_clip(scene *state, const operation *change, dio_error *error);

// Finds the clip by its handle or its name.
bool set_playback(scene *state, const operation *change, dio_error *error);
