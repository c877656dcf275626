// The built-in includes are written once, in GLSL that is also HLSL but for a few names.
#pragma once

// The text with HLSL's names, for free(). NULL if memory ran out.
char *hlsl_respell(const char *glsl);
