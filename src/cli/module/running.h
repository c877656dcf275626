// A module that has been started. Messages name its path.
#pragma once

#include "diorama/diorama.h"

typedef struct module module;

// What a module is started with. A zeroed one allows none to start.
typedef struct module_home {
    dio_target *target;   // Where it will be shown.
    const module *before; // The build that it takes over from, or NULL.
} module_home;

bool is_module(const char *path);

// For a command that runs none. Always false.
bool refuse_module(const char *path, dio_error *error);

// Adds its scene to `draft`, which is the home's target or one whose snapshot will go there. A new
// module is ticked to that time, and one that takes over goes on from its forerunner's.
module *module_start(const char *path, const module_home *home, dio_target *draft, double time,
                     dio_error *error);

// It accepts NULL, as all that follow do.
void module_stop(module *running);

// Submits one frame's changes, unless it is at rest. If they are refused, it comes to rest.
bool module_tick(module *running, double time, dio_error *error);

// The same in even steps, however long they take. It never goes back.
bool module_run_to(module *running, double time, dio_error *error);

// Ends its rest. True if it has used the event.
bool module_handle(module *running, const dio_event *event);

bool module_is_awake(const module *running);
