// A model or a sprite that has been added to the batch, and of which there may be many instances.
#pragma once

#include "import/quake/session.h"

#define USUAL_FRAME_SECONDS 0.1F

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

// One pose or picture, or several that are shown in turn.
typedef struct frame_group {
    bool is_group;
    uint32_t count;
    reader ends; // When each of a group's members ends,
    float clock; // and when the last one that was read did.
} frame_group;

// Reads up to its first member. A group has `bounds_bytes` after its count.
frame_group frame_group_read(reader *input, size_t bounds_bytes);

// It is the usual one where the file gives none that makes sense.
float frame_group_next_duration(frame_group *group);

// Reads either kind of file.
bool shape_read(quake_session *session, reader file, quake_shape *shape);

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
