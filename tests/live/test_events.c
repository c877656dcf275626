// The queue of events, which every kind of target has.
#include <pthread.h>
#include <string.h>

#include "support/test.h"

#include "diorama/diorama.h"

static int open_target(void **state) {
    *state = dio_open(&(dio_options){.start = DIO_START_ON_DEMAND}, NULL);
    return *state == NULL;
}

static int close_target(void **state) {
    dio_close(*state);
    return 0;
}

static void motion_merges_but_not_across_a_click_or_between_viewers(void **state) {
    const dio_event posted[] = {{DIO_EVENT_MOUSE_MOVE, .x = 1, .dx = 1},
                                {DIO_EVENT_MOUSE_MOVE, .x = 5, .dx = 4},
                                {DIO_EVENT_MOUSE_BUTTON},
                                {DIO_EVENT_MOUSE_MOVE, .x = 7, .dx = 2},
                                {DIO_EVENT_MOUSE_MOVE, .viewer = 3, .x = 9, .dx = 9}};
    for (size_t i = 0; i < 5; i++) {
        dio_post_event(*state, &posted[i]);
    }
    const float expected[][2] = {{5, 5}, {0, 0}, {7, 2}, {9, 9}};
    dio_event event;
    for (size_t i = 0; i < 4; i++) {
        assert_true(dio_poll_event(*state, &event));
        assert_true(event.x == expected[i][0] && event.dx == expected[i][1]);
    }
    assert_false(dio_wait_event(*state, &event, 0.01));
}

static void a_full_queue_drops_its_oldest_input_and_keeps_a_close(void **state) {
    dio_post_event(*state, &(dio_event){DIO_EVENT_CLOSE});
    for (uint32_t key = 0; key < 3000; key++) {
        dio_post_event(*state, &(dio_event){DIO_EVENT_KEY, .key = key, .text = "owned"});
    }
    dio_event event;
    assert_true(dio_poll_event(*state, &event));
    assert_string_equal(dio_event_name(event.kind), "CLOSE");
    for (uint32_t key = 3000 - 1023; key < 3000; key++) {
        assert_true(dio_poll_event(*state, &event));
        assert_int_equal(event.key, key);
    }
    assert_false(dio_poll_event(*state, &event));
}

static void *post_unterminated_text(void *target) {
    dio_event event = {DIO_EVENT_TEXT};
    memset(event.text, 'a', sizeof event.text);
    dio_post_event(target, &event);
    return NULL;
}

static void another_thread_wakes_one_that_waits(void **state) {
    pthread_t poster;
    assert_int_equal(pthread_create(&poster, NULL, post_unterminated_text, *state), 0);
    dio_event event;
    assert_true(dio_wait_event(*state, &event, -1));
    assert_int_equal(strlen(event.text), DIO_EVENT_TEXT_BYTES - 1);
    pthread_join(poster, NULL);
}

static void a_target_with_no_display_says_so(void **state) {
    dio_error error;
    assert_false(dio_set_full_screen(*state, true, &error));
    assert_int_equal(error.code, DIO_UNSUPPORTED);
    assert_false(dio_seek_clock(*state, 1, &error));
    assert_int_equal(error.code, DIO_UNSUPPORTED);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(motion_merges_but_not_across_a_click_or_between_viewers),
        cmocka_unit_test(a_full_queue_drops_its_oldest_input_and_keeps_a_close),
        cmocka_unit_test(another_thread_wakes_one_that_waits),
        cmocka_unit_test(a_target_with_no_display_says_so),
    };
    return cmocka_run_group_tests(tests, open_target, close_target);
}
