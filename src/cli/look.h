// The light, background, effects and ground that the settings ask for.
#pragma once

#include "stage.h"

// Leaves the image empty unless --env names a file.
bool look_load_panorama(const settings *chosen, dio_image *panorama, dio_error *error);

// Changes only what an option was given for, and keeps the rest as the inputs left it.
bool look_apply(const stage *set, dio_error *error);
