// Which frames build on the ones before them, and for how long that makes them better.
#pragma once

#include "render/renderer.h"
#include "render/temporal/temporal.h"

renderer_habits habits_of(const stage *shown);

// Without its view and its output. It neither upscales nor keeps frames if the request has no use
// for history.
temporal_request plan_history(const stage *shown, const frame_request *request, bool wants_light);
