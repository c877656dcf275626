// A model's runs of poses, and its spin, as clips.
#include "diorama/level.h"
#include "import/quake/shape.h"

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
        times[i] = USUAL_FRAME_SECONDS * (float)i;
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
