// Doing something again and again must leave nothing behind. `./dev test soak` runs these at full
// length.
#include <stdlib.h>
#include <string.h>

#include "faults/usage.h"
#include "support/studio.h"
#include "target/target.h"

static void paint(studio *room, dio_material_data material) {
    material.unlit = true;
    studio_add(room, room->quad, &material, (dio_instance){0});
}

static void open_draw_and_close(dio_options options) {
    void *state = NULL;
    assert_int_equal(studio_open(&state, options), 0);
    studio *room = studio_begin(&state);
    paint(room, (dio_material_data){.base_color = {1, DIO_ZERO, DIO_ZERO, 1}});
    studio_draw(room, NULL);
    assert_color(studio_color(room, 9, 9), 255, 0, 0, 0);
    studio_close(&state);
}

static void targets_come_and_go(void **state) {
    (void)state;
    for (int i = 0; i < 2; i++) { // Drivers keep something of their first use.
        open_draw_and_close((dio_options){0});
    }
    usage before = usage_now();
    const int cycles = soaking() ? 1000 : 4;
    for (int i = 0; i < cycles; i++) {
        open_draw_and_close((dio_options){.host = i % 100 == 1});
    }
    // lavapipe never frees the JITEventListener that it makes for each shader: 200 bytes, and 3.4
    // kB for a cycle. LeakSanitizer holds diorama's own allocations to nothing.
    assert_flat(before, (256 + 4 * (int64_t)cycles) << 10);
}

static void tiny_frames_with_ids_that_come_and_go(void **state) {
    studio *room = studio_begin(state);
    assert_true(dio_resize(room->target, 4, 4, NULL));
    // Counters have 64 bits. These pass the end of 32, or end at the last value there is.
    const uint32_t frames = soaking() ? 200000 : 600;
    room->target->ids.used = UINT32_MAX - frames / 2;
    usage before = {0};
    for (uint32_t left = frames; left-- > 0;) {
        dio_key key = DIO_KEY_MAX - left;
        if (left + 1 < frames) {
            dio_remove(room->batch, key - 1);
        }
        dio_material material = dio_add_material(
            room->batch,
            &(dio_material_data){.unlit = true, .base_color = {1, left % 2 == 0, 0, 1}});
        dio_set_instance(room->batch, key,
                         &(dio_instance){room->quad, material, .label = UINT32_MAX - left});
        dio_release_material(room->batch, material);
        dio_tick(room->batch, 0x1p32 + frames / 2.0 - left);
        studio_draw(room, &(dio_capture_options){.real_time = true, .ids = left % 64 == 0});
        if (left == frames - 100) {
            before = usage_now();
        }
    }
    assert_color(studio_color(room, 2, 2), 255, 255, 0, 0);
    assert_int_equal(*(uint32_t *)room->frame.ids.pixels, UINT32_MAX);
    assert_flat(before, 32 << 10);
}

static void each_frame_replaces_a_texture_of_two_megabytes(void **state) {
    enum {
        WIDTH = 1024,
        HEIGHT = 512,
        BYTES = 4 * WIDTH * HEIGHT
    };
    studio *room = studio_begin(state);
    uint8_t *texels = malloc(BYTES);
    assert_non_null(texels);
    usage before = {0};
    dio_stats early = {0};
    for (int frame = 0; frame < (soaking() ? 600 : 20); frame++) {
        uint8_t level = (uint8_t)(frame * 7);
        dio_texture texture = studio_add_texture(room, WIDTH, HEIGHT, memset(texels, level, BYTES));
        dio_material material = dio_add_material(
            room->batch, &(dio_material_data){.unlit = true, .base_color_map = {texture}});
        dio_set_instance(room->batch, 1, &(dio_instance){room->quad, material});
        dio_release_material(room->batch, material);
        dio_release_texture(room->batch, texture);
        studio_draw(room, NULL);
        assert_color(studio_color(room, 9, 9), level, level, level, 1);
        if (frame == 7) {
            before = usage_now();
            dio_get_stats(room->target, &early);
        }
    }
    dio_stats late;
    dio_get_stats(room->target, &late);
    assert_true(late.device_bytes <= early.device_bytes + BYTES);
    assert_flat(before, 64 << 10);
    free(texels);
}

int main(void) {
    const struct CMUnitTest on_host[] = {
        cmocka_unit_test(targets_come_and_go),
        cmocka_unit_test(tiny_frames_with_ids_that_come_and_go),
        cmocka_unit_test(each_frame_replaces_a_texture_of_two_megabytes),
    };
    const struct CMUnitTest on_hardware[] = {
        cmocka_unit_test(each_frame_replaces_a_texture_of_two_megabytes),
    };
    return cmocka_run_group_tests(on_host, studio_open_on_host, studio_close) +
           cmocka_run_group_tests(on_hardware, studio_open_on_hardware, studio_close);
}
