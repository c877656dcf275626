// What the parts of lower.h share.
#pragma once

#include <stdio.h>

#include "base/error.h"
#include "base/limits.h"
#include "shader/spirv.h"

enum {
    MOST_ARGUMENTS = 8
};

// What is known of an id of the module.
typedef struct lowered_id {
    bool is_foreign;   // It has no place in the result.
    bool is_storage;   // Of a struct: it is the contents of a buffer, whatever its storage class.
    uint32_t binding;  // Of a variable: the number of its register.
    uint32_t resource; // The variable that it is, points into or was read from.
    uint32_t offset;   // Of a pointer into a buffer: the id of its first word's index, or 0.
} lowered_id;

// A call that is being put together. A zeroed one is empty.
typedef struct import_call {
    uint32_t arguments[MOST_ARGUMENTS]; // The text calls them a0, a1 and so on.
    uint32_t count;
    char text[512];
} import_call;

typedef struct lowering {
    const spirv_module *module;
    lowered_id *ids;
    uint32_t bound;
    spirv_writer globals;
    spirv_writer body;
    uint32_t void_type;
    uint32_t word_type;

    ARRAY(char *) imports; // Each from its type on, with no name.
    FILE *definitions;
    FILE *calls;
    import_call given; // The arguments so far of a call that the frame's HLSL makes.
    uint32_t answer;   // Of the last such call.
    uint32_t channel_owners[LIMIT_PASS_CHANNELS];

    const char *file;
    uint32_t line;
    dio_error *error;
} lowering;

// ---- imports.c

// It is false, and the message starts with the line that has been reached.
PRINTF_LIKE(2) bool lowering_fail(const lowering *work, const char *format, ...);

// GLSL's name for a scalar or a vector.
const char *glsl_type_name(const lowering *work, const uint32_t *type);

PRINTF_LIKE(2) void import_add_text(import_call *call, const char *format, ...);

// Makes the value an argument, and adds its name to the text, inside a constructor of that type
// unless it is NULL.
void import_add_value(import_call *call, const char *type, uint32_t id);

// The call's text is an expression, which is converted to the type. With a type of 0 it is a
// statement.
bool import_emit(lowering *work, const import_call *call, uint32_t type, uint32_t result);

// The number of the channel that a variable stands for.
bool lowering_find_channel(lowering *work, uint32_t variable, uint32_t *channel);

// ---- textures.c and buffers.c: for an instruction whose first operand is such a resource.

bool lower_texture_use(lowering *work, const uint32_t *instruction);
bool lower_buffer_use(lowering *work, const uint32_t *instruction);

// Adds the index of the word that an OpImageTexelPointer points at.
void import_add_texel(lowering *work, import_call *call, uint32_t channel, const uint32_t *pointer);

// The operand that may be a resource.
static inline uint32_t subject_of(const uint32_t *instruction) {
    uint32_t opcode = opcode_of(instruction);
    return instruction[opcode == OP_STORE || opcode == OP_IMAGE_WRITE ? 1 : 3];
}
