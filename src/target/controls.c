// The calls that control a target's size, its display and its clock.
#include <math.h>

#include "base/error.h"
#include "target/options.h"
#include "target/target.h"

static bool change_display(dio_target *target, const display_change *change, dio_error *error) {
    if (!target_check(target, error)) {
        return false;
    }
    pthread_mutex_lock(&target->lock);
    bool served = web_server_change(target->server, change);
    target_unlock(target);
    if (!target->kind->change_display) {
        return served || FAIL(error, DIO_UNSUPPORTED, "the target has no window or terminal");
    }
    return target->kind->change_display(target->state, change, error) || served;
}

// A window's manager may give it another size, and the target then has that one.
bool dio_resize(dio_target *target, uint32_t width, uint32_t height, dio_error *error) {
    if (!target_check(target, error) || !options_check_size(width, height, error)) {
        return false;
    }
    display_change change = {DISPLAY_SIZE, .width = width, .height = height};
    if (!target->kind->change_display) {
        target_take_size(target, width, height);
    } else if (!target->kind->change_display(target->state, &change, error)) {
        return false;
    }
    pthread_mutex_lock(&target->lock);
    recorder_size(target->recorder, target->width, target->height);
    target_unlock(target);
    return true;
}

bool dio_set_title(dio_target *target, const char *title, dio_error *error) {
    if (!title) {
        return FAIL(error, DIO_BAD_ARGUMENT, "the title is NULL");
    }
    return change_display(target, &(display_change){DISPLAY_TITLE, .title = title}, error);
}

bool dio_set_full_screen(dio_target *target, bool full_screen, dio_error *error) {
    return change_display(target, &(display_change){DISPLAY_FULL_SCREEN, .on = full_screen}, error);
}

bool dio_set_relative_mouse(dio_target *target, bool relative, dio_error *error) {
    return change_display(target, &(display_change){DISPLAY_RELATIVE_MOUSE, .on = relative}, error);
}

bool dio_seek_clock(dio_target *target, double seconds, dio_error *error) {
    if (!target_check(target, error)) {
        return false;
    }
    if (!isfinite(seconds)) {
        return FAIL(error, DIO_NOT_FINITE, "the time is %g, and must be finite", seconds);
    }
    if (!target->kind->seek_clock) {
        return FAIL(error, DIO_UNSUPPORTED, "the target is not live, so it has no clock");
    }
    return target->kind->seek_clock(target->state, seconds, error);
}
