#include "import/doom/floor_plan.h"

#include <math.h>

#include "base/vector.h"

#define UNCLAIMED (DIO_DOOM_NONE - 1)

typedef struct flood {
    const dio_doom_map *map;
    const triangulation *plane;
    uint32_t *owners;
    uint32_t *queue;
    uint32_t queued;
    bool sees_invisible; // Whether lines with one sector on both sides count.
} flood;

static uint32_t sector_of_side(const dio_doom_map *map, uint32_t side) {
    return map_side(map, side)->sector;
}

static bool is_border(const flood *water, uint32_t side) {
    return side != NO_INDEX && (water->sees_invisible || sector_of_side(water->map, side) !=
                                                             sector_of_side(water->map, side ^ 1));
}

static void claim(flood *water, uint32_t triangle, uint32_t sector) {
    if (water->owners[triangle] == UNCLAIMED) {
        water->owners[triangle] = sector;
        water->queue[water->queued++] = triangle;
    }
}

static void spread(flood *water) {
    for (uint32_t next = 0; next < water->queued; next++) {
        uint32_t triangle = water->queue[next];
        for (uint32_t i = 0; i < 3; i++) {
            const half_edge *edge = &water->plane->edges[3 * triangle + i];
            if (edge->twin != NO_INDEX && !is_border(water, edge->side)) {
                claim(water, edge->twin / 3, water->owners[triangle]);
            }
        }
    }
    water->queued = 0;
}

static void claim_along_borders(flood *water) {
    for (uint32_t edge = 0; edge < water->plane->edge_count; edge++) {
        uint32_t side = water->plane->edges[edge].side;
        if (is_border(water, side) && sector_of_side(water->map, side) != DIO_DOOM_NONE) {
            claim(water, edge / 3, sector_of_side(water->map, side));
        }
    }
}

// A sector that leaks also covers the void behind its walls, where nobody inside can see it. Only
// the triangles that reach the frame, and pockets with no way in, are left empty.
static void flood_sectors(flood *water) {
    const triangulation *plane = water->plane;
    for (uint32_t triangle = 0; triangle < plane->edge_count / 3; triangle++) {
        const half_edge *edges = &plane->edges[3 * (size_t)triangle];
        uint32_t last = MAX(edges[0].vertex, MAX(edges[1].vertex, edges[2].vertex));
        water->owners[triangle] = last >= plane->first_corner ? DIO_DOOM_NONE : UNCLAIMED;
    }
    claim_along_borders(water);
    spread(water);
    for (uint32_t triangle = 0; triangle < plane->edge_count / 3; triangle++) {
        if (water->owners[triangle] == UNCLAIMED) {
            water->owners[triangle] = DIO_DOOM_NONE;
        }
    }
}

static bool group(importer *job, arena *memory, const uint32_t *owners, uint32_t count,
                  uint32_t group_count, index_groups *groups) {
    uint32_t *starts = groups->starts = IMPORTER_NEW(job, memory, uint32_t, group_count + 2);
    groups->members = IMPORTER_NEW(job, memory, uint32_t, count);
    if (!starts || !groups->members) {
        return false;
    }
    // A group's count is kept two places on, so that filling leaves each start in its own place.
    for (uint32_t i = 0; i < count; i++) {
        if (owners[i] != DIO_DOOM_NONE) {
            starts[owners[i] + 2]++;
        }
    }
    for (uint32_t i = 0; i < group_count; i++) {
        starts[i + 2] += starts[i + 1];
    }
    for (uint32_t i = 0; i < count; i++) {
        if (owners[i] != DIO_DOOM_NONE) {
            groups->members[starts[owners[i] + 1]++] = i;
        }
    }
    return true;
}

static bool group_lines(importer *job, arena *memory, const dio_doom_map *map, floor_plan *plan) {
    uint32_t count = 2 * map->line_count;
    uint32_t *sectors = IMPORTER_NEW(job, memory, uint32_t, count);
    uint32_t *vertices = IMPORTER_NEW(job, memory, uint32_t, count);
    for (uint32_t i = 0; sectors && vertices && i < count; i++) {
        sectors[i] = sector_of_side(map, i);
        vertices[i] = plan->plane.merged[map->lines[i / 2].vertices[i % 2]];
    }
    return sectors && vertices &&
           group(job, memory, sectors, count, map->sector_count, &plan->sides) &&
           group(job, memory, vertices, count, map->vertex_count, &plan->line_ends);
}

static bool is_gap(const flood *water, uint32_t edge) {
    const half_edge *at = &water->plane->edges[edge];
    return at->twin < edge && !is_border(water, at->side) &&
           water->owners[edge / 3] != water->owners[at->twin / 3];
}

// Adds a line without textures wherever a sector ends at none.
static bool close_gaps(importer *job, arena *memory, const flood *water, dio_doom_map *map) {
    const triangulation *plane = water->plane;
    uint32_t count = map->line_count;
    for (uint32_t edge = 0; edge < plane->edge_count; edge++) {
        count += is_gap(water, edge);
    }
    if (count == map->line_count) {
        return true;
    }
    dio_doom_line *lines = IMPORTER_NEW(job, memory, dio_doom_line, count);
    if (!lines) {
        return false;
    }
    map->lines = memcpy(lines, map->lines, map->line_count * sizeof *lines);
    for (uint32_t edge = 0; edge < plane->edge_count; edge++) {
        if (is_gap(water, edge)) {
            uint32_t twin = plane->edges[edge].twin;
            lines[map->line_count++] =
                (dio_doom_line){.vertices = {plane->edges[edge].vertex, plane->edges[twin].vertex},
                                .sides = {{.sector = water->owners[twin / 3]},
                                          {.sector = water->owners[edge / 3]}}};
        }
    }
    return true;
}

bool floor_plan_make(importer *job, arena *memory, dio_doom_map *map, floor_plan *plan) {
    if (!triangulate(job, memory, map, &plan->plane)) {
        return false;
    }
    uint32_t count = plan->plane.edge_count / 3;
    plan->owners = IMPORTER_NEW(job, memory, uint32_t, count);
    flood water = {.map = map,
                   .plane = &plan->plane,
                   .owners = plan->owners,
                   .queue = IMPORTER_NEW(job, memory, uint32_t, count)};
    if (!water.owners || !water.queue) {
        return false;
    }
    flood_sectors(&water);
    if (!close_gaps(job, memory, &water, map) ||
        !group(job, memory, plan->owners, count, map->sector_count, &plan->triangles)) {
        return false;
    }
    water.sees_invisible = true;
    flood_sectors(&water);
    return group_lines(job, memory, map, plan);
}

uint32_t floor_plan_sector_at(const floor_plan *plan, double x, double y, uint64_t *steps) {
    if (!(fabs(x) <= -INT16_MIN && fabs(y) <= -INT16_MIN)) {
        return DIO_DOOM_NONE;
    }
    dio_doom_vertex point = {(int32_t)lround(x), (int32_t)lround(y)};
    uint32_t first = triangulation_locate(&plan->plane, point, 0, steps);
    uint32_t sector = plan->owners[first / 3];
    // A place on a wall counts as in front of it.
    for (uint32_t edge = first; sector == DIO_DOOM_NONE && edge < first + 3; edge++) {
        if (triangulation_turn(&plan->plane, edge, point) == 0) {
            sector = plan->owners[plan->plane.edges[edge].twin / 3];
        }
    }
    return sector;
}

// Each sector is on the right of a line that leaves the vertex, or on the left of one that arrives.
uint32_t floor_plan_sectors_at_vertex(const floor_plan *plan, const dio_doom_map *map,
                                      uint32_t vertex, uint32_t sectors[MOST_SECTORS_AT_VERTEX]) {
    const uint32_t *range = plan->line_ends.starts + plan->plane.merged[vertex];
    uint32_t count = 0;
    for (uint32_t i = range[0]; i < MIN(range[1], range[0] + MOST_SECTORS_AT_VERTEX); i++) {
        sectors[count] = sector_of_side(map, plan->line_ends.members[i]);
        count += sectors[count] != DIO_DOOM_NONE;
    }
    return count;
}
