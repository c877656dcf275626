// Reads the arguments that follow a command.
#pragma once

#include "commands.h"

// The inputs are moved to the front of `arguments`, which the settings go on pointing into.
bool arguments_parse(const command *owner, char **arguments, settings *chosen, dio_error *error);
