// The text that lists a map's entities.
#pragma once

#include "base/vector.h"
#include "diorama/level.h"
#include "import/quake/session.h"

// The entities live as long as the model. Only their class names and fields are filled in.
bool entities_read(quake_session *session, reader text, dio_entity **entities, uint32_t *count);

// Up to `count` numbers from a field. Those that it lacks, or that are absurd, stay as they are.
void entity_numbers(const dio_entity *entity, const char *name, float *numbers, int count);

static inline float entity_number(const dio_entity *entity, const char *name, float otherwise) {
    entity_numbers(entity, name, &otherwise, 1);
    return otherwise;
}

static inline vec3 entity_origin(const dio_entity *entity) {
    float origin[3] = {0};
    entity_numbers(entity, "origin", origin, 3);
    return vec3_from(origin);
}

// In degrees. For a door, -1 stands for up and -2 for down.
static inline float entity_yaw(const dio_entity *entity) {
    float angles[3] = {0, entity_number(entity, "angle", 0), 0};
    entity_numbers(entity, "angles", angles, 3);
    return angles[1];
}

static inline bool entity_has_flag(const dio_entity *entity, int32_t flag) {
    return (int32_t)entity_number(entity, "spawnflags", 0) & flag;
}

static inline bool entity_is(const dio_entity *entity, const char *class_name) {
    return strcmp(entity->class_name, class_name) == 0;
}

static inline bool starts_with(const char *text, const char *start) {
    return strncmp(text, start, strlen(start)) == 0;
}
