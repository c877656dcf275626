#include <math.h>
#include <pthread.h>
#include <signal.h>
#include <unistd.h>

#include "support/test.h"
#include "target/scenes.h"

enum {
    SIDE = 16,
    MIDDLE = SIDE * SIDE / 2 + SIDE / 2,
    THREADS = 4,
    ROUNDS = 10
};

#define assert_refused(call, wanted)                                                               \
    do {                                                                                           \
        dio_error error = {0};                                                                     \
        assert_false(call);                                                                        \
        assert_int_equal(error.code, wanted);                                                      \
    } while (0)

// A box with the label 7, whose near face is 4 m from the camera.
static int open_target(void **state) {
    *state = open_lazily(SIDE, SIDE);
    dio_batch *batch = dio_batch_new(*state);
    add_red_box(batch, 1, (dio_instance){.label = 7});
    dio_set_camera(batch, &(dio_camera){.position = {0, 0, 5}});
    dio_set_effects(batch, &(dio_effects){0});
    submit(*state, batch);
    return 0;
}

static void null_and_absurd_arguments_are_errors(void **state) {
    dio_frame frame;
    dio_hit hit;
    assert_refused(dio_open(&(dio_options){.width = 1 << 20}, &error), DIO_PAST_LIMIT);
    assert_refused(dio_open(&(dio_options){.threads = 1 << 20}, &error), DIO_PAST_LIMIT);
    assert_refused(dio_open(&(dio_options){.rays = 99}, &error), DIO_BAD_VALUE);
    assert_string_equal(dio_event_name(DIO_EVENT_VIEWER - 1), "UNKNOWN");
    assert_refused(dio_submit(NULL, dio_batch_new(NULL), &error), DIO_BAD_ARGUMENT);
    assert_refused(dio_submit(*state, NULL, &error), DIO_OUT_OF_MEMORY);
    assert_refused(dio_snapshot(NULL, &error), DIO_BAD_ARGUMENT);
    assert_refused(dio_resize(*state, 0, 4, &error), DIO_BAD_VALUE);
    assert_refused(dio_load(NULL, "a.glb", NULL, &error), DIO_BAD_ARGUMENT);
    assert_refused(dio_load(*state, NULL, NULL, &error), DIO_BAD_ARGUMENT);
    assert_refused(dio_capture(NULL, NULL, &frame, &error), DIO_BAD_ARGUMENT);
    assert_refused(dio_capture(*state, NULL, NULL, &error), DIO_BAD_ARGUMENT);
    assert_refused(dio_capture(*state, &(dio_capture_options){.samples = ~0U}, &frame, &error),
                   DIO_PAST_LIMIT);
    assert_refused(dio_capture_views(*state, NULL, NULL, 1, &frame, &error), DIO_BAD_ARGUMENT);
    assert_refused(dio_capture_views(*state, NULL, &(dio_camera){.fov = NAN}, 1, &frame, &error),
                   DIO_NOT_FINITE);
    assert_refused(dio_capture_views(*state, NULL, &(dio_camera){.parent = 9}, 1, &frame, &error),
                   DIO_BAD_KEY);
    assert_refused(dio_pick(*state, SIDE, 0, &hit, &error), DIO_BAD_INDEX);
    assert_false(dio_scene_bounds(NULL, NULL, NULL));
    dio_close(NULL);
    dio_frame_free(NULL);
}

static void a_device_that_opens_late_fails_at_the_capture(void **state) {
    (void)state;
    dio_options options = {.device = "no such device"};
    assert_refused(dio_open(&options, &error), DIO_NO_DEVICE);
    options.start = DIO_START_BACKGROUND;
    dio_target *target = dio_open(&options, NULL);
    submit(target, dio_batch_new(target));
    dio_frame frame;
    assert_refused(dio_capture(target, NULL, &frame, &error), DIO_NO_DEVICE);
    dio_close(target);
}

static void views_show_each_camera_at_the_new_size(void **state) {
    dio_error error;
    assert_ok(dio_resize(*state, 5, 3, &error), error);
    dio_camera cameras[] = {{.position = {0, 0, 3}}, {.position = {0, 0, 9}, .parent = 1}};
    dio_frame frames[2];
    dio_capture_options options = {.depth = true, .no_color = true};
    assert_ok(dio_capture_views(*state, &options, cameras, 2, frames, &error), error);
    for (int i = 0; i < 2; i++) {
        assert_int_equal(frames[i].depth.width, 5);
        assert_near(((float *)frames[i].depth.pixels)[7], cameras[i].position[2] - 1, 1e-4);
        dio_frame_free(&frames[i]);
    }
}

static void a_snapshot_rebuilds_the_scene_on_another_target(void **state) {
    dio_error error;
    dio_target *other = open_lazily(SIDE, SIDE);
    submit(other, dio_snapshot(*state, &error));
    dio_hit hit;
    assert_ok(dio_pick(other, SIDE / 2, SIDE / 2, &hit, &error), error);
    assert_int_equal(hit.label, 7);
    assert_near(hit.position[2], 1, 1e-4);
    dio_close(other);
}

typedef struct client {
    dio_target *target;
    uint32_t column;
    int right; // Captures that showed the batch before them.
} client;

// Relabels a box of its own and looks at it.
static void *run_client(void *argument) {
    client *self = argument;
    double x = 10.0 * (self->column + 1);
    for (uint32_t label = 1; label <= ROUNDS; label++) {
        dio_batch *batch = dio_batch_new(self->target);
        add_red_box(batch, 10 + self->column, (dio_instance){.position = {x}, .label = label});
        dio_frame frame = {0};
        self->right += dio_submit(self->target, batch, NULL) &&
                       dio_capture_views(self->target, &(dio_capture_options){.ids = true},
                                         &(dio_camera){.position = {x, 0, 5}}, 1, &frame, NULL) &&
                       ((uint32_t *)frame.ids.pixels)[MIDDLE] == label &&
                       ((uint8_t (*)[4])frame.color.pixels)[MIDDLE][0] == 255;
        dio_frame_free(&frame);
    }
    return NULL;
}

static void every_thread_sees_what_it_submitted(void **state) {
    pthread_t threads[THREADS];
    client clients[THREADS];
    for (uint32_t i = 0; i < THREADS; i++) {
        clients[i] = (client){*state, i};
        assert_int_equal(pthread_create(&threads[i], NULL, run_client, &clients[i]), 0);
    }
    for (uint32_t i = 0; i < THREADS; i++) {
        pthread_join(threads[i], NULL);
    }
    for (uint32_t i = 0; i < THREADS; i++) {
        assert_int_equal(clients[i].right, ROUNDS);
    }
}

static uint64_t frames_after_capture(dio_target *target) {
    dio_error error;
    dio_frame frame;
    assert_ok(dio_capture(target, NULL, &frame, &error), error);
    dio_frame_free(&frame);
    dio_stats stats;
    dio_get_stats(target, &stats);
    return stats.frames;
}

static void a_scene_is_drawn_again_only_after_a_batch(void **state) {
    assert_int_equal(frames_after_capture(*state), 1);
    assert_int_equal(frames_after_capture(*state), 1);
    dio_batch *batch = dio_batch_new(*state);
    dio_tick(batch, 1);
    submit(*state, batch);
    assert_int_equal(frames_after_capture(*state), 2);
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, open_target, close_target)

// Any thread that took it would end the process.
static void a_signal_that_the_program_waits_for_reaches_it(void **state) {
    dio_hit hit;
    assert_true(dio_pick(*state, 0, 0, &hit, NULL));
    sigset_t wanted;
    sigemptyset(&wanted);
    sigaddset(&wanted, SIGUSR1);
    pthread_sigmask(SIG_BLOCK, &wanted, NULL);
    kill(getpid(), SIGUSR1);
    assert_int_equal(sigtimedwait(&wanted, NULL, &(struct timespec){.tv_sec = 20}), SIGUSR1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(null_and_absurd_arguments_are_errors),
        cmocka_unit_test(a_device_that_opens_late_fails_at_the_capture),
        TEST(views_show_each_camera_at_the_new_size),
        TEST(a_snapshot_rebuilds_the_scene_on_another_target),
        TEST(every_thread_sees_what_it_submitted),
        TEST(a_scene_is_drawn_again_only_after_a_batch),
        TEST(a_signal_that_the_program_waits_for_reaches_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
