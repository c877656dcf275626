// What the machine lets this process use.
#pragma once

#include <stdbool.h>
#include <stdint.h>

// The processors that the process may run on, or fewer if its container has a smaller quota.
uint32_t cpu_usable_count(void);

// What code that is written on base/simd.h is compiled for.
typedef enum instruction_set {
    INSTRUCTIONS_FASTEST,
    INSTRUCTIONS_BASELINE, // SSE2, NEON, or what the compiler makes of four lanes.
    INSTRUCTIONS_AVX2,
    INSTRUCTIONS_AVX512,
} instruction_set;

bool cpu_can_run(instruction_set instructions);

// That set if the processor can run it, and otherwise the widest that it can. Never FASTEST.
instruction_set cpu_choose_instructions(instruction_set wanted);
