#include "raster/lists.h"

#include <string.h>

void lists_begin(tile *target) {
    size_t row_pixels = (size_t)divide_up((uint32_t)target->width, BLOCK_SIDE) * BLOCK_PIXELS;
    for (int32_t y = 0; y < target->height; y += BLOCK_SIDE) {
        size_t row = block_offset(0, (uint32_t)y);
        memset(target->heads + row, 0, row_pixels * sizeof *target->heads);
        memset(target->list_lengths + row, 0, row_pixels);
    }
    target->fragments.count = 0;
    target->has_lists = true;
}

static bool is_behind(const Fragment *a, const Fragment *b) {
    if (a->depth != b->depth) {
        return a->depth < b->depth;
    }
    return a->hit.item != b->hit.item ? a->hit.item > b->hit.item
                                      : a->hit.primitive > b->hit.primitive;
}

void lists_add(tile *target, size_t offset, uint32_t primitive, float depth) {
    uint32_t *head = &target->heads[offset];
    uint32_t place = *head;
    if (target->list_lengths[offset] == RASTER_LIST_LIMIT) {
        *head = target->fragments.at[place - 1].next;
    } else if (ARRAY_RESERVE(target->fragments, target->fragments.count + 1)) {
        place = (uint32_t)++target->fragments.count;
        target->list_lengths[offset]++;
    } else {
        target->failed = true;
        return;
    }

    // Drawing is roughly from near to far, so the search seldom goes past the head.
    Fragment *all = target->fragments.at;
    Fragment added = {{target->item.index + 1, primitive}, depth};
    uint32_t *link = head;
    while (*link != 0 && is_behind(&all[*link - 1], &added)) {
        link = &all[*link - 1].next;
    }
    added.next = *link;
    all[place - 1] = added;
    *link = place;

    if (target->list_lengths[offset] == RASTER_LIST_LIMIT) {
        const Fragment *farthest = &all[*head - 1];
        target->depths[offset] = farthest->depth;
        target->items[offset] = (int32_t)farthest->hit.item;
        target->primitives[offset] = (int32_t)farthest->hit.primitive;
    }
}

void list_store_free(list_store *store) {
    for (size_t i = 0; i < store->tiles.count; i++) {
        ARRAY_FREE(store->tiles.at[i]);
    }
    ARRAY_FREE(store->tiles);
    ARRAY_FREE(store->row_starts);
}

bool list_store_reset(list_store *store, const raster_pass *pass) {
    size_t tile_count = MAX((size_t)pass->columns * pass->rows, store->tiles.count);
    store->row_starts.count = 0;
    return ARRAY_RESIZE(store->tiles, tile_count) &&
           ARRAY_RESIZE(store->row_starts, (size_t)pass->view.height * pass->columns);
}

bool list_store_keep(list_store *store, const tile *source, size_t tile_index) {
    const raster_pass *pass = source->pass;
    fragment_array *kept = &store->tiles.at[tile_index];
    size_t count = source->has_lists ? source->fragments.count : 0;
    if (!ARRAY_RESERVE(*kept, count)) {
        return false;
    }
    kept->count = count;
    size_t written = 0;
    for (uint32_t y = 0; y < (uint32_t)source->height; y++) {
        size_t row = (size_t)source->top + y;
        uint32_t *lengths = pass->picture.heads + row * pass->view.width + source->left;
        if (count == 0) {
            memset(lengths, 0, (size_t)source->width * sizeof *lengths);
            continue;
        }
        size_t row_start = written;
        for (uint32_t x = 0; x < (uint32_t)source->width; x++) {
            size_t offset = pixel_offset(x, y);
            lengths[x] = source->list_lengths[offset];
            for (uint32_t link = source->heads[offset]; link != 0; written++) {
                kept->at[written] = source->fragments.at[link - 1];
                link = kept->at[written].next;
            }
        }
        store->row_starts.at[row * pass->columns + tile_index % pass->columns] =
            (uint32_t)(written - row_start);
    }
    return true;
}

bool list_store_lay_out(list_store *store) {
    uint64_t total = 0;
    for (size_t i = 0; i < store->row_starts.count; i++) {
        uint32_t count = store->row_starts.at[i];
        store->row_starts.at[i] = (uint32_t)total;
        total += count;
    }
    store->total = (uint32_t)total;
    return total < UINT32_MAX;
}

void list_store_write(const list_store *store, const raster_pass *pass, size_t tile_index,
                      Fragment *fragments) {
    if (store->tiles.at[tile_index].count == 0) {
        return;
    }
    const Fragment *kept = store->tiles.at[tile_index].at;
    uint32_t column = (uint32_t)(tile_index % pass->columns);
    pixel_rect rect = pass_tile_rect(pass, column, (uint32_t)(tile_index / pass->columns));
    for (size_t y = (size_t)rect.top; y <= (size_t)rect.bottom; y++) {
        uint32_t *heads = pass->picture.heads + y * pass->view.width;
        uint32_t written = store->row_starts.at[y * pass->columns + column];
        for (int x = rect.left; x <= rect.right; x++) {
            uint32_t length = heads[x];
            heads[x] = length > 0 ? written + 1 : 0;
            for (; length > 0; length--, written++) {
                fragments[written] = *kept++;
                fragments[written].next = length > 1 ? written + 2 : 0;
            }
        }
    }
}
