// Animations, each of which becomes a clip.
#include "base/text.h"
#include "base/vector.h"
#include "import/gltf/accessors.h"
#include "import/gltf/materials.h"
#include "import/gltf/nodes.h"
#include "import/gltf/pointers.h"

typedef struct clip_draft {
    arena memory;
    ARRAY(dio_channel) channels;
    double duration;
} clip_draft;

static bool read_times(gltf_document *file, const json_t *sampler, arena *memory,
                       dio_channel *channel) {
    const float *times =
        accessor_read_floats(file, gltf_find(sampler, "input"), 1, memory, &channel->time_count);
    for (uint32_t i = 1; times && i < channel->time_count; i++) {
        if (times[i] < times[i - 1]) {
            return FAIL_FILE(file, "keyframe %u comes at %g s, before the one at %g s", i, times[i],
                             times[i - 1]);
        }
    }
    channel->times = times;
    return times != NULL;
}

static bool read_values(gltf_document *file, const json_t *sampler, const channel_target *target,
                        arena *memory, dio_channel *channel) {
    uint32_t count = 0;
    float *values = accessor_read_floats(file, gltf_find(sampler, "output"), 0, memory, &count);
    if (!values) {
        return false;
    }
    uint64_t needed = (uint64_t)channel->time_count * target->width;
    needed *= channel->curve == DIO_CURVE_CUBIC ? 3 : 1;
    if (count != needed) {
        return FAIL_FILE(file, "it has %s numbers, and %s keyframes of %s need %s",
                         text_of_count(count).text, text_of_count(channel->time_count).text,
                         target->field, text_of_count(needed).text);
    }
    bool is_visibility = strcmp(target->field, "hidden") == 0;
    bool is_half_height = strcmp(target->field, "height") == 0;
    for (uint32_t i = 0; (is_visibility || is_half_height) && i < count; i++) {
        values[i] = is_visibility ? (float)(values[i] == 0) : 2 * values[i];
    }
    channel->values = values;
    channel->value_count = count;
    return true;
}

static bool read_sampler(gltf_document *file, const json_t *sampler, const channel_target *target,
                         arena *memory, dio_channel *channel) {
    static const char *const names[] = {"LINEAR", "STEP", "CUBICSPLINE", NULL};
    static const dio_curve curves[] = {DIO_CURVE_LINEAR, DIO_CURVE_STEP, DIO_CURVE_CUBIC};
    channel->curve = curves[gltf_choice(file, sampler, "interpolation", names)];
    return (read_times(file, sampler, memory, channel) || FAIL_AT(file->error, "input")) &&
           (read_values(file, sampler, target, memory, channel) || FAIL_AT(file->error, "output"));
}

static bool add_channel(gltf_document *file, clip_draft *draft, dio_channel channel,
                        uint64_t target, dio_key camera_parent) {
    channel.target = target;
    channel.camera_parent = camera_parent;
    return importer_spend(file->job, 1,
                          sizeof channel + sizeof(float) * ((uint64_t)channel.time_count +
                                                            channel.value_count)) &&
           (ARRAY_PUSH(draft->channels, channel) || FAIL_MEMORY(file->error));
}

// One thing in the file may be several in the scene, or none.
static bool add_channels(gltf_document *file, clip_draft *draft, const channel_target *target,
                         dio_channel channel) {
    const gltf_node *nodes = file->nodes;
    uint32_t index = target->index;
    bool added = true;
    if (target->list == GLTF_MATERIALS) {
        uint64_t material = file->materials[index].handle.id;
        added = !material || add_channel(file, draft, channel, material, 0);
    } else if (target->list == GLTF_LIGHTS) {
        for (uint32_t user = file->light_users[index]; added && user != GLTF_NONE;
             user = nodes[user].next_light_user) {
            added = add_channel(file, draft, channel, nodes[user].light, 0);
        }
    } else if (target->list == GLTF_CAMERAS) {
        for (uint32_t user = file->camera_users[index]; added && user != GLTF_NONE;
             user = nodes[user].next_camera_user) {
            added = add_channel(file, draft, channel, 0, node_key(file, user));
        }
    } else if (strcmp(target->field, "morph_weights") == 0) {
        for (uint32_t i = 0; added && i < nodes[index].copy_count; i++) {
            added = add_channel(file, draft, channel, nodes[index].first_copy + i, 0);
        }
    } else {
        added = add_channel(file, draft, channel, node_key(file, index), 0);
    }
    return added;
}

static bool read_channel(gltf_document *file, const json_t *object, const json_t *samplers,
                         clip_draft *draft) {
    channel_target target;
    uint32_t index = GLTF_NONE;
    if (!channel_target_read(file, gltf_find(object, "target"), &target) ||
        !gltf_size(file, object, "sampler", &index)) {
        return false;
    }
    if (target.width == 0) {
        return true;
    }
    if (index >= json_array_size(samplers)) {
        return FAIL_FILE(file, "it must name one of the animation's %zu samplers",
                         json_array_size(samplers));
    }
    dio_channel channel = {.field = arena_string(&draft->memory, target.field)};
    if (!channel.field) {
        return FAIL_MEMORY(file->error);
    }
    if (!read_sampler(file, json_array_get(samplers, index), &target, &draft->memory, &channel)) {
        return FAIL_AT(file->error, "sampler %u", index);
    }
    size_t before = draft->channels.count;
    if (channel.time_count > 0 && !add_channels(file, draft, &target, channel)) {
        return false;
    }
    if (draft->channels.count > before) {
        draft->duration = MAX(draft->duration, channel.times[channel.time_count - 1]);
    }
    return true;
}

static bool add_clip(gltf_document *file, const json_t *object, clip_draft *draft,
                     dio_model_clip *result) {
    importer *job = file->job;
    const json_t *channels = gltf_find(object, "channels");
    const json_t *samplers = gltf_find(object, "samplers");
    for (size_t i = 0; i < json_array_size(channels); i++) {
        if (!read_channel(file, json_array_get(channels, i), samplers, draft)) {
            return FAIL_AT(file->error, "channel %zu", i);
        }
    }
    dio_clip_data clip = {.name =
                              importer_keep_name(job, json_string_value(gltf_find(object, "name"))),
                          .root = job->model->root,
                          .channel_count = (uint32_t)draft->channels.count,
                          .channels = draft->channels.at};
    if (!clip.name) {
        return false;
    }
    *result = (dio_model_clip){
        .name = clip.name, .clip = {batch_new_ids(job->batch, 1)}, .duration = draft->duration};
    batch_add(job->batch, OP_SET_CLIP, result->clip.id, &clip);
    return batch_is_sound(job->batch, file->error);
}

bool animations_read(gltf_document *file) {
    importer *job = file->job;
    uint32_t count = gltf_count(file, GLTF_ANIMATIONS);
    job->model->clips = job->clips = IMPORTER_NEW(job, job->description, dio_model_clip, count);
    job->model->clip_count = count;
    for (uint32_t i = 0; job->clips && i < count; i++) {
        clip_draft draft = {0};
        bool added = add_clip(file, gltf_at(file, GLTF_ANIMATIONS, i), &draft, &job->clips[i]);
        ARRAY_FREE(draft.channels);
        arena_free(&draft.memory);
        if (!added) {
            return FAIL_AT(file->error, "animation %u", i);
        }
    }
    return job->clips != NULL;
}
