#include "import/doom/sector_mesh.h"

#include "base/error.h"
#include "base/vector.h"

enum {
    SPECIAL_SCROLL_LEFT = 48
};

typedef struct face {
    dio_material material;
    uint32_t order;
    vec3 positions[3]; // Counter-clockwise.
    vec2 uvs[3];
} face;

typedef struct shaper {
    importer *job;
    doom_level *level;
    const dio_doom_sector *front;
    ARRAY(face) faces;
} shaper;

// One side of a line, as it is seen from its sector.
typedef struct wall {
    const dio_doom_line *line;
    const dio_doom_side *side;
    uint32_t vertices[2]; // On the left and on the right.
    uint32_t flags;       // For its surfaces.
} wall;

typedef struct span {
    float bottom, top;
} span;

static vec3 place(dio_doom_vertex vertex, float height) {
    return vec3_scale((vec3){(float)vertex.x, height, (float)-vertex.y}, METRES);
}

static bool add_face(shaper *work, face *added) {
    added->order = (uint32_t)work->faces.count;
    return importer_spend(work->job, 1, sizeof *added) &&
           (ARRAY_PUSH(work->faces, *added) || FAIL_MEMORY(work->job->error));
}

static bool find_flat(shaper *work, const char *name, doom_surface *surface) {
    return surface_find(work->job, &work->level->surfaces, name, SURFACE_FLAT, surface);
}

static bool add_plane(shaper *work, uint32_t sector, const char *flat, float height,
                      bool faces_up) {
    const floor_plan *plan = &work->level->plan;
    for (uint32_t i = plan->triangles.starts[sector]; i < plan->triangles.starts[sector + 1]; i++) {
        doom_surface surface;
        if (!find_flat(work, flat, &surface)) {
            return false;
        }
        face triangle = {.material = surface.material};
        for (uint32_t corner = 0; corner < 3; corner++) {
            uint32_t edge = 3 * plan->triangles.members[i] + (faces_up ? corner : 2 - corner);
            dio_doom_vertex vertex = plan->plane.vertices[plan->plane.edges[edge].vertex];
            triangle.positions[corner] = place(vertex, height);
            triangle.uvs[corner] =
                (vec2){(float)vertex.x / surface.width, (float)-vertex.y / surface.height};
        }
        if (!add_face(work, &triangle)) {
            return false;
        }
    }
    return true;
}

// The lowest floor or ceiling that meets a vertex within the span, or else its top.
static float next_height(const doom_level *level, uint32_t vertex, span heights) {
    uint32_t sectors[MOST_SECTORS_AT_VERTEX];
    uint32_t count = floor_plan_sectors_at_vertex(&level->plan, &level->map, vertex, sectors);
    for (uint32_t i = 0; i < 2 * count; i++) {
        const dio_doom_sector *sector = &level->map.sectors[sectors[i / 2]];
        float height = i % 2 ? sector->ceiling : sector->floor;
        heights.top = height > heights.bottom ? MIN(height, heights.top) : heights.top;
    }
    return heights.top;
}

// `peg` is the height of the picture's top edge, before the side's offset. The upright edges have a
// vertex wherever the next wall has one, since rounding would otherwise open cracks between them.
static bool add_quad(shaper *work, const wall *at, const doom_surface *surface, span heights,
                     float peg) {
    const dio_doom_vertex *vertices = work->level->map.vertices;
    dio_doom_vertex ends[2] = {vertices[at->vertices[0]], vertices[at->vertices[1]]};
    float length = hypotf((float)(ends[1].x - ends[0].x), (float)(ends[1].y - ends[0].y));
    float reached[2] = {heights.bottom, heights.bottom};
    while (MIN(reached[0], reached[1]) < heights.top) {
        int rising = reached[1] < reached[0];
        float next =
            next_height(work->level, at->vertices[rising], (span){reached[rising], heights.top});
        face triangle = {.material = surface->material};
        for (int corner = 0; corner < 3; corner++) {
            int end = corner < 2 ? corner : rising;
            float height = corner < 2 ? reached[corner] : next;
            triangle.positions[corner] = place(ends[end], height);
            triangle.uvs[corner] =
                (vec2){(at->side->x_offset + (float)end * length) / surface->width,
                       (peg + at->side->y_offset - height) / surface->height};
        }
        reached[rising] = next;
        if (!add_face(work, &triangle)) {
            return false;
        }
    }
    return true;
}

// A solid part of a wall, whose texture hangs from `peg`, or stands on it. One with no texture
// shows `flat`, which Doom would let flood over it.
typedef struct wall_part {
    span heights;
    const char *texture, *flat;
    float peg;
    bool stands;
} wall_part;

static bool add_part(shaper *work, const wall *at, wall_part part) {
    if (part.heights.top <= part.heights.bottom) {
        return true;
    }
    doom_surface surface;
    bool found = *part.texture ? surface_find(work->job, &work->level->surfaces, part.texture,
                                              at->flags, &surface)
                               : find_flat(work, part.flat, &surface);
    return found && add_quad(work, at, &surface, part.heights,
                             part.peg + (part.stands ? surface.height : 0));
}

// Nothing is seen above the walls of a sector under the sky.
static bool add_sky_above(shaper *work, const wall *at, float height) {
    return !is_sky(work->front->ceiling_flat) ||
           add_part(work, at,
                    (wall_part){{height, work->level->sky_height}, "", SKY_FLAT, 0, false});
}

static bool add_solid_wall(shaper *work, const wall *at) {
    const dio_doom_sector *front = work->front;
    bool stands = at->line->flags & LINE_LOWER_UNPEGGED;
    wall_part whole = {{front->floor, front->ceiling},
                       at->side->middle,
                       front->floor_flat,
                       stands ? front->floor : front->ceiling,
                       stands};
    return add_part(work, at, whole) && add_sky_above(work, at, MAX(front->ceiling, front->floor));
}

// Between two sky ceilings there is no upper wall, and one sees past the line unless it is shut.
static bool add_upper(shaper *work, const wall *at, const dio_doom_sector *back) {
    const dio_doom_sector *front = work->front;
    if (is_sky(front->ceiling_flat) && is_sky(back->ceiling_flat)) {
        bool is_shut = back->ceiling <= front->floor || back->floor >= front->ceiling;
        return !is_shut || add_sky_above(work, at, MAX(back->floor, front->floor));
    }
    bool stands = !(at->line->flags & LINE_UPPER_UNPEGGED);
    wall_part upper = {{MAX(back->ceiling, front->floor), front->ceiling},
                       at->side->upper,
                       back->ceiling_flat,
                       stands ? back->ceiling : front->ceiling,
                       stands};
    return add_part(work, at, upper) && add_sky_above(work, at, MAX(front->ceiling, front->floor));
}

static bool add_lower(shaper *work, const wall *at, const dio_doom_sector *back) {
    const dio_doom_sector *front = work->front;
    bool under_one_sky = is_sky(front->ceiling_flat) && is_sky(back->ceiling_flat);
    float ceiling = under_one_sky ? back->ceiling : front->ceiling;
    wall_part lower = {{front->floor, under_one_sky ? back->floor : MIN(back->floor, ceiling)},
                       at->side->lower,
                       back->floor_flat,
                       at->line->flags & LINE_LOWER_UNPEGGED ? ceiling : back->floor,
                       false};
    return add_part(work, at, lower);
}

// It has gaps, is drawn once from top to bottom, and is cut off at the opening.
static bool add_masked(shaper *work, const wall *at, const dio_doom_sector *back) {
    if (!*at->side->middle) {
        return true;
    }
    doom_surface surface;
    if (!surface_find(work->job, &work->level->surfaces, at->side->middle,
                      at->flags | SURFACE_MASKED, &surface)) {
        return false;
    }
    span opening = {MAX(work->front->floor, back->floor), MIN(work->front->ceiling, back->ceiling)};
    float peg =
        at->line->flags & LINE_LOWER_UNPEGGED ? opening.bottom + surface.height : opening.top;
    float top = peg + at->side->y_offset;
    bool is_open_above = is_sky(work->front->ceiling_flat) && is_sky(back->ceiling_flat);
    span shown = {MAX(top - surface.height, opening.bottom),
                  is_open_above ? top : MIN(top, opening.top)};
    return add_quad(work, at, &surface, shown, peg);
}

static bool add_side(shaper *work, uint32_t side) {
    const dio_doom_map *map = &work->level->map;
    wall at = {.line = &map->lines[side / 2], .side = map_side(map, side)};
    at.vertices[0] = at.line->vertices[side % 2];
    at.vertices[1] = at.line->vertices[1 - side % 2];
    if (map->vertices[at.vertices[0]].y == map->vertices[at.vertices[1]].y) {
        at.flags = SURFACE_DARKER;
    } else if (map->vertices[at.vertices[0]].x == map->vertices[at.vertices[1]].x) {
        at.flags = SURFACE_BRIGHTER;
    }
    at.flags |= at.line->special == SPECIAL_SCROLL_LEFT && side % 2 == 0 ? SURFACE_SCROLLING : 0;
    uint32_t behind = map_side(map, side ^ 1)->sector;
    if (behind == DIO_DOOM_NONE) {
        return add_solid_wall(work, &at);
    }
    const dio_doom_sector *back = &map->sectors[behind];
    return add_lower(work, &at, back) && add_upper(work, &at, back) && add_masked(work, &at, back);
}

// A pit whose walls all lack their lower textures is how maps make deep water: the floor around it
// floods over it. Gives a sector with that floor, or NULL.
static const dio_doom_sector *flooding_sector(const doom_level *level, uint32_t sector) {
    const dio_doom_map *map = &level->map;
    const index_groups *sides = &level->plan.sides;
    const dio_doom_sector *around = NULL;
    for (uint32_t i = sides->starts[sector]; i < sides->starts[sector + 1]; i++) {
        uint32_t behind = map_side(map, sides->members[i] ^ 1)->sector;
        if (behind == DIO_DOOM_NONE || *map_side(map, sides->members[i])->lower ||
            map->sectors[behind].floor <= map->sectors[sector].floor ||
            (around && around->floor != map->sectors[behind].floor)) {
            return NULL;
        }
        around = &map->sectors[behind];
    }
    return around;
}

static bool add_faces(shaper *work, uint32_t sector) {
    const dio_doom_sector *front = work->front;
    const index_groups *sides = &work->level->plan.sides;
    for (uint32_t i = sides->starts[sector]; i < sides->starts[sector + 1]; i++) {
        if (!add_side(work, sides->members[i])) {
            return false;
        }
    }
    const dio_doom_sector *around = flooding_sector(work->level, sector);
    float ceiling = is_sky(front->ceiling_flat) ? work->level->sky_height : front->ceiling;
    return add_plane(work, sector, front->floor_flat, front->floor, true) &&
           add_plane(work, sector, front->ceiling_flat, ceiling, false) &&
           (!around || add_plane(work, sector, around->floor_flat, around->floor, true));
}

static int by_material(const void *first, const void *second) {
    const face *a = first;
    const face *b = second;
    if (a->material.id != b->material.id) {
        return a->material.id < b->material.id ? -1 : 1;
    }
    return a->order < b->order ? -1 : a->order > b->order;
}

static bool pack_faces(const face *faces, size_t count, arena *memory, dio_mesh_data *mesh) {
    vec3 *positions = ARENA_NEW(memory, vec3, 3 * count);
    vec2 *uvs = ARENA_NEW(memory, vec2, 3 * count);
    dio_part *parts = ARENA_NEW(memory, dio_part, count);
    if (!positions || !uvs || !parts) {
        return false;
    }
    *mesh = (dio_mesh_data){.positions = &positions->x, .uvs = &uvs->x, .parts = parts};
    for (const face *at = faces; at < faces + count; at++) {
        if (at == faces || at->material.id != at[-1].material.id) {
            parts[mesh->part_count++] =
                (dio_part){.first = mesh->vertex_count, .material = at->material};
        }
        memcpy(positions + mesh->vertex_count, at->positions, sizeof at->positions);
        memcpy(uvs + mesh->vertex_count, at->uvs, sizeof at->uvs);
        parts[mesh->part_count - 1].count += 3;
        mesh->vertex_count += 3;
    }
    return true;
}

static bool write_faces(shaper *work, sector_state *state) {
    qsort(work->faces.at, work->faces.count, sizeof(face), by_material);
    arena memory = {0};
    dio_mesh_data mesh = {0};
    bool packed = pack_faces(work->faces.at, work->faces.count, &memory, &mesh) ||
                  FAIL_MEMORY(work->job->error);
    if (packed && state->mesh.id) {
        batch_add(work->job->batch, OP_SET_MESH, state->mesh.id, &mesh);
    } else if (packed) {
        state->mesh.id = importer_add_resource(work->job, OP_SET_MESH, &mesh);
    }
    state->triangle_count = mesh.vertex_count / 3;
    arena_free(&memory);
    return packed && state->mesh.id;
}

bool sector_mesh_write(importer *job, doom_level *level, uint32_t sector) {
    shaper work = {.job = job, .level = level, .front = &level->map.sectors[sector]};
    level->sectors[sector].triangle_count = 0;
    bool written = add_faces(&work, sector) &&
                   (work.faces.count == 0 || write_faces(&work, &level->sectors[sector]));
    ARRAY_FREE(work.faces);
    return written;
}
