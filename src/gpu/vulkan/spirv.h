// The little of SPIR-V that is read and rewritten here.
#pragma once

#include <stdint.h>

enum {
    HEADER_WORDS = 5,
    BOUND_WORD = 3,

    DECORATION_SPEC_ID = 1,
    DECORATION_DESCRIPTOR_SET = 34,
    CAPABILITY_DOUBLES = 10,
    CAPABILITY_LONG_ATOMICS = 12,
    CAPABILITY_SHUFFLES = 65,
    CAPABILITY_PRESERVE_NANS = 4466,
    MODE_PRESERVE_NANS = 4461,

    OP_UNDEF = 1,
    OP_NAME = 5,
    OP_MEMBER_NAME = 6,
    OP_ENTRY_POINT = 15,
    OP_EXECUTION_MODE = 16,
    OP_CAPABILITY = 17,
    OP_TYPE_VOID = 19,
    OP_TYPE_FUNCTION = 33,
    OP_TRUE = 41,
    OP_FALSE = 42,
    OP_CONSTANT = 43,
    OP_SPEC_TRUE = 48,
    OP_SPEC_FALSE = 49,
    OP_SPEC_OPERATION = 52,
    OP_FUNCTION = 54,
    OP_FUNCTION_END = 56,
    OP_CALL = 57,
    OP_ACCESS_CHAIN = 65,
    OP_DECORATE = 71,
    OP_OR = 166,
    OP_AND = 167,
    OP_NOT = 168,
    OP_EQUAL = 170,
    OP_NOT_EQUAL = 171,
    OP_LESS = 176,
    OP_BITS_OR = 197,
    OP_BITS_AND = 199,
    OP_PHI = 245,
    OP_LABEL = 248,
    OP_BRANCH = 249,
    OP_BRANCH_IF = 250,
    OP_SWITCH = 251,
    OP_RETURN_VALUE = 254,
    OP_UNREACHABLE = 255,
    OP_TERMINATE = 4416,
    OP_IGNORE_INTERSECTION = 4448,
    OP_TERMINATE_RAY = 4449,
};

static inline uint32_t opcode_of(const uint32_t *instruction) {
    return instruction[0] & 0xFFFF;
}

static inline uint32_t length_of(const uint32_t *instruction) {
    return instruction[0] >> 16;
}
