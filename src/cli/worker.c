#include "worker.h"

#include <errno.h>
#include <malloc.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "text.h"

static void send_note(int socket, const note *message) {
    if (write(socket, message, sizeof *message) != sizeof *message) {
        _exit(EXIT_FAILURE);
    }
}

static void send_warning(void *socket, const char *text) {
    note message = {NOTE_WARNING};
    snprintf(message.error.message, sizeof message.error.message, "%s", text);
    send_note(*(int *)socket, &message);
}

static void work(const worker_calls *calls, uint32_t threads, int socket) {
    note message = {0};
    dio_log log = {send_warning, &socket};
    bool opened = calls->open(calls->context, threads, log, &message.error);
    message.kind = opened ? NOTE_READY : NOTE_CANNOT_OPEN;
    send_note(socket, &message);
    size_t job = 0;
    while (opened && read(socket, &job, sizeof job) == sizeof job) {
        message.kind = calls->run(calls->context, job, &message.error) ? NOTE_DONE : NOTE_FAILED;
        malloc_trim(0); // What one job has freed must not count against the next.
        send_note(socket, &message);
    }
    calls->close(calls->context);
}

bool worker_start(worker *started, const worker_calls *calls, uint32_t threads, dio_error *error) {
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends) != 0) {
        return FAIL(error, "cannot start a worker process: %s", strerror(errno));
    }
    fflush(NULL);
    pid_t process = fork();
    if (process == 0) {
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        close(ends[0]);
        work(calls, threads, ends[1]);
        exit(EXIT_SUCCESS);
    }
    int cause = errno;
    close(ends[1]);
    if (process < 0) {
        close(ends[0]);
        return FAIL(error, "cannot start a worker process: %s", strerror(cause));
    }
    *started = (worker){process, ends[0]};
    return true;
}

void worker_give(const worker *running, size_t job) {
    // If it has died, its next note says so.
    (void)send(running->socket, &job, sizeof job, MSG_NOSIGNAL);
}

// Gives its status, as from waitpid.
static int await_end(worker *running) {
    int status = 0;
    waitpid(running->process, &status, 0);
    close(running->socket);
    *running = (worker){0};
    return status;
}

note worker_hear(worker *running) {
    note message;
    if (read(running->socket, &message, sizeof message) == sizeof message) {
        return message;
    }
    message = (note){NOTE_DIED};
    dio_error *cause = &message.error;
    int status = await_end(running);
    if (WIFSIGNALED(status)) {
        describe_failure(cause, "the worker process died: %s", strsignal(WTERMSIG(status)));
    } else {
        describe_failure(cause, "the worker process ended with status %d", WEXITSTATUS(status));
    }
    return message;
}

double worker_resident_bytes(const worker *running) {
    char text[128];
    snprintf(text, sizeof text, "/proc/%d/statm", running->process);
    FILE *file = fopen(text, "re");
    if (!file) {
        return 0;
    }
    const char *second = fgets(text, sizeof text, file) ? strchr(text, ' ') : NULL;
    fclose(file);
    return second ? strtod(second, NULL) * (double)sysconf(_SC_PAGESIZE) : 0;
}

bool worker_dismiss(worker *running) {
    // Closing would not do, since later workers have inherited the socket.
    shutdown(running->socket, SHUT_WR);
    return await_end(running) == 0;
}

void worker_kill(worker *running) {
    if (running->process) {
        kill(running->process, SIGKILL);
        await_end(running);
    }
}
