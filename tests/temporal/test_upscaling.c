// Temporal upscaling, against supersampled stills of the same moments.
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/vector.h"
#include "temporal/footage.h"

enum {
    FRAMES = 16
};

static const dio_capture_options REAL_TIME = {.real_time = true};

static dio_image stretched_twofold(const dio_image *small) {
    dio_image large = {2 * small->width, 2 * small->height, 4, DIO_SAMPLE_U8};
    uint8_t *to = large.pixels = malloc((size_t)4 * large.width * large.height);
    const uint8_t *from = small->pixels;
    for (uint32_t i = 0; i < 4 * large.width * large.height; i++) {
        int x = (int)(i / 4 % large.width);
        int y = (int)(i / 4 / large.width);
        int columns[] = {x / 2, CLAMP(x / 2 + x % 2 * 2 - 1, 0, (int)small->width - 1)};
        int rows[] = {y / 2, CLAMP(y / 2 + y % 2 * 2 - 1, 0, (int)small->height - 1)};
        int sum = 8;
        for (int tap = 0; tap < 4; tap++) {
            sum += (tap & 1 ? 1 : 3) * (tap & 2 ? 1 : 3) *
                   from[4 * (rows[tap >> 1] * (int)small->width + columns[tap & 1]) + (int)i % 4];
        }
        to[i] = (uint8_t)(sum / 16);
    }
    return large;
}

// Ends at frame FRAMES.
static dio_image play(studio *room) {
    for (int frame = 0; frame < FRAMES; frame++) {
        footage_seek(room, frame);
        studio_draw(room, &REAL_TIME);
    }
    footage_seek(room, FRAMES);
    return footage_take(room, REAL_TIME);
}

static void switch_off(studio *room) {
    dio_set_effects(room->batch, &(dio_effects){.tone_map = DIO_TONE_MAP_CLAMP});
}

static void half_size_in_motion_beats_bilinear_by_3_db(void **state) {
    studio *room = footage_begin(state, (dio_effects){.upscale = true});
    dio_image upscaled = play(room);
    dio_stats stats;
    dio_get_stats(room->target, &stats);
    assert_int_equal(stats.drawn_width, FOOTAGE_WIDTH / 2);
    dio_image reference = footage_reference(room);
    switch_off(room);
    footage_resize(room, FOOTAGE_WIDTH / 2, FOOTAGE_HEIGHT / 2);
    double plain =
        peak_signal_to_noise(stretched_twofold(&studio_draw(room, &REAL_TIME)->color), &reference);
    double score = peak_signal_to_noise(upscaled, &reference);
    print_message("upscaled %.1f dB, bilinear %.1f dB\n", score, plain);
    assert_true(score >= plain + 3);
    dio_image_free(&reference);
}

static void at_full_size_a_moving_edge_is_smoothed(void **state) {
    studio *room = studio_begin(state);
    dio_set_effects(room->batch, &(dio_effects){.upscale = true, .render_scale = 1});
    dio_key square =
        studio_add(room, room->quad, &(dio_material_data){.unlit = true}, (dio_instance){0});
    for (int frame = 0; frame < FRAMES; frame++) {
        float turn = 0.007f * (float)frame;
        dio_move(room->batch, square,
                 &(dio_transform){.position = {0.013 * frame},
                                  .rotation = {0, 0, sinf(turn), cosf(turn)},
                                  .scale = {0.5f, 0.5f, 1}});
        studio_draw(room, &REAL_TIME);
    }
    dio_image smoothed = room->frame.color;
    room->frame.color = (dio_image){0};
    dio_image reference = footage_reference(room);
    switch_off(room);
    double plain = peak_signal_to_noise(footage_take(room, REAL_TIME), &reference);
    double score = peak_signal_to_noise(smoothed, &reference);
    print_message("anti-aliased %.1f dB, one sample %.1f dB\n", score, plain);
    assert_true(score >= plain + 3);
    dio_image_free(&reference);
}

static dio_image rest(studio *room) {
    dio_image last = footage_take(room, REAL_TIME);
    for (int frame = 1; frame < 32; frame++) {
        dio_frame next;
        dio_error error;
        assert_ok(dio_capture(room->target, &REAL_TIME, &next, &error), error);
        dio_image_free(&last);
        last = next.color;
    }
    return last;
}

static void at_rest_half_size_comes_to_beat_a_full_size_frame(void **state) {
    studio *room = footage_begin(state, (dio_effects){.upscale = true});
    footage_resize(room, FOOTAGE_WIDTH - 1, FOOTAGE_HEIGHT - 3);
    footage_seek(room, 7);
    dio_image rested = rest(room);
    dio_image reference = footage_reference(room);
    switch_off(room);
    double plain = peak_signal_to_noise(footage_take(room, REAL_TIME), &reference);
    double score = peak_signal_to_noise(rested, &reference);
    print_message("at rest %.1f dB, full size %.1f dB\n", score, plain);
    assert_true(score > plain);
    dio_image_free(&reference);
}

static void assert_same_and_free(dio_image a, dio_image b) {
    assert_memory_equal(a.pixels, b.pixels, (size_t)4 * a.width * a.height);
    dio_image_free(&a);
    dio_image_free(&b);
}

static void a_cut_a_resize_and_a_still_owe_nothing_to_history(void **state) {
    studio *room = footage_begin(state, (dio_effects){.upscale = true});
    footage_seek(room, FRAMES);
    dio_image first_still = footage_take(room, (dio_capture_options){0});
    dio_image first = footage_take(room, REAL_TIME);
    dio_image built_up = play(room);
    assert_true(mean_difference(&first, &built_up) > 1);
    dio_image_free(&built_up);
    assert_same_and_free(first_still, footage_take(room, (dio_capture_options){0}));

    dio_snap_camera(room->batch);
    assert_true(mean_difference(&first, &studio_draw(room, &REAL_TIME)->color) == 0);
    footage_resize(room, 100, 50);
    studio_draw(room, &REAL_TIME);
    footage_resize(room, FOOTAGE_WIDTH, FOOTAGE_HEIGHT);
    assert_same_and_free(first, footage_take(room, REAL_TIME));
}

// Over stripes, whose range of colours lets a ghost through the clamp. Gives the mean of the place
// that it left a frame ago.
static double trail_of(studio *room, dio_blend blend) {
    const uint8_t stripes[] = {0, 0, 0, 255, 255, 255, 255, 255};
    dio_set_effects(room->batch, &(dio_effects){.upscale = true, .tone_map = DIO_TONE_MAP_CLAMP});
    dio_material_data wall = {
        .unlit = true,
        .base_color_map = {.texture = studio_add_texture(room, 2, 1, stripes), .scale = {8, 1}}};
    studio_add(room, room->quad, &wall, (dio_instance){0});
    dio_key mover =
        studio_add(room, room->quad,
                   &(dio_material_data){
                       .unlit = true, .blend = blend, .base_color = {1, DIO_ZERO, DIO_ZERO, 1}},
                   (dio_instance){.position = {-0.5, 0, 1}, .scale = {0.4f, 0.4f, 1}});
    for (int frame = 0; frame < 8; frame++) {
        studio_draw(room, &REAL_TIME);
    }
    assert_int_equal(studio_color(room, 16, 32)[0], 255);
    dio_move(room->batch, mover,
             &(dio_transform){.position = {0.5, 0, 1}, .scale = {0.4f, 0.4f, 1}});
    dio_image after = footage_take(room, REAL_TIME);
    studio_draw(room, &(dio_capture_options){.samples = 8});
    double difference = 0;
    for (uint32_t x = 8; x < 24; x++) {
        difference += ((uint8_t *)after.pixels)[4 * (32 * STUDIO_SIDE + x)];
        difference -= studio_color(room, x, 32)[0];
    }
    dio_image_free(&after);
    return difference / 16;
}

// The history's red is 255 there, and the stripes' is about 170.
static void neither_a_solid_nor_a_particle_leaves_a_ghost(void **state) {
    assert_near(trail_of(studio_begin(state), DIO_BLEND_OPAQUE), 0, 12);
    assert_near(trail_of(studio_begin(state), DIO_BLEND_ADD), 0, 12);
}

static void a_transparent_backdrop_gets_smooth_edges_with_no_dark_fringe(void **state) {
    studio *room = studio_begin(state);
    dio_set_effects(room->batch, &(dio_effects){.upscale = true, .tone_map = DIO_TONE_MAP_CLAMP});
    dio_set_environment(room->batch, &(dio_environment){.backdrop = DIO_BACKDROP_TRANSPARENT});
    studio_add(room, room->ball, &(dio_material_data){.unlit = true},
               (dio_instance){.scale = {0.75f, 0.75f, 0.75f}});
    dio_image rested = rest(room);
    double area = 0;
    for (size_t i = 0; i < (size_t)STUDIO_SIDE * STUDIO_SIDE; i++) {
        const uint8_t *pixel = (uint8_t *)rested.pixels + 4 * i;
        area += pixel[3] / 255.0;
        assert_true(pixel[3] < 32 || pixel[0] > 240);
    }
    assert_near(area, M_PI * 24 * 24, 20);
    dio_image_free(&rested);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(half_size_in_motion_beats_bilinear_by_3_db),
        cmocka_unit_test(at_full_size_a_moving_edge_is_smoothed),
        cmocka_unit_test(at_rest_half_size_comes_to_beat_a_full_size_frame),
        cmocka_unit_test(a_cut_a_resize_and_a_still_owe_nothing_to_history),
        cmocka_unit_test(neither_a_solid_nor_a_particle_leaves_a_ghost),
        cmocka_unit_test(a_transparent_backdrop_gets_smooth_edges_with_no_dark_fringe),
    };
    return RUN_ON_BOTH_RASTERISERS(tests);
}
