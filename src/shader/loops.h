// Rewrites SPIR-V so that a client's loops end.
#pragma once

#include "shader/spirv.h"

// A blob of SPIR-V in which each turn of a client's loop takes one from `dio_turns_left`, and
// the loop ends when none are left; runtime/guard.glsl does the rest. *can_stop says
// whether any loop needed that. NULL if memory ran out.
const uint32_t *shader_bound_loops(const spirv_module *module, bool *can_stop);
