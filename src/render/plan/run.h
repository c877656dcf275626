// Draws a frame with the scene's render plans around it.
#pragma once

#include "render/frame/frame.h"

// As frame_draw_color, which is all that it does without a plan.
bool plans_draw_color(frame_passes *passes, pass_timer *timer, stage *shown, const frame_view *view,
                      const color_request *request, dio_error *error);

// Before the scene is measured: runs the passes that come before it, unless they have run already.
bool plans_make_scene(frame_passes *passes, pass_timer *timer, stage *shown, const frame_view *view,
                      dio_error *error);
