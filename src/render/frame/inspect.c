// Pictures of what the renderer knows: measurements and debug views.
#include "render/frame/picture.h"
#include "render/shade/debug.h"

bool draw_debug_view(frame_passes *passes, picture_plan *plan) {
    const stage *shown = plan->shown;
    const item_table *items = plan->drawn.items;
    dio_debug_view view = plan->effects.debug;
    item_table see_through;
    if (view == DIO_DEBUG_VIEW_OVERDRAW) {
        if (!debug_make_see_through(passes->context->device, items, &see_through)) {
            return false;
        }
        plan->drawn.items = &see_through;
    }
    visibility_picture seen;
    bool found = find_visible(passes, plan, (vec2){0}, false, &seen);
    plan->drawn.items = items;
    plan->resolving.frame_count = 1;
    if (!found || !resolve_prepare(passes->context->device, &passes->sums, &plan->resolving,
                                   &plan->shading.resolve)) {
        return false;
    }
    DebugView debug = debug_view_of(view, items, &plan->place);
    bool needs_labels = view == DIO_DEBUG_VIEW_IDS && items->count > 0;
    debug.history = needs_labels ? geometry_history(shown->geometry) : debug.extents;
    if (needs_labels && !debug.history) {
        return false;
    }
    timer_pass(passes->timer, "debug");
    shade_debug(passes->context, &plan->shading, &debug,
                (shade_features){stage_material_features(shown), plan->features});
    return true;
}

bool frame_measure(frame_passes *passes, stage *shown, const frame_view *view,
                   const dio_camera *previous_camera, Measures outputs, dio_error *error) {
    picture_plan plan = plan_picture(shown, view, false);
    viewpoint place = camera_viewpoint(previous_camera);
    lens optics = stage_lens(shown, previous_camera, view->width, view->height);
    outputs.previous_view = view_through(&place, &optics, 0);
    outputs.viewport = camera_viewport(frame_view_camera(view), view->width, view->height);
    if (!prepare_haze(passes, &plan, view->camera, (haze_view){.previous_eye = place.eye}, error)) {
        return false;
    }
    bool needs_history = (outputs.ids || outputs.motion) && plan.drawn.items->count > 0;
    outputs.history = needs_history ? geometry_history(shown->geometry) : 0;
    visibility_picture seen;
    if ((needs_history && !outputs.history) ||
        !find_visible(passes, &plan, (vec2){0}, false, &seen)) {
        return gpu_explain_failure(passes->context->device, error);
    }
    // Maps matter only to normals, and to where see-through surfaces are solid.
    uint32_t used = stage_material_features(shown);
    uint32_t read = USES_LINES | USES_VERTEX_EXTRAS | USES_MAP_OPTIONS | USES_BAKED |
                    (seen.heads ? USES_BASE_COLOR_MAP | USES_SMOOTH_BAKED | USES_MOVED_UVS : 0) |
                    (outputs.normals ? USES_SURFACE_MAPS | USES_UNLIKE_MAPS : 0);
    timer_pass(passes->timer, "measure");
    shade_measures(passes->context, &plan.shading, &outputs,
                   (shade_features){used & read, plan.features});
    return true;
}
