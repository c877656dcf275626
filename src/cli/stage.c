#include "stage.h"

#include <math.h>
#include <stdlib.h>

#include "look.h"
#include "outputs.h"
#include "paths.h"
#include "recordings.h"
#include "showcase/showcase.h"
#include "text.h"
#include "viewpoint.h"

// A pattern of the shell's must not run a library that happens to lie among the models.
static bool check_modules(const settings *chosen, dio_error *error) {
    const char *first = NULL;
    for (size_t i = 0; i < chosen->input_count; i++) {
        const char *path = chosen->inputs[i];
        if (!is_module(path)) {
            continue;
        }
        if (first) {
            return FAIL(error, "%s and %s are both modules, so give only one", first, path);
        }
        if (chosen->output.given && path_has_name(chosen->output.text)) {
            return FAIL(error, "%s is a module, which does not go with {name}", path);
        }
        first = path;
    }
    return true;
}

bool stage_check(const settings *chosen, dio_error *error) {
    return viewpoint_check(chosen, error) && recordings_check(chosen, error) &&
           check_modules(chosen, error);
}

bool stage_open(stage *set, const settings *chosen, dio_start start, dio_log log,
                dio_error *error) {
    dio_options options = target_options(chosen);
    options.start = outputs_are_pages(chosen) ? DIO_START_ON_DEMAND : start;
    options.log = log;
    *set = (stage){.asked = chosen, .chosen = &set->in_effect, .in_effect = *chosen, .log = log};
    set->target = dio_open(&options, error);
    return set->target && look_load_panorama(chosen, &set->panorama, error);
}

void models_free(dio_model **models) {
    for (size_t i = 0; models && models[i]; i++) {
        dio_model_free(models[i]);
    }
    free((void *)models);
}

void stage_close(stage *set) {
    module_stop(set->program);
    models_free(set->models);
    dio_close(set->target);
    dio_image_free(&set->panorama);
}

// The time comes first, so that each model is framed in the pose that it is drawn in.
static bool start_scene(stage *set, bool showcase, dio_error *error) {
    dio_batch *batch = dio_batch_new(set->target);
    dio_clear(batch);
    dio_tick(batch, set->chosen->time.number);
    if (showcase && !showcase_build(batch, set->chosen->animation.text, error)) {
        dio_batch_free(batch);
        return false;
    }
    return dio_submit(set->target, batch, error);
}

// Motion is measured from a frame before the first, and a module cannot go back to that.
static bool start_module(stage *set, const char *const *inputs, size_t count, dio_error *error) {
    const settings *chosen = set->chosen;
    double time = chosen->time.number - (chosen->motion.given ? 1 / chosen->fps.number : 0);
    for (size_t i = 0; i < count; i++) {
        if (is_module(inputs[i])) {
            set->program = module_start(inputs[i], &set->home, set->target, time, error);
            return set->program != NULL;
        }
    }
    return true;
}

static bool load_plan(stage *set, const dio_load_options *options, dio_error *error) {
    dio_model **end = set->models;
    while (*end) {
        end++;
    }
    if (set->chosen->plan.given) {
        *end = dio_load(set->target, set->chosen->plan.text, options, error);
    }
    return *end || !set->chosen->plan.given;
}

bool stage_fill(stage *set, const char *const *inputs, size_t count, dio_error *error) {
    dio_model **models = (dio_model **)calloc(count + 2, sizeof *models);
    models_free(set->models);
    set->models = models;
    if (!models) {
        return FAIL(error, "out of memory");
    }
    dio_load_options options = load_options(set->chosen);
    set->in_effect = *set->asked;
    bool filled = (!set->has_recording || stage_restore_size(set, error)) &&
                  start_scene(set, count == 0, error) && recordings_load(set, inputs, count, error);
    for (size_t i = 0, loaded = 0; filled && i < count; i++) {
        if (!is_module(inputs[i]) && !dio_is_recording(inputs[i])) {
            models[loaded] = dio_load(set->target, inputs[i], &options, error);
            filled = models[loaded++] != NULL;
        }
    }
    return filled && load_plan(set, &options, error) && start_module(set, inputs, count, error) &&
           viewpoint_apply(set, models, error) && look_apply(set, error);
}

bool stage_restore_size(stage *set, dio_error *error) {
    const double *size = set->chosen->size.numbers;
    return dio_resize(set->target, (uint32_t)size[0], (uint32_t)size[1], error);
}

bool stage_advance(stage *set, double time, double turn, dio_error *error) {
    if (!module_run_to(set->program, time, error)) {
        return false;
    }
    dio_batch *batch = dio_batch_new(set->target);
    if (set->chosen->turntable.given) {
        dio_camera camera = set->camera;
        dio_camera_orbit(&camera, set->pivot, 2 * M_PI * turn);
        dio_set_camera(batch, &camera);
    }
    dio_tick(batch, time);
    return dio_submit(set->target, batch, error);
}
