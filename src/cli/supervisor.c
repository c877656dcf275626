#include "supervisor.h"

#include <errno.h>
#include <fcntl.h>
#include <malloc.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "progress.h"
#include "text.h"

enum {
    CHECK_INTERVAL_MS = 10
};

typedef enum note_kind {
    NOTE_WARNING,
    NOTE_READY,
    NOTE_CANNOT_OPEN,
    NOTE_DONE,
    NOTE_FAILED,
} note_kind;

// What the worker tells the supervisor. It is small enough to cross a pipe in one piece.
typedef struct note {
    note_kind kind;
    dio_error error;
} note;

typedef struct supervisor {
    const job_list *jobs;
    progress bar;
    size_t next; // The job in hand.
    size_t failures;
    pid_t worker; // 0 if there is none.
    int notes;
    bool ready;
    double job_started;
} supervisor;

// ---- The worker

static void send_note(int notes, const note *message) {
    if (write(notes, message, sizeof *message) != sizeof *message) {
        _exit(EXIT_FAILURE);
    }
}

static void send_warning(void *notes, const char *text) {
    note message = {NOTE_WARNING};
    snprintf(message.error.message, sizeof message.error.message, "%s", text);
    send_note(*(int *)notes, &message);
}

// After these, the next job is safer in a new worker.
static bool spoils_worker(const note *message) {
    dio_code code = message->error.code;
    return message->kind == NOTE_FAILED && (code == DIO_DEVICE_LOST || code == DIO_OUT_OF_MEMORY);
}

static void work(const job_list *jobs, size_t first, int notes) {
    note message = {0};
    bool opened = jobs->open(jobs->context, (dio_log){send_warning, &notes}, &message.error);
    message.kind = opened ? NOTE_READY : NOTE_CANNOT_OPEN;
    send_note(notes, &message);
    for (size_t i = first; opened && i < jobs->count && !spoils_worker(&message); i++) {
        message.kind = jobs->run(jobs->context, i, &message.error) ? NOTE_DONE : NOTE_FAILED;
        malloc_trim(0); // What one job has freed must not count against the next.
        send_note(notes, &message);
    }
    jobs->close(jobs->context);
}

// ---- The supervisor

static bool start_worker(supervisor *boss, dio_error *error) {
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0) {
        return FAIL(error, "cannot start a worker process: %s", strerror(errno));
    }
    fflush(NULL);
    pid_t worker = fork();
    if (worker == 0) {
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        close(ends[0]);
        work(boss->jobs, boss->next, ends[1]);
        exit(EXIT_SUCCESS);
    }
    int cause = errno;
    close(ends[1]);
    if (worker < 0) {
        close(ends[0]);
        return FAIL(error, "cannot start a worker process: %s", strerror(cause));
    }
    boss->worker = worker;
    boss->notes = ends[0];
    boss->ready = false;
    return true;
}

// Gives its status, as from waitpid.
static int end_worker(supervisor *boss, bool by_force) {
    if (by_force) {
        kill(boss->worker, SIGKILL);
    }
    int status = 0;
    waitpid(boss->worker, &status, 0);
    close(boss->notes);
    boss->worker = 0;
    return status;
}

static double resident_bytes(pid_t process) {
    char text[128];
    snprintf(text, sizeof text, "/proc/%d/statm", process);
    FILE *file = fopen(text, "re");
    if (!file) {
        return 0;
    }
    const char *second = fgets(text, sizeof text, file) ? strchr(text, ' ') : NULL;
    fclose(file);
    return second ? strtod(second, NULL) * (double)sysconf(_SC_PAGESIZE) : 0;
}

static void say(const supervisor *boss, const char *message) {
    progress_erase(&boss->bar);
    report(message);
}

// `failure` is NULL for a job that succeeded.
static void end_job(supervisor *boss, dio_error *failure) {
    if (failure) {
        const char *name = boss->jobs->names[boss->next];
        if (strncmp(failure->message, name, strlen(name)) != 0) {
            describe_failure(failure, "%s: %s", name, failure->message);
        }
        say(boss, failure->message);
        boss->failures++;
    }
    boss->next++;
    boss->job_started = seconds_now();
}

static void enforce_limits(supervisor *boss) {
    const job_list *jobs = boss->jobs;
    dio_error failure;
    if (!boss->ready || boss->next == jobs->count) {
        return;
    }
    if (seconds_now() - boss->job_started > jobs->time_limit) {
        describe_failure(&failure, "stopped at the --time-limit of %g s", jobs->time_limit);
    } else if (resident_bytes(boss->worker) > jobs->memory_limit) {
        describe_failure(&failure, "stopped at the --memory-limit of %.0f MB",
                         jobs->memory_limit / 1e6);
    } else {
        return;
    }
    end_worker(boss, true);
    end_job(boss, &failure);
    progress_show(&boss->bar, boss->next);
}

static bool handle_death(supervisor *boss, dio_error *error) {
    int status = end_worker(boss, false);
    if (WIFSIGNALED(status)) {
        describe_failure(error, "the worker process died: %s", strsignal(WTERMSIG(status)));
    } else {
        describe_failure(error, "the worker process ended with status %d", WEXITSTATUS(status));
    }
    if (boss->ready) {
        end_job(boss, error);
    }
    return boss->ready;
}

// False if no job can be run.
static bool handle_note(supervisor *boss, dio_error *error) {
    note message;
    if (read(boss->notes, &message, sizeof message) != sizeof message) {
        return handle_death(boss, error);
    }
    if (message.kind == NOTE_CANNOT_OPEN) {
        *error = message.error;
        return false;
    }
    if (message.kind == NOTE_WARNING) {
        say(boss, message.error.message);
        enforce_limits(boss); // A stream of warnings must not put that off.
    } else if (message.kind == NOTE_READY) {
        boss->ready = true;
        boss->job_started = seconds_now();
    } else {
        if (spoils_worker(&message)) {
            end_worker(boss, true);
        }
        end_job(boss, message.kind == NOTE_FAILED ? &message.error : NULL);
    }
    return true;
}

bool supervise(const job_list *jobs, dio_error *error) {
    supervisor boss = {jobs, progress_start(jobs->count, "files")};
    bool able = true;
    while (able && boss.next < jobs->count) {
        if (!boss.worker) {
            able = start_worker(&boss, error);
        } else if (poll(&(struct pollfd){boss.notes, POLLIN}, 1, CHECK_INTERVAL_MS) > 0) {
            able = handle_note(&boss, error);
            progress_show(&boss.bar, boss.next);
        } else {
            enforce_limits(&boss);
        }
    }
    progress_erase(&boss.bar);
    if (boss.worker && end_worker(&boss, false) != 0 && able) {
        return FAIL(error, "the worker process failed as it closed");
    }
    return able && (boss.failures == 0 ||
                    FAIL(error, "%zu of %zu could not be drawn", boss.failures, jobs->count));
}
