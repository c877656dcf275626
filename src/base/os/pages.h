// Advice to the kernel about memory.
#pragma once

#include <stdint.h>
#include <sys/mman.h>

// For memory that will be filled: one fault then does the work of 512. Small blocks are left alone.
static inline void pages_prefer_huge(void *memory, size_t size) {
    const size_t huge = (size_t)2 << 20;
    size_t skipped = -(uintptr_t)memory % huge;
    if (memory && size >= skipped + huge) {
        madvise((char *)memory + skipped, (size - skipped) / huge * huge, MADV_HUGEPAGE);
    }
}
