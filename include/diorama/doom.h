// A Doom map that a game changes as it runs. Load the WAD with `keep_handles`, and the model's
// `doom` is its map. Write to the fields, then call dio_doom_update once a tick.
//
// Lengths are in the map's units: x runs east, y north, and heights up. In the model's space that
// place is (x, height, -y) times DIO_DOOM_UNIT. Names are those of the WAD, and empty for none.
#pragma once

#include "diorama/model.h"

#define DIO_DOOM_UNIT (1.0 / 32) // In metres.
#define DIO_DOOM_NONE UINT32_MAX // In place of a sector's number.

typedef struct dio_doom_vertex {
    int32_t x, y;
} dio_doom_vertex;

typedef struct dio_doom_sector {
    float floor, ceiling;
    char floor_flat[9], ceiling_flat[9];
    uint8_t light;
    uint16_t special; // Those that blink, glow or flicker do so. Zero it to steady the light.
    uint16_t tag;
} dio_doom_sector;

typedef struct dio_doom_side {
    uint32_t sector; // DIO_DOOM_NONE if the line has no such side. Changing it does nothing.
    float x_offset, y_offset;
    char upper[9], lower[9], middle[9];
} dio_doom_side;

// Only its sides can be changed.
typedef struct dio_doom_line {
    uint32_t vertices[2];
    uint16_t flags, special, tag;
    dio_doom_side sides[2]; // On the right as one walks from the first vertex, then on the left.
} dio_doom_line;

typedef struct dio_doom_thing {
    float x, y;
    float lift;  // Of its origin above the floor, or above the ceiling if it hangs.
    float angle; // In degrees, counter-clockwise from east.
    uint16_t type, flags;
    char sprite[5]; // Such as "POSS".
    char frames[9]; // Letters that are shown in turn, such as "ABCD".
    uint8_t tics;   // For each of several frames, at 35 a second.
    bool hangs;
    bool bright;  // The sector's light does not dim it.
    bool spectre; // It smears what is behind it.
    bool hidden;  // As loaded: it is not in the game at this skill, or with this many players.
} dio_doom_thing;

// The model's nodes are the sectors and then the things, in this order. After the map's own lines
// come any that close its open sectors. It lives until dio_model_free.
typedef struct dio_doom_map {
    char name[9];
    uint32_t vertex_count, line_count, sector_count, thing_count;
    const dio_doom_vertex *vertices;
    dio_doom_line *lines;
    dio_doom_sector *sectors;
    dio_doom_thing *things;
} dio_doom_map;

// Writes what has changed since the last call: the meshes of sectors that moved and of their
// neighbours, and the instances of sectors and things. Pictures are read from the WAD when first
// named, and join the model's `handles`. Submit every such batch, in order. A failure spoils the
// batch, and every later one.
DIO_API void dio_doom_update(dio_doom_map *map, dio_batch *batch);

// Adds a zeroed thing, which has no node, to the end of `things`. That may move the array. NULL if
// memory ran out.
DIO_API dio_doom_thing *dio_doom_add_thing(dio_doom_map *map);

// The number of the sector at a place, or DIO_DOOM_NONE.
DIO_API uint32_t dio_doom_sector_at(const dio_doom_map *map, double x, double y);
