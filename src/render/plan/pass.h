// Records one of a client's passes.
#pragma once

#include "render/frame/frame.h"

// What the passes of one picture share.
typedef struct plan_run {
    frame_passes *passes;
    pass_timer *timer;
    stage *shown;
    const frame_view *view;
    bool real_time;
    pass_picture color; // At the point that has been reached.
    bool stage_is_stale;
    bool is_measured;
    dio_error *error;
} plan_run;

// `picture` is as in a schedule.
pass_picture plan_picture_of(const plan_run *run, const kept_plan *plan, uint32_t picture);

// The scene's pictures that it reads must be ready.
bool pass_record(plan_run *run, kept_plan *plan, const planned_pass *planned);

// Whether it stores every texel of its output, whatever was there.
bool pass_covers_output(const kept_plan *plan, const planned_pass *planned);

// For a failure that the device may know more about. It is false.
bool plan_run_fail(const plan_run *run);

static inline const kept_pass *kept_pass_of(const kept_plan *plan, const planned_pass *planned) {
    return &plan->passes[planned->pass - plan->record->passes];
}

static inline const dio_camera *previous_camera_of(const plan_run *run) {
    if (run->shown->settings.has_camera) {
        return &run->shown->settings.previous_camera;
    }
    return frame_view_camera(run->view);
}
