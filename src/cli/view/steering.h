// Which camera is shown, and how keys and the mouse move it.
#pragma once

#include "content.h"
#include "keys.h"
#include "rig.h"

typedef struct steering {
    dio_target *target;
    const double *pivot; // What the user gave to look at, while that holds; or NULL.
    rig view;
    bool has_taken_over; // The rig's camera is shown, and not one that the scene had.
    bool has_moved;      // Since the owner last cleared this.
    bool has_chosen;     // The user has moved or switched the camera.
    size_t next_camera;
    uint32_t held; // A bit for each action.
} steering;

steering steering_start(dio_target *target, const settings *chosen, const content *loaded);

// Takes the camera over from wherever the scene has it, to move it.
rig *steering_take(steering *state);

// Takes the events of the mouse, of focus, and of the keys that are held.
void steering_handle(steering *state, const dio_event *event);

bool steering_is_held(const steering *state);
void steering_advance(steering *state, double seconds);

// Shows the models' next camera and gives it. After the last, or with `frames`, it frames the scene
// and gives NULL.
const dio_model_camera *steering_switch(steering *state, const content *loaded, bool frames);
