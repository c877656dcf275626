// Times the passes of a frame, on the host and on the device.
#pragma once

#include "gpu/gpu.h"

typedef struct pass_timer {
    gpu *device;
    const char *names[DIO_MAX_PASSES];
    dio_pass_time passes[DIO_MAX_PASSES];
    uint32_t count;
    dio_pass_time *running;
    double since;
} pass_timer;

void timer_start_frame(pass_timer *timer, gpu *device);

// Ends the running pass and starts the named one, or none for NULL. The name is a literal. A pass
// that runs several times in a frame adds up.
void timer_pass(pass_timer *timer, const char *name);

// Call it once the device is done.
void timer_end_frame(pass_timer *timer);
