// Memory that processes share through a descriptor. It has no name, so it cannot be left behind.
#pragma once

#include <stddef.h>

// Zeroed bytes and their descriptor; NULL where the system has none to give.
void *shared_memory_new(size_t size, int *descriptor);

// The first `size` bytes of what another process made; NULL if it has fewer.
void *shared_memory_map(int descriptor, size_t size);

void shared_memory_unmap(void *bytes, size_t size);

// Gives back the pages of a range that starts on one. They read as zeros afterwards.
void shared_memory_discard(void *bytes, size_t size);
