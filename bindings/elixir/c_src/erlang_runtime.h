// The state of one call from the VM, and of the NIF library.
#pragma once

#include <erl_nif.h>

#include "runtime.h"

struct runtime {
    ErlNifEnv *env;
    bool out_of_memory;
};

typedef struct resource_types {
    ErlNifResourceType *target;
    ErlNifResourceType *pixels;
    ErlNifResourceType *guard;
} resource_types;
