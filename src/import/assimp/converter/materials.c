// Metallic-roughness materials from Phong ones, and their textures.
#include <assimp/material.h>
#include <stdio.h>
#include <string.h>

#include "base/srgb.h"
#include "base/vector.h"
#include "convert.h"
#include "diorama/image.h"
#include "reply.h"

static const char *last_name(const char *path) {
    const char *name = path + strlen(path);
    while (name > path && name[-1] != '/' && name[-1] != '\\') {
        name--;
    }
    return name;
}

// An embedded texture goes by "*" and its index, or by the name of the file that it came from.
static const struct aiTexture *find_embedded(const struct aiScene *scene, const char *path) {
    size_t wanted = path[0] == '*' ? strtoul(path + 1, NULL, 10) : SIZE_MAX;
    for (size_t i = 0; i < scene->mNumTextures; i++) {
        const struct aiTexture *texture = scene->mTextures[i];
        if (i == wanted || strcmp(last_name(texture->mFilename.data), last_name(path)) == 0) {
            return texture;
        }
    }
    return NULL;
}

// With no height, it is a whole file of `mWidth` bytes.
static json_t *embed(glb *file, const struct aiTexture *texture) {
    if (texture->mHeight == 0) {
        return glb_view(file, texture->pcData, texture->mWidth);
    }
    size_t count = (size_t)texture->mWidth * texture->mHeight;
    uint8_t *pixels = must_allocate(count, 4);
    for (size_t i = 0; i < count; i++) {
        struct aiTexel texel = texture->pcData[i];
        memcpy(pixels + 4 * i, (uint8_t[]){texel.r, texel.g, texel.b, texel.a}, 4);
    }
    dio_image image = {texture->mWidth, texture->mHeight, 4, DIO_SAMPLE_U8, pixels};
    dio_error error;
    size_t size = 0;
    void *encoded = dio_image_encode(&image, ".png", &size, &error);
    if (!encoded) {
        reply_failure(error.code, "an embedded texture: %s", error.message);
    }
    json_t *view = glb_view(file, encoded, size);
    free(encoded);
    free(pixels);
    return view;
}

static json_t *path_as_uri(const struct aiString *path) {
    char uri[3 * sizeof path->data];
    char *next = uri;
    for (const unsigned char *byte = (const unsigned char *)path->data; *byte; byte++) {
        bool plain = *byte >= ' ' && *byte < 0x7F && *byte != '%';
        next += plain ? snprintf(next, 2, "%c", *byte) : snprintf(next, 4, "%%%02X", *byte);
    }
    return json_stringn(uri, (size_t)(next - uri));
}

static json_t *find_image(conversion *work, const struct aiString *path) {
    if (!json_object_get(work->images_by_path, path->data)) {
        const struct aiTexture *embedded = find_embedded(work->scene, path->data);
        json_t *image = embedded ? json_pack("{so}", "bufferView", embed(&work->file, embedded))
                                 : json_pack("{so}", "uri", path_as_uri(path));
        json_object_set_new_nocheck(work->images_by_path, path->data,
                                    json_integer(glb_add(&work->file, "images", image)));
    }
    return json_object_get(work->images_by_path, path->data);
}

static int wrap_number(enum aiTextureMapMode mode) {
    if (mode == aiTextureMapMode_Clamp || mode == aiTextureMapMode_Decal) {
        return 33071;
    }
    return mode == aiTextureMapMode_Mirror ? 33648 : 10497;
}

// Gives `object` the material's texture of that type, unless it has none or `key` is taken.
static bool add_map(conversion *work, const struct aiMaterial *material, enum aiTextureType type,
                    json_t *object, const char *key) {
    struct aiString path = {0};
    unsigned uv_set = 0;
    enum aiTextureMapMode modes[3] = {aiTextureMapMode_Wrap, aiTextureMapMode_Wrap};
    if (json_object_get(object, key) ||
        aiGetMaterialTexture(material, type, 0, &path, NULL, &uv_set, NULL, NULL, modes, NULL) !=
            aiReturn_SUCCESS ||
        path.length == 0) {
        return false;
    }
    uint32_t sampler = glb_add(
        &work->file, "samplers",
        json_pack("{sisi}", "wrapS", wrap_number(modes[0]), "wrapT", wrap_number(modes[1])));
    uint32_t texture =
        glb_add(&work->file, "textures",
                json_pack("{sOsi}", "source", find_image(work, &path), "sampler", sampler));
    json_object_set_new(object, key,
                        json_pack("{sisi}", "index", texture, "texCoord",
                                  uv_set < AI_MAX_NUMBER_OF_TEXTURECOORDS ? uv_set : 0));
    return true;
}

// Each of assimp's keys is three arguments.
static float get_number(const struct aiMaterial *material, const char *key, unsigned type,
                        unsigned index, float fallback) {
    float value = 0;
    return aiGetMaterialFloatArray(material, key, type, index, &value, NULL) == aiReturn_SUCCESS
               ? value
               : fallback;
}

// Phong colours were shown as they are, so they are sRGB.
static void get_color(const struct aiMaterial *material, const char *key, unsigned type,
                      unsigned index, float color[3]) {
    struct aiColor4D value;
    if (aiGetMaterialColor(material, key, type, index, &value) == aiReturn_SUCCESS) {
        color[0] = srgb_to_linear(value.r);
        color[1] = srgb_to_linear(value.g);
        color[2] = srgb_to_linear(value.b);
    }
}

// A stand-in that assimp made for a file with no materials.
static bool is_default(const struct aiMaterial *material) {
    struct aiString name = {0};
    aiGetMaterialString(material, AI_MATKEY_NAME, &name);
    return name.length == 0 || strcmp(name.data, AI_DEFAULT_MATERIAL_NAME) == 0;
}

static void add_base_color(conversion *work, const struct aiMaterial *material,
                           bool has_vertex_colors, json_t *result, json_t *surface) {
    static const float plain_grey = 0.6f; // White would hide the shape.
    float color[4] = {plain_grey, plain_grey, plain_grey,
                      get_number(material, AI_MATKEY_OPACITY, 1)};
    get_color(material, AI_MATKEY_COLOR_DIFFUSE, color);
    // A texture replaces the colour in the programs that write these formats.
    bool is_textured =
        add_map(work, material, aiTextureType_BASE_COLOR, surface, "baseColorTexture") ||
        add_map(work, material, aiTextureType_DIFFUSE, surface, "baseColorTexture");
    for (size_t i = 0; i < 3; i++) {
        if (is_textured || (is_default(material) && has_vertex_colors)) {
            color[i] = 1;
        } else if (is_default(material)) {
            color[i] = MIN(color[i], plain_grey);
        }
    }
    // Writers disagree on which end is opaque, and nobody means a material to be invisible.
    color[3] = color[3] > 0 ? color[3] : 1;
    json_object_set_new(surface, "baseColorFactor", glb_numbers(color, 4));
    if (color[3] < 1 || aiGetMaterialTextureCount(material, aiTextureType_OPACITY) > 0) {
        json_object_set_new(result, "alphaMode", json_string(color[3] < 1 ? "BLEND" : "MASK"));
    }
}

// A Blinn-Phong exponent n matches a microfacet slope of sqrt(2 / (n + 2)) (Walter et al. 2007),
// which is the square of the roughness.
static float find_roughness(const struct aiMaterial *material) {
    float shininess = get_number(material, AI_MATKEY_SHININESS, 0);
    float specular[3] = {1, 1, 1};
    get_color(material, AI_MATKEY_COLOR_SPECULAR, specular);
    float roughness = shininess > 0 ? powf(2 / (shininess + 2), 0.25f) : 0.6f;
    bool is_matte = specular[0] + specular[1] + specular[2] == 0 && !is_default(material);
    return get_number(material, AI_MATKEY_ROUGHNESS_FACTOR, is_matte ? 1 : roughness);
}

// OBJ has one keyword for height maps and normal maps, and only the file's name tells them apart.
static bool has_normals_as_bump(const struct aiMaterial *material) {
    static const char *const marks[] = {"norm", "nrm", "_nor", "_n.", "_ddn"};
    struct aiString path = {0};
    aiGetMaterialString(material, AI_MATKEY_TEXTURE_HEIGHT(0), &path);
    bool marked = false;
    for (size_t i = 0; i < COUNT_OF(marks); i++) {
        marked |= strcasestr(last_name(path.data), marks[i]) != NULL;
    }
    return marked;
}

static json_t *convert_material(conversion *work, const struct aiMaterial *material,
                                bool has_vertex_colors) {
    // These formats promise no winding, and scans and sketches are rarely closed.
    json_t *surface = json_object();
    json_t *result = json_pack("{sbso}", "doubleSided", true, "pbrMetallicRoughness", surface);
    add_base_color(work, material, has_vertex_colors, result, surface);
    // A grey roughness map has its value in green too. Its blue would also scale the metal.
    bool is_mapped = add_map(work, material, aiTextureType_DIFFUSE_ROUGHNESS, surface,
                             "metallicRoughnessTexture");
    json_object_set_new(surface, "roughnessFactor",
                        glb_number(is_mapped ? 1 : find_roughness(material)));
    json_object_set_new(
        surface, "metallicFactor",
        glb_number(is_mapped ? 0 : get_number(material, AI_MATKEY_METALLIC_FACTOR, 0)));
    add_map(work, material, aiTextureType_NORMALS, result, "normalTexture");
    add_map(work, material, aiTextureType_NORMAL_CAMERA, result, "normalTexture");
    if (has_normals_as_bump(material)) {
        add_map(work, material, aiTextureType_HEIGHT, result, "normalTexture");
    }
    add_map(work, material, aiTextureType_AMBIENT_OCCLUSION, result, "occlusionTexture");
    float emissive[3] = {0};
    get_color(material, AI_MATKEY_COLOR_EMISSIVE, emissive);
    bool glows = add_map(work, material, aiTextureType_EMISSION_COLOR, result, "emissiveTexture") ||
                 add_map(work, material, aiTextureType_EMISSIVE, result, "emissiveTexture");
    json_object_set_new(result, "emissiveFactor",
                        glb_numbers(glows ? (float[]){1, 1, 1} : emissive, 3));
    return result;
}

void convert_materials(conversion *work) {
    const struct aiScene *scene = work->scene;
    bool *has_vertex_colors = MUST_NEW(bool, scene->mNumMaterials);
    for (unsigned i = 0; i < scene->mNumMeshes; i++) {
        const struct aiMesh *mesh = scene->mMeshes[i];
        if (mesh->mColors[0] && mesh->mMaterialIndex < scene->mNumMaterials) {
            has_vertex_colors[mesh->mMaterialIndex] = true;
        }
    }
    for (unsigned i = 0; i < scene->mNumMaterials; i++) {
        glb_add(&work->file, "materials",
                convert_material(work, scene->mMaterials[i], has_vertex_colors[i]));
    }
    free(has_vertex_colors);
}
