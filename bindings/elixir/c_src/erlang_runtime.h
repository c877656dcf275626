// The state of one call from the VM.
#pragma once

#include <erl_nif.h>

#include "runtime.h"

struct runtime {
    ErlNifEnv *env;
    bool out_of_memory;
};
