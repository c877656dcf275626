// Takes the scene's changes, and queues the instances whose items are out of date.
#include "base/error.h"
#include "render/geometry/instances.h"

geometry *geometry_new(const render_context *context) {
    geometry *state = calloc(1, sizeof *state);
    if (!state) {
        return NULL;
    }
    state->context = *context;
    state->meshes = mesh_table_new(context);
    state->items = item_store_new(context);
    if (!state->meshes || !state->items) {
        geometry_free(state);
        return NULL;
    }
    return state;
}

void geometry_free(geometry *state) {
    if (!state) {
        return;
    }
    for (size_t i = 0; i < state->instances.count; i++) {
        pose_free(state->context.device, state->instances.at[i].pose);
        free(state->instances.at[i].manner);
    }
    for (size_t i = 0; i < state->generated.count; i++) {
        generated_free(&state->generated.at[i], state->context.device);
    }
    mesh_table_free(state->meshes);
    item_store_free(state->items);
    pose_queue_free(&state->poses);
    wardrobe_free(&state->dresses, state->context.device);
    gpu_buffer_free(state->context.device, state->history);
    ARRAY_FREE(state->instances);
    ARRAY_FREE(state->generated);
    ARRAY_FREE(state->queued);
    ARRAY_FREE(state->has_new_traits);
    free(state);
}

bool geometry_enqueue(geometry *state, uint32_t slot) {
    instance *kept = &state->instances.at[slot];
    kept->queued = kept->queued || ARRAY_PUSH(state->queued, slot);
    return kept->queued;
}

static bool sync_manner(geometry *state, uint32_t slot, const scene *source, bool is_plain) {
    instance *kept = &state->instances.at[slot];
    if (is_plain) {
        free(kept->manner);
        kept->manner = NULL;
        return true;
    }
    kept->manner = kept->manner ? kept->manner : malloc(sizeof *kept->manner);
    if (!kept->manner ||
        !manner_take(kept->manner, scene_instance_record(source, slot), &state->dresses, slot)) {
        return false;
    }
    kept->manner->world = kept->world;
    kept->manner->part_per_view &= kept->mesh != SCENE_NONE;
    state->any_follow_view |= manner_follows_view(kept->manner);
    return true;
}

static bool sync_instance(geometry *state, uint32_t slot, const scene *source) {
    const scene_instance *given = scene_instance_at(source, slot);
    bool present = given && (given->mesh != SCENE_NONE || given->has_pieces);
    if (slot >= state->instances.count && !present) {
        return true;
    }
    if (slot >= state->instances.count && !ARRAY_RESIZE(state->instances, (size_t)slot + 1)) {
        return false;
    }
    instance *kept = &state->instances.at[slot];
    uint32_t mesh_before = kept->present ? kept->mesh : SCENE_NONE;
    uint32_t mesh = present ? given->mesh : SCENE_NONE;
    if (mesh != mesh_before) {
        mesh_table_move_use(state->meshes, mesh_before, mesh);
    }
    if (!present) {
        bool was_present = kept->present;
        kept->present = false;
        return !was_present || geometry_enqueue(state, slot);
    }
    bool same = kept->present && kept->key == given->key;
    kept->replaced |= !same;
    kept->changed_in = state->sync_count;
    kept->earlier_world = same ? kept->world : given->world;
    kept->earlier_vertices = same ? kept->vertices : 0;
    kept->world = given->world;
    kept->key = given->key;
    kept->label = given->label;
    kept->mesh = given->mesh;
    kept->material = given->material;
    kept->present = true;
    kept->visible = given->visible;
    kept->casts_shadow = given->casts_shadow;
    return sync_manner(state, slot, source, given->is_plain) && pose_sync(&kept->pose, given) &&
           geometry_enqueue(state, slot);
}

static bool note_new_traits(geometry *state, const materials *all_materials) {
    size_t count = 0;
    const uint32_t *indices = materials_with_new_traits(all_materials, &count);
    for (size_t i = 0; i < count; i++) {
        if (!item_store_uses_material(state->items, indices[i])) {
            continue;
        }
        if (indices[i] >= state->has_new_traits.count &&
            !ARRAY_RESIZE(state->has_new_traits, (size_t)indices[i] + 1)) {
            return false;
        }
        state->has_new_traits.at[indices[i]] = state->any_new_traits = true;
    }
    return true;
}

bool geometry_sync(geometry *state, const scene *source, const materials *all_materials) {
    state->sync_count++;
    if (!mesh_table_sync(state->meshes, source)) {
        return false;
    }
    scene_changes changes = scene_changed(source, SCENE_INSTANCES);
    for (size_t i = 0; i < changes.count; i++) {
        if (!sync_instance(state, changes.slots[i], source)) {
            return false;
        }
    }
    return note_new_traits(state, all_materials);
}

bool geometry_face(geometry *state, const viewpoint *place) {
    const viewpoint *last = &state->place;
    bool same = affine_equal(&(affine){place->right, place->down, place->forward, place->eye},
                             &(affine){last->right, last->down, last->forward, last->eye});
    state->place = *place;
    bool ok = true;
    for (uint32_t slot = 0; ok && !same && state->any_follow_view && slot < state->instances.count;
         slot++) {
        const instance *kept = &state->instances.at[slot];
        if (kept->present && kept->manner && manner_follows_view(kept->manner)) {
            ok = geometry_enqueue(state, slot);
        }
    }
    return ok;
}

bool geometry_set_pieces(geometry *state, uint32_t slot, const piece *pieces, uint32_t count,
                         bool changed) {
    instance *kept = &state->instances.at[slot];
    kept->pieces = pieces;
    kept->piece_count = count;
    kept->mesh_identity = changed ? 0 : kept->mesh_identity;
    return !changed || geometry_enqueue(state, slot);
}

// Queues the instances that the scene did not change, but whose material or clusters did.
static bool enqueue_dependants(geometry *state) {
    const item_table *table = item_store_table(state->items);
    bool ok = true;
    for (uint32_t item = 0; ok && state->any_new_traits && item < table->count; item++) {
        uint32_t material = table->host_items[item].material;
        if (table->host_extents[item].flags & ITEM_VISIBLE &&
            material < state->has_new_traits.count && state->has_new_traits.at[material]) {
            item_store_disturb(state->items, item);
            ok = geometry_enqueue(state, item_store_owner(state->items, item)->instance);
        }
    }
    state->any_new_traits = false;
    state->has_new_traits.count = 0;

    size_t count = mesh_table_reclustered(state->meshes) ? state->instances.count : 0;
    for (uint32_t slot = 0; ok && slot < count; slot++) {
        const instance *kept = &state->instances.at[slot];
        const mesh_entry *mesh = kept->present ? mesh_table_at(state->meshes, kept->mesh) : NULL;
        if (mesh && mesh->reclustered) {
            ok = geometry_enqueue(state, slot);
        }
    }
    return ok;
}

bool geometry_prepare(geometry *state, const materials *all_materials, level_timing levels,
                      dio_error *error) {
    gpu *device = state->context.device;
    disturbance_clear(item_store_disturbance(state->items));
    if (!mesh_table_prepare(state->meshes, levels, error)) {
        return false;
    }
    bool uploaded = false;
    bool generating = false;
    if (!geometry_prepare_generated(state, &generating) || !enqueue_dependants(state) ||
        !geometry_update_queued(state, all_materials) ||
        !wardrobe_prepare(&state->dresses, device) || !item_store_flush(state->items, &uploaded)) {
        return FAIL_MEMORY(error);
    }
    bool posing = state->poses.jobs.count > 0;
    if (uploaded || posing) {
        gpu_barrier(device);
    }
    if (posing && !pose_queue_record(&state->poses, device)) {
        return FAIL_MEMORY(error);
    }
    return !(posing || generating) || !state->context.on_host || gpu_wait(device, error);
}
