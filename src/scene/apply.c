// Applies each operation in place, and has the tables' journals undo them all if one fails.
#include "base/error.h"
#include "image/image.h"
#include "scene/clips.h"
#include "scene/columns.h"
#include "scene/hierarchy.h"
#include "scene/interpolation.h"
#include "scene/layer_plan.h"
#include "scene/lifetime.h"
#include "scene/patches.h"
#include "scene/programs.h"
#include "text/font.h"

typedef struct transaction {
    scene *state;
    bool has_cleared;
    uint32_t cleared_at[KIND_COUNT]; // The length of each journal at the last clear.
    patch_journal patches;
    program_journal programs;
    dio_error *error;
} transaction;

static bool set_texture(scene *state, const operation *change, dio_error *error) {
    const dio_texture_data *texture = change->record;
    dio_image header;
    if (texture->format == DIO_TEXTURE_FORMAT_FILE &&
        !image_probe(texture->bytes, texture->byte_count, &header, error)) {
        return FAIL_AT(error, "%s", *texture->name ? texture->name : "bytes");
    }
    return set_entry(state, change, KIND_TEXTURE, error);
}

static bool set_font(scene *state, const operation *change, dio_error *error) {
    const dio_font_data *data = change->record;
    if (!font_check(data->bytes, data->byte_count, error)) {
        return FAIL_AT(error, "%s", *data->name ? data->name : "bytes");
    }
    return set_entry(state, change, KIND_FONT, error);
}

static const char *noun_of(entry_ref ref) {
    return ref ? entry_kinds[ref_kind(ref)].noun : "nothing";
}

static subject_kind subject_of(entry_ref ref) {
    return ref ? operation_types[entry_kinds[ref_kind(ref)].set_by].subject : SUBJECT_NONE;
}

static bool release(scene *state, uint64_t id, dio_error *error) {
    entry_ref ref = find_entry(state, id);
    if (subject_of(ref) != SUBJECT_HANDLE) {
        return FAIL(error, DIO_BAD_KEY, "the id names %s, and must name a resource", noun_of(ref));
    }
    if (entry_at(state, ref)->released) {
        return FAIL(error, DIO_BAD_KEY, "the handle has been released already");
    }
    release_resource(state, ref);
    return true;
}

static bool check_key(const scene *state, dio_key key, dio_error *error) {
    entry_ref ref = find_entry(state, key);
    if (subject_of(ref) != SUBJECT_KEY) {
        return FAIL(error, DIO_BAD_KEY,
                    "the key names %s, and must name an instance, a light, a playback or layers",
                    noun_of(ref));
    }
    return true;
}

static bool remove_key(scene *state, dio_key key, dio_error *error) {
    if (!check_key(state, key, error)) {
        return false;
    }
    remove_entry(state, find_entry(state, key));
    return true;
}

static bool set_environment(scene *state, const dio_environment *after, dio_error *error) {
    dio_environment before = state->settings.environment;
    state->settings.environment = *after;
    return replace_uses(state, &environment_type, &before, after, error);
}

// After one clear, whatever lives was journalled since, so many clears cost no more than one.
static void clear(transaction *work) {
    scene *state = work->state;
    for (entry_kind kind = 0; kind < KIND_COUNT; kind++) {
        const table *slots = &state->tables[kind];
        const slot_list *journal = &slots->lists[LIST_SAVED];
        uint32_t end = work->has_cleared ? journal->count : slots->count.slots;
        for (uint32_t i = work->cleared_at[kind]; i < end; i++) {
            uint32_t slot = work->has_cleared ? journal->at[i] : i;
            if (slots->entries[slot].id) {
                erase_entry(state, ref_of(kind, slot));
            }
        }
        work->cleared_at[kind] = journal->count;
    }
    work->has_cleared = true;
    uint64_t cuts = state->settings.cuts;
    state->settings = initial_settings();
    state->settings.cuts = cuts + 1;
    state->settings.changes_3d = true;
}

// The operations that name no entry.
static bool apply_to_whole(transaction *work, const operation *change) {
    scene *state = work->state;
    switch (change->code) {
    case OP_SET_CURSOR:
        state->settings.cursor = *(const dio_cursor *)change->record;
        break;
    case OP_SET_CAMERA:
        return set_camera(state, change->record, work->error);
    case OP_SET_ENVIRONMENT:
        return set_environment(state, change->record, work->error);
    case OP_SET_EFFECTS:
        state->settings.effects = *(const dio_effects *)change->record;
        break;
    case OP_TICK:
        state->settings.time = ((const dio_tick_data *)change->record)->time;
        break;
    case OP_SNAP_CAMERA:
        state->settings.cuts++;
        break;
    case OP_CLEAR:
        clear(work);
        break;
    default:
        break;
    }
    return true;
}

static bool apply_operation(transaction *work, const operation *change) {
    scene *state = work->state;
    dio_error *error = work->error;
    state->settings.changes_3d |= change->code != OP_SET_LAYERS && change->code != OP_SET_FONT;
    switch (change->code) {
    case OP_SET_TEXTURE:
        return set_texture(state, change, error) &&
               patches_note_reset(state, &work->patches, change->id, error);
    case OP_UPDATE_TEXTURE:
        return patches_note_update(state, &work->patches, change, error);
    case OP_SET_FONT:
        return set_font(state, change, error);
    case OP_SET_LAYERS:
        return set_entry(state, change, KIND_LAYERS, error);
    case OP_SET_MATERIAL:
        return set_entry(state, change, KIND_MATERIAL, error);
    case OP_SET_MESH:
        return set_entry(state, change, KIND_MESH, error);
    case OP_SET_SKIN:
        return set_entry(state, change, KIND_SKIN, error);
    case OP_SET_STYLES:
        return set_entry(state, change, KIND_STYLES, error);
    case OP_SET_SPLATS:
        return set_entry(state, change, KIND_SPLATS, error);
    case OP_SET_FLAME:
        return set_entry(state, change, KIND_FLAME, error);
    case OP_SET_VOLUME:
        return set_entry(state, change, KIND_VOLUME, error);
    case OP_SET_HEIGHT_FIELD:
        return set_entry(state, change, KIND_HEIGHTS, error);
    case OP_SET_TUBES:
        return set_entry(state, change, KIND_TUBES, error) &&
               columns_reserve(state, change->id, error);
    case OP_UPDATE_TUBES:
        return columns_check(state, change, error);
    case OP_SET_CLIP:
        return set_clip(state, change, error);
    case OP_RELEASE:
        return release(state, change->id, error);
    case OP_SET_INSTANCE:
        return set_instance(state, change, error);
    case OP_SET_LIGHT:
        return set_carried(state, change, KIND_LIGHT, ((const dio_light *)change->record)->parent,
                           error);
    case OP_SET_SHADER:
        return programs_check_shader(state, change, error) &&
               set_entry(state, change, KIND_SHADER, error);
    case OP_SET_BUFFER:
        return set_entry(state, change, KIND_BUFFER, error);
    case OP_UPDATE_BUFFER:
        return programs_check_update(state, change, error);
    case OP_SET_PLAN:
        return set_carried(state, change, KIND_PLAN,
                           ((const dio_render_plan *)change->record)->parent, error) &&
               programs_check_plan(state, change->record, error);
    case OP_PLAY:
        return set_playback(state, change, error);
    case OP_REMOVE:
        return remove_key(state, change->id, error);
    case OP_MOVE:
        return move_instance(state, change->id, change->record, error);
    case OP_MOVE_MANY:
        return move_instances(state, change->record, error);
    case OP_SNAP:
        return check_key(state, change->id, error);
    default:
        return apply_to_whole(work, change);
    }
}

static void roll_back(transaction *work, const settings *before) {
    scene *state = work->state;
    state->settings = *before;
    patches_abandon(&work->patches);
    programs_abandon(&work->programs);
    columns_abandon(state);
    for (entry_kind kind = 0; kind < KIND_COUNT; kind++) {
        table_withdraw_ids(&state->tables[kind], ids_of_kind(state, kind));
    }
    for (entry_kind kind = 0; kind < KIND_COUNT; kind++) {
        table_restore(&state->tables[kind], ids_of_kind(state, kind), ref_of(kind, 0));
    }
}

bool scene_apply(scene *state, const dio_batch *batch, dio_error *error) {
    if (!batch_is_sound(batch, error)) {
        return false;
    }
    transaction work = {.state = state, .error = error};
    settings before = state->settings;
    size_t count = 0;
    const operation *operations = batch_operations(batch, &count);
    for (size_t i = 0; i < count; i++) {
        if (!apply_operation(&work, &operations[i])) {
            roll_back(&work, &before);
            return operation_fail_at(operations[i].code, operations[i].id, error);
        }
    }
    if (!programs_prepare(state, &work.programs, error) || !layer_plan_update(state, error)) {
        roll_back(&work, &before);
        return false;
    }
    patches_commit(state, &work.patches);
    programs_commit(state, &work.programs, batch);
    columns_commit(state, batch);
    interpolation_record(state, &before, batch);
    for (entry_kind kind = 0; kind < KIND_COUNT; kind++) {
        table_commit(&state->tables[kind]);
    }
    state->revision++;
    return true;
}
