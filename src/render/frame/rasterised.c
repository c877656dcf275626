// A rasterised picture: the passes of one sample, and the samples of a still.
#include "base/error.h"
#include "render/frame/picture.h"
#include "render/halton.h"

static void blend_haze(frame_passes *passes, const picture_plan *plan, uint32_t features,
                       uint32_t part) {
    if (features & HAS_HAZE) {
        timer_pass(passes->timer, "haze");
        haze_blend(passes->context, &plan->shading, features, part);
    }
}

// The last pass resolves its pixels itself, unless they are to stay in `light_picture`.
static bool shade_surfaces(frame_passes *passes, picture_plan *plan, bool keeps_light) {
    const render_context *context = passes->context;
    Shading *shading = &plan->shading;
    uint32_t resolving = (uint32_t)plan->effects.tone_map << TONE_MAP_SHIFT |
                         (shading->resolve.sums || shading->resolve.light ? HAS_SUMS : 0);
    uint32_t last_features = plan->features | (keeps_light ? HAS_LIGHT_PICTURE : resolving);
    uint32_t kept_features = plan->features | HAS_LIGHT_PICTURE;
    bool layered = shading->heads != 0;
    bool hazy = plan->features & HAS_HAZE;
    if (hazy && !keeps_light && plan->drawn.items->count == 0 &&
        shading->backdrop <= BACKDROP_TRANSPARENT) {
        blend_haze(passes, plan, last_features, HAZE_ALONE);
        return true;
    }
    bool refracts = layered && plan->shown->see_through_features & USES_TRANSMISSION;
    size_t bytes = light_picture_bytes(plan);
    if ((layered || hazy || keeps_light) &&
        !fit_picture(passes, &passes->opaque_picture,
                     refracts ? shade_lay_out_pyramid(shading) : bytes, &shading->opaque_picture)) {
        return false;
    }
    shading->light_picture = shading->opaque_picture;
    timer_pass(passes->timer, "shade");
    uint32_t opaque_features = layered || hazy ? kept_features : last_features;
    if (opaque_features & HAS_TRACED_SHADOWS) {
        opaque_features &= ~(uint32_t)(HAS_SUN_SHADOWS | HAS_LAMP_SHADOWS);
    }
    shade_opaque(context, shading, (shade_features){plan->shown->opaque_features, opaque_features});
    blend_haze(passes, plan, layered ? kept_features : last_features,
               layered ? HAZE_BEHIND : HAZE_ALL);
    if (!layered) {
        return true;
    }
    timer_pass(passes->timer, "see-through");
    if (refracts) {
        shade_pyramid(context, shading);
    }
    // Glass and smears read other pixels than their own, so they cannot write in place.
    if ((keeps_light || hazy) && (refracts || plan->shown->see_through_features & USES_SMEAR) &&
        !fit_picture(passes, &passes->light_picture, bytes, &shading->light_picture)) {
        return false;
    }
    shade_layers(context, shading,
                 (shade_features){plan->shown->see_through_features,
                                  (hazy ? kept_features : last_features) &
                                      ~(uint32_t)(HAS_OCCLUSION | HAS_TRACED)});
    blend_haze(passes, plan, last_features, HAZE_IN_FRONT);
    return true;
}

static bool shade_and_resolve(frame_passes *passes, picture_plan *plan) {
    if (plan->effects.bloom || plan->relight.run) {
        return shade_surfaces(passes, plan, true) && resolve_light_picture(passes, plan);
    }
    return resolve_prepare(passes->context->device, &passes->sums, &plan->resolving,
                           &plan->shading.resolve) &&
           shade_surfaces(passes, plan, false);
}

static bool draw_sample(frame_passes *passes, picture_plan *plan, vec2 jitter, dio_error *error) {
    bool occludes = plan->features & HAS_OCCLUSION;
    const Camera *camera = &plan->shading.camera;
    visibility_picture seen;
    if (!find_visible(passes, plan, plan->moving ? plan->moving->jitter : jitter,
                      occludes || plan->smooths_edges || plan->moving, &seen)) {
        return gpu_explain_failure(passes->context->device, error);
    }
    if (plan->moving) {
        plan->moving->shading = plan->shading;
        plan->moving->depths = seen.depths;
        plan->moving->features = plan->features;
    }
    if (occludes) {
        timer_pass(passes->timer, "occlusion");
        occlusion_request request = {camera,
                                     seen.depths,
                                     occlusion_radius(plan),
                                     plan->resolving.frame,
                                     plan->resolving.frame_count,
                                     &plan->shading.environment};
        if (!occlusion_record(passes->context->device, &passes->occlusion_room, &request,
                              &plan->shading.occlusion)) {
            return gpu_explain_failure(passes->context->device, error);
        }
    }
    plan->tracing.sample = plan->resolving.frame;
    if (plan->features & HAS_TRACED &&
        !traced_effects_record(passes->traced, &plan->tracing, &plan->shading, error)) {
        return false;
    }
    if (!shade_and_resolve(passes, plan)) {
        return gpu_explain_failure(passes->context->device, error);
    }
    if (!plan->smooths_edges) {
        return true;
    }
    timer_pass(passes->timer, "edges");
    return antialias_record(passes->context->device, &passes->antialias_room,
                            &(antialias_request){camera, seen.samples, seen.depths, seen.heads,
                                                 plan->resolving.color}) ||
           gpu_explain_failure(passes->context->device, error);
}

// A Hammersley set over the pixel, whose mean is the pixel's centre.
static vec2 sample_offset(uint32_t index, uint32_t count, float mean_height) {
    return (vec2){((float)index + 0.5f) / (float)count - 0.5f, halton(index, 2) - mean_height};
}

static bool draw_samples(frame_passes *passes, picture_plan *plan, dio_error *error) {
    gpu *device = passes->context->device;
    uint32_t count = plan->resolving.frame_count;
    double heights = 0;
    for (uint32_t i = 0; i < count; i++) {
        heights += halton(i, 2);
    }
    for (uint32_t i = 0; i < count; i++) {
        if (i > 0) {
            // The host draws straight into what the last sample's passes read.
            timer_pass(passes->timer, NULL);
            if (!(passes->context->on_host ? gpu_wait : gpu_submit)(device, error)) {
                return false;
            }
            if (plan->abandon && *plan->abandon) {
                return true;
            }
        }
        plan->resolving.frame = i;
        plan->shading.phase = ((float)i + 0.5f) / (float)count;
        if (!draw_sample(passes, plan, sample_offset(i, count, (float)(heights / count)), error)) {
            return false;
        }
    }
    return true;
}

static bool prepare_traced_effects(frame_passes *passes, picture_plan *plan, bool real_time,
                                   dio_error *error) {
    plan->features |= traced_features(&plan->effects, plan->features);
    if (!(plan->features & HAS_TRACED)) {
        traced_effects_free(passes->traced);
        passes->traced = NULL;
        return true;
    }
    if (!passes->traced) {
        passes->traced = traced_effects_new(passes->context, passes->timer);
    }
    plan->tracing = (traced_request){.shown = plan->shown,
                                     .features = plan->features,
                                     .real_time = real_time,
                                     .occlusion_radius = occlusion_radius(plan)};
    timer_pass(passes->timer, "rays");
    return (passes->traced || FAIL_MEMORY(error)) &&
           stage_prepare_rays(plan->shown, plan->place.eye, &plan->optics, &plan->tracing.space,
                              error);
}

bool rasterise(frame_passes *passes, picture_plan *plan, bool real_time, dio_error *error) {
    paths_free(passes->path_tracer);
    passes->path_tracer = NULL;
    if (!prepare_lights(passes, plan)) {
        return gpu_explain_failure(passes->context->device, error);
    }
    if (!prepare_traced_effects(passes, plan, real_time, error) ||
        !draw_samples(passes, plan, error)) {
        return false;
    }
    if (plan->effects.debug != DIO_DEBUG_VIEW_NONE && passes->traced) {
        plan->shading.resolve.color = plan->resolving.color;
        traced_effects_show(passes->traced, &plan->shading, plan->effects.debug);
    }
    return true;
}
