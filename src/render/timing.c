#include "render/timing.h"

#include <stdio.h>
#include <string.h>

#include "base/os/clock.h"

void timer_start_frame(pass_timer *timer, gpu *device) {
    *timer = (pass_timer){.device = device};
}

static dio_pass_time *find_pass(pass_timer *timer, const char *name) {
    for (uint32_t i = 0; i < timer->count; i++) {
        if (strcmp(timer->names[i], name) == 0) {
            return &timer->passes[i];
        }
    }
    if (timer->count == DIO_MAX_PASSES) {
        return NULL;
    }
    timer->names[timer->count] = name;
    dio_pass_time *pass = &timer->passes[timer->count++];
    snprintf(pass->name, sizeof pass->name, "%s", name);
    return pass;
}

void timer_pass(pass_timer *timer, const char *name) {
    double now = clock_seconds();
    if (timer->running) {
        timer->running->host_ms += 1e3 * (now - timer->since);
    }
    timer->since = now;
    timer->running = name ? find_pass(timer, name) : NULL;
    if (name) {
        gpu_mark(timer->device, name);
    }
}

void timer_end_frame(pass_timer *timer) {
    timer_pass(timer, NULL);
    for (uint32_t i = 0; i < timer->count; i++) {
        timer->passes[i].device_ms = gpu_take_time(timer->device, timer->names[i]);
    }
}
