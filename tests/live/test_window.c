// A real window on an X server with no window manager.
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/os/clock.h"
#include "live/desktop.h"
#include "live/film.h"
#include "present/display.h"

#define FIND_WINDOW "search", "--name", "^film$"

typedef struct session {
    desktop place;
    film reel;
} session;

static int start_desktop(void **state) {
    session *run = *state = calloc(1, sizeof *run);
    desktop_start(&run->place);
    return 0;
}

static int stop_desktop(void **state) {
    desktop_stop(&((session *)*state)->place);
    free(*state);
    return 0;
}

static int close_window(void **state) {
    session *run = *state;
    dio_close(run->reel.target);
    run->reel.target = NULL;
    unsetenv("DIORAMA_PRESENT");
    unsetenv("DIORAMA_LIKE_CARD");
    return 0;
}

// At the top left of the screen.
static film *open_window(session *run, dio_options options) {
    desktop_require(&run->place);
    options.window = true;
    options.title = "film";
    options.resolution = DIO_RESOLUTION_FULL;
    film_open(&run->reel, options);
    desktop_do(FIND_WINDOW, "windowmove", "0", "0", "windowfocus", NULL);
    return &run->reel;
}

// Passes over events of other kinds, none of which may be a failure.
static dio_event next_of_kind(const film *reel, dio_event_kind kind) {
    dio_event event;
    do {
        if (!dio_wait_event(reel->target, &event, 20)) {
            fail_msg("no %s event came", dio_event_name(kind));
        }
        if (event.kind != kind &&
            (event.kind == DIO_EVENT_DEVICE_LOST || event.kind == DIO_EVENT_FRAME_FAILED)) {
            fail_msg("%s", event.text);
        }
    } while (event.kind != kind);
    return event;
}

static void assert_no_failure(const film *reel) {
    dio_post_event(reel->target, &(dio_event){DIO_EVENT_NONE});
    next_of_kind(reel, DIO_EVENT_NONE);
}

static void assert_screen_shows_capture(session *run) {
    dio_frame frame;
    dio_error error;
    assert_ok(
        dio_capture(run->reel.target, &(dio_capture_options){.real_time = true}, &frame, &error),
        error);
    const dio_image *expected = &frame.color;
    size_t size = (size_t)4 * expected->width * expected->height;
    uint8_t *shot = test_malloc(size);
    for (int tries = 0; tries < 2000; tries++) { // The server takes its time.
        desktop_screenshot(&run->place, 0, 0, expected->width, expected->height, shot);
        if (memcmp(shot, expected->pixels, size) == 0) {
            break;
        }
        usleep(10 * 1000);
    }
    assert_no_failure(&run->reel);
    assert_true(memcmp(shot, expected->pixels, size) == 0);
    test_free(shot);
    dio_frame_free(&frame);
}

static void resize_fast(film *reel) {
    static const char *const SIZES[][2] = {{"1", "1"},   {"333", "77"}, {"2", "299"},
                                           {"399", "1"}, {"17", "13"},  {"1", "1"},
                                           {"255", "3"}, {"201", "99"}};
    dio_error error;
    for (size_t i = 0; i < 3 * sizeof SIZES / sizeof *SIZES; i++) {
        const char *const *size = SIZES[i % (sizeof SIZES / sizeof *SIZES)];
        film_move(reel, 30 + (double)i, -1);
        if (i % 3 == 1) {
            assert_ok(dio_resize(reel->target, 5 + 7 * (uint32_t)i, 31, &error), error);
        }
        desktop_do(FIND_WINDOW, "windowsize", size[0], size[1], NULL);
        if (i % 8 == 4) { // X has no empty windows: a hidden one has no pixels.
            desktop_do(FIND_WINDOW, "windowunmap", "--sync", "sleep", "0.05", "windowmap", "--sync",
                       NULL);
        }
    }
    dio_event event;
    do {
        event = next_of_kind(reel, DIO_EVENT_RESIZE);
        dio_get_size(reel->target, &event.width, &event.height);
    } while (event.width != 201 || event.height != 99);
}

static void check_the_picture(session *run, dio_options options, bool swapchain) {
    film *reel = open_window(run, options);
    dio_capabilities granted;
    dio_get_capabilities(reel->target, &granted);
    assert_string_equal(granted.display, "x11");
    assert_int_equal(granted.swapchain, swapchain);
    assert_int_equal(granted.color_space, DIO_COLOR_SRGB); // Xvfb has no other.
    dio_batch *batch = dio_batch_new(reel->target);
    dio_set_environment(batch, &(dio_environment){.background_color = {0.8f, 0.4f, 0.1f}});
    film_submit(reel, batch);
    assert_screen_shows_capture(run);

    resize_fast(reel);
    desktop_do(FIND_WINDOW, "windowmove", "0", "0", NULL);
    assert_screen_shows_capture(run);

    film_wait_for_rest(reel);
    film_break_device(reel);
    film_move(reel, 90, -1);
    next_of_kind(reel, DIO_EVENT_DEVICE_LOST);
    assert_screen_shows_capture(run);

    batch = dio_batch_new(reel->target);
    dio_text text = {.string = "Hello", .position = {4, 4}};
    dio_layer layer = {.text_count = 1, .texts = &text};
    dio_set_layers(batch, 2, &(dio_layer_list){.count = 1, .layers = &layer});
    film_submit(reel, batch);
    assert_screen_shows_capture(run);
}

static void pixels_reach_the_screen_through_resizes_and_a_lost_device(void **state) {
    setenv("DIORAMA_PRESENT", "pixels", true);
    check_the_picture(*state, (dio_options){0}, false);
}

static void a_swapchain_does_the_same_as_on_a_card(void **state) {
    dio_device best;
    assert_true(dio_list_devices(&best, 1, NULL, NULL) > 0);
    setenv("DIORAMA_PRESENT", "swapchain", true);
    setenv("DIORAMA_LIKE_CARD", "1", true);
    dio_options options = {.raster = best.hardware_raster ? DIO_RASTER_HARDWARE : DIO_RASTER_HOST,
                           .color_space = DIO_COLOR_HDR};
    check_the_picture(*state, options, true);
}

static void keys_and_text_arrive(void **state) {
    film *reel = open_window(*state, (dio_options){0});
    assert_true(next_of_kind(reel, DIO_EVENT_FOCUS).down);
    desktop_do("key", "shift+w", "Left", "F5", NULL);
    assert_int_equal(next_of_kind(reel, DIO_EVENT_KEY).key, DIO_KEY_SHIFT);
    dio_event event = next_of_kind(reel, DIO_EVENT_KEY);
    assert_int_equal(event.key, 'w');
    assert_int_equal(event.scancode, 0x1A); // By the USB usage tables.
    assert_int_equal(event.modifiers, DIO_MODIFIER_SHIFT);
    assert_true(event.down);
    event = next_of_kind(reel, DIO_EVENT_TEXT);
    assert_string_equal(event.text, "W");
    assert_false(next_of_kind(reel, DIO_EVENT_KEY).down);
    assert_false(next_of_kind(reel, DIO_EVENT_KEY).down);
    assert_int_equal(next_of_kind(reel, DIO_EVENT_KEY).key, DIO_KEY_LEFT);
    assert_int_equal(next_of_kind(reel, DIO_EVENT_KEY).key, DIO_KEY_LEFT);
    assert_int_equal(next_of_kind(reel, DIO_EVENT_KEY).key, DIO_KEY_F1 + 4);

    desktop_close_and_drop("/models/a b.glb");
    next_of_kind(reel, DIO_EVENT_CLOSE);
    event = next_of_kind(reel, DIO_EVENT_FILE_DROP);
    assert_string_equal(event.text, "/models/a b.glb");
}

static void the_mouse_arrives_in_pixels_or_as_relative_motion(void **state) {
    film *reel = open_window(*state, (dio_options){0});
    desktop_do("mousemove", "20", "10", "mousedown", "3", NULL);
    dio_event event = next_of_kind(reel, DIO_EVENT_MOUSE_BUTTON);
    assert_int_equal(event.button, DIO_MOUSE_RIGHT);
    assert_true(event.down && event.x == 20 && event.y == 10);
    desktop_do("mousemove", "50", "14", "mouseup", "3", "click", "4", NULL);
    event = next_of_kind(reel, DIO_EVENT_MOUSE_MOVE);
    assert_int_equal(event.buttons, DIO_MOUSE_RIGHT);
    assert_true(event.x == 50 && event.dx == 30 && event.dy == 4);
    assert_int_equal(next_of_kind(reel, DIO_EVENT_MOUSE_BUTTON).buttons, 0);
    assert_near(next_of_kind(reel, DIO_EVENT_WHEEL).dy, 1, 0);

    dio_error error;
    assert_ok(dio_set_relative_mouse(reel->target, true, &error), error);
    desktop_do("mousemove_relative", "300", "0", NULL); // Farther than the window is wide.
    assert_near(next_of_kind(reel, DIO_EVENT_RELATIVE_MOUSE).dx, 300, 0);
}

static void check_gamepad_step(void *context, int step) {
    const film *reel = context;
    if (step == 1) {
        dio_event event = next_of_kind(reel, DIO_EVENT_GAMEPAD_BUTTON);
        assert_true(event.button == DIO_GAMEPAD_START && event.down);
    } else if (step == 2) {
        dio_event event;
        do {
            event = next_of_kind(reel, DIO_EVENT_GAMEPAD_AXIS);
        } while (event.axis != DIO_AXIS_RIGHT_Y || event.value == 0);
        assert_near(event.value, -1, 0);
    } else {
        dio_event event = next_of_kind(reel, DIO_EVENT_GAMEPAD);
        assert_int_equal(event.down, step == 0);
        assert_string_equal(event.text, step == 0 ? "Test pad" : "");
    }
}

static void a_gamepad_comes_is_used_and_goes(void **state) {
    film *reel = open_window(*state, (dio_options){0});
    next_of_kind(reel, DIO_EVENT_FOCUS);
    desktop_use_gamepad(check_gamepad_step, reel);
}

static void a_dense_display_gets_more_pixels(void **state) {
    desktop_set_density("2");
    film *reel = open_window(*state, (dio_options){0});
    dio_capabilities granted;
    dio_get_capabilities(reel->target, &granted);
    desktop_set_density(NULL);
    assert_near(granted.density, 2, 0);
    assert_int_equal(granted.width, 2 * FILM_WIDTH);
    assert_screen_shows_capture(*state);
}

static void the_target_has_the_size_that_its_window_was_granted(void **state) {
    film *reel = open_window(*state, (dio_options){0});
    desktop_limit_size(150);
    dio_error error;
    assert_ok(dio_resize(reel->target, 300, 100, &error), error);
    uint32_t size[2];
    dio_get_size(reel->target, &size[0], &size[1]);
    assert_int_equal(size[0], 150);
    assert_int_equal(size[1], 100);
}

static void a_covered_window_is_not_drawn_until_it_shows_again(void **state) {
    film *reel = open_window(*state, (dio_options){.seekable_clock = true});
    next_of_kind(reel, DIO_EVENT_FOCUS);
    desktop_cover(true);
    assert_true(dio_set_title(reel->target, "film", NULL)); // It comes after that event.
    film_seek(reel, 1);
    uint64_t before = film_stats(reel).shown_frames;
    film_move(reel, 50, -1);
    film_seek(reel, 2);
    assert_int_equal(film_stats(reel).shown_frames, before);
    desktop_cover(false);
    assert_screen_shows_capture(*state);
}

static void a_forked_child_is_refused_a_window_while_its_parent_has_one(void **state) {
    film_wait_for_rest(open_window(*state, (dio_options){0}));
    pid_t child = fork();
    if (child == 0) {
        alarm(20);
        dio_error error;
        _exit(window_display.open(&(dio_options){8, 8, .title = ""}, &(display_listener){0}, &error)
                  ? DIO_OK
                  : (int)error.code);
    }
    int status = 0;
    waitpid(child, &status, 0);
    assert_true(WIFEXITED(status) && WEXITSTATUS(status) == DIO_UNSUPPORTED);
}

typedef struct two_windows {
    pthread_t main_thread;
    bool both_drew;
} two_windows;

static int open_two_windows(void *context) {
    two_windows *result = context;
    dio_options options = {.width = 8, .height = 8, .window = true, .max_fps = 1000};
    dio_target *targets[] = {dio_open(&options, NULL), dio_open(&options, NULL)};
    dio_stats stats[2] = {0};
    for (int tries = 0; tries < 4000 && !result->both_drew; tries++) {
        usleep(5000);
        dio_get_stats(targets[0], &stats[0]);
        dio_get_stats(targets[1], &stats[1]);
        result->both_drew = stats[0].shown_frames > 0 && stats[1].shown_frames > 0;
    }
    dio_close(targets[0]);
    result->both_drew = result->both_drew && dio_set_title(targets[1], "still \xFF\n here", NULL);
    dio_close(targets[1]);
    return pthread_equal(pthread_self(), result->main_thread) ? 0 : 7;
}

static void the_main_thread_can_serve_several_windows(void **state) {
    desktop_require(&((session *)*state)->place);
    two_windows result = {pthread_self()};
    assert_int_equal(dio_lend_main_thread(open_two_windows, &result), 7);
    assert_true(result.both_drew);
}

static void the_example_draws_until_it_is_told_to_leave(void **state) {
    desktop_require(&((session *)*state)->place);
    char path[4096] = "";
    assert_true(readlink("/proc/self/exe", path, sizeof path / 2) > 0);
    char *name = strrchr(path, '/');
    (void)snprintf(name, sizeof path / 2, "/../examples/live");
    process example;
    dio_error error;
    assert_ok(process_start(&example, (const char *[]){path, "600", NULL}, &error), error);
    desktop_do("search", "--sync", "--onlyvisible", "--name", "^Swirl$", "windowfocus", "--sync",
               "sleep", "0.5", "key", "space", "Escape", NULL);
    char first_digit = 0;
    assert_true(process_read(&example, &first_digit, 1, clock_seconds() + 40));
    assert_true(first_digit >= '0' && first_digit <= '9');
    assert_ok(process_finish(&example, &error), error);
}

static void without_a_display_the_error_says_what_is_needed(void **state) {
    desktop_require(&((session *)*state)->place);
    unsetenv("DISPLAY");
    dio_error error;
    assert_null(dio_open(&(dio_options){.window = true}, &error));
    assert_int_equal(error.code, DIO_UNSUPPORTED);
    assert_non_null(strstr(error.message, "DISPLAY"));
}

#define WINDOW_TEST(test) cmocka_unit_test_teardown(test, close_window)

int main(void) {
    const struct CMUnitTest tests[] = {
        WINDOW_TEST(pixels_reach_the_screen_through_resizes_and_a_lost_device),
        WINDOW_TEST(a_swapchain_does_the_same_as_on_a_card),
        WINDOW_TEST(keys_and_text_arrive),
        WINDOW_TEST(the_mouse_arrives_in_pixels_or_as_relative_motion),
        WINDOW_TEST(a_gamepad_comes_is_used_and_goes),
        WINDOW_TEST(a_dense_display_gets_more_pixels),
        WINDOW_TEST(the_target_has_the_size_that_its_window_was_granted),
        WINDOW_TEST(a_covered_window_is_not_drawn_until_it_shows_again),
        WINDOW_TEST(a_forked_child_is_refused_a_window_while_its_parent_has_one),
        WINDOW_TEST(the_main_thread_can_serve_several_windows),
        WINDOW_TEST(the_example_draws_until_it_is_told_to_leave),
        WINDOW_TEST(without_a_display_the_error_says_what_is_needed),
    };
    return cmocka_run_group_tests(tests, start_desktop, stop_desktop);
}
