// One pass of constant propagation finds the blocks that can run. The flow of control is left as it
// is: the other blocks keep only undefined values, and the driver drops what remains of them.
#include "gpu/vulkan/prune.h"

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

#include "base/spirv.h"

// What is known of one id.
typedef struct fact {
    bool is_known;   // Its value; for a function, what it returns.
    bool is_reached; // A block that can run, or a function that is called from one.
    bool is_passed;  // A block that has been looked at.
    bool is_type;
    bool is_void;
    bool is_dropped;
    uint32_t value;
    uint32_t place; // A function's first word; the only block that a block can go on to.
} fact;

typedef struct module {
    const uint32_t *code;
    size_t words;
    fact *facts;
} module;

static void know(fact *known, uint32_t value) {
    known->is_known = true;
    known->value = value;
}

static bool is(const fact *known, uint32_t value) {
    return known->is_known && known->value == value;
}

static void fold(fact *facts, uint32_t opcode, uint32_t result, const uint32_t *operands) {
    if (opcode != OP_OR && opcode != OP_AND && opcode != OP_NOT && opcode != OP_EQUAL &&
        opcode != OP_NOT_EQUAL && opcode != OP_UNSIGNED_LESS && opcode != OP_BITS_OR &&
        opcode != OP_BITS_AND) {
        return;
    }
    const fact *a = &facts[operands[0]];
    const fact *b = opcode == OP_NOT ? a : &facts[operands[1]];
    if ((opcode == OP_AND && (is(a, 0) || is(b, 0))) ||
        (opcode == OP_OR && (is(a, 1) || is(b, 1)))) {
        know(&facts[result], opcode == OP_OR);
    } else if (a->is_known && b->is_known) {
        const uint32_t values[] = {[OP_OR] = a->value | b->value,
                                   [OP_AND] = a->value & b->value,
                                   [OP_NOT] = !a->value,
                                   [OP_EQUAL] = a->value == b->value,
                                   [OP_NOT_EQUAL] = a->value != b->value,
                                   [OP_UNSIGNED_LESS] = a->value < b->value,
                                   [OP_BITS_OR] = a->value | b->value,
                                   [OP_BITS_AND] = a->value & b->value};
        know(&facts[result], values[opcode]);
    }
}

// Of the values that something can take: none yet, one that is known, or anything.
typedef struct meeting {
    uint32_t count;
    bool differs;
    uint32_t value;
} meeting;

static void meet(meeting *met, const fact *value) {
    met->differs |= !value->is_known || (met->count > 0 && met->value != value->value);
    met->value = value->value;
    met->count++;
}

static void settle(fact *known, meeting met) {
    if (met.count > 0 && !met.differs) {
        know(known, met.value);
    }
}

static void fold_phi(fact *facts, const uint32_t *instruction, uint32_t block) {
    meeting met = {0};
    for (uint32_t i = 3; i < length_of(instruction); i += 2) {
        const fact *from = &facts[instruction[i + 1]];
        met.differs |= !from->is_passed; // The far end of a loop.
        if (from->is_reached && (from->place == 0 || from->place == block)) {
            meet(&met, &facts[instruction[i]]);
        }
    }
    settle(&facts[instruction[2]], met);
}

static void follow_branch(fact *facts, const uint32_t *instruction, uint32_t block) {
    const fact *condition = &facts[instruction[1]];
    if (opcode_of(instruction) == OP_BRANCH) {
        facts[instruction[1]].is_reached = true;
    } else if (opcode_of(instruction) == OP_SWITCH) {
        // The default, then a 32-bit literal and a label for each case.
        for (uint32_t i = 2; i < length_of(instruction); i += 2) {
            facts[instruction[i]].is_reached = true;
        }
    } else if (condition->is_known) {
        facts[block].place = instruction[condition->value ? 2 : 3];
        facts[facts[block].place].is_reached = true;
    } else {
        facts[instruction[2]].is_reached = facts[instruction[3]].is_reached = true;
    }
}

// Shaders cannot recurse, and a block comes after those that it depends on.
static void reach_function(const module *shader, uint32_t id) {
    fact *facts = shader->facts;
    if (facts[id].is_reached) {
        return;
    }
    facts[id].is_reached = true;
    uint32_t block = 0;
    meeting returned = {0};
    for (const uint32_t *at = shader->code + facts[id].place; opcode_of(at) != OP_FUNCTION_END;
         at += length_of(at)) {
        uint32_t opcode = opcode_of(at);
        if (opcode == OP_LABEL) {
            facts[block].is_passed = true;
            facts[at[1]].is_reached |= block == 0;
            block = at[1];
        } else if (!facts[block].is_reached) {
            continue;
        } else if (opcode == OP_CALL) {
            reach_function(shader, at[3]);
            settle(&facts[at[2]], (meeting){facts[at[3]].is_known, false, facts[at[3]].value});
        } else if (opcode == OP_PHI) {
            fold_phi(facts, at, block);
        } else if (opcode >= OP_BRANCH && opcode <= OP_SWITCH) {
            follow_branch(facts, at, block);
        } else if (opcode == OP_RETURN_VALUE) {
            meet(&returned, &facts[at[1]]);
        } else if (length_of(at) > 3) {
            fold(facts, opcode, at[2], at + 3);
        }
    }
    settle(&facts[id], returned);
}

// Notes constants, types and where functions start. Gives the entry point.
static uint32_t read_declarations(const module *shader, const uint32_t *constants, size_t count) {
    fact *facts = shader->facts;
    uint32_t entry = 0;
    for (size_t i = HEADER_WORDS; i < shader->words; i += length_of(shader->code + i)) {
        const uint32_t *at = shader->code + i;
        uint32_t opcode = opcode_of(at);
        if (opcode == OP_ENTRY_POINT) {
            entry = at[2];
        } else if (opcode == OP_DECORATE && at[2] == DECORATION_SPEC_ID && at[3] < count) {
            know(&facts[at[1]], constants[at[3]]);
        } else if (opcode >= OP_TYPE_VOID && opcode <= OP_TYPE_FUNCTION) {
            facts[at[1]].is_type = true;
            facts[at[1]].is_void = opcode == OP_TYPE_VOID;
        } else if (opcode == OP_SPEC_TRUE || opcode == OP_SPEC_FALSE) {
            facts[at[2]].value = facts[at[2]].value != 0;
        } else if (opcode == OP_CONSTANT_TRUE || opcode == OP_CONSTANT_FALSE) {
            know(&facts[at[2]], opcode == OP_CONSTANT_TRUE);
        } else if (opcode == OP_CONSTANT && length_of(at) == 4) {
            know(&facts[at[2]], at[3]);
        } else if (opcode == OP_SPEC_OPERATION) {
            fold(facts, at[3], at[2], at + 4);
        } else if (opcode == OP_FUNCTION) {
            facts[at[2]].place = (uint32_t)i;
        }
    }
    return entry;
}

// Such an instruction has a type, and then its own id.
static bool has_value(const fact *facts, const uint32_t *instruction) {
    return length_of(instruction) > 2 && facts[instruction[1]].is_type;
}

static bool is_flow(uint32_t opcode) {
    return (opcode > OP_PHI && opcode <= OP_UNREACHABLE) || opcode == OP_FUNCTION_END ||
           opcode == OP_TERMINATE || opcode == OP_IGNORE_INTERSECTION || opcode == OP_TERMINATE_RAY;
}

// A walk through the instructions, which knows whether the one that it is at can run.
typedef struct walk {
    const uint32_t *at; // NULL before the first.
    bool is_dropped;    // Its function is never called.
    bool is_dead;       // Its block cannot run.
} walk;

static bool step_on(const module *shader, walk *place) {
    const uint32_t *at = place->at =
        place->at ? place->at + length_of(place->at) : shader->code + HEADER_WORDS;
    if (at >= shader->code + shader->words) {
        return false;
    }
    if (opcode_of(at) == OP_FUNCTION) {
        *place = (walk){at, .is_dropped = !shader->facts[at[2]].is_reached};
    } else if (opcode_of(at) == OP_LABEL) {
        place->is_dead = !shader->facts[at[1]].is_reached;
    }
    return true;
}

// Notes the ids that go, so that their decorations go too. A pointer cannot be left undefined.
static void mark_dropped(const module *shader) {
    fact *facts = shader->facts;
    for (walk place = {0}; step_on(shader, &place);) {
        const uint32_t *at = place.at;
        if ((place.is_dropped || place.is_dead) && has_value(facts, at)) {
            facts[at[2]].is_dropped =
                place.is_dropped || facts[at[1]].is_void || opcode_of(at) == OP_ACCESS_CHAIN;
        }
    }
}

static size_t write_pruned(const module *shader, uint32_t *pruned) {
    const fact *facts = shader->facts;
    size_t count = HEADER_WORDS;
    memcpy(pruned, shader->code, HEADER_WORDS * sizeof *pruned);
    for (walk place = {0}; step_on(shader, &place);) {
        const uint32_t *at = place.at;
        uint32_t opcode = opcode_of(at);
        bool is_undefined = place.is_dead && !is_flow(opcode);
        if (place.is_dropped || opcode == OP_NAME || opcode == OP_MEMBER_NAME ||
            (opcode == OP_DECORATE && facts[at[1]].is_dropped) ||
            (is_undefined && (!has_value(facts, at) || facts[at[2]].is_dropped))) {
            continue;
        }
        uint32_t length = is_undefined ? 3 : length_of(at);
        memcpy(pruned + count, at, length * sizeof *pruned);
        pruned[count] = is_undefined ? length << 16 | OP_UNDEF : at[0];
        count += length;
    }
    return count;
}

uint32_t *prune_shader(const uint32_t *code, size_t size, const uint32_t *constants,
                       size_t constant_count, size_t *pruned_size) {
    module shader = {code, size / sizeof *code, calloc(code[BOUND_WORD], sizeof(fact))};
    uint32_t *pruned = shader.facts ? malloc(size) : NULL;
    if (pruned) {
        reach_function(&shader, read_declarations(&shader, constants, constant_count));
        mark_dropped(&shader);
        *pruned_size = write_pruned(&shader, pruned) * sizeof *pruned;
    }
    free(shader.facts);
    return pruned;
}
