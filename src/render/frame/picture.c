// The steps that every kind of picture starts with.
#include "render/frame/picture.h"

#include "base/error.h"
#include "base/srgb.h"
#include "render/sdf/march.h"

// In pixels, and in texels for shadow maps.
static const float REAL_TIME_ERROR = 0.5f;

static void do_without_rays(dio_effects *effects, bool has_items) {
    effects->shadows |= has_items && (effects->rt_shadows || effects->path_trace);
    effects->ao |= has_items && (effects->rt_ao || effects->gi || effects->rt_reflections ||
                                 effects->path_trace);
    effects->path_trace = effects->rt_shadows = effects->rt_ao = effects->rt_reflections =
        effects->gi = false;
}

picture_plan plan_picture(stage *shown, const frame_view *view, bool real_time) {
    static const item_table NO_ITEMS = {0};
    const dio_camera *camera = frame_view_camera(view);
    const dio_environment *around = &shown->settings.environment;
    const float *background = around->background_color;
    picture_plan plan = {
        .shown = shown,
        .drawn = shown->drawn,
        .place = camera_viewpoint(camera),
        .optics = stage_lens(shown, camera, view->width, view->height),
        .detail_error = real_time ? REAL_TIME_ERROR : 0,
        .effects = shown->settings.effects,
    };
    if (!view->camera || !(plan.drawn.items->flags & ITEM_VISIBLE)) {
        plan.drawn.items = &NO_ITEMS;
        plan.drawn.marched = NULL;
        plan.effects.shadows = plan.effects.ao = plan.effects.aa = false;
    }
    if (plan.drawn.items == &NO_ITEMS || shown->context->rays == DIO_RAYS_NONE) {
        do_without_rays(&plan.effects, plan.drawn.items != &NO_ITEMS);
    }
    plan.features = plan.optics.orthographic ? HAS_ORTHOGRAPHIC_CAMERA : 0;
    plan.features |= plan.drawn.items->flags & ITEM_TINTED ? HAS_TINTS : 0;
    plan.features |= plan.drawn.marched ? HAS_READY_SURFACES : 0;
    plan.shading = (Shading){
        .items = plan.drawn.items->items,
        .materials = plan.drawn.materials,
        .dresses = geometry_dresses(shown->geometry),
        .styles = gpu_buffer_address(shown->styles.buffer),
        .sky_material = shown->sky_material,
        .noise_seed = (uint32_t)fmod(fabs(shown->settings.time) * 1e3, 1e9) * 0x632BE5ABU,
        .environment = shown->prefiltered,
        .ambient = vec3_from(around->ambient),
        .exposure = exp2f(plan.effects.exposure),
        .background = {srgb_to_linear(background[0]), srgb_to_linear(background[1]),
                       srgb_to_linear(background[2])},
        .backdrop =
            flat_layers_lie_under(shown->layers) ? DIO_BACKDROP_TRANSPARENT : around->backdrop,
        .fog_color = vec3_from(around->fog_color),
        .fog_density = around->fog_density,
        .texture_sharpness = 1,
    };
    return plan;
}

bool find_visible(frame_passes *passes, picture_plan *plan, vec2 jitter, bool with_depths,
                  visibility_picture *seen) {
    lens optics = plan->optics;
    optics.centre = (vec2){optics.centre.x - jitter.x, optics.centre.y - jitter.y};
    Shading *shading = &plan->shading;
    shading->camera = (Camera){view_through(&plan->place, &optics, plan->detail_error),
                               rays_through(&plan->place, &optics)};
    with_depths = with_depths || plan->features & HAS_HAZE;
    timer_pass(passes->timer, "visibility");
    if (!plan->shown->raster->draw_camera(plan->shown->rasteriser, &plan->drawn,
                                          &shading->camera.view, with_depths || plan->drawn.marched,
                                          seen)) {
        return false;
    }
    if (plan->drawn.marched) {
        timer_pass(passes->timer, "march");
        if (!sdf_draw_camera(plan->drawn.marched, &plan->place, &optics, seen, shading)) {
            return false;
        }
    }
    shading->samples = seen->samples;
    shading->haze.depths = seen->depths;
    shading->haze.jitter = jitter;
    shading->heads = seen->heads;
    shading->fragments = seen->fragments;
    return true;
}

// A share of the model's size when it is seen from outside, and about an arm's span from within.
float occlusion_radius(const picture_plan *plan) {
    const item_table *items = plan->drawn.items;
    box bounds = box_is_empty(items->caster_bounds) ? items->bounds : items->caster_bounds;
    double outside = box_distance(bounds, plan->place.eye);
    return (float)MIN(0.6 * dvec3_length(box_half_size(bounds)), MAX(1.5, 0.45 * outside));
}

bool fit_picture(frame_passes *passes, gpu_buffer **picture, size_t bytes, gpu_address *place) {
    *place = gpu_buffer_room(passes->context->device, picture, bytes);
    return *place != 0;
}

bool prepare_lights(frame_passes *passes, picture_plan *plan) {
    const dio_environment *around = &plan->shown->settings.environment;
    bool surrounded = plan->shading.environment.levels != 0;
    bool has_ambient = around->ambient[0] + around->ambient[1] + around->ambient[2] > 0;
    bool occludes = plan->effects.ao && !plan->effects.rt_ao && !plan->effects.gi;
    plan->features |= (surrounded ? HAS_SURROUNDINGS : 0) |
                      (around->fog_density > 0 ? HAS_FOG : 0) |
                      (occludes && (surrounded || has_ambient) ? HAS_OCCLUSION : 0);
    if (plan->effects.rt_shadows) {
        // See-through surfaces still read shadow maps.
        plan->effects.shadows = plan->drawn.items->flags & ITEM_SEE_THROUGH;
    }
    timer_pass(passes->timer, "lights");
    lights_view view = {&plan->place, &plan->optics,      &plan->effects,
                        &plan->drawn, plan->detail_error, effects_want_rays(&plan->effects)};
    uint32_t features = 0;
    bool prepared = lights_prepare(plan->shown->lights, &view, &plan->shading.lights, &features);
    plan->features |= features;
    return prepared;
}

bool prepare_haze(frame_passes *passes, picture_plan *plan, const dio_camera *camera,
                  haze_view seen, dio_error *error) {
    if (!camera) {
        return true;
    }
    seen.place = &plan->place;
    seen.optics = &plan->optics;
    // An orthographic lens is fitted to the meshes alone.
    seen.near = plan->optics.orthographic ? camera->near : plan->optics.near;
    seen.timer = passes->timer;
    return haze_prepare(plan->shown->haze, &seen, &plan->shading.haze, &plan->features, error);
}

bool resolve_light_picture(frame_passes *passes, const picture_plan *plan) {
    gpu_address light = plan->shading.light_picture;
    if (plan->relight.run && !plan->relight.run(plan->relight.context, light)) {
        return false;
    }
    Bloom glow = {0};
    if (plan->effects.bloom) {
        timer_pass(passes->timer, "bloom");
        bloom_request request = {plan->optics.width, plan->optics.height, light,
                                 plan->effects.bloom_strength};
        if (!bloom_record(passes->context->device, &passes->bloom_room, &request, &glow)) {
            return false;
        }
    }
    return resolve_record(passes->context->device, &passes->sums, &plan->resolving, light, &glow);
}
