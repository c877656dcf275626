// Rewrites SPIR-V so that it stays within its own variables, and reads none before it is set.
#pragma once

#include "shader/compiler.h"

// A new program in which every computed index is taken modulo the length of what it indexes, and
// every variable starts as zero, as in WebGL. NULL if memory ran out.
shader_program *shader_harden(const uint32_t *words, size_t count);
