// Puts the layers of all lists in the order in which they are drawn.
#pragma once

#include "scene/state.h"

// Plans afresh if the batch that is being applied has touched a list. It is the last step of a
// batch that can fail, as it does when a canvas would be drawn into itself.
bool layer_plan_update(scene *state, dio_error *error);

// Makes each canvas pending whose layers, or whose layers' inputs, are.
void layer_plan_spread_changes(scene *state);

void layer_plan_free(layer_plan *plan);
