// Open addressing with linear probing. Removal shifts entries back, so there are no tombstones and
// ids that come and go for ever cost nothing.
#include "base/id_map.h"

#include <stdlib.h>

typedef struct id_map_entry {
    uint64_t id;
    uint32_t value;
} id_map_entry;

// Runs of eight consecutive ids stay together, so that walking ids in order stays in the cache.
static size_t home_of(const id_map *map, uint64_t id) {
    uint64_t mixed = (id >> 3) * 0x9E3779B97F4A7C15U;
    mixed = (mixed ^ (mixed >> 32)) * 0xD6E8FEB86659FD93U;
    return ((mixed >> 32) + (id & 7)) & (map->capacity - 1);
}

// The entry that holds the id, or the empty one where it would go.
static size_t find(const id_map *map, uint64_t id) {
    size_t index = home_of(map, id);
    while (map->entries[index].id != id && map->entries[index].id != 0) {
        index = (index + 1) & (map->capacity - 1);
    }
    return index;
}

uint32_t id_map_get(const id_map *map, uint64_t id) {
    if (map->count == 0) {
        return ID_MAP_ABSENT;
    }
    const id_map_entry *entry = &map->entries[find(map, id)];
    return entry->id ? entry->value : ID_MAP_ABSENT;
}

bool id_map_reserve(id_map *map, size_t count) {
    if (2 * count <= map->capacity) {
        return true;
    }
    id_map grown = {.capacity = 16, .count = map->count};
    while (grown.capacity < 2 * count) {
        grown.capacity *= 2;
    }
    grown.entries = calloc(grown.capacity, sizeof *grown.entries);
    if (!grown.entries) {
        return false;
    }
    for (size_t i = 0; i < map->capacity; i++) {
        if (map->entries[i].id) {
            grown.entries[find(&grown, map->entries[i].id)] = map->entries[i];
        }
    }
    free(map->entries);
    *map = grown;
    return true;
}

bool id_map_put(id_map *map, uint64_t id, uint32_t value) {
    bool is_new = id_map_get(map, id) == ID_MAP_ABSENT;
    if (!id_map_reserve(map, map->count + is_new)) {
        return false;
    }
    map->entries[find(map, id)] = (id_map_entry){id, value};
    map->count += is_new;
    return true;
}

void id_map_remove(id_map *map, uint64_t id) {
    if (id_map_get(map, id) == ID_MAP_ABSENT) {
        return;
    }
    size_t mask = map->capacity - 1;
    size_t hole = find(map, id);
    for (size_t next = (hole + 1) & mask; map->entries[next].id; next = (next + 1) & mask) {
        size_t travelled = (next - home_of(map, map->entries[next].id)) & mask;
        if (travelled >= ((next - hole) & mask)) {
            map->entries[hole] = map->entries[next];
            hole = next;
        }
    }
    map->entries[hole].id = 0;
    map->count--;
}

void id_map_free(id_map *map) {
    free(map->entries);
    *map = (id_map){0};
}
