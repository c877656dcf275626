#include <string.h>

#include "convert.h"
#include "reply.h"

typedef struct clip_writer {
    conversion *work;
    json_t *animation;
    double ticks_per_second;
} clip_writer;

// Keyframes, whose times are first given in ticks.
typedef struct track {
    uint32_t count;
    uint32_t width;
    double *ticks;
    float *values;
} track;

static track new_track(uint32_t count, uint32_t width) {
    return (track){count, width, MUST_NEW(double, count), MUST_NEW(float, (size_t)count *width)};
}

// It takes the track.
static void add_channel(const clip_writer *clip, json_t *node, const char *path, track keys) {
    float *times = MUST_NEW(float, keys.count);
    for (uint32_t i = 0; i < keys.count; i++) {
        float seconds = (float)(keys.ticks[i] / clip->ticks_per_second);
        times[i] = i == 0 || seconds > times[i - 1] ? seconds : times[i - 1];
    }
    if (keys.count > 0) {
        glb *file = &clip->work->file;
        json_t *input = glb_floats(file, times, keys.count, 1);
        json_t *output = glb_floats(file, keys.values, (size_t)keys.count * keys.width, 1);
        uint32_t sampler = glb_append(clip->animation, "samplers",
                                      json_pack("{soso}", "input", input, "output", output));
        glb_append(
            clip->animation, "channels",
            json_pack("{sis{sOss}}", "sampler", sampler, "target", "node", node, "path", path));
    }
    free(times);
    free(keys.ticks);
    free(keys.values);
}

static track vector_track(const struct aiVectorKey *keys, uint32_t count) {
    track result = new_track(count, 3);
    for (size_t i = 0; i < count; i++) {
        result.ticks[i] = keys[i].mTime;
        memcpy(result.values + 3 * i, &keys[i].mValue, 3 * sizeof(float));
    }
    return result;
}

static track rotation_track(const struct aiQuatKey *keys, uint32_t count) {
    track result = new_track(count, 4);
    for (size_t i = 0; i < count; i++) {
        struct aiQuaternion value = keys[i].mValue;
        result.ticks[i] = keys[i].mTime;
        memcpy(result.values + 4 * i, (float[]){value.x, value.y, value.z, value.w},
               4 * sizeof(float));
    }
    return result;
}

static void add_movement(const clip_writer *clip, const struct aiNodeAnim *source) {
    json_t *node = find_node(clip->work, source->mNodeName.data);
    if (node) {
        add_channel(clip, node, "translation",
                    vector_track(source->mPositionKeys, source->mNumPositionKeys));
        add_channel(clip, node, "rotation",
                    rotation_track(source->mRotationKeys, source->mNumRotationKeys));
        add_channel(clip, node, "scale",
                    vector_track(source->mScalingKeys, source->mNumScalingKeys));
    }
}

static void add_weights(const clip_writer *clip, json_t *node,
                        const struct aiMeshMorphAnim *source) {
    const struct aiScene *scene = clip->work->scene;
    const json_t *object = glb_item(&clip->work->file, "nodes", (uint32_t)json_integer_value(node));
    const json_t *mesh = json_object_get(object, "mesh");
    size_t index = (size_t)json_integer_value(mesh);
    if (!mesh || index >= scene->mNumMeshes || scene->mMeshes[index]->mNumAnimMeshes == 0) {
        return;
    }
    track keys = new_track(source->mNumKeys, scene->mMeshes[index]->mNumAnimMeshes);
    for (size_t i = 0; i < keys.count; i++) {
        const struct aiMeshMorphKey *key = &source->mKeys[i];
        keys.ticks[i] = key->mTime;
        for (unsigned k = 0; k < key->mNumValuesAndWeights; k++) {
            if (key->mValues[k] < keys.width) {
                keys.values[i * keys.width + key->mValues[k]] = (float)key->mWeights[k];
            }
        }
    }
    add_channel(clip, node, "weights", keys);
}

// The channel is named after a node, with "*" and a number after it in FBX. A node with several
// meshes has them on children that have no name.
static void add_morphing(const clip_writer *clip, const struct aiMeshMorphAnim *source) {
    struct aiString name = source->mName;
    *strchrnul(name.data, '*') = 0;
    json_t *node = find_node(clip->work, name.data);
    if (!node) {
        return;
    }
    add_weights(clip, node, source);
    const glb *file = &clip->work->file;
    const json_t *children =
        json_object_get(glb_item(file, "nodes", (uint32_t)json_integer_value(node)), "children");
    for (size_t i = 0; i < json_array_size(children); i++) {
        json_t *child = json_array_get(children, i);
        if (!json_object_get(glb_item(file, "nodes", (uint32_t)json_integer_value(child)),
                             "name")) {
            add_weights(clip, child, source);
        }
    }
}

void convert_animations(conversion *work) {
    for (unsigned i = 0; i < work->scene->mNumAnimations; i++) {
        const struct aiAnimation *source = work->scene->mAnimations[i];
        clip_writer clip = {work, json_pack("{so}", "name", glb_name(&source->mName)),
                            source->mTicksPerSecond > 0 ? source->mTicksPerSecond : 25};
        glb_add(&work->file, "animations", clip.animation);
        for (unsigned k = 0; k < source->mNumChannels; k++) {
            add_movement(&clip, source->mChannels[k]);
        }
        for (unsigned k = 0; k < source->mNumMorphMeshChannels; k++) {
            add_morphing(&clip, source->mMorphMeshChannels[k]);
        }
    }
}
