// Where the server listens, and whom it lets in.
#pragma once

#include "diorama/error.h"

enum {
    TOKEN_LENGTH = 32
};

typedef struct door {
    int listener; // A socket that does not block, or -1.
    char token[TOKEN_LENGTH + 1];
    char name[256]; // What the URL calls this machine.
    char url[320];
} door;

// `address` may be NULL for loopback.
bool door_open(door *entrance, const char *address, uint32_t port, dio_error *error);

// Takes a request's path and two of its headers, each empty if it is absent. It gives the rest of
// the path after the token, or NULL if the request is refused.
const char *door_admit(const door *entrance, const char *path, const char *host,
                       const char *origin);
