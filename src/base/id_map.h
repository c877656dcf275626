// A hash table from non-zero 64-bit ids to 32-bit values. A zeroed one is empty.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define ID_MAP_ABSENT UINT32_MAX

typedef struct id_map {
    struct id_map_entry *entries;
    size_t capacity;
    size_t count;
} id_map;

// The value, or ID_MAP_ABSENT.
uint32_t id_map_get(const id_map *map, uint64_t id);

// After this succeeds, id_map_put cannot fail until the map holds `count` ids.
bool id_map_reserve(id_map *map, size_t count);

// Adds or replaces. False if memory ran out.
bool id_map_put(id_map *map, uint64_t id, uint32_t value);

void id_map_remove(id_map *map, uint64_t id);
void id_map_free(id_map *map);
