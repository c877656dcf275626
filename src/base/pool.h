// The worker pool: one parallel loop at a time, shared by everything that a target does.
#pragma once

#include <stddef.h>
#include <stdint.h>

typedef struct pool pool;

// One step of a loop. `worker` is below pool_size, and no two steps of a loop run with the same
// one at once, so it can index the loop's scratch memory.
typedef void pool_step(void *context, size_t index, uint32_t worker);

// `threads` counts the caller's own; 0 means as many as the process may use. NULL on failure.
pool *pool_new(uint32_t threads);
void pool_free(pool *workers);

uint32_t pool_size(const pool *workers);

// Runs steps 0 to `count` - 1, started in order, and returns when all are done. Any thread may
// call this. With a NULL pool, or one that is busy with another loop, the caller runs them all.
void pool_for(pool *workers, size_t count, pool_step *step, void *context);
