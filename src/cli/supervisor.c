#include "supervisor.h"

#include <poll.h>
#include <stdlib.h>
#include <string.h>

#include "progress.h"
#include "text.h"

enum {
    CHECK_INTERVAL_MS = 10,
    MOST_WORKERS = 16,    // Each has a device of its own.
    FEWEST_JOBS_EACH = 4, // Fewer would not pay for that, or would leave threads idle at the end.
};

typedef struct seat {
    worker occupant;
    bool busy;
    size_t job;
    double job_started;
    bool has_finished_one;
    bool closed; // It gets no other worker.
} seat;

typedef struct supervisor {
    const job_list *jobs;
    progress bar;
    bool *ended; // For each job.
    size_t ended_count;
    size_t failures;
    bool has_opened_one;

    // One pass over the jobs that have not ended.
    size_t next;
    uint32_t seat_count;
    seat seats[MOST_WORKERS];
} supervisor;

static bool works_alone(const supervisor *boss) {
    return boss->seat_count == 1;
}

static bool has_jobs_left(supervisor *boss) {
    while (boss->next < boss->jobs->count && boss->ended[boss->next]) {
        boss->next++;
    }
    return boss->next < boss->jobs->count;
}

static void say(const supervisor *boss, const char *message) {
    progress_erase(&boss->bar);
    report(message);
    progress_show(&boss->bar, boss->ended_count);
}

// `failure` is NULL for a job that succeeded.
static void end_job(supervisor *boss, size_t job, dio_error *failure) {
    if (failure) {
        const char *name = boss->jobs->names[job];
        if (strncmp(failure->message, name, strlen(name)) != 0) {
            describe_failure(failure, "%s: %s", name, failure->message);
        }
        say(boss, failure->message);
        boss->failures++;
    }
    boss->ended[job] = true;
    progress_show(&boss->bar, ++boss->ended_count);
}

// For a failure that a job might not have met alone, and that the worker should not outlive.
static void abandon_job(supervisor *boss, seat *place, dio_error *cause) {
    worker_kill(&place->occupant);
    if (works_alone(boss)) {
        end_job(boss, place->job, cause);
    }
    // A share that was too small for its first job is likely to be so for the rest.
    *place = (seat){.closed = !works_alone(boss) && !place->has_finished_one};
}

static void enforce_limits(supervisor *boss, seat *place) {
    const job_list *jobs = boss->jobs;
    dio_error cause;
    if (seconds_now() - place->job_started > jobs->time_limit) {
        describe_failure(&cause, "stopped at the --time-limit of %g s", jobs->time_limit);
        abandon_job(boss, place, &cause);
    } else if (worker_resident_bytes(&place->occupant) > jobs->memory_limit / boss->seat_count) {
        describe_failure(&cause, "stopped at the --memory-limit of %.0f MB",
                         jobs->memory_limit / 1e6);
        abandon_job(boss, place, &cause);
    }
}

static bool give_next_job(supervisor *boss, seat *place, dio_error *error) {
    place->busy = has_jobs_left(boss);
    if (!place->busy) {
        return worker_dismiss(&place->occupant) ||
               FAIL(error, "the worker process failed as it closed");
    }
    place->job = boss->next++;
    place->job_started = seconds_now();
    worker_give(&place->occupant, place->job);
    return true;
}

// For a worker that could not start. False if there is no smaller number of them to try.
static bool close_seat(const supervisor *boss, seat *place) {
    if (place->occupant.process) {
        (void)worker_dismiss(&place->occupant);
    }
    place->closed = true;
    return !works_alone(boss);
}

static bool ran_short(const note *message) {
    dio_code code = message->error.code;
    return message->kind == NOTE_DIED ||
           (message->kind == NOTE_FAILED && (code == DIO_DEVICE_LOST || code == DIO_OUT_OF_MEMORY));
}

static bool handle_note(supervisor *boss, seat *place, dio_error *error) {
    note message = worker_hear(&place->occupant);
    if (message.kind == NOTE_WARNING) {
        say(boss, message.error.message);
        return true;
    }
    if (message.kind == NOTE_READY) {
        boss->has_opened_one = true;
        return give_next_job(boss, place, error);
    }
    if (!place->busy) {
        *error = message.error;
        return close_seat(boss, place);
    }
    if (ran_short(&message)) {
        abandon_job(boss, place, &message.error);
        return true;
    }
    end_job(boss, place->job, message.kind == NOTE_FAILED ? &message.error : NULL);
    place->has_finished_one = true;
    return give_next_job(boss, place, error);
}

static bool has_workers(const supervisor *boss) {
    for (uint32_t i = 0; i < boss->seat_count; i++) {
        if (boss->seats[i].occupant.process) {
            return true;
        }
    }
    return false;
}

// The first worker opens alone. Mesa makes a folder when a user first runs it, and of two processes
// that both find it missing, one fails.
static bool wants_worker(supervisor *boss) {
    return has_jobs_left(boss) && (boss->has_opened_one || !has_workers(boss));
}

static bool fill_seats(supervisor *boss, dio_error *error) {
    for (uint32_t i = 0; i < boss->seat_count && wants_worker(boss); i++) {
        seat *place = &boss->seats[i];
        uint32_t threads = (boss->jobs->threads + i) / boss->seat_count;
        if (!place->occupant.process && !place->closed &&
            !worker_start(&place->occupant, &boss->jobs->calls, threads, error) &&
            !close_seat(boss, place)) {
            return false;
        }
    }
    return true;
}

static bool watch_workers(supervisor *boss, dio_error *error) {
    struct pollfd sockets[MOST_WORKERS];
    for (uint32_t i = 0; i < boss->seat_count; i++) {
        const worker *occupant = &boss->seats[i].occupant;
        sockets[i] = (struct pollfd){occupant->process ? occupant->socket : -1, POLLIN};
    }
    poll(sockets, boss->seat_count, CHECK_INTERVAL_MS);
    for (uint32_t i = 0; i < boss->seat_count; i++) {
        seat *place = &boss->seats[i];
        if (sockets[i].revents && !handle_note(boss, place, error)) {
            return false;
        }
        if (place->busy) {
            enforce_limits(boss, place);
        }
    }
    return true;
}

static bool run_pass(supervisor *boss, uint32_t seat_count, dio_error *error) {
    boss->next = 0;
    boss->seat_count = seat_count;
    memset(boss->seats, 0, sizeof boss->seats);
    bool able = fill_seats(boss, error);
    while (able && has_workers(boss)) {
        able = watch_workers(boss, error) && fill_seats(boss, error);
    }
    for (uint32_t i = 0; i < seat_count; i++) {
        worker_kill(&boss->seats[i].occupant);
    }
    return able;
}

static uint32_t worker_count(const job_list *jobs) {
    uint32_t most = jobs->threads < MOST_WORKERS ? jobs->threads : MOST_WORKERS;
    size_t fed = jobs->count / FEWEST_JOBS_EACH;
    return fed < most ? (uint32_t)fed : most;
}

bool supervise(const job_list *jobs, dio_error *error) {
    supervisor boss = {jobs, progress_start(jobs->count, "files"), calloc(jobs->count, 1)};
    if (!boss.ended) {
        return FAIL(error, "out of memory");
    }
    uint32_t workers = worker_count(jobs);
    bool able = (workers < 2 || run_pass(&boss, workers, error)) && run_pass(&boss, 1, error);
    progress_erase(&boss.bar);
    free(boss.ended);
    return able && (boss.failures == 0 ||
                    FAIL(error, "%zu of %zu could not be drawn", boss.failures, jobs->count));
}
