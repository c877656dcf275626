// A Delaunay triangulation of a map's vertices, into which its lines are then forced as edges:
// Lawson, "Software for C1 surface interpolation" (1977), and Sloan, "A fast algorithm for
// generating constrained Delaunay triangulations" (1993). Every test is exact, in integers.
#pragma once

#include "import/doom/map.h"

#define NO_INDEX UINT32_MAX

// Edge e belongs to triangle e / 3, and runs counter-clockwise around it.
typedef struct half_edge {
    uint32_t vertex; // Where it starts.
    uint32_t twin;   // The same edge in the next triangle, or NO_INDEX at the frame.
    uint32_t side;   // Of the line that it lies on, or NO_INDEX.
} half_edge;

typedef struct triangulation {
    dio_doom_vertex *vertices; // The map's, then the three corners of a frame far around them.
    uint32_t first_corner;
    uint32_t *merged; // For each vertex of a line, the first one at its place.
    half_edge *edges;
    uint32_t edge_count;
} triangulation;

static inline uint32_t edge_next(uint32_t edge) {
    return edge % 3 == 2 ? edge - 2 : edge + 1;
}

// Where two lines cross without a vertex, the later one ends early.
bool triangulate(importer *job, arena *memory, const dio_doom_map *map, triangulation *result);

// The first edge of the triangle that holds a point within the map's 16-bit range. The search
// starts from the triangle of `edge`, and adds the triangles that it crosses to `steps`.
uint32_t triangulation_locate(const triangulation *plane, dio_doom_vertex point, uint32_t edge,
                              uint64_t *steps);

// 1 if the point lies on the side of the edge that its triangle does, 0 in line with it, else -1.
int triangulation_turn(const triangulation *plane, uint32_t edge, dio_doom_vertex point);
