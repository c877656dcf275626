#include "raster/raster.h"

#include <stdatomic.h>

#include "raster/lists.h"

enum {
    SMALLEST_TILE_SHIFT = 5,
    CELL_SHIFT = 7,
    LARGEST_TILE_SHIFT = 8,
    TILES_PER_WORKER = 6, // Fewer would leave workers idle at the end.
};

_Static_assert(1 << CELL_SHIFT == RASTER_SHADOW_CELL, "a stale cell is drawn as one tile");
_Static_assert(1 << LARGEST_TILE_SHIFT == TILE_SIDE_LIMIT, "the largest tile fills the planes");

struct raster {
    pool *workers;
    tile_kernel *draw_tile;
    bool occlusion;
    bins *binned;
    tile *tiles; // One for each worker.
    list_store lists;
    raster_pass pass;
    atomic_bool failed;
};

static tile_kernel *const KERNELS[] = {
    [INSTRUCTIONS_BASELINE] = draw_tile_baseline,
#ifdef __x86_64__
    [INSTRUCTIONS_AVX2] = draw_tile_avx2,
    [INSTRUCTIONS_AVX512] = draw_tile_avx512,
#endif
};

raster *raster_new(pool *workers, raster_options options) {
    raster *state = calloc(1, sizeof *state);
    if (!state) {
        return NULL;
    }
    state->workers = workers;
    state->draw_tile = KERNELS[cpu_choose_instructions(options.instructions)];
    state->occlusion = !options.without_occlusion;
    state->binned = bins_new(workers);
    state->tiles = aligned_alloc(alignof(tile), pool_size(workers) * sizeof(tile));
    for (uint32_t i = 0; state->tiles && i < pool_size(workers); i++) {
        state->tiles[i].fragments = (fragment_array){0};
    }
    if (!state->binned || !state->tiles) {
        raster_free(state);
        return NULL;
    }
    return state;
}

void raster_free(raster *state) {
    if (!state) {
        return;
    }
    for (uint32_t i = 0; state->tiles && i < pool_size(state->workers); i++) {
        ARRAY_FREE(state->tiles[i].fragments);
    }
    free(state->tiles);
    bins_free(state->binned);
    list_store_free(&state->lists);
    free(state);
}

// Larger tiles set up fewer triangles twice, and smaller ones share the work better.
static uint32_t choose_tile_shift(const View *view, uint32_t workers, uint32_t largest) {
    uint32_t span = MAX(view->width, view->height) + 2 * (GUARD_BAND + 2);
    uint32_t wanted = workers > 1 ? workers * TILES_PER_WORKER : 1;
    uint32_t shift = largest;
    while (shift > SMALLEST_TILE_SHIFT &&
           (span << shift >= 1U << 22 ||
            divide_up(view->width, 1U << shift) * divide_up(view->height, 1U << shift) < wanted)) {
        shift--;
    }
    return shift;
}

static void begin_pass(raster *state, const raster_scene *scene, const View *view,
                       uint32_t tile_shift) {
    vec3 ahead = vec3_cross(row_axes(view->clip_x), row_axes(view->clip_y));
    state->pass = (raster_pass){
        .scene = scene,
        .view = *view,
        .mirrored = vec3_dot(ahead, view->forward) < 0,
        .occlusion = state->occlusion,
        .tile_shift = tile_shift,
        .columns = divide_up(view->width, 1U << tile_shift),
        .rows = divide_up(view->height, 1U << tile_shift),
    };
    state->lists.total = 0;
    state->failed = false;
}

static size_t tile_count(const raster_pass *pass) {
    return (size_t)pass->columns * pass->rows;
}

static void draw_tile_step(void *context, size_t index, uint32_t worker) {
    raster *state = context;
    const raster_pass *pass = &state->pass;
    if (!pass_draws_tile(pass, index)) {
        return;
    }
    const bin_entry *entries = NULL;
    size_t count = 0;
    if (!bins_collect(state->binned, index, worker, &entries, &count)) {
        state->failed = true;
        return;
    }
    pixel_rect rect =
        pass_tile_rect(pass, (uint32_t)(index % pass->columns), (uint32_t)(index / pass->columns));
    tile *target = &state->tiles[worker];
    target->pass = pass;
    target->left = rect.left;
    target->top = rect.top;
    target->width = rect.right - rect.left + 1;
    target->height = rect.bottom - rect.top + 1;
    target->has_lists = target->failed = false;
    state->draw_tile(target, entries, count);
    if (target->failed || (pass->picture.heads && !list_store_keep(&state->lists, target, index))) {
        state->failed = true;
    }
}

static bool draw_pass(raster *state) {
    if (!bins_fill(state->binned, &state->pass)) {
        return false;
    }
    pool_for(state->workers, tile_count(&state->pass), draw_tile_step, state);
    return !state->failed;
}

bool raster_draw_camera(raster *state, const raster_scene *scene, const View *view,
                        const raster_picture *picture) {
    // A camera's tile has three planes, which at the largest side would not fit every L2 cache.
    begin_pass(state, scene, view,
               choose_tile_shift(view, pool_size(state->workers), LARGEST_TILE_SHIFT - 1));
    state->pass.picture = *picture;
    if (!picture->heads) {
        return draw_pass(state);
    }
    return list_store_reset(&state->lists, &state->pass) && draw_pass(state) &&
           list_store_lay_out(&state->lists);
}

uint32_t raster_fragment_count(const raster *state) {
    return state->lists.total;
}

typedef struct fragment_writing {
    const raster *state;
    Fragment *fragments;
} fragment_writing;

static void write_fragments_step(void *context, size_t index, uint32_t worker) {
    (void)worker;
    const fragment_writing *writing = context;
    list_store_write(&writing->state->lists, &writing->state->pass, index, writing->fragments);
}

void raster_write_fragments(raster *state, Fragment *fragments) {
    if (state->lists.total > 0) {
        pool_for(state->workers, tile_count(&state->pass), write_fragments_step,
                 &(fragment_writing){state, fragments});
    }
}

bool raster_draw_shadow(raster *state, const raster_scene *scene, const View *view,
                        const uint8_t *stale_cells, uint16_t *texels) {
    begin_pass(state, scene, view, CELL_SHIFT);
    size_t stale_count = 0;
    for (size_t i = 0; i < tile_count(&state->pass); i++) {
        stale_count += !stale_cells || stale_cells[i];
    }
    if (stale_count == 0) {
        return true;
    }
    if (stale_count < tile_count(&state->pass)) {
        state->pass.stale_tiles = stale_cells;
    } else {
        begin_pass(state, scene, view,
                   choose_tile_shift(view, pool_size(state->workers), LARGEST_TILE_SHIFT));
    }
    state->pass.texels = texels;
    return draw_pass(state);
}
