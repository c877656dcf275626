// Memory that is all freed at once. A zeroed arena is an empty one.
#pragma once

#include <stddef.h>

typedef struct arena {
    struct arena_block *block;
} arena;

// `count` zeroed elements aligned for any type; NULL if memory ran out or the size overflows.
void *arena_alloc(arena *memory, size_t count, size_t size);
#define ARENA_NEW(memory, type, count) ((type *)arena_alloc(memory, count, sizeof(type)))

char *arena_string(arena *memory, const char *text);

void arena_free(arena *memory);
