// VkImages pass between this process and producer/main.c, which uses Vulkan alone.
#include <fcntl.h>
#include <linux/sync_file.h>
#include <poll.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <unistd.h>
#include <vulkan/vulkan_core.h>

#include "base/os/clock.h"
#include "base/os/descriptor.h"
#include "base/os/process.h"
#include "sharing/peer.h"

// The rows of one byte a pixel are no multiple of 4.
enum {
    WIDTH = 22,
    HEIGHT = 6,
    PIXELS = WIDTH * HEIGHT,
    PATIENCE = 60,
    COPIED = VK_IMAGE_USAGE_TRANSFER_SRC_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT,
};

static const dio_capture_options ONE_SAMPLE = {.samples = 1};
static const size_t SIZES[] = {4 * (size_t)PIXELS, 4 * (size_t)PIXELS, PIXELS, PIXELS * 3 / 2};

// Colour bars in each format. Grey's are BT.709's weights, and NV12's are from its table.
static const uint8_t BARS[][4][4] = {
    [DIO_SHARED_RGBA] = {{255, 0, 0, 255},
                         {0, 255, 0, 255},
                         {0, 0, 255, 255},
                         {255, 255, 255, 255}},
    [DIO_SHARED_BGRA] = {{0, 0, 255, 255},
                         {0, 255, 0, 255},
                         {255, 0, 0, 255},
                         {255, 255, 255, 255}},
    [DIO_SHARED_GREY] = {{54}, {182}, {18}, {255}},
    [DIO_SHARED_NV12] = {{63, 102, 240}, {173, 42, 26}, {32, 240, 118}, {235, 128, 128}},
};

static size_t bar_at(size_t pixel, size_t shift) {
    return (pixel % WIDTH / 2 + pixel / WIDTH / 2 + shift) % 4;
}

static void paint(dio_shared_format format, size_t shift, uint8_t *bytes) {
    size_t step = format < DIO_SHARED_GREY ? 4 : 1;
    for (size_t i = 0; i < PIXELS; i++) {
        const uint8_t *bar = BARS[format][bar_at(i, shift)];
        memcpy(bytes + step * i, bar, step);
        if (format == DIO_SHARED_NV12) {
            memcpy(bytes + PIXELS + i / WIDTH / 2 * WIDTH + i % WIDTH / 2 * 2, bar + 1, 2);
        }
    }
}

static void assert_producer_sees(process *producer, const uint8_t *expected, size_t size) {
    uint8_t seen[4 * PIXELS];
    dio_error error;
    if (!process_read(producer, seen, size, clock_seconds() + PATIENCE)) {
        assert_ok(process_finish(producer, &error), error);
    }
    assert_memory_equal(seen, expected, size);
}

static void send_bars(process *producer, dio_shared_format format) {
    uint8_t bytes[4 * PIXELS];
    paint(format, 0, bytes);
    assert_true(process_write(producer, bytes, SIZES[format]));
}

// Takes the producer's bars, and publishes others for it to read.
static void take_and_publish(studio *room, process *producer, dio_shared *shared,
                             dio_texture canvas) {
    dio_error error = {0};
    dio_shared_format format = dio_shared_get_layout(shared)->format;
    assert_ok(dio_shared_wait(producer->channel, PATIENCE, &error) == DIO_WAIT_READY, error);
    assert_ok(dio_shared_take(shared, canvas, &error), error);
    studio_draw(room, &ONE_SAMPLE);
    for (uint32_t i = 0; i < PIXELS; i++) {
        bool is_grey = format == DIO_SHARED_GREY;
        const uint8_t *bar = BARS[is_grey ? format : DIO_SHARED_RGBA][bar_at(i, 0)];
        const uint8_t *shown = studio_color(room, i % WIDTH, i / WIDTH);
        assert_color(shown, bar[0], bar[is_grey ? 0 : 1], bar[is_grey ? 0 : 2],
                     format == DIO_SHARED_NV12);
    }

    uint8_t bytes[4 * PIXELS];
    paint(DIO_SHARED_RGBA, 1, bytes);
    dio_set_texture(room->batch, canvas,
                    &(dio_texture_data){0, WIDTH, HEIGHT, sizeof bytes, bytes});
    studio_draw(room, &ONE_SAMPLE);
    assert_ok(dio_shared_publish(shared, &ONE_SAMPLE, &error), error);
    assert_ok(dio_shared_signal(producer->channel, -1, &error), error);
    paint(format, 1, bytes);
    assert_producer_sees(producer, bytes, SIZES[format]);
    dio_set_texture(room->batch, canvas,
                    &(dio_texture_data){DIO_TEXTURE_FORMAT_CANVAS, WIDTH, HEIGHT});
    studio_draw(room, &ONE_SAMPLE);
    dio_shared_free(shared);
}

// NULL where the driver has no such images, as Mesa 22 has none in NV12.
static dio_shared *lease(studio *room, dio_shared_layout layout, dio_shared_image image) {
    dio_error error;
    dio_shared *shared = dio_shared_lease_image(room->target, &layout, &image, &error);
    assert_ok(shared || (layout.format == DIO_SHARED_NV12 && error.code == DIO_UNSUPPORTED), error);
    return shared;
}

static void lend(process *producer, dio_shared *shared) {
    dio_error error;
    assert_ok(dio_shared_send(producer->channel, shared, &error), error);
    assert_producer_sees(producer, (uint8_t[4 * PIXELS]){0},
                         SIZES[dio_shared_get_layout(shared)->format]);
}

// The producer makes an image like `model`, which is freed.
static dio_shared *borrow_like(studio *room, process *producer, dio_shared *model) {
    struct {
        char tag[8];
        dio_shared_layout layout;
        dio_shared_memory memory;
        dio_shared_image image;
    } wish = {{'D', 'I', 'O', 'I', 'M', 'G', '0', '1'},
              *dio_shared_get_layout(model),
              *dio_shared_get_memory(model),
              *dio_shared_get_image(model)};
    dio_shared_free(model);
    assert_true(process_write(producer, &wish, sizeof wish));
    dio_error error = {0};
    dio_shared *shared = NULL;
    dio_shared_receive(producer->channel, PATIENCE, room->target, &shared, &error);
    assert_ok(shared, error);
    return shared;
}

// Debian 12's validation layer does not know that another process can give an image its layout.
static bool borrowing_is_misjudged(void) {
    return VK_HEADER_VERSION_COMPLETE <= VK_MAKE_API_VERSION(0, 1, 3, 239) &&
           getenv("DIORAMA_VALIDATE");
}

static process start_producer(void) {
    process producer;
    dio_error error;
    assert_ok(process_start(&producer, (const char *[]){PRODUCER, NULL}, &error), error);
    return producer;
}

static void every_kind_of_image_is_leased_imported_taken_and_published(void **state) {
    const dio_shared_image kinds[] = {
        {0},
        {.tiling = VK_IMAGE_TILING_LINEAR,
         .usage = COPIED,
         .layout = VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL},
        {.layout = VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL, .dedicated = 1}};
    studio *room = studio_begin(state);
    dio_texture canvas = show_canvas(room, WIDTH, HEIGHT, DIO_FILTER_NEAREST_UNMIPPED);
    process producer = start_producer();
    for (size_t i = 0; i < 4 * 2 * sizeof kinds / sizeof *kinds; i++) {
        dio_shared_format format = i % 4;
        dio_shared_image image = kinds[i / 8];
        if (format == DIO_SHARED_BGRA && image.dedicated) {
            image.format = VK_FORMAT_B8G8R8A8_SRGB;
            image.usage = COPIED | VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT;
            image.flags = VK_IMAGE_CREATE_MUTABLE_FORMAT_BIT;
        }
        dio_shared_layout layout = {format, 0, WIDTH, HEIGHT, .offset = image.tiling << 16};
        dio_shared *shared = lease(room, layout, image);
        if (!shared) {
            continue;
        }
        if (i / 4 % 2 && !borrowing_is_misjudged()) {
            shared = borrow_like(room, &producer, shared);
        } else {
            lend(&producer, shared);
        }
        send_bars(&producer, format);
        take_and_publish(room, &producer, shared, canvas);
    }
    dio_error error;
    assert_ok(process_finish(&producer, &error), error);
}

static void the_drivers_own_sync_file_is_waited_for(void **state) {
    studio *room = studio_begin(state);
    dio_texture canvas = show_canvas(room, WIDTH, HEIGHT, DIO_FILTER_NEAREST_UNMIPPED);
    process producer = start_producer();
    dio_shared *shared =
        lease(room, (dio_shared_layout){0, 0, WIDTH, HEIGHT}, (dio_shared_image){0});
    lend(&producer, shared);
    send_bars(&producer, DIO_SHARED_RGBA);
    char signal[8];
    int fence = -1;
    assert_int_equal(poll(&(struct pollfd){producer.channel, POLLIN}, 1, 1000 * PATIENCE), 1);
    assert_int_equal(descriptor_peek(producer.channel, signal, sizeof signal, &fence), 8);
    take_and_publish(room, &producer, shared, canvas);
    dio_error error;
    assert_ok(process_finish(&producer, &error), error);
    if (fence < 0) {
        print_message("The driver exports no sync files, or gave -1 for one that is signalled, as "
                      "lavapipe does.\n");
        skip();
    }
    struct sync_file_info info = {0};
    assert_int_equal(ioctl(fence, SYNC_IOC_FILE_INFO, &info), 0);
    assert_int_equal(info.status, 1);
    close(fence);
}

static void an_image_that_cannot_be_shared_is_refused_by_its_field(void **state) {
    const struct {
        dio_shared_layout layout;
        dio_shared_image image;
        const char *words;
    } cases[] = {
        {{0, 0, 8, 4, 32}, {0}, "stride and chroma_offset must be 0"},
        {{DIO_SHARED_NV12, 0, 8, 5}, {0}, "even sides"},
        {{0, 0, 8, 4, 0, 4}, {0}, "offset is 4, and must be a multiple"},
        {{0, 0, 8, 4, 0, 4096}, {.dedicated = 1}, "0 in dedicated memory"},
        {{0, 0, 8, 4}, {.format = VK_FORMAT_B8G8R8A8_UNORM}, "format is 44"},
        {{0, 0, 8, 4}, {.tiling = 2}, "tiling is 2"},
        {{0, 0, 8, 4}, {.usage = VK_IMAGE_USAGE_SAMPLED_BIT}, "usage is 4"},
        {{0, 0, 8, 4}, {.usage = VK_IMAGE_USAGE_TRANSFER_SRC_BIT}, "lacks TRANSFER_DST"},
        {{0, 0, 8, 4}, {.flags = VK_IMAGE_CREATE_DISJOINT_BIT}, "flags is 512"},
        {{0, 0, 8, 4}, {.layout = VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL}, "layout is 2"},
        {{0, 0, 8, 4}, {.layout = VK_IMAGE_LAYOUT_PRESENT_SRC_KHR}, "layout is 1000001002"},
    };
    studio *room = studio_begin(state);
    dio_error error;
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        assert_null(
            dio_shared_lease_image(room->target, &cases[i].layout, &cases[i].image, &error));
        if (!strstr(error.message, cases[i].words)) {
            fail_msg("\"%s\" lacks \"%s\"", error.message, cases[i].words);
        }
    }
    dio_texture canvas = show_canvas(room, 8, 4, DIO_FILTER_SMOOTH);
    dio_shared *shared = lease(room, (dio_shared_layout){0, 0, 8, 4},
                               (dio_shared_image){.usage = VK_IMAGE_USAGE_TRANSFER_DST_BIT});
    assert_false(dio_shared_take(shared, canvas, &error));
    assert_non_null(strstr(error.message, "lacks TRANSFER_SRC"));
    studio_draw(room, &ONE_SAMPLE);
    assert_color(studio_color(room, 1, 1), 0, 0, 0, 0);
    assert_null(dio_shared_import_image(room->target, &(dio_shared_layout){0, 0, 800, 400}, NULL,
                                        dio_shared_get_memory(shared), &error));
    assert_non_null(strstr(error.message, "the memory has"));
    assert_ok(dio_shared_publish(shared, &ONE_SAMPLE, &error), error);
    dio_shared_free(shared);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_kind_of_image_is_leased_imported_taken_and_published),
        cmocka_unit_test(the_drivers_own_sync_file_is_waited_for),
        cmocka_unit_test(an_image_that_cannot_be_shared_is_refused_by_its_field),
    };
    // The host then has no way to the pictures.
    setenv("DIORAMA_LIKE_CARD", "1", true);
    return cmocka_run_group_tests(tests, studio_open_on_host, studio_close);
}
