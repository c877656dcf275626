// The surroundings that are made in code.
#pragma once

#include "render/environment/panorama.h"

// Draws the gradient, the sky, or for any other kind the studio.
bool built_in_panorama(const dio_environment *wanted, panorama *picture, dio_error *error);
