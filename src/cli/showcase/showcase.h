// The built-in scene: a lighthouse on an island, on a plinth, with a boat that sails around it.
#pragma once

#include "diorama/stream.h"

// Adds it with its light but no camera. `animation` is as in dio_load_options.
bool showcase_build(dio_batch *batch, const char *animation, dio_error *error);
