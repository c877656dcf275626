// A path-traced picture.
#include "diorama/capture.h"
#include "render/frame/picture.h"

// Paths pass through haze, so it is laid over them as far as the rasteriser's depth.
static bool blend_haze_over_paths(frame_passes *passes, picture_plan *plan) {
    visibility_picture seen;
    if (plan->features & HAS_HAZE) {
        if (!find_visible(passes, plan, (vec2){0}, true, &seen)) {
            return false;
        }
        timer_pass(passes->timer, "haze");
        haze_blend(passes->context, &plan->shading, plan->features | HAS_LIGHT_PICTURE, HAZE_ALL);
    }
    return true;
}

bool trace_paths(frame_passes *passes, picture_plan *plan, const color_request *request,
                 dio_error *error) {
    stage *shown = plan->shown;
    Shading *shading = &plan->shading;
    plan->effects.shadows = plan->effects.rt_shadows = plan->effects.ao = false;
    plan->resolving.frame_count = 1;
    shading->texture_sharpness = 0.4f;
    shading->camera = (Camera){view_through(&plan->place, &plan->optics, 0),
                               rays_through(&plan->place, &plan->optics)};
    if (!passes->path_tracer) {
        passes->path_tracer = paths_new(passes->context, passes->timer);
    }
    size_t bytes = light_picture_bytes(plan);
    if (!passes->path_tracer || !prepare_lights(passes, plan) ||
        !fit_picture(passes, &passes->opaque_picture, bytes, &shading->light_picture)) {
        return gpu_explain_failure(passes->context->device, error);
    }
    paths_request tracing = {
        .drawn = &plan->drawn,
        .frame = shading,
        .features = stage_ray_features(shown, plan->features & ~(uint32_t)HAS_HAZE),
        .revision = shown->revision,
        .samples = request->samples || request->real_time ? request->samples : DIO_PATH_SAMPLES,
        .denoises = !request->real_time && !request->no_denoise,
    };
    timer_pass(passes->timer, "rays");
    if (!stage_prepare_rays(shown, plan->place.eye, &plan->optics, &tracing.space, error)) {
        return false;
    }
    tracing.traced = shown->traced;
    return paths_draw(passes->path_tracer, &tracing, error) &&
           ((blend_haze_over_paths(passes, plan) && resolve_light_picture(passes, plan)) ||
            gpu_explain_failure(passes->context->device, error));
}
