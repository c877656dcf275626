#include "import/quake/shape.h"

#include <stdio.h>

#include "base/limits.h"
#include "base/vector.h"
#include "diorama/level.h"
#include "import/quake/quake.h"

// The game keeps a model from being lit much more brightly than its skin is painted. Its side
// towards a fixed direction gets twice the light of the other.
static void light_instance(dio_instance *instance, const float light[3]) {
    const float BRIGHTEST = 96.0F / 255;
    float mean = (light[0] + light[1] + light[2]) / 3;
    float scale = 2.55F * (mean > BRIGHTEST ? BRIGHTEST / mean : 1);
    for (int channel = 0; channel < 3; channel++) {
        instance->fixed_light[channel] = 0.9F * scale * light[channel];
        instance->fixed_sun[channel] = 1.1F * scale * light[channel];
    }
    instance->fixed_toward[0] = 1;
}

dio_instance shape_instance(const quake_shape *shape, uint32_t skin, const float light[3]) {
    static const float at_rest[LIMIT_MORPH_TARGETS];
    dio_instance instance = instance_defaults;
    instance.mesh = shape->mesh;
    instance.facing = shape->facing;
    instance.morph_count = shape->pose_count;
    instance.morph_weights = shape->pose_count ? at_rest : NULL;
    if (shape->skin_count > 0) {
        instance.material = shape->skins[skin < shape->skin_count ? skin : 0];
    }
    if (shape->takes_light) {
        light_instance(&instance, light);
    }
    return instance;
}

static bool add_clip(quake_session *session, const char *name, const dio_channel *channel,
                     dio_model_clip *clip) {
    importer *job = session->job;
    *clip = (dio_model_clip){importer_keep_name(job, name),
                             {batch_new_ids(job->batch, 1)},
                             .duration = channel->times[channel->time_count - 1]};
    batch_add(job->batch, OP_SET_CLIP, clip->clip.id,
              &(dio_clip_data){clip->name, channel->target, 1, channel});
    return clip->name && batch_is_sound(job->batch, job->error);
}

// `weights` is zeroed, and has room for every pose at each of the run's times.
static dio_channel run_channel(dio_key key, const pose_run *run, uint32_t pose_count,
                               float *weights) {
    for (size_t i = 0; i <= run->count; i++) {
        weights[i * pose_count + run->first + (i < run->count ? i : 0)] = 1;
    }
    return (dio_channel){.target = key,
                         .field = "morph_weights",
                         .time_count = run->count + 1,
                         .times = run->times,
                         .value_count = (run->count + 1) * pose_count,
                         .values = weights};
}

static bool add_run(quake_session *session, const quake_shape *shape, const pose_run *run,
                    dio_key key, dio_model_clip *clip) {
    float *weights = QUAKE_NEW(session, float, (size_t)(run->count + 1) * shape->pose_count);
    if (!weights) {
        return false;
    }
    dio_channel channel = run_channel(key, run, shape->pose_count, weights);
    return add_clip(session, run->name, &channel, clip);
}

void dio_entity_play_frames(dio_batch *batch, const dio_entity *entity, uint32_t first,
                            uint32_t count, double start) {
    if (!batch) {
        return;
    }
    dio_error error;
    uint32_t frames = entity ? entity->frame_count : 0;
    if (count == 0 || (uint64_t)first + count > frames) {
        error_set(&error, DIO_BAD_ARGUMENT, "%u frames from %u are not among the entity's %u",
                  count, first, frames);
        batch_spoil(batch, &error);
        return;
    }
    float *times = calloc(((size_t)count + 1) * ((size_t)frames + 1), sizeof *times);
    if (!times) {
        (void)FAIL_MEMORY(&error);
        batch_spoil(batch, &error);
        return;
    }
    for (uint32_t i = 0; i <= count; i++) {
        times[i] = 0.1F * (float)i;
    }
    dio_channel channel =
        run_channel(entity->key, &(pose_run){"", first, count, times}, frames, times + count + 1);
    dio_playback playback = playback_defaults;
    playback.clip.id = batch_new_ids(batch, 1);
    playback.start = start;
    playback.loop = true;
    batch_add(batch, OP_SET_CLIP, playback.clip.id, &(dio_clip_data){"", entity->key, 1, &channel});
    batch_add(batch, OP_PLAY, entity->playback, &playback);
    batch_add(batch, OP_RELEASE, playback.clip.id, NULL);
    free(times);
}

static bool add_spin(quake_session *session, dio_key key, dio_model_clip *clip) {
    enum {
        STEPS = 4,
        DEGREES_A_SECOND = 100
    };
    float times[STEPS + 1];
    float rotations[STEPS + 1][4];
    for (int i = 0; i <= STEPS; i++) {
        float degrees = 360 * (float)i / STEPS;
        times[i] = degrees / DEGREES_A_SECOND;
        game_yaw(degrees, rotations[i]);
    }
    dio_channel channel = {.target = key,
                           .field = "rotation",
                           .time_count = STEPS + 1,
                           .times = times,
                           .value_count = 4 * (STEPS + 1),
                           .values = &rotations[0][0]};
    return add_clip(session, "spin", &channel, clip);
}

bool shape_add_clips(quake_session *session, const quake_shape *shape, dio_key key,
                     dio_model_clip *clips) {
    for (uint32_t i = 0; i < shape->run_count; i++) {
        if (!add_run(session, shape, &shape->runs[i], key, &clips[i])) {
            return false;
        }
    }
    return !shape->spins || add_spin(session, key, &clips[shape->run_count]);
}

bool quake_shape_recognise(const importer *job) {
    reader file = reader_of(job->bytes, job->size);
    return mdl_recognise(file) || spr_recognise(file);
}

// Its skins are its variants, named by their numbers.
static bool choose_skin(quake_session *session, const quake_shape *shape, uint32_t *skin) {
    importer *job = session->job;
    const char **names = IMPORTER_NEW(job, job->description, const char *, shape->skin_count + 1);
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
    job->clips = IMPORTER_NEW(job, job->description, dio_model_clip, count + 1);
    if (!job->clips || !choose_skin(session, shape, &skin)) {
        return false;
    }
    dio_key key = quake_add_node(session, "", shape_instance(shape, skin, (float[]){1, 1, 1}));
    job->model->clips = job->clips;
    job->model->clip_count = count;
    job->model->triangle_count = shape->triangle_count;
    // Its runs are alternatives, which make nothing together.
    if (!job->options.animation || strcmp(job->options.animation, "all") == 0) {
        job->options.animation = "0";
    }
    game_stage_thing(job);
    return key && shape_add_clips(session, shape, key, job->clips);
}

bool quake_shape_import(importer *job) {
    quake_session session = {.job = job};
    reader file = reader_of(job->bytes, job->size);
    bool is_model = mdl_recognise(file);
    const char *sprite = job->size > 4 && job->bytes[4] == 2 ? "Half-Life SPR" : "Quake SPR";
    job->model->format = is_model ? "Quake MDL" : sprite;
    quake_shape shape;
    bool read = (is_model ? mdl_read : spr_read)(&session, file, &shape);
    return quake_finish(&session, read && show_shape(&session, &shape));
}
