#include "raster/bins.h"

#include <string.h>

enum {
    CHUNK_ENTRIES = 21, // Fills 512 bytes.
    ITEMS_PER_STEP = 256,
    CLUSTERS_PER_STEP = 128,
    WHOLE_ITEM_CLUSTERS = 32, // An item with more is always split.
};

// Each worker keeps a list of chunks for each tile, so binning takes no lock.
typedef struct chunk {
    uint32_t next; // An index plus 1, or 0.
    uint32_t count;
    bin_entry entries[CHUNK_ENTRIES];
} chunk;

typedef struct cluster_run {
    uint32_t item;
    uint32_t first;
    uint32_t count;
} cluster_run;

typedef struct binner {
    ARRAY(uint32_t) heads;
    ARRAY(chunk) chunks;
    ARRAY(cluster_run) runs; // Left for all workers to share.
    ARRAY(bin_entry) sorted;
    bool failed;
    char apart[64]; // Keeps workers off each other's cache lines.
} binner;

struct bins {
    pool *workers;
    const raster_pass *pass;
    struct {
        float x[4], y[4], z[4], w[4];
    } frustum;
    ARRAY(cluster_run) runs;
    uint32_t binner_count;
    binner binners[];
};

bins *bins_new(pool *workers) {
    bins *state = calloc(1, sizeof *state + pool_size(workers) * sizeof(binner));
    if (state) {
        state->workers = workers;
        state->binner_count = pool_size(workers);
    }
    return state;
}

void bins_free(bins *state) {
    if (!state) {
        return;
    }
    for (uint32_t i = 0; i < state->binner_count; i++) {
        ARRAY_FREE(state->binners[i].heads);
        ARRAY_FREE(state->binners[i].chunks);
        ARRAY_FREE(state->binners[i].runs);
        ARRAY_FREE(state->binners[i].sorted);
    }
    ARRAY_FREE(state->runs);
    free(state);
}

// ---- Filling

static void append(binner *own, size_t tile_index, const bin_entry *entry) {
    uint32_t head = own->heads.at[tile_index];
    if (head == 0 || own->chunks.at[head - 1].count == CHUNK_ENTRIES) {
        if (!ARRAY_RESERVE(own->chunks, own->chunks.count + 1)) {
            own->failed = true;
            return;
        }
        chunk *fresh = &own->chunks.at[own->chunks.count++];
        fresh->next = head;
        fresh->count = 0;
        head = own->heads.at[tile_index] = (uint32_t)own->chunks.count;
    }
    chunk *last = &own->chunks.at[head - 1];
    last->entries[last->count++] = *entry;
}

// The bits of a float from 0 to 1 rise with it, and the top 15 that vary are enough to sort by.
static uint16_t drawing_order(float nearest, bool see_through) {
    const uint32_t one = 0x3F800000;
    uint32_t bits = 0;
    memcpy(&bits, &nearest, sizeof bits);
    return (uint16_t)((one - MIN(bits, one)) >> 15 | (see_through ? BIN_SEE_THROUGH : 0));
}

// Tiles, from the first to the last inclusive.
typedef struct tile_range {
    uint32_t left, top, right, bottom;
} tile_range;

// Projected bounds fit badly around what is close to the eye. This drops the outer columns and
// rows that a volume does not reach.
static tile_range tighten(const raster_pass *pass, const placed_item *placed, Volume volume,
                          tile_range range) {
    uint32_t *sides[] = {&range.left, &range.top, &range.right, &range.bottom};
    for (uint32_t side = 0; side < 4; side++) {
        const uint32_t *opposite = sides[side ^ 2];
        for (; *sides[side] != *opposite; *sides[side] += side < 2 ? 1 : -1) {
            // The plane that faces this side, from just within its outermost tiles.
            float edge = (float)((*sides[side] + (side < 2)) << pass->tile_shift);
            edge += side < 2 ? placed->margin : -placed->margin;
            if (!volume_is_behind(volume,
                                  side_plane(&pass->view, &placed->to_clip, side ^ 2, edge))) {
                break;
            }
        }
    }
    return range;
}

static void bin(binner *own, const raster_pass *pass, const placed_item *placed, Volume volume,
                footprint place, cluster_run run) {
    bool see_through = !pass->texels && (placed->flags & ITEM_SEE_THROUGH);
    bin_entry entry = {place, run.item, run.first, (uint16_t)run.count,
                       drawing_order(place.nearest, see_through)};
    uint32_t shift = pass->tile_shift;
    tile_range range = {(uint32_t)place.rect.left >> shift, (uint32_t)place.rect.top >> shift,
                        (uint32_t)place.rect.right >> shift, (uint32_t)place.rect.bottom >> shift};
    if (range.right - range.left + range.bottom - range.top > 2) {
        range = tighten(pass, placed, volume, range);
    }
    for (uint32_t row = range.top; row <= range.bottom; row++) {
        for (uint32_t column = range.left; column <= range.right; column++) {
            size_t index = (size_t)row * pass->columns + column;
            if (pass_draws_tile(pass, index)) {
                append(own, index, &entry);
            }
        }
    }
}

static void bin_clusters(binner *own, const raster_pass *pass, cluster_run run) {
    placed_item placed;
    place_item(pass, run.item, &placed);
    placed_item_find_eye(pass, &placed);
    const ClusterBounds *bounds = pass->scene->geometry[run.item].cluster_bounds;
    for (uint32_t i = run.first; i < run.first + run.count; i++) {
        footprint place;
        if (cluster_footprint(pass, &placed, &bounds[i], &place)) {
            bin(own, pass, &placed, cluster_volume(&bounds[i]), place,
                (cluster_run){run.item, i, 1});
        }
    }
}

static void share_clusters(binner *own, cluster_run run) {
    for (uint32_t done = 0; done < run.count; done += CLUSTERS_PER_STEP) {
        cluster_run part = {run.item, run.first + done, MIN(run.count - done, CLUSTERS_PER_STEP)};
        own->failed |= !ARRAY_PUSH(own->runs, part);
    }
}

static bool pass_draws_item(const raster_pass *pass, uint32_t flags) {
    if (!(flags & ITEM_VISIBLE)) {
        return false;
    }
    if (pass->texels) {
        return (flags & ITEM_CASTS_SHADOW) && !(flags & (ITEM_LINES | ITEM_POINTS));
    }
    return pass->picture.heads || !(flags & ITEM_SEE_THROUGH);
}

// The planes in eye space around the tiles that are drawn, side by side so that one test has them
// all.
static void find_frustum(bins *state) {
    const raster_pass *pass = state->pass;
    float edges[4] = {(float)pass->view.width, (float)pass->view.height, 0, 0};
    for (uint32_t i = 0; i < pass->columns * pass->rows; i++) {
        if (pass_draws_tile(pass, i)) {
            pixel_rect rect = pass_tile_rect(pass, i % pass->columns, i / pass->columns);
            edges[SIDE_LEFT] = MIN(edges[SIDE_LEFT], (float)rect.left);
            edges[SIDE_TOP] = MIN(edges[SIDE_TOP], (float)rect.top);
            edges[SIDE_RIGHT] = MAX(edges[SIDE_RIGHT], (float)rect.right + 1);
            edges[SIDE_BOTTOM] = MAX(edges[SIDE_BOTTOM], (float)rect.bottom + 1);
        }
    }
    ItemToClip rows = {pass->view.clip_x, pass->view.clip_y, pass->view.clip_z, pass->view.clip_w};
    for (uint32_t side = 0; side < 4; side++) {
        vec4 plane = side_plane(&pass->view, &rows, side, edges[side]);
        state->frustum.x[side] = plane.x;
        state->frustum.y[side] = plane.y;
        state->frustum.z[side] = plane.z;
        state->frustum.w[side] = plane.w;
    }
}

// Most of a large scene is out of view, and this finds so for much less than its bounds would cost.
static bool is_outside_frustum(const bins *state, uint32_t index) {
    const Item *item = &state->pass->scene->items[index];
    const ItemExtent *extent = &state->pass->scene->extents[index];
    vec3 origin = item_origin(&state->pass->view, item);
    int outside = 0;
    for (int side = 0; side < 4; side++) {
        vec4 plane = {state->frustum.x[side], state->frustum.y[side], state->frustum.z[side],
                      state->frustum.w[side]};
        outside |= volume_is_behind(item_volume(extent), item_row(item, origin, plane));
    }
    return outside && !(extent->flags & (ITEM_LINES | ITEM_POINTS));
}

static void bin_item(binner *own, const raster_pass *pass, uint32_t index) {
    const ItemExtent *extent = &pass->scene->extents[index];
    placed_item placed;
    place_item(pass, index, &placed);
    footprint place;
    if (!volume_footprint(pass, &placed, item_volume(extent), &place)) {
        return;
    }
    const Shape *shape = pass->scene->geometry[index].shape;
    float allowed =
        item_allowed_error(&pass->view, &pass->scene->items[index], &placed.to_clip, extent);
    const Level *level = &shape->levels[shape_level(shape, allowed)];
    cluster_run run = {index, level->first_cluster, level->cluster_count};
    int side = MAX(place.rect.right - place.rect.left, place.rect.bottom - place.rect.top);
    if (run.count > WHOLE_ITEM_CLUSTERS) {
        share_clusters(own, run);
    } else if (run.count > 1 && side > 2 << pass->tile_shift) {
        bin_clusters(own, pass, run);
    } else if (run.count > 0) {
        bin(own, pass, &placed, item_volume(extent), place, run);
    }
}

static void bin_items_step(void *context, size_t step, uint32_t worker) {
    bins *state = context;
    size_t end = MIN((step + 1) * ITEMS_PER_STEP, state->pass->scene->item_count);
    uint32_t kept[ITEMS_PER_STEP];
    size_t count = 0;
    for (uint32_t i = (uint32_t)step * ITEMS_PER_STEP; i < end; i++) {
        if (pass_draws_item(state->pass, state->pass->scene->extents[i].flags)) {
            kept[count] = i;
            count += !is_outside_frustum(state, i);
        }
    }
    for (size_t i = 0; i < count; i++) {
        bin_item(&state->binners[worker], state->pass, kept[i]);
    }
}

static void bin_clusters_step(void *context, size_t step, uint32_t worker) {
    bins *state = context;
    bin_clusters(&state->binners[worker], state->pass, state->runs.at[step]);
}

bool bins_fill(bins *state, const raster_pass *pass) {
    state->pass = pass;
    state->runs.count = 0;
    find_frustum(state);
    for (uint32_t i = 0; i < state->binner_count; i++) {
        binner *each = &state->binners[i];
        each->heads.count = each->chunks.count = each->runs.count = 0;
        each->failed = false;
        if (!ARRAY_RESIZE(each->heads, (size_t)pass->columns * pass->rows)) {
            return false;
        }
    }
    pool_for(state->workers, divide_up(pass->scene->item_count, ITEMS_PER_STEP), bin_items_step,
             state);
    bool failed = false;
    for (uint32_t i = 0; i < state->binner_count; i++) {
        for (size_t j = 0; j < state->binners[i].runs.count; j++) {
            failed |= !ARRAY_PUSH(state->runs, state->binners[i].runs.at[j]);
        }
    }
    pool_for(state->workers, state->runs.count, bin_clusters_step, state);
    for (uint32_t i = 0; i < state->binner_count; i++) {
        failed |= state->binners[i].failed;
    }
    return !failed;
}

// ---- Collecting

// One stable pass of a radix sort, on the byte of `order` that starts at bit `shift`.
static void sort_by_byte(const bin_entry *from, bin_entry *to, size_t count, int shift) {
    uint32_t starts[257] = {0};
    for (size_t i = 0; i < count; i++) {
        starts[(from[i].order >> shift & 255) + 1]++;
    }
    for (int i = 1; i < 256; i++) {
        starts[i] += starts[i - 1];
    }
    for (size_t i = 0; i < count; i++) {
        to[starts[from[i].order >> shift & 255]++] = from[i];
    }
}

bool bins_collect(bins *state, size_t tile_index, uint32_t worker, const bin_entry **entries,
                  size_t *count) {
    binner *own = &state->binners[worker];
    size_t total = 0;
    for (uint32_t i = 0; i < state->binner_count; i++) {
        const binner *each = &state->binners[i];
        for (uint32_t link = each->heads.at[tile_index]; link != 0;) {
            const chunk *part = &each->chunks.at[link - 1];
            if (!ARRAY_RESERVE(own->sorted, 2 * (total + part->count))) {
                return false;
            }
            memcpy(own->sorted.at + total, part->entries, part->count * sizeof(bin_entry));
            total += part->count;
            link = part->next;
        }
    }
    if (total > 1) {
        sort_by_byte(own->sorted.at, own->sorted.at + total, total, 0);
        sort_by_byte(own->sorted.at + total, own->sorted.at, total, 8);
    }
    *entries = own->sorted.at;
    *count = total;
    return true;
}
