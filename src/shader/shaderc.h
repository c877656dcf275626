// The two things that are asked of shaderc, which is loaded on first use.
#pragma once

#include "shader/compiler.h"

shader_compiler *shader_compiler_new(dio_error *error);

// Expands a client's macros and its `#include <name>`s. The result is for free().
char *shaderc_preprocess(shader_compiler *compiler, const char *text, bool is_hlsl,
                         dio_error *error);

// A blob of SPIR-V. The text may include any of texts.h. GLSL becomes a compute shader, and HLSL a
// fragment shader with line numbers, in which every call is inlined. `name` is for a mistake that
// has no line, such as recursion.
const uint32_t *shaderc_compile(shader_compiler *compiler, const char *text, const char *name,
                                bool is_hlsl, dio_error *error);
