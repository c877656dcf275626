#include "render/fields/solid_fields.h"

#include "base/blob.h"
#include "base/error.h"
#include "render/fields/heights/tiles.h"
#include "render/fields/tubes/tubes.h"

// An instance that shows a field. It holds the blobs.
typedef struct carrier {
    uint32_t slot;
    affine world;
    bool visible;
    const dio_height_data *heights;
    const dio_texture_data *image;
    uint32_t image_slot;
    uint64_t image_revision;
    const dio_tube_field *tubes;
    bool is_stale; // One of those was replaced since the pieces were made.
    relief land;
    tube_rack rack;
    piece_set pieces;
} carrier;

struct solid_fields {
    piece_works works;
    ARRAY(carrier) carriers;
    id_map by_slot; // From the slot plus 1.
    double time;
};

solid_fields *solid_fields_new(const render_context *context) {
    solid_fields *state = calloc(1, sizeof *state);
    if (state) {
        state->works.context = context;
    }
    return state;
}

static void free_carrier(const solid_fields *state, carrier *kept) {
    piece_set_clear(&kept->pieces, state->works.context->device);
    relief_free(&kept->land);
    tubes_free(&kept->rack);
    blob_release(kept->heights);
    blob_release(kept->image);
    blob_release(kept->tubes);
}

void solid_fields_free(solid_fields *state) {
    if (!state) {
        return;
    }
    for (size_t i = 0; i < state->carriers.count; i++) {
        free_carrier(state, &state->carriers.at[i]);
    }
    ARRAY_FREE(state->carriers);
    id_map_free(&state->by_slot);
    free(state);
}

static const void *exchange(carrier *kept, const void *held, const void *blob) {
    kept->is_stale |= blob != held;
    blob_retain(blob);
    blob_release(held);
    return blob;
}

static bool sync_carrier(carrier *kept, const scene *source, const scene_instance *shown) {
    const dio_instance *record = scene_instance_record(source, kept->slot);
    const dio_height_data *heights = scene_height_field_of(source, record->height_field.id);
    kept->world = shown->world;
    kept->visible = shown->visible;
    kept->image_slot = heights ? scene_slot_of(source, heights->image.id) : SCENE_NONE;
    kept->heights = exchange(kept, kept->heights, heights);
    kept->image = exchange(kept, kept->image, scene_texture_at(source, kept->image_slot));
    kept->tubes = exchange(kept, kept->tubes, scene_tube_field_of(source, record->tubes.id));
    return !kept->tubes ||
           tubes_sync(&kept->rack, kept->tubes, scene_columns_of(source, record->tubes.id));
}

static bool add_carriers(solid_fields *state, const scene *source) {
    scene_changes changes = scene_changed(source, SCENE_INSTANCES);
    bool ok = true;
    for (size_t i = 0; ok && i < changes.count; i++) {
        uint32_t slot = changes.slots[i];
        const scene_instance *shown = scene_instance_at(source, slot);
        if (!shown || !shown->has_pieces) {
            continue;
        }
        if (id_map_get(&state->by_slot, slot + 1) == ID_MAP_ABSENT) {
            ok = id_map_put(&state->by_slot, slot + 1, 0) &&
                 ARRAY_PUSH(state->carriers, (carrier){.slot = slot});
        }
    }
    return ok;
}

bool solid_fields_sync(solid_fields *state, const scene *source) {
    state->time = scene_time(source);
    bool ok = !scene_has_solid_fields(source) || add_carriers(state, source);
    size_t count = 0;
    for (size_t i = 0; i < state->carriers.count; i++) {
        carrier *kept = &state->carriers.at[i];
        const scene_instance *shown = scene_instance_at(source, kept->slot);
        if (shown && shown->has_pieces) {
            ok = ok && sync_carrier(kept, source, shown);
            state->carriers.at[count++] = *kept;
        } else {
            id_map_remove(&state->by_slot, kept->slot + 1);
            free_carrier(state, kept);
        }
    }
    state->carriers.count = count;
    return ok;
}

static bool update_pieces(solid_fields *state, carrier *kept, const field_sight *sight,
                          const flat_layers *layers, dio_error *error) {
    uint64_t revision = 0;
    const dio_texture_data *repainted =
        kept->image ? flat_layers_texels(layers, kept->image_slot, &revision) : NULL;
    if (kept->is_stale || revision != kept->image_revision) {
        kept->is_stale = false;
        kept->image_revision = revision;
        piece_set_clear(&kept->pieces, state->works.context->device);
        if (kept->heights &&
            !relief_build(&kept->land, kept->heights, repainted ? repainted : kept->image, error)) {
            return false;
        }
    }
    kept->land.time = state->time;
    return kept->heights ? tiles_update(&kept->pieces, &state->works, &kept->land, sight, error)
                         : tubes_update(&kept->pieces, &state->works, &kept->rack, sight, error);
}

bool solid_fields_prepare(solid_fields *state, const viewpoint *place, const lens *optics,
                          const flat_layers *layers, geometry *shapes, dio_error *error) {
    for (size_t i = 0; i < state->carriers.count; i++) {
        carrier *kept = &state->carriers.at[i];
        piece_set *set = &kept->pieces;
        field_sight sight = {*place, *optics, kept->world};
        if (kept->visible && !update_pieces(state, kept, &sight, layers, error)) {
            return false;
        }
        if (!geometry_set_pieces(shapes, kept->slot, set->pieces.at, (uint32_t)set->pieces.count,
                                 set->changed)) {
            return FAIL_MEMORY(error);
        }
        set->changed = false;
    }
    return true;
}

void solid_fields_count(const solid_fields *state, dio_stats *stats) {
    for (size_t i = 0; i < state->carriers.count; i++) {
        const carrier *kept = &state->carriers.at[i];
        if (kept->tubes && kept->visible) {
            tubes_count(&kept->rack, stats);
        }
    }
}
