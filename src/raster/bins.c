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

static bool misses_tile(const raster_pass *pass, const placed_item *placed, Volume volume,
                        uint32_t column, uint32_t row) {
    pixel_rect rect = pass_tile_rect(pass, column, row);
    vec2 low = {(float)rect.left - placed->margin, (float)rect.top - placed->margin};
    vec2 high = {(float)rect.right + 1 + placed->margin, (float)rect.bottom + 1 + placed->margin};
    return volume_misses(&pass->view, &placed->to_clip, volume, low, high);
}

static void bin(binner *own, const raster_pass *pass, const placed_item *placed, Volume volume,
                footprint place, cluster_run run) {
    bool see_through = !pass->texels && (placed->flags & ITEM_SEE_THROUGH);
    bin_entry entry = {place, run.item, run.first, (uint16_t)run.count,
                       drawing_order(place.nearest, see_through)};
    uint32_t left = (uint32_t)place.rect.left >> pass->tile_shift;
    uint32_t right = (uint32_t)place.rect.right >> pass->tile_shift;
    uint32_t top = (uint32_t)place.rect.top >> pass->tile_shift;
    uint32_t bottom = (uint32_t)place.rect.bottom >> pass->tile_shift;
    // A rectangle fits badly around what is close to the eye.
    bool loose = right - left >= 2 && bottom - top >= 2;
    for (uint32_t row = top; row <= bottom; row++) {
        for (uint32_t column = left; column <= right; column++) {
            size_t index = (size_t)row * pass->columns + column;
            if (pass_draws_tile(pass, index) &&
                !(loose && misses_tile(pass, placed, volume, column, row))) {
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

static void bin_item(binner *own, const raster_pass *pass, uint32_t index) {
    const ItemExtent *extent = &pass->scene->extents[index];
    if (!pass_draws_item(pass, extent->flags)) {
        return;
    }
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
    for (size_t i = step * ITEMS_PER_STEP; i < end; i++) {
        bin_item(&state->binners[worker], state->pass, (uint32_t)i);
    }
}

static void bin_clusters_step(void *context, size_t step, uint32_t worker) {
    bins *state = context;
    bin_clusters(&state->binners[worker], state->pass, state->runs.at[step]);
}

bool bins_fill(bins *state, const raster_pass *pass) {
    state->pass = pass;
    state->runs.count = 0;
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
