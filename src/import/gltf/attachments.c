// The lights and cameras that nodes carry.
#include <float.h>

#include "base/limits.h"
#include "base/vector.h"
#include "import/gltf/nodes.h"

const gltf_property light_properties[] = {
    {"color", "color"},
    {"intensity", "intensity"},
    {"range", "range"},
    {"spot/innerConeAngle", "inner_angle"},
    {"spot/outerConeAngle", "outer_angle"},
    {0},
};

// glTF gives half of an orthographic view's height.
const gltf_property camera_properties[] = {
    {"perspective/yfov", "fov"},
    {"perspective/znear", "near"},
    {"orthographic/ymag", "height"},
    {"orthographic/znear", "near"},
    {0},
};

// Links the scene's nodes that name each member of a list, in their order, and counts them. `link`
// is the offset of the field in which a node names the next.
static uint32_t *link_users(gltf_document *file, const char *path, gltf_list list, size_t link,
                            uint32_t *count) {
    uint32_t *firsts = GLTF_NEW(file, uint32_t, gltf_count(file, list));
    for (uint32_t i = 0; firsts && i < gltf_count(file, list); i++) {
        firsts[i] = GLTF_NONE;
    }
    for (uint32_t i = gltf_count(file, GLTF_NODES); firsts && i-- > 0;) {
        uint32_t member = 0;
        if (!gltf_optional_index(file, gltf_at(file, GLTF_NODES, i), path, list, &member)) {
            error_prefix(file->error, "node %u", i);
            return NULL;
        }
        if (member != GLTF_NONE && file->nodes[i].in_scene) {
            *(uint32_t *)((char *)&file->nodes[i] + link) = firsts[member];
            firsts[member] = i;
            ++*count;
        }
    }
    return firsts;
}

static bool read_light(gltf_document *file, const json_t *object, dio_light *light) {
    if (gltf_is(object, "type", "point")) {
        light->kind = DIO_LIGHT_KIND_POINT;
    } else if (gltf_is(object, "type", "spot")) {
        light->kind = DIO_LIGHT_KIND_SPOT;
    } else if (!gltf_is(object, "type", "directional")) {
        return FAIL_FILE(file, "its type must be directional, point or spot");
    }
    bool read = gltf_read_properties(file, object, light_properties, &light_type, light);
    light->inner_angle = MIN(light->inner_angle, light->outer_angle);
    return read;
}

bool lights_read(gltf_document *file) {
    uint32_t *count = &file->job->model->light_count;
    file->light_users = link_users(file, "extensions/KHR_lights_punctual/light", GLTF_LIGHTS,
                                   offsetof(gltf_node, next_light_user), count);
    if (*count > LIMIT_LIGHTS) {
        return FAIL(file->error, DIO_PAST_LIMIT, "the scene has %u lights, and the limit is %d",
                    *count, LIMIT_LIGHTS);
    }
    for (uint32_t i = 0; file->light_users && i < gltf_count(file, GLTF_LIGHTS); i++) {
        uint32_t user = file->light_users[i];
        dio_light light = light_defaults;
        if (user != GLTF_NONE && !read_light(file, gltf_at(file, GLTF_LIGHTS, i), &light)) {
            return FAIL_AT(file->error, "light %u", i);
        }
        for (; user != GLTF_NONE; user = file->nodes[user].next_light_user) {
            light.parent = node_key(file, user);
            file->nodes[user].light = batch_new_ids(file->job->batch, 1);
            batch_add(file->job->batch, OP_SET_LIGHT, file->nodes[user].light, &light);
        }
    }
    return file->light_users != NULL;
}

static bool read_camera(gltf_document *file, uint32_t index, uint32_t node,
                        dio_model_camera *result) {
    const json_t *object = gltf_at(file, GLTF_CAMERAS, index);
    dio_camera *camera = &result->camera;
    *camera = camera_defaults;
    camera->parent = node_key(file, node);
    if (!gltf_read_properties(file, object, camera_properties, &camera_type, camera)) {
        return FAIL_AT(file->error, "camera %u", index);
    }
    if (gltf_is(object, "type", "orthographic")) {
        camera->projection = DIO_PROJECTION_ORTHOGRAPHIC;
        // A negative size is allowed, and would mirror the picture.
        double half = fabs(json_number_value(gltf_find(object, "orthographic/ymag")));
        camera->height = half > 0 ? (float)MIN(2 * half, FLT_MAX) : camera_defaults.height;
    }
    const char *name = json_string_value(gltf_find(object, "name"));
    result->name = name ? importer_keep_name(file->job, name) : file->job->model->nodes[node].name;
    return result->name != NULL;
}

bool cameras_read(gltf_document *file) {
    importer *job = file->job;
    uint32_t count = 0;
    file->camera_users =
        link_users(file, "camera", GLTF_CAMERAS, offsetof(gltf_node, next_camera_user), &count);
    dio_model_camera *cameras =
        file->camera_users ? IMPORTER_NEW(job, job->description, dio_model_camera, count) : NULL;
    job->model->cameras = cameras;
    for (uint32_t i = 0; cameras && i < gltf_count(file, GLTF_CAMERAS); i++) {
        for (uint32_t user = file->camera_users[i]; user != GLTF_NONE;
             user = file->nodes[user].next_camera_user) {
            if (!read_camera(file, i, user, &cameras[job->model->camera_count++])) {
                return false;
            }
        }
    }
    return cameras != NULL;
}
