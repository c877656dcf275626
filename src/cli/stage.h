// A target with the inputs in it, lit and viewed as the settings say.
#pragma once

#include "module/running.h"
#include "settings.h"

typedef struct stage {
    const settings *asked;  // As the command line has them.
    const settings *chosen; // Points to `in_effect`, so a stage must not move.
    settings in_effect;     // With a recording's own size, time and samples in place of defaults.
    bool has_recording;
    dio_target *target;
    dio_log log;
    dio_model **models; // Those that were loaded last. It ends with NULL.
    module_home home;   // Set it after stage_open, to let an input be a module.
    module *program;    // That input, or NULL.
    dio_image panorama; // What --env names, if that is a file.
    dio_camera camera;  // In world space, where a turntable starts.
    double pivot[3];    // What it goes around.
} stage;

// The wrong usage that every command with a stage refuses.
bool stage_check(const settings *chosen, dio_error *error);

// Opens an empty stage. Close it whether this succeeds or not.
bool stage_open(stage *set, const settings *chosen, dio_start start, dio_log log, dio_error *error);
void stage_close(stage *set);

// Replaces the scene with the inputs, or with the showcase if there are none.
bool stage_fill(stage *set, const char *const *inputs, size_t count, dio_error *error);

// Gives the target the chosen size, which a recording may have changed.
bool stage_restore_size(stage *set, dio_error *error);

// Goes to a time, and to a share of the way around if there is a turntable.
bool stage_advance(stage *set, double time, double turn, dio_error *error);

// Frees a list like a stage's, or NULL.
void models_free(dio_model **models);
