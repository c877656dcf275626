// A radix sort by depth, and then the dealing into tiles, are each a counting sort. The items are
// cut into a share for each worker, which tallies its own, so the result is the same for any
// number.
#include <string.h>

#include "base/error.h"
#include "render/fields/haze/lists.h"

enum {
    DIGIT_BITS = 11,
    DIGITS = 1 << DIGIT_BITS,
    MOST_SHARES = 16,
    SMALLEST_SHARE = 8192,
};

typedef struct counting_sort {
    const Reach *from;
    size_t count;
    size_t share_count;
    uint32_t *tallies; // A row for each share. They count first, and then say where to write.
    size_t bucket_count;
    uint32_t shift; // Of the digit.
    Reach *sorted;  // NULL while counting digits.
    uint32_t tiles_across;
    uint32_t *entries; // NULL while counting tiles.
} counting_sort;

static const Reach *share_start(const counting_sort *sort, size_t share) {
    return sort->from + sort->count * share / sort->share_count;
}

static void sort_digits(void *context, size_t share, uint32_t worker) {
    (void)worker;
    const counting_sort sort = *(const counting_sort *)context;
    uint32_t *tallies = sort.tallies + share * sort.bucket_count;
    const Reach *end = share_start(&sort, share + 1);
    for (const Reach *each = share_start(&sort, share); each < end; each++) {
        if (each->depth != 0) {
            uint32_t place = tallies[each->depth >> sort.shift & (DIGITS - 1)]++;
            if (sort.sorted) {
                sort.sorted[place] = *each;
            }
        }
    }
}

static void deal_to_tiles(void *context, size_t share, uint32_t worker) {
    (void)worker;
    const counting_sort sort = *(const counting_sort *)context;
    uint32_t *tallies = sort.tallies + share * sort.bucket_count;
    const Reach *end = share_start(&sort, share + 1);
    for (const Reach *at = share_start(&sort, share); at < end; at++) {
        Reach each = *at;
        uint32_t left = each.first_tile & 0xFFFF;
        uint32_t width = (each.last_tile & 0xFFFF) - left + 1;
        uint32_t count = width * ((each.last_tile >> 16) - (each.first_tile >> 16) + 1);
        uint32_t tile = (each.first_tile >> 16) * sort.tiles_across + left;
        // One loop, since the end of each costs a wrong prediction.
        for (uint32_t column = 1; count > 0; count--) {
            uint32_t place = tallies[tile]++;
            if (sort.entries) {
                sort.entries[place] = each.imprint;
            }
            bool wraps = column == width;
            tile += 1 + wraps * (sort.tiles_across - width);
            column = 1 + !wraps * column;
        }
    }
}

// Counts, turns the tallies into places, and gives their sum. `starts` may be NULL.
static uint64_t find_places(counting_sort *sort, pool *workers, pool_step *step, uint32_t *starts) {
    memset(sort->tallies, 0, sort->share_count * sort->bucket_count * sizeof *sort->tallies);
    pool_for(workers, sort->share_count, step, sort);
    uint64_t total = 0;
    for (size_t bucket = 0; bucket < sort->bucket_count; bucket++) {
        if (starts) {
            starts[bucket] = (uint32_t)total;
        }
        for (size_t share = 0; share < sort->share_count; share++) {
            uint32_t *tally = &sort->tallies[share * sort->bucket_count + bucket];
            uint32_t count = *tally;
            *tally = (uint32_t)total;
            total += count;
        }
    }
    return total;
}

// What is not seen is left out.
static void sort_by_depth(counting_sort *sort, pool *workers, Reach *reaches, Reach *spare) {
    sort->from = reaches;
    sort->bucket_count = DIGITS;
    for (sort->shift = 0; sort->shift < 32; sort->shift += DIGIT_BITS) {
        sort->sorted = NULL;
        size_t seen = find_places(sort, workers, sort_digits, NULL);
        sort->sorted = sort->from == reaches ? spare : reaches;
        pool_for(workers, sort->share_count, sort_digits, sort);
        sort->from = sort->sorted;
        sort->count = seen;
    }
}

bool haze_list_on_host(haze_lists *state, const render_context *context,
                       const lists_request *request, Haze *lists, dio_error *error) {
    size_t shares = MIN(pool_size(context->workers), MOST_SHARES);
    shares = MIN(shares, divide_up(request->reach_count, SMALLEST_SHARE));
    bool fitted = ARRAY_RESERVE(state->spare, request->reach_count) &&
                  ARRAY_RESERVE(state->tallies, shares * MAX(request->tile_count, DIGITS)) &&
                  gpu_buffer_fit(context->device, &state->starts,
                                 (request->tile_count + 1) * sizeof(uint32_t), GPU_MEMORY_SHARED);
    if (!gpu_wait(context->device, error) || !(fitted || FAIL_MEMORY(error))) {
        return false;
    }
    counting_sort sort = {.count = request->reach_count,
                          .share_count = shares,
                          .tallies = state->tallies.at,
                          .tiles_across = request->tiles_across};
    sort_by_depth(&sort, context->workers, gpu_buffer_mapped(request->reaches), state->spare.at);

    uint32_t *starts = gpu_buffer_mapped(state->starts);
    sort.bucket_count = request->tile_count;
    uint64_t total = find_places(&sort, context->workers, deal_to_tiles, starts);
    if (!haze_lists_fit(state, context, total, lists, error)) {
        return false;
    }
    starts[request->tile_count] = (uint32_t)total;
    sort.entries = gpu_buffer_mapped(state->entries);
    pool_for(context->workers, shares, deal_to_tiles, &sort);
    return true;
}
