#include "render/temporal/habits.h"

enum {
    REFINING_PATH_FRAMES = 256,
    REFINING_TRACED_FRAMES = 24, // The denoiser's history is no longer.
};

static bool traces_rays(const stage *shown) {
    return shown->settings.has_camera && shown->context->rays != DIO_RAYS_NONE &&
           effects_want_rays(&shown->settings.effects);
}

static bool traces_paths(const stage *shown) {
    return traces_rays(shown) && shown->settings.effects.path_trace;
}

// Whether what its pictures show moves as its surfaces do.
static bool follows_motion(const stage *shown) {
    const stage_settings *settings = &shown->settings;
    return settings->has_camera && !camera_has_blocks(&settings->camera) &&
           settings->effects.debug == DIO_DEBUG_VIEW_NONE && shown->plans.all.count == 0 &&
           !traces_paths(shown);
}

renderer_habits habits_of(const stage *shown) {
    const dio_effects *effects = &shown->settings.effects;
    renderer_habits habits = {.revision = shown->revision,
                              .traces_paths = traces_paths(shown),
                              .can_generate = follows_motion(shown) && effects->frame_generation};
    if (habits.traces_paths) {
        habits.refining_frames = REFINING_PATH_FRAMES;
    } else if (follows_motion(shown) && effects->upscale) {
        habits.refining_frames = JITTER_CYCLE;
    } else if (traces_rays(shown)) {
        habits.refining_frames = REFINING_TRACED_FRAMES;
    }
    return habits;
}

temporal_request plan_history(const stage *shown, const frame_request *request, bool wants_light) {
    const dio_effects *effects = &shown->settings.effects;
    bool follows = request->options.real_time && request->options.samples <= 1 &&
                   !request->camera && !wants_light && follows_motion(shown);
    return (temporal_request){
        .drawn_width = request->drawn_width,
        .drawn_height = request->drawn_height,
        .upscales = follows && effects->upscale,
        .keeps_frames = follows && effects->frame_generation && !request->no_generation,
        .generates = request->options.generated,
        .repeats = request->repeats,
    };
}
