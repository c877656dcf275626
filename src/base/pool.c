#include "base/pool.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdlib.h>

#include "base/limits.h"
#include "base/os/cpu.h"
#include "base/os/thread.h"

typedef struct loop {
    pool_step *step;
    void *context;
    size_t count;
    atomic_size_t next;
    uint32_t joined;  // Threads that have joined the caller.
    uint32_t running; // Those of them that have not left.
} loop;

struct pool {
    pthread_mutex_t lock;
    pthread_cond_t wake;
    pthread_cond_t done;
    loop *open_loop; // The loop that threads may join.
    bool busy;
    bool closing;
    uint32_t thread_count;
    pthread_t threads[LIMIT_THREADS];
};

static void run_steps(loop *work, uint32_t worker) {
    for (size_t i = work->next++; i < work->count; i = work->next++) {
        work->step(work->context, i, worker);
    }
}

static void *serve(void *argument) {
    pool *workers = argument;
    pthread_mutex_lock(&workers->lock);
    while (!workers->closing) {
        loop *work = workers->open_loop;
        if (!work) {
            pthread_cond_wait(&workers->wake, &workers->lock);
            continue;
        }
        uint32_t worker = ++work->joined;
        work->running++;
        pthread_mutex_unlock(&workers->lock);
        run_steps(work, worker);
        pthread_mutex_lock(&workers->lock);
        workers->open_loop = NULL;
        if (--work->running == 0) {
            pthread_cond_signal(&workers->done);
        }
    }
    pthread_mutex_unlock(&workers->lock);
    return NULL;
}

pool *pool_new(uint32_t threads) {
    pool *workers = calloc(1, sizeof *workers);
    if (!workers) {
        return NULL;
    }
    pthread_mutex_init(&workers->lock, NULL);
    pthread_cond_init(&workers->wake, NULL);
    pthread_cond_init(&workers->done, NULL);
    threads = threads ? threads : cpu_usable_count();
    threads = threads < LIMIT_THREADS ? threads : LIMIT_THREADS;
    // If the system refuses a thread, the pool is smaller and gives the same results.
    while (
        workers->thread_count + 1 < threads &&
        thread_start(&workers->threads[workers->thread_count], "diorama worker", serve, workers)) {
        workers->thread_count++;
    }
    return workers;
}

void pool_free(pool *workers) {
    if (!workers) {
        return;
    }
    pthread_mutex_lock(&workers->lock);
    workers->closing = true;
    pthread_cond_broadcast(&workers->wake);
    pthread_mutex_unlock(&workers->lock);
    for (uint32_t i = 0; i < workers->thread_count; i++) {
        pthread_join(workers->threads[i], NULL);
    }
    pthread_cond_destroy(&workers->done);
    pthread_cond_destroy(&workers->wake);
    pthread_mutex_destroy(&workers->lock);
    free(workers);
}

uint32_t pool_size(const pool *workers) {
    return workers ? workers->thread_count + 1 : 1;
}

static bool open_loop(pool *workers, loop *work) {
    pthread_mutex_lock(&workers->lock);
    bool opened = !workers->busy;
    if (opened) {
        workers->busy = true;
        workers->open_loop = work;
    }
    pthread_mutex_unlock(&workers->lock);
    if (opened) {
        pthread_cond_broadcast(&workers->wake);
    }
    return opened;
}

static void close_loop(pool *workers, const loop *work) {
    pthread_mutex_lock(&workers->lock);
    workers->open_loop = NULL;
    while (work->running > 0) {
        pthread_cond_wait(&workers->done, &workers->lock);
    }
    workers->busy = false;
    pthread_mutex_unlock(&workers->lock);
}

void pool_for(pool *workers, size_t count, pool_step *step, void *context) {
    loop work = {.step = step, .context = context, .count = count};
    bool shared = count > 1 && pool_size(workers) > 1 && open_loop(workers, &work);
    run_steps(&work, 0);
    if (shared) {
        close_loop(workers, &work);
    }
}
