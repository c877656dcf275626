#include "shader/hlsl/link.h"

#include <string.h>

typedef struct linker {
    const spirv_module *frame;
    uint32_t *ids;        // The new id of each that was lowered.
    spirv_writer imports; // The id of each.
    spirv_writer numbers; // The declarations of scalars, vectors and matrices: none may repeat.
    spirv_writer globals;
    spirv_writer functions;
} linker;

static bool must_be_unique(const uint32_t *at) {
    return opcode_of(at) >= OP_TYPE_VOID && opcode_of(at) <= OP_TYPE_MATRIX;
}

static void renumber(const linker *work, spirv_writer *out, const uint32_t *at) {
    spirv_append(out, at, 1);
    for (uint32_t word = 1; word < length_of(at); word++) {
        if (opcode_of(at) == OP_CALL && word == 3 && at[3] < work->imports.words.count) {
            spirv_append(out, &work->imports.words.at[at[3]], 1);
        } else {
            bool is_literal = spirv_role(at, word) == ROLE_LITERAL;
            spirv_append(out, is_literal ? &at[word] : &work->ids[at[word]], 1);
        }
    }
}

static void add_number_type(linker *work, const uint32_t *type) {
    size_t count = work->numbers.words.count;
    renumber(work, &work->numbers, type);
    if (work->numbers.failed) {
        return;
    }
    const uint32_t *added = work->numbers.words.at + count;
    EACH_INSTRUCTION(at, work->numbers.words.at, added) {
        if (at[0] == added[0] && memcmp(at + 2, added + 2, (length_of(at) - 2) * sizeof *at) == 0) {
            work->ids[type[1]] = at[1];
            work->numbers.words.count = count;
            return;
        }
    }
    spirv_copy(&work->globals, added);
}

static void join_globals(linker *work, const spirv_module *lowered) {
    EACH_INSTRUCTION(at, work->frame->start, work->frame->functions) {
        spirv_copy(&work->globals, at);
        if (must_be_unique(at)) {
            spirv_copy(&work->numbers, at);
        } else if (opcode_of(at) == OP_EXTENDED_SET) {
            work->ids[0] = at[1];
        }
    }
    EACH_INSTRUCTION(at, lowered->start, lowered->functions) {
        if (must_be_unique(at)) {
            add_number_type(work, at);
        } else {
            renumber(work, &work->globals, at);
        }
    }
}

static void join_functions(linker *work, const spirv_module *lowered) {
    const spirv_module *frame = work->frame;
    const uint32_t *stand_in = spirv_find(frame, "hlslMain(");
    const uint32_t *rest = stand_in + length_of(stand_in);
    spirv_append(&work->functions, frame->functions, (size_t)(rest - frame->functions));
    for (; opcode_of(rest) != OP_FUNCTION_END; rest += length_of(rest)) {
        if (opcode_of(rest) == OP_CALL) {
            spirv_append(&work->imports, &rest[3], 1);
        }
    }
    EACH_INSTRUCTION(at, lowered->functions + length_of(lowered->functions), lowered->end) {
        renumber(work, &work->functions, at);
    }
    spirv_append(&work->functions, rest, (size_t)(frame->end - rest));
}

const uint32_t *hlsl_link(const spirv_module *frame, const spirv_module *lowered) {
    linker work = {frame, calloc(lowered->bound, sizeof *work.ids)};
    if (!work.ids) {
        return NULL;
    }
    for (uint32_t id = 1; id < lowered->bound; id++) {
        work.ids[id] = frame->bound + id;
    }
    join_globals(&work, lowered);
    join_functions(&work, lowered);
    work.globals.failed |= work.imports.failed || work.numbers.failed;
    ARRAY_FREE(work.imports.words);
    ARRAY_FREE(work.numbers.words);
    free(work.ids);
    return spirv_finish(frame, frame->bound + lowered->bound, &work.globals, &work.functions);
}
