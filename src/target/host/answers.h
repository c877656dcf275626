// The host's answers to the requests that may take a while. Any thread gives them.
#pragma once

#include "target/host/channel.h"

// Sends the reply or the failure.
void answer_request(channel *ends, dio_target *target, const packet *request);

void send_reply(channel *ends, const packet *request, const void *body, size_t size);
void send_size(channel *ends, dio_target *target);
void send_failure(channel *ends, const packet *request, const dio_error *failure);

// Whether each of these, which came in a packet, holds 0 or 1.
bool check_flags(const bool *const *flags, size_t count, dio_error *error);

// Sends the packet or ends the process, since its client would otherwise wait for ever.
void send_or_exit(channel *ends, const outgoing *message);
