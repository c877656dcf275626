// Reading and writing SPIR-V that shaderc made, and so is well formed.
#pragma once

#include <stdint.h>

#include "base/array.h"
#include "base/spirv.h"

// What an operand is. Words count from 1, after the opcode's.
typedef enum operand_role {
    ROLE_UNKNOWN = 0, // In an instruction that spirv.c does not list.
    ROLE_RESULT = 'r',
    ROLE_ID = 'i',
    ROLE_LITERAL = 'l',
} operand_role;

operand_role spirv_role(const uint32_t *instruction, uint32_t word);

// The id that a listed instruction defines, or 0.
uint32_t spirv_result(const uint32_t *instruction);

// Whether it only computes on the values and variables that it names.
bool spirv_is_plain(const uint32_t *instruction);

typedef struct spirv_module {
    const uint32_t *start; // The first instruction.
    const uint32_t *functions;
    const uint32_t *end;
    uint32_t bound;               // Ids are below it.
    const uint32_t **definitions; // By id, for listed instructions.
    const char **names;           // By id; NULL for none.
    uint32_t *numbers;            // By a type's id: how many it holds, from 1 to INT32_MAX.
} spirv_module;

#define EACH_INSTRUCTION(at, from, to)                                                             \
    for (const uint32_t *(at) = (from); (at) < (to); (at) += length_of(at))

// The words must outlive it. It needs closing even if memory ran out, when this is false.
bool spirv_open(spirv_module *module, const uint32_t *words, size_t count);
void spirv_close(spirv_module *module);

// The definition of the first id that has the name, or NULL.
const uint32_t *spirv_find(const spirv_module *module, const char *name);

// The definition of a value's type.
static inline const uint32_t *spirv_type_of(const spirv_module *module, uint32_t id) {
    return module->definitions[module->definitions[id][1]];
}

// A zeroed one is empty. Running out of memory is noted, to be asked about at the end.
typedef struct spirv_writer {
    ARRAY(uint32_t) words;
    bool failed;
} spirv_writer;

void spirv_append(spirv_writer *out, const uint32_t *words, size_t count);
void spirv_write(spirv_writer *out, uint32_t opcode, const uint32_t *operands, size_t count);

static inline void spirv_copy(spirv_writer *out, const uint32_t *instruction) {
    spirv_append(out, instruction, length_of(instruction));
}

#define SPIRV_WRITE(out, opcode, ...)                                                              \
    spirv_write(out, opcode, (uint32_t[]){__VA_ARGS__}, COUNT_OF(((uint32_t[]){__VA_ARGS__})))

// A blob of the module's header with a new bound, and then both parts, which are freed. NULL if
// memory ran out at any time.
const uint32_t *spirv_finish(const spirv_module *module, uint32_t bound, spirv_writer *globals,
                             spirv_writer *functions);
