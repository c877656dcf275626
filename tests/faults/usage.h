// What this process holds, for tests that it stays flat.
#pragma once

#include <stdint.h>

typedef struct usage {
    int64_t heap_bytes;     // In use. Zero under a sanitizer, whose own check finds leaks.
    int64_t resident_bytes; // Likewise.
    int descriptors;
    int threads;
} usage;

usage usage_now(void);

// Fails if there are more descriptors or threads than before, or so many more bytes on the heap.
// Resident memory gets more room, since a small block can keep a whole page.
void assert_flat(usage before, int64_t slack_bytes);
