// Packets over sockets and pipes, and the host's side of them over plain pipes.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "diorama/host.h"
#include "support/test.h"
#include "target/host/channel.h"
#include "target/scenes.h"

typedef struct sending {
    channel ends;
    struct iovec body;
    bool sent;
} sending;

static void *send_body(void *argument) {
    sending *job = argument;
    job->sent = channel_send(&job->ends, &(outgoing){PACKET_REPLY, 5, &job->body, 1});
    return NULL;
}

// Sends so many bytes from one descriptor to the other, and closes both.
static bool arrives_shared(int descriptors[2], size_t size) {
    uint64_t seed = size;
    uint8_t *bytes = malloc(size);
    assert_non_null(bytes);
    for (size_t i = 0; i < size; i++) {
        bytes[i] = (uint8_t)random_next(&seed);
    }
    sending job = {.body = {bytes, size}};
    channel receiver;
    channel_init(&job.ends, -1, descriptors[1]);
    channel_init(&receiver, descriptors[0], -1);
    channel_share_memory(&job.ends);
    pthread_t thread;
    assert_int_equal(pthread_create(&thread, NULL, send_body, &job), 0);
    packet received;
    dio_error error;
    assert_ok(channel_receive(&receiver, &received, &error), error);
    pthread_join(thread, NULL);
    assert_true(job.sent);
    assert_int_equal(received.header.tag, 5);
    assert_int_equal(received.header.size, size);
    assert_memory_equal(received.body, bytes, size);
    bool shared = received.header.is_shared;
    packet_free(&received);
    channel_free(&job.ends);
    channel_free(&receiver);
    close(descriptors[0]);
    close(descriptors[1]);
    free(bytes);
    return shared;
}

static bool arrives_shared_over_a_socket(size_t size) {
    int descriptors[2];
    assert_int_equal(socketpair(AF_UNIX, SOCK_STREAM, 0, descriptors), 0);
    return arrives_shared(descriptors, size);
}

static void bodies_of_256_kib_and_more_are_shared(void **state) {
    (void)state;
    assert_false(arrives_shared_over_a_socket(256 * 1024 - 1));
    assert_true(arrives_shared_over_a_socket((size_t)256 * 1024));
}

static void bodies_go_inline_over_a_pipe_or_with_no_shared_memory(void **state) {
    (void)state;
    int descriptors[2];
    assert_int_equal(pipe(descriptors), 0);
    assert_false(arrives_shared(descriptors, 1000000));

    struct rlimit before;
    getrlimit(RLIMIT_FSIZE, &before);
    assert_int_equal(setrlimit(RLIMIT_FSIZE, &(struct rlimit){500000, before.rlim_max}), 0);
    bool shared = arrives_shared_over_a_socket(1000000);
    setrlimit(RLIMIT_FSIZE, &before);
    assert_false(shared);
}

static void a_broken_packet_is_an_error(void **state) {
    (void)state;
    const struct {
        packet_header header;
        size_t length;
        const char *message;
    } cases[] = {
        {{100, PACKET_REPLY}, 7, "in the middle"},
        {{100, PACKET_REPLY}, sizeof(packet_header), "in the middle"},
        {{UINT64_C(1) << 60, PACKET_REPLY}, sizeof(packet_header), "in the middle"},
        {{100, PACKET_REPLY, true}, sizeof(packet_header), "shared memory is missing"},
        {{0, 999}, sizeof(packet_header), "not packets"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        int descriptors[2];
        assert_int_equal(pipe(descriptors), 0);
        assert_int_equal(write(descriptors[1], &cases[i].header, cases[i].length), cases[i].length);
        close(descriptors[1]);
        channel ends;
        channel_init(&ends, descriptors[0], -1);
        dio_error error;
        assert_false(channel_receive(&ends, &(packet){0}, &error));
        assert_non_null(strstr(error.message, cases[i].message));
        channel_free(&ends);
        close(descriptors[0]);
    }
}

static packet ask(channel *ends, const outgoing *request) {
    assert_true(channel_send(ends, request));
    packet answer = {0};
    dio_error error;
    do {
        packet_free(&answer);
        assert_ok(channel_receive(ends, &answer, &error), error);
        assert_int_not_equal(answer.header.kind, 0);
    } while (answer.header.tag != request->tag);
    return answer;
}

static void assert_answer(channel *ends, const outgoing *request, packet_kind kind) {
    packet answer = ask(ends, request);
    assert_int_equal(answer.header.kind, kind);
    packet_free(&answer);
}

// As a careless library would, once the host has begun and its standard input is another.
static void *print_now_and_then(void *argument) {
    for (struct stat input; fstat(STDIN_FILENO, &input) == 0; usleep(20000)) {
        if (!S_ISFIFO(input.st_mode)) {
            usleep(100000);
            dprintf(STDOUT_FILENO, "\r");
        }
    }
    return argument;
}

// The child prints to its standard output all the while.
static pid_t start_noisy_host(channel *ends) {
    int down[2];
    int up[2];
    assert_int_equal(pipe(down) | pipe(up), 0);
    pid_t host = fork();
    if (host == 0) {
        dup2(down[0], STDIN_FILENO);
        dup2(up[1], STDOUT_FILENO);
        close(down[1]);
        close(up[0]);
        pthread_t thread;
        _exit(pthread_create(&thread, NULL, print_now_and_then, NULL) || !dio_host_packets(NULL));
    }
    close(down[0]);
    close(up[1]);
    channel_init(ends, up[0], down[1]);
    return host;
}

static void a_host_draws_over_plain_pipes_whatever_it_prints(void **state) {
    (void)state;
    channel ends;
    pid_t host = start_noisy_host(&ends);
    open_request open = {DIORAMA_VERSION, true, {.width = 300, .height = 300}};
    assert_answer(&ends, &(outgoing){PACKET_OPEN, 1, PARTS(PART(open))}, PACKET_REPLY);
    assert_answer(&ends, &(outgoing){PACKET_SUBMIT, 2, PARTS(PART("no batch"))}, PACKET_FAILURE);
    assert_answer(&ends, &(outgoing){PACKET_PICK, 3}, PACKET_FAILURE);

    dio_batch *batch = dio_batch_new(NULL);
    add_red_box(batch, 1, (dio_instance){.position = {0, 0, -5}});
    dio_set_camera(batch, NULL);
    assert_answer(&ends, &(outgoing){PACKET_SUBMIT, 4, .batch = batch}, PACKET_REPLY);
    dio_batch_free(batch);
    dio_capture_options options = {.samples = 1};
    packet answer = ask(&ends, &(outgoing){PACKET_CAPTURE, 5, PARTS(PART(options))});
    assert_int_equal(answer.header.size, sizeof(dio_frame) + (size_t)300 * 300 * 4);
    assert_memory_equal(answer.body + sizeof(dio_frame) + (size_t)4 * (150 * 300 + 150),
                        ((uint8_t[]){255, 0, 0, 255}), 4);
    packet_free(&answer);

    close(ends.output);
    int status = -1;
    assert_int_equal(waitpid(host, &status, 0), host);
    assert_int_equal(status, 0);
    close(ends.input);
    channel_free(&ends);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bodies_of_256_kib_and_more_are_shared),
        cmocka_unit_test(bodies_go_inline_over_a_pipe_or_with_no_shared_memory),
        cmocka_unit_test(a_broken_packet_is_an_error),
        cmocka_unit_test(a_host_draws_over_plain_pipes_whatever_it_prints),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
