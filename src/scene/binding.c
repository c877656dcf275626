#include "scene/binding.h"

#include "base/blob.h"
#include "stream/record.h"

static const dio_clip_data *clip_played_in(const scene *state, uint32_t slot) {
    const entry *playback = entry_at(state, ref_of(KIND_PLAYBACK, slot));
    return playback->id ? entry_at(state, playback->parent)->record : NULL;
}

static bool is_current(const scene *state, const animator *player) {
    if (!player->is_bound || player->playbacks.count != state->tables[KIND_PLAYBACK].count.slots ||
        (player->has_missing_targets && player->bound_serial != state->serial)) {
        return false;
    }
    for (uint32_t slot = 0; slot < player->playbacks.count; slot++) {
        if (player->playbacks.at[slot].clip != clip_played_in(state, slot)) {
            return false;
        }
    }
    for (size_t i = 0; i < player->targets.count; i++) {
        if (entry_at(state, player->targets.at[i].ref)->serial != player->targets.at[i].serial) {
            return false;
        }
    }
    return true;
}

static void empty(animator *player) {
    for (size_t i = 0; i < player->playbacks.count; i++) {
        blob_release(player->playbacks.at[i].clip);
    }
    for (size_t i = 0; i < player->targets.count; i++) {
        free(player->targets.at[i].record);
    }
    player->playbacks.count = player->tracks.count = 0;
    player->properties.count = player->targets.count = 0;
    player->is_bound = player->has_missing_targets = false;
}

void animator_free(animator *player) {
    if (player) {
        empty(player);
        ARRAY_FREE(player->playbacks);
        ARRAY_FREE(player->tracks);
        ARRAY_FREE(player->properties);
        ARRAY_FREE(player->targets);
        free(player);
    }
}

static const record_type *animated_type(entry_ref ref) {
    entry_kind kind = ref_kind(ref);
    bool can_be_driven = kind == KIND_INSTANCE || kind == KIND_LIGHT || kind == KIND_MATERIAL;
    return can_be_driven ? operation_types[entry_kinds[kind].set_by].record : NULL;
}

typedef struct binder {
    const scene *state;
    animator *player;
    id_map targets;    // From an entry's ref.
    id_map properties; // From a ref and a field's offset.
} binder;

// These two add what is not there yet, and give NULL if memory ran out.
static driven_entry *find_target(binder *work, entry_ref ref) {
    animator *player = work->player;
    uint32_t index = id_map_get(&work->targets, ref);
    if (index == ID_MAP_ABSENT) {
        index = (uint32_t)player->targets.count;
        driven_entry added = {.ref = ref, .serial = entry_at(work->state, ref)->serial};
        added.only_placed = true;
        if (!ARRAY_PUSH(player->targets, added) || !id_map_put(&work->targets, ref, index)) {
            return NULL;
        }
    }
    return &player->targets.at[index];
}

static property *find_property(binder *work, entry_ref ref, const record_field *field,
                               uint32_t offset) {
    animator *player = work->player;
    uint64_t name = (uint64_t)ref << 32 | (offset + 1);
    uint32_t index = id_map_get(&work->properties, name);
    if (index == ID_MAP_ABSENT) {
        index = (uint32_t)player->properties.count;
        property added = {
            .field = field,
            .offset = offset,
            .target = SCENE_NONE,
            .first_track = SCENE_NONE,
            .is_rotation = field->width == 4 && strcmp(field->name, "rotation") == 0,
            .is_placement = ref_kind(ref) == KIND_INSTANCE &&
                            offset >= offsetof(dio_instance, position) &&
                            offset <= offsetof(dio_instance, scale),
        };
        if (!ARRAY_PUSH(player->properties, added) || !id_map_put(&work->properties, name, index)) {
            return NULL;
        }
    }
    return &player->properties.at[index];
}

static bool bind_channel(binder *work, uint32_t playback, const dio_channel *channel) {
    animator *player = work->player;
    entry_ref ref = find_entry(work->state, channel->target);
    const record_type *type = channel->target ? animated_type(ref) : &camera_type;
    uint32_t offset = 0;
    const record_field *field = type ? channel_field(channel, type, &offset) : NULL;
    if (!field) {
        player->has_missing_targets = true;
        return true;
    }
    property *driven = find_property(work, ref, field, offset);
    driven_entry *target = ref ? find_target(work, ref) : NULL;
    if (!driven || (ref && !target)) {
        return false;
    }
    track added = {channel, playback, channel_width(channel), 0, driven->first_track};
    driven->first_track = (uint32_t)player->tracks.count;
    if (target) {
        driven->target = (uint32_t)(target - player->targets.at);
        target->only_placed = target->only_placed && driven->is_placement;
        target->morph_count = MAX(target->morph_count, field->is_array ? added.width : 0);
    }
    return ARRAY_PUSH(player->tracks, added);
}

static bool bind_playback(binder *work, uint32_t slot) {
    playing_clip *playing = &work->player->playbacks.at[slot];
    playing->clip = blob_retain(clip_played_in(work->state, slot));
    for (uint32_t i = 0; playing->clip && i < playing->clip->channel_count; i++) {
        const dio_channel *channel = &playing->clip->channels[i];
        playing->duration = MAX(playing->duration, channel->times[channel->time_count - 1]);
        if (!bind_channel(work, slot, channel)) {
            return false;
        }
    }
    return true;
}

bool binding_update(scene *state, animator *player) {
    if (is_current(state, player)) {
        return true;
    }
    for (size_t i = 0; i < player->targets.count; i++) {
        const driven_entry *target = &player->targets.at[i];
        ((derived *)derived_at(state, target->ref))->animated = NULL;
        make_pending(state, target->ref, !target->only_placed);
    }
    empty(player);
    binder work = {.state = state, .player = player};
    bool bound = ARRAY_RESIZE(player->playbacks, state->tables[KIND_PLAYBACK].count.slots);
    for (uint32_t slot = 0; bound && slot < player->playbacks.count; slot++) {
        bound = bind_playback(&work, slot);
    }
    id_map_free(&work.targets);
    id_map_free(&work.properties);
    player->is_bound = bound;
    player->bound_serial = state->serial;
    return bound;
}
