// The first step of bringing a client's HLSL into a frame, which is GLSL.
//
// shaderc makes one function of the HLSL, in which each use of a resource names its variable. This
// keeps the instructions that only compute, and turns each of the others into a call to an
// "import": a function in GLSL, of one line, that uses the frame's checked accessors. Whatever is
// neither is refused. link.h then joins the function to the frame that the imports are compiled in.
#pragma once

#include "diorama/error.h"
#include "shader/spirv.h"

typedef struct lowered_hlsl {
    // A blob: types, constants, an OpFunction and its blocks. Calls give an import's number, and
    // extended instructions the set 0, in place of an id.
    const uint32_t *words;
    // For free(): the imports, and a function `hlslMain` that calls each once, in order.
    char *imports;
} lowered_hlsl;

// The module must have line numbers, which messages give. Until the first they give `name`.
bool hlsl_lower(const spirv_module *module, const char *name, lowered_hlsl *lowered,
                dio_error *error);
void lowered_hlsl_free(lowered_hlsl *lowered); // Also after a failure.
