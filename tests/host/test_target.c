// A hosted target against a local one, and with either process killed.
#include <dirent.h>
#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "support/test.h"
#include "target/host/channel.h"
#include "target/scenes.h"

enum {
    SIDE = 256, // So that a picture is large enough to be shared.
    BOX = 1,
    CROWD = 10000,
};

static const dio_capture_options QUICK = {.samples = 1};
static const dio_capture_options ENDLESS = {.samples = 65536};

static dio_target *open_with_box(dio_options options) {
    dio_error error;
    options.width = options.height = SIDE;
    dio_target *target = dio_open(&options, &error);
    assert_ok(target, error);
    dio_batch *batch = dio_batch_new(target);
    add_red_box(batch, BOX, (dio_instance){.label = 7, .rotation = {1, 2, 3, 9}});
    dio_set_camera(batch, &(dio_camera){.position = {0, 0, 9}});
    submit(target, batch);
    return target;
}

static dio_target *open_hosted(void) {
    return open_with_box((dio_options){.host = true});
}

static void assert_same_frames(dio_frame *a, dio_frame *b) {
    for (size_t i = 0; i < IMAGES_IN_FRAME; i++) {
        const dio_image *first = (const dio_image *)a + i;
        const dio_image *second = (const dio_image *)b + i;
        assert_int_equal(first->width, second->width);
        assert_int_equal(image_byte_count(first), image_byte_count(second));
        assert_int_equal(!first->pixels, !second->pixels);
        if (first->pixels) {
            assert_memory_equal(first->pixels, second->pixels, image_byte_count(first));
        }
    }
    dio_frame_free(a);
    dio_frame_free(b);
}

static dio_frame capture(dio_target *target, const dio_capture_options *options) {
    dio_error error;
    dio_frame frame;
    assert_ok(dio_capture(target, options, &frame, &error), error);
    return frame;
}

static bool shows_box_at(dio_target *target, uint32_t x, uint32_t y) {
    dio_frame frame = capture(target, &QUICK);
    const uint8_t *pixel = (uint8_t *)frame.color.pixels + 4 * ((size_t)y * frame.color.width + x);
    bool red = memcmp(pixel, (uint8_t[]){255, 0, 0, 255}, 4) == 0;
    dio_frame_free(&frame);
    return red;
}

// Until the process has worked for a twentieth of a second more.
static void wait_until_drawing(pid_t process) {
    clockid_t clock;
    struct timespec start;
    struct timespec now;
    assert_int_equal(clock_getcpuclockid(process, &clock), 0);
    clock_gettime(clock, &start);
    for (int tries = 0; tries < 6000; tries++) {
        usleep(10000);
        assert_int_equal(clock_gettime(clock, &now), 0);
        if ((now.tv_sec - start.tv_sec) * 1000000000L + now.tv_nsec - start.tv_nsec > 50000000) {
            return;
        }
    }
    fail_msg("the host did not start drawing within a minute");
}

static void assert_exit_event(dio_target *target) {
    dio_event event;
    assert_true(dio_wait_event(target, &event, 60));
    assert_int_equal(event.kind, DIO_EVENT_HOST_EXITED);
    assert_non_null(strstr(event.text, "signal 9"));
    assert_false(dio_poll_event(target, &event));
}

static size_t count_descriptors(void) {
    DIR *folder = opendir("/proc/self/fd");
    assert_non_null(folder);
    size_t count = 0;
    while (readdir(folder)) {
        count++;
    }
    closedir(folder);
    return count;
}

// It comes first, because it forks. An orphaned host becomes this process's child.
static void a_host_ends_when_its_client_is_killed_in_mid_frame(void **state) {
    (void)state;
    int ends[2];
    assert_int_equal(pipe(ends), 0);
    assert_int_equal(prctl(PR_SET_CHILD_SUBREAPER, 1), 0);
    pid_t client = fork();
    if (client == 0) {
        dio_target *target = open_hosted();
        pid_t host = (pid_t)dio_host_process(target);
        _exit(write(ends[1], &host, sizeof host) < 0 ||
              dio_capture(target, &ENDLESS, &(dio_frame){0}, NULL));
    }
    close(ends[1]);
    pid_t host = 0;
    assert_int_equal(read(ends[0], &host, sizeof host), sizeof host);
    close(ends[0]);
    wait_until_drawing(host);
    kill(client, SIGKILL);
    assert_int_equal(waitpid(client, NULL, 0), client);
    int status = 0;
    assert_int_equal(waitpid(host, &status, 0), host);
    assert_true(WIFSIGNALED(status) ? WTERMSIG(status) == SIGHUP : WEXITSTATUS(status) == 1);
}

static void every_picture_and_answer_is_a_local_target_s(void **state) {
    (void)state;
    dio_target *targets[] = {open_hosted(), open_with_box((dio_options){0})};
    dio_capture_options all = {.light = 1, .depth = 1, .normals = 1, .ids = 1, .samples = 2};
    dio_camera cameras[] = {{.position = {1, 0, 5}}, {.position = {0, 1, 7}, .fov = 1}};
    dio_frame frames[2][3];
    dio_hit hits[2];
    dio_error errors[2];
    dio_capabilities capabilities[2];
    for (size_t i = 0; i < 2; i++) {
        frames[i][2] = capture(targets[i], &all);
        assert_ok(dio_resize(targets[i], 40, 30, &errors[i]), errors[i]);
        assert_ok(dio_capture_views(targets[i], &QUICK, cameras, 2, frames[i], &errors[i]),
                  errors[i]);
        assert_ok(dio_pick(targets[i], 20, 15, &hits[i], &errors[i]), errors[i]);
        assert_false(dio_pick(targets[i], 40, 15, &(dio_hit){0}, &errors[i]));
        assert_false(dio_set_title(targets[i], "no window", NULL));
        dio_get_capabilities(targets[i], &capabilities[i]);
        dio_stats stats;
        dio_get_stats(targets[i], &stats);
        assert_true(stats.frames > 0);
        dio_close(targets[i]);
    }
    for (size_t view = 0; view < 3; view++) {
        assert_same_frames(&frames[0][view], &frames[1][view]);
    }
    assert_int_equal(hits[0].label, 7);
    assert_memory_equal(hits[0].position, hits[1].position, sizeof hits[0].position);
    assert_int_equal(errors[0].code, DIO_BAD_INDEX);
    assert_string_equal(errors[0].message, errors[1].message);
    assert_string_equal(capabilities[0].device.name, capabilities[1].device.name);
    assert_int_equal(capabilities[0].width, 40);
}

typedef struct waiting_call {
    dio_target *target;
    dio_error error;
    atomic_int submitted;
} waiting_call;

static void *capture_for_ever(void *argument) {
    waiting_call *call = argument;
    dio_capture(call->target, &ENDLESS, &(dio_frame){0}, &call->error);
    return NULL;
}

static void a_host_killed_in_mid_frame_fails_the_call_and_restarts_to_the_same(void **state) {
    (void)state;
    waiting_call call = {open_hosted()};
    dio_frame before = capture(call.target, &QUICK);
    pid_t host = (pid_t)dio_host_process(call.target);
    pthread_t thread;
    assert_int_equal(pthread_create(&thread, NULL, capture_for_ever, &call), 0);
    wait_until_drawing(host);
    dio_stats stats;
    dio_get_stats(call.target, &stats); // It does not wait for the frame.
    assert_true(stats.frames > 0);
    kill(host, SIGKILL);
    pthread_join(thread, NULL);

    assert_int_equal(call.error.code, DIO_HOST_EXITED);
    assert_exit_event(call.target);
    assert_int_equal(dio_host_process(call.target), 0);
    assert_int_equal(kill(host, 0), -1); // Not even a zombie.
    assert_false(dio_pick(call.target, 0, 0, &(dio_hit){0}, &call.error));
    assert_int_equal(call.error.code, DIO_HOST_EXITED);

    assert_ok(dio_restart(call.target, &call.error), call.error);
    dio_frame after = capture(call.target, &QUICK);
    assert_same_frames(&before, &after);
    dio_close(call.target);
}

// Each batch is large enough to be shared. The last takes the box 2.5 m to the right.
static void *submit_large_batches(void *argument) {
    waiting_call *call = argument;
    static dio_key keys[CROWD];
    static double positions[CROWD][3];
    for (int round = 1; round <= CHANNEL_SEGMENTS + 2; round++) {
        for (size_t i = 0; i < CROWD; i++) {
            keys[i] = BOX;
            positions[i][0] = 2.5 * round / (CHANNEL_SEGMENTS + 2);
        }
        dio_batch *batch = dio_batch_new(call->target);
        dio_move_many(batch, &(dio_moves){CROWD, keys, *positions});
        call->submitted += dio_submit(call->target, batch, &call->error);
    }
    return NULL;
}

// The host is stopped with batches on their way to it, and the thread waits to send another.
static pthread_t stall_a_transfer(waiting_call *call) {
    kill((pid_t)dio_host_process(call->target), SIGSTOP);
    siginfo_t stopped;
    assert_int_equal(waitid(P_PID, (id_t)dio_host_process(call->target), &stopped, WSTOPPED), 0);
    pthread_t thread;
    assert_int_equal(pthread_create(&thread, NULL, submit_large_batches, call), 0);
    while (call->submitted < CHANNEL_SEGMENTS) {
        usleep(1000);
    }
    usleep(50000);
    assert_int_equal(call->submitted, CHANNEL_SEGMENTS);
    return thread;
}

static void a_host_killed_in_mid_transfer_loses_no_batch_and_leaves_nothing(void **state) {
    (void)state;
    size_t descriptors = count_descriptors();
    waiting_call call = {open_hosted()};
    pthread_t thread = stall_a_transfer(&call);
    kill((pid_t)dio_host_process(call.target), SIGKILL);
    pthread_join(thread, NULL);
    assert_int_equal(call.submitted, CHANNEL_SEGMENTS + 2);
    assert_exit_event(call.target);

    assert_ok(dio_resize(call.target, 120, 60, &call.error), call.error);
    assert_ok(dio_restart(call.target, &call.error), call.error);
    assert_true(shows_box_at(call.target, 80, 30));
    assert_false(shows_box_at(call.target, 60, 30));
    pid_t host = (pid_t)dio_host_process(call.target);
    dio_close(call.target);
    assert_int_equal(kill(host, 0), -1);
    assert_int_equal(count_descriptors(), descriptors);
}

static void restarting_replaces_a_host_that_hangs(void **state) {
    (void)state;
    waiting_call call = {open_hosted()};
    pthread_t thread = stall_a_transfer(&call);
    dio_error error;
    assert_ok(dio_restart(call.target, &error), error);
    pthread_join(thread, NULL);
    assert_true(shows_box_at(call.target, 214, SIDE / 2));
    assert_false(dio_poll_event(call.target, &(dio_event){0}));
    dio_close(call.target);
}

typedef struct screen {
    uint32_t width;
    uint8_t middle[4];
} screen;

static void show_frame(void *user, const dio_image *frame) {
    screen *shown = user;
    size_t middle = (size_t)frame->height / 2 * frame->width + frame->width / 2;
    shown->width = frame->width;
    memcpy(shown->middle, (const uint8_t *)frame->pixels + 4 * middle, 4);
}

static void a_live_host_sends_its_frames_and_goes_on_after_a_restart(void **state) {
    (void)state;
    screen shown = {0};
    dio_target *target = open_with_box(
        (dio_options){.host = true, .sink = {show_frame, &shown}, .seekable_clock = true});
    dio_error error;
    assert_ok(dio_seek_clock(target, 1, &error), error);
    assert_int_equal(shown.width, SIDE);
    assert_memory_equal(shown.middle, ((uint8_t[]){255, 0, 0, 255}), 4);

    assert_ok(dio_resize(target, 50, 40, &error), error);
    assert_ok(dio_restart(target, &error), error);
    assert_ok(dio_seek_clock(target, 2, &error), error);
    assert_int_equal(shown.width, 50);
    assert_memory_equal(shown.middle, ((uint8_t[]){255, 0, 0, 255}), 4);
    dio_close(target);
}

static void a_host_that_cannot_open_gives_its_reason(void **state) {
    (void)state;
    dio_error errors[2];
    assert_null(dio_open(&(dio_options){.device = "no such card", .host = true}, &errors[0]));
    assert_null(dio_open(&(dio_options){.device = "no such card"}, &errors[1]));
    assert_int_equal(errors[0].code, errors[1].code);
    assert_string_equal(errors[0].message, errors[1].message);

    dio_target *local = open_lazily(8, 8);
    assert_false(dio_restart(local, &errors[0]));
    assert_int_equal(errors[0].code, DIO_UNSUPPORTED);
    dio_close(local);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_host_ends_when_its_client_is_killed_in_mid_frame),
        cmocka_unit_test(every_picture_and_answer_is_a_local_target_s),
        cmocka_unit_test(a_host_killed_in_mid_frame_fails_the_call_and_restarts_to_the_same),
        cmocka_unit_test(a_host_killed_in_mid_transfer_loses_no_batch_and_leaves_nothing),
        cmocka_unit_test(restarting_replaces_a_host_that_hangs),
        cmocka_unit_test(a_live_host_sends_its_frames_and_goes_on_after_a_restart),
        cmocka_unit_test(a_host_that_cannot_open_gives_its_reason),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
