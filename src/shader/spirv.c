#include "shader/spirv.h"

#include <string.h>

#include "base/blob.h"

typedef struct instruction_shape {
    uint32_t first;
    uint32_t last;
    const char *roles; // The last stands for all that follow.
    bool is_plain;
} instruction_shape;

static const instruction_shape SHAPES[] = {
    {OP_LOAD, OP_LOAD, "iril", true},
    {OP_STORE, OP_STORE, "iil", true},
    {OP_UNDEF, OP_UNDEF, "ir", true},
    {OP_STRING, OP_STRING, "rl"},
    {OP_EXTENDED_SET, OP_EXTENDED_SET, "rl"},
    {OP_EXTENDED, OP_EXTENDED, "irili", true},
    {OP_TYPE_VOID, OP_TYPE_FLOAT, "rl", true},
    {OP_TYPE_VECTOR, OP_TYPE_MATRIX, "ril", true},
    {OP_TYPE_IMAGE, OP_TYPE_SAMPLED_IMAGE, "ril"},
    {OP_TYPE_ARRAY, OP_TYPE_ARRAY, "ri", true},
    {OP_TYPE_OPEN_ARRAY, OP_TYPE_OPEN_ARRAY, "ri"},
    {OP_TYPE_STRUCT, OP_TYPE_STRUCT, "ri", true},
    {OP_TYPE_POINTER, OP_TYPE_POINTER, "rli", true},
    {OP_CONSTANT_TRUE, OP_CONSTANT, "irl", true},
    {OP_CONSTANT_COMPOSITE, OP_CONSTANT_COMPOSITE, "iri", true},
    {OP_CONSTANT_NULL, OP_CONSTANT_NULL, "ir", true},
    {OP_FUNCTION, OP_FUNCTION_PARAMETER, "irli"},
    {OP_CALL, OP_CALL, "iri"},
    {OP_VARIABLE, OP_VARIABLE, "irli", true},
    {OP_TEXEL_POINTER, OP_TEXEL_POINTER, "iri"},
    {OP_ACCESS_CHAIN, OP_ACCESS_CHAIN, "iri", true},
    {OP_ARRAY_LENGTH, OP_ARRAY_LENGTH, "iril"},
    {OP_EXTRACT_DYNAMIC, OP_INSERT_DYNAMIC, "iri", true},
    {OP_SHUFFLE, OP_SHUFFLE, "iriil", true},
    {OP_CONSTRUCT, OP_CONSTRUCT, "iri", true},
    {OP_EXTRACT, OP_EXTRACT, "iril", true},
    {OP_INSERT, OP_INSERT, "iriil", true},
    {OP_COPY, OP_TRANSPOSE, "iri", true},
    {OP_SAMPLED_IMAGE, OP_IMAGE_READ, "iriil"}, // Further ids follow a mask.
    {OP_IMAGE, OP_LEVEL_COUNT, "iri"},
    {OP_FLOAT_TO_UNSIGNED, OP_UNSIGNED_TO_FLOAT, "iri", true},
    {OP_BITCAST, OP_BITCAST, "iri", true},
    {OP_NEGATE, OP_DOT, "iri", true},
    {OP_ANY, OP_IS_INFINITE, "iri", true},
    {OP_LOGICAL_EQUAL, OP_UNORDERED_AT_LEAST, "iri", true},
    {OP_SHIFT_RIGHT, OP_BIT_COUNT, "iri", true},
    {OP_DERIVATIVE_X, OP_COARSE_WIDTH, "iri"},
    {OP_ATOMIC_EXCHANGE, OP_ATOMIC_XOR, "iri"},
    {OP_PHI, OP_PHI, "iri", true},
    {OP_LOOP_MERGE, OP_LOOP_MERGE, "iil", true},
    {OP_SELECTION_MERGE, OP_SELECTION_MERGE, "il", true},
    {OP_LABEL, OP_LABEL, "r", true},
    {OP_BRANCH, OP_BRANCH_IF, "iiil", true},
    {OP_SWITCH, OP_SWITCH, "i", true},
    {OP_RETURN, OP_UNREACHABLE, "i", true},
};

static const instruction_shape *shape_of(const uint32_t *instruction) {
    for (size_t i = 0; i < COUNT_OF(SHAPES); i++) {
        if (opcode_of(instruction) >= SHAPES[i].first && opcode_of(instruction) <= SHAPES[i].last) {
            return &SHAPES[i];
        }
    }
    return NULL;
}

operand_role spirv_role(const uint32_t *instruction, uint32_t word) {
    const instruction_shape *shape = shape_of(instruction);
    if (opcode_of(instruction) == OP_SWITCH && word > 2 && word % 2 == 1) {
        return ROLE_LITERAL;
    }
    return shape ? (operand_role)shape->roles[strnlen(shape->roles, word) - 1] : ROLE_UNKNOWN;
}

uint32_t spirv_result(const uint32_t *instruction) {
    for (uint32_t word = 1; word <= 2 && word < length_of(instruction); word++) {
        if (spirv_role(instruction, word) == ROLE_RESULT) {
            return instruction[word];
        }
    }
    return 0;
}

bool spirv_is_plain(const uint32_t *instruction) {
    const instruction_shape *shape = shape_of(instruction);
    return shape && shape->is_plain;
}

// An empty type counts too, so that the count bounds the work of copying.
static uint32_t numbers_in(const spirv_module *module, const uint32_t *type) {
    uint64_t count = 0;
    if (opcode_of(type) == OP_TYPE_VECTOR || opcode_of(type) == OP_TYPE_MATRIX) {
        count = (uint64_t)module->numbers[type[2]] * type[3];
    } else if (opcode_of(type) == OP_TYPE_ARRAY && module->definitions[type[3]]) {
        count = (uint64_t)module->numbers[type[2]] * module->definitions[type[3]][3];
    }
    for (uint32_t i = 2; opcode_of(type) == OP_TYPE_STRUCT && i < length_of(type); i++) {
        count += module->numbers[type[i]];
    }
    count += count == 0;
    return count < INT32_MAX ? (uint32_t)count : INT32_MAX;
}

bool spirv_open(spirv_module *module, const uint32_t *words, size_t count) {
    uint32_t bound = words[BOUND_WORD];
    *module = (spirv_module){words + HEADER_WORDS, NULL, words + count, bound};
    module->definitions = (const uint32_t **)calloc(bound, sizeof *module->definitions);
    module->names = (const char **)calloc(bound, sizeof *module->names);
    module->numbers = calloc(bound, sizeof *module->numbers);
    if (!module->definitions || !module->names || !module->numbers) {
        return false;
    }
    EACH_INSTRUCTION(at, module->start, module->end) {
        module->definitions[spirv_result(at)] = at;
        if (opcode_of(at) == OP_NAME) {
            module->names[at[1]] = (const char *)(at + 2);
        } else if (opcode_of(at) == OP_FUNCTION && !module->functions) {
            module->functions = at;
        } else if (opcode_of(at) >= OP_TYPE_VOID && opcode_of(at) <= OP_TYPE_POINTER) {
            module->numbers[at[1]] = numbers_in(module, at);
        }
    }
    module->definitions[0] = NULL;
    return true;
}

void spirv_close(spirv_module *module) {
    free((void *)module->definitions);
    free((void *)module->names);
    free(module->numbers);
    *module = (spirv_module){0};
}

const uint32_t *spirv_find(const spirv_module *module, const char *name) {
    for (uint32_t id = 1; id < module->bound; id++) {
        if (module->names[id] && strcmp(module->names[id], name) == 0) {
            return module->definitions[id];
        }
    }
    return NULL;
}

void spirv_append(spirv_writer *out, const uint32_t *words, size_t count) {
    for (size_t i = 0; i < count; i++) {
        out->failed |= !ARRAY_PUSH(out->words, words[i]);
    }
}

void spirv_write(spirv_writer *out, uint32_t opcode, const uint32_t *operands, size_t count) {
    spirv_append(out, &(uint32_t){(uint32_t)(count + 1) << 16 | opcode}, 1);
    spirv_append(out, operands, count);
}

const uint32_t *spirv_finish(const spirv_module *module, uint32_t bound, spirv_writer *globals,
                             spirv_writer *functions) {
    spirv_append(globals, functions->words.at, functions->words.count);
    size_t size = globals->words.count * sizeof(uint32_t);
    uint32_t *words = globals->failed || functions->failed || size == 0
                          ? NULL
                          : blob_new(HEADER_WORDS * sizeof *words + size);
    if (words) {
        memcpy(words, module->start - HEADER_WORDS, HEADER_WORDS * sizeof *words);
        memcpy(words + HEADER_WORDS, globals->words.at, size);
        words[BOUND_WORD] = bound;
    }
    ARRAY_FREE(globals->words);
    ARRAY_FREE(functions->words);
    return words;
}
