// Small Doom WADs made on the spot, and rays through what importing them wrote.
#pragma once

#include "diorama/doom.h"
#include "import/models.h"

// Colour i of the palette is grey i, and row r of COLORMAP scales it by (32 - r) / 32.
//
//   texture ROWS     64 by 100; a texel's colour is its row
//   texture MIXED    ROWS, under a patch at -4, 10 that is 16 by 8, with colour 200 + its column
//   texture GRATE    16 by 32: that patch at the top, and a gap below it
//   texture SKY1     as ROWS
//   flats            FLOOR, ROOF, STEP and NUKAGE1 to NUKAGE3, of the colours below, and F_SKY1
//   sprite POSS      16 by 48 with its origin at 8, 44. Frame A's view v, from 1 to 5, has colour
//                    32 * v + its column, and 6 to 8 mirror 4 to 2. Frame B is 224 + its column
//   sprites SARG, GOR2   as POSS's frame B
enum {
    FLOOR_COLOR = 150,
    ROOF_COLOR,
    STEP_COLOR,
    NUKAGE_COLOR,
    NO_SECTOR = -1,
};

typedef struct written_bytes {
    uint8_t at[1 << 17];
    size_t size;
} written_bytes;

void put_bytes(written_bytes *out, const void *bytes, size_t size);
void put_name(written_bytes *out, const char *name, size_t size);
#define PUT(out, type, ...)                                                                        \
    put_bytes(out, (const type[]){__VA_ARGS__}, sizeof((const type[]){__VA_ARGS__}))

typedef struct side_sketch {
    int sector;
    const char *upper, *lower, *middle;
    int16_t x_offset, y_offset;
} side_sketch;

typedef struct map_sketch {
    written_bytes things, lines, sides, vertices, sectors;
} map_sketch;

// An empty sketch, valid until the next call.
map_sketch *sketch_begin(void);

void sketch_sector(map_sketch *map, int floor, int ceiling, const char *floor_flat,
                   const char *ceiling_flat, int light);
void sketch_line(map_sketch *map, const int16_t ends[4], int flags, side_sketch right,
                 side_sketch left);
void sketch_thing(map_sketch *map, int x, int y, int angle, int type, int flags);

// Four lines around left, bottom, right and top, with their right sides inwards.
void sketch_box(map_sketch *map, const int16_t box[4], int flags, side_sketch inside,
                side_sketch outside);

// Sector 0 from -256 to 256, from 0 up to 128, with walls of ROWS, and a start at -200, 0 that
// looks east.
map_sketch *sketch_room(const char *ceiling_flat, int light);

// The map as MAP01, with all of the pictures for "IWAD" and none for "PWAD". Valid until the next
// call.
written_bytes *wad_of(const map_sketch *map, const char *kind);
bool import_sketch(imported *result, const map_sketch *map);

typedef struct sighting {
    const dio_material_data *material; // NULL if the ray met nothing.
    uint32_t sector;
    double distance; // In units of the ray's direction.
    int color;
} sighting;

// The nearest front face of a sector along a ray, passing through gaps. x, y and height are the
// map's.
sighting look_along(const imported *result, const double from[3], const double direction[3]);
#define LOOK(result, x, y, height, ...)                                                            \
    look_along(result, (double[]){x, y, height}, (double[]){__VA_ARGS__})
