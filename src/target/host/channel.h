// Length-prefixed packets between two processes. Over a socket, a large body goes in memory that
// has no name and whose descriptor is passed along, so it is gone when both processes are.
#pragma once

#include <pthread.h>
#include <sys/uio.h>

#include "diorama/batch.h"
#include "target/host/protocol.h"

enum {
    CHANNEL_SHARING_BYTES = 256 << 10, // A body of this size or more is shared.
    CHANNEL_SEGMENTS = 3,              // So many may be on their way before a sender waits.
};

typedef struct packet_header {
    uint64_t size; // Of the body.
    uint16_t kind;
    uint16_t is_shared;
    uint32_t tag; // Given back in the reply. A request with none gets no reply.
} packet_header;

// Shared memory that is used again and again, since fresh pages cost more than the copy into them.
typedef struct segment {
    int file;
    uint8_t *bytes; // NULL if there is none yet.
    size_t size;
} segment;

typedef struct channel {
    int input;
    int output;
    bool input_is_socket;
    bool output_is_socket;
    pthread_mutex_t send_lock; // Guards the rest.
    bool shares_memory;
    segment segments[CHANNEL_SEGMENTS];
} channel;

// The body is the parts one after another, or else the batch.
typedef struct outgoing {
    packet_kind kind;
    uint32_t tag;
    const struct iovec *parts;
    size_t part_count;
    const dio_batch *batch;
} outgoing;

#define PART(value) {(void *)&(value), sizeof(value)}
#define PARTS(...)                                                                                 \
    .parts = (const struct iovec[]){__VA_ARGS__},                                                  \
    .part_count = sizeof((const struct iovec[]){__VA_ARGS__}) / sizeof(struct iovec)

typedef struct packet {
    packet_header header; // Its kind is zero at the end of the input.
    uint8_t *body;        // Aligned for any type.
} packet;

// The descriptors stay the caller's. Bodies are inline until channel_share_memory.
void channel_init(channel *ends, int input, int output);
void channel_free(channel *ends);
void channel_share_memory(channel *ends);

// Any thread may send. It waits while the peer is behind, and is false if that has gone or memory
// ran out, after which the channel is of no more use.
bool channel_send(channel *ends, const outgoing *message);

// One thread receives. Free each packet soon, since its sender may be waiting for the memory.
bool channel_receive(channel *ends, packet *received, dio_error *error);
void packet_free(packet *received);
