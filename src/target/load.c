// dio_load: imports a model, then gives the scene a camera and light if it has none of its own.
#include "diorama/model.h"

#include <string.h>

#include "base/error.h"
#include "target/framing.h"
#include "target/target.h"

// An earlier file's camera stays for as long as that file does.
static bool keeps_camera(const dio_target *target) {
    const staging *staged = &target->staged;
    dio_camera carried = camera_defaults;
    carried.parent = staged->camera_parent;
    return staged->program_camera ||
           (staged->file_camera && scene_resolve_camera(target->scene, &carried));
}

static void stage_camera(dio_target *target, const dio_model *model, dio_batch *batch) {
    if (keeps_camera(target)) {
        return;
    }
    dio_camera camera = {0};
    if (model->camera_count > 0) {
        camera = model->cameras[0].camera;
    } else {
        framing_fit(target->scene, &(framing_request){target->width, target->height}, &camera);
    }
    dio_set_camera(batch, &camera);
    target->staged.file_camera = model->camera_count > 0;
    target->staged.camera_parent = camera.parent;
}

static bool has_lights(const scene *source) {
    for (uint32_t slot = 0; slot < scene_slot_count(source, SCENE_LIGHTS); slot++) {
        if (scene_light_at(source, slot)) {
            return true;
        }
    }
    return false;
}

static void stage_light(dio_target *target, dio_batch *batch) {
    dio_environment around = *scene_environment(target->scene);
    if (around.surroundings != DIO_SURROUNDINGS_NONE &&
        !(target->staged.studio && around.surroundings == DIO_SURROUNDINGS_STUDIO)) {
        return;
    }
    bool ambient = around.ambient[0] > 0 || around.ambient[1] > 0 || around.ambient[2] > 0;
    target->staged.studio = !ambient && !has_lights(target->scene);
    around.surroundings = target->staged.studio ? DIO_SURROUNDINGS_STUDIO : DIO_SURROUNDINGS_NONE;
    batch_add(batch, OP_SET_ENVIRONMENT, 0, &around);
}

// A model with a look of its own needs no light, and leaves others theirs.
static void stage_look(const dio_target *target, const dio_model *model, dio_batch *batch) {
    if (!target->staged.program_environment) {
        dio_environment around = *model->environment;
        around.surroundings = target->staged.studio ? DIO_SURROUNDINGS_STUDIO : around.surroundings;
        if (around.backdrop == DIO_BACKDROP_COLOR) {
            around.backdrop = scene_environment(target->scene)->backdrop;
        }
        batch_add(batch, OP_SET_ENVIRONMENT, 0, &around);
    }
    if (model->effects && !target->staged.program_effects) {
        batch_add(batch, OP_SET_EFFECTS, 0, model->effects);
    }
}

static bool stage(dio_target *target, const dio_model *model, dio_error *error) {
    if (!scene_evaluate(target->scene)) {
        return FAIL_MEMORY(error);
    }
    dio_batch *batch = dio_batch_new(target);
    stage_camera(target, model, batch);
    if (model->environment) {
        stage_look(target, model, batch);
    } else {
        stage_light(target, batch);
    }
    bool staged = target_apply(target, batch, error);
    dio_batch_free(batch);
    return staged;
}

static void take_out(dio_target *target, const dio_model *model) {
    dio_batch *batch = dio_batch_new(target);
    dio_remove(batch, model->root);
    target_apply(target, batch, NULL);
    dio_batch_free(batch);
}

// The lock is held throughout, so that no frame shows the model before it is framed and lit.
static bool add_model(dio_target *target, const dio_model *model, const dio_batch *batch,
                      dio_error *error) {
    pthread_mutex_lock(&target->lock);
    staging before = target->staged;
    bool added = target_apply(target, batch, error);
    if (added && !stage(target, model, error)) {
        take_out(target, model);
        target->staged = before;
        added = false;
    }
    for (uint32_t i = 0; added && i < model->node_count; i++) {
        target->staged.last_label = MAX(target->staged.last_label, model->nodes[i].label);
    }
    target_unlock(target);
    return added;
}

// A shader's mistake starts with its file already.
static void name_model(dio_error *error, const char *path) {
    size_t length = strlen(path);
    if (error && (strncmp(error->message, path, length) != 0 || error->message[length] != ':')) {
        error_prefix(error, "%s", path);
    }
}

dio_model *dio_load(dio_target *target, const char *path, const dio_load_options *options,
                    dio_error *error) {
    if (!target_check(target, error)) {
        return NULL;
    }
    pthread_mutex_lock(&target->load_lock);
    dio_load_options chosen = options ? *options : (dio_load_options){0};
    chosen.log = target->log;
    pthread_mutex_lock(&target->lock);
    chosen.first_label = target->staged.last_label + 1;
    target_unlock(target);

    dio_batch *batch = dio_batch_new(target);
    dio_model *model = dio_import(batch, path, &chosen, error);
    if (model && !add_model(target, model, batch, error)) {
        name_model(error, path ? path : "the model");
        dio_model_free(model);
        model = NULL;
    }
    dio_batch_free(batch);
    pthread_mutex_unlock(&target->load_lock);
    return model;
}
