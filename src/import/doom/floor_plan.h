// Which triangles of the plane, and which sides of lines, belong to each sector. Sectors are not
// trusted to be closed: each one spreads from its own lines until it meets a line or another
// sector.
#pragma once

#include "import/doom/triangulation.h"

// The members of group g are members[starts[g]] up to members[starts[g + 1]].
typedef struct index_groups {
    uint32_t *starts;
    uint32_t *members;
} index_groups;

typedef struct floor_plan {
    triangulation plane;
    uint32_t *owners; // For each triangle, the sector that things there are in, or DIO_DOOM_NONE.

    // By sector. One whose lines have it on both sides is invisible, and has no triangles: the
    // sector around it shows in its place.
    index_groups triangles;
    index_groups sides;

    index_groups line_ends; // By merged vertex, as 2 * line + end.
} floor_plan;

enum {
    MOST_SECTORS_AT_VERTEX = 32
};

// It adds lines to the map where sectors are open.
bool floor_plan_make(importer *job, arena *memory, dio_doom_map *map, floor_plan *plan);

// The sector at a place, or DIO_DOOM_NONE. It adds its work to `steps`.
uint32_t floor_plan_sector_at(const floor_plan *plan, double x, double y, uint64_t *steps);

// Lists the sectors that meet at a vertex, some more than once, and gives their count.
uint32_t floor_plan_sectors_at_vertex(const floor_plan *plan, const dio_doom_map *map,
                                      uint32_t vertex, uint32_t sectors[MOST_SECTORS_AT_VERTEX]);
