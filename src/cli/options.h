// The one table of options, which drives parsing, help, the man page and completions.
#pragma once

#include "settings.h"
#include "values.h"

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
    OPTIONS_RECORD = 1 << 9,
    OPTIONS_HOST = 1 << 10,
    OPTIONS_REPLAY = 1 << 11,
    OPTIONS_SERVE = 1 << 12,
    OPTIONS_FOLDER = 1 << 13, // The part of OPTIONS_INPUT that concerns JSON lines too.
} option_group;

typedef struct option {
    const char *name;
    size_t field; // Its offset in the settings.
    value_form form;
    const char *help;
    const char *fallback; // The default, as it would be typed.
    const char *alias;
    bool may_be_bare; // Without a value, it takes its default.
} option;

// NULL past the last option of the groups. `title`, if wanted, is that of the section which the
// option starts, or else NULL.
const option *options_at(unsigned groups, size_t index, const char **title);
