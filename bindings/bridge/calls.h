// The table of calls. Each has one struct, which holds its request and then its reply.
#pragma once

#include "bridge.h"
#include "shapes.h"

typedef struct call {
    const char *name;
    size_t size;
    bool (*run)(dio_target *target, void *data, dio_error *error);
    const slot *request;
    const slot *reply;
    void (*finish)(void *data); // Frees what the reply has not taken over. It may be NULL.
    // In place of `run`, for a call that needs the target's shared textures. They are locked.
    bool (*run_with_textures)(shared_target *shared, void *data, dio_error *error);
} call;

#define SHAPE(...) ((const slot[]){__VA_ARGS__, {0}})
#define NOTHING ((const slot[]){{0}})

// Each ends with a zeroed call.
extern const call target_calls[];
extern const call display_calls[];
extern const call event_calls[];
extern const call sharing_calls[];
extern const call targetless_calls[];

void texture_list_empty(texture_list *textures);
