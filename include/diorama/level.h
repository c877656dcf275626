// The entities of a Quake or Half-Life map: what a game needs to bring a loaded level to life.
#pragma once

#include "diorama/model.h"

typedef struct dio_entity_field {
    const char *name;
    const char *value; // As the map has it, so places are in its units: 32 to the metre, +Z up.
} dio_entity_field;

// Its instance is yours to move, hide or remove. Each run of its model's frames that share a name
// is a clip whose root is its key; play one under its `playback` to replace what it is doing.
typedef struct dio_entity {
    const char *class_name;
    dio_key key;           // Zero if it shows nothing, as for a trigger or a light.
    dio_key playback;      // Zero if it is not animated.
    uint32_t frame_count;  // Of its model, each of which is a morph target; 0 if it has only one.
    dio_transform resting; // Where it was put, in metres, within the model.
    double low[3];         // A brush model's box, in metres, around its own origin.
    double high[3];
    uint32_t field_count;
    const dio_entity_field *fields;
} dio_entity;

// The field's value, or an empty string.
DIO_API const char *dio_entity_value(const dio_entity *entity, const char *name);

// Has the entity loop through `count` of its model's frames, ten a second and blended, from the
// scene time `start`. Frames that it lacks spoil the batch, which dio_submit then reports.
DIO_API void dio_entity_play_frames(dio_batch *batch, const dio_entity *entity, uint32_t first,
                                    uint32_t count, double start);
