// What comes out of a shared picture and what goes into one, byte for byte.
#include <fcntl.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

#include "gpu/vulkan/instance.h"
#include "sharing/peer.h"

// Odd sides, padded rows and a gap before the first.
enum {
    WIDTH = 15,
    HEIGHT = 7,
    STRIDE = 72,
    OFFSET = 16,
    CHROMA = 1024,
    BYTES = CHROMA + STRIDE * 4,
};

static const dio_capture_options ONE_SAMPLE = {.samples = 1};

// Full colour bars, as ITU-R BT.709 and BT.601 encode them, and as JFIF does with the full range.
static const uint8_t BARS[4][3] = {{255, 0, 0}, {0, 255, 0}, {0, 0, 255}, {255, 255, 255}};
static const struct {
    dio_yuv yuv;
    uint8_t bars[4][3];
} ENCODINGS[] = {
    {DIO_YUV_BT709, {{63, 102, 240}, {173, 42, 26}, {32, 240, 118}, {235, 128, 128}}},
    {DIO_YUV_BT601, {{81, 90, 240}, {145, 54, 34}, {41, 240, 110}, {235, 128, 128}}},
    {DIO_YUV_BT601_FULL, {{76, 85, 255}, {150, 44, 21}, {29, 255, 107}, {255, 128, 128}}},
};

static size_t bar_at(size_t x, size_t y) {
    return (x / 2 + y / 2) % 4;
}

static dio_shared_layout padded(dio_shared_format format, dio_yuv yuv) {
    return (dio_shared_layout){format, yuv, WIDTH, HEIGHT, STRIDE, OFFSET, CHROMA};
}

static void take_and_draw(studio *room, const peer *producer, dio_shared_layout layout,
                          dio_texture canvas) {
    dio_error error;
    dio_shared *shared = dio_shared_import(room->target, &layout, &producer->memory, &error);
    assert_ok(shared && dio_shared_take(shared, canvas, &error), error);
    dio_shared_free(shared);
    studio_draw(room, &ONE_SAMPLE);
}

static void every_format_is_taken_into_a_material(void **state) {
    studio *room = studio_begin(state);
    dio_texture canvas = show_canvas(room, WIDTH, HEIGHT, DIO_FILTER_NEAREST_UNMIPPED);
    peer producer = {0};
    peer_make(&producer, BYTES);
    uint8_t bytes[BYTES];
    uint64_t seed = 1;
    for (size_t i = 0; i < BYTES; i++) {
        bytes[i] = (uint8_t)random_next(&seed);
    }
    peer_write(&producer, bytes);
    static const size_t places[][4] = {{4, 0, 1, 2}, {4, 2, 1, 0}, {1, 0, 0, 0}};
    for (dio_shared_format format = 0; format <= DIO_SHARED_GREY; format++) {
        const size_t *at = places[format];
        take_and_draw(room, &producer, padded(format, 0), canvas);
        for (uint32_t i = 0; i < WIDTH * HEIGHT; i++) {
            const uint8_t *given = &bytes[OFFSET + i / WIDTH * STRIDE + i % WIDTH * at[0]];
            const uint8_t *shown = studio_color(room, i % WIDTH, i / WIDTH);
            assert_color(shown, given[at[1]], given[at[2]], given[at[3]], 0);
        }
    }
    for (size_t kind = 0; kind < sizeof ENCODINGS / sizeof *ENCODINGS; kind++) {
        for (size_t i = 0; i < (size_t)WIDTH * HEIGHT; i++) {
            size_t x = i % WIDTH;
            size_t y = i / WIDTH;
            const uint8_t *bar = ENCODINGS[kind].bars[bar_at(x, y)];
            bytes[OFFSET + y * STRIDE + x] = bar[0];
            memcpy(&bytes[CHROMA + y / 2 * STRIDE + x / 2 * 2], bar + 1, 2);
        }
        peer_write(&producer, bytes);
        take_and_draw(room, &producer, padded(DIO_SHARED_NV12, ENCODINGS[kind].yuv), canvas);
        for (uint32_t i = 0; i < WIDTH * HEIGHT; i++) {
            const uint8_t *bar = BARS[bar_at(i % WIDTH, i / WIDTH)];
            const uint8_t *shown = studio_color(room, i % WIDTH, i / WIDTH);
            assert_color(shown, bar[0], bar[1], bar[2], 1);
        }
    }
    peer_close(&producer);
}

static void publish_and_read(studio *room, peer *consumer, dio_shared_layout layout, void *bytes) {
    dio_error error;
    dio_shared *shared = dio_shared_lease(room->target, &layout, &error);
    assert_ok(shared && dio_shared_publish(shared, &ONE_SAMPLE, &error), error);
    peer_import(consumer, shared);
    dio_shared_free(shared);
    peer_read(consumer, bytes);
}

static void a_frame_is_published_in_every_format(void **state) {
    studio *room = studio_begin(state);
    dio_texture canvas = show_canvas(room, WIDTH, HEIGHT, DIO_FILTER_NEAREST_UNMIPPED);
    uint8_t texels[WIDTH * HEIGHT][4];
    for (size_t i = 0; i < (size_t)WIDTH * HEIGHT; i++) {
        memcpy(texels[i], BARS[bar_at(i % WIDTH, i / WIDTH)], 3);
        texels[i][3] = 255;
    }
    dio_set_texture(room->batch, canvas,
                    &(dio_texture_data){0, WIDTH, HEIGHT, sizeof texels, texels[0]});
    studio_draw(room, NULL);
    peer consumer = {0};
    uint8_t bytes[3][BYTES];
    for (dio_shared_format format = 0; format <= DIO_SHARED_GREY; format++) {
        publish_and_read(room, &consumer, padded(format, 0), bytes[format]);
        assert_int_equal(bytes[format][OFFSET - 1] | bytes[format][OFFSET + STRIDE - 1], 0);
    }
    for (size_t i = 0; i < (size_t)WIDTH * HEIGHT; i++) {
        size_t row = OFFSET + i / WIDTH * STRIDE;
        const uint8_t *texel = texels[i];
        assert_memory_equal(&bytes[DIO_SHARED_RGBA][row + i % WIDTH * 4], texel, 4);
        assert_color(&bytes[DIO_SHARED_BGRA][row + i % WIDTH * 4], texel[2], texel[1], texel[0], 0);
        assert_near(bytes[DIO_SHARED_GREY][row + i % WIDTH],
                    0.2126 * texel[0] + 0.7152 * texel[1] + 0.0722 * texel[2], 0.5);
    }
    for (size_t kind = 0; kind < sizeof ENCODINGS / sizeof *ENCODINGS; kind++) {
        publish_and_read(room, &consumer, padded(DIO_SHARED_NV12, ENCODINGS[kind].yuv), bytes[0]);
        for (size_t i = 0; i < (size_t)WIDTH * HEIGHT; i++) {
            size_t x = i % WIDTH;
            size_t y = i / WIDTH;
            const uint8_t *bar = ENCODINGS[kind].bars[bar_at(x, y)];
            assert_int_equal(bytes[0][OFFSET + y * STRIDE + x], bar[0]);
            assert_memory_equal(&bytes[0][CHROMA + y / 2 * STRIDE + x / 2 * 2], bar + 1, 2);
        }
    }
    peer_close(&consumer);
}

// The same texels in the stream have their levels and borders made on the host.
static void it_is_filtered_and_cut_out_as_an_ordinary_texture_is(void **state) {
    studio *room = studio_begin(state);
    dio_error error;
    uint8_t texels[60 * 44 * 4];
    uint64_t seed = 2;
    for (size_t i = 0; i < sizeof texels; i++) {
        texels[i] = (uint8_t)random_next(&seed);
    }
    dio_texture canvas =
        dio_add_texture(room->batch, &(dio_texture_data){DIO_TEXTURE_FORMAT_CANVAS, 60, 44});
    for (int i = 0; i < 4; i++) {
        float repeats = 0.3f * (float)(1 << 2 * i);
        dio_material_data tiled = {.unlit = true,
                                   .blend = i == 0 ? DIO_BLEND_MASK : DIO_BLEND_OPAQUE,
                                   .base_color_map = {canvas, .scale = {repeats, repeats / 4}}};
        studio_add(room, room->quad, &tiled,
                   (dio_instance){.position = {0, 0.75 - 0.5 * i}, .scale = {1, 0.25f, 1}});
    }
    assert_ok(dio_resize(room->target, STUDIO_SIDE, STUDIO_SIDE, &error), error);
    studio_draw(room, &ONE_SAMPLE);
    peer producer = {0};
    peer_make(&producer, sizeof texels);
    peer_write(&producer, texels);
    take_and_draw(room, &producer, (dio_shared_layout){.width = 60, .height = 44}, canvas);
    uint8_t taken[STUDIO_SIDE * STUDIO_SIDE * 4];
    memcpy(taken, room->frame.color.pixels, sizeof taken);
    dio_set_texture(room->batch, canvas, &(dio_texture_data){0, 60, 44, sizeof texels, texels});
    const uint8_t *ordinary = studio_draw(room, &ONE_SAMPLE)->color.pixels;
    for (size_t i = 0; i < sizeof taken; i++) {
        assert_near(taken[i], ordinary[i], 2);
    }
    peer_close(&producer);
}

static void sprites_show_it_and_are_published_but_snapshots_hold_none_of_it(void **state) {
    studio *room = studio_begin(state);
    dio_error error;
    dio_texture canvas =
        dio_add_texture(room->batch, &(dio_texture_data){DIO_TEXTURE_FORMAT_CANVAS, 1, 1});
    dio_layer layer = {.sprite_count = 1, .sprites = &(dio_sprite){canvas}};
    dio_set_layers(room->batch, 99, &(dio_layer_list){.count = 1, .layers = &layer});
    studio_draw(room, NULL);
    peer other = {0};
    dio_shared_layout dot = {.width = 1, .height = 1};
    for (uint8_t green = 100; green < 102; green++) {
        peer_make(&other, 4);
        peer_write(&other, (uint8_t[]){10, green, 30, 255});
        take_and_draw(room, &other, dot, canvas);
        assert_color(studio_color(room, 0, 0), 10, green, 30, 0);
    }
    uint8_t published[4];
    publish_and_read(room, &other, dot, published);
    assert_color(published, 10, 101, 30, 0);
    peer_close(&other);

    dio_batch *snapshot = dio_snapshot(room->target, &error);
    size_t size = 0;
    void *bytes = dio_batch_encode(snapshot, &size, &error);
    assert_ok(bytes && dio_batch_decode(room->batch, bytes, size, &error), error);
    dio_free(bytes);
    dio_batch_free(snapshot);
    studio_draw(room, &ONE_SAMPLE);
    assert_color(studio_color(room, 0, 0), 0, 0, 0, 0);
}

static void a_plans_shader_reads_it(void **state) {
    studio *room = studio_begin(state);
    dio_texture canvas =
        dio_add_texture(room->batch, &(dio_texture_data){DIO_TEXTURE_FORMAT_CANVAS, 1, 1});
    dio_shader_data swap = {.source = "void mainImage(out vec4 color, in vec2 place) {"
                                      "    color = texture(iChannel0, vec2(0.5)).gbra; }"};
    dio_plan_pass pass = {"swap", dio_add_shader(room->batch, &swap), .channel_count = 1,
                          .channels = &(dio_plan_channel){.texture = canvas}};
    dio_set_plan(room->batch, 99, &(dio_render_plan){.pass_count = 1, .passes = &pass});
    studio_draw(room, &ONE_SAMPLE);
    peer producer = {0};
    peer_make(&producer, 4);
    peer_write(&producer, (uint8_t[]){10, 20, 30, 255});
    take_and_draw(room, &producer, (dio_shared_layout){.width = 1, .height = 1}, canvas);
    assert_color(studio_color(room, 0, 0), 20, 30, 10, 0);
    peer_close(&producer);
}

static void assert_refused(dio_target *target, dio_shared_layout layout, dio_shared_memory memory,
                           const char *words) {
    dio_error error;
    assert_null(dio_shared_import(target, &layout, &memory, &error));
    if (!strstr(error.message, words)) {
        fail_msg("\"%s\" lacks \"%s\"", error.message, words);
    }
}

static void what_does_not_fit_is_refused_and_the_target_goes_on(void **state) {
    studio *room = studio_begin(state);
    dio_target *target = room->target;
    dio_texture canvas = show_canvas(room, 8, 8, DIO_FILTER_SMOOTH);
    dio_error error;
    dio_shared_layout layout = {.width = 8, .height = 4};
    dio_shared *shared = dio_shared_lease(target, &layout, &error);
    assert_ok(shared, error);
    dio_shared_memory good = *dio_shared_get_memory(shared);
    assert_refused(target, (dio_shared_layout){0}, good, "0x0");
    assert_refused(target, (dio_shared_layout){9, 0, 8, 4}, good, "format is 9");
    assert_refused(target, (dio_shared_layout){0, 0, 8, 4, 28}, good, "stride is 28");
    assert_refused(target, (dio_shared_layout){0, 0, 8, 4, 0, UINT64_MAX - 3}, good, "offset is");
    assert_refused(target, (dio_shared_layout){DIO_SHARED_NV12, 0, 8, 4, 0, 0, 8}, good, "chroma");
    assert_refused(target, (dio_shared_layout){0, 0, 800, 400}, good, "the memory has");
    dio_shared_memory bad[5] = {good, good, good, good, good};
    bad[0].driver_uuid[3] ^= 1;
    bad[1].type = 40;
    bad[2].descriptor = -1;
    bad[3].descriptor = memfd_create("empty", 0);
    bad[4].size = 1 << 24;
    assert_refused(target, layout, bad[0], "another device or driver");
    assert_refused(target, layout, bad[1], "type 40");
    assert_refused(target, layout, bad[2], "descriptor -1");
    assert_refused(target, layout, bad[3], "does not take the descriptor");
    assert_refused(target, layout, bad[4], "does not take the descriptor");
    assert_int_equal(close(bad[3].descriptor), 0);
    // Only the driver can judge those two, and under validation its refusal fails the next frame.
    assert_int_equal(dio_shared_publish(shared, &ONE_SAMPLE, NULL),
                     !setting_is_on("DIORAMA_VALIDATE"));

    assert_false(dio_shared_take(shared, canvas, &error));
    assert_non_null(strstr(error.message, "a canvas of 8x4"));
    assert_false(dio_shared_take(shared, (dio_texture){12345}, &error));
    assert_int_equal(error.code, DIO_BAD_KEY);
    assert_ok(dio_shared_publish(shared, &ONE_SAMPLE, &error), error);
    dio_shared_free(shared);
    assert_int_equal(fcntl(good.descriptor, F_GETFD), -1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_format_is_taken_into_a_material),
        cmocka_unit_test(a_frame_is_published_in_every_format),
        cmocka_unit_test(it_is_filtered_and_cut_out_as_an_ordinary_texture_is),
        cmocka_unit_test(sprites_show_it_and_are_published_but_snapshots_hold_none_of_it),
        cmocka_unit_test(a_plans_shader_reads_it),
        cmocka_unit_test(what_does_not_fit_is_refused_and_the_target_goes_on),
    };
    int failed = cmocka_run_group_tests_name("host", tests, studio_open_on_host, studio_close);
    // Memory that the host cannot see shows whether anything relies on a copy through it.
    setenv("DIORAMA_LIKE_CARD", "1", true);
    return failed +
           cmocka_run_group_tests_name("hardware", tests, studio_open_on_hardware, studio_close);
}
