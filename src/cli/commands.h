// The commands. Each lives in a file of its name, and main.c lists them.
#pragma once

#include "options.h"

typedef struct command {
    const char *name;
    const char *operands;
    const char *summary;
    const char *details; // Lines for the command's own help.
    unsigned option_groups;

    // Finds wrong usage that no one option shows. It opens no file.
    bool (*check)(const settings *chosen, dio_error *error);
    bool (*run)(const settings *chosen, dio_error *error);
} command;

// NULL past the last.
const command *command_at(size_t index);

// Its options, with those that every command has. NULL past the last.
static inline const option *command_option(const command *owner, size_t index) {
    return options_at(owner->option_groups | OPTIONS_GENERAL, index, NULL);
}

extern const command manual_command;
extern const command render_command;
extern const command view_command;
extern const command serve_command;
extern const command bench_command;
extern const command info_command;
extern const command host_command;
extern const command replay_command;
extern const command dump_command;
