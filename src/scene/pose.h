// Joint matrices, morph weights, and the bounds that follow from them.
#pragma once

#include "scene/state.h"

// Poses an instance whose world transform, and those of its joints, are up to date. False if memory
// ran out.
bool pose_instance(scene *state, entry_ref ref);

// Calls `visit` with boxes that together hold a posed instance. Each has a transform into the
// instance's space, or NULL if it is in that space.
void pose_visit_boxes(const scene *state, const scene_instance *shown,
                      void (*visit)(void *context, box bounds, const affine *transform),
                      void *context);
