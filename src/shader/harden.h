// Rewrites SPIR-V so that it stays within its own variables.
#pragma once

#include "shader/spirv.h"

// A blob of SPIR-V in which every computed index is taken modulo the length of what it indexes.
// NULL if memory ran out.
const uint32_t *shader_harden(const spirv_module *module);
