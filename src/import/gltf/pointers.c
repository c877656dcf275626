#include "import/gltf/pointers.h"

#include <stdio.h>

#include "import/gltf/materials.h"
#include "import/gltf/nodes.h"

static const gltf_property node_properties[] = {
    {"translation", "position"},
    {"rotation", "rotation"},
    {"scale", "scale"},
    {"weights", "morph_weights"},
    {"extensions/KHR_node_visibility/visible", "hidden"},
    {0},
};

static const struct animated_list {
    const char *prefix;
    gltf_list list;
    const record_type *type;
    const gltf_property *properties; // NULL for materials.
} animated_lists[] = {
    {"/nodes/", GLTF_NODES, &instance_type, node_properties},
    {"/materials/", GLTF_MATERIALS, &material_data_type, NULL},
    {"/extensions/KHR_lights_punctual/lights/", GLTF_LIGHTS, &light_type, light_properties},
    {"/cameras/", GLTF_CAMERAS, &camera_type, camera_properties},
};

static void find_field(const gltf_document *file, const struct animated_list *kind, uint32_t index,
                       const char *path, channel_target *result) {
    *result = (channel_target){.list = kind->list, .index = index};
    if (kind->properties) {
        const char *field = gltf_property_field(kind->properties, path);
        snprintf(result->field, sizeof result->field, "%s", field ? field : "");
    } else {
        material_find_field(path, result->field, sizeof result->field);
    }
    uint32_t offset = 0;
    const record_field *field = record_find_field(kind->type, result->field, &offset);
    if (field) {
        result->width = field->is_array ? file->nodes[index].morph_count : field->width;
    }
}

static bool follow_pointer(gltf_document *file, const char *pointer, channel_target *result) {
    for (size_t i = 0; i < COUNT_OF(animated_lists); i++) {
        const struct animated_list *kind = &animated_lists[i];
        if (strncmp(pointer, kind->prefix, strlen(kind->prefix)) != 0) {
            continue;
        }
        char *end = NULL;
        unsigned long index = strtoul(pointer + strlen(kind->prefix), &end, 10);
        if (*end != '/' || index >= gltf_count(file, kind->list)) {
            return FAIL_FILE(file, "its pointer %.200s names nothing in the file", pointer);
        }
        find_field(file, kind, (uint32_t)index, end + 1, result);
    }
    return true;
}

bool channel_target_read(gltf_document *file, const json_t *target, channel_target *result) {
    *result = (channel_target){0};
    const char *pointer =
        json_string_value(gltf_find(target, "extensions/KHR_animation_pointer/pointer"));
    if (pointer) {
        return follow_pointer(file, pointer, result);
    }
    static const char *const paths[] = {"pointer", "translation", "rotation",
                                        "scale",   "weights",     NULL};
    const char *path = paths[gltf_choice(file, target, "path", paths)];
    uint32_t node = 0;
    if (!gltf_optional_index(file, target, "node", GLTF_NODES, &node)) {
        return false;
    }
    if (node != GLTF_NONE) {
        find_field(file, &animated_lists[0], node, path, result);
    }
    return true;
}
