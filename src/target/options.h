// The checks on what a target is opened with, whatever its kind.
#pragma once

#include "diorama/target.h"

bool options_check_size(uint32_t width, uint32_t height, dio_error *error);

// The size must have its defaults.
bool options_check(const dio_options *options, dio_error *error);
