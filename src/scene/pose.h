// Joint matrices, morph weights, and the bounds that follow from them.
#pragma once

#include "scene/state.h"

// Poses an instance whose world transform, and those of its joints, are up to date. False if memory
// ran out.
bool pose_instance(scene *state, entry_ref ref);

// Calls `visit` with boxes that together hold a posed instance.
void pose_visit_boxes(const scene *state, const scene_instance *shown, box_visitor *visit,
                      void *context);
