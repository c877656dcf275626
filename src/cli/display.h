// The window or the terminal of a command that shows something.
#pragma once

#include "settings.h"

// `options` are those that the target was opened with.
typedef bool display_user(const settings *chosen, dio_target *target, const dio_options *options,
                          dio_error *error);

// Whether there is a desktop to open a window on.
bool has_display(void);

bool display_check(const settings *chosen, dio_error *error);

// Opens a window where there is a display and else takes the terminal, for as long as `use` runs.
bool display_run(const settings *chosen, display_user *use, dio_error *error);
