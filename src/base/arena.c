#include "base/arena.h"

#include <stdalign.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

enum {
    FIRST_BLOCK_BYTES = 1 << 10,
    LARGEST_BLOCK_BYTES = 1 << 20,
};

typedef struct arena_block {
    struct arena_block *previous;
    size_t used;
    size_t capacity;
    alignas(max_align_t) unsigned char bytes[];
} arena_block;

static arena_block *add_block(arena *memory, size_t bytes) {
    arena_block *current = memory->block;
    size_t usual = current ? 2 * current->capacity : FIRST_BLOCK_BYTES;
    usual = usual < LARGEST_BLOCK_BYTES ? usual : LARGEST_BLOCK_BYTES;
    size_t capacity = bytes > usual ? bytes : usual;
    arena_block *block = calloc(1, sizeof *block + capacity);
    if (!block) {
        return NULL;
    }
    block->capacity = capacity;
    // A block that this request fills goes behind the current one, whose free space is kept.
    arena_block **link = current && bytes >= usual ? &current->previous : &memory->block;
    block->previous = *link;
    *link = block;
    return block;
}

void *arena_alloc(arena *memory, size_t count, size_t size) {
    size_t bytes = 0;
    if (__builtin_mul_overflow(count, size, &bytes) || bytes > SIZE_MAX / 4) {
        return NULL;
    }
    bytes = (bytes + alignof(max_align_t) - 1) & ~(alignof(max_align_t) - 1);
    arena_block *block = memory->block;
    if (!block || block->capacity - block->used < bytes) {
        block = add_block(memory, bytes);
        if (!block) {
            return NULL;
        }
    }
    block->used += bytes;
    return block->bytes + block->used - bytes;
}

char *arena_string(arena *memory, const char *text) {
    size_t size = strlen(text) + 1;
    char *copy = arena_alloc(memory, size, 1);
    return copy ? memcpy(copy, text, size) : NULL;
}

void arena_free(arena *memory) {
    while (memory->block) {
        arena_block *previous = memory->block->previous;
        free(memory->block);
        memory->block = previous;
    }
}
