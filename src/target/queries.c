// Questions about a target and its scene.
#include "diorama/web.h"
#include "target/framing.h"
#include "target/target.h"

void dio_get_size(dio_target *target, uint32_t *width, uint32_t *height) {
    if (target_check(target, NULL) && width && height) {
        pthread_mutex_lock(&target->lock);
        *width = target->width;
        *height = target->height;
        target_unlock(target);
    }
}

const char *dio_get_url(dio_target *target) {
    return target_check(target, NULL) ? web_server_url(target->server) : NULL;
}

bool dio_scene_bounds(dio_target *target, double low[3], double high[3]) {
    if (!target || !low || !high || !target_lock_evaluated(target, NULL)) {
        return false;
    }
    box bounds = framing_bounds(target->scene);
    target_unlock(target);
    if (box_is_empty(bounds)) {
        return false;
    }
    dvec3_store(bounds.low, low);
    dvec3_store(bounds.high, high);
    return true;
}

double dio_scene_time(dio_target *target) {
    if (!target_check(target, NULL)) {
        return 0;
    }
    pthread_mutex_lock(&target->lock);
    double time = scene_tick_time(target->scene);
    target_unlock(target);
    return time;
}

bool dio_get_camera(dio_target *target, dio_camera *camera) {
    if (!target || !camera || !target_lock_evaluated(target, NULL)) {
        return false;
    }
    bool found = scene_camera(target->scene, camera);
    target_unlock(target);
    return found;
}

// Marks the zeros of a field whose default is something else as meant.
static void keep_zeros(float *values, size_t count) {
    for (size_t i = 0; i < count; i++) {
        values[i] = values[i] == 0 ? DIO_ZERO : values[i];
    }
}

void dio_get_environment(dio_target *target, dio_environment *environment) {
    if (!target_check(target, NULL) || !environment) {
        return;
    }
    pthread_mutex_lock(&target->lock);
    *environment = *scene_environment(target->scene);
    target_unlock(target);
    keep_zeros(&environment->intensity, 1);
    keep_zeros(environment->zenith_color, 3);
    keep_zeros(environment->horizon_color, 3);
    keep_zeros(environment->ground_color, 3);
    keep_zeros(environment->background_color, 3);
    keep_zeros(environment->fog_color, 3);
}

void dio_get_effects(dio_target *target, dio_effects *effects) {
    if (!target_check(target, NULL) || !effects) {
        return;
    }
    pthread_mutex_lock(&target->lock);
    *effects = *scene_effects(target->scene);
    target_unlock(target);
    keep_zeros(&effects->bloom_strength, 1);
    keep_zeros(&effects->contrast, 1);
}

void dio_get_capabilities(dio_target *target, dio_capabilities *capabilities) {
    if (!capabilities) {
        return;
    }
    *capabilities = (dio_capabilities){0};
    if (target_check(target, NULL)) {
        target->kind->capabilities(target->state, capabilities);
        dio_get_size(target, &capabilities->width, &capabilities->height);
    }
}

void dio_get_stats(dio_target *target, dio_stats *stats) {
    if (!stats) {
        return;
    }
    *stats = (dio_stats){0};
    if (target_check(target, NULL)) {
        target->kind->stats(target->state, stats);
    }
}
