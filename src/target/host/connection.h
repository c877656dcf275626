// One host process, from its client's side: requests that wait for their replies, and a thread that
// receives. Any thread may use it.
#pragma once

#include "target/host/channel.h"

typedef struct connection connection;

// Called on the receiving thread.
typedef struct connection_listener {
    void (*receive)(void *user, const packet *received); // Anything but an answer to a call.
    void (*exited)(void *user, const char *why);         // Unless it was told to.
    void *user;
} connection_listener;

// It has one reference.
connection *connection_start(const connection_listener *listener, dio_error *error);
connection *connection_retain(connection *host);
void connection_release(connection *host); // The last must come after connection_stop.

// Gives the host that long to end by itself, kills it, and waits until it is gone.
void connection_stop(connection *host, double seconds);

// Zero once it has exited.
int64_t connection_process(connection *host);

// A request that needs no reply. If it cannot be sent the host is ended, since it has missed it.
void connection_post(connection *host, const outgoing *request);

// Waits for the reply, which the caller frees and which has at least `least_size` bytes.
bool connection_call(connection *host, outgoing request, size_t least_size, packet *reply,
                     dio_error *error);
