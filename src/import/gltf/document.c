// The container, the JSON and the file's demands on its reader.
#include "import/gltf/document.h"

#include <stdio.h>

#include "base/reader.h"
#include "base/text.h"

static const char *const known_extensions[] = {
    "EXT_mesh_gpu_instancing",
    "EXT_meshopt_compression",
    "EXT_texture_webp",
    "KHR_animation_pointer",
    "KHR_draco_mesh_compression",
    "KHR_gaussian_splatting",
    "KHR_lights_punctual",
    "KHR_materials_anisotropy",
    "KHR_materials_clearcoat",
    "KHR_materials_dispersion",
    "KHR_materials_emissive_strength",
    "KHR_materials_ior",
    "KHR_materials_iridescence",
    "KHR_materials_pbrSpecularGlossiness",
    "KHR_materials_sheen",
    "KHR_materials_specular",
    "KHR_materials_transmission",
    "KHR_materials_unlit",
    "KHR_materials_variants",
    "KHR_materials_volume",
    "KHR_mesh_quantization",
    "KHR_meshopt_compression",
    "KHR_node_visibility",
    "KHR_texture_transform",
    "KHR_xmp_json_ld",
};

enum {
    CHUNK_JSON = 0x4E4F534A,
    CHUNK_BINARY = 0x004E4942,
};

static bool split_container(gltf_document *file, byte_span *text) {
    reader input = reader_of(text->at, text->size);
    read_u32(&input);
    uint32_t version = read_u32(&input);
    uint32_t length = read_u32(&input);
    if (input.failed || length > input.size) {
        return FAIL_FILE(file, "the file is cut short: it has %s bytes of %s",
                         text_of_count(input.size).text,
                         input.failed ? "a 12-byte header" : text_of_count(length).text);
    }
    if (version != 2) {
        return FAIL(file->error, DIO_UNSUPPORTED,
                    "this is binary glTF version %u, and only version 2 is read", version);
    }
    *text = (byte_span){0};
    while (input.position + 8 <= length && !file->binary_chunk.at) {
        size_t start = input.position;
        uint32_t size = read_u32(&input);
        uint32_t type = read_u32(&input);
        byte_span chunk = {read_bytes(&input, size), size};
        if (!chunk.at) {
            return FAIL_FILE(file, "the chunk at byte %s claims %s bytes, past the end of the file",
                             text_of_count(start).text, text_of_count(size).text);
        }
        if (type == CHUNK_JSON && !text->at) {
            *text = chunk;
        } else if (type == CHUNK_BINARY) {
            file->binary_chunk = chunk;
        }
    }
    return text->at || FAIL_FILE(file, "the first chunk is not the JSON one");
}

static bool parse_json(gltf_document *file, byte_span bytes) {
    const char *given = (const char *)bytes.at;
    size_t size = bytes.size;
    if (!text_open(&given, &size, file->error)) {
        return false;
    }
    // Some writers pad the chunk with zeros instead of spaces.
    while (size > 0 && given[size - 1] == 0) {
        size--;
    }
    char *text = malloc(size + 1);
    if (!text) {
        return FAIL_MEMORY(file->error);
    }
    // A name in another encoding, or a huge integer among the extras, spoils nothing that is drawn.
    text_repair(memcpy(text, given, size), size);
    json_error_t problem;
    file->root = json_loadb(text, size, JSON_ALLOW_NUL, &problem);
    if (!file->root && json_error_code(&problem) == json_error_numeric_overflow) {
        file->root = json_loadb(text, size, JSON_ALLOW_NUL | JSON_DECODE_INT_AS_REAL, &problem);
    }
    free(text);
    if (!file->root &&
        (!problem.text[0] || json_error_code(&problem) == json_error_out_of_memory)) {
        return FAIL_MEMORY(file->error);
    }
    return file->root || FAIL_FILE(file, "line %d, column %d: this is not glTF's JSON: %s",
                                   problem.line, problem.column, problem.text);
}

static bool check_version(gltf_document *file) {
    const json_t *version = gltf_find(file->root, "asset/version");
    const char *text = json_string_value(version);
    const char *least = json_string_value(gltf_find(file->root, "asset/minVersion"));
    if (!text && json_number_value(version) != 2) {
        return FAIL_FILE(file, "this is not glTF 2.0: its JSON has no asset.version");
    }
    // A later version may promise that a reader of 2.0 is enough.
    if (text && strtol(text, NULL, 10) != 2 && !(least && strcmp(least, "2.0") == 0)) {
        return FAIL(file->error, DIO_UNSUPPORTED, "this is glTF %.20s, and only glTF 2 is read",
                    text);
    }
    if (least && strverscmp(least, "2.1") >= 0) {
        return FAIL(file->error, DIO_UNSUPPORTED,
                    "the file needs a reader of glTF %.20s, and diorama reads glTF 2.0", least);
    }
    return true;
}

static bool check_extensions(gltf_document *file) {
    const json_t *required = gltf_find(file->root, "extensionsRequired");
    for (size_t i = 0; i < json_array_size(required); i++) {
        const char *name = json_string_value(json_array_get(required, i));
        bool known = !name;
        for (size_t k = 0; !known && k < COUNT_OF(known_extensions); k++) {
            known = strcmp(name, known_extensions[k]) == 0;
        }
        if (!known) {
            return FAIL(file->error, DIO_UNSUPPORTED,
                        "the file requires the extension %.100s, which diorama does not read",
                        name);
        }
    }
    return true;
}

bool document_open(gltf_document *file) {
    byte_span text = {file->job->bytes, file->job->size};
    bool is_binary = text.size >= 4 && memcmp(text.at, "glTF", 4) == 0;
    return (!is_binary || split_container(file, &text)) && parse_json(file, text) &&
           check_version(file) && check_extensions(file) && gltf_find_lists(file);
}
