// Shows a model or a sprite on its own.
#include <stdio.h>

#include "import/quake/quake.h"
#include "import/quake/shape.h"

bool quake_shape_recognise(const importer *job) {
    reader file = importer_input(job);
    return mdl_recognise(file) || spr_recognise(file);
}

// Its skins are its variants, named by their numbers.
static bool choose_skin(quake_session *session, const quake_shape *shape, uint32_t *skin) {
    importer *job = session->job;
    const char **names = IMPORTER_NEW(job, job->description, const char *, shape->skin_count);
    for (uint32_t i = 0; names && i < shape->skin_count; i++) {
        char name[24];
        snprintf(name, sizeof name, "skin%u", i);
        names[i] = importer_keep_name(job, name);
        names = names[i] ? names : NULL;
    }
    job->model->variants = names;
    job->model->variant_count = shape->skin_count > 1 ? shape->skin_count : 0;
    return names && (shape->skin_count < 2 || !job->options.variant ||
                     importer_choose(job, "variant", job->options.variant, names, sizeof *names,
                                     shape->skin_count, skin));
}

static bool show_shape(quake_session *session, const quake_shape *shape) {
    importer *job = session->job;
    uint32_t skin = 0;
    uint32_t count = shape_clip_count(shape);
    job->clips = IMPORTER_NEW(job, job->description, dio_model_clip, count);
    if (!job->clips || !choose_skin(session, shape, &skin)) {
        return false;
    }
    dio_key key = importer_add_node(job, "", 0, shape_instance(shape, skin, (float[]){1, 1, 1}));
    job->model->clips = job->clips;
    job->model->clip_count = count;
    job->model->triangle_count = shape->triangle_count;
    job->clips_are_alternatives = true;
    game_stage_thing(job);
    return key && shape_add_clips(session, shape, key, job->clips);
}

bool quake_shape_import(importer *job) {
    quake_session session = {.job = job};
    reader file = importer_input(job);
    const char *sprite = has_signature(file, "IDSP\2") ? "Half-Life SPR" : "Quake SPR";
    job->model->format = mdl_recognise(file) ? "Quake MDL" : sprite;
    quake_shape shape;
    bool shown = shape_read(&session, file, &shape) && show_shape(&session, &shape);
    arena_free(&session.memory);
    return shown;
}
