// The items are the leaves of a tree of fixed shape, whose nodes sum up what is below them. A
// change marks its way to the root, and a flush follows the marks down, meeting what changed in
// order.
#include "render/geometry/item_store.h"

#include <string.h>

enum {
    BRANCH_BITS = 4,
    BRANCHES = 1 << BRANCH_BITS,
    TREE_DEPTH = 7,
    MOST_ITEMS = 1 << (BRANCH_BITS * TREE_DEPTH),
    // Unchanged items between changed ones are uploaded too, up to this many, to save on copies.
    UPLOAD_GAP = 2 * BRANCHES,
};

typedef struct item_record {
    box bounds;
    item_owner owner;
    uint32_t most_clusters;
} item_record;

typedef struct summary {
    box bounds;
    box caster_bounds;
    uint64_t cluster_count;
    uint32_t flags;
    bool has_extras;
    bool stale;
} summary;

struct item_store {
    render_context context;
    ARRAY(Item) items;
    ARRAY(ItemExtent) extents;
    ARRAY(raster_geometry) geometry;
    ARRAY(item_record) records;
    ARRAY(uint64_t) taken;           // A bit for each slot.
    size_t first_open_word;          // No word of `taken` before it has a free slot.
    uint32_t count;                  // One more than the highest slot that may be taken.
    ARRAY(summary) tree[TREE_DEPTH]; // From the nodes above the items to the root.
    ARRAY(uint32_t) material_users;
    gpu_buffer *item_buffer;
    gpu_buffer *extent_buffer;
    size_t upload_first, upload_end; // The range of changed items that is being gathered.
    bool upload_failed;
    disturbance disturbed;
    item_table table;
};

item_store *item_store_new(const render_context *context) {
    item_store *store = calloc(1, sizeof *store);
    if (store) {
        store->context = *context;
        store->table.bounds = store->table.caster_bounds = BOX_EMPTY;
    }
    return store;
}

void item_store_free(item_store *store) {
    if (!store) {
        return;
    }
    ARRAY_FREE(store->items);
    ARRAY_FREE(store->extents);
    ARRAY_FREE(store->geometry);
    ARRAY_FREE(store->records);
    ARRAY_FREE(store->taken);
    ARRAY_FREE(store->material_users);
    for (int depth = 0; depth < TREE_DEPTH; depth++) {
        ARRAY_FREE(store->tree[depth]);
    }
    gpu_buffer_free(store->context.device, store->item_buffer);
    gpu_buffer_free(store->context.device, store->extent_buffer);
    free(store);
}

static void mark_changed(item_store *store, uint32_t item) {
    for (int depth = 0; depth < TREE_DEPTH; depth++) {
        summary *node = &store->tree[depth].at[item >> BRANCH_BITS * (depth + 1)];
        if (node->stale) {
            return;
        }
        node->stale = true;
    }
}

// ---- Slots

// Adds a word's worth of free slots.
static bool grow(item_store *store) {
    size_t count = store->items.count + 64;
    bool ok = count <= MOST_ITEMS && ARRAY_RESIZE(store->items, count) &&
              ARRAY_RESIZE(store->extents, count) && ARRAY_RESIZE(store->records, count) &&
              (!store->context.on_host || ARRAY_RESIZE(store->geometry, count));
    for (int depth = 0; ok && depth < TREE_DEPTH; depth++) {
        ok = ARRAY_RESIZE(store->tree[depth], ((count - 1) >> BRANCH_BITS * (depth + 1)) + 1);
    }
    return ok && ARRAY_PUSH(store->taken, 0);
}

static bool is_taken(const item_store *store, uint32_t item) {
    return store->taken.at[item / 64] >> item % 64 & 1;
}

uint32_t item_store_add(item_store *store, item_owner owner) {
    size_t word = store->first_open_word;
    while (word < store->taken.count && store->taken.at[word] == UINT64_MAX) {
        word++;
    }
    if (word == store->taken.count && !grow(store)) {
        return ITEM_NONE;
    }
    store->first_open_word = word;
    uint32_t item = (uint32_t)word * 64 + (uint32_t)__builtin_ctzll(~store->taken.at[word]);
    store->taken.at[word] |= 1ULL << item % 64;
    store->records.at[item].owner = owner;
    store->count = MAX(store->count, item + 1);
    mark_changed(store, item);
    return item;
}

void item_store_remove(item_store *store, uint32_t item) {
    item_store_hide(store, item);
    mark_changed(store, item);
    store->taken.at[item / 64] &= ~(1ULL << item % 64);
    store->first_open_word = MIN(store->first_open_word, item / 64);
}

item_owner *item_store_owner(const item_store *store, uint32_t item) {
    return &store->records.at[item].owner;
}

// ---- Contents

void item_store_disturb(item_store *store, uint32_t item) {
    if (store->extents.at[item].flags & ITEM_CASTS_SHADOW) {
        disturbance_add(&store->disturbed, store->records.at[item].bounds);
    }
}

void item_store_hide(item_store *store, uint32_t item) {
    if (store->extents.at[item].flags & ITEM_VISIBLE) {
        item_store_disturb(store, item);
        store->material_users.at[store->items.at[item].material]--;
        store->extents.at[item].flags = 0;
        mark_changed(store, item);
    }
}

static bool same_bytes(const void *a, const void *b, size_t size) {
    return memcmp(a, b, size) == 0;
}

bool item_store_show(item_store *store, uint32_t item, const item_contents *contents) {
    if (same_bytes(&store->items.at[item], &contents->item, sizeof(Item)) &&
        same_bytes(&store->extents.at[item], &contents->extent, sizeof(ItemExtent))) {
        return true;
    }
    uint32_t material = contents->item.material;
    if (material >= store->material_users.count &&
        !ARRAY_RESIZE(store->material_users, (size_t)material + 1)) {
        return false;
    }
    item_store_hide(store, item);
    store->material_users.at[material]++;
    store->items.at[item] = contents->item;
    store->extents.at[item] = contents->extent;
    store->records.at[item].bounds = contents->bounds;
    store->records.at[item].most_clusters = contents->most_clusters;
    if (store->context.on_host) {
        store->geometry.at[item] = contents->geometry;
    }
    item_store_disturb(store, item);
    mark_changed(store, item);
    return true;
}

// ---- Flushing

static void upload_range(item_store *store, gpu_buffer *buffer, const void *elements, size_t size) {
    size_t offset = store->upload_first * size;
    size_t length = store->upload_end * size - offset;
    void *upload = gpu_buffer_upload(store->context.device, buffer, offset, length);
    if (upload) {
        memcpy(upload, (const char *)elements + offset, length);
    }
    store->upload_failed |= !upload;
}

static void upload_gathered(item_store *store) {
    if (store->upload_end > store->upload_first) {
        upload_range(store, store->item_buffer, store->items.at, sizeof(Item));
        upload_range(store, store->extent_buffer, store->extents.at, sizeof(ItemExtent));
    }
    store->upload_first = store->upload_end = 0;
}

// Ranges come in rising order, or within the one that is being gathered.
static void gather_upload(item_store *store, size_t first, size_t end) {
    if (store->upload_end == 0 || first > store->upload_end + UPLOAD_GAP) {
        upload_gathered(store);
        store->upload_first = first;
    }
    store->upload_end = MAX(store->upload_end, end);
}

static void add_item(summary *sum, const item_store *store, size_t item) {
    const item_record *record = &store->records.at[item];
    uint32_t flags = store->extents.at[item].flags;
    if (flags & ITEM_VISIBLE) {
        sum->bounds = box_union(sum->bounds, record->bounds);
        sum->cluster_count += record->most_clusters;
        sum->flags |= flags;
        sum->has_extras |= store->items.at[item].extras != 0;
    }
    if (flags & ITEM_CASTS_SHADOW) {
        sum->caster_bounds = box_union(sum->caster_bounds, record->bounds);
    }
}

static void add_node(summary *sum, const summary *node) {
    if (node->flags) {
        sum->bounds = box_union(sum->bounds, node->bounds);
        sum->caster_bounds = box_union(sum->caster_bounds, node->caster_bounds);
        sum->cluster_count += node->cluster_count;
        sum->flags |= node->flags;
        sum->has_extras |= node->has_extras;
    }
}

// NOLINTNEXTLINE(misc-no-recursion): it goes TREE_DEPTH deep.
static const summary *refresh(item_store *store, int depth, size_t index) {
    summary *node = &store->tree[depth].at[index];
    if (!node->stale) {
        return node;
    }
    summary sum = {.bounds = BOX_EMPTY, .caster_bounds = BOX_EMPTY};
    size_t first = index * BRANCHES;
    if (depth == 0) {
        for (size_t item = first; item < first + BRANCHES; item++) {
            add_item(&sum, store, item);
        }
        gather_upload(store, first, first + BRANCHES);
    } else {
        for (size_t i = first; i < MIN(first + BRANCHES, store->tree[depth - 1].count); i++) {
            add_node(&sum, refresh(store, depth - 1, i));
        }
    }
    *node = sum;
    return node;
}

static bool fit_buffers(item_store *store) {
    if (gpu_buffer_size(store->item_buffer) >= store->items.count * sizeof(Item) &&
        gpu_buffer_size(store->extent_buffer) >= store->items.count * sizeof(ItemExtent)) {
        return true;
    }
    gpu *device = store->context.device;
    size_t room = store->items.capacity;
    gather_upload(store, 0, store->items.count);
    return gpu_buffer_fit(device, &store->item_buffer, room * sizeof(Item), GPU_MEMORY_DEVICE) &&
           gpu_buffer_fit(device, &store->extent_buffer, room * sizeof(ItemExtent),
                          GPU_MEMORY_DEVICE);
}

bool item_store_flush(item_store *store, bool *uploaded) {
    *uploaded = store->items.count > 0 && store->tree[TREE_DEPTH - 1].at[0].stale;
    if (!*uploaded) {
        return true;
    }
    if (!fit_buffers(store)) {
        return false;
    }
    const summary *root = refresh(store, TREE_DEPTH - 1, 0);
    upload_gathered(store);
    while (store->count > 0 && !is_taken(store, store->count - 1)) {
        store->count--;
    }
    store->table = (item_table){
        .count = store->count,
        .items = gpu_buffer_address(store->item_buffer),
        .extents = gpu_buffer_address(store->extent_buffer),
        .host_items = store->items.at,
        .host_extents = store->extents.at,
        .host_geometry = store->geometry.at,
        .cluster_count = root->cluster_count,
        .flags = root->flags,
        .has_extras = root->has_extras,
        .bounds = root->bounds,
        .caster_bounds = root->caster_bounds,
    };
    return !store->upload_failed;
}

const item_table *item_store_table(const item_store *store) {
    return &store->table;
}

bool item_store_uses_material(const item_store *store, uint32_t material) {
    return material < store->material_users.count && store->material_users.at[material] > 0;
}

disturbance *item_store_disturbance(item_store *store) {
    return &store->disturbed;
}
