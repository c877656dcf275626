#include "scene/animation.h"

#include <float.h>

#include "scene/binding.h"
#include "scene/interpolation.h"
#include "scene/keyframes.h"

static void advance(playing_clip *playing, const dio_playback *playback, double now) {
    double elapsed = now - playback->start;
    double time = playback->time + playback->speed * elapsed;
    // A clip's very end shows its last keyframe, whose time is a float, and not yet its first
    // again.
    if (playback->loop && playing->duration > 0 && (float)time != (float)playing->duration) {
        time = fmod(time, playing->duration);
        time += time < 0 ? playing->duration : 0;
    }
    playing->time = isnan(time) ? 0 : time;
    double faded = playback->fade_time > 0 ? CLAMP(elapsed / playback->fade_time, 0, 1) : 1;
    playing->weight = (1 - faded) * playback->fade_from + faded * playback->weight;
}

// As it would be shown if no clip drove it.
static dio_instance undriven_instance(const scene *state, entry_ref ref) {
    dio_instance instance = stored_instance(entry_at(state, ref));
    interpolate_instance(state, ref, &instance);
    return instance;
}

// Starts a driven entry's copy again from what is stored.
static bool copy_stored(scene *state, driven_entry *target) {
    const entry *stored = entry_at(state, target->ref);
    entry_kind kind = ref_kind(target->ref);
    size_t size = operation_types[entry_kinds[kind].set_by].record->size;
    dio_instance instance =
        kind == KIND_INSTANCE ? undriven_instance(state, target->ref) : (dio_instance){0};
    uint32_t morph_count = MAX(instance.morph_count, target->morph_count);
    uint8_t *copy = calloc(1, size + morph_count * sizeof(float));
    if (!copy) {
        return false;
    }
    if (instance.morph_count) {
        memcpy(copy + size, instance.morph_weights, instance.morph_count * sizeof(float));
    }
    instance.morph_count = morph_count;
    instance.morph_weights = (const void *)(copy + size);
    memcpy(copy, kind == KIND_INSTANCE ? &instance : stored->record, size);
    if (kind == KIND_LIGHT) {
        interpolate_light(state, target->ref, (void *)copy);
    }
    free(target->record);
    target->record = copy;
    ((derived *)derived_at(state, target->ref))->animated = copy;
    make_pending(state, target->ref, !target->only_placed);
    return true;
}

static field_span values_of(const property *driven, const void *record) {
    const record_field *field = driven->field;
    field_span span =
        field_elements(field, (const uint8_t *)record + driven->offset - field->offset);
    span.count *= field->width;
    return span;
}

static void pad_with_zeros(double *value, size_t count, size_t width) {
    for (size_t i = count; i < width; i++) {
        value[i] = 0;
    }
}

static void read_stored(const scene *state, const property *driven, entry_ref ref, uint32_t width,
                        double *value) {
    const void *record = ref ? entry_at(state, ref)->record : &state->settings.camera;
    dio_instance instance;
    if (driven->is_placement) {
        instance = undriven_instance(state, ref);
        record = &instance;
    }
    field_span span = values_of(driven, record);
    for (size_t i = 0; i < span.count; i++) {
        if (driven->field->kind == FIELD_F64) {
            value[i] = ((const double *)span.at)[i];
        } else if (driven->field->kind == FIELD_F32) {
            value[i] = ((const float *)span.at)[i];
        } else {
            value[i] = span.at[i];
        }
    }
    pad_with_zeros(value, span.count, width);
}

// Curves may overshoot, so values are held to the field's range. True if any changed.
static bool write_values(const record_field *field, field_span span, const double *value) {
    double low = field->has_range ? field->low : -FLT_MAX;
    double high = field->has_range ? MIN(field->high, FLT_MAX) : FLT_MAX;
    bool changed = false;
    for (size_t i = 0; i < span.count; i++) {
        if (field->kind == FIELD_F32) {
            float held = (float)CLAMP(value[i], low, high);
            changed |= ((const float *)span.at)[i] != held;
            ((float *)span.at)[i] = held;
        } else if (field->kind == FIELD_F64) {
            changed |= ((const double *)span.at)[i] != value[i];
            ((double *)span.at)[i] = value[i];
        } else {
            changed |= ((const bool *)span.at)[i] != (value[i] >= 0.5);
            ((bool *)span.at)[i] = value[i] >= 0.5;
        }
    }
    return changed;
}

// Leaves the weighted mean of the property's tracks in `mix`, and gives the sum of their weights.
static double mix_tracks(const scene *state, animator *player, const property *driven,
                         uint32_t width) {
    double total = 0;
    for (uint32_t i = driven->first_track; i != SCENE_NONE; i = player->tracks.at[i].next) {
        track *source = &player->tracks.at[i];
        const playing_clip *playing = &player->playbacks.at[source->playback];
        dio_key parent = driven->target == SCENE_NONE ? source->channel->camera_parent : 0;
        if (playing->weight <= 0 || (parent && parent != state->settings.camera.parent)) {
            continue;
        }
        double *value = total > 0 ? player->sample : player->mix;
        keyframes_sample(source->channel, source->width, playing->time, driven->is_rotation,
                         &source->cursor, value);
        pad_with_zeros(value, source->width, width);
        total += playing->weight;
        if (value != player->mix) {
            keyframes_blend(player->mix, value, width, playing->weight / total,
                            driven->is_rotation);
        }
    }
    return total;
}

static void drive(scene *state, animator *player, const property *driven, dio_camera *camera) {
    bool is_camera = driven->target == SCENE_NONE;
    entry_ref ref = is_camera ? 0 : player->targets.at[driven->target].ref;
    field_span span =
        values_of(driven, is_camera ? camera : player->targets.at[driven->target].record);
    uint32_t width = (uint32_t)span.count;
    double weight = mix_tracks(state, player, driven, width);
    if (weight == 0) {
        read_stored(state, driven, ref, width, player->mix);
    } else if (weight < 1) {
        read_stored(state, driven, ref, width, player->sample);
        keyframes_blend(player->mix, player->sample, width, 1 - weight, driven->is_rotation);
    }
    if (write_values(driven->field, span, player->mix) && ref) {
        make_pending(state, ref, !driven->is_placement);
    }
}

bool animate(scene *state, dio_camera *camera) {
    if (!state->animator && state->tables[KIND_PLAYBACK].count.live) {
        state->animator = calloc(1, sizeof *state->animator);
    }
    animator *player = state->animator;
    if (!player) {
        return !state->tables[KIND_PLAYBACK].count.live;
    }
    if (!binding_update(state, player)) {
        return false;
    }
    for (size_t i = 0; i < player->targets.count; i++) {
        driven_entry *target = &player->targets.at[i];
        uint8_t marks = state->tables[ref_kind(target->ref)].marks[ref_slot(target->ref)];
        if ((!target->record || marks & 1 << LIST_PENDING) && !copy_stored(state, target)) {
            return false;
        }
    }
    for (uint32_t slot = 0; slot < player->playbacks.count; slot++) {
        const dio_playback *playback = entry_at(state, ref_of(KIND_PLAYBACK, slot))->record;
        if (playback) {
            dio_playback shown = *playback;
            interpolate_playback(state, ref_of(KIND_PLAYBACK, slot), &shown);
            advance(&player->playbacks.at[slot], &shown, interpolated_time(state));
        }
    }
    for (size_t i = 0; i < player->properties.count; i++) {
        drive(state, player, &player->properties.at[i], camera);
    }
    // Rules that a range cannot state.
    const dio_camera *stored = &state->settings.camera;
    camera->height = camera->height > 0 ? camera->height : stored->height;
    if (camera->intrinsics[0] <= 0 || camera->intrinsics[1] <= 0) {
        memcpy(camera->intrinsics, stored->intrinsics, sizeof camera->intrinsics);
    }
    return true;
}
