// A model or a sprite that has been added to the batch, and of which there may be many instances.
#pragma once

#include "import/quake/session.h"

// A run of poses, each of which is a morph target.
typedef struct pose_run {
    const char *name;
    uint32_t first;
    uint32_t count;
    const float *times; // When each is reached, and then when the first is again.
} pose_run;

typedef struct quake_shape {
    dio_mesh mesh;
    uint32_t triangle_count;
    dio_material *skins;
    uint32_t skin_count;
    uint32_t pose_count;
    pose_run *runs;
    uint32_t run_count;
    dio_facing facing;
    bool takes_light; // From where it stands.
    bool spins;
} quake_shape;

// A group lists when each of its members ends, and `clock` is when the last one did. Anything else
// lasts for a tenth of a second.
static inline float read_duration(reader *ends, float *clock) {
    float duration = read_f32(ends) - *clock;
    duration = duration >= 0.001F && duration < 1e6F ? duration : 0.1F;
    *clock += duration;
    return duration;
}

bool mdl_recognise(reader file);
bool mdl_read(quake_session *session, reader file, quake_shape *shape);

bool spr_recognise(reader file);
bool spr_read(quake_session *session, reader file, quake_shape *shape);

// An instance of it at the origin. `light` is as floors_light gives it.
dio_instance shape_instance(const quake_shape *shape, uint32_t skin, const float light[3]);

// Adds its runs, then its spin, as clips of an instance. There are shape_clip_count of them.
bool shape_add_clips(quake_session *session, const quake_shape *shape, dio_key key,
                     dio_model_clip *clips);

static inline uint32_t shape_clip_count(const quake_shape *shape) {
    return shape->run_count + shape->spins;
}
