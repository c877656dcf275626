#include "render/fields/heights/tiles.h"

#include <string.h>

#include "base/arena.h"
#include "base/error.h"
#include "scene/fields.h"

enum {
    DEEPEST_LEVEL = 24,
    MOST_TILES = 4096, // In the tree. It grows breadth first, so it stops evenly.
};

// A tile is split while its cells are larger than this, and it strays by more than either error.
static const double CELL_PIXELS = 4;
static const double ERROR_PIXELS = 0.25;
static const double SLOPE_ERROR = 0.05;
// What is out of view only casts shadows and shows in reflections.
static const double UNSEEN_SHARE = 0.125;

typedef struct quadtree {
    const relief *land;
    const field_sight *sight;
    arena lists;
    uint16_t *scratch;
    ARRAY(tile) tiles; // In the end, the leaves alone.
    ARRAY(piece_wish) wishes;
} quadtree;

// Keeps those of its parent's strokes that reach the tile, or the cell around it.
static bool narrow_strokes(quadtree *tree, tile *patch, const dvec3 bases[9]) {
    double radius = 0;
    for (int i = 0; i < 9; i++) {
        radius = MAX(radius, dvec3_length(dvec3_sub(bases[i], bases[4])));
    }
    size_t count = 0;
    for (size_t i = 0; i < patch->strokes.count; i++) {
        uint16_t index = tree->scratch[count] = patch->strokes.at[i];
        count += stroke_reaches(&tree->land->strokes.at[index], bases[4], 1.1 * radius);
    }
    if (count == patch->strokes.count) {
        return true;
    }
    uint16_t *kept = ARENA_NEW(&tree->lists, uint16_t, count + 1);
    if (kept) {
        patch->strokes = (stroke_list){memcpy(kept, tree->scratch, count * sizeof *kept), count};
    }
    return kept;
}

// Finds the tile's strokes and centre, and whether it is too coarse.
static bool survey(quadtree *tree, tile *patch) {
    const relief *land = tree->land;
    dvec3 points[9];
    double heights[9];
    for (int i = 0; i < 9; i++) {
        int row = i / 3;
        points[i] = tile_base(land, patch, (i % 3) / 2.0, row / 2.0);
    }
    if (!narrow_strokes(tree, patch, points)) {
        return false;
    }
    relief_heights(land, patch->strokes, points, 9, heights);
    for (int i = 0; i < 9; i++) {
        points[i] = dvec3_add(points[i], dvec3_scale(relief_up(land, points[i]), heights[i]));
    }
    double radius = 0;
    for (int i = 0; i < 9; i++) {
        radius = MAX(radius, dvec3_length(dvec3_sub(points[i], points[4])));
    }
    double cell = tile_cell(land, patch);
    radius = hypot(radius, relief_error_of(land, patch->strokes, cell * TILE_CELLS / 2).height);
    ball_sight seen = sight_of_ball(tree->sight, points[4], radius);
    double pixels = seen.pixels_per_unit * (seen.in_view ? 1 : UNSEEN_SHARE);
    relief_error error = relief_error_of(land, patch->strokes, cell);
    patch->centre = points[4];
    patch->is_split = cell * pixels > CELL_PIXELS && patch->level < DEEPEST_LEVEL &&
                      (error.height * pixels > ERROR_PIXELS || error.slope > SLOPE_ERROR);
    // Then the poles and the seam of a sphere's coordinates lie between tiles.
    patch->is_split |= land->field->radius > 0 && patch->level == 0;
    return true;
}

static bool plant(quadtree *tree) {
    size_t count = tree->land->strokes.count;
    uint16_t *all = ARENA_NEW(&tree->lists, uint16_t, count + 1);
    tree->scratch = ARENA_NEW(&tree->lists, uint16_t, count + 1);
    bool ok = all && tree->scratch;
    for (size_t i = 0; ok && i < count; i++) {
        all[i] = (uint16_t)i;
    }
    for (uint32_t face = 0; ok && face < (tree->land->field->radius > 0 ? 6U : 1U); face++) {
        ok = ARRAY_PUSH(tree->tiles, (tile){.face = face, .strokes = {all, count}});
    }
    return ok;
}

static piece_wish wish_for(const relief *land, const tile *patch) {
    piece_wish wish = {.offset = patch->centre};
    wish.key = (uint64_t)(patch->face + 1) << 56 | (uint64_t)patch->level << 48 |
               (uint64_t)patch->y << DEEPEST_LEVEL | patch->x;
    for (size_t i = 0; i < patch->strokes.count; i++) {
        if (brush_follows_time(land->strokes.at[patch->strokes.at[i]].brush)) {
            memcpy(&wish.version, &land->time, sizeof wish.version);
        }
    }
    return wish;
}

static bool grow(quadtree *tree) {
    size_t leaves = 0;
    bool ok = plant(tree);
    for (size_t i = 0; ok && i < tree->tiles.count; i++) {
        tile patch = tree->tiles.at[i];
        ok = survey(tree, &patch);
        if (!patch.is_split || tree->tiles.count + 4 > MOST_TILES) {
            tree->tiles.at[leaves++] = patch;
            ok = ok && ARRAY_PUSH(tree->wishes, wish_for(tree->land, &patch));
            continue;
        }
        for (uint32_t child = 0; ok && child < 4; child++) {
            ok =
                ARRAY_PUSH(tree->tiles, (tile){patch.face, patch.level + 1, 2 * patch.x + child % 2,
                                               2 * patch.y + child / 2, patch.strokes});
        }
    }
    return ok;
}

static const dio_mesh_data *make_tile(const void *source, size_t wish) {
    const quadtree *tree = source;
    return tile_mesh(tree->land, &tree->tiles.at[wish]);
}

bool tiles_update(piece_set *set, piece_works *works, const relief *land, const field_sight *sight,
                  dio_error *error) {
    quadtree tree = {land, sight};
    bool ok = grow(&tree) || FAIL_MEMORY(error);
    piece_order order = {tree.wishes.at, tree.wishes.count, make_tile, &tree};
    ok = ok && piece_set_update(set, works, &order, error);
    arena_free(&tree.lists);
    ARRAY_FREE(tree.tiles);
    ARRAY_FREE(tree.wishes);
    return ok;
}
