#include "target/host/serving.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/eventfd.h>
#include <unistd.h>

#include "base/error.h"

static void *watch(void *argument) {
    const standard_streams *streams = argument;
    struct pollfd wanted[] = {{.fd = streams->wake, .events = POLLIN}, {.fd = streams->output}};
    while (poll(wanted, 2, -1) < 0) {
    }
    if (!wanted[0].revents) {
        raise(SIGHUP); // A display may have a handler that puts the terminal right.
        _exit(EXIT_FAILURE);
    }
    return NULL;
}

bool streams_take(standard_streams *streams, dio_error *error) {
    signal(SIGPIPE, SIG_IGN);
    streams->input = fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
    streams->output = fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
    int nothing = open("/dev/null", O_RDWR);
    bool taken = streams->input >= 0 && streams->output >= 0 && nothing >= 0 &&
                 dup2(nothing, STDIN_FILENO) >= 0 && dup2(STDERR_FILENO, STDOUT_FILENO) >= 0;
    streams->wake = taken ? eventfd(0, EFD_CLOEXEC) : -1;
    int cause = streams->wake < 0 ? errno : pthread_create(&streams->watcher, NULL, watch, streams);
    if (nothing > STDERR_FILENO) {
        close(nothing);
    }
    return cause == 0 || FAIL(error, DIO_IO, "standard input and output: %s", strerror(cause));
}

void streams_end_watch(standard_streams *streams) {
    eventfd_write(streams->wake, 1);
    pthread_join(streams->watcher, NULL);
    close(streams->wake);
}

static void *pump_events(void *argument) {
    const event_pump *pump = argument;
    for (dio_event event; dio_wait_event(pump->target, &event, -1) && event.kind;) {
        pump->send(pump->user, &event);
    }
    return NULL;
}

bool event_pump_start(event_pump *pump, dio_error *error) {
    return pthread_create(&pump->thread, NULL, pump_events, pump) == 0 ||
           FAIL(error, DIO_OUT_OF_MEMORY, "the thread for events could not start");
}

void event_pump_stop(event_pump *pump) {
    dio_post_event(pump->target, &(dio_event){DIO_EVENT_NONE});
    pthread_join(pump->thread, NULL);
}
