#include <stdio.h>

#include "base/blob.h"
#include "import/gltf/buffers.h"
#include "import/gltf/materials.h"

// OpenGL's numbers, which glTF uses.
enum {
    SAMPLER_NEAREST = 9728,
    SAMPLER_LINEAR = 9729,
    SAMPLER_CLAMP = 33071,
    SAMPLER_MIRROR = 33648,
};

const gltf_property map_properties[] = {
    {"extensions/KHR_texture_transform/offset", "offset"},
    {"extensions/KHR_texture_transform/rotation", "rotation"},
    {"extensions/KHR_texture_transform/scale", "scale"},
    {0},
};

static dio_texture add_image(gltf_document *file, uint32_t index) {
    const json_t *image = gltf_at(file, GLTF_IMAGES, index);
    const char *uri = json_string_value(gltf_find(image, "uri"));
    char number[32];
    snprintf(number, sizeof number, "image %u", index);
    const char *name = uri && !uri_is_data(uri) ? uri : number;
    const void *blob = NULL;
    byte_span bytes = {0};
    uint32_t view = 0;
    if (uri ? !uri_read(file, uri, &blob, &bytes)
            : !gltf_index(file, gltf_find(image, "bufferView"), GLTF_VIEWS, &view) ||
                  !view_read(file, view, &bytes)) {
        error_prefix(file->error, "%s", number);
        return (dio_texture){0};
    }
    dio_texture texture = importer_add_image(file->job, bytes.at, bytes.size, name);
    if (!texture.id) {
        error_prefix(file->error, "%s", name);
    }
    blob_release(blob);
    return texture;
}

// The image that a texture names at `path`, if there is one.
static bool read_image(gltf_document *file, const json_t *texture, const char *path,
                       dio_texture *result) {
    uint32_t index = 0;
    if (!gltf_optional_index(file, texture, path, GLTF_IMAGES, &index)) {
        return false;
    }
    if (index == GLTF_NONE) {
        return true;
    }
    gltf_image *image = &file->images[index];
    if (!image->tried) {
        *image = (gltf_image){.texture = add_image(file, index), .tried = true};
        if (!image->texture.id && file->error->code == DIO_OUT_OF_MEMORY) {
            return false;
        }
        if (!image->texture.id) {
            importer_warn(file->job, "%s; the model is drawn without that texture",
                          file->error->message);
        }
    }
    *result = image->texture;
    return true;
}

static dio_wrap read_wrap(const json_t *sampler, const char *key) {
    double wrap = json_number_value(gltf_find(sampler, key));
    if (wrap == SAMPLER_CLAMP) {
        return DIO_WRAP_CLAMP;
    }
    return wrap == SAMPLER_MIRROR ? DIO_WRAP_MIRROR : DIO_WRAP_REPEAT;
}

static dio_filter read_filter(const json_t *sampler) {
    double minify = json_number_value(gltf_find(sampler, "minFilter"));
    bool nearest = json_number_value(gltf_find(sampler, "magFilter")) == SAMPLER_NEAREST;
    if (minify == SAMPLER_NEAREST || minify == SAMPLER_LINEAR) {
        return nearest ? DIO_FILTER_NEAREST_UNMIPPED : DIO_FILTER_SMOOTH_UNMIPPED;
    }
    return nearest ? DIO_FILTER_NEAREST : DIO_FILTER_SMOOTH;
}

static bool read_texture(gltf_document *file, const json_t *texture, dio_map *map) {
    uint32_t index = 0;
    if (!gltf_optional_index(file, texture, "sampler", GLTF_SAMPLERS, &index)) {
        return false;
    }
    const json_t *sampler = gltf_at(file, GLTF_SAMPLERS, index);
    map->wrap_u = read_wrap(sampler, "wrapS");
    map->wrap_v = read_wrap(sampler, "wrapT");
    map->filter = read_filter(sampler);
    return read_image(file, texture, "extensions/EXT_texture_webp/source", &map->texture) &&
           (map->texture.id || read_image(file, texture, "source", &map->texture));
}

bool map_read(gltf_document *file, const json_t *reference, dio_map *map) {
    uint32_t index = 0;
    return gltf_optional_index(file, reference, "index", GLTF_TEXTURES, &index) &&
           gltf_size(file, reference, "texCoord", &map->uv_set) &&
           gltf_size(file, reference, "extensions/KHR_texture_transform/texCoord", &map->uv_set) &&
           gltf_read_properties(file, reference, map_properties, &map_type, map) &&
           (read_texture(file, gltf_at(file, GLTF_TEXTURES, index), map) ||
            FAIL_AT(file->error, "texture %u", index));
}
