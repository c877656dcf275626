// Whole reads and writes on files, pipes and sockets, and passing descriptors over sockets.
#pragma once

#include <stdbool.h>
#include <stddef.h>

// Whether descriptors can be passed over it.
bool descriptor_is_local_socket(int descriptor);

// False if the other end has gone, which on a socket raises no signal. On a socket, `attached` goes
// along with the first byte unless it is negative.
bool descriptor_write(int output, bool is_socket, const void *bytes, size_t size, int attached);

// Gives how many bytes came, which is fewer only at the end of the input. `attached` is NULL, or
// for a socket a place that holds -1 and gets the descriptor that came along, if one did.
size_t descriptor_read(int input, void *bytes, size_t size, int *attached);

// The same for what has come on a socket so far, which stays there. `attached` gets a copy.
size_t descriptor_peek(int socket, void *bytes, size_t size, int *attached);
