#include "base/os/thread.h"

#include <signal.h>

#include "base/array.h"

static bool start(pthread_t *id, const pthread_attr_t *attributes, void *(*run)(void *argument),
                  void *argument) {
    // These come of what the thread itself does.
    static const int OWN[] = {SIGSEGV, SIGBUS, SIGFPE,  SIGILL,  SIGABRT,
                              SIGTRAP, SIGSYS, SIGTTIN, SIGTTOU, SIGPROF};
    sigset_t blocked;
    sigset_t before;
    sigfillset(&blocked);
    for (size_t i = 0; i < COUNT_OF(OWN); i++) {
        sigdelset(&blocked, OWN[i]);
    }
    pthread_sigmask(SIG_BLOCK, &blocked, &before);
    bool started = pthread_create(id, attributes, run, argument) == 0;
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return started;
}

bool thread_start(pthread_t *id, const char *name, void *(*run)(void *argument), void *argument) {
    bool started = start(id, NULL, run, argument);
    if (started) {
        pthread_setname_np(*id, name);
    }
    return started;
}

bool thread_run_on_stack(size_t bytes, void *(*run)(void *argument), void *argument) {
    pthread_attr_t attributes;
    pthread_t id;
    pthread_attr_init(&attributes);
    bool started = pthread_attr_setstacksize(&attributes, bytes) == 0 &&
                   start(&id, &attributes, run, argument);
    pthread_attr_destroy(&attributes);
    return started && pthread_join(id, NULL) == 0;
}
