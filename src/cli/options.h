// The one table of options, which drives both parsing and help.
#pragma once

#include "settings.h"

// Each command takes some of these.
typedef enum option_group {
    OPTIONS_OUTPUT = 1 << 0,
    OPTIONS_BENCH = 1 << 1,
    OPTIONS_INPUT = 1 << 2,
    OPTIONS_CAMERA = 1 << 3,
    OPTIONS_LOOK = 1 << 4,
    OPTIONS_DEVICE = 1 << 5,
    OPTIONS_REPORT = 1 << 6,
    OPTIONS_GENERAL = 1 << 7,
    OPTIONS_VIEW = 1 << 8,
    OPTIONS_RECORD = 1 << 12,
    OPTIONS_HOST = 1 << 13,
    OPTIONS_REPLAY = 1 << 14,
} option_group;

// Reads the arguments that follow the command. The inputs are moved to the front of `arguments`,
// which the settings go on pointing into.
bool options_parse(unsigned groups, char **arguments, settings *chosen, dio_error *error);

void options_print_help(unsigned groups);
