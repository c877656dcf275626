// Reading and writing SPIR-V that shaderc made, and so is well formed.
#pragma once

#include <stdint.h>

#include "base/array.h"

// From the SPIR-V specification.
enum {
    HEADER_WORDS = 5,
    BOUND_WORD = 3,

    OP_UNDEF = 1,
    OP_NAME = 5,
    OP_STRING = 7,
    OP_LINE = 8,
    OP_EXTENDED_SET = 11,
    OP_EXTENDED = 12,
    OP_TYPE_VOID = 19,
    OP_TYPE_BOOL = 20,
    OP_TYPE_INT = 21,
    OP_TYPE_FLOAT = 22,
    OP_TYPE_VECTOR = 23,
    OP_TYPE_MATRIX = 24,
    OP_TYPE_IMAGE = 25,
    OP_TYPE_SAMPLER = 26,
    OP_TYPE_SAMPLED_IMAGE = 27,
    OP_TYPE_ARRAY = 28,
    OP_TYPE_OPEN_ARRAY = 29,
    OP_TYPE_STRUCT = 30,
    OP_TYPE_POINTER = 32,
    OP_CONSTANT_TRUE = 41,
    OP_CONSTANT_FALSE = 42,
    OP_CONSTANT = 43,
    OP_CONSTANT_COMPOSITE = 44,
    OP_CONSTANT_NULL = 46,
    OP_FUNCTION = 54,
    OP_FUNCTION_PARAMETER = 55,
    OP_FUNCTION_END = 56,
    OP_CALL = 57,
    OP_VARIABLE = 59,
    OP_TEXEL_POINTER = 60,
    OP_LOAD = 61,
    OP_STORE = 62,
    OP_ACCESS_CHAIN = 65,
    OP_ARRAY_LENGTH = 68,
    OP_DECORATE = 71,
    OP_EXTRACT_DYNAMIC = 77,
    OP_INSERT_DYNAMIC = 78,
    OP_SHUFFLE = 79,
    OP_CONSTRUCT = 80,
    OP_EXTRACT = 81,
    OP_INSERT = 82,
    OP_COPY = 83,
    OP_TRANSPOSE = 84,
    OP_SAMPLED_IMAGE = 86,
    OP_SAMPLE = 87,
    OP_SAMPLE_EXPLICIT = 88,
    OP_FETCH = 95,
    OP_GATHER = 96,
    OP_IMAGE_READ = 98,
    OP_IMAGE_WRITE = 99,
    OP_IMAGE = 100,
    OP_LEVEL_SIZE = 103,
    OP_IMAGE_SIZE = 104,
    OP_LEVEL_COUNT = 106,
    OP_FLOAT_TO_UNSIGNED = 109,
    OP_UNSIGNED_TO_FLOAT = 112,
    OP_BITCAST = 124,
    OP_NEGATE = 126,
    OP_ADD = 128,
    OP_FLOAT_ADD = 129,
    OP_SUBTRACT = 130,
    OP_FLOAT_SUBTRACT = 131,
    OP_MULTIPLY = 132,
    OP_UMOD = 137,
    OP_REMAINDER = 138,
    OP_MODULO = 139,
    OP_FLOAT_REMAINDER = 140,
    OP_FLOAT_MODULO = 141,
    OP_DOT = 148,
    OP_ANY = 154,
    OP_IS_INFINITE = 157,
    OP_LOGICAL_EQUAL = 164,
    OP_AND = 167,
    OP_SIGNED_GREATER = 173,
    OP_SIGNED_AT_LEAST = 175,
    OP_UNSIGNED_LESS = 176,
    OP_SIGNED_LESS = 177,
    OP_UNSIGNED_AT_MOST = 178,
    OP_SIGNED_AT_MOST = 179,
    OP_FLOAT_LESS = 184,
    OP_FLOAT_GREATER = 186,
    OP_FLOAT_AT_MOST = 188,
    OP_FLOAT_AT_LEAST = 190,
    OP_UNORDERED_AT_LEAST = 191,
    OP_SHIFT_RIGHT = 194,
    OP_BIT_COUNT = 205,
    OP_DERIVATIVE_X = 207,
    OP_COARSE_WIDTH = 215,
    OP_ATOMIC_EXCHANGE = 229,
    OP_ATOMIC_COMPARE = 230,
    OP_ATOMIC_ADD = 234,
    OP_ATOMIC_SIGNED_MIN = 236,
    OP_ATOMIC_UNSIGNED_MIN = 237,
    OP_ATOMIC_SIGNED_MAX = 238,
    OP_ATOMIC_UNSIGNED_MAX = 239,
    OP_ATOMIC_AND = 240,
    OP_ATOMIC_OR = 241,
    OP_ATOMIC_XOR = 242,
    OP_PHI = 245,
    OP_LOOP_MERGE = 246,
    OP_SELECTION_MERGE = 247,
    OP_LABEL = 248,
    OP_BRANCH = 249,
    OP_BRANCH_IF = 250,
    OP_SWITCH = 251,
    OP_KILL = 252,
    OP_RETURN = 253,
    OP_RETURN_VALUE = 254,
    OP_UNREACHABLE = 255,
    OP_NO_LINE = 317,

    STORAGE_UNIFORM = 2,
    STORAGE_PRIVATE = 6,
    STORAGE_FUNCTION = 7,
    STORAGE_BUFFER = 12,
    STORAGE_ADDRESSED = 5349,
};

static inline uint32_t opcode_of(const uint32_t *instruction) {
    return instruction ? instruction[0] & 0xFFFF : 0;
}

static inline uint32_t length_of(const uint32_t *instruction) {
    return instruction[0] >> 16;
}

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
