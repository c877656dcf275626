// What the debug views need beside the frame's own passes.
#pragma once

#include "portable/debug.h"
#include "render/geometry/geometry.h"

// The items as see-through ones, so that a pixel's list of fragments holds every surface behind it.
// The table lasts until the frame ends. False if the device has failed.
bool debug_make_see_through(gpu *device, const item_table *items, item_table *see_through);

DebugView debug_view_of(dio_debug_view view, const item_table *items, const viewpoint *place);
