#include "render/geometry/mesh_table.h"

#include "base/array.h"
#include "base/blob.h"
#include "base/error.h"
#include "base/id_map.h"
#include "render/geometry/mesh_identity.h"
#include "render/geometry/topology.h"
#include "render/material/materials.h"

enum {
    SETTLING_FRAMES = 30
};

typedef struct shared_mesh {
    device_mesh *built;
    uint64_t hash;
    uint64_t identity;
    uint64_t levels_at; // The frame in which it was given levels, or 0.
    uint32_t users;
    uint32_t next_free; // While it has no users: the next such index plus 1.
} shared_mesh;

typedef struct mesh_slot {
    mesh_entry entry;
    const dio_mesh_data *arrived; // A blob that is held from the sync until it is built.
    uint64_t arrived_hash;
    uint64_t filled_at;  // A frame.
    uint64_t settles_at; // The first frame in which it may be given levels.
    uint32_t shared;     // An index plus 1, or 0.
    bool changed;
    bool waiting;
} mesh_slot;

struct mesh_table {
    render_context context;
    ARRAY(mesh_slot) slots;
    ARRAY(uint32_t) changed;     // Slots that were synced and not yet prepared.
    ARRAY(uint32_t) waiting;     // Slots whose meshes may still lack levels.
    ARRAY(uint32_t) reclustered; // Slots.
    ARRAY(shared_mesh) shared;
    uint32_t first_free; // In `shared`: an index plus 1, or 0.
    id_map shared_by_hash;
    ARRAY(device_mesh *) unbuilt;
    uint64_t frame; // Counts the calls of mesh_table_prepare.
    uint64_t last_identity;
};

mesh_table *mesh_table_new(const render_context *context) {
    mesh_table *table = calloc(1, sizeof *table);
    if (table) {
        table->context = *context;
    }
    return table;
}

void mesh_table_free(mesh_table *table) {
    if (!table) {
        return;
    }
    for (size_t i = 0; i < table->slots.count; i++) {
        blob_release(table->slots.at[i].arrived);
        free(table->slots.at[i].entry.materials);
    }
    for (size_t i = 0; i < table->shared.count; i++) {
        device_mesh_free(table->context.device, table->shared.at[i].built);
    }
    ARRAY_FREE(table->slots);
    ARRAY_FREE(table->changed);
    ARRAY_FREE(table->waiting);
    ARRAY_FREE(table->reclustered);
    ARRAY_FREE(table->shared);
    ARRAY_FREE(table->unbuilt);
    id_map_free(&table->shared_by_hash);
    free(table);
}

static bool sync_slot(mesh_slot *slot, const scene *source, const dio_mesh_data *data) {
    blob_release(slot->arrived);
    slot->arrived = blob_retain(data);
    free(slot->entry.materials);
    slot->entry.materials = NULL;
    if (!data) {
        return true;
    }
    uint32_t *indices = slot->entry.materials = calloc(mesh_part_count(data), sizeof *indices);
    for (uint32_t i = 0; indices && i < mesh_part_count(data); i++) {
        indices[i] = material_index(scene_slot_of(source, mesh_part(data, i).material.id));
    }
    return indices != NULL;
}

bool mesh_table_sync(mesh_table *table, const scene *source) {
    scene_changes changes = scene_changed(source, SCENE_MESHES);
    for (size_t i = 0; i < changes.count; i++) {
        uint32_t index = changes.slots[i];
        if (index >= table->slots.count && !ARRAY_RESIZE(table->slots, (size_t)index + 1)) {
            return false;
        }
        mesh_slot *slot = &table->slots.at[index];
        if (!sync_slot(slot, source, scene_mesh_at(source, index)) ||
            (!slot->changed && !ARRAY_PUSH(table->changed, index))) {
            return false;
        }
        slot->changed = true;
    }
    return true;
}

// Adds a user to the device mesh for a slot's new data. Gives its index plus 1, or 0 on failure.
static uint32_t share(mesh_table *table, const mesh_slot *slot) {
    uint32_t index = id_map_get(&table->shared_by_hash, slot->arrived_hash);
    if (index != ID_MAP_ABSENT &&
        mesh_geometry_equal(table->shared.at[index].built->data, slot->arrived)) {
        table->shared.at[index].users++;
        return index + 1;
    }
    if (table->first_free) {
        index = table->first_free - 1;
        table->first_free = table->shared.at[index].next_free;
    } else {
        index = (uint32_t)table->shared.count;
        if (!ARRAY_PUSH(table->shared, (shared_mesh){0})) {
            return 0;
        }
    }
    device_mesh *built = device_mesh_new(slot->arrived);
    table->shared.at[index] = (shared_mesh){
        .built = built, .hash = slot->arrived_hash, .identity = ++table->last_identity, .users = 1};
    bool ok = built && ARRAY_PUSH(table->unbuilt, built) &&
              id_map_put(&table->shared_by_hash, slot->arrived_hash, index);
    return ok ? index + 1 : 0;
}

static void unshare(mesh_table *table, uint32_t index) {
    shared_mesh *shared = &table->shared.at[index];
    if (--shared->users > 0) {
        return;
    }
    if (id_map_get(&table->shared_by_hash, shared->hash) == index) {
        id_map_remove(&table->shared_by_hash, shared->hash);
    }
    device_mesh_free(table->context.device, shared->built);
    *shared = (shared_mesh){.next_free = table->first_free};
    table->first_free = index + 1;
}

static void hash_arrival(void *context, size_t index, uint32_t worker) {
    (void)worker;
    mesh_table *table = context;
    mesh_slot *slot = &table->slots.at[table->changed.at[index]];
    slot->arrived_hash = slot->arrived ? mesh_geometry_hash(slot->arrived) : 0;
}

static bool settle_arrival(mesh_table *table, uint32_t index) {
    mesh_slot *slot = &table->slots.at[index];
    uint32_t before = slot->shared;
    slot->shared = slot->arrived ? share(table, slot) : 0;
    if (slot->arrived && !slot->shared) {
        return false;
    }
    if (before) {
        unshare(table, before - 1);
    }
    blob_release(slot->arrived);
    slot->arrived = NULL;
    slot->changed = false;
    slot->entry.built = NULL;
    if (!slot->shared) {
        return true;
    }
    slot->entry.built = table->shared.at[slot->shared - 1].built;
    slot->entry.identity = table->shared.at[slot->shared - 1].identity;
    bool restless = before && table->frame < slot->filled_at + SETTLING_FRAMES;
    slot->filled_at = table->frame;
    slot->settles_at = restless ? table->frame + SETTLING_FRAMES : 0;
    bool listed = slot->waiting;
    slot->waiting = true;
    return listed || ARRAY_PUSH(table->waiting, index);
}

// Asks for levels for the meshes that have settled, and notes whose clusters that will move.
static bool plan_levels(mesh_table *table) {
    for (size_t i = 0; i < table->waiting.count; i++) {
        const mesh_slot *slot = &table->slots.at[table->waiting.at[i]];
        shared_mesh *shared = slot->shared ? &table->shared.at[slot->shared - 1] : NULL;
        if (shared && !shared->levels_at && table->frame >= slot->settles_at) {
            shared->levels_at = table->frame;
            shared->built->with_levels = true;
            if (shared->built->clusters.buffer && !ARRAY_PUSH(table->unbuilt, shared->built)) {
                return false;
            }
        }
    }
    size_t kept = 0;
    for (size_t i = 0; i < table->waiting.count; i++) {
        uint32_t index = table->waiting.at[i];
        mesh_slot *slot = &table->slots.at[index];
        const shared_mesh *shared = slot->shared ? &table->shared.at[slot->shared - 1] : NULL;
        slot->waiting = shared && !shared->levels_at;
        if (slot->waiting) {
            table->waiting.at[kept++] = index;
        } else if (shared && shared->levels_at == table->frame && shared->built->clusters.buffer) {
            slot->entry.reclustered = true;
            if (!ARRAY_PUSH(table->reclustered, index)) {
                return false;
            }
        }
    }
    table->waiting.count = kept;
    return true;
}

bool mesh_table_prepare(mesh_table *table, bool detail_levels, dio_error *error) {
    table->frame++;
    for (size_t i = 0; i < table->reclustered.count; i++) {
        table->slots.at[table->reclustered.at[i]].entry.reclustered = false;
    }
    table->reclustered.count = table->unbuilt.count = 0;

    pool_for(table->context.workers, table->changed.count, hash_arrival, table);
    for (size_t i = 0; i < table->changed.count; i++) {
        if (!settle_arrival(table, table->changed.at[i])) {
            return FAIL_MEMORY(error);
        }
    }
    table->changed.count = 0;
    if (detail_levels && !plan_levels(table)) {
        return FAIL_MEMORY(error);
    }
    return table->unbuilt.count == 0 ||
           device_meshes_build(&table->context, table->unbuilt.at, table->unbuilt.count, error);
}

bool mesh_table_reclustered(const mesh_table *table) {
    return table->reclustered.count > 0;
}

const mesh_entry *mesh_table_at(const mesh_table *table, uint32_t slot) {
    bool filled = slot < table->slots.count && table->slots.at[slot].entry.built;
    return filled ? &table->slots.at[slot].entry : NULL;
}
