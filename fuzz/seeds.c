#include "seeds.h"

#include <string.h>

#include "base/blob.h"
#include "base/os/file.h"
#include "diorama/diorama.h"
#include "image/image.h"
#include "import/quake_files.h"
#include "import/wads.h"
#include "present/display.h"
#include "stream/random_record.h"
#include "target/host/channel.h"

typedef struct sowing {
    seed_visitor *visit;
    void *context;
} sowing;

static void sow(sowing to, const char *target, const void *bytes, size_t size) {
    assert_non_null(bytes);
    to.visit(to.context, fuzz_target_named(target), bytes, size);
}

static void sow_and_free(sowing to, const char *target, quake_file file) {
    sow(to, target, file.at, file.count);
    ARRAY_FREE(file);
}

static void sow_model(sowing to, const char *name, const void *bytes, size_t size) {
    quake_file input = {0};
    QUAKE_PUT(&input, uint8_t, (uint8_t)fuzz_model_byte(name));
    quake_put(&input, bytes, size);
    sow_and_free(to, "model", input);
}

static void sow_file(sowing to, const char *target, const char *path) {
    const void *file = file_read(path, NULL);
    sow(to, target, file, blob_size(file));
    blob_release(file);
}

static void put_packet(quake_file *file, packet_kind kind, const void *body, size_t size) {
    quake_put(file, &(packet_header){size, kind, .tag = 1}, sizeof(packet_header));
    quake_put(file, body, size);
}

static void sow_batch(sowing to, dio_batch *batch) {
    size_t size = 0;
    char *text = dio_batch_to_json(batch, &size, NULL);
    sow(to, "json", text, size);
    void *bytes = dio_batch_encode(batch, &size, NULL);
    sow(to, "stream", bytes, size);
    quake_file packets = {0};
    put_packet(&packets, PACKET_SUBMIT, bytes, size);
    sow_and_free(to, "host", packets);
    dio_free(bytes);
    dio_free(text);
    dio_batch_free(batch);
}

static void ignore_warning(void *user, const char *message) {
    (void)user, (void)message;
}

// The scene that it makes is a seed too, in which the operations refer to each other.
static void sow_quake_file(sowing to, const char *name, quake_file file) {
    sow_model(to, name, file.at, file.count);
    dio_batch *batch = batch_new(NULL);
    dio_load_options options = {file.at, file.count, .log = {ignore_warning}};
    dio_model_free(dio_import(batch, name, &options, NULL));
    sow_batch(to, batch);
    ARRAY_FREE(file);
}

static void sow_models(sowing to) {
    const char *things = "} {'classname' 'func_door' 'model' '*1' 'spawnflags' '1'}"
                         "{'classname' 'info_player_start' 'origin' '9 9 30'}";
    const quake_map maps[] = {{29, 2, 32, "sky1", .entities = things},
                              {2, 2, 32, "+0a", .entities = things},
                              {30, 2, 32, "!a", .entities = things}};
    for (size_t i = 0; i < COUNT_OF(maps); i++) {
        sow_quake_file(to, "/dev/null/a.bsp", quake_map_file(&maps[i]));
    }
    sow_quake_file(to, "/dev/null/a.mdl", quake_model_file());
    sow_quake_file(to, "/dev/null/a.spr", quake_sprite_file());

    map_sketch *room = sketch_room("F_SKY1", 160);
    sketch_sector(room, 16, 96, "NUKAGE1", "ROOF", 200);
    sketch_box(room, (int16_t[]){-32, -32, 32, 32}, 4, (side_sketch){1, .middle = "GRATE"},
               (side_sketch){0, "MIXED", "ROWS"});
    sketch_thing(room, 100, 0, 90, 3004, 7);
    const written_bytes *wad = wad_of(room, "IWAD");
    sow_model(to, ".wad", wad->at, wad->size);
    visit_file_as_seed(TESTS_FOLDER "/support/square.gltf", to.visit, to.context);
}

static void sow_text_model(sowing to, const char *name, const char *text) {
    sow_model(to, name, text, strlen(text));
}

static void sow_splats_and_flames(sowing to) {
    sow_model(to, ".splat", (float[8]){1, 2, 3, 1, 1, 1, 0.7f, 0.3f}, 8 * sizeof(float));
    quake_file cloud = {0};
    const char header[] = "ply\nformat binary_little_endian 1.0\nelement vertex 1\n"
#define PROPERTY(name) "property float " #name "\n"
        PROPERTY(x) PROPERTY(y) PROPERTY(z) PROPERTY(f_dc_0) PROPERTY(f_dc_1) PROPERTY(f_dc_2)
            PROPERTY(opacity) PROPERTY(scale_0) PROPERTY(scale_1) PROPERTY(scale_2) PROPERTY(rot_0)
                PROPERTY(rot_1) PROPERTY(rot_2) PROPERTY(rot_3) "end_header\n";
    quake_put(&cloud, header, strlen(header));
    QUAKE_PUT(&cloud, float, 1, 2, 3, 0, 1, 0, 2, -1, -1, -1, 1, 0, 0, 0);
    sow_model(to, ".ply", cloud.at, cloud.count);
    ARRAY_FREE(cloud);
    sow_text_model(to, ".flame",
                   "<flame name=\"a\" size=\"9 9\" center=\"0 0\" scale=\"4\">"
                   "<xform weight=\"1\" color=\"0\" julia=\"1\" coefs=\"1 0 0 1 0 0\" chaos=\"1\"/>"
                   "<palette count=\"2\" format=\"RGB\">FF000000FF00</palette></flame>");
}

static void sow_images(sowing to) {
    float values[12 * 9 * 4];
    for (size_t i = 0; i < COUNT_OF(values); i++) {
        values[i] = (float)(i % 23) / 7;
    }
    const char *const formats[] = {".png", ".jpg", ".webp", ".exr"};
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        dio_image image = {12, 9, 4, i == 3 ? DIO_SAMPLE_F32 : DIO_SAMPLE_U8, values};
        size_t size = 0;
        void *bytes = dio_image_encode(&image, formats[i], &size, NULL);
        if (bytes) { // Some formats are optional.
            sow(to, "image", bytes, size);
        }
        dio_free(bytes);
    }
    const char runs[] = "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 1 +X 8\n"
                        "\2\2\0\10\210a\210b\204c\4defg\210\200";
    sow(to, "image", runs, sizeof runs - 1);
}

static void sow_requests(sowing to) {
    quake_file packets = {0};
    struct {
        dio_capture_options options;
        dio_camera camera;
    } capture = {{.depth = true, .samples = 2}, camera_defaults};
    put_packet(&packets, PACKET_CAPTURE, &capture, sizeof capture);
    put_packet(&packets, PACKET_PICK, (uint32_t[]){1, 2}, 2 * sizeof(uint32_t));
    put_packet(&packets, PACKET_SEEK_CLOCK, &(double){1}, sizeof(double));
    put_packet(&packets, PACKET_DISPLAY, &(display_change){DISPLAY_SIZE, .width = 9, .height = 9},
               sizeof(display_change));
    put_packet(&packets, PACKET_STATS, "", 1);
    sow_and_free(to, "host", packets);
}

void visit_seeds(seed_visitor *visit, void *context) {
    sowing to = {visit, context};
    uint64_t seed = 13;
    for (int i = 0; i < 12; i++) {
        dio_batch *batch = batch_new(NULL);
        for (int j = 0; j < 6; j++) {
            add_random_operation(batch, &seed);
        }
        sow_batch(to, batch);
    }
    sow_file(to, "json", TESTS_FOLDER "/recording/version1.jsonl");
    sow_file(to, "recording", TESTS_FOLDER "/recording/version1.dio");
    const char typed[] = "a\xC3\xA9\033[1;5A\033OP\033[<0;12;7M\033[<64;1;1m\033[97:65;2:3;65u"
                         "\033[200~pasted\033[201~\033[I\033_Gi=1;OK\033\\\033[15~\033x\033";
    sow(to, "terminal", typed, strlen(typed));
    sow_requests(to);
    sow_images(to);
    sow_models(to);
    sow_splats_and_flames(to);
    sow_text_model(to, ".field",
                   "ground sphere 9\ncolor rgb 1 2 3\ncolor height 1\ncloud cells 4\n"
                   "domain at 1 2 turn 3 scale 2\nheight across 2 levels 1 seed 5\n"
                   "ripple waves 2 frequency 1\ndensity altitude 2\nend\n");
}

void visit_file_as_seed(const char *path, seed_visitor *visit, void *context) {
    sowing to = {visit, context};
    const void *file = file_read(path, NULL);
    dio_image header;
    if (file && fuzz_model_byte(path) >= 0) {
        sow_model(to, path, file, blob_size(file));
    } else if (file && image_probe(file, blob_size(file), &header, NULL)) {
        sow(to, "image", file, blob_size(file));
    }
    blob_release(file);
}
