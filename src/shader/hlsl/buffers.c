// Structured and byte-address buffers become a channel's words, and constant buffers the
// parameters. In both, numbers follow one another with no padding.
#include <string.h>

#include "shader/hlsl/lowering.h"

enum {
    PARAMETERS_IN_REGISTER = 16,
    MOST_WORDS_AT_ONCE = 1024,
};

typedef struct buffer_place {
    bool is_parameters;
    uint32_t number; // A channel, or the first parameter.
    uint32_t offset; // The id of a word's index, or 0.
} buffer_place;

static uint32_t add_constant(lowering *work, uint32_t value) {
    SPIRV_WRITE(&work->globals, OP_CONSTANT, work->word_type, work->bound, value);
    return work->bound++;
}

static uint32_t add_operation(lowering *work, uint32_t opcode, uint32_t left, uint32_t right) {
    SPIRV_WRITE(&work->body, opcode, work->word_type, work->bound, left, right);
    return work->bound++;
}

static uint32_t add_offsets(lowering *work, uint32_t offset, uint32_t more) {
    return offset ? add_operation(work, OP_ADD, offset, more) : more;
}

// ---- The parts of a type

static bool is_number(const uint32_t *type) {
    return opcode_of(type) == OP_TYPE_INT || opcode_of(type) == OP_TYPE_FLOAT;
}

static uint32_t part_count(const lowering *work, const uint32_t *type) {
    if (opcode_of(type) == OP_TYPE_STRUCT) {
        return length_of(type) - 2;
    }
    return opcode_of(type) == OP_TYPE_ARRAY ? work->module->definitions[type[3]][3] : type[3];
}

static const uint32_t *part_type(const lowering *work, const uint32_t *type, uint32_t index) {
    return work->module->definitions[type[opcode_of(type) == OP_TYPE_STRUCT ? 2 + index : 2]];
}

static const uint32_t *pointee_of(const lowering *work, uint32_t pointer) {
    return work->module->definitions[spirv_type_of(work->module, pointer)[3]];
}

static void follow_chain(lowering *work, const uint32_t *chain) {
    const uint32_t *type = pointee_of(work, chain[3]);
    uint32_t offset = work->ids[chain[3]].offset;
    for (uint32_t i = 4; i < length_of(chain); i++) {
        uint32_t member = 0;
        uint32_t step = 0;
        if (opcode_of(type) == OP_TYPE_STRUCT) {
            uint32_t words = 0;
            for (; member < work->module->definitions[chain[i]][3]; member++) {
                words += work->module->numbers[type[2 + member]];
            }
            step = add_constant(work, words);
        } else {
            uint32_t stride = add_constant(work, work->module->numbers[type[2]]);
            step = add_operation(work, OP_MULTIPLY, chain[i], stride);
        }
        offset = add_offsets(work, offset, step);
        type = part_type(work, type, member);
    }
    work->ids[chain[2]] = (lowered_id){true, .resource = work->ids[chain[3]].resource, offset};
}

// ---- Loads and stores, a number at a time. `skipped` counts those that have been passed.

static uint32_t next_index(lowering *work, const buffer_place *place, uint32_t *skipped) {
    return add_offsets(work, place->offset, add_constant(work, (*skipped)++));
}

// NOLINTNEXTLINE(misc-no-recursion): as deep as the type, which shaderc's validator limits.
static bool load(lowering *work, const buffer_place *place, const uint32_t *type, uint32_t result,
                 uint32_t *skipped) {
    if (is_number(type)) {
        import_call call = {0};
        if (place->is_parameters) {
            import_add_text(&call, "iParameter(%u + ", place->number);
        } else {
            import_add_text(&call, "%s(iChannel%u, ",
                            opcode_of(type) == OP_TYPE_FLOAT ? "iFloat" : "iWord", place->number);
        }
        import_add_value(&call, place->is_parameters ? "int" : NULL,
                         next_index(work, place, skipped));
        import_add_text(&call, ")");
        return import_emit(work, &call, type[1], result);
    }
    uint32_t count = part_count(work, type);
    uint32_t first = work->bound;
    work->bound += count;
    for (uint32_t i = 0; i < count; i++) {
        if (!load(work, place, part_type(work, type, i), first + i, skipped)) {
            return false;
        }
    }
    spirv_append(&work->body, (uint32_t[]){(3 + count) << 16 | OP_CONSTRUCT, type[1], result}, 3);
    for (uint32_t part = first; part < first + count; part++) {
        spirv_append(&work->body, &part, 1);
    }
    return true;
}

// NOLINTNEXTLINE(misc-no-recursion): likewise.
static bool store(lowering *work, const buffer_place *place, const uint32_t *type, uint32_t value,
                  uint32_t *skipped) {
    if (is_number(type)) {
        import_call call = {0};
        uint32_t bits = work->bound++;
        SPIRV_WRITE(&work->body, OP_BITCAST, work->word_type, bits, value);
        import_add_text(&call, "iSetWord(iChannel%u, ", place->number);
        import_add_value(&call, NULL, next_index(work, place, skipped));
        import_add_text(&call, ", ");
        import_add_value(&call, NULL, bits);
        import_add_text(&call, ")");
        return import_emit(work, &call, 0, 0);
    }
    for (uint32_t i = 0; i < part_count(work, type); i++) {
        uint32_t part = work->bound++;
        SPIRV_WRITE(&work->body, OP_EXTRACT, part_type(work, type, i)[1], part, value, i);
        if (!store(work, place, part_type(work, type, i), part, skipped)) {
            return false;
        }
    }
    return true;
}

static bool move(lowering *work, const buffer_place *place, const uint32_t *at) {
    const uint32_t *type = pointee_of(work, subject_of(at));
    if (work->ids[type[1]].is_foreign || work->module->numbers[type[1]] > MOST_WORDS_AT_ONCE) {
        return lowering_fail(work, "at most %d numbers, of 32 bits, can be copied at once",
                             MOST_WORDS_AT_ONCE);
    }
    return opcode_of(at) == OP_LOAD ? load(work, place, type, at[2], &(uint32_t){0})
                                    : store(work, place, type, at[2], &(uint32_t){0});
}

// ---- The rest

static const char *atomic_of(uint32_t opcode) {
    static const char *const NAMES[OP_ATOMIC_XOR + 1] = {
        [OP_ATOMIC_EXCHANGE] = "atomicExchange",
        [OP_ATOMIC_COMPARE] = "atomicCompSwap",
        [OP_ATOMIC_ADD] = "atomicAdd",
        [OP_ATOMIC_SIGNED_MIN] = "atomicMin",
        [OP_ATOMIC_UNSIGNED_MIN] = "atomicMin",
        [OP_ATOMIC_SIGNED_MAX] = "atomicMax",
        [OP_ATOMIC_UNSIGNED_MAX] = "atomicMax",
        [OP_ATOMIC_AND] = "atomicAnd",
        [OP_ATOMIC_OR] = "atomicOr",
        [OP_ATOMIC_XOR] = "atomicXor",
    };
    return opcode < COUNT_OF(NAMES) ? NAMES[opcode] : NULL;
}

static bool interlock(lowering *work, const buffer_place *place, const uint32_t *at) {
    const uint32_t *pointer = work->module->definitions[at[3]];
    const char *type = glsl_type_name(work, work->module->definitions[at[1]]);
    import_call index = {0};
    if (opcode_of(pointer) == OP_TEXEL_POINTER) {
        import_add_texel(work, &index, place->number, pointer);
    } else {
        import_add_value(&index, NULL, place->offset);
    }
    import_call call = {{index.arguments[0]}, 1};
    import_add_text(&call, "dio_takes_word(iChannel%u, %s) ? %s(dio_%s_at(iChannel%u, %s), ",
                    place->number, index.text, atomic_of(opcode_of(at)), type, place->number,
                    index.text);
    if (opcode_of(at) == OP_ATOMIC_COMPARE) {
        import_add_value(&call, type, at[8]);
        import_add_text(&call, ", ");
    }
    import_add_value(&call, type, at[opcode_of(at) == OP_ATOMIC_COMPARE ? 7 : 6]);
    import_add_text(&call, ") : 0");
    return import_emit(work, &call, at[1], at[2]);
}

static bool count_elements(lowering *work, const buffer_place *place, const uint32_t *at) {
    const uint32_t *array = part_type(work, pointee_of(work, at[3]), at[4]);
    uint32_t words = work->module->numbers[array[2]];
    import_call call = {0};
    import_add_text(&call, "iWordCount(iChannel%u) / %uu", place->number, words);
    return import_emit(work, &call, at[1], at[2]);
}

// glslang gathers the globals that are not static into a constant buffer, and drops their values.
static bool is_loose_global(const lowering *work, uint32_t variable) {
    const char *name = work->module->names[pointee_of(work, variable)[1]];
    return name && strcmp(name, "$Global") == 0;
}

bool lower_buffer_use(lowering *work, const uint32_t *at) {
    uint32_t opcode = opcode_of(at);
    const lowered_id *pointer = &work->ids[subject_of(at)];
    uint32_t variable = pointer->resource;
    buffer_place place = {work->module->definitions[variable][3] == STORAGE_UNIFORM &&
                              !work->ids[pointee_of(work, variable)[1]].is_storage,
                          work->ids[variable].binding * PARAMETERS_IN_REGISTER, pointer->offset};
    if (is_loose_global(work, variable)) {
        return lowering_fail(work, "this global has no value. Declare it `static`, or put it in a "
                                   "cbuffer, which holds the parameters");
    }
    if (!place.is_parameters && !lowering_find_channel(work, variable, &place.number)) {
        return false;
    }
    if (opcode == OP_ACCESS_CHAIN) {
        follow_chain(work, at);
        return true;
    }
    if (opcode == OP_LOAD || (opcode == OP_STORE && !place.is_parameters)) {
        return move(work, &place, at);
    }
    if (opcode == OP_ARRAY_LENGTH) {
        return count_elements(work, &place, at);
    }
    return atomic_of(opcode) && !place.is_parameters
               ? interlock(work, &place, at)
               : lowering_fail(work, "a buffer can be read, and written if it is declared RW");
}
