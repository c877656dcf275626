#include "import/doom/triangulation.h"

#include "base/error.h"

enum {
    FRAME_REACH = 1 << 18
};

__extension__ typedef __int128 wide_integer;

typedef struct vertex_pair {
    uint32_t from, to;
} vertex_pair;

typedef struct builder {
    importer *job;
    triangulation *plane;
    half_edge *edges;
    uint32_t *leaving; // For each vertex, an edge that starts there.
    ARRAY(uint32_t) suspects;
    ARRAY(vertex_pair) crossings;
    uint64_t steps; // Work that has not been accounted for yet.
} builder;

static uint32_t edge_previous(uint32_t edge) {
    return edge_next(edge_next(edge));
}

static dio_doom_vertex start_of(const triangulation *plane, uint32_t edge) {
    return plane->vertices[plane->edges[edge].vertex];
}

// 1 if c lies to the left of the line from a to b, -1 to the right, and 0 on it.
static int turn(dio_doom_vertex a, dio_doom_vertex b, dio_doom_vertex c) {
    int64_t area = (int64_t)(b.x - a.x) * (c.y - a.y) - (int64_t)(b.y - a.y) * (c.x - a.x);
    return (area > 0) - (area < 0);
}

int triangulation_turn(const triangulation *plane, uint32_t edge, dio_doom_vertex point) {
    return turn(start_of(plane, edge), start_of(plane, edge_next(edge)), point);
}

static bool is_in_circumcircle(const triangulation *plane, uint32_t edge, dio_doom_vertex point) {
    int64_t x[3];
    int64_t y[3];
    for (int i = 0; i < 3; i++, edge = edge_next(edge)) {
        x[i] = start_of(plane, edge).x - point.x;
        y[i] = start_of(plane, edge).y - point.y;
    }
    wide_integer determinant = 0;
    for (int i = 0, j = 1, k = 2; i < 3; i++, j = k, k = i - 1) {
        determinant += (wide_integer)(x[i] * x[i] + y[i] * y[i]) * (x[j] * y[k] - x[k] * y[j]);
    }
    return determinant > 0;
}

// Trying the edges in a changing order keeps the walk from circling where lines were forced in.
uint32_t triangulation_locate(const triangulation *plane, dio_doom_vertex point, uint32_t edge,
                              uint64_t *steps) {
    uint32_t random = 1;
    for (int tried = 0; tried < 3;) {
        if (triangulation_turn(plane, edge, point) >= 0) {
            edge = edge_next(edge);
            tried++;
            continue;
        }
        random = random * 1664525 + 1013904223;
        edge = plane->edges[edge].twin / 3 * 3 + (random >> 16) % 3;
        tried = 0;
        ++*steps;
    }
    return edge / 3 * 3;
}

static bool account(builder *work) {
    uint64_t steps = work->steps;
    work->steps = 0;
    return importer_spend(work->job, steps, sizeof(half_edge));
}

static void put_edge(builder *work, uint32_t edge, half_edge value) {
    work->edges[edge] = value;
    work->leaving[value.vertex] = edge;
    if (value.twin != NO_INDEX) {
        work->edges[value.twin].twin = edge;
    }
}

// Swaps the diagonal of the two triangles at an edge. The edge and its twin are then sides of the
// quadrilateral, and the edges before them are the new diagonal.
static void flip(builder *work, uint32_t edge) {
    uint32_t twin = work->edges[edge].twin;
    uint32_t before = edge_previous(edge);
    uint32_t twin_before = edge_previous(twin);
    half_edge near = work->edges[before];
    half_edge far = work->edges[twin_before];
    put_edge(work, edge, far);
    put_edge(work, twin, near);
    put_edge(work, before, (half_edge){near.vertex, twin_before, NO_INDEX});
    put_edge(work, twin_before, (half_edge){far.vertex, before, NO_INDEX});
    work->leaving[work->edges[edge_next(edge)].vertex] = edge_next(edge);
    work->leaving[work->edges[edge_next(twin)].vertex] = edge_next(twin);
    work->steps++;
}

// Each suspect edge faces the new vertex. A triangle with no area, which a vertex on an edge makes,
// is always flipped away.
static bool restore_delaunay(builder *work) {
    while (work->suspects.count > 0) {
        uint32_t edge = work->suspects.at[--work->suspects.count];
        uint32_t twin = work->edges[edge].twin;
        if (twin == NO_INDEX ||
            !is_in_circumcircle(work->plane, twin, start_of(work->plane, edge_previous(edge)))) {
            continue;
        }
        flip(work, edge);
        if (!ARRAY_PUSH(work->suspects, edge) || !ARRAY_PUSH(work->suspects, edge_next(twin))) {
            return FAIL_MEMORY(work->job->error);
        }
    }
    return account(work);
}

static bool insert_vertex(builder *work, uint32_t vertex) {
    triangulation *plane = work->plane;
    dio_doom_vertex point = plane->vertices[vertex];
    uint32_t first = triangulation_locate(plane, point, plane->edge_count - 1, &work->steps);
    half_edge outline[3];
    for (uint32_t i = 0; i < 3; i++) {
        outline[i] = work->edges[first + i];
        dio_doom_vertex corner = plane->vertices[outline[i].vertex];
        if (corner.x == point.x && corner.y == point.y) {
            work->plane->merged[vertex] = outline[i].vertex;
            return true;
        }
    }
    work->plane->merged[vertex] = vertex;
    uint32_t fan[3] = {first, plane->edge_count, plane->edge_count + 3};
    plane->edge_count += 6;
    for (int i = 0; i < 3; i++) {
        int next = (i + 1) % 3;
        put_edge(work, fan[i], outline[i]);
        put_edge(work, fan[i] + 1, (half_edge){outline[next].vertex, fan[next] + 2, NO_INDEX});
        put_edge(work, fan[next] + 2, (half_edge){vertex, fan[i] + 1, NO_INDEX});
        if (!ARRAY_PUSH(work->suspects, fan[i])) {
            return FAIL_MEMORY(work->job->error);
        }
    }
    return restore_delaunay(work);
}

static uint32_t next_around(builder *work, uint32_t edge) {
    work->steps++;
    return work->edges[edge_previous(edge)].twin;
}

// The edge must exist. It is sought around an end that is no corner, where the fan is closed.
static uint32_t find_edge(builder *work, vertex_pair ends) {
    if (ends.from >= work->plane->first_corner) {
        return work->edges[find_edge(work, (vertex_pair){ends.to, ends.from})].twin;
    }
    uint32_t edge = work->leaving[ends.from];
    while (work->edges[edge_next(edge)].vertex != ends.to) {
        edge = next_around(work, edge);
    }
    return edge;
}

// Lists the edges in the way from one vertex towards another, up to the first vertex that lies on
// the way, which becomes `way->to`. That is NO_INDEX if a line is in the way.
static bool list_crossings(builder *work, vertex_pair *way) {
    const triangulation *plane = work->plane;
    dio_doom_vertex from = plane->vertices[way->from];
    dio_doom_vertex to = plane->vertices[way->to];
    uint32_t edge = work->leaving[way->from];
    while (triangulation_turn(plane, edge, to) < 0 ||
           triangulation_turn(plane, edge_previous(edge), to) <= 0) {
        edge = next_around(work, edge);
    }
    work->crossings.count = 0;
    edge = edge_next(edge);
    uint32_t reached = work->edges[edge].vertex;
    while (turn(from, to, plane->vertices[reached]) != 0) {
        if (work->edges[edge].side != NO_INDEX) {
            reached = NO_INDEX;
            break;
        }
        vertex_pair ends = {work->edges[edge].vertex, work->edges[edge_next(edge)].vertex};
        if (!ARRAY_PUSH(work->crossings, ends)) {
            return FAIL_MEMORY(work->job->error);
        }
        uint32_t last = edge_previous(work->edges[edge].twin);
        reached = work->edges[last].vertex;
        edge = turn(from, to, plane->vertices[reached]) > 0 ? edge_previous(last) : last;
    }
    way->to = reached;
    work->steps += work->crossings.count;
    return account(work);
}

static bool separates(const dio_doom_vertex *vertices, vertex_pair line, vertex_pair ends) {
    return turn(vertices[line.from], vertices[line.to], vertices[ends.from]) *
               turn(vertices[line.from], vertices[line.to], vertices[ends.to]) <
           0;
}

// Of the edges in the way, at least one always has a convex quadrilateral, so this ends.
static bool clear_crossings(builder *work, vertex_pair way) {
    const dio_doom_vertex *vertices = work->plane->vertices;
    while (work->crossings.count > 0) {
        size_t kept = 0;
        for (size_t i = 0; i < work->crossings.count; i++) {
            vertex_pair ends = work->crossings.at[i];
            uint32_t edge = find_edge(work, ends);
            vertex_pair other = {work->edges[edge_previous(edge)].vertex,
                                 work->edges[edge_previous(work->edges[edge].twin)].vertex};
            if (separates(vertices, other, ends)) {
                flip(work, edge);
                ends = other;
            }
            if (separates(vertices, way, ends)) {
                work->crossings.at[kept++] = ends;
            }
        }
        work->steps += work->crossings.count;
        work->crossings.count = kept;
        if (!account(work)) {
            return false;
        }
    }
    return true;
}

// Where lines overlap, a side with a sector wins over one with none.
static void mark_side(const dio_doom_map *map, half_edge *edge, uint32_t side) {
    if (edge->side == NO_INDEX || map_side(map, side)->sector != DIO_DOOM_NONE) {
        edge->side = side;
    }
}

static bool insert_line(builder *work, const dio_doom_map *map, uint32_t line) {
    uint32_t end = work->plane->merged[map->lines[line].vertices[1]];
    for (uint32_t start = work->plane->merged[map->lines[line].vertices[0]]; start != end;) {
        vertex_pair way = {start, end};
        if (!list_crossings(work, &way)) {
            return false;
        }
        if (way.to == NO_INDEX) {
            break;
        }
        if (!clear_crossings(work, way)) {
            return false;
        }
        half_edge *left = &work->edges[find_edge(work, way)];
        mark_side(map, left, 2 * line + 1);
        mark_side(map, &work->edges[left->twin], 2 * line);
        start = way.to;
    }
    return true;
}

static bool build(builder *work, const dio_doom_map *map) {
    triangulation *plane = work->plane;
    static const dio_doom_vertex frame[3] = {
        {-FRAME_REACH, -FRAME_REACH}, {FRAME_REACH, -FRAME_REACH}, {0, FRAME_REACH}};
    memcpy(plane->vertices, map->vertices, map->vertex_count * sizeof(dio_doom_vertex));
    memset(work->plane->merged, 0xFF, map->vertex_count * sizeof *work->plane->merged);
    for (uint32_t i = 0; i < 3; i++) {
        plane->vertices[plane->first_corner + i] = frame[i];
        put_edge(work, i, (half_edge){plane->first_corner + i, NO_INDEX, NO_INDEX});
    }
    // Node builders add vertices of their own, which are left out.
    for (uint32_t i = 0; i < 2 * map->line_count; i++) {
        uint32_t vertex = map->lines[i / 2].vertices[i % 2];
        if (work->plane->merged[vertex] == NO_INDEX && !insert_vertex(work, vertex)) {
            return false;
        }
    }
    for (uint32_t line = 0; line < map->line_count; line++) {
        if (!insert_line(work, map, line)) {
            return false;
        }
    }
    return true;
}

bool triangulate(importer *job, arena *memory, const dio_doom_map *map, triangulation *result) {
    uint32_t count = map->vertex_count + 3;
    *result = (triangulation){.vertices = IMPORTER_NEW(job, memory, dio_doom_vertex, count),
                              .first_corner = map->vertex_count,
                              .merged = IMPORTER_NEW(job, memory, uint32_t, count),
                              .edges = IMPORTER_NEW(job, memory, half_edge, 6 * (uint64_t)count),
                              .edge_count = 3};
    builder work = {.job = job,
                    .plane = result,
                    .edges = result->edges,
                    .leaving = IMPORTER_NEW(job, memory, uint32_t, count)};
    bool built =
        result->vertices && work.edges && work.leaving && result->merged && build(&work, map);
    ARRAY_FREE(work.suspects);
    ARRAY_FREE(work.crossings);
    return built;
}
