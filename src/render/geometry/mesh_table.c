#include "render/geometry/mesh_table.h"

#include "base/array.h"
#include "base/blob.h"
#include "base/error.h"
#include "base/id_map.h"
#include "render/geometry/background_build.h"
#include "render/geometry/mesh_identity.h"
#include "render/geometry/topology.h"
#include "render/material/materials.h"

enum {
    SETTLING_FRAMES = 30,
    // A triangle takes about a hundred times as long to simplify as to draw.
    MOST_INSTANCES_WITHOUT_LEVELS = 16,
    MOST_TRIANGLES_WITHOUT_PAUSE = 10000, // For one frame to simplify.
};

typedef struct shared_mesh {
    device_mesh *built;
    uint64_t hash;
    uint64_t identity;
    uint64_t levels_at; // The frame in which it was given levels, or 0.
    uint32_t users;     // Slots, and the background build.
    uint32_t instances; // Of those slots, while it waits for levels.
    bool in_background;
    uint32_t next_free; // While it has no users: the next such index plus 1.
} shared_mesh;

typedef struct mesh_slot {
    mesh_entry entry;
    const dio_mesh_data *arrived; // A blob that is held from the sync until it is built.
    uint64_t arrived_hash;
    uint64_t filled_at;  // A frame.
    uint64_t settles_at; // The first frame in which it may be given levels.
    uint32_t shared;     // An index plus 1, or 0.
    uint32_t instances;
    bool changed;
    bool waiting;
    bool without_levels;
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
    background_build *background;  // Or NULL.
    ARRAY(uint32_t) in_background; // Its meshes, as indices in `shared`.
    uint64_t frame;                // Counts the calls of mesh_table_prepare.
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
    background_build_cancel(table->background);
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
    ARRAY_FREE(table->in_background);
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

void mesh_table_move_use(mesh_table *table, uint32_t from, uint32_t to) {
    if (from != SCENE_NONE) {
        table->slots.at[from].instances--;
    }
    if (to != SCENE_NONE) {
        table->slots.at[to].instances++;
    }
}

// Adds a user to the device mesh for a slot's new data. Gives its index plus 1, or 0 on failure.
static uint32_t share(mesh_table *table, const mesh_slot *slot, dio_error *error) {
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
            return FAIL_MEMORY(error);
        }
    }
    device_mesh *built = device_mesh_new(slot->arrived, error);
    table->shared.at[index] = (shared_mesh){
        .built = built, .hash = slot->arrived_hash, .identity = ++table->last_identity, .users = 1};
    bool ok = built && ((ARRAY_PUSH(table->unbuilt, built) &&
                         id_map_put(&table->shared_by_hash, slot->arrived_hash, index)) ||
                        FAIL_MEMORY(error));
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

static bool settle_arrival(mesh_table *table, uint32_t index, dio_error *error) {
    mesh_slot *slot = &table->slots.at[index];
    uint32_t before = slot->shared;
    slot->shared = slot->arrived ? share(table, slot, error) : 0;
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
    return listed || ARRAY_PUSH(table->waiting, index) || FAIL_MEMORY(error);
}

// What the slot at that place in `waiting` shows, or NULL.
static shared_mesh *waiting_mesh(const mesh_table *table, size_t place) {
    uint32_t shared = table->slots.at[table->waiting.at[place]].shared;
    return shared ? &table->shared.at[shared - 1] : NULL;
}

// The same, but NULL unless it has settled and lacks levels.
static shared_mesh *due_mesh(const mesh_table *table, size_t place) {
    shared_mesh *shared = waiting_mesh(table, place);
    const mesh_slot *slot = &table->slots.at[table->waiting.at[place]];
    bool settled = !slot->without_levels && table->frame >= slot->settles_at;
    return shared && settled && !shared->levels_at ? shared : NULL;
}

static void count_instances(mesh_table *table) {
    for (int adding = 0; adding < 2; adding++) {
        for (size_t i = 0; i < table->waiting.count; i++) {
            shared_mesh *shared = waiting_mesh(table, i);
            uint32_t instances = table->slots.at[table->waiting.at[i]].instances;
            if (shared) {
                shared->instances = adding ? shared->instances + instances : 0;
            }
        }
    }
}

// Queues the meshes whose levels this frame makes. Says whether it also needs the background's.
static bool plan_levels(mesh_table *table, level_timing timing, bool *needs_background) {
    uint32_t allowance = MOST_TRIANGLES_WITHOUT_PAUSE;
    count_instances(table);
    for (size_t i = 0; i < table->waiting.count; i++) {
        shared_mesh *shared = due_mesh(table, i);
        if (!shared) {
            continue;
        }
        bool urgent = timing == LEVELS_NOW || shared->instances > MOST_INSTANCES_WITHOUT_LEVELS;
        if (shared->in_background) {
            *needs_background |= urgent;
        } else if (urgent || shared->built->primitive_count <= allowance) {
            allowance -= MIN(shared->built->primitive_count, allowance);
            shared->levels_at = table->frame;
            shared->built->with_levels = true;
            if (shared->built->clusters.buffer && !ARRAY_PUSH(table->unbuilt, shared->built)) {
                return false;
            }
        }
    }
    return true;
}

static bool finish_background(mesh_table *table) {
    bool finished = background_build_finish(table->background, &table->context);
    table->background = NULL;
    for (size_t i = 0; i < table->in_background.count; i++) {
        shared_mesh *shared = &table->shared.at[table->in_background.at[i]];
        shared->in_background = false;
        shared->levels_at = table->frame;
        unshare(table, table->in_background.at[i]);
    }
    table->in_background.count = 0;
    return finished;
}

// Takes the meshes that get levels in this frame off the list, and notes whose clusters move.
static bool note_reclustered(mesh_table *table) {
    size_t kept = 0;
    for (size_t i = 0; i < table->waiting.count; i++) {
        uint32_t index = table->waiting.at[i];
        mesh_slot *slot = &table->slots.at[index];
        const shared_mesh *shared = waiting_mesh(table, i);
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

static bool start_background(mesh_table *table) {
    table->unbuilt.count = 0;
    for (size_t i = 0; i < table->waiting.count; i++) {
        shared_mesh *shared = due_mesh(table, i);
        if (shared && !shared->in_background) {
            shared->in_background = shared->built->with_levels = true;
            shared->users++;
            if (!ARRAY_PUSH(table->in_background, (uint32_t)(shared - table->shared.at)) ||
                !ARRAY_PUSH(table->unbuilt, shared->built)) {
                return false;
            }
        }
    }
    if (table->unbuilt.count > 0) {
        table->background =
            background_build_start(&table->context, table->unbuilt.at, table->unbuilt.count);
    }
    return table->background || table->unbuilt.count == 0;
}

static bool build_meshes(mesh_table *table, level_timing timing) {
    bool collects = table->background && background_build_is_ready(table->background);
    if ((timing != LEVELS_NOT_NEEDED && !plan_levels(table, timing, &collects)) ||
        (collects && !finish_background(table)) ||
        ((timing != LEVELS_NOT_NEEDED || collects) && !note_reclustered(table)) ||
        (table->unbuilt.count > 0 &&
         !device_meshes_build(&table->context, table->unbuilt.at, table->unbuilt.count))) {
        return false;
    }
    return timing != LEVELS_SOON || table->background || start_background(table);
}

bool mesh_table_prepare(mesh_table *table, level_timing levels, dio_error *error) {
    table->frame++;
    for (size_t i = 0; i < table->reclustered.count; i++) {
        table->slots.at[table->reclustered.at[i]].entry.reclustered = false;
    }
    table->reclustered.count = table->unbuilt.count = 0;

    pool_for(table->context.workers, table->changed.count, hash_arrival, table);
    for (size_t i = 0; i < table->changed.count; i++) {
        if (!settle_arrival(table, table->changed.at[i], error)) {
            return false;
        }
    }
    table->changed.count = 0;
    return build_meshes(table, levels) || FAIL_MEMORY(error);
}

void mesh_table_withhold_levels(mesh_table *table, uint32_t slot, bool withheld) {
    table->slots.at[slot].without_levels = withheld;
}

bool mesh_table_reclustered(const mesh_table *table) {
    return table->reclustered.count > 0;
}

const mesh_entry *mesh_table_at(const mesh_table *table, uint32_t slot) {
    bool filled = slot < table->slots.count && table->slots.at[slot].entry.built;
    return filled ? &table->slots.at[slot].entry : NULL;
}
