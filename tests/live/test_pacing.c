// When a live target draws, and what it shows then. Its display runs at 60 Hz.
#include <math.h>
#include <unistd.h>

#include "live/film.h"
#include "target/live.h"

static const double FRAME = 1.0 / 60;
static const dio_options STEPPED = {.seekable_clock = true, .resolution = DIO_RESOLUTION_FULL};

static int make_film(void **state) {
    *state = test_calloc(1, sizeof(film));
    return 0;
}

static int close_film(void **state) {
    dio_close(((film *)*state)->target);
    test_free(*state);
    return 0;
}

// Two ticks, 0.1 s apart, after which the square is on its way from x = 10 to 70.
static void start_a_step(film *reel) {
    film_seek(reel, 1);
    film_move(reel, 10, 0);
    film_seek(reel, 1.1);
    film_move(reel, 70, 0.1);
}

static void ticks_at_ten_hertz_move_evenly_in_every_frame(void **state) {
    film *reel = *state;
    film_open(reel, STEPPED);
    film_seek(reel, 1);
    film_move(reel, 10, 0);
    for (int frame = 6; frame < 36; frame++) {
        uint32_t before = reel->frames;
        film_seek(reel, 1 + frame * FRAME);
        if (frame > 6) {
            assert_int_equal(reel->frames, before + 1);
            assert_near(centre_of(reel->pixels), 10 + 2 * (frame - 6), 0.01);
        }
        if (frame % 6 == 0) {
            film_move(reel, 10 + 2 * frame, frame * FRAME);
            film_seek(reel, 1 + frame * FRAME);
        }
    }
    assert_int_equal(film_stats(reel).late_frames, 0);
    assert_near(film_stats(reel).refresh_rate, 60, 0);
}

static void a_capture_shows_the_last_tick_and_leaves_the_motion_alone(void **state) {
    film *reel = *state;
    film_open(reel, STEPPED);
    start_a_step(reel);
    film_seek(reel, 1.15);
    assert_near(centre_of(reel->pixels), 40, 0.01);
    dio_frame frame;
    dio_error error;
    assert_ok(dio_capture(reel->target, NULL, &frame, &error), error);
    assert_near(centre_of(frame.color.pixels), 70, 0.01);
    dio_frame_free(&frame);
    assert_near(dio_scene_time(reel->target), 0.1, 0);
    film_seek(reel, 1.15 + FRAME);
    assert_near(centre_of(reel->pixels), 50, 0.01);
}

static void a_stalled_program_costs_no_frame_and_then_nothing_is_drawn(void **state) {
    film *reel = *state;
    film_open(reel, STEPPED);
    start_a_step(reel);
    film_seek(reel, 1.1);
    uint32_t before = reel->frames;
    for (int frame = 1; frame <= 60; frame++) {
        film_seek(reel, 1.1 + frame * FRAME);
    }
    assert_int_equal(reel->frames, before + 6);
    assert_near(centre_of(reel->pixels), 70, 0.01);
    assert_int_equal(film_stats(reel).late_frames, 0);
    assert_true(film_stats(reel).at_rest);

    // Nor do ticks that change nothing, while the first change is drawn without the clock moving.
    film_move(reel, 70, 0.2);
    film_seek(reel, 3);
    before = reel->frames;
    for (int tick = 1; tick <= 5; tick++) {
        dio_batch *batch = dio_batch_new(reel->target);
        dio_tick(batch, tick);
        film_submit(reel, batch);
        film_seek(reel, 3 + 0.1 * tick);
    }
    film_seek(reel, 9.005);
    assert_int_equal(reel->frames, before);
    film_move(reel, 100, 6);
    film_wait_for_rest(reel);
    assert_int_equal(reel->frames, before + 1);
    assert_near(centre_of(reel->pixels), 100, 0.01);
}

static void max_fps_keeps_a_lattice_and_skips_the_slots_that_it_missed(void **state) {
    film *reel = *state;
    dio_options options = STEPPED;
    options.max_fps = 25;
    film_open(reel, options);
    film_seek(reel, 1);
    film_move(reel, 10, 0);
    film_seek(reel, 1.5);
    film_move(reel, 110, 0.5);
    film_seek(reel, 1.5);
    // Looking every 7 ms must not make the deadlines drift from multiples of 40 ms.
    for (int milliseconds = 1507; milliseconds < 1750; milliseconds += 7) {
        uint32_t before = reel->frames;
        film_seek(reel, milliseconds / 1000.0);
        assert_int_equal(reel->frames - before, milliseconds / 40 - (milliseconds - 7) / 40);
    }
    assert_int_equal(film_stats(reel).late_frames, 0);
    uint32_t before = reel->frames;
    film_seek(reel, 1.9);
    film_seek(reel, 1.91);
    assert_int_equal(reel->frames, before + 1);
    assert_int_equal(film_stats(reel).late_frames, 1);
    assert_near(centre_of(reel->pixels), 90, 0.01);
}

static void a_program_faster_than_the_display_ends_on_its_last_state(void **state) {
    film *reel = *state;
    film_open(reel, (dio_options){.resolution = DIO_RESOLUTION_FULL});
    for (int i = 0; i <= 20000; i++) {
        film_move(reel, 10 + i / 200.0, i / 1000.0);
    }
    film_wait_for_rest(reel);
    assert_near(centre_of(reel->pixels), 110, 0.01);
    uint32_t frames = reel->frames;
    assert_int_equal(film_stats(reel).shown_frames, frames);
    usleep(100 * 1000);
    assert_int_equal(reel->frames, frames);
}

static void a_display_with_no_pixels_gets_no_frames_until_it_has_some(void **state) {
    film *reel = *state;
    film_open(reel, STEPPED);
    film_seek(reel, 1);
    const live *inside = reel->target->state;
    assert_true(inside->kind->change(inside->display, &(display_change){DISPLAY_SIZE}, NULL));
    uint32_t before = reel->frames;
    film_move(reel, 50, -1);
    film_seek(reel, 2);
    assert_int_equal(reel->frames, before);
    dio_error error;
    assert_ok(dio_resize(reel->target, 1, 1, &error), error);
    film_seek(reel, 3);
    assert_int_equal(reel->width, 1);
    assert_ok(dio_resize(reel->target, FILM_WIDTH, FILM_HEIGHT, &error), error);
    film_seek(reel, 4);
    assert_near(centre_of(reel->pixels), 50, 0.01);
}

static void move_camera(film *reel, dio_camera camera) {
    dio_batch *batch = dio_batch_new(reel->target);
    dio_set_camera(batch, &camera);
    film_submit(reel, batch);
}

static bool shrink_budget(renderer *drawing, void *context, dio_error *error) {
    (void)drawing;
    (void)error;
    ((live *)context)->frames.budget = 1e-9;
    return true;
}

static void slow_frames_shrink_while_the_camera_moves_and_are_refined_when_it_stops(void **state) {
    film *reel = *state;
    film_open(reel, (dio_options){.seekable_clock = true, .resolution = DIO_RESOLUTION_ADAPTIVE});
    live *inside = reel->target->state;
    assert_true(render_thread_run(inside->local.thread, shrink_budget, inside, NULL));
    // A pinhole's intrinsics are in pixels, so they have to shrink too.
    dio_camera camera = {.projection = DIO_PROJECTION_PINHOLE,
                         .intrinsics = {10, 10, 63.5f, 15.5f}};
    for (int frame = 1; frame <= 6; frame++) {
        film_seek(reel, 1 + frame * FRAME);
        camera.position[0] = -frame;
        camera.position[2] = 10;
        move_camera(reel, camera);
    }
    film_seek(reel, 1.12);
    assert_int_equal(film_stats(reel).drawn_width, FILM_WIDTH * LEAST_SCALE / FULL_SCALE);
    assert_int_equal(reel->width, FILM_WIDTH);
    assert_near(centre_of(reel->pixels), 80, 1.7);
    assert_false(film_stats(reel).at_rest);

    film_seek(reel, 1.3);
    assert_int_equal(film_stats(reel).drawn_width, FILM_WIDTH);
    dio_batch *batch = dio_batch_new(reel->target);
    dio_set_effects(batch, &(dio_effects){.aa = true});
    dio_move(batch, SQUARE, &(dio_transform){.position = {10.3}, .rotation = {0, 0, 0.2f, 1}});
    film_submit(reel, batch);
    film_seek(reel, 1.4);
    film_seek(reel, 2);
    film_wait_for_rest(reel);
    dio_frame still;
    dio_error error;
    assert_ok(dio_capture(reel->target, NULL, &still, &error), error);
    assert_memory_equal(reel->pixels, still.color.pixels, sizeof reel->pixels);
    dio_frame_free(&still);
}

static void the_scale_settles_where_frames_fit_the_budget(void **state) {
    (void)state;
    const double budget = 0.03;
    governor sizes = {0};
    governor_note(&sizes, 0.01, budget);
    governor_note(&sizes, 0.9, budget); // A shader was compiled.
    governor_note(&sizes, 0.01, budget);
    assert_int_equal(governor_scale(&sizes), FULL_SCALE);
    const double full_costs[] = {0.1, 0.05, 0.002};
    for (size_t i = 0; i < 3; i++) {
        double cost = 0;
        for (int frame = 0; frame < 20; frame++) {
            cost = 0.004 + full_costs[i] * pow(governor_scale(&sizes) / 16.0, 2);
            governor_note(&sizes, cost, budget);
        }
        assert_true(cost <= budget);
        assert_true(cost > 0.65 * budget || governor_scale(&sizes) == FULL_SCALE);
    }
}

static void assert_one_loss(film *reel) {
    dio_event event;
    assert_true(dio_poll_event(reel->target, &event));
    assert_int_equal(event.kind, DIO_EVENT_DEVICE_LOST);
    assert_true(event.text[0] != 0);
    assert_false(dio_poll_event(reel->target, &event));
}

static void a_lost_device_gives_one_event_and_the_scene_comes_back(void **state) {
    film *reel = *state;
    film_open(reel, STEPPED);
    film_seek(reel, 1);
    film_break_device(reel);
    film_move(reel, 50, -1);
    film_seek(reel, 2);
    assert_near(centre_of(reel->pixels), 50, 0.01);
    assert_one_loss(reel);

    film_break_device(reel);
    dio_frame frame;
    dio_error error;
    assert_ok(dio_capture(reel->target, NULL, &frame, &error), error);
    assert_near(centre_of(frame.color.pixels), 50, 0.01);
    dio_frame_free(&frame);
    film_seek(reel, 3);
    assert_one_loss(reel);
    assert_true(film_stats(reel).frames > reel->frames);
}

static void bad_live_options_are_refused(void **state) {
    (void)state;
    const dio_options bad[] = {{.window = true, .terminal = true},
                               {.window = true, .max_fps = -1},
                               {.window = true, .max_fps = NAN},
                               {.window = true, .vsync = 3},
                               {.window = true, .color_space = 9}};
    for (size_t i = 0; i < sizeof bad / sizeof *bad; i++) {
        dio_error error;
        assert_null(dio_open(&bad[i], &error));
        assert_int_equal(error.code, DIO_BAD_VALUE);
    }
}

#define FILM_TEST(test) cmocka_unit_test_setup_teardown(test, make_film, close_film)

int main(void) {
    const struct CMUnitTest tests[] = {
        FILM_TEST(ticks_at_ten_hertz_move_evenly_in_every_frame),
        FILM_TEST(a_capture_shows_the_last_tick_and_leaves_the_motion_alone),
        FILM_TEST(a_stalled_program_costs_no_frame_and_then_nothing_is_drawn),
        FILM_TEST(max_fps_keeps_a_lattice_and_skips_the_slots_that_it_missed),
        FILM_TEST(a_program_faster_than_the_display_ends_on_its_last_state),
        FILM_TEST(a_display_with_no_pixels_gets_no_frames_until_it_has_some),
        FILM_TEST(slow_frames_shrink_while_the_camera_moves_and_are_refined_when_it_stops),
        FILM_TEST(a_lost_device_gives_one_event_and_the_scene_comes_back),
        cmocka_unit_test(the_scale_settles_where_frames_fit_the_budget),
        cmocka_unit_test(bad_live_options_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
