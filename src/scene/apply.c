// Applies each operation in place, and has the tables' journals undo them all if one fails.
#include <inttypes.h>

#include "base/error.h"
#include "image/image.h"
#include "scene/field_store.h"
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

// Adds or replaces the entry, and gives it the operation's record. Zero on failure.
static entry_ref set_entry(scene *state, const operation *change, entry_kind kind,
                           dio_error *error) {
    entry_ref ref = open_entry(state, change->id, kind, error);
    if (!ref || !replace_uses(state, operation_types[change->code].record,
                              entry_at(state, ref)->record, change->record, error)) {
        return 0;
    }
    edit_entry(state, ref)->record = change->record;
    return ref;
}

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

static bool set_clip(scene *state, const operation *change, dio_error *error) {
    const dio_clip_data *data = change->record;
    entry_ref clip = set_entry(state, change, KIND_CLIP, error);
    entry_ref family = clip && data->root ? open_entry(state, data->root, KIND_FAMILY, error) : 0;
    if (!clip || (data->root && !family)) {
        return false;
    }
    set_parent(state, clip, family);
    return true;
}

static bool find_parent(const scene *state, dio_key key, entry_ref *parent, dio_error *error) {
    *parent = key ? require_entry(state, key, KIND_INSTANCE, "parent", error) : 0;
    return *parent || !key;
}

static bool check_no_cycle(const scene *state, entry_ref child, entry_ref parent,
                           dio_error *error) {
    const entry *moved = entry_at(state, child);
    entry_ref above = parent;
    while (moved->first_child && above && entry_at(state, above)->depth > moved->depth) {
        above = entry_at(state, above)->parent;
    }
    return above != child ||
           FAIL(error, DIO_CYCLE, "parent %" PRIu64 " is the instance itself, or is carried by it",
                entry_at(state, parent)->id);
}

// The entry after `ref` in a walk of the tree under `root` that takes parents first.
static entry_ref next_in_tree(const scene *state, entry_ref ref, entry_ref root) {
    if (entry_at(state, ref)->first_child) {
        return entry_at(state, ref)->first_child;
    }
    while (ref != root && !entry_at(state, ref)->next) {
        ref = entry_at(state, ref)->parent;
    }
    return ref == root ? 0 : entry_at(state, ref)->next;
}

static bool update_depths(scene *state, entry_ref root, dio_error *error) {
    for (entry_ref ref = root; ref; ref = next_in_tree(state, ref, root)) {
        const entry *below = entry_at(state, ref);
        if (ref_kind(ref) != KIND_INSTANCE) {
            continue;
        }
        int depth = below->parent ? entry_at(state, below->parent)->depth + 1 : 0;
        if (depth == below->depth) {
            break;
        }
        if (depth > LIMIT_PARENT_DEPTH) {
            return FAIL(error, DIO_PAST_LIMIT,
                        "parent: instance %" PRIu64 " would be past the limit of %d ancestors",
                        below->id, LIMIT_PARENT_DEPTH);
        }
        edit_entry(state, ref)->depth = (uint16_t)depth;
    }
    return true;
}

// Any part may be NULL.
static void place(entry *instance, const double *position, const float *rotation,
                  const float *scale) {
    dio_transform *placement = &instance->placement;
    if (position) {
        memcpy(placement->position, position, sizeof placement->position);
    }
    if (rotation) {
        memcpy(placement->rotation, rotation, sizeof placement->rotation);
    }
    if (scale) {
        memcpy(placement->scale, scale, sizeof placement->scale);
    }
}

static bool set_instance(scene *state, const operation *change, dio_error *error) {
    const dio_instance *data = change->record;
    entry_ref ref = set_entry(state, change, KIND_INSTANCE, error);
    entry_ref parent = 0;
    if (!ref || !find_parent(state, data->parent, &parent, error) ||
        (data->sdf.id && !programs_check_sdf(state, data->sdf, error))) {
        return false;
    }
    place(edit_entry(state, ref), data->position, data->rotation, data->scale);
    if (parent == entry_at(state, ref)->parent) {
        return true;
    }
    if (!check_no_cycle(state, ref, parent, error)) {
        return false;
    }
    set_parent(state, ref, parent);
    return update_depths(state, ref, error);
}

// For what an instance carries, and carries nothing itself.
static bool set_carried(scene *state, const operation *change, entry_kind kind, dio_key carrier,
                        dio_error *error) {
    entry_ref ref = set_entry(state, change, kind, error);
    entry_ref parent = 0;
    if (!ref || !find_parent(state, carrier, &parent, error)) {
        return false;
    }
    set_parent(state, ref, parent);
    return true;
}

// Keeps the newer of `*best` and the candidate, if that can be played by this name.
static void consider_clip(const scene *state, entry_ref candidate, const char *name,
                          entry_ref playing, entry_ref *best) {
    const entry *clip = entry_at(state, candidate);
    if (clip->id && (!clip->released || candidate == playing) &&
        (!*best || clip->serial > entry_at(state, *best)->serial) &&
        strcmp(((const dio_clip_data *)clip->record)->name, name) == 0) {
        *best = candidate;
    }
}

static entry_ref find_named_clip(const scene *state, const dio_playback *data, entry_ref playing,
                                 dio_error *error) {
    entry_ref best = 0;
    entry_ref family = ref_in(&state->families, data->root);
    entry_ref clip = family ? entry_at(state, family)->first_child : 0;
    for (; clip; clip = entry_at(state, clip)->next) {
        consider_clip(state, clip, data->name, playing, &best);
    }
    for (uint32_t slot = 0; !data->root && slot < state->tables[KIND_CLIP].count.slots; slot++) {
        consider_clip(state, ref_of(KIND_CLIP, slot), data->name, playing, &best);
    }
    if (!best) {
        error_set(error, DIO_BAD_KEY, "name is \"%.200s\", but no clip%s has that name", data->name,
                  data->root ? " of that root" : "");
    }
    return best;
}

static bool play(scene *state, const operation *change, dio_error *error) {
    const dio_playback *data = change->record;
    entry_ref ref = open_entry(state, change->id, KIND_PLAYBACK, error);
    if (!ref) {
        return false;
    }
    entry_ref playing = entry_at(state, ref)->parent;
    entry_ref clip = data->clip.id ? require_entry(state, data->clip.id, KIND_CLIP, "clip", error)
                                   : find_named_clip(state, data, playing, error);
    if (!clip) {
        return false;
    }
    if (clip != playing && entry_at(state, clip)->released) {
        return FAIL(error, DIO_BAD_KEY, "clip %" PRIu64 " has been released", data->clip.id);
    }
    edit_entry(state, ref)->record = data;
    set_parent(state, ref, clip);
    return true;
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

static bool move(scene *state, dio_key key, const dio_transform *to, dio_error *error) {
    entry_ref ref = require_entry(state, key, KIND_INSTANCE, "key", error);
    if (ref) {
        edit_entry(state, ref)->placement = *to;
    }
    return ref;
}

static bool move_many(scene *state, const dio_moves *moves, dio_error *error) {
    // Programs mostly list instances in the order they made them, which spares the look-up.
    const table *instances = &state->tables[KIND_INSTANCE];
    uint32_t next = 0;
    for (size_t i = 0; i < moves->count; i++) {
        dio_key key = moves->keys[i];
        entry_ref ref = next < instances->count.slots && instances->entries[next].id == key
                            ? ref_of(KIND_INSTANCE, next)
                            : require_entry(state, key, KIND_INSTANCE, "key", error);
        if (!ref) {
            return FAIL_AT(error, "keys[%zu]", i);
        }
        next = ref_slot(ref) + 1;
        place(edit_entry(state, ref), moves->positions ? moves->positions + 3 * i : NULL,
              moves->rotations ? moves->rotations + 4 * i : NULL,
              moves->scales ? moves->scales + 3 * i : NULL);
    }
    return true;
}

static bool set_camera(scene *state, const dio_camera *camera, dio_error *error) {
    entry_ref parent = 0;
    state->settings.has_camera = true;
    state->settings.camera = *camera;
    return find_parent(state, camera->parent, &parent, error);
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
        return play(state, change, error);
    case OP_REMOVE:
        return remove_key(state, change->id, error);
    case OP_MOVE:
        return move(state, change->id, change->record, error);
    case OP_MOVE_MANY:
        return move_many(state, change->record, error);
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
