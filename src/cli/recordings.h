// Recordings and JSON lines as inputs, and --record.
#pragma once

#include "stage.h"

// Fails if --record would overwrite an input or be written once for each of them.
bool recordings_check(const settings *chosen, dio_error *error);

// Opens a recording or JSON lines, which may load models from the folder that the options allow.
dio_recording *recordings_open(const settings *chosen, const char *path, const dio_log *log,
                               dio_error *error);

// Plays those of the inputs that are recordings or JSON lines. What they leave of the size, the
// time and the samples takes the place of those options' defaults.
bool recordings_load(stage *set, const char *const *inputs, size_t count, dio_error *error);
