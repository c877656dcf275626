// The numbers of an instance, a light, a playback or the camera that pass smoothly between ticks,
// in one form for all of them.
#pragma once

#include "scene/state.h"

// A light keeps its direction in `scale`, and the camera its field of view and its height. A
// playback keeps its time in `position`.
typedef struct posture {
    dio_transform placement;
    float amount; // An instance's blend, or a playback's weight.
} posture;

posture posture_of_entry(entry_kind kind, const entry *stored);
posture posture_of_camera(const dio_camera *camera);

void posture_to_instance(const posture *shown, dio_instance *instance);
void posture_to_light(const posture *shown, dio_light *light);
void posture_to_playback(const posture *shown, dio_playback *playback);
void posture_to_camera(const posture *shown, dio_camera *camera);

// Whether the postures of an entry before and after a batch mean the same, so that one can pass
// into the other.
bool posture_carries_over(entry_kind kind, const entry *before, const entry *after);

// The same for an instance's blend alone.
bool blend_carries_over(const entry *before, const entry *after);

bool posture_equal(const posture *a, const posture *b);

// Exactly `to` at 1.
posture posture_between(const posture *from, const posture *to, double fraction);
