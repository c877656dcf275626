#include "present/terminal/signals.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdatomic.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#include "base/array.h"
#include "base/error.h"

static const int REQUESTS[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGPIPE, SIGTSTP};
static const int CRASHES[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT};

static struct {
    atomic_int owner; // The process that watches, which a forked child is not; 0 for none.
    int pipe[2];      // Never closed, since a handler may be writing to it at any time.
    int pipe_owner;
    atomic_bool restored;
    struct sigaction earlier_resize;
} watch;

void signals_send(uint8_t byte) {
    int cause = errno;
    while (write(watch.pipe[1], &byte, 1) < 0 && errno == EINTR) {
    }
    errno = cause;
}

static void set_action(int number, void (*handler)(int)) {
    sigaction(number, &(struct sigaction){.sa_handler = handler, .sa_flags = SA_RESTART}, NULL);
}

static void replace_action(int number, void (*expected)(int), void (*handler)(int)) {
    struct sigaction present;
    if (sigaction(number, NULL, &present) == 0 && present.sa_handler == expected) {
        set_action(number, handler);
    }
}

// The wait is bounded, since the thread that would end it may be the one that crashed.
static void wait_for_restoring(uint8_t byte) {
    if (watch.owner != getpid()) {
        return;
    }
    signals_send(byte);
    for (int waited = 0; waited < 300 && !watch.restored; waited++) {
        nanosleep(&(struct timespec){.tv_nsec = 10000000}, NULL);
    }
}

static void on_crash(int number) {
    wait_for_restoring((uint8_t)number);
    set_action(number, SIG_DFL);
    raise(number);
}

static void on_request(int number) {
    if (watch.owner == getpid()) {
        signals_send((uint8_t)number);
    } else {
        on_crash(number);
    }
}

static void on_resize(int number, siginfo_t *details, void *context) {
    const struct sigaction *earlier = &watch.earlier_resize;
    signals_send((uint8_t)number);
    if (earlier->sa_handler == SIG_DFL || earlier->sa_handler == SIG_IGN) {
        return;
    }
    if (earlier->sa_flags & SA_SIGINFO) {
        earlier->sa_sigaction(number, details, context);
    } else {
        earlier->sa_handler(number);
    }
}

__attribute__((destructor)) static void on_exit_unclosed(void) {
    wait_for_restoring(SIGNAL_EXIT);
}

int signals_watch(dio_error *error) {
    int none = 0;
    if (!atomic_compare_exchange_strong(&watch.owner, &none, getpid())) {
        error_set(error, DIO_BAD_ARGUMENT, "the terminal is in use by another target");
        return -1;
    }
    if (watch.pipe_owner != getpid() && pipe2(watch.pipe, O_CLOEXEC | O_NONBLOCK) != 0) {
        error_set(error, DIO_IO, "making a pipe: %s", strerror(errno));
        watch.owner = 0;
        return -1;
    }
    watch.pipe_owner = getpid();
    watch.restored = false;
    for (size_t i = 0; i < COUNT_OF(REQUESTS); i++) {
        replace_action(REQUESTS[i], SIG_DFL, on_request);
    }
    for (size_t i = 0; i < COUNT_OF(CRASHES); i++) {
        replace_action(CRASHES[i], SIG_DFL, on_crash);
    }
    struct sigaction resize = {.sa_sigaction = on_resize, .sa_flags = SA_SIGINFO | SA_RESTART};
    sigaction(SIGWINCH, &resize, &watch.earlier_resize);
    return watch.pipe[0];
}

static bool is_request(int number) {
    for (size_t i = 0; i < COUNT_OF(REQUESTS); i++) {
        if (REQUESTS[i] == number) {
            return true;
        }
    }
    return false;
}

void signals_stop_watching(void) {
    for (size_t i = 0; i < COUNT_OF(REQUESTS); i++) {
        replace_action(REQUESTS[i], on_request, SIG_DFL);
    }
    for (size_t i = 0; i < COUNT_OF(CRASHES); i++) {
        replace_action(CRASHES[i], on_crash, SIG_DFL);
    }
    struct sigaction present;
    if (sigaction(SIGWINCH, NULL, &present) == 0 && present.sa_sigaction == on_resize) {
        sigaction(SIGWINCH, &watch.earlier_resize, NULL);
    }
    watch.restored = true;
    // What came while the terminal was being put back still takes its course.
    for (uint8_t byte; read(watch.pipe[0], &byte, 1) == 1;) {
        if (is_request(byte)) {
            kill(getpid(), byte);
        }
    }
    watch.owner = 0;
}

void signals_proceed(uint8_t byte) {
    if (!is_request(byte)) {
        watch.restored = true;
        return;
    }
    sigset_t only;
    sigemptyset(&only);
    sigaddset(&only, byte);
    pthread_sigmask(SIG_UNBLOCK, &only, NULL);
    set_action(byte, SIG_DFL);
    raise(byte);
    set_action(byte, on_request);
}
