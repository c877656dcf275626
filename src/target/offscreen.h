// The state of offscreen_kind, for kinds that add to it.
#pragma once

#include "target/render_thread.h"
#include "target/target.h"

typedef struct offscreen {
    dio_target *target;
    render_thread *thread;
} offscreen;
