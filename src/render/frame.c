#include "render/frame.h"

#include <stdlib.h>

#include "base/error.h"
#include "base/srgb.h"
#include "diorama/capture.h"
#include "render/paths/paths.h"
#include "render/post/antialias.h"
#include "render/post/bloom.h"
#include "render/post/occlusion.h"
#include "render/post/resolve.h"
#include "render/post/screen.h"
#include "render/shade/debug.h"
#include "render/shade/shade.h"
#include "render/traced/traced.h"

enum {
    STILL_SAMPLES = 8,
};

// In pixels, and in texels for shadow maps.
static const float REAL_TIME_ERROR = 0.5f;

struct frame_passes {
    const render_context *context;
    pass_timer *timer;
    occlusion *occluder;
    bloom *glow;
    resolve *resolver;
    antialias *smoother;
    gpu_buffer *opaque_picture;
    gpu_buffer *light_picture;
    paths *path_tracer; // These two exist only while they are in use.
    traced_effects *traced;
};

// What the samples of one picture share.
typedef struct picture_plan {
    stage *shown;
    visibility_scene drawn;
    viewpoint place;
    lens optics;
    float detail_error;
    dio_effects effects;
    bool smooths_edges;
    uint32_t features;
    Shading shading;
    resolve_request resolving;
    traced_request tracing;
    const atomic_bool *abandon;
} picture_plan;

frame_passes *frame_passes_new(const render_context *context, pass_timer *timer) {
    frame_passes *passes = calloc(1, sizeof *passes);
    if (!passes) {
        return NULL;
    }
    *passes = (frame_passes){context,
                             timer,
                             occlusion_new(context),
                             bloom_new(context),
                             resolve_new(context),
                             antialias_new(context)};
    if (!passes->occluder || !passes->glow || !passes->resolver || !passes->smoother) {
        frame_passes_free(passes);
        return NULL;
    }
    return passes;
}

void frame_passes_free(frame_passes *passes) {
    if (!passes) {
        return;
    }
    paths_free(passes->path_tracer);
    traced_effects_free(passes->traced);
    occlusion_free(passes->occluder);
    bloom_free(passes->glow);
    resolve_free(passes->resolver);
    antialias_free(passes->smoother);
    gpu_buffer_free(passes->context->device, passes->opaque_picture);
    gpu_buffer_free(passes->context->device, passes->light_picture);
    free(passes);
}

// A pass has failed: the device knows why, unless it was the host that ran out of memory.
static bool explain_failure(const frame_passes *passes, dio_error *error) {
    return gpu_wait(passes->context->device, error) && FAIL_MEMORY(error);
}

static void do_without_rays(dio_effects *effects, bool has_items) {
    effects->shadows |= has_items && (effects->rt_shadows || effects->path_trace);
    effects->ao |= has_items && (effects->rt_ao || effects->gi || effects->rt_reflections ||
                                 effects->path_trace);
    effects->path_trace = effects->rt_shadows = effects->rt_ao = effects->rt_reflections =
        effects->gi = false;
}

static picture_plan plan_picture(stage *shown, const frame_view *view, bool real_time) {
    static const item_table NO_ITEMS = {0};
    const dio_camera *camera = view->camera ? view->camera : &camera_defaults;
    const dio_environment *around = &shown->settings.environment;
    const float *background = around->background_color;
    picture_plan plan = {
        .shown = shown,
        .drawn = shown->drawn,
        .place = camera_viewpoint(camera),
        .optics = camera_lens(camera, view->width, view->height, shown->drawn.items->bounds),
        .detail_error = real_time ? REAL_TIME_ERROR : 0,
        .effects = shown->settings.effects,
    };
    if (!view->camera || !(plan.drawn.items->flags & ITEM_VISIBLE)) {
        plan.drawn.items = &NO_ITEMS;
        plan.effects.shadows = plan.effects.ao = plan.effects.aa = false;
    }
    if (plan.drawn.items == &NO_ITEMS || shown->context->rays == DIO_RAYS_NONE) {
        do_without_rays(&plan.effects, plan.drawn.items != &NO_ITEMS);
    }
    plan.features = plan.optics.orthographic ? HAS_ORTHOGRAPHIC_CAMERA : 0;
    plan.features |= plan.drawn.items->flags & ITEM_TINTED ? HAS_TINTS : 0;
    plan.shading = (Shading){
        .items = plan.drawn.items->items,
        .materials = plan.drawn.materials,
        .dresses = geometry_dresses(shown->shapes),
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

static bool find_visible(frame_passes *passes, picture_plan *plan, vec2 jitter, bool with_depths,
                         visibility_picture *seen) {
    lens optics = plan->optics;
    optics.centre = (vec2){optics.centre.x - jitter.x, optics.centre.y - jitter.y};
    Shading *shading = &plan->shading;
    shading->camera = (Camera){view_through(&plan->place, &optics, plan->detail_error),
                               rays_through(&plan->place, &optics)};
    timer_pass(passes->timer, "visibility");
    if (!plan->shown->raster->draw_camera(plan->shown->rasteriser, &plan->drawn,
                                          &shading->camera.view, with_depths, seen)) {
        return false;
    }
    shading->samples = seen->samples;
    shading->heads = seen->heads;
    shading->fragments = seen->fragments;
    return true;
}

// A share of the model's size when it is seen from outside, and about an arm's span from within.
static float occlusion_radius(const picture_plan *plan) {
    const item_table *items = plan->drawn.items;
    box bounds = box_is_empty(items->caster_bounds) ? items->bounds : items->caster_bounds;
    double outside = box_distance(bounds, plan->place.eye);
    return (float)MIN(0.6 * dvec3_length(box_half_size(bounds)), MAX(1.5, 0.45 * outside));
}

static bool fit_picture(frame_passes *passes, gpu_buffer **picture, size_t bytes,
                        gpu_address *place) {
    bool fitted = gpu_buffer_fit(passes->context->device, picture, bytes, GPU_MEMORY_DEVICE);
    *place = gpu_buffer_address(*picture);
    return fitted;
}

// The last pass resolves its pixels itself, unless they are to stay in `light_picture`.
static bool shade_surfaces(frame_passes *passes, picture_plan *plan, bool keeps_light) {
    const render_context *context = passes->context;
    Shading *shading = &plan->shading;
    uint32_t resolving = (uint32_t)plan->effects.tone_map << TONE_MAP_SHIFT |
                         (shading->resolve.sums || shading->resolve.light ? HAS_SUMS : 0);
    uint32_t last_features = plan->features | (keeps_light ? HAS_LIGHT_PICTURE : resolving);
    bool layered = shading->heads != 0;
    bool refracts = layered && plan->shown->see_through_features & USES_TRANSMISSION;
    size_t bytes = (size_t)plan->optics.width * plan->optics.height * LIGHT_PIXEL_BYTES;
    if ((layered || keeps_light) &&
        !fit_picture(passes, &passes->opaque_picture,
                     refracts ? shade_lay_out_pyramid(shading) : bytes, &shading->opaque_picture)) {
        return false;
    }
    shading->light_picture = shading->opaque_picture;
    timer_pass(passes->timer, "shade");
    uint32_t opaque_features = layered ? plan->features | HAS_LIGHT_PICTURE : last_features;
    if (opaque_features & HAS_TRACED_SHADOWS) {
        opaque_features &= ~(uint32_t)(HAS_SUN_SHADOWS | HAS_LAMP_SHADOWS);
    }
    shade_opaque(context, shading, (shade_features){plan->shown->opaque_features, opaque_features});
    if (!layered) {
        return true;
    }
    timer_pass(passes->timer, "see-through");
    if (refracts) {
        shade_pyramid(context, shading);
    }
    // Glass and smears read other pixels than their own, so they cannot write in place.
    if (keeps_light && (refracts || plan->shown->see_through_features & USES_SMEAR) &&
        !fit_picture(passes, &passes->light_picture, bytes, &shading->light_picture)) {
        return false;
    }
    shade_layers(context, shading,
                 (shade_features){plan->shown->see_through_features,
                                  last_features & ~(uint32_t)(HAS_OCCLUSION | HAS_TRACED)});
    return true;
}

static bool resolve_light_picture(frame_passes *passes, const picture_plan *plan) {
    gpu_address light = plan->shading.light_picture;
    Bloom glow = {0};
    if (plan->effects.bloom) {
        timer_pass(passes->timer, "bloom");
        bloom_request request = {plan->optics.width, plan->optics.height, light,
                                 plan->effects.bloom_strength};
        if (!bloom_record(passes->glow, &request, &glow)) {
            return false;
        }
    }
    return resolve_record(passes->resolver, &plan->resolving, light, &glow);
}

static bool shade_and_resolve(frame_passes *passes, picture_plan *plan) {
    if (plan->effects.bloom) {
        return shade_surfaces(passes, plan, true) && resolve_light_picture(passes, plan);
    }
    return resolve_prepare(passes->resolver, &plan->resolving, &plan->shading.resolve) &&
           shade_surfaces(passes, plan, false);
}

static bool draw_sample(frame_passes *passes, picture_plan *plan, vec2 jitter, dio_error *error) {
    bool occludes = plan->features & HAS_OCCLUSION;
    const Camera *camera = &plan->shading.camera;
    visibility_picture seen;
    if (!find_visible(passes, plan, jitter, occludes || plan->smooths_edges, &seen)) {
        return explain_failure(passes, error);
    }
    if (occludes) {
        timer_pass(passes->timer, "occlusion");
        occlusion_request request = {camera,
                                     seen.depths,
                                     occlusion_radius(plan),
                                     plan->resolving.frame,
                                     plan->resolving.frame_count,
                                     &plan->shading.environment};
        if (!occlusion_record(passes->occluder, &request, &plan->shading.occlusion)) {
            return explain_failure(passes, error);
        }
    }
    plan->tracing.sample = plan->resolving.frame;
    if (plan->features & HAS_TRACED &&
        !traced_effects_record(passes->traced, &plan->tracing, &plan->shading, error)) {
        return false;
    }
    if (!shade_and_resolve(passes, plan)) {
        return explain_failure(passes, error);
    }
    if (!plan->smooths_edges) {
        return true;
    }
    timer_pass(passes->timer, "edges");
    return antialias_record(passes->smoother,
                            &(antialias_request){camera, seen.samples, seen.depths, seen.heads,
                                                 plan->resolving.color}) ||
           explain_failure(passes, error);
}

static float reversed_bits(uint32_t index) {
    float sum = 0;
    for (int bit = 0; index >> bit != 0; bit++) {
        sum += ldexpf((float)(index >> bit & 1), -bit - 1);
    }
    return sum;
}

// A Hammersley set over the pixel, whose mean is the pixel's centre.
static vec2 sample_offset(uint32_t index, uint32_t count, float mean_height) {
    return (vec2){((float)index + 0.5f) / (float)count - 0.5f, reversed_bits(index) - mean_height};
}

static bool draw_samples(frame_passes *passes, picture_plan *plan, dio_error *error) {
    gpu *device = passes->context->device;
    uint32_t count = plan->resolving.frame_count;
    double heights = 0;
    for (uint32_t i = 0; i < count; i++) {
        heights += reversed_bits(i);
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

static bool prepare_lights(frame_passes *passes, picture_plan *plan) {
    const dio_environment *around = &plan->shown->settings.environment;
    bool surrounded = plan->shading.environment.levels != 0;
    bool has_ambient = around->ambient[0] + around->ambient[1] + around->ambient[2] > 0;
    plan->features |= (surrounded ? HAS_SURROUNDINGS : 0) |
                      (around->fog_density > 0 ? HAS_FOG : 0) |
                      (plan->effects.ao && !plan->effects.rt_ao && !plan->effects.gi &&
                               (surrounded || has_ambient)
                           ? HAS_OCCLUSION
                           : 0);
    if (plan->effects.rt_shadows) {
        // See-through surfaces still read shadow maps.
        plan->effects.shadows = plan->drawn.items->flags & ITEM_SEE_THROUGH;
    }
    timer_pass(passes->timer, "lights");
    lights_view view = {&plan->place, &plan->optics,      &plan->effects,
                        &plan->drawn, plan->detail_error, effects_want_rays(&plan->effects)};
    uint32_t features = 0;
    bool prepared = lights_prepare(plan->shown->lighting, &view, &plan->shading.lights, &features);
    plan->features |= features;
    return prepared;
}

static bool draw_debug_view(frame_passes *passes, picture_plan *plan) {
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
    if (!found || !resolve_prepare(passes->resolver, &plan->resolving, &plan->shading.resolve)) {
        return false;
    }
    DebugView debug =
        debug_view_of(view, items, plan->place.eye, plan->shading.camera.view.forward);
    bool needs_labels = view == DIO_DEBUG_VIEW_IDS && items->count > 0;
    debug.history = needs_labels ? geometry_history(shown->shapes) : debug.extents;
    if (needs_labels && !debug.history) {
        return false;
    }
    timer_pass(passes->timer, "debug");
    shade_debug(
        passes->context, &plan->shading, &debug,
        (shade_features){shown->opaque_features | shown->see_through_features, plan->features});
    return true;
}

// A real-time picture adds a sample to those of the frames before, while nothing changes.
static bool trace_paths(frame_passes *passes, picture_plan *plan, const color_request *request,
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
    size_t bytes = (size_t)plan->optics.width * plan->optics.height * LIGHT_PIXEL_BYTES;
    if (!passes->path_tracer || !prepare_lights(passes, plan) ||
        !fit_picture(passes, &passes->opaque_picture, bytes, &shading->light_picture)) {
        return explain_failure(passes, error);
    }
    paths_request tracing = {
        .drawn = &plan->drawn,
        .frame = shading,
        .features = stage_ray_features(shown, plan->features),
        .revision = shown->revision,
        .samples = request->samples || request->real_time ? request->samples : DIO_PATH_SAMPLES,
        .denoises = !request->real_time && !request->no_denoise,
    };
    timer_pass(passes->timer, "rays");
    if (!stage_prepare_rays(shown, plan->place.eye, &tracing.space, error)) {
        return false;
    }
    tracing.traced = shown->traced;
    return paths_draw(passes->path_tracer, &tracing, error) &&
           (resolve_light_picture(passes, plan) || explain_failure(passes, error));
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
           stage_prepare_rays(plan->shown, plan->place.eye, &plan->tracing.space, error);
}

static bool rasterise(frame_passes *passes, picture_plan *plan, bool real_time, dio_error *error) {
    paths_free(passes->path_tracer);
    passes->path_tracer = NULL;
    if (!prepare_lights(passes, plan)) {
        return explain_failure(passes, error);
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

bool frame_draw_color(frame_passes *passes, stage *shown, const frame_view *view,
                      const color_request *request, dio_error *error) {
    picture_plan plan = plan_picture(shown, view, request->real_time);
    uint32_t samples = request->samples;
    if (samples == 0) {
        samples = plan.effects.aa && !request->real_time ? STILL_SAMPLES : 1;
    }
    plan.abandon = request->abandon;
    plan.smooths_edges = plan.effects.aa && samples == 1;
    // Jitter filters textures over the pixel, so each sample can take a finer level.
    plan.shading.texture_sharpness = MAX(1 / sqrtf((float)samples), 0.4f);
    plan.resolving = (resolve_request){view->width, view->height,   plan.effects.tone_map, 0,
                                       samples,     request->color, request->light};
    if (plan.effects.debug != DIO_DEBUG_VIEW_NONE &&
        plan.effects.debug < DIO_DEBUG_VIEW_RAW_SIGNAL) {
        plan.shading.texture_sharpness = 1;
        return (prepare_lights(passes, &plan) && draw_debug_view(passes, &plan)) ||
               explain_failure(passes, error);
    }
    bool drawn = plan.effects.path_trace ? trace_paths(passes, &plan, request, error)
                                         : rasterise(passes, &plan, request->real_time, error);
    const dio_camera *camera = view->camera ? view->camera : &camera_defaults;
    if (drawn && !screen_is_plain(camera, &plan.effects)) {
        timer_pass(passes->timer, "screen");
        screen_record(passes->context->device, camera, &plan.effects, &plan.optics, request->color);
    }
    return drawn;
}

bool frame_measure(frame_passes *passes, stage *shown, const frame_view *view,
                   const dio_camera *previous_camera, Measures outputs, dio_error *error) {
    picture_plan plan = plan_picture(shown, view, false);
    viewpoint place = camera_viewpoint(previous_camera);
    lens optics =
        camera_lens(previous_camera, view->width, view->height, shown->drawn.items->bounds);
    outputs.previous_view = view_through(&place, &optics, 0);
    outputs.viewport =
        camera_viewport(view->camera ? view->camera : &camera_defaults, view->width, view->height);
    bool needs_history = (outputs.ids || outputs.motion) && plan.drawn.items->count > 0;
    outputs.history = needs_history ? geometry_history(shown->shapes) : 0;
    visibility_picture seen;
    if ((needs_history && !outputs.history) ||
        !find_visible(passes, &plan, (vec2){0}, false, &seen)) {
        return explain_failure(passes, error);
    }
    // Maps matter only to normals, and to where see-through surfaces are solid.
    uint32_t used = shown->opaque_features | shown->see_through_features;
    uint32_t read = USES_LINES | USES_VERTEX_EXTRAS | USES_MAP_OPTIONS | USES_BAKED |
                    (seen.heads ? USES_BASE_COLOR_MAP | USES_SMOOTH_BAKED | USES_MOVED_UVS : 0) |
                    (outputs.normals ? USES_SURFACE_MAPS | USES_UNLIKE_MAPS : 0);
    timer_pass(passes->timer, "measure");
    shade_measures(passes->context, &plan.shading, &outputs,
                   (shade_features){used & read, plan.features});
    return true;
}
