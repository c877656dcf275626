#include "content.h"

#include <stdlib.h>
#include <string.h>

#include "stage.h"
#include "viewpoint.h"

#define PLAYBACK_KEY (DIO_KEY_MAX - 1)

static content describe(const stage *set) {
    const settings *chosen = set->chosen;
    content loaded = {.models = set->models, .program = set->program, .time = chosen->time.number};
    dio_get_effects(set->target, &loaded.effects);
    for (dio_model **model = set->models; *model; model++) {
        loaded.camera_count += (*model)->camera_count;
        loaded.clip_count += (*model)->clip_count;
        loaded.triangle_count += (*model)->triangle_count;
        loaded.has_shaders |= (*model)->follows_time;
    }
    loaded.starts_inside = loaded.camera_count > 0 && viewpoint_is_inside(set->target);
    // A level's water, sky and lights move with the scene's time, as the showcase does.
    loaded.is_animated = strcmp(chosen->animation.text, "none") != 0 &&
                         (loaded.clip_count > 0 || loaded.has_shaders || chosen->input_count == 0 ||
                          (set->models[0] && set->models[0]->effects));
    return loaded;
}

dio_batch *content_load(content *loaded, const settings *chosen, module_home home, dio_log log,
                        dio_error *error) {
    uint32_t width = 0;
    uint32_t height = 0;
    dio_get_size(home.target, &width, &height);
    settings apart = *chosen;
    apart.size = (option_value){.given = true, .numbers = {width ? width : 1, height ? height : 1}};
    apart.host = apart.record = (option_value){0};
    stage set;
    bool filled = stage_open(&set, &apart, DIO_START_ON_DEMAND, log, error);
    set.home = home;
    filled = filled && stage_fill(&set, chosen->inputs, chosen->input_count, error);
    dio_batch *batch = filled ? dio_snapshot(set.target, error) : NULL;
    if (batch) {
        *loaded = describe(&set);
        set.models = NULL;
        set.program = NULL;
    }
    stage_close(&set);
    return batch;
}

void content_free(content *loaded) {
    module_stop(loaded->program);
    models_free(loaded->models);
    *loaded = (content){0};
}

const char **content_files(const content *loaded, const settings *chosen, size_t *count) {
    size_t most = chosen->input_count + 1;
    for (dio_model **model = loaded->models; model && *model; model++) {
        most += (*model)->file_count;
    }
    const char **paths = (const char **)calloc(most, sizeof *paths);
    if (!paths) {
        return NULL;
    }
    for (*count = 0; *count < chosen->input_count; ++*count) {
        paths[*count] = chosen->inputs[*count];
    }
    if (chosen->plan.given) {
        paths[(*count)++] = chosen->plan.text;
    }
    for (dio_model **model = loaded->models; model && *model; model++) {
        for (uint32_t i = 0; i < (*model)->file_count; i++) {
            paths[(*count)++] = (*model)->files[i];
        }
    }
    return paths;
}

const char *content_play(const content *loaded, size_t index, double start, bool again,
                         dio_batch *batch) {
    const char *name = "";
    for (dio_model **model = loaded->models; *model; model++) {
        for (uint32_t i = 0; i < (*model)->clip_count; i++) {
            const dio_model_clip *clip = &(*model)->clips[i];
            if (clip->playback && !again) {
                dio_remove(batch, clip->playback);
            }
            if (index-- == 0) {
                dio_play(batch, PLAYBACK_KEY,
                         &(dio_playback){.clip = clip->clip, .start = start, .loop = true});
                name = clip->name;
            }
        }
    }
    return name;
}
