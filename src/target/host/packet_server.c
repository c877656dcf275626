// dio_host_packets. This thread reads, and applies each batch at once. Every other request gets a
// thread of its own, so neither batches nor short calls wait for a frame.
#include <errno.h>
#include <semaphore.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/array.h"
#include "base/error.h"
#include "base/reader.h"
#include "diorama/host.h"
#include "target/host/answers.h"
#include "target/host/serving.h"

enum {
    MOST_CALLS_AT_ONCE = 256
};

typedef struct server {
    channel ends;
    dio_target *target;
    sem_t room; // Counts the calls that may still start.
} server;

typedef struct running_call {
    server *owner;
    packet request;
} running_call;

static void send_warning(void *user, const char *message) {
    send_or_exit(user, &(outgoing){PACKET_WARNING, PARTS({(void *)message, strlen(message)})});
}

static void send_event(void *user, const dio_event *event) {
    size_t size = offsetof(dio_event, text) + strlen(event->text);
    send_or_exit(user, &(outgoing){PACKET_EVENT, PARTS({(void *)event, size})});
}

static void send_frame(void *user, const dio_image *frame) {
    send_or_exit(user, &(outgoing){PACKET_FRAME,
                                   PARTS(PART(*frame), {frame->pixels, image_byte_count(frame)})});
}

// The strings stay in the packet.
static bool read_open_request(const packet *received, open_request *request, dio_error *error) {
    reader body = reader_of(received->body, received->header.size);
    const uint8_t *fixed = read_bytes(&body, sizeof *request);
    if (received->header.kind != PACKET_OPEN || !fixed ||
        memcmp(fixed, DIORAMA_VERSION, sizeof DIORAMA_VERSION) != 0) {
        return FAIL(error, DIO_BAD_STREAM,
                    "the first packet must open the host, and come from diorama " DIORAMA_VERSION);
    }
    memcpy(request, fixed, sizeof *request);
    const bool *flags[] = OPTION_FLAGS(request->options);
    if (!check_flags(flags, COUNT_OF(flags), error) ||
        !check_flags((const bool *[]){&request->shares_memory}, 1, error)) {
        return false;
    }
    const char **strings[] = OPTION_STRINGS(request->options);
    for (size_t i = 0; i < COUNT_OF(strings); i++) {
        if (*strings[i]) {
            size_t length = strnlen((const char *)body.bytes + body.position, reader_left(&body));
            *strings[i] = (const char *)read_bytes(&body, length + 1);
        }
    }
    return (!body.failed && !reader_left(&body)) ||
           FAIL(error, DIO_BAD_STREAM, "the host is not of the same build as its client");
}

static bool open_target(server *self, const packet *received, dio_error *error) {
    open_request request;
    if (!read_open_request(received, &request, error)) {
        return false;
    }
    if (request.shares_memory) {
        channel_share_memory(&self->ends);
    }
    dio_options *options = &request.options;
    options->host = false;
    options->record = NULL; // The client records and serves.
    options->serve = 0;
    options->log = (dio_log){send_warning, &self->ends};
    options->sink = (dio_frame_sink){options->sink.show ? send_frame : NULL, &self->ends};

    // lavapipe knows neither the option nor a container's quota, and no thread reads this yet.
    char count[16];
    snprintf(count, sizeof count, "%u",
             options->threads ? options->threads : dio_default_threads());
    setenv("LP_NUM_THREADS", count, false);
    self->target = dio_open(options, error);
    return self->target;
}

static bool answer_open(server *self, const packet *received, dio_error *error) {
    if (!open_target(self, received, error)) {
        send_failure(&self->ends, received, error);
        return false;
    }
    send_size(&self->ends, self->target);
    send_reply(&self->ends, received, NULL, 0);
    return true;
}

// If nobody waits to hear that a batch failed, the two scenes now differ, and that is the end.
static bool submit(server *self, packet *received, dio_error *error) {
    dio_batch *batch = dio_batch_new(self->target);
    dio_batch_decode(batch, received->body, received->header.size, NULL);
    packet request = {.header.tag = received->header.tag};
    packet_free(received);
    if (dio_submit(self->target, batch, error)) {
        send_reply(&self->ends, &request, NULL, 0);
    } else if (request.header.tag) {
        send_failure(&self->ends, &request, error);
    } else {
        return false;
    }
    return true;
}

static void *run_call(void *argument) {
    running_call *call = argument;
    server *owner = call->owner;
    answer_request(&owner->ends, owner->target, &call->request);
    packet_free(&call->request);
    free(call);
    sem_post(&owner->room);
    return NULL;
}

static void take_room(server *self) {
    while (sem_wait(&self->room) != 0 && errno == EINTR) {
    }
}

static bool start_call(server *self, packet *received, dio_error *error) {
    running_call *call = malloc(sizeof *call);
    if (!call) {
        return FAIL_MEMORY(error);
    }
    *call = (running_call){self, *received};
    take_room(self);
    pthread_t thread;
    if (pthread_create(&thread, NULL, run_call, call) != 0) {
        sem_post(&self->room);
        free(call);
        return FAIL(error, DIO_OUT_OF_MEMORY, "a thread for a request could not start");
    }
    pthread_detach(thread);
    *received = (packet){0};
    return true;
}

static bool serve_requests(server *self, dio_error *error) {
    event_pump pump = {self->target, send_event, &self->ends};
    if (!event_pump_start(&pump, error)) {
        return false;
    }
    sem_init(&self->room, 0, MOST_CALLS_AT_ONCE);
    bool served = true;
    for (packet received; served;) {
        served = channel_receive(&self->ends, &received, error);
        if (!received.header.kind) {
            break;
        }
        served = received.header.kind == PACKET_SUBMIT ? submit(self, &received, error)
                                                       : start_call(self, &received, error);
        packet_free(&received);
    }
    for (int i = 0; i < MOST_CALLS_AT_ONCE; i++) {
        take_room(self);
    }
    sem_destroy(&self->room);
    event_pump_stop(&pump);
    return served;
}

bool dio_host_packets(dio_error *error) {
    standard_streams streams;
    if (!streams_take(&streams, error)) {
        return false;
    }
    server self = {0};
    channel_init(&self.ends, streams.input, streams.output);
    dio_error failure;
    packet first;
    bool served = channel_receive(&self.ends, &first, &failure) &&
                  (!first.header.kind ||
                   (answer_open(&self, &first, &failure) && serve_requests(&self, &failure)));
    streams_end_watch(&streams);
    dio_close(self.target);
    packet_free(&first);
    channel_free(&self.ends);
    return served || FAIL(error, failure.code, "%s", failure.message);
}
