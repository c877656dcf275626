#include "render/plan/run.h"

#include "render/plan/pass.h"
#include "render/sharing/feeds.h"

static const uint32_t MEASURED_LAYOUTS[] = {DIO_FLOAT, DIO_FLOAT_TRIPLE, DIO_WORD, DIO_FLOAT_PAIR};

static gpu *device_of(const plan_run *run) {
    return run->shown->context->device;
}

// The host's rasteriser writes at once into what the commands so far read.
static bool finish_view(const plan_run *run) {
    timer_pass(run->timer, NULL);
    gpu_barrier(device_of(run));
    return !run->shown->context->on_host || gpu_wait(device_of(run), run->error);
}

static bool prepare_stage(plan_run *run, const dio_camera *camera) {
    run->stage_is_stale = camera != run->view->camera;
    return stage_prepare(run->shown, camera, run->view->width, run->view->height, LEVELS_NOT_NEEDED,
                         run->error);
}

static bool refresh_stage(plan_run *run) {
    return !run->stage_is_stale || prepare_stage(run, run->view->camera);
}

// ---- The scene's depth, normals, ids and motion

static bool pass_needs(const kept_plan *plan, const planned_pass *planned, uint32_t picture) {
    const shader_program *program = kept_pass_of(plan, planned)->program;
    return planned_pass_reads(planned, picture) ||
           (picture == PLAN_DEPTH && program && program->kind == PROGRAM_PROXY);
}

static bool is_needed(const render_plans *plans, uint32_t picture) {
    bool needed = false;
    for (size_t i = 0; i < plans->all.count; i++) {
        const kept_plan *plan = plans->all.at[i];
        needed |= plan->schedule.shown == picture;
        for (uint32_t j = 0; j < plan->record->pass_count; j++) {
            needed |= pass_needs(plan, &plan->schedule.passes[j], picture);
        }
    }
    return needed;
}

static bool measure_scene(plan_run *run) {
    stage *shown = run->shown;
    gpu_address places[COUNT_OF(MEASURED_LAYOUTS)] = {0};
    bool any = false;
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        owned_picture *picture = &shown->plans.measured[i];
        if (!is_needed(&shown->plans, (uint32_t)(PLAN_DEPTH + i))) {
            continue;
        }
        if (!picture_fit(device_of(run), picture, MEASURED_LAYOUTS[i] | DIO_TOP_FIRST,
                         (uint32_t[]){run->view->width, run->view->height, 1})) {
            return plan_run_fail(run);
        }
        places[i] = picture->picture.place.texels;
        any = true;
    }
    Measures wanted = {
        .depths = places[0], .normals = places[1], .ids = places[2], .motion = places[3]};
    const dio_camera *previous = previous_camera_of(run);
    run->is_measured = true;
    return !any || (refresh_stage(run) &&
                    frame_measure(run->passes, shown, run->view, previous, wanted, run->error) &&
                    finish_view(run));
}

// ---- Passes

// Rays gather their samples over frames, which two cameras cannot share. NULL if memory ran out.
static frame_passes *passes_for_view(const plan_run *run, kept_pass *kept) {
    if (!effects_want_rays(&run->shown->settings.effects)) {
        frame_passes_free(kept->history);
        kept->history = NULL;
        return run->passes;
    }
    kept->history =
        kept->history ? kept->history : frame_passes_new(run->shown->context, run->timer);
    return kept->history;
}

static bool draw_view(plan_run *run, kept_plan *plan, const planned_pass *planned) {
    kept_pass *kept = &plan->passes[planned->pass - plan->record->passes];
    const dio_camera *camera = &kept->camera;
    frame_passes *passes = passes_for_view(run, kept);
    pass_picture target = plan_picture_of(run, plan, planned->output);
    frame_view view = {camera, target.place.width, target.place.height};
    owned_picture *spare = &run->shown->plans.spare;
    if (!passes || !picture_fit(device_of(run), spare, DIO_BYTES | DIO_TOP_FIRST,
                                (uint32_t[]){view.width, view.height, 1})) {
        return plan_run_fail(run);
    }
    color_request request = {run->real_time, 1, spare->picture.place.texels};
    if (!prepare_stage(run, camera) ||
        !frame_draw_color(passes, run->shown, &view, &request, run->error)) {
        return false;
    }
    picture_convert(device_of(run), &spare->picture, &target, CONVERT_COPY);
    return finish_view(run);
}

// The first pass to write a target finds zeros in it.
static void clear_targets(const plan_run *run, kept_plan *plan, const planned_pass *planned) {
    for (uint32_t i = 0; i < plan->record->target_count; i++) {
        kept_target *target = &plan->targets[i];
        if (target->is_written || !planned_pass_writes(planned, i)) {
            continue;
        }
        target->is_written = true;
        if (planned->output != i || !pass_covers_output(plan, planned)) {
            picture_clear(device_of(run), &target->now);
        }
    }
}

static bool run_pass(plan_run *run, kept_plan *plan, const planned_pass *planned) {
    bool needs_measures = false;
    for (uint32_t picture = PLAN_DEPTH; picture < PLAN_NOTHING; picture++) {
        needs_measures |= pass_needs(plan, planned, picture);
    }
    if (needs_measures && !run->is_measured && !measure_scene(run)) {
        return false;
    }
    timer_pass(run->timer, "plan");
    clear_targets(run, plan, planned);
    run->is_measured &= !planned->pass->mesh.id;
    return planned->pass->shader.id ? pass_record(run, plan, planned)
                                    : draw_view(run, plan, planned);
}

// Targets that are written at an earlier point keep what that left in them.
static void note_written(kept_plan *plan, dio_pass_point point) {
    for (uint32_t i = 0; i < plan->record->target_count; i++) {
        plan->targets[i].is_written = false;
        for (uint32_t j = 0; j < plan->record->pass_count; j++) {
            const planned_pass *planned = &plan->schedule.passes[j];
            plan->targets[i].is_written |=
                planned->point > point && planned_pass_writes(planned, i);
        }
    }
}

static bool run_point(plan_run *run, dio_pass_point point) {
    const render_plans *plans = &run->shown->plans;
    for (size_t i = 0; i < plans->all.count; i++) {
        kept_plan *plan = plans->all.at[i];
        note_written(plan, point);
        for (uint32_t j = 0; j < plan->record->pass_count; j++) {
            if (plan->schedule.passes[j].point == point &&
                !run_pass(run, plan, &plan->schedule.passes[j])) {
                return false;
            }
        }
    }
    return true;
}

static bool repaint_textures(plan_run *run, const kept_plan *plan) {
    for (uint32_t i = 0; i < plan->record->target_count; i++) {
        const kept_target *target = &plan->targets[i];
        const pass_picture *picture = &target->now.picture;
        if (!target->record) {
            continue;
        }
        timer_pass(run->timer, "plan");
        if (!feeds_paint(run->shown->context->fed, materials_textures(run->shown->materials),
                         target->texture, picture->place.texels,
                         (picture->form & DIO_LAYOUT_BITS) == DIO_FLOATS, run->error)) {
            return false;
        }
        gpu_barrier(device_of(run));
    }
    return true;
}

static bool run_before_scene(plan_run *run) {
    render_plans *plans = &run->shown->plans;
    bool ran = true;
    for (size_t i = 0; ran && i < plans->all.count; i++) {
        ran = plan_start_frame(plans->all.at[i], device_of(run), run->shown->settings.time,
                               run->view->width, run->view->height, run->error);
    }
    ran = ran && run_point(run, DIO_PASS_POINT_BEFORE_SCENE);
    for (size_t i = 0; ran && i < plans->all.count; i++) {
        ran = repaint_textures(run, plans->all.at[i]);
    }
    plans->ran_for = run->shown->revision;
    return ran && refresh_stage(run);
}

static bool run_after_lighting(void *context, gpu_address light_picture) {
    plan_run *run = context;
    owned_picture *colors = &run->shown->plans.light;
    uint32_t size[3] = {run->view->width, run->view->height, 1};
    pass_picture light = picture_at(light_picture, DIO_FLOATS | DIO_TOP_FIRST, size);
    if (!picture_fit(device_of(run), colors, DIO_HALVES, size)) {
        return false;
    }
    timer_pass(run->timer, "plan");
    picture_convert(device_of(run), &light, &colors->picture, CONVERT_FROM_LIGHT);
    run->color = colors->picture;
    if (!run_point(run, DIO_PASS_POINT_AFTER_LIGHTING)) {
        return false;
    }
    picture_convert(device_of(run), &colors->picture, &light, CONVERT_TO_LIGHT);
    return true;
}

static bool any_pass_at(const render_plans *plans, dio_pass_point point) {
    bool any = false;
    for (size_t i = 0; i < plans->all.count; i++) {
        for (uint32_t j = 0; j < plans->all.at[i]->record->pass_count; j++) {
            any |= plans->all.at[i]->schedule.passes[j].point == point;
        }
    }
    return any;
}

// Whether a pass draws all over the picture before any has looked at it.
static bool hides_scene(const render_plans *plans) {
    if (any_pass_at(plans, DIO_PASS_POINT_AFTER_LIGHTING)) {
        return false;
    }
    for (size_t i = 0; i < plans->all.count; i++) {
        const kept_plan *plan = plans->all.at[i];
        for (uint32_t j = 0; j < plan->record->pass_count; j++) {
            const planned_pass *planned = &plan->schedule.passes[j];
            if (planned_pass_reads(planned, PLAN_COLOR)) {
                return false;
            }
            if (planned->output == PLAN_COLOR && pass_covers_output(plan, planned)) {
                return true;
            }
        }
    }
    return false;
}

static void show_targets(const plan_run *run) {
    const render_plans *plans = &run->shown->plans;
    for (size_t i = 0; i < plans->all.count; i++) {
        uint32_t shown = plans->all.at[i]->schedule.shown;
        if (shown != PLAN_NOTHING && shown != PLAN_COLOR) {
            pass_picture picture = plan_picture_of(run, plans->all.at[i], shown);
            picture_convert(device_of(run), &picture, &run->color, CONVERT_SHOW);
        }
    }
}

bool plans_draw_color(frame_passes *passes, pass_timer *timer, stage *shown, const frame_view *view,
                      const color_request *request, dio_error *error) {
    const render_plans *plans = &shown->plans;
    if (plans->all.count == 0) {
        return frame_draw_color(passes, shown, view, request, error);
    }
    plan_run run = {passes, timer, shown, view, request->real_time, .error = error};
    color_request lit = *request;
    lit.relight.run = any_pass_at(plans, DIO_PASS_POINT_AFTER_LIGHTING) ? run_after_lighting : NULL;
    lit.relight.context = &run;
    if (!run_before_scene(&run) || (!run.is_measured && !measure_scene(&run)) ||
        ((request->light || !hides_scene(plans)) &&
         !frame_draw_color(passes, shown, view, &lit, error))) {
        return false;
    }
    if (shown->settings.effects.debug != DIO_DEBUG_VIEW_NONE && !hides_scene(plans)) {
        return true;
    }
    run.color = picture_at(request->color, DIO_BYTES | DIO_TOP_FIRST,
                           (uint32_t[]){view->width, view->height, 1});
    if (!run_point(&run, DIO_PASS_POINT_AFTER_TONE_MAP)) {
        return false;
    }
    show_targets(&run);
    gpu_barrier(shown->context->device);
    return true;
}

bool plans_make_scene(frame_passes *passes, pass_timer *timer, stage *shown, const frame_view *view,
                      dio_error *error) {
    return shown->plans.ran_for == shown->revision ||
           !any_pass_at(&shown->plans, DIO_PASS_POINT_BEFORE_SCENE) ||
           run_before_scene(&(plan_run){passes, timer, shown, view, .error = error});
}
