#include "render/flat/compositor.h"

#include "render/flat/tile.h"

// The stamps are narrowed down to a strip of tiles, then to a span of it, then to a tile. That
// needs three lists for each worker, however many tiles a stamp covers.
enum {
    SPAN_WIDTH = 8 * FLAT_TILE_SIDE,
    LISTS = 3,
};

static tile_compositor *const KERNELS[] = {
    [INSTRUCTIONS_BASELINE] = composite_tile_baseline,
#ifdef __x86_64__
    [INSTRUCTIONS_AVX2] = composite_tile_avx2,
    [INSTRUCTIONS_AVX512] = composite_tile_avx512,
#endif
};

typedef struct drawing {
    const compositor *state;
    const flat_surface *target;
    tile_compositor *kernel;
} drawing;

void compositor_free(compositor *state) {
    ARRAY_FREE(state->stamps);
    ARRAY_FREE(state->bounds);
    ARRAY_FREE(state->lists);
}

void compositor_add(compositor *state, const stamp *drawn, pixel_area bounds) {
    if (!area_is_empty(bounds) &&
        !(state->stamps.count < UINT32_MAX && ARRAY_PUSH(state->stamps, *drawn) &&
          ARRAY_PUSH(state->bounds, bounds))) {
        state->out_of_memory = true;
    }
}

void compositor_fill(compositor *state, pixel_area bounds, uint32_t color, stamp_blend blend) {
    if (color != 0 || blend == STAMP_REPLACE) {
        compositor_add(state, &(stamp){.width = 1, .height = 1, .tint = color, .blend = blend},
                       bounds);
    }
}

static size_t choose_in_rows(const pixel_area *bounds, size_t count, pixel_area rows,
                             uint32_t *chosen) {
    size_t kept = 0;
    for (uint32_t i = 0; i < count; i++) {
        chosen[kept] = i;
        kept += (bounds[i].top < rows.bottom) & (bounds[i].bottom > rows.top);
    }
    return kept;
}

static size_t choose_in_columns(const pixel_area *bounds, const uint32_t *among, size_t count,
                                int left, int right, uint32_t *chosen) {
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        uint32_t index = among[i];
        chosen[kept] = index;
        kept += (bounds[index].left < right) & (bounds[index].right > left);
    }
    return kept;
}

static void draw_strip(void *context, size_t index, uint32_t worker) {
    const drawing *work = context;
    const compositor *state = work->state;
    const pixel_area *bounds = state->bounds.at;
    size_t count = state->stamps.count;
    uint32_t *in_strip = state->lists.at + LISTS * count * worker;
    uint32_t *in_span = in_strip + count;
    uint32_t *in_tile = in_span + count;
    int top = (int)index * FLAT_TILE_SIDE;
    int width = (int)work->target->width;
    pixel_area strip = {0, top, width, MIN(top + FLAT_TILE_SIDE, (int)work->target->height)};
    size_t strip_count = choose_in_rows(bounds, count, strip, in_strip);
    size_t span_count = 0;
    for (int left = 0; left < width; left += FLAT_TILE_SIDE) {
        if (left % SPAN_WIDTH == 0) {
            span_count =
                choose_in_columns(bounds, in_strip, strip_count, left, left + SPAN_WIDTH, in_span);
        }
        pixel_area tile = {left, top, MIN(left + FLAT_TILE_SIDE, width), strip.bottom};
        tile_job job = {work->target,
                        tile,
                        state->stamps.at,
                        bounds,
                        in_tile,
                        choose_in_columns(bounds, in_span, span_count, left, tile.right, in_tile)};
        if (job.count > 0) {
            work->kernel(&job);
        }
    }
}

bool compositor_draw(compositor *state, pool *workers, const flat_surface *target) {
    size_t count = state->stamps.count;
    bool has_memory =
        !state->out_of_memory && ARRAY_RESERVE(state->lists, LISTS * count * pool_size(workers));
    if (has_memory && count > 0) {
        drawing work = {state, target, KERNELS[cpu_choose_instructions(state->instructions)]};
        pool_for(workers, divide_up(target->height, FLAT_TILE_SIDE), draw_strip, &work);
    }
    state->stamps.count = state->bounds.count = 0;
    state->out_of_memory = false;
    return has_memory;
}
