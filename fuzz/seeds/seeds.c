#include "seeds.h"

#include <jansson.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "base/os/file.h"
#include "base/reader.h"
#include "base/vector.h"
#include "image/image.h"
#include "sowing.h"
#include "stream/random_record.h"

enum {
    MOST_SEED_BYTES = 48 << 10
};

static seed contents_of(const char *path) {
    seed file = {0};
    put_contents(&file, path);
    return file;
}

// RGB or RGBA, 60 bytes across, with a row for each filter and no compression or checksums.
static seed stored_png(uint8_t channels) {
    seed file = {0};
    quake_put(&file, "\x89PNG\r\n\x1A\n\0\0\0\rIHDR\0\0\0", 19);
    QUAKE_PUT(&file, uint8_t, 60 / channels, 0, 0, 0, 5, 8, channels == 3 ? 2 : 6, 0, 0, 0, 0, 0, 0,
              0);
    quake_put(&file, "\0\0\1\x3CIDAT\x78\1\1\x31\1\xCE\xFE", 15);
    for (uint8_t filter = 0; filter < 5; filter++) {
        quake_put(&file, (uint8_t[61]){filter, 200, 100, 50, 25, 255}, 61);
    }
    quake_put(&file, (char[20]){"\0\0\0\0\0\0\0\0\0\0\0\0IEND"}, 20);
    return file;
}

static void sow_images(sowing to) {
    sow(to, "image", stored_png(3));
    sow(to, "image", stored_png(4));
    const char *const formats[] = {".png", ".jpg", ".webp", ".exr"};
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        sow(to, "image", image_file(formats[i]));
    }
    const char runs[] = "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 1 +X 8\n"
                        "\2\2\0\10\210a\210b\204c\4defg\210\200";
    seed file = {0};
    quake_put(&file, runs, sizeof runs - 1);
    sow(to, "image", file);
}

void visit_seeds(seed_visitor *visit, void *context) {
    sowing to = {visit, context};
    uint64_t state = 13;
    for (int i = 0; i < 12; i++) {
        dio_batch *batch = batch_new(NULL);
        for (int j = 0; j < 6; j++) {
            add_random_operation(batch, &state);
        }
        sow_batch(to, batch);
    }
    sow(to, "json", contents_of(TESTS_FOLDER "/recording/version1.jsonl"));
    sow(to, "recording", contents_of(TESTS_FOLDER "/recording/version1.dio"));
    sow_images(to);
    sow_games(to);
    sow_models(to);
    sow_messages(to);
}

// Its first buffer becomes a file apart, so that the text may change its length, and its image
// files become one small one.
static void sow_gltf_in_pieces(sowing to, const char *path, seed file) {
    reader text = reader_of(file.at, file.count);
    seed buffer = {0};
    if (path_has_extension(path, ".glb")) {
        reader header = reader_range(text, 12, 4, 1);
        text = reader_range(text, 20, read_u32(&header), 1);
        size_t start = MIN(28 + text.size, file.count);
        quake_put(&buffer, file.at + start, file.count - start);
    }
    json_t *root = json_loadb((const char *)text.bytes, text.size, 0, NULL);
    json_t *first = json_array_get(json_object_get(root, "buffers"), 0);
    const char *uri = json_string_value(json_object_get(first, "uri"));
    char beside[PATH_MAX];
    snprintf(beside, sizeof beside, "%.*s/%s", (int)(strrchr(path, '/') - path), path,
             uri ? uri : "");
    if (uri && access(beside, R_OK) == 0) {
        put_contents(&buffer, beside);
    }
    json_object_set_new(first, "uri", json_string("a.bin"));
    json_t *images = json_object_get(root, "images");
    for (size_t i = 0; i < json_array_size(images); i++) {
        json_object_update_existing_new(json_array_get(images, i),
                                        json_pack("{ss}", "uri", "a.png"));
    }
    char *compact = json_dumps(root, JSON_COMPACT | JSON_REAL_PRECISION(4));
    seed input = {0};
    put_text_file(&input, "a.gltf", compact ? compact : "");
    put_file(&input, "a.bin", buffer);
    if (images) {
        put_file(&input, "a.png", image_file(".png"));
    }
    input.count = input.count <= MOST_SEED_BYTES ? input.count : 0;
    sow(to, "gltf", input);
    free(compact);
    json_decref(root);
}

// NULL if no target takes such a file.
static const char *target_for(const char *path) {
    static const char *const kinds[][2] = {
        {".glb", "gltf"},     {".bsp", "quake"},   {".mdl", "quake"},   {".spr", "quake"},
        {".wad", "quake"},    {".pak", "quake"},   {".ply", "field"},   {".splat", "field"},
        {".spz", "field"},    {".flame", "field"}, {".flam3", "field"}, {".field", "field"},
        {".plan", "shader"},  {".glsl", "shader"}, {".hlsl", "shader"}, {".obj", "converter"},
        {".stl", "converter"}};
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        if (path_has_extension(path, kinds[i][0])) {
            return kinds[i][1];
        }
    }
    return NULL;
}

void visit_file_as_seed(const char *path, seed_visitor *visit, void *context) {
    sowing to = {visit, context};
    seed file = contents_of(path);
    if (path_has_extension(path, ".gltf") || path_has_extension(path, ".glb")) {
        sow_gltf_in_pieces(to, path, file);
    }
    dio_image header;
    if (target_for(path)) {
        seed input = {0};
        if (path_has_extension(path, ".hlsl") && memmem(file.at, file.count, "mainCompute", 11)) {
            put_text_file(&input, "a.plan", "{'passes':[{'threads':[1,1,1],'shader':'a.hlsl'}]}");
            put_file(&input, "a.hlsl", file);
        } else {
            put_file(&input, strrchr(path, '/') + 1, file);
        }
        if (strcmp(target_for(path), "shader") == 0) {
            put_text_file(&input, "--compile", "");
        }
        sow(to, target_for(path), input);
    } else if (image_probe(file.at, file.count, &header, NULL)) {
        sow(to, "image", file);
    } else {
        ARRAY_FREE(file);
    }
}
