// The table of calls. Each has one struct, which holds its request and then its reply.
#pragma once

#include "shapes.h"

typedef struct call {
    const char *name;
    size_t size;
    bool (*run)(dio_target *target, void *data, dio_error *error);
    const slot *request;
    const slot *reply;
    void (*finish)(void *data); // Frees what the reply has not taken over. It may be NULL.
} call;

#define SHAPE(...) ((const slot[]){__VA_ARGS__, {0}})
#define NOTHING ((const slot[]){{0}})

// Each ends with a zeroed call.
extern const call target_calls[];
extern const call live_calls[];
extern const call targetless_calls[];
