// Runs jobs in worker processes, so that one that crashes or runs away can be stopped and the rest
// go on. A worker stays warm from job to job, and is replaced only after such a failure.
//
// Many jobs are spread over several workers, which share the threads and the memory. A job that
// runs short there is set aside, and runs again at the end with everything to itself. So a job
// fails only if it would have failed alone.
#pragma once

#include "worker.h"

typedef struct job_list {
    size_t count;
    const char *const *names;
    uint32_t threads;    // For all workers together.
    double memory_limit; // Likewise, in resident bytes.
    double time_limit;   // In seconds for each job.
    worker_calls calls;
} job_list;

// Reports each failure as it happens, and is false if there was any. It forks, so the process must
// not have started a thread.
bool supervise(const job_list *jobs, dio_error *error);
