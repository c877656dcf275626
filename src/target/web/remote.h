// Remote mode: a thread that draws frames for the viewers who ask, each in turn.
#pragma once

#include "target/target.h"

typedef struct remote remote;

typedef struct remote_order {
    uint32_t viewer;
    bool still;      // The view is at rest, so there is time for a finished picture.
    bool has_camera; // The next three take the place of the scene's camera's.
    double position[3];
    float rotation[4];
    float height;
} remote_order;

// The thread starts with the first order, and calls `wake` after each.
remote *remote_new(dio_target *target, void (*wake)(void *user), void *user);
void remote_stop(remote *painter);
void remote_free(remote *painter); // After it has been stopped.

// False if memory ran out. A viewer has at most one order at a time.
bool remote_add(remote *painter, const remote_order *order);

// Whether that viewer's order is done. The message is then the caller's, and may be NULL.
bool remote_take(remote *painter, uint32_t viewer, const void **message);

// For a viewer who has left.
void remote_cancel(remote *painter, uint32_t viewer);
