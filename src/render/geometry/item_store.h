// The table of items: its slots, its copy on the device, and what is known of it as a whole. Each
// costs by what changed.
#pragma once

#include "base/array.h"
#include "render/geometry/disturbance.h"
#include "render/geometry/geometry.h"

#define ITEM_NONE UINT32_MAX

typedef struct item_store item_store;

// All that is kept about an item that is drawn.
typedef struct item_contents {
    Item item;
    ItemExtent extent;
    raster_geometry geometry; // Read only when the host rasterises.
    box bounds;               // In world space.
    uint32_t most_clusters;
} item_contents;

// Whose an item is.
typedef struct item_owner {
    uint32_t instance; // A slot.
    uint32_t part;
    uint32_t next; // The item of the instance's next part, or ITEM_NONE.
} item_owner;

item_store *item_store_new(const render_context *context);
void item_store_free(item_store *store);

// An invisible item in the lowest free slot; ITEM_NONE if memory ran out.
uint32_t item_store_add(item_store *store, item_owner owner);
void item_store_remove(item_store *store, uint32_t item);
item_owner *item_store_owner(const item_store *store, uint32_t item);

// False if memory ran out.
bool item_store_show(item_store *store, uint32_t item, const item_contents *contents);
void item_store_hide(item_store *store, uint32_t item);

// Counts a visible item's shadow as changed, though its contents are not.
void item_store_disturb(item_store *store, uint32_t item);

// Records the uploads of what changed, and brings the table up to date. Sets *uploaded if there
// were any.
bool item_store_flush(item_store *store, bool *uploaded);

const item_table *item_store_table(const item_store *store);
bool item_store_uses_material(const item_store *store, uint32_t material);

// Where shadow casters came, went or changed. The caller clears it.
disturbance *item_store_disturbance(item_store *store);
