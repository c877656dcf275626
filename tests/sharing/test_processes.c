// Frames pass between two processes: this one, and a copy of it that is started as the producer.
#include <stdatomic.h>
#include <stdio.h>
#include <sys/eventfd.h>
#include <sys/socket.h>
#include <unistd.h>

#include "base/os/clock.h"
#include "base/os/process.h"
#include "sharing/peer.h"

enum {
    FRAMES = 5,
    PATIENCE = 60
};

static const dio_shared_layout LAYOUT = {DIO_SHARED_BGRA, .width = 32, .height = 16};
static const dio_capture_options ONE_SAMPLE = {.samples = 1};

static float red_of(int frame) {
    return (float)(frame + 1) / FRAMES;
}

static bool draw_frame(dio_target *target, dio_shared *shared, int frame, dio_error *error) {
    dio_batch *batch = dio_batch_new(target);
    dio_layer layer = {.clear = true, .clear_color = {red_of(frame), 0.4f, 0, 1}};
    dio_set_layers(batch, 1, &(dio_layer_list){.count = 1, .layers = &layer});
    return dio_submit(target, batch, error) && dio_shared_publish(shared, NULL, error);
}

// Its standard input is a socket.
static int produce(bool leases) {
    dio_error error = {0};
    dio_target *target = dio_open(NULL, &error);
    dio_shared *shared = target && leases ? dio_shared_lease(target, &LAYOUT, &error) : NULL;
    bool fine = leases ? shared && dio_shared_send(0, shared, &error)
                       : dio_shared_receive(0, PATIENCE, target, &shared, &error) == DIO_WAIT_READY;
    for (int frame = 0; fine && frame < FRAMES; frame++) {
        fine = draw_frame(target, shared, frame, &error) && dio_shared_signal(0, -1, &error) &&
               dio_shared_wait(0, PATIENCE, &error) == DIO_WAIT_READY;
    }
    fputs(error.message, stderr);
    dio_shared_free(shared);
    dio_close(target);
    return !fine;
}

static process start_producer(const char *role) {
    process producer;
    dio_error error;
    assert_ok(process_start(&producer, (const char *[]){"/proc/self/exe", role, NULL}, &error),
              error);
    return producer;
}

static void consume(studio *room, process *producer, dio_shared *shared) {
    dio_error error = {0};
    dio_texture canvas = show_canvas(room, LAYOUT.width, LAYOUT.height, DIO_FILTER_SMOOTH);
    for (int frame = 0; frame < FRAMES; frame++) {
        assert_ok(dio_shared_wait(producer->channel, PATIENCE, &error) == DIO_WAIT_READY, error);
        assert_ok(dio_shared_take(shared, canvas, &error), error);
        assert_ok(dio_shared_signal(producer->channel, -1, &error), error);
        studio_draw(room, &ONE_SAMPLE); // While the producer writes the next.
        assert_color(studio_color(room, 0, 0), 255 * red_of(frame), 102, 0, 0.5);
        assert_color(studio_color(room, 31, 15), 255 * red_of(frame), 102, 0, 0.5);
    }
    assert_int_equal(dio_shared_wait(producer->channel, PATIENCE, &error), DIO_WAIT_FAILED);
    assert_non_null(strstr(error.message, "has closed the socket"));
    assert_false(dio_shared_signal(producer->channel, -1, &error));
    assert_ok(process_finish(producer, &error), error);
    assert_ok(dio_shared_take(shared, canvas, &error), error); // The memory outlives its maker.
    dio_shared_free(shared);
    studio_draw(room, &ONE_SAMPLE);
    assert_color(studio_color(room, 9, 9), 255, 102, 0, 0);
}

static void a_producers_own_memory_is_imported(void **state) {
    studio *room = studio_begin(state);
    process producer = start_producer("leases");
    dio_error error = {0};
    dio_shared *shared = NULL;
    dio_shared_receive(producer.channel, PATIENCE, room->target, &shared, &error);
    assert_ok(shared, error);
    consume(room, &producer, shared);
}

static void memory_is_leased_to_a_producer(void **state) {
    studio *room = studio_begin(state);
    process producer = start_producer("borrows");
    dio_error error;
    dio_shared *shared = dio_shared_lease(room->target, &LAYOUT, &error);
    assert_ok(shared && dio_shared_send(producer.channel, shared, &error), error);
    consume(room, &producer, shared);
}

// An eventfd becomes readable when it is signalled, as a sync file does.
static void a_signal_waits_for_its_fence_and_is_not_lost_meanwhile(void **state) {
    (void)state;
    int ends[2];
    assert_int_equal(socketpair(AF_UNIX, SOCK_STREAM, 0, ends), 0);
    int fence = eventfd(0, 0);
    dio_error error;
    assert_int_equal(dio_shared_wait(ends[1], 0, &error), DIO_WAIT_PENDING);
    assert_ok(dio_shared_signal(ends[0], fence, &error) && dio_shared_signal(ends[0], -1, &error),
              error);
    assert_int_equal(dio_shared_wait(ends[1], 0.02, &error), DIO_WAIT_PENDING);
    assert_int_equal(dio_shared_wait_fence(fence, 0, &error), DIO_WAIT_PENDING);
    eventfd_write(fence, 1);
    assert_int_equal(dio_shared_wait_fence(fence, -1, &error), DIO_WAIT_READY);
    assert_int_equal(dio_shared_wait(ends[1], -1, &error), DIO_WAIT_READY);
    assert_int_equal(dio_shared_wait(ends[1], 0, &error), DIO_WAIT_READY);
    assert_int_equal(dio_shared_wait(ends[1], 0, &error), DIO_WAIT_PENDING);
    int next = dup(fence);
    assert_int_equal(next, fence + 1); // No copy of the fence was left open.

    assert_int_equal(write(ends[0], "DIOS", 4), 4);
    assert_int_equal(dio_shared_wait(ends[1], -1, &error), DIO_WAIT_FAILED);
    assert_int_equal(error.code, DIO_BAD_STREAM);
    assert_int_equal(dio_shared_wait(fence, 0, &error), DIO_WAIT_FAILED);
    assert_non_null(strstr(error.message, "not a Unix socket"));
    close(next);
    close(fence);
    close(ends[0]);
    close(ends[1]);
}

static void note_red(void *red, const dio_image *frame) {
    *(atomic_int *)red = ((const uint8_t *)frame->pixels)[0];
}

static void a_live_target_shows_each_picture_by_itself(void **state) {
    (void)state;
    atomic_int red = -1;
    dio_error error;
    dio_target *target = dio_open(&(dio_options){8, 8, .sink = {note_red, &red}}, &error);
    assert_ok(target, error);
    dio_batch *batch = dio_batch_new(target);
    dio_texture canvas =
        dio_add_texture(batch, &(dio_texture_data){DIO_TEXTURE_FORMAT_CANVAS, 1, 1});
    dio_set_layers(batch, 1,
                   &(dio_layer_list){.count = 1, .layers = &(dio_layer){.overlay = canvas}});
    dio_shared *shared = dio_shared_lease(target, &(dio_shared_layout){0, 0, 1, 1}, &error);
    assert_ok(shared && dio_submit(target, batch, &error), error);
    peer producer = {0};
    peer_import(&producer, shared);
    for (int wanted = 200; wanted < 203; wanted++) {
        peer_write(&producer, (uint8_t[]){(uint8_t)wanted, 0, 0, 255});
        assert_ok(dio_shared_take(shared, canvas, &error), error);
        for (double end = clock_seconds() + PATIENCE; atomic_load(&red) != wanted; usleep(2000)) {
            assert_true(clock_seconds() < end);
        }
    }
    peer_close(&producer);
    dio_shared_free(shared);
    dio_close(target);
}

static void a_target_in_another_process_refuses(void **state) {
    (void)state;
    dio_error error;
    dio_target *target =
        dio_open(&(dio_options){.host = true, .start = DIO_START_ON_DEMAND}, &error);
    assert_ok(target, error);
    assert_null(dio_shared_lease(target, &LAYOUT, &error));
    assert_int_equal(error.code, DIO_UNSUPPORTED);
    dio_close(target);
}

int main(int count, char **arguments) {
    if (count > 1) {
        return produce(strcmp(arguments[1], "leases") == 0);
    }
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_signal_waits_for_its_fence_and_is_not_lost_meanwhile),
        cmocka_unit_test(a_producers_own_memory_is_imported),
        cmocka_unit_test(memory_is_leased_to_a_producer),
        cmocka_unit_test(a_live_target_shows_each_picture_by_itself),
        cmocka_unit_test(a_target_in_another_process_refuses),
    };
    return cmocka_run_group_tests(tests, studio_open_on_host, studio_close);
}
