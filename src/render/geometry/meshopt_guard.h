// meshoptimizer reports running out of memory with a C++ exception, which would end a C program.
#pragma once

#include <stdbool.h>

// Runs `call`, which makes one call of meshoptimizer and holds nothing meanwhile. False if memory
// ran out, which cuts it short.
bool meshopt_guarded(void (*call)(void *context), void *context);
