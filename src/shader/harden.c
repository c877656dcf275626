#include "shader/harden.h"

typedef struct rewriter {
    const uint32_t **definitions;
    uint32_t bound;
    spirv_writer words;
    uint32_t unsigned_type;
    uint32_t small_numbers[5]; // The constants 0 to 4.
} rewriter;

// Types and constants come before any function, and every frame has this type.
static void add_small_numbers(rewriter *out, const uint32_t *type) {
    spirv_copy(&out->words, type);
    out->unsigned_type = type[1];
    for (uint32_t i = 0; i < COUNT_OF(out->small_numbers); i++) {
        out->small_numbers[i] = out->bound++;
        SPIRV_WRITE(&out->words, OP_CONSTANT, type[1], out->small_numbers[i], i);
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
    const uint32_t *length = opcode_of(type) == OP_TYPE_ARRAY ? out->definitions[type[3]] : type;
    return length && index < length[3];
}

// What a chain starts in; NULL if that is at an address, which only a frame can name.
static const uint32_t *type_at_start(const rewriter *out, const uint32_t *chain) {
    const uint32_t *base = out->definitions[chain[3]];
    uint32_t opcode = opcode_of(base);
    if (opcode != OP_VARIABLE && opcode != OP_ACCESS_CHAIN && opcode != OP_FUNCTION_PARAMETER) {
        return NULL;
    }
    return out->definitions[out->definitions[base[1]][3]];
}

static void rewrite_access_chain(rewriter *out, const uint32_t *chain) {
    spirv_writer bounded = {0};
    spirv_copy(&bounded, chain);
    const uint32_t *type = bounded.failed ? NULL : type_at_start(out, chain);
    for (uint32_t i = 4; type && i < length_of(chain); i++) {
        const uint32_t *index = out->definitions[chain[i]];
        bool is_constant = opcode_of(index) == OP_CONSTANT;
        uint32_t count = part_count_of(out, type);
        if (count && !(is_constant && is_within(out, type, index[3]))) {
            uint32_t bits = out->bound++;
            bounded.words.at[i] = out->bound++;
            SPIRV_WRITE(&out->words, OP_BITCAST, out->unsigned_type, bits, chain[i]);
            SPIRV_WRITE(&out->words, OP_UMOD, out->unsigned_type, bounded.words.at[i], bits, count);
        }
        uint32_t member = opcode_of(type) == OP_TYPE_STRUCT && is_constant ? index[3] : 0;
        type = out->definitions[type[2 + member]];
    }
    spirv_append(&out->words, bounded.words.at, bounded.words.count);
    out->words.failed |= bounded.failed;
    ARRAY_FREE(bounded.words);
}

static void rewrite(rewriter *out, const uint32_t *at) {
    uint32_t opcode = opcode_of(at);
    if (opcode == OP_TYPE_INT && at[2] == 32 && at[3] == 0) {
        add_small_numbers(out, at);
    } else if (opcode == OP_ACCESS_CHAIN) {
        rewrite_access_chain(out, at);
    } else {
        spirv_copy(&out->words, at);
    }
}

const uint32_t *shader_harden(const spirv_module *module) {
    rewriter out = {module->definitions, module->bound};
    EACH_INSTRUCTION(at, module->start, module->end) {
        rewrite(&out, at);
    }
    return spirv_finish(module, out.bound, &out.words, &(spirv_writer){0});
}
