// Both ends of the host protocol.
#include <fcntl.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <unistd.h>

#include "base/os/descriptor.h"
#include "base/reader.h"
#include "checks.h"
#include "diorama/diorama.h"
#include "stand_ins.h"
#include "target/host/channel.h"
#include "targets.h"

static void serve(const uint8_t *bytes, size_t size, bool as_lines) {
    int input = standing_in.input = memfd_create("requests", MFD_CLOEXEC);
    int output = standing_in.output = open("/dev/null", O_WRONLY | O_CLOEXEC);
    REQUIRE(input >= 0 && output >= 0 && pwrite(input, bytes, size, 0) == (ssize_t)size);
    dio_error error = {0};
    if (as_lines) { // This closes its input.
        accepted(dio_host_json(&(dio_options){.start = DIO_START_ON_DEMAND}, &error), &error);
    } else {
        accepted(dio_host_packets(&error), &error);
        close(input);
    }
    close(output);
}

typedef struct false_host {
    channel ends;
    reader packets;
} false_host;

// 0 if the client has gone.
static uint32_t await_call(channel *ends) {
    packet request;
    uint32_t tag = 0;
    while (!tag && channel_receive(ends, &request, NULL) && request.header.kind) {
        tag = request.header.tag;
        packet_free(&request);
    }
    return tag;
}

// Sends the packets as they are, but that each answer waits for a call and takes its tag.
static void *play_host(void *argument) {
    false_host *host = argument;
    packet_header header;
    for (const uint8_t *next; (next = read_bytes(&host->packets, sizeof header));) {
        memcpy(&header, next, sizeof header);
        if (header.kind == PACKET_REPLY || header.kind == PACKET_FAILURE) {
            header.tag = await_call(&host->ends);
        }
        size_t size = MIN(header.size, reader_left(&host->packets));
        descriptor_write(host->ends.output, true, &header, sizeof header, -1);
        descriptor_write(host->ends.output, true, read_bytes(&host->packets, size), size, -1);
    }
    shutdown(host->ends.output, SHUT_RDWR);
    return NULL;
}

static void read_every_pixel(void *user, const dio_image *image) {
    (void)user;
    size_t size = image->pixels ? image_byte_count(image) : 0;
    for (size_t i = 0; i < size; i++) {
        (void)((const volatile uint8_t *)image->pixels)[i];
    }
    REQUIRE(!image->pixels || (image->width <= size && image->height <= size));
}

static void call_host(dio_target *target) {
    dio_error error = {0};
    dio_frame frame;
    if (accepted(dio_capture(target, NULL, &frame, &error), &error)) {
        read_every_pixel(NULL, &frame.color);
    }
    dio_frame_free(&frame);
    dio_hit hit;
    accepted(dio_pick(target, 0, 0, &hit, &error), &error);
    accepted(dio_resize(target, 9, 9, &error), &error);
    for (dio_event event; dio_wait_event(target, &event, 0);) {
        REQUIRE(memchr(event.text, 0, sizeof event.text));
    }
}

static void be_client(const uint8_t *bytes, size_t size) {
    int ends[2];
    REQUIRE(socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) == 0);
    false_host host = {.packets = reader_of(bytes, size)};
    channel_init(&host.ends, ends[1], ends[1]);
    pthread_t thread;
    REQUIRE(pthread_create(&thread, NULL, play_host, &host) == 0);
    standing_in.host = ends[0];
    dio_error error = {0};
    dio_options options = {.host = true, .log = {require_printable}, .sink = {read_every_pixel}};
    dio_target *target = dio_open(&options, &error);
    if (accepted(target, &error)) {
        call_host(target);
    }
    shutdown(ends[0], SHUT_RDWR);
    dio_close(target);
    pthread_join(thread, NULL);
    standing_in.host = 0;
    channel_free(&host.ends);
    close(ends[0]);
    close(ends[1]);
}

void run_host(const uint8_t *bytes, size_t size) {
    int kind = size > 0 ? bytes[0] : 0;
    if (kind == HOST_PACKETS || kind == HOST_LINES) {
        serve(bytes + 1, size - 1, kind == HOST_LINES);
    } else if (kind == HOST_REPLIES) {
        be_client(bytes + 1, size - 1);
    }
}
