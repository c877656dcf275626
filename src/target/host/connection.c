#include "target/host/connection.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/queue.h>
#include <sys/socket.h>
#include <unistd.h>

#include "base/error.h"
#include "base/os/companion.h"
#include "base/os/condition.h"
#include "base/os/process.h"
#include "base/os/thread.h"

// A call that waits. It lives on its thread's stack.
typedef struct ticket {
    uint32_t tag;
    packet answer;
    LIST_ENTRY(ticket) link;
} ticket;

struct connection {
    atomic_uint references;
    connection_listener listener;
    process child; // The receiving thread's, which alone kills it and waits for it.
    channel ends;  // On a copy of the child's descriptor, which outlives the child.

    pthread_mutex_t lock; // Guards the rest.
    pthread_cond_t changed;
    LIST_HEAD(, ticket) waiting;
    uint32_t last_tag;
    int64_t process_id; // Zero once it has exited.
    dio_error ending;   // Why.
    bool stopping;
    pthread_t thread;
};

// Wakes whatever waits to send, and has the receiving thread kill the host.
static void hang_up(connection *host) {
    shutdown(host->ends.output, SHUT_RDWR);
}

static void hand_to_caller(connection *host, packet *answer) {
    pthread_mutex_lock(&host->lock);
    ticket *each = NULL;
    LIST_FOREACH(each, &host->waiting, link) {
        if (each->tag == answer->header.tag && !each->answer.header.kind) {
            each->answer = *answer;
            *answer = (packet){0};
        }
    }
    pthread_cond_broadcast(&host->changed);
    pthread_mutex_unlock(&host->lock);
}

// The event comes before the calls fail, so whoever sees a failure also finds the event.
static void bury(connection *host, const dio_error *fault) {
    hang_up(host);
    kill(host->child.id, SIGKILL);
    dio_error ending = {.message = HOST_PROGRAM " has exited"};
    process_finish(&host->child, &ending);
    ending = fault->code == DIO_OK || fault->code == DIO_BAD_STREAM ? ending : *fault;
    ending.code = DIO_HOST_EXITED;

    pthread_mutex_lock(&host->lock);
    if (!host->stopping) {
        host->listener.exited(host->listener.user, ending.message);
    }
    host->ending = ending;
    host->process_id = 0;
    pthread_cond_broadcast(&host->changed);
    pthread_mutex_unlock(&host->lock);
}

static void *receive_all(void *argument) {
    connection *host = argument;
    dio_error fault = {0};
    packet received;
    while (channel_receive(&host->ends, &received, &fault) && received.header.kind) {
        if (received.header.kind == PACKET_REPLY || received.header.kind == PACKET_FAILURE) {
            hand_to_caller(host, &received);
        } else {
            host->listener.receive(host->listener.user, &received);
        }
        packet_free(&received);
    }
    bury(host, &fault);
    return NULL;
}

static bool start_process(connection *host, dio_error *error) {
    char path[PATH_MAX];
    if (!companion_find(HOST_PROGRAM, path)) {
        return FAIL(error, DIO_UNSUPPORTED,
                    "the program " HOST_PROGRAM " is not in the folder diorama beside the library");
    }
    if (!process_start(&host->child, (const char *const[]){path, NULL}, error)) {
        return false;
    }
    int end = fcntl(host->child.channel, F_DUPFD_CLOEXEC, 0);
    channel_init(&host->ends, end, end);
    channel_share_memory(&host->ends);
    host->process_id = host->child.id;
    if (end < 0 || !thread_start(&host->thread, "diorama client", receive_all, host)) {
        int cause = end < 0 ? errno : EAGAIN;
        process_kill(&host->child);
        return FAIL(error, DIO_IO, "the host could not be started (%s)", strerror(cause));
    }
    return true;
}

static void connection_free(connection *host) {
    if (host->ends.output >= 0) {
        close(host->ends.output);
    }
    channel_free(&host->ends);
    pthread_cond_destroy(&host->changed);
    pthread_mutex_destroy(&host->lock);
    free(host);
}

connection *connection_start(const connection_listener *listener, dio_error *error) {
    connection *host = malloc(sizeof *host);
    if (!host) {
        (void)FAIL_MEMORY(error);
        return NULL;
    }
    *host = (connection){.references = 1, .listener = *listener, .lock = PTHREAD_MUTEX_INITIALIZER};
    condition_init(&host->changed);
    channel_init(&host->ends, -1, -1);
    if (!start_process(host, error)) {
        connection_free(host);
        return NULL;
    }
    return host;
}

connection *connection_retain(connection *host) {
    atomic_fetch_add(&host->references, 1);
    return host;
}

void connection_release(connection *host) {
    if (atomic_fetch_sub(&host->references, 1) == 1) {
        pthread_join(host->thread, NULL);
        connection_free(host);
    }
}

void connection_stop(connection *host, double seconds) {
    double deadline = clock_seconds() + seconds;
    pthread_mutex_lock(&host->lock);
    host->stopping = true;
    shutdown(host->ends.output, SHUT_WR);
    while (host->process_id && condition_wait_until(&host->changed, &host->lock, deadline)) {
    }
    hang_up(host);
    while (host->process_id) {
        pthread_cond_wait(&host->changed, &host->lock);
    }
    pthread_mutex_unlock(&host->lock);
}

int64_t connection_process(connection *host) {
    pthread_mutex_lock(&host->lock);
    int64_t id = host->process_id;
    pthread_mutex_unlock(&host->lock);
    return id;
}

void connection_post(connection *host, const outgoing *request) {
    if (connection_process(host) && !channel_send(&host->ends, request)) {
        hang_up(host);
    }
}

static bool check_answer(const packet *answer, size_t least_size, dio_error *error) {
    dio_error failure;
    if (answer->header.kind == PACKET_FAILURE && answer->header.size == sizeof failure) {
        memcpy(&failure, answer->body, sizeof failure);
        if (failure.code != DIO_OK && *failure.message) {
            return FAIL(error, failure.code, "%.*s", (int)sizeof failure.message, failure.message);
        }
    }
    return (answer->header.kind == PACKET_REPLY && answer->header.size >= least_size) ||
           FAIL(error, DIO_BAD_STREAM, "the host's reply is too short or damaged");
}

bool connection_call(connection *host, outgoing request, size_t least_size, packet *reply,
                     dio_error *error) {
    pthread_mutex_lock(&host->lock);
    host->last_tag = host->last_tag % UINT32_MAX + 1;
    ticket mine = {.tag = host->last_tag};
    LIST_INSERT_HEAD(&host->waiting, &mine, link);
    pthread_mutex_unlock(&host->lock);

    request.tag = mine.tag;
    connection_post(host, &request);

    pthread_mutex_lock(&host->lock);
    while (!mine.answer.header.kind && host->process_id) {
        pthread_cond_wait(&host->changed, &host->lock);
    }
    LIST_REMOVE(&mine, link);
    pthread_mutex_unlock(&host->lock);

    *reply = mine.answer;
    bool answered = reply->header.kind ? check_answer(reply, least_size, error)
                                       : FAIL(error, DIO_HOST_EXITED, "%s", host->ending.message);
    if (!answered) {
        packet_free(reply);
    }
    return answered;
}
