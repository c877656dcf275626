#include "recordings.h"

#include <string.h>
#include <sys/stat.h>

#include "paths.h"
#include "text.h"

static bool is_same_file(const char *a, const char *b) {
    struct stat first;
    struct stat second;
    return stat(a, &first) == 0 && stat(b, &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}

bool recordings_check(const settings *chosen, dio_error *error) {
    const char *path = chosen->record.text;
    if (!path) {
        return true;
    }
    if (!path_is_one_of(path, ".dio")) {
        return FAIL(error, "--record %s: the name must end in .dio", path);
    }
    if (path_has_name(path) || (chosen->output.given && path_has_name(chosen->output.text))) {
        return FAIL(error, "--record takes one scene, so it does not go with {name}");
    }
    for (size_t i = 0; i < chosen->input_count; i++) {
        if (is_same_file(path, chosen->inputs[i])) {
            return FAIL(error, "--record %s would overwrite an input", path);
        }
    }
    return true;
}

static bool settle_options(stage *set, uint32_t samples, dio_error *error) {
    settings *chosen = &set->in_effect;
    if (!chosen->samples.given) {
        chosen->samples.number = samples;
    }
    if (!chosen->time.given) {
        chosen->time.number = dio_scene_time(set->target);
    }
    if (!chosen->size.given) {
        uint32_t width = 0;
        uint32_t height = 0;
        dio_get_size(set->target, &width, &height);
        chosen->size.numbers[0] = width;
        chosen->size.numbers[1] = height;
    }
    dio_batch *batch = dio_batch_new(set->target);
    dio_tick(batch, chosen->time.number);
    return dio_submit(set->target, batch, error) && stage_restore_size(set, error);
}

dio_recording *recordings_open(const settings *chosen, const char *path, const dio_log *log,
                               dio_error *error) {
    dio_recording *recording = dio_recording_open(path, log, error);
    if (recording && !dio_recording_allow_folder(recording, chosen->allow_folder.text, error)) {
        dio_recording_close(recording);
        return NULL;
    }
    return recording;
}

static bool play_whole(stage *set, const char *path, uint32_t *samples, dio_error *error) {
    dio_recording *recording = recordings_open(set->chosen, path, &set->log, error);
    bool played = recording && dio_recording_play_rest(recording, set->target, samples, error);
    dio_recording_close(recording);
    return played;
}

bool recordings_load(stage *set, const char *const *inputs, size_t count, dio_error *error) {
    uint32_t samples = 0;
    const char *earlier = NULL;
    set->has_recording = false;
    for (size_t i = 0; i < count; i++) {
        if (!dio_is_recording(inputs[i])) {
            continue;
        }
        if (earlier && path_is_one_of(inputs[i], ".dio")) {
            return FAIL(error, "%s is a whole scene, and would replace %s; put it first, or alone",
                        inputs[i], earlier);
        }
        uint32_t named = 0;
        set->has_recording = true;
        if (!play_whole(set, inputs[i], &named, error)) {
            return false;
        }
        samples = named ? named : samples;
        earlier = inputs[i];
    }
    return !earlier || settle_options(set, samples, error);
}
