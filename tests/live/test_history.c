// What a live target does with effects that build on earlier frames.
#include <math.h>
#include <string.h>
#include <unistd.h>

#include "base/os/clock.h"
#include "live/film.h"
#include "render/rays/rays.h"
#include "target/courier.h"
#include "target/pacing.h"

static void set_effects(film *reel, dio_effects effects) {
    dio_batch *batch = dio_batch_new(reel->target);
    dio_set_effects(batch, &effects);
    film_submit(reel, batch);
}

// Seeks frame by frame, and gives how many were shown.
static uint32_t run_to_rest(film *reel, double *clock) {
    uint32_t before = reel->frames;
    for (int step = 0; step < 400; step++) {
        *clock += 1.0 / 60;
        film_seek(reel, *clock);
    }
    assert_true(film_stats(reel).at_rest);
    return reel->frames - before;
}

static void history_is_refined_for_a_while_and_then_nothing_is_drawn(void **state) {
    (void)state;
    film reel;
    double clock = 0;
    film_open(&reel, (dio_options){.seekable_clock = true, .resolution = DIO_RESOLUTION_FULL});
    run_to_rest(&reel, &clock);
    set_effects(&reel, (dio_effects){.upscale = true});
    assert_near(run_to_rest(&reel, &clock), 32, 1);
    assert_int_equal(film_stats(&reel).drawn_width, FILM_WIDTH / 2);
    assert_near(centre_of(reel.pixels), 10, 0.1);
    assert_int_equal(run_to_rest(&reel, &clock), 0);

    dio_capabilities offered;
    dio_get_capabilities(reel.target, &offered);
    bool has_rays = offered.rays != DIO_RAYS_NONE;
    set_effects(&reel, (dio_effects){.path_trace = true});
    film_move(&reel, 20.5, -1);
    assert_near(run_to_rest(&reel, &clock), has_rays ? 257 : 1, 1);
    // Half of the pixel is covered, which takes many samples to find.
    const uint8_t *edge = &reel.pixels[4 * (FILM_HEIGHT / 2 * FILM_WIDTH + 24)];
    assert_true(!has_rays || fabs(edge[0] - 188.0) < 3);

    // Words over the picture do not start it again.
    uint8_t refined[sizeof reel.pixels];
    memcpy(refined, reel.pixels, sizeof refined);
    dio_batch *batch = dio_batch_new(reel.target);
    dio_set_layers(batch, 2, &(dio_layer_list){.count = 1, .layers = &(dio_layer){.under = false}});
    film_submit(&reel, batch);
    assert_true(run_to_rest(&reel, &clock) <= 1);
    assert_near(edge[0], refined[edge - reel.pixels], 2);
    dio_close(reel.target);
}

static void a_card_with_no_ray_tracing_does_not_turn_to_embree(void **state) {
    (void)state;
    dio_device card = {.kind = DIO_DEVICE_DISCRETE};
    assert_int_equal(rays_for_live(DIO_RAYS_EMBREE, &card), DIO_RAYS_NONE);
    card.ray_pipelines = true;
    assert_int_equal(rays_for_live(DIO_RAYS_EMBREE, &card), DIO_RAYS_PIPELINE);
    assert_int_equal(rays_for_live(DIO_RAYS_EMBREE, &(dio_device){.kind = DIO_DEVICE_CPU}),
                     DIO_RAYS_EMBREE);
}

// Runs a machine whose real frames take so many seconds without generation and with it, at 60 Hz.
// Gives the seconds for which it generated.
static double simulate(generation_choice *choice, double plain, double paired, double longest,
                       double seconds) {
    const double period = 1.0 / 60;
    double generated = 0;
    double held = INFINITY;
    while (seconds > 0) {
        bool was_on = choice->is_on;
        double work = was_on ? paired : plain;
        double interval = fmax(work, was_on ? 2 * period : period);
        generation_note(choice, &(paced_frame){interval, work, period, longest});
        seconds -= interval;
        held += interval;
        generated += was_on ? interval : 0;
        if (choice->is_on != was_on) {
            assert_true(held >= 2 - 1e-9);
            held = 0;
        }
    }
    return generated;
}

static void frames_are_generated_only_while_that_shows_a_tenth_more(void **state) {
    (void)state;
    // 25 a second become 44.
    generation_choice choice = {0};
    assert_near(simulate(&choice, 0.040, 0.045, INFINITY, 20), 18, 0.2);
    // The scene becomes light enough for 60 real frames.
    assert_true(simulate(&choice, 0.010, 0.015, INFINITY, 20) <= 4.1);
    assert_false(choice.is_on);
    // 56 could become only 60.
    assert_true(simulate(&(generation_choice){0}, 0.018, 0.020, INFINITY, 20) == 0);
    // 53 turn out to become 42, so one trial is enough.
    assert_near(simulate(&(generation_choice){0}, 0.019, 0.048, INFINITY, 20), 2, 0.1);
    // A queue that spaces frames by one refresh would show these unevenly.
    assert_true(simulate(&(generation_choice){0}, 0.080, 0.090, 2.2 / 60, 20) == 0);
}

typedef struct delivery {
    double time;
    uint32_t pixel;
} delivery;

static bool note_delivery(void *display, const dio_image *frame, dio_error *error) {
    (void)error;
    *(delivery *)display = (delivery){clock_seconds(), *(const uint32_t *)frame->pixels};
    return true;
}

static void a_held_frame_is_a_copy_and_never_comes_early(void **state) {
    (void)state;
    const display_kind kind = {.present = note_delivery};
    delivery seen = {0};
    courier *later = courier_new(&kind, &seen);
    uint32_t pixel = 7;
    double due = clock_seconds() + 0.03;
    assert_true(courier_send(later, &(dio_image){1, 1, 4, DIO_SAMPLE_U8, .pixels = &pixel}, due));
    pixel = 0;
    assert_true(courier_wait(later));
    assert_int_equal(seen.pixel, 7);
    assert_true(seen.time >= due);
    courier_free(later);
}

// The program moves 20 times a second, on a display that could show far more.
static void a_live_target_generates_and_ends_on_the_real_frame(void **state) {
    (void)state;
    film reel;
    film_open(
        &reel,
        (dio_options){.resolution = DIO_RESOLUTION_FULL, .vsync = DIO_VSYNC_OFF, .max_fps = 1000});
    set_effects(&reel, (dio_effects){.frame_generation = true});
    for (int step = 0; film_stats(&reel).generated_frames < 4; step++) {
        assert_true(step < 1200);
        film_move(&reel, 10 + 4 * (step % 25), -1);
        usleep(50000);
    }
    film_move(&reel, 120, -1);
    film_wait_for_rest(&reel);
    assert_near(centre_of(reel.pixels), 120, 1e-6);
    assert_int_equal(reel.frames, film_stats(&reel).shown_frames);
    dio_close(reel.target);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(history_is_refined_for_a_while_and_then_nothing_is_drawn),
        cmocka_unit_test(a_card_with_no_ray_tracing_does_not_turn_to_embree),
        cmocka_unit_test(frames_are_generated_only_while_that_shows_a_tenth_more),
        cmocka_unit_test(a_held_frame_is_a_copy_and_never_comes_early),
        cmocka_unit_test(a_live_target_generates_and_ends_on_the_real_frame),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
