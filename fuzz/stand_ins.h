// The linker puts stand-ins in place of the ways out of our own code: see CMakeLists.txt. This is
// how the running target steers them.
#pragma once

#include <stdbool.h>

typedef struct stand_ins {
    int input, output;  // In place of a host's standard streams.
    int host;           // Unless 0, a socket that is given in place of a process that was started.
    bool has_converter; // Other formats go to assimp's process.
    bool has_compiler;  // Shaders go to shaderc.
} stand_ins;

extern stand_ins standing_in;
