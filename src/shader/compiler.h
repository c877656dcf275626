// Turns a client's shader into a compute shader, by setting it in one of the frames in runtime/.
//
// On a CPU device the result runs inside the caller's process. So the client's text can name
// neither an address nor anything that holds one, every index that it computes is bounded, and so
// are its loops.
#pragma once

#include "diorama/error.h"

typedef struct shader_compiler shader_compiler;

// As dio_shader_kind.
typedef enum program_kind {
    PROGRAM_IMAGE,
    PROGRAM_COMPUTE,
    PROGRAM_PROXY,
    PROGRAM_SDF,
} program_kind;

typedef struct shader_source {
    program_kind kind;
    bool is_hlsl;
    const char *name; // What messages call the text before its first #line.
    const char *text;
    bool has_hlsl_names; // For GLSL.
} shader_source;

// A blob.
typedef struct shader_program {
    uint32_t kind;
    uint32_t reads_time;
    uint32_t can_stop; // It has a loop that is not known to end.
    char name[128];
    uint32_t word_count;
    uint32_t words[]; // SPIR-V.
} shader_program;

// *compiler starts as NULL, and is made when a shader is not in the cache on disk. The message for
// a mistake is "file:line: what".
const shader_program *shader_compile(shader_compiler **compiler, const shader_source *source,
                                     dio_error *error);
void shader_compiler_free(shader_compiler *compiler);
