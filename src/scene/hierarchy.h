// The operations that place things: instances, what they carry, and the camera. They keep the tree
// free of cycles, and within its limit of depth.
#pragma once

#include "scene/state.h"

bool set_instance(scene *state, const operation *change, dio_error *error);

// For what an instance may carry, and carries nothing itself. `carrier` may be zero.
bool set_carried(scene *state, const operation *change, entry_kind kind, dio_key carrier,
                 dio_error *error);

bool move_instance(scene *state, dio_key key, const dio_transform *to, dio_error *error);
bool move_instances(scene *state, const dio_moves *moves, dio_error *error);

bool set_camera(scene *state, const dio_camera *camera, dio_error *error);
