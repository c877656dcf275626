#include "target/host/channel.h"

#include <poll.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/error.h"
#include "base/os/descriptor.h"
#include "base/os/shared_memory.h"
#include "stream/batch.h"

enum {
    // A segment starts with a word that its sender sets and its receiver clears.
    BODY_OFFSET = 64,

    // The pages of a larger body go back to the system as soon as it has been read.
    MOST_BYTES_KEPT = 64 << 20,
};

static _Atomic uint32_t *busy_word(uint8_t *segment_bytes) {
    return (_Atomic uint32_t *)segment_bytes;
}

void channel_init(channel *ends, int input, int output) {
    *ends = (channel){
        .input = input,
        .output = output,
        .input_is_socket = descriptor_is_local_socket(input),
        .output_is_socket = descriptor_is_local_socket(output),
        .send_lock = PTHREAD_MUTEX_INITIALIZER,
    };
}

void channel_share_memory(channel *ends) {
    pthread_mutex_lock(&ends->send_lock);
    ends->shares_memory = ends->output_is_socket;
    pthread_mutex_unlock(&ends->send_lock);
}

static void segment_free(segment *memory) {
    if (memory->bytes) {
        shared_memory_unmap(memory->bytes, memory->size);
        close(memory->file);
    }
    *memory = (segment){0};
}

void channel_free(channel *ends) {
    for (size_t i = 0; i < CHANNEL_SEGMENTS; i++) {
        segment_free(&ends->segments[i]);
    }
    pthread_mutex_destroy(&ends->send_lock);
}

// NULL if the peer goes away first.
static segment *wait_for_segment(channel *ends) {
    for (struct pollfd peer = {.fd = ends->output}; !peer.revents; poll(&peer, 1, 1)) {
        for (segment *each = ends->segments; each < ends->segments + CHANNEL_SEGMENTS; each++) {
            if (!each->bytes || !atomic_load(busy_word(each->bytes))) {
                return each;
            }
        }
    }
    return NULL;
}

// NULL where there is no shared memory to be had.
static segment *take_segment(channel *ends, size_t body_size) {
    segment *memory = wait_for_segment(ends);
    if (memory && memory->size < BODY_OFFSET + body_size) {
        segment_free(memory);
        size_t size = BODY_OFFSET + body_size + body_size / 4; // Untouched pages cost nothing.
        memory->bytes = shared_memory_new(size, &memory->file);
        memory->size = memory->bytes ? size : 0;
    }
    return memory && memory->bytes ? memory : NULL;
}

// Gives the size of the body, and writes it unless `bytes` is NULL.
static size_t write_body(const outgoing *message, uint8_t *bytes, size_t capacity) {
    if (message->batch) {
        return batch_encode(message->batch, bytes, capacity);
    }
    size_t size = 0;
    for (size_t i = 0; i < message->part_count; size += message->parts[i++].iov_len) {
        if (bytes && message->parts[i].iov_len) {
            memcpy(bytes + size, message->parts[i].iov_base, message->parts[i].iov_len);
        }
    }
    return size;
}

static bool send_shared(channel *ends, packet_header header, const outgoing *message,
                        segment *memory) {
    header.is_shared = true;
    write_body(message, memory->bytes + BODY_OFFSET, header.size);
    atomic_store(busy_word(memory->bytes), 1);
    return descriptor_write(ends->output, true, &header, sizeof header, memory->file);
}

static bool send_inline(channel *ends, packet_header header, const outgoing *message) {
    uint8_t *bytes = malloc(sizeof header + header.size);
    if (!bytes) {
        return false;
    }
    memcpy(bytes, &header, sizeof header);
    write_body(message, bytes + sizeof header, header.size);
    bool sent = descriptor_write(ends->output, ends->output_is_socket, bytes,
                                 sizeof header + header.size, -1);
    free(bytes);
    return sent;
}

bool channel_send(channel *ends, const outgoing *message) {
    packet_header header = {write_body(message, NULL, 0), message->kind, false, message->tag};
    pthread_mutex_lock(&ends->send_lock);
    bool shares = ends->shares_memory && header.size >= CHANNEL_SHARING_BYTES;
    segment *memory = shares ? take_segment(ends, header.size) : NULL;
    bool sent =
        memory ? send_shared(ends, header, message, memory) : send_inline(ends, header, message);
    pthread_mutex_unlock(&ends->send_lock);
    return sent;
}

static bool cut_short(dio_error *error) {
    return FAIL(error, DIO_BAD_STREAM, "the input ends in the middle of a packet");
}

static bool receive_body(channel *ends, packet *received, int file, dio_error *error) {
    packet_header header = received->header;
    if (header.kind == 0 || header.kind >= PACKET_KIND_COUNT || header.is_shared > 1 ||
        header.size > PTRDIFF_MAX) {
        return FAIL(error, DIO_BAD_STREAM, "the input is not packets; for JSON lines, use --json");
    }
    if (header.is_shared) {
        uint8_t *bytes = shared_memory_map(file, BODY_OFFSET + header.size);
        received->body = bytes ? bytes + BODY_OFFSET : NULL;
        return bytes || FAIL(error, DIO_IO, "a packet's shared memory is missing or too small");
    }
    // In pieces, so that memory is taken as the bytes arrive and not on the word of a length.
    for (size_t done = 0, piece = 0; done < header.size; done += piece) {
        piece = done + CHANNEL_SHARING_BYTES;
        piece = piece < header.size - done ? piece : header.size - done;
        uint8_t *grown = realloc(received->body, done + piece);
        if (!grown) {
            return FAIL_MEMORY(error);
        }
        received->body = grown;
        if (descriptor_read(ends->input, grown + done, piece, NULL) != piece) {
            return cut_short(error);
        }
    }
    return true;
}

bool channel_receive(channel *ends, packet *received, dio_error *error) {
    *received = (packet){0};
    int file = -1;
    size_t size = descriptor_read(ends->input, &received->header, sizeof received->header,
                                  ends->input_is_socket ? &file : NULL);
    bool whole = size == sizeof received->header ? receive_body(ends, received, file, error)
                                                 : size == 0 || cut_short(error);
    if (file >= 0) {
        close(file);
    }
    if (!whole) {
        packet_free(received);
    }
    return whole;
}

void packet_free(packet *received) {
    if (!received->header.is_shared) {
        free(received->body);
    } else if (received->body) {
        uint8_t *bytes = received->body - BODY_OFFSET;
        size_t size = BODY_OFFSET + received->header.size;
        if (size > MOST_BYTES_KEPT) {
            shared_memory_discard(bytes + MOST_BYTES_KEPT, size - MOST_BYTES_KEPT);
        }
        atomic_store(busy_word(bytes), 0);
        shared_memory_unmap(bytes, size);
    }
    *received = (packet){0};
}
