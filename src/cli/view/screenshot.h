// Stills of the viewer's scene, as `diorama render` would draw them.
#pragma once

#include "settings.h"

enum {
    SCREENSHOT_PATH_BYTES = 32
};

// Saves one in the current folder, under the first name like diorama-0001.png that is free.
bool screenshot_save(dio_target *target, const settings *chosen, char path[SCREENSHOT_PATH_BYTES],
                     dio_error *error);
