// The viewer: what the user has loaded and chosen, and what each event does to it. Times are in
// seconds, by any clock that never goes back.
#pragma once

#include "settings.h"

typedef struct viewer viewer;

// Loads the settings' inputs into the live target. Both must outlive the viewer.
viewer *viewer_new(const settings *chosen, dio_target *target, bool in_terminal, dio_log log,
                   dio_error *error);
void viewer_free(viewer *state);

// False when the user leaves.
bool viewer_handle(viewer *state, const dio_event *event, double now);

// Moves on to that time, and submits whatever has changed. With `redraw`, something always has.
bool viewer_update(viewer *state, double now, bool redraw, dio_error *error);

// When it next needs an update if no event comes. At rest that is never.
double viewer_deadline(const viewer *state);
