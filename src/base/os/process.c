#include "base/os/process.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/error.h"
#include "base/os/clock.h"
#include "base/os/descriptor.h"
#include "base/vector.h"

// Gives an errno value. The child does not inherit the signals that the caller blocks or ignores.
static int spawn(process *child, const char *const arguments[], int channel) {
    posix_spawn_file_actions_t files;
    posix_spawnattr_t attributes;
    posix_spawn_file_actions_init(&files);
    posix_spawnattr_init(&attributes);
    sigset_t signals;
    sigemptyset(&signals);
    posix_spawnattr_setsigmask(&attributes, &signals);
    sigfillset(&signals);
    posix_spawnattr_setsigdefault(&attributes, &signals);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF);
    bool planned = posix_spawn_file_actions_adddup2(&files, channel, STDIN_FILENO) == 0 &&
                   posix_spawn_file_actions_adddup2(&files, child->messages, STDERR_FILENO) == 0 &&
                   posix_spawn_file_actions_adddup2(&files, STDIN_FILENO, STDOUT_FILENO) == 0 &&
                   posix_spawn_file_actions_addclosefrom_np(&files, STDERR_FILENO + 1) == 0;
    int cause = planned ? posix_spawnp(&child->id, arguments[0], &files, &attributes,
                                       (char *const *)arguments, environ)
                        : ENOMEM;
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&files);
    return cause;
}

static void close_descriptors(process *child) {
    if (child->channel >= 0) {
        close(child->channel);
    }
    if (child->messages >= 0) {
        close(child->messages);
    }
    *child = (process){.channel = -1, .messages = -1};
}

bool process_start(process *child, const char *const arguments[], dio_error *error) {
    *child = (process){.channel = -1, .messages = -1};
    const char *slash = strrchr(arguments[0], '/');
    snprintf(child->name, sizeof child->name, "%s", slash ? slash + 1 : arguments[0]);
    // Unlike a pipe, a socket can be written to without the risk of SIGPIPE.
    int ends[2];
    int cause = socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) == 0 ? 0 : errno;
    if (cause == 0) {
        child->channel = ends[0];
        child->messages = memfd_create("messages", MFD_CLOEXEC);
        cause = child->messages < 0 ? errno : spawn(child, arguments, ends[1]);
        close(ends[1]);
    }
    if (cause != 0) {
        close_descriptors(child);
        return FAIL(error, cause == ENOENT ? DIO_UNSUPPORTED : DIO_IO,
                    "the program %s could not be started (%s)", arguments[0], strerror(cause));
    }
    return true;
}

bool process_write(process *child, const void *bytes, size_t size) {
    return descriptor_write(child->channel, true, bytes, size, -1);
}

bool process_read(process *child, void *bytes, size_t size, double deadline) {
    for (size_t done = 0; done < size;) {
        double left = deadline - clock_seconds();
        if (left <= 0) {
            return false;
        }
        struct pollfd wanted = {.fd = child->channel, .events = POLLIN};
        if (poll(&wanted, 1, (int)(1000 * MIN(left, 60)) + 1) <= 0) {
            continue;
        }
        ssize_t count = read(child->channel, (char *)bytes + done, size - done);
        if (count == 0 || (count < 0 && errno != EINTR)) {
            return false;
        }
        done += count > 0 ? (size_t)count : 0;
    }
    return true;
}

// In a program that ignores SIGCHLD, as Erlang does, the status is lost.
static int wait_for(const process *child) {
    int status = 0;
    while (waitpid(child->id, &status, 0) < 0) {
        if (errno != EINTR) {
            bool has_complained = child->is_quiet && lseek(child->messages, 0, SEEK_END) > 0;
            return W_EXITCODE(has_complained, 0);
        }
    }
    return status;
}

// The last lines of its standard error, joined into one.
static const char *last_messages(const process *child, char *text, size_t size) {
    off_t start = MAX(lseek(child->messages, 0, SEEK_END) - (off_t)size + 1, 0);
    ssize_t length = pread(child->messages, text, size - 1, start);
    while (length > 0 && text[length - 1] == '\n') {
        length--;
    }
    text[MAX(length, 0)] = 0;
    const char *first_break = strchr(text, '\n');
    for (char *end = strchr(text, '\n'); end; end = strchr(end, '\n')) {
        *end = ' ';
    }
    return start > 0 && first_break ? first_break + 1 : text;
}

bool process_finish(process *child, dio_error *error) {
    shutdown(child->channel, SHUT_WR);
    char text[256];
    while (process_read(child, text, sizeof text, INFINITY)) {
    }
    int status = wait_for(child);
    const char *said = last_messages(child, text, sizeof text);
    const char *colon = *said ? ": " : "";
    if (WIFSIGNALED(status)) {
        error_set(error, DIO_IO, "%s was ended by signal %d (%s)%s%s", child->name,
                  WTERMSIG(status), strsignal(WTERMSIG(status)), colon, said);
    } else if (status != 0) {
        error_set(error, DIO_IO, "%s failed with status %d%s%s", child->name, WEXITSTATUS(status),
                  colon, said);
    }
    close_descriptors(child);
    return status == 0;
}

void process_kill(process *child) {
    if (child->id > 0) {
        kill(child->id, SIGKILL);
        wait_for(child);
        close_descriptors(child);
    }
}
