#include "support/studio.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

// The mean of a channel over a square of pixels, which is the blur that pictures are compared with.
static double block_mean(const dio_image *image, uint32_t left, uint32_t top, uint32_t side,
                         uint32_t channel) {
    const uint8_t *bytes = image->pixels;
    double sum = 0;
    for (size_t i = 0; i < (size_t)side * side; i++) {
        size_t pixel = (top + i / side) * image->width + left + i % side;
        sum += bytes[4 * pixel + channel];
    }
    return sum / (side * side);
}

// Over the blocks of 4 by 4 pixels in a rectangle.
static double blurred_difference(const dio_image *a, const dio_image *b, uint32_t left,
                                 uint32_t top, uint32_t width, uint32_t height) {
    double sum = 0;
    uint32_t count = 0;
    for (uint32_t y = top; y + 4 <= top + height; y += 4) {
        for (uint32_t x = left; x + 4 <= left + width; x += 4) {
            for (uint32_t channel = 0; channel < 3; channel++, count++) {
                sum += fabs(block_mean(a, x, y, 4, channel) - block_mean(b, x, y, 4, channel));
            }
        }
    }
    return sum / count;
}

// Draws it as `diorama render` does, at the size of the reference.
static dio_frame draw_file(const char *path, const char *flame, const dio_image *reference) {
    dio_error error;
    dio_frame frame = {0};
    dio_target *target =
        dio_open(&(dio_options){.width = reference->width, .height = reference->height}, &error);
    assert_ok(target, error);
    dio_model *model = dio_load(target, path, &(dio_load_options){.flame = flame}, &error);
    assert_ok(model && dio_capture(target, NULL, &frame, &error), error);
    dio_model_free(model);
    dio_close(target);
    return frame;
}

static void corpus_flames_look_as_flam3_draws_them(void **state) {
    (void)state;
    static const char *const CASES[][3] = {
        {"flame/samples.flame", "1", "flame/reference/samples.1.png"},
        {"flame/samples.flame", "2", "flame/reference/samples.2.png"},
        {"flame/test_final.flame", "0", "flame/reference/test_final.0.png"},
    };
    for (size_t i = 0; i < sizeof CASES / sizeof *CASES; i++) {
        dio_error error;
        dio_image reference;
        assert_ok(dio_image_load(corpus_path(CASES[i][2]), &reference, &error), error);
        dio_frame frame = draw_file(corpus_path(CASES[i][0]), CASES[i][1], &reference);
        assert_near(
            blurred_difference(&frame.color, &reference, 0, 0, reference.width, reference.height),
            0, 2.5);
        dio_frame_free(&frame);
        dio_image_free(&reference);
    }
}

static void every_variation_bends_as_in_flam3(void **state) {
    (void)state;
    dio_error error;
    dio_image reference;
    assert_ok(dio_image_load(TESTS_FOLDER "/fields/variations.png", &reference, &error), error);
    dio_frame frame = draw_file(TESTS_FOLDER "/fields/variations.flame", NULL, &reference);
    uint32_t unlike = 0;
    for (uint32_t kind = 0; kind <= DIO_VARIATION_KIND_MOBIUS; kind++) {
        double difference =
            blurred_difference(&frame.color, &reference, kind % 10 * 40, kind / 10 * 40, 40, 40);
        if (difference > 2.5) { // Two runs of flam3 differ by up to 1.7.
            print_error("variation %u is %.1f levels off\n", kind, difference);
            unlike++;
        }
    }
    assert_int_equal(unlike, 0);
    dio_frame_free(&frame);
    dio_image_free(&reference);
}

// Four maps that fill the square from -1 to 1 evenly.
static const dio_flame_function QUARTERS[] = {
    {.affine = {0.5f, 0, 0, 0.5f, -0.5f, -0.5f}},
    {.affine = {0.5f, 0, 0, 0.5f, 0.5f, -0.5f}},
    {.affine = {0.5f, 0, 0, 0.5f, -0.5f, 0.5f}},
    {.affine = {0.5f, 0, 0, 0.5f, 0.5f, 0.5f}},
};
static const dio_flame_data SQUARE = {4, QUARTERS, .brightness = 2, .gamma = 2};

static dio_flame show_square(studio *room, dio_instance instance) {
    instance.flame = dio_add_flame(room->batch, &SQUARE);
    dio_set_instance(room->batch, ++room->last_key, &instance);
    return instance.flame;
}

static double square_level(void) {
    return 255 * sqrt(2 * 268 / 256.0 * log(1 + 1 / 4.0));
}

static double noise_of(const studio *room) {
    double sum = 0;
    for (uint32_t i = 0; i < STUDIO_SIDE * STUDIO_SIDE; i++) {
        const uint8_t *pixel = studio_color(room, i % STUDIO_SIDE, i / STUDIO_SIDE);
        sum += fabs(pixel[0] - square_level());
    }
    return sum / (STUDIO_SIDE * STUDIO_SIDE);
}

static void an_even_flame_shows_the_logarithm_of_its_density(void **state) {
    studio *room = studio_begin(state);
    show_square(room, (dio_instance){0});
    const dio_frame *frame = studio_draw(room, NULL);
    assert_near(block_mean(&frame->color, 0, 0, STUDIO_SIDE, 1), square_level(), 1);
}

static void real_time_frames_refine_and_a_still_ignores_them(void **state) {
    studio *room = studio_begin(state);
    dio_flame handle = show_square(room, (dio_instance){0});
    double noise[12];
    for (int i = 0; i < 12; i++) {
        dio_tick(room->batch, i);
        studio_draw(room, &(dio_capture_options){.real_time = true});
        noise[i] = noise_of(room);
    }
    assert_true(noise[11] < 0.5 * noise[0]);
    studio_draw(room, NULL);
    double still = noise_of(room);

    // The first frame of a changed flame has none of the old one.
    dio_flame_data triangle = SQUARE;
    triangle.function_count = 3;
    dio_set_flame(room->batch, handle, &triangle);
    const dio_frame *frame = studio_draw(room, &(dio_capture_options){.real_time = true});
    assert_near(block_mean(&frame->color, 33, 33, 30, 0), 0, 0);
    assert_true(block_mean(&frame->color, 0, 0, 30, 0) > 30);

    dio_set_flame(room->batch, handle, &SQUARE);
    studio_draw(room, NULL);
    assert_near(noise_of(room), still, 0);
}

static void a_flame_stands_in_the_scene_at_its_depth(void **state) {
    studio *room = studio_begin(state);
    studio_add(room, room->quad, &(dio_material_data){.unlit = true, .base_color = {0, 0, 1, 1}},
               (dio_instance){0});
    // Turned by 45 degrees, so that its left half is in front of the wall.
    show_square(room, (dio_instance){.rotation = {0, (float)tan(M_PI / 8), 0, 1}, .label = 5});
    const dio_frame *frame = studio_draw(room, &(dio_capture_options){.depth = true, .ids = true});
    assert_near(block_mean(&frame->color, 12, 20, 16, 0), square_level(), 2);
    assert_color(studio_color(room, 44, 32), 0, 0, 255, 0);
    assert_near(floats_at(&frame->depth, 16, 32)[0], 10 - 15.5 / 32, 1e-3);
    assert_int_equal(((const uint32_t *)frame->ids.pixels)[32 * STUDIO_SIDE + 16], 5);
}

int main(void) {
    const struct CMUnitTest files[] = {
        cmocka_unit_test(corpus_flames_look_as_flam3_draws_them),
        cmocka_unit_test(every_variation_bends_as_in_flam3),
    };
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_even_flame_shows_the_logarithm_of_its_density),
        cmocka_unit_test(real_time_frames_refine_and_a_still_ignores_them),
        cmocka_unit_test(a_flame_stands_in_the_scene_at_its_depth),
    };
    return cmocka_run_group_tests(files, NULL, NULL) + RUN_ON_BOTH_RASTERISERS(tests);
}
