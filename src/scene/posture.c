#include "scene/posture.h"

#include "scene/keyframes.h"

posture posture_of_entry(entry_kind kind, const entry *stored) {
    if (kind == KIND_INSTANCE) {
        return (posture){stored->placement, ((const dio_instance *)stored->record)->blend};
    }
    posture found = {.placement.rotation = {0, 0, 0, 1}};
    if (kind == KIND_LIGHT) {
        const dio_light *light = stored->record;
        memcpy(found.placement.position, light->position, sizeof light->position);
        memcpy(found.placement.scale, light->direction, sizeof light->direction);
    } else {
        const dio_playback *playback = stored->record;
        found.placement.position[0] = playback->time;
        found.amount = playback->weight;
    }
    return found;
}

posture posture_of_camera(const dio_camera *camera) {
    posture found = {.placement.scale = {camera->fov, camera->height}};
    memcpy(found.placement.position, camera->position, sizeof camera->position);
    memcpy(found.placement.rotation, camera->rotation, sizeof camera->rotation);
    return found;
}

void posture_to_instance(const posture *shown, dio_instance *instance) {
    memcpy(instance->position, shown->placement.position, sizeof instance->position);
    memcpy(instance->rotation, shown->placement.rotation, sizeof instance->rotation);
    memcpy(instance->scale, shown->placement.scale, sizeof instance->scale);
    instance->blend = shown->amount;
}

void posture_to_light(const posture *shown, dio_light *light) {
    memcpy(light->position, shown->placement.position, sizeof light->position);
    memcpy(light->direction, shown->placement.scale, sizeof light->direction);
}

void posture_to_playback(const posture *shown, dio_playback *playback) {
    playback->time = shown->placement.position[0];
    playback->weight = shown->amount;
}

void posture_to_camera(const posture *shown, dio_camera *camera) {
    memcpy(camera->position, shown->placement.position, sizeof camera->position);
    memcpy(camera->rotation, shown->placement.rotation, sizeof camera->rotation);
    camera->fov = shown->placement.scale[0];
    camera->height = shown->placement.scale[1];
}

// A clip that starts again, or that the program has wrapped, must not be seen to rewind.
static bool playback_carries_over(const dio_playback *before, const dio_playback *after) {
    return before->speed == after->speed && before->start == after->start &&
           after->time >= before->time;
}

bool posture_carries_over(entry_kind kind, const entry *before, const entry *after) {
    return before->id && before->id == after->id && before->serial == after->serial &&
           before->parent == after->parent &&
           (kind != KIND_PLAYBACK || playback_carries_over(before->record, after->record));
}

bool blend_carries_over(const entry *before, const entry *after) {
    const dio_instance *earlier = before->record;
    const dio_instance *later = after->record;
    return earlier->mesh.id == later->mesh.id && earlier->blend_mesh.id == later->blend_mesh.id;
}

bool posture_equal(const posture *a, const posture *b) {
    return a->amount == b->amount && !placement_differs(&a->placement, &b->placement);
}

static double mix(double from, double to, double fraction) {
    return from == to ? to : (1 - fraction) * from + fraction * to;
}

static void turn_between(const float *from, const float *to, double fraction, float *rotation) {
    if (vec3_equal(vec3_from(from), vec3_from(to)) && from[3] == to[3]) {
        return;
    }
    double value[] = {from[0], from[1], from[2], from[3]};
    keyframes_blend(value, (double[]){to[0], to[1], to[2], to[3]}, 4, fraction, true);
    for (int i = 0; i < 4; i++) {
        rotation[i] = (float)value[i];
    }
}

posture posture_between(const posture *from, const posture *to, double fraction) {
    posture shown = *to;
    if (fraction >= 1) {
        return shown;
    }
    const dio_transform *start = &from->placement;
    const dio_transform *end = &to->placement;
    for (int i = 0; i < 3; i++) {
        shown.placement.position[i] = mix(start->position[i], end->position[i], fraction);
        shown.placement.scale[i] = (float)mix(start->scale[i], end->scale[i], fraction);
    }
    turn_between(start->rotation, end->rotation, fraction, shown.placement.rotation);
    shown.amount = (float)mix(from->amount, to->amount, fraction);
    return shown;
}
