// A loop that plainly counts a few turns gets no second way out, since the driver would then not
// unroll it, and the arrays that it indexes could not stay in registers.
#include "shader/loops.h"

#include <math.h>
#include <string.h>

enum {
    FEW_TURNS = 64,
    FEW_LEVELS = 3,   // Of such loops inside each other, through calls too.
    MOST_LEVELS = 64, // Of loops or calls that are followed.
};

// What is known of one id.
typedef struct loop_fact {
    uint32_t changes;     // Of a variable: its uses other than loads.
    uint32_t levels;      // Of a function or a loop's header: how deep its loops go, plus 1.
    uint32_t start;       // Of a variable: the value of the last store before a loop.
    uint32_t header;      // The loop that follows that store.
    uint32_t tail;        // Of a header that gets a way out: the block that then ends as it did.
    const uint32_t *test; // Of the block after a loop: the branch to it that checks the turns.
    bool is_counted;      // Of a header.
} loop_fact;

typedef struct bounder {
    const spirv_module *module;
    loop_fact *facts;
    uint32_t bound;
    spirv_writer globals;
    spirv_writer functions;
    uint32_t turns_left, number_type, truth_type, zero, one;
} bounder;

static const uint32_t *next_of(const uint32_t *at) {
    return at + length_of(at);
}

static const uint32_t *end_of_block(const uint32_t *at) {
    while (opcode_of(at) < OP_BRANCH || opcode_of(at) > OP_UNREACHABLE) {
        at = next_of(at);
    }
    return at;
}

// ---- Loops that count

// NaN unless it is a constant that is small enough to count with exactly.
static double number_of(const bounder *work, uint32_t id) {
    const uint32_t *constant = work->module->definitions[id];
    if (opcode_of(constant) != OP_CONSTANT || length_of(constant) != 4) {
        return NAN;
    }
    const uint32_t *type = spirv_type_of(work->module, id);
    float value = type[2] == 32 ? (float)(int32_t)constant[3] : NAN;
    if (opcode_of(type) == OP_TYPE_FLOAT && type[2] == 32) {
        memcpy(&value, &constant[3], sizeof value);
    }
    return fabsf(value) <= 4096 ? value : NAN;
}

// The variable that a value was loaded from, or else the value.
static uint32_t origin_of(const bounder *work, uint32_t id) {
    const uint32_t *load = work->module->definitions[id];
    return opcode_of(load) == OP_LOAD ? load[3] : id;
}

// How much more a value is than the counter; NaN if that is not a constant.
static double step_of(const bounder *work, uint32_t value, uint32_t counter) {
    const uint32_t *sum = work->module->definitions[value];
    uint32_t opcode = opcode_of(sum);
    if (opcode < OP_ADD || opcode > OP_FLOAT_SUBTRACT || origin_of(work, sum[3]) != counter) {
        return NAN;
    }
    return number_of(work, sum[4]) * (opcode < OP_SUBTRACT ? 1 : -1);
}

// 1 if the test holds below its right side, -1 if above, and otherwise 0.
static int direction_of(const uint32_t *test) {
    switch (opcode_of(test)) {
    case OP_SIGNED_LESS:
    case OP_SIGNED_AT_MOST:
    case OP_UNSIGNED_LESS:
    case OP_UNSIGNED_AT_MOST:
    case OP_FLOAT_LESS:
    case OP_FLOAT_AT_MOST:
        return 1;
    case OP_SIGNED_GREATER:
    case OP_SIGNED_AT_LEAST:
    case OP_FLOAT_GREATER:
    case OP_FLOAT_AT_LEAST:
        return -1;
    default:
        return 0;
    }
}

// GLSL's counter is a variable, which is stored to only before the loop and at the end of a turn.
// HLSL's is a phi. Gives the value that it starts with, and in *next the one for the next turn.
static uint32_t follow_counter(const bounder *work, uint32_t id, uint32_t header, uint32_t again,
                               uint32_t *next) {
    const uint32_t *const *definitions = work->module->definitions;
    const uint32_t *counter = definitions[id];
    if (opcode_of(counter) == OP_PHI && length_of(counter) == 7 && counter[6] == again) {
        *next = counter[5];
        return counter[3];
    }
    if (opcode_of(counter) != OP_VARIABLE || counter[3] != STORAGE_FUNCTION ||
        work->facts[id].changes != 2 || work->facts[id].header != header) {
        return 0;
    }
    const uint32_t *end = end_of_block(definitions[again]);
    EACH_INSTRUCTION(at, definitions[again], end) {
        *next = opcode_of(at) == OP_STORE && at[1] == id ? at[2] : *next;
    }
    return work->facts[id].start;
}

static bool counts_few_turns(const bounder *work, uint32_t header, const uint32_t *merge) {
    const uint32_t *const *definitions = work->module->definitions;
    const uint32_t *branch = next_of(merge);
    branch = opcode_of(branch) == OP_BRANCH ? end_of_block(definitions[branch[1]]) : branch;
    const uint32_t *back = end_of_block(definitions[merge[2]]);
    if (opcode_of(branch) != OP_BRANCH_IF || branch[3] != merge[1] ||
        !direction_of(definitions[branch[1]]) || opcode_of(back) != OP_BRANCH ||
        back[1] != header) {
        return false;
    }
    const uint32_t *test = definitions[branch[1]];
    uint32_t counter = origin_of(work, test[3]);
    uint32_t next = 0;
    double start = number_of(work, follow_counter(work, counter, header, merge[2], &next));
    double step = step_of(work, next, counter) * direction_of(test);
    double limit = number_of(work, test[4]);
    bool is_unsigned =
        opcode_of(test) == OP_UNSIGNED_LESS || opcode_of(test) == OP_UNSIGNED_AT_MOST;
    return step >= 1e-3 && (limit - start) * direction_of(test) <= FEW_TURNS * step &&
           !(is_unsigned && (start < 0 || limit < 0));
}

// ---- Looking

static void count_changes(const bounder *work) {
    EACH_INSTRUCTION(at, work->module->functions, work->module->end) {
        for (uint32_t word = 1; opcode_of(at) != OP_LOAD && word < length_of(at); word++) {
            operand_role role = spirv_role(at, word);
            if ((role == ROLE_ID || role == ROLE_UNKNOWN) && at[word] < work->module->bound) {
                work->facts[at[word]].changes++;
            }
        }
    }
}

static void note_starts(const bounder *work, const uint32_t *block, const uint32_t *branch) {
    EACH_INSTRUCTION(at, block, branch) {
        if (opcode_of(at) == OP_STORE && branch[1] == next_of(branch)[1]) {
            work->facts[at[1]].start = at[2];
            work->facts[at[1]].header = branch[1];
        }
    }
}

static void deepen(loop_fact *outer, uint32_t levels) {
    outer->levels = levels > outer->levels ? levels : outer->levels;
}

// NOLINTNEXTLINE(misc-no-recursion): it goes at most MOST_LEVELS deep.
static uint32_t study_function(const bounder *work, uint32_t id, uint32_t depth) {
    loop_fact *facts = work->facts;
    if (facts[id].levels > 0 || depth == MOST_LEVELS) {
        return facts[id].levels > 0 ? facts[id].levels : MOST_LEVELS;
    }
    uint32_t open[MOST_LEVELS][2] = {{id}}; // Each loop's header and the block after it.
    uint32_t count = 1;
    const uint32_t *at = work->module->definitions[id];
    facts[id].levels = 1;
    for (const uint32_t *block = at; opcode_of(at) != OP_FUNCTION_END; at = next_of(at)) {
        block = opcode_of(at) == OP_LABEL ? at : block;
        if (opcode_of(at) == OP_LABEL && count > 1 && at[1] == open[count - 1][1]) {
            loop_fact *inner = &facts[open[--count][0]];
            inner->is_counted &= inner->levels <= FEW_LEVELS;
            deepen(&facts[open[count - 1][0]], inner->levels + 1);
        } else if (opcode_of(at) == OP_BRANCH && opcode_of(next_of(at)) == OP_LABEL) {
            note_starts(work, block, at);
        } else if (opcode_of(at) == OP_CALL) {
            deepen(&facts[open[count - 1][0]], study_function(work, at[3], depth + 1));
        } else if (opcode_of(at) == OP_LOOP_MERGE && count < MOST_LEVELS) {
            facts[block[1]].is_counted = counts_few_turns(work, block[1], at);
            facts[block[1]].levels = 1;
            open[count][0] = block[1];
            open[count++][1] = at[1];
        }
    }
    return facts[id].levels;
}

static bool is_clients(const bounder *work, const uint32_t *function) {
    const char *name = work->module->names[function[2]];
    return !name || (strncmp(name, "dio_", strlen("dio_")) != 0 && strcmp(name, "main") != 0);
}

// The loop's condition: a branch whose second way is out, and which no turn can get around.
static const uint32_t *find_test(const bounder *work, const uint32_t *merge) {
    const uint32_t *reach = merge; // The furthest block that a branch so far goes to.
    const uint32_t *before = merge;
    for (const uint32_t *at = next_of(merge); opcode_of(at) != OP_FUNCTION_END; at = next_of(at)) {
        uint32_t opcode = opcode_of(at);
        if (opcode == OP_BRANCH_IF && at[3] == merge[1] && reach < at &&
            opcode_of(before) != OP_LOOP_MERGE && opcode_of(before) != OP_SELECTION_MERGE) {
            return at;
        }
        for (uint32_t i = 1; opcode >= OP_BRANCH && opcode <= OP_SWITCH && i < length_of(at); i++) {
            const uint32_t *to =
                spirv_role(at, i) == ROLE_ID ? work->module->definitions[at[i]] : NULL;
            if (opcode_of(to) == OP_LABEL && to < merge) {
                return NULL;
            }
            reach = opcode_of(to) == OP_LABEL && to > reach ? to : reach;
        }
        before = at;
    }
    return NULL;
}

// Numbers the tails, which phis before them may need. True if any loop needs stopping.
static bool study(bounder *work) {
    bool is_bounded = false;
    uint32_t block = 0;
    bool can_stop = false;
    count_changes(work);
    EACH_INSTRUCTION(at, work->module->functions, work->module->end) {
        if (opcode_of(at) == OP_FUNCTION) {
            is_bounded = is_clients(work, at);
            study_function(work, at[2], 0);
        } else if (opcode_of(at) == OP_LABEL) {
            block = at[1];
        } else if (opcode_of(at) == OP_LOOP_MERGE && is_bounded && !work->facts[block].is_counted) {
            const uint32_t *test = find_test(work, at);
            work->facts[at[1]].test = test;
            work->facts[block].tail = test ? 0 : work->bound++;
            can_stop = true;
        }
    }
    return can_stop;
}

// ---- Writing

static uint32_t take_turn(bounder *work) {
    uint32_t before = work->bound++;
    uint32_t after = work->bound++;
    SPIRV_WRITE(&work->functions, OP_LOAD, work->number_type, before, work->turns_left);
    SPIRV_WRITE(&work->functions, OP_SUBTRACT, work->number_type, after, before, work->one);
    SPIRV_WRITE(&work->functions, OP_STORE, work->turns_left, after);
    return after;
}

static void write_test(bounder *work, const uint32_t *branch) {
    uint32_t left = take_turn(work);
    uint32_t has_turns = work->bound++;
    uint32_t both = work->bound++;
    SPIRV_WRITE(&work->functions, OP_SIGNED_AT_LEAST, work->truth_type, has_turns, left,
                work->zero);
    SPIRV_WRITE(&work->functions, OP_AND, work->truth_type, both, branch[1], has_turns);
    SPIRV_WRITE(&work->functions, OP_BRANCH_IF, both, branch[2], branch[3]);
}

// For a loop with no such test. A return adds no edge to the block after the loop, whose values
// would then not be defined.
static void write_way_out(bounder *work, const uint32_t *function, uint32_t header,
                          const uint32_t *merge) {
    spirv_writer *out = &work->functions;
    uint32_t tail = work->facts[header].tail;
    uint32_t check = work->bound++;
    uint32_t stop = work->bound++;
    uint32_t go = work->bound++;
    uint32_t is_over = work->bound++;
    spirv_append(out, (uint32_t[]){merge[0], merge[1], merge[2] == header ? tail : merge[2]}, 3);
    spirv_append(out, merge + 3, length_of(merge) - 3);
    SPIRV_WRITE(out, OP_BRANCH, check);
    SPIRV_WRITE(out, OP_LABEL, check);
    uint32_t left = take_turn(work);
    SPIRV_WRITE(out, OP_SIGNED_LESS, work->truth_type, is_over, left, work->zero);
    SPIRV_WRITE(out, OP_SELECTION_MERGE, go, 0);
    SPIRV_WRITE(out, OP_BRANCH_IF, is_over, stop, go);
    SPIRV_WRITE(out, OP_LABEL, stop);
    if (opcode_of(work->module->definitions[function[1]]) == OP_TYPE_VOID) {
        spirv_write(out, OP_RETURN, NULL, 0);
    } else {
        SPIRV_WRITE(&work->globals, OP_CONSTANT_NULL, function[1], work->bound);
        SPIRV_WRITE(out, OP_RETURN_VALUE, work->bound);
        work->bound++;
    }
    SPIRV_WRITE(out, OP_LABEL, go);
    SPIRV_WRITE(out, OP_BRANCH, tail);
    SPIRV_WRITE(out, OP_LABEL, tail);
}

static void write_phi(bounder *work, const uint32_t *phi) {
    spirv_append(&work->functions, phi, 3);
    for (uint32_t word = 3; word < length_of(phi); word += 2) {
        uint32_t tail = work->facts[phi[word + 1]].tail;
        spirv_append(&work->functions, (uint32_t[]){phi[word], tail ? tail : phi[word + 1]}, 2);
    }
}

static void write_functions(bounder *work, bool can_stop) {
    const uint32_t *function = work->module->functions;
    uint32_t block = 0;
    EACH_INSTRUCTION(at, work->module->functions, work->module->end) {
        uint32_t opcode = opcode_of(at);
        function = opcode == OP_FUNCTION ? at : function;
        block = opcode == OP_LABEL ? at[1] : block;
        if (opcode == OP_PHI) {
            write_phi(work, at);
        } else if (opcode == OP_LOOP_MERGE && work->facts[block].tail) {
            write_way_out(work, function, block, at);
        } else if (opcode == OP_BRANCH_IF && work->facts[at[3]].test == at) {
            write_test(work, at);
        } else {
            if (opcode == OP_LOOP_MERGE && can_stop && work->facts[block].is_counted &&
                is_clients(work, function)) {
                take_turn(work);
            }
            spirv_copy(&work->functions, at);
        }
    }
}

static void write_globals(bounder *work) {
    const spirv_module *module = work->module;
    EACH_INSTRUCTION(at, module->start, module->functions) {
        spirv_copy(&work->globals, at);
        work->truth_type = opcode_of(at) == OP_TYPE_BOOL ? at[1] : work->truth_type;
    }
    work->turns_left = spirv_find(module, "dio_turns_left")[2];
    work->number_type = spirv_type_of(module, work->turns_left)[3];
    work->zero = work->bound++;
    work->one = work->bound++;
    SPIRV_WRITE(&work->globals, OP_CONSTANT, work->number_type, work->zero, 0);
    SPIRV_WRITE(&work->globals, OP_CONSTANT, work->number_type, work->one, 1);
}

const uint32_t *shader_bound_loops(const spirv_module *module, bool *can_stop) {
    bounder work = {module, calloc(module->bound, sizeof *work.facts), module->bound};
    if (!work.facts) {
        return NULL;
    }
    *can_stop = study(&work);
    write_globals(&work);
    write_functions(&work, *can_stop);
    free(work.facts);
    return spirv_finish(module, work.bound, &work.globals, &work.functions);
}
