// Where things are between two ticks. Only what has moved lately has a tween, so the cost follows
// the motion and not the scene. Until scene_enable_interpolation, all of this gives what is stored.
#pragma once

#include "scene/state.h"

typedef struct interpolator interpolator;

void interpolator_free(interpolator *between);

// Notes what an applied batch has moved, from the journals that are about to be committed.
void interpolation_record(scene *state, const settings *before, const dio_batch *batch);

// Chooses the moment that the calls below describe: a time on the live clock, or with NULL the
// stored state. Makes pending whatever that moves, and says whether it moved anything.
bool interpolation_seek(scene *state, const double *now);

double interpolated_time(const scene *state);
const dio_transform *interpolated_placement(const scene *state, entry_ref instance);

// Each changes a copy of the stored record.
void interpolate_instance(const scene *state, entry_ref ref, dio_instance *instance);
void interpolate_light(const scene *state, entry_ref ref, dio_light *light);
void interpolate_playback(const scene *state, entry_ref ref, dio_playback *playback);
void interpolate_camera(const scene *state, dio_camera *camera);
