// A client's variables: how much room they take, and what they start as.
#pragma once

#include "diorama/error.h"
#include "shader/spirv.h"

// Refuses arrays that a thread has no room for. On a CPU device they lie on its stack.
bool shader_check_variables(const spirv_module *module, const char *name, dio_error *error);

// A blob of SPIR-V in which every variable starts as zero, as in WebGL. NULL if memory ran out.
const uint32_t *shader_zero_variables(const spirv_module *module);
