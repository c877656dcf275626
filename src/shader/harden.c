#include "shader/harden.h"

#include <string.h>

#include "base/array.h"
#include "base/blob.h"

// From the SPIR-V specification.
enum {
    HEADER_WORDS = 5,
    BOUND_WORD = 3,

    OP_TYPE_INT = 21,
    OP_TYPE_VECTOR = 23,
    OP_TYPE_MATRIX = 24,
    OP_TYPE_ARRAY = 28,
    OP_TYPE_STRUCT = 30,
    OP_TYPE_POINTER = 32,
    OP_CONSTANT = 43,
    OP_CONSTANT_NULL = 46,
    OP_FUNCTION_PARAMETER = 55,
    OP_VARIABLE = 59,
    OP_ACCESS_CHAIN = 65,
    OP_BITCAST = 124,
    OP_UMOD = 137,

    STORAGE_PRIVATE = 6,
    STORAGE_FUNCTION = 7,
    STORAGE_ADDRESSED = 5349,
};

typedef struct known_id {
    const uint32_t *definition; // Of a type, a constant or a pointer to a variable.
    uint32_t zero;              // For a pointer type: the constant that its variables start as.
} known_id;

typedef struct rewriter {
    known_id *ids;
    uint32_t bound;
    ARRAY(uint32_t) words;
    uint32_t unsigned_type;
    uint32_t small_numbers[5]; // The constants 0 to 4.
    bool failed;
} rewriter;

static uint32_t opcode_of(const uint32_t *instruction) {
    return instruction ? instruction[0] & 0xFFFF : 0;
}

static uint32_t length_of(const uint32_t *instruction) {
    return instruction[0] >> 16;
}

static void append(rewriter *out, const uint32_t *words, size_t count) {
    for (size_t i = 0; i < count; i++) {
        out->failed |= !ARRAY_PUSH(out->words, words[i]);
    }
}

// Appends an instruction that has a type and a new result, and gives that.
static uint32_t emit(rewriter *out, uint32_t opcode, uint32_t type, const uint32_t *operands,
                     uint32_t count) {
    append(out, (uint32_t[]){(3 + count) << 16 | opcode, type, out->bound}, 3);
    append(out, operands, count);
    return out->bound++;
}

static void rewrite_pointer_type(rewriter *out, const uint32_t *type) {
    append(out, type, length_of(type));
    const uint32_t *pointee = out->ids[type[3]].definition;
    bool is_address = opcode_of(pointee) == OP_TYPE_POINTER && pointee[2] == STORAGE_ADDRESSED;
    if ((type[2] == STORAGE_PRIVATE || type[2] == STORAGE_FUNCTION) && !is_address) {
        out->ids[type[1]].zero = emit(out, OP_CONSTANT_NULL, type[3], NULL, 0);
    }
}

static void rewrite_variable(rewriter *out, const uint32_t *variable) {
    uint32_t zero = out->ids[variable[1]].zero;
    if (zero && length_of(variable) == 4) {
        append(out,
               (uint32_t[]){5 << 16 | OP_VARIABLE, variable[1], variable[2], variable[3], zero}, 5);
    } else {
        append(out, variable, length_of(variable));
    }
}

// Types and constants come before any function, and every frame has this type.
static void add_small_numbers(rewriter *out, const uint32_t *type) {
    append(out, type, length_of(type));
    out->unsigned_type = type[1];
    for (uint32_t i = 0; i < COUNT_OF(out->small_numbers); i++) {
        out->small_numbers[i] = emit(out, OP_CONSTANT, type[1], &i, 1);
    }
}

// The constant that holds how many parts the type has; 0 for a struct or an array with no length.
static uint32_t part_count_of(const rewriter *out, const uint32_t *type) {
    uint32_t opcode = opcode_of(type);
    if (opcode == OP_TYPE_VECTOR || opcode == OP_TYPE_MATRIX) {
        return out->small_numbers[type[3]];
    }
    return opcode == OP_TYPE_ARRAY ? type[3] : 0;
}

static bool is_within(const rewriter *out, const uint32_t *type, uint32_t index) {
    const uint32_t *length = opcode_of(type) == OP_TYPE_ARRAY ? out->ids[type[3]].definition : type;
    return length && index < length[3];
}

static void rewrite_access_chain(rewriter *out, uint32_t *chain) {
    const uint32_t *base = out->ids[chain[3]].definition;
    const uint32_t *type = base ? out->ids[out->ids[base[1]].definition[3]].definition : NULL;
    for (uint32_t i = 4; type && i < length_of(chain); i++) {
        const uint32_t *index = out->ids[chain[i]].definition;
        bool is_constant = opcode_of(index) == OP_CONSTANT;
        uint32_t count = part_count_of(out, type);
        if (count && !(is_constant && is_within(out, type, index[3]))) {
            uint32_t bits = emit(out, OP_BITCAST, out->unsigned_type, &chain[i], 1);
            chain[i] = emit(out, OP_UMOD, out->unsigned_type, (uint32_t[]){bits, count}, 2);
        }
        uint32_t member = opcode_of(type) == OP_TYPE_STRUCT && is_constant ? index[3] : 0;
        type = out->ids[type[2 + member]].definition;
    }
    append(out, chain, length_of(chain));
}

static void rewrite(rewriter *out, uint32_t *instruction) {
    uint32_t opcode = opcode_of(instruction);
    if (opcode >= OP_TYPE_VECTOR && opcode <= OP_TYPE_POINTER) {
        out->ids[instruction[1]].definition = instruction;
    } else if (opcode == OP_CONSTANT || opcode == OP_VARIABLE || opcode == OP_ACCESS_CHAIN ||
               (opcode == OP_FUNCTION_PARAMETER &&
                opcode_of(out->ids[instruction[1]].definition) == OP_TYPE_POINTER)) {
        out->ids[instruction[2]].definition = instruction;
    }
    if (opcode == OP_TYPE_INT && instruction[2] == 32 && instruction[3] == 0) {
        add_small_numbers(out, instruction);
    } else if (opcode == OP_TYPE_POINTER) {
        rewrite_pointer_type(out, instruction);
    } else if (opcode == OP_VARIABLE) {
        rewrite_variable(out, instruction);
    } else if (opcode == OP_ACCESS_CHAIN) {
        rewrite_access_chain(out, instruction);
    } else {
        append(out, instruction, length_of(instruction));
    }
}

shader_program *shader_harden(const uint32_t *words, size_t count) {
    rewriter out = {calloc(words[BOUND_WORD], sizeof *out.ids), words[BOUND_WORD]};
    uint32_t *input = malloc(count * sizeof *input);
    shader_program *program = NULL;
    if (input && out.ids) {
        memcpy(input, words, count * sizeof *input);
        append(&out, input, HEADER_WORDS);
        for (size_t i = HEADER_WORDS; i < count; i += length_of(input + i)) {
            rewrite(&out, input + i);
        }
        program = out.failed ? NULL : blob_new(sizeof *program + out.words.count * sizeof *words);
    }
    if (program) {
        *program = (shader_program){.word_count = (uint32_t)out.words.count};
        memcpy(program->words, out.words.at, out.words.count * sizeof *words);
        program->words[BOUND_WORD] = out.bound;
    }
    ARRAY_FREE(out.words);
    free(out.ids);
    free(input);
    return program;
}
