// Plays clips into copies of the records that they drive.
#pragma once

#include "scene/state.h"

typedef struct animator animator;

// Brings each driven entry's `animated` record up to date, makes it pending if it changed, and
// animates `camera`, which starts as the stored one. False if memory ran out.
bool animate(scene *state, dio_camera *camera);

void animator_free(animator *player);
