// glslang's HLSL front end crashes on some mistakes, such as an undeclared name that is given to a
// buffer's method. So it runs in a process of its own, where that is only an error.
#pragma once

#include "diorama/error.h"

// The first argument of the host's program, when it is started for this.
#define HLSL_ARGUMENT "--compile-hlsl"

// As shaderc_compile.
const uint32_t *hlsl_compile_apart(const char *text, const char *name, dio_error *error);

// The whole of that process's work. It does not return.
_Noreturn void hlsl_serve(const char *name);
