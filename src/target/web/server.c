// HTTP and WebSocket, by libwebsockets. It serves two paths: the page and its stream.
#include "target/web/server.h"

#ifdef WEBSOCKETS_SONAME
#include <errno.h>
#include <libwebsockets.h>
#include <netinet/tcp.h>
#include <signal.h>

#include "base/error.h"
#include "base/limits.h"
#include "base/os/library.h"
#include "base/os/thread.h"
#include "target/web/audience.h"
#include "target/web/door.h"
#include "target/web/page.h"

// clang-format off
#define WEBSOCKETS_FUNCTIONS(X)                                                                    \
    X(lws_set_log_level) X(lws_create_context) X(lws_create_vhost) X(lws_context_destroy)          \
    X(lws_service) X(lws_cancel_service) X(lws_get_context) X(lws_context_user)                    \
    X(lws_adopt_descriptor_vhost) X(lws_adopt_socket_vhost) X(lws_hdr_copy) X(lws_write)           \
    X(lws_callback_on_writable) X(lws_callback_on_writable_all_protocol) X(lws_close_reason)       \
    X(lws_is_final_fragment)
// clang-format on
LIBRARY_DEFINE(sockets, WEBSOCKETS_FUNCTIONS)

enum {
    PIECE_BYTES = 1 << 16,
    MOST_CONNECTIONS = 4 * LIMIT_VIEWERS,
    HEADER_BYTES = 512,
};

struct web_server {
    door entrance;
    audience *watching;
    const char *page;
    size_t page_size;
    struct lws_protocols protocols[2];
    struct lws_context *context;
    struct lws_vhost *host;
    bool gave_listener; // libwebsockets closes it.
    pthread_t thread;
    bool started;
    atomic_bool woken;
    atomic_bool closing;
    uint8_t piece[LWS_PRE + PIECE_BYTES];
};

typedef struct session {
    viewer *guest;
    size_t page_sent;
    dismissal dismissed; // For what it said.
} session;

static void wake(void *user) {
    web_server *server = user;
    if (!atomic_exchange(&server->woken, true)) {
        sockets.lws_cancel_service(server->context);
    }
}

static void accept_connection(web_server *server) {
    int connection = accept4(server->entrance.listener, NULL, NULL, SOCK_NONBLOCK | SOCK_CLOEXEC);
    if (connection >= 0) {
        // A backlog in the kernel could not be skipped, so it is kept short.
        setsockopt(connection, IPPROTO_TCP, TCP_NOTSENT_LOWAT, &(int){PIECE_BYTES}, sizeof(int));
        setsockopt(connection, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
        setsockopt(connection, SOL_SOCKET, SO_KEEPALIVE, &(int){1}, sizeof(int));
        sockets.lws_adopt_socket_vhost(server->host, connection);
    } else if (errno == EMFILE || errno == ENFILE) {
        // The connection stays waiting, and would wake this thread again at once.
        nanosleep(&(struct timespec){.tv_nsec = 10000000}, NULL);
    }
}

static bool respond(web_server *server, struct lws *connection, const char *status, size_t length,
                    const char *body) {
    uint8_t *start = server->piece + LWS_PRE;
    int size = snprintf((char *)start, PIECE_BYTES,
                        "HTTP/1.1 %s\r\nContent-Length: %zu\r\n"
                        "Content-Type: text/html; charset=utf-8\r\nCache-Control: no-store\r\n"
                        "Referrer-Policy: no-referrer\r\nX-Content-Type-Options: nosniff\r\n"
                        "Connection: close\r\n\r\n%s",
                        status, length, body);
    return sockets.lws_write(connection, start, (size_t)size, LWS_WRITE_HTTP_HEADERS) >= 0;
}

static bool refuse(web_server *server, struct lws *connection, const char *status,
                   const char *reason) {
    respond(server, connection, status, strlen(reason), reason);
    return false;
}

// Whether the request may have that path. If not, it has been answered.
static bool admit(web_server *server, struct lws *connection, const char *wanted) {
    char path[HEADER_BYTES] = "";
    char host[HEADER_BYTES] = "";
    char origin[HEADER_BYTES] = "";
    bool fits = sockets.lws_hdr_copy(connection, path, sizeof path, WSI_TOKEN_GET_URI) >= 0 &&
                sockets.lws_hdr_copy(connection, host, sizeof host, WSI_TOKEN_HOST) >= 0 &&
                sockets.lws_hdr_copy(connection, origin, sizeof origin, WSI_TOKEN_ORIGIN) >= 0;
    const char *rest = fits ? door_admit(&server->entrance, path, host, origin) : NULL;
    if (!rest) {
        return refuse(server, connection, "403 Forbidden",
                      "Open the whole address that the program gave, with its token.\n");
    }
    return strcmp(*rest ? rest : "/", wanted) == 0 ||
           refuse(server, connection, "404 Not Found", "There is no such page.\n");
}

static bool admit_viewer(web_server *server, struct lws *connection, const char *protocol) {
    if (strcasecmp(protocol, "websocket") != 0) {
        return refuse(server, connection, "400 Bad Request", "Only WebSocket is spoken.\n");
    }
    return admit(server, connection, "/stream") &&
           (!audience_is_full(server->watching) ||
            refuse(server, connection, "503 Service Unavailable", "There are too many viewers.\n"));
}

static int send_page(web_server *server, struct lws *connection, session *state) {
    size_t size = MIN(server->page_size - state->page_sent, (size_t)PIECE_BYTES);
    if (size == 0) {
        return -1;
    }
    memcpy(server->piece + LWS_PRE, server->page + state->page_sent, size);
    state->page_sent += size;
    sockets.lws_callback_on_writable(connection);
    return sockets.lws_write(connection, server->piece + LWS_PRE, size, LWS_WRITE_HTTP) < 0;
}

static int dismiss(struct lws *connection, dismissal reason) {
    if (reason) {
        sockets.lws_close_reason(connection, (enum lws_close_status)reason, NULL, 0);
    }
    return reason ? -1 : 0;
}

static int send_messages(web_server *server, struct lws *connection, const session *state) {
    size_t size = PIECE_BYTES;
    dismissal reason = state->dismissed ? state->dismissed
                                        : viewer_read(state->guest, server->piece + LWS_PRE, &size);
    if (reason || size == 0) {
        return dismiss(connection, reason);
    }
    if (size == PIECE_BYTES) {
        sockets.lws_callback_on_writable(connection);
    }
    return sockets.lws_write(connection, server->piece + LWS_PRE, size, LWS_WRITE_BINARY) < 0;
}

// A dismissal waits for the turn to write. With more input behind it, libwebsockets 4.1 would hang
// up without giving the reason.
static void hear(struct lws *connection, session *state, const void *data, size_t size) {
    if (!state->dismissed) {
        bool is_last = sockets.lws_is_final_fragment(connection);
        state->dismissed = viewer_hear(state->guest, data, size, is_last);
    }
    if (state->dismissed) {
        sockets.lws_callback_on_writable(connection);
    }
}

// What it gives is 0 to go on, and anything else to hang up.
static int handle(struct lws *connection, enum lws_callback_reasons reason, void *user, void *data,
                  size_t size) {
    web_server *server =
        connection ? sockets.lws_context_user(sockets.lws_get_context(connection)) : NULL;
    session *state = user;
    switch (server ? reason : LWS_CALLBACK_USER) {
    case LWS_CALLBACK_RAW_RX_FILE:
        accept_connection(server);
        return 0;
    case LWS_CALLBACK_HTTP:
        return !admit(server, connection, "/") ||
               !respond(server, connection, "200 OK", server->page_size, "") ||
               sockets.lws_callback_on_writable(connection) < 0;
    case LWS_CALLBACK_HTTP_WRITEABLE:
        return state ? send_page(server, connection, state) : -1;
    case LWS_CALLBACK_HTTP_CONFIRM_UPGRADE:
        return admit_viewer(server, connection, data) ? 0 : -1;
    case LWS_CALLBACK_ESTABLISHED:
        state->guest = viewer_join(server->watching);
        return !state->guest || sockets.lws_callback_on_writable(connection) < 0;
    case LWS_CALLBACK_SERVER_WRITEABLE:
        return state->guest ? send_messages(server, connection, state) : -1;
    case LWS_CALLBACK_RECEIVE:
        hear(connection, state, data, size);
        return 0;
    case LWS_CALLBACK_CLOSED:
        viewer_leave(state ? state->guest : NULL);
        return 0;
    default:
        return 0;
    }
}

static void *run(void *argument) {
    web_server *server = argument;
    while (!server->closing && sockets.lws_service(server->context, 0) >= 0) {
        if (atomic_exchange(&server->woken, false)) {
            audience_catch_up(server->watching);
            sockets.lws_callback_on_writable_all_protocol(server->context, server->protocols);
        }
    }
    return NULL;
}

static bool start(web_server *server) {
    server->protocols[0] = (struct lws_protocols){"diorama", handle, sizeof(session),
                                                  .tx_packet_size = 2 * (size_t)PIECE_BYTES};
    struct lws_context_creation_info settings = {
        .port = CONTEXT_PORT_NO_LISTEN_SERVER,
        .protocols = server->protocols,
        .options = LWS_SERVER_OPTION_EXPLICIT_VHOSTS,
        .fd_limit_per_thread = MOST_CONNECTIONS,
        .max_http_header_data = 1 << 15, // Every local server's cookies come along.
        .gid = -1,
        .uid = -1,
        .user = server,
    };
    struct sigaction on_broken_pipe; // It is the program's, and libwebsockets would change it.
    sigaction(SIGPIPE, NULL, &on_broken_pipe);
    sockets.lws_set_log_level(0, NULL);
    server->context = sockets.lws_create_context(&settings);
    sigaction(SIGPIPE, &on_broken_pipe, NULL);
    server->host = server->context ? sockets.lws_create_vhost(server->context, &settings) : NULL;
    server->gave_listener = server->host != NULL;
    lws_sock_file_fd_type listener = {.filefd = server->entrance.listener};
    server->started = server->host &&
                      sockets.lws_adopt_descriptor_vhost(server->host, LWS_ADOPT_RAW_FILE_DESC,
                                                         listener, "diorama", NULL) &&
                      thread_start(&server->thread, "diorama server", run, server);
    return server->started;
}

web_server *web_server_open(dio_target *target, const dio_options *options, dio_error *error) {
    web_server *server = calloc(1, sizeof *server);
    if (!server) {
        (void)FAIL_MEMORY(error);
        return NULL;
    }
    server->entrance.listener = -1;
    server->watching = audience_new(target, options, wake, server);
    server->page = page_html(&server->page_size, error);
    bool opened = server->page && (server->watching || FAIL_MEMORY(error)) &&
                  library_load(&sockets_library, WEBSOCKETS_SONAME, "serving", error) &&
                  door_open(&server->entrance, options->bind, options->serve, error) &&
                  (start(server) || FAIL(error, DIO_IO, "the web server could not be started"));
    if (!opened) {
        web_server_close(server);
        return NULL;
    }
    return server;
}

void web_server_close(web_server *server) {
    if (!server) {
        return;
    }
    server->closing = true;
    if (server->started) {
        sockets.lws_cancel_service(server->context);
        pthread_join(server->thread, NULL);
        shutdown(server->entrance.listener, SHUT_RDWR); // A forked child may have it open too.
    }
    if (server->watching) {
        audience_stop_drawing(server->watching);
    }
    if (server->context) {
        sockets.lws_context_destroy(server->context);
    }
    if (!server->gave_listener && server->entrance.listener >= 0) {
        close(server->entrance.listener);
    }
    audience_free(server->watching);
    free(server);
}

const char *web_server_url(const web_server *server) {
    return server ? server->entrance.url : NULL;
}

void web_server_applied(web_server *server, const dio_batch *batch) {
    if (server) {
        audience_applied(server->watching, batch);
    }
}

bool web_server_change(web_server *server, const display_change *change) {
    return server && audience_change(server->watching, change);
}
#endif
