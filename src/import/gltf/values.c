// Checked access to the JSON's values.
#include <float.h>

#include "base/vector.h"
#include "import/gltf/document.h"

static const struct {
    const char *path;
    const char *member;
} list_names[GLTF_LIST_COUNT] = {
    [GLTF_ACCESSORS] = {"accessors", "accessor"},
    [GLTF_ANIMATIONS] = {"animations", "animation"},
    [GLTF_BUFFERS] = {"buffers", "buffer"},
    [GLTF_CAMERAS] = {"cameras", "camera"},
    [GLTF_IMAGES] = {"images", "image"},
    [GLTF_LIGHTS] = {"extensions/KHR_lights_punctual/lights", "light"},
    [GLTF_MATERIALS] = {"materials", "material"},
    [GLTF_MESHES] = {"meshes", "mesh"},
    [GLTF_NODES] = {"nodes", "node"},
    [GLTF_SAMPLERS] = {"samplers", "sampler"},
    [GLTF_SCENES] = {"scenes", "scene"},
    [GLTF_SKINS] = {"skins", "skin"},
    [GLTF_TEXTURES] = {"textures", "texture"},
    [GLTF_VARIANTS] = {"extensions/KHR_materials_variants/variants", "variant"},
    [GLTF_VIEWS] = {"bufferViews", "buffer view"},
};

bool gltf_find_lists(gltf_document *file) {
    for (gltf_list list = 0; list < GLTF_LIST_COUNT; list++) {
        file->lists[list] = gltf_find(file->root, list_names[list].path);
        if (file->lists[list] && !json_is_array(file->lists[list])) {
            return FAIL_FILE(file, "%s must be a list", list_names[list].path);
        }
        for (uint32_t i = 0; i < gltf_count(file, list); i++) {
            if (!json_is_object(gltf_at(file, list, i))) {
                return FAIL_FILE(file, "%s %u must be an object", list_names[list].member, i);
            }
        }
    }
    return true;
}

json_t *gltf_find(const json_t *object, const char *path) {
    for (;;) {
        const char *end = strchrnul(path, '/');
        json_t *value = json_object_getn(object, path, (size_t)(end - path));
        if (!value || *end == 0) {
            return json_is_null(value) ? NULL : value;
        }
        object = value;
        path = end + 1;
    }
}

bool gltf_is(const json_t *object, const char *path, const char *wanted) {
    const char *text = json_string_value(gltf_find(object, path));
    return text && strcmp(text, wanted) == 0;
}

uint32_t gltf_choice(gltf_document *file, const json_t *object, const char *path,
                     const char *const *words) {
    const char *text = json_string_value(gltf_find(object, path));
    for (uint32_t i = 0; text && words[i]; i++) {
        if (strcmp(text, words[i]) == 0) {
            return i;
        }
    }
    if (text && !file->has_unknown_word) {
        importer_warn(file->job, "glTF 2.0 has no %s \"%.60s\", so that is ignored", path, text);
        file->has_unknown_word = true;
    }
    return 0;
}

static bool is_size(const json_t *value) {
    double number = json_number_value(value);
    return json_is_number(value) && number >= 0 && number < GLTF_NONE && number == floor(number);
}

uint32_t gltf_peek_index(const json_t *value) {
    return is_size(value) ? (uint32_t)json_number_value(value) : GLTF_NONE;
}

bool gltf_index(gltf_document *file, const json_t *value, gltf_list list, uint32_t *index) {
    const char *member = list_names[list].member;
    if (!is_size(value)) {
        return FAIL_FILE(file, "the index of its %s %s", member,
                         value ? "must be a whole number from 0" : "is missing");
    }
    *index = (uint32_t)json_number_value(value);
    return *index < gltf_count(file, list) ||
           FAIL_FILE(file, "%s %u does not exist; the file has %u", member, *index,
                     gltf_count(file, list));
}

bool gltf_optional_index(gltf_document *file, const json_t *object, const char *path,
                         gltf_list list, uint32_t *index) {
    const json_t *value = gltf_find(object, path);
    *index = GLTF_NONE;
    // Some writers give -1 for none.
    return !value || json_number_value(value) == -1 || gltf_index(file, value, list, index);
}

bool gltf_size(gltf_document *file, const json_t *object, const char *path, uint32_t *size) {
    const json_t *value = gltf_find(object, path);
    if (!value) {
        return true;
    }
    if (!is_size(value)) {
        return FAIL_FILE(file, "%s must be a whole number from 0 to 4,294,967,294", path);
    }
    *size = (uint32_t)json_number_value(value);
    return true;
}

// One of `count` numbers. A single one need not be in a list.
static bool read_number(gltf_document *file, const json_t *values, const char *path, uint32_t index,
                        uint32_t count, double *number) {
    const json_t *value =
        count == 1 && !json_is_array(values) ? values : json_array_get(values, index);
    if (!json_is_number(value)) {
        return count == 1 ? FAIL_FILE(file, "%s must be a number", path)
                          : FAIL_FILE(file, "%s must be a list of %u numbers", path, count);
    }
    *number = CLAMP(json_number_value(value), -FLT_MAX, FLT_MAX);
    return true;
}

bool gltf_doubles(gltf_document *file, const json_t *object, const char *path, double *values,
                  uint32_t count) {
    const json_t *found = gltf_find(object, path);
    for (uint32_t i = 0; found && i < count; i++) {
        if (!read_number(file, found, path, i, count, &values[i])) {
            return false;
        }
    }
    return true;
}

bool gltf_floats(gltf_document *file, const json_t *object, const char *path, float *values,
                 uint32_t count) {
    const json_t *found = gltf_find(object, path);
    for (uint32_t i = 0; found && i < count; i++) {
        double number = 0;
        if (!read_number(file, found, path, i, count, &number)) {
            return false;
        }
        values[i] = (float)number;
    }
    return true;
}

// The nearest float that lies within the range, whose ends need not be floats.
static float clamp_to_range(float value, const record_field *field) {
    if (field->has_range && value < field->low) {
        value = (float)field->low;
        return value < field->low ? nextafterf(value, INFINITY) : value;
    }
    if (field->has_range && value > field->high) {
        value = (float)field->high;
        return value > field->high ? nextafterf(value, -INFINITY) : value;
    }
    return value;
}

bool gltf_read_properties(gltf_document *file, const json_t *object,
                          const gltf_property *properties, const record_type *type, void *record) {
    for (const gltf_property *property = properties; property->path; property++) {
        if (!gltf_find(object, property->path)) {
            continue;
        }
        uint32_t offset = 0;
        const record_field *field = record_find_field(type, property->field, &offset);
        float *values = (float *)((char *)record + offset);
        if (!gltf_floats(file, object, property->path, values, field->width)) {
            return false;
        }
        for (uint32_t i = 0; i < field->width; i++) {
            values[i] = clamp_to_range(values[i], field);
        }
    }
    return true;
}

const char *gltf_property_field(const gltf_property *properties, const char *path) {
    while (properties->path && strcmp(properties->path, path) != 0) {
        properties++;
    }
    return properties->field;
}
