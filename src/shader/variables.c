#include "shader/variables.h"

#include <inttypes.h>

#include "base/error.h"
#include "base/limits.h"

enum {
    // Numbers in a variable that is not counted, since it may well stay in registers.
    FEW_NUMBERS = 64,
    // More are zeroed by a loop: lavapipe takes seconds to compile some thousands of stores.
    MOST_NUMBERS_AT_ONCE = 1024,
    MOST_DEPTH = 64, // Of calls or types that are followed.
    LOOP_NOT_UNROLLED = 2,
};

static const uint32_t *pointee_of(const spirv_module *module, const uint32_t *variable) {
    return module->definitions[module->definitions[variable[1]][3]];
}

// 0 unless it is a variable of which each thread has its own.
static uint32_t numbers_in(const spirv_module *module, const uint32_t *at) {
    bool is_own =
        opcode_of(at) == OP_VARIABLE && (at[3] == STORAGE_PRIVATE || at[3] == STORAGE_FUNCTION);
    return is_own ? module->numbers[pointee_of(module, at)[1]] : 0;
}

// ---- Room

// Up to the end of a function, or of the globals. Drivers inline calls, so each has its own room.
// `known` has each function's room plus 1.
// NOLINTNEXTLINE(misc-no-recursion): it goes at most MOST_DEPTH deep.
static uint64_t room_from(const spirv_module *module, const uint32_t *at, uint64_t *known,
                          uint32_t depth) {
    uint64_t room = 0;
    for (; opcode_of(at) != OP_FUNCTION_END && opcode_of(at) != OP_FUNCTION; at += length_of(at)) {
        room += numbers_in(module, at) > FEW_NUMBERS ? numbers_in(module, at) : 0;
        if (opcode_of(at) == OP_CALL && depth < MOST_DEPTH) {
            const uint32_t *called = module->definitions[at[3]];
            if (!known[at[3]]) {
                known[at[3]] = 1 + room_from(module, called + length_of(called), known, depth + 1);
            }
            room += known[at[3]] - 1;
        }
    }
    return room < UINT32_MAX ? room : UINT32_MAX;
}

bool shader_check_variables(const spirv_module *module, const char *name, dio_error *error) {
    uint64_t *known = calloc(module->bound, sizeof *known);
    if (!known) {
        return FAIL_MEMORY(error);
    }
    const uint32_t *entry = spirv_find(module, "main");
    uint64_t room = room_from(module, module->start, known, 0) +
                    room_from(module, entry + length_of(entry), known, 0);
    free(known);
    return room <= LIMIT_SHADER_NUMBERS ||
           FAIL(error, DIO_PAST_LIMIT,
                "%s: its arrays hold %" PRIu64 " numbers for each pixel or thread, and the limit "
                "is %d. A target or a buffer can hold more",
                name, room, LIMIT_SHADER_NUMBERS);
}

// ---- Zeros

typedef struct zeroer {
    const spirv_module *module;
    uint32_t *zeros; // By the id of a pointer type: the constant that its variables start as.
    uint32_t bound;
    spirv_writer globals;
    spirv_writer functions;
    uint32_t unsigned_type, truth_type;
    uint32_t block; // That is being written.
} zeroer;

static uint32_t add_number(zeroer *work, uint32_t value) {
    SPIRV_WRITE(&work->globals, OP_CONSTANT, work->unsigned_type, work->bound, value);
    return work->bound++;
}

static uint32_t add_zero(zeroer *work, uint32_t type) {
    SPIRV_WRITE(&work->globals, OP_CONSTANT_NULL, type, work->bound);
    return work->bound++;
}

static void go_on_in(zeroer *work, uint32_t block) {
    SPIRV_WRITE(&work->functions, OP_BRANCH, block);
    SPIRV_WRITE(&work->functions, OP_LABEL, block);
    work->block = block;
}

// A variable, or a part of one.
typedef struct place {
    uint32_t pointer;
    const uint32_t *type;
    uint32_t storage;
    uint32_t depth;
} place;

static place part_of(zeroer *work, place whole, uint32_t index, uint32_t type) {
    uint32_t pointer_type = work->bound++;
    uint32_t pointer = work->bound++;
    SPIRV_WRITE(&work->globals, OP_TYPE_POINTER, pointer_type, whole.storage, type);
    SPIRV_WRITE(&work->functions, OP_ACCESS_CHAIN, pointer_type, pointer, whole.pointer, index);
    return (place){pointer, work->module->definitions[type], whole.storage, whole.depth + 1};
}

// NOLINTNEXTLINE(misc-no-recursion): it goes at most MOST_DEPTH deep.
static void write_zeros(zeroer *work, place whole) {
    spirv_writer *out = &work->functions;
    const uint32_t *type = whole.type;
    if (work->module->numbers[type[1]] <= FEW_NUMBERS || whole.depth == MOST_DEPTH) {
        uint32_t zero = add_zero(work, type[1]);
        SPIRV_WRITE(out, OP_STORE, whole.pointer, zero);
        return;
    }
    if (opcode_of(type) == OP_TYPE_STRUCT) {
        for (uint32_t i = 2; i < length_of(type); i++) {
            write_zeros(work, part_of(work, whole, add_number(work, i - 2), type[i]));
        }
        return;
    }
    uint32_t before = work->block;
    uint32_t header = work->bound++;
    uint32_t again = work->bound++;
    uint32_t after = work->bound++;
    uint32_t index = work->bound++;
    uint32_t next = work->bound++;
    uint32_t has_more = work->bound++;
    uint32_t first = add_number(work, 0);
    uint32_t step = add_number(work, 1);
    go_on_in(work, header);
    SPIRV_WRITE(out, OP_PHI, work->unsigned_type, index, first, before, next, again);
    SPIRV_WRITE(out, OP_LOOP_MERGE, after, again, LOOP_NOT_UNROLLED);
    go_on_in(work, work->bound++);
    write_zeros(work, part_of(work, whole, index, type[2]));
    go_on_in(work, again);
    SPIRV_WRITE(out, OP_ADD, work->unsigned_type, next, index, step);
    SPIRV_WRITE(out, OP_UNSIGNED_LESS, work->truth_type, has_more, next, type[3]);
    SPIRV_WRITE(out, OP_BRANCH_IF, has_more, header, after);
    SPIRV_WRITE(out, OP_LABEL, after);
    work->block = after;
}

static void zero_large_variables(zeroer *work, const uint32_t *from, const uint32_t *to) {
    EACH_INSTRUCTION(at, from, to) {
        if (length_of(at) == 4 && numbers_in(work->module, at) > MOST_NUMBERS_AT_ONCE) {
            write_zeros(work, (place){at[2], pointee_of(work->module, at), at[3]});
        }
    }
}

static void copy_with_zero(const zeroer *work, spirv_writer *out, const uint32_t *at) {
    if (opcode_of(at) == OP_VARIABLE && length_of(at) == 4 && work->zeros[at[1]]) {
        SPIRV_WRITE(out, OP_VARIABLE, at[1], at[2], at[3], work->zeros[at[1]]);
    } else {
        spirv_copy(out, at);
    }
}

static void write_global(zeroer *work, const uint32_t *at) {
    copy_with_zero(work, &work->globals, at);
    if (opcode_of(at) == OP_TYPE_INT && at[2] == 32 && at[3] == 0) {
        work->unsigned_type = at[1];
    } else if (opcode_of(at) == OP_TYPE_BOOL) {
        work->truth_type = at[1];
    } else if (opcode_of(at) == OP_TYPE_POINTER &&
               (at[2] == STORAGE_PRIVATE || at[2] == STORAGE_FUNCTION)) {
        const uint32_t *pointee = work->module->definitions[at[3]];
        bool is_address = opcode_of(pointee) == OP_TYPE_POINTER && pointee[2] == STORAGE_ADDRESSED;
        if (!is_address && work->module->numbers[at[3]] <= MOST_NUMBERS_AT_ONCE) {
            work->zeros[at[1]] = add_zero(work, at[3]);
        }
    }
}

// The variables move to a new first block, so that the old one keeps the label that phis name.
// Gives where the function ends.
static const uint32_t *write_function(zeroer *work, const uint32_t *at, bool is_entry) {
    for (; opcode_of(at) != OP_LABEL; at += length_of(at)) {
        spirv_copy(&work->functions, at);
    }
    const uint32_t *label = at;
    work->block = work->bound++;
    SPIRV_WRITE(&work->functions, OP_LABEL, work->block);
    for (at += length_of(at); opcode_of(at) == OP_VARIABLE; at += length_of(at)) {
        copy_with_zero(work, &work->functions, at);
    }
    zero_large_variables(work, label, at);
    if (is_entry) {
        zero_large_variables(work, work->module->start, work->module->functions);
    }
    go_on_in(work, label[1]);
    for (; opcode_of(at) != OP_FUNCTION_END; at += length_of(at)) {
        spirv_copy(&work->functions, at);
    }
    spirv_copy(&work->functions, at);
    return at + length_of(at);
}

const uint32_t *shader_zero_variables(const spirv_module *module) {
    zeroer work = {module, calloc(module->bound, sizeof *work.zeros), module->bound};
    if (!work.zeros) {
        return NULL;
    }
    EACH_INSTRUCTION(at, module->start, module->functions) {
        write_global(&work, at);
    }
    const uint32_t *entry = spirv_find(module, "main");
    for (const uint32_t *at = module->functions; at < module->end;) {
        at = write_function(&work, at, at == entry);
    }
    free(work.zeros);
    return spirv_finish(module, work.bound, &work.globals, &work.functions);
}
