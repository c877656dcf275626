#include "target/web/door.h"

#include <arpa/inet.h>
#include <errno.h>
#include <netdb.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>
#include <sys/random.h>
#include <unistd.h>

#include "base/error.h"
#include "diorama/web.h"

static bool make_token(door *entrance, dio_error *error) {
    uint8_t secret[TOKEN_LENGTH / 2];
    if (getentropy(secret, sizeof secret) != 0) {
        return FAIL(error, DIO_IO, "no random bytes for a token: %s", strerror(errno));
    }
    for (size_t i = 0; i < sizeof secret; i++) {
        (void)snprintf(entrance->token + 2 * i, 3, "%02x", secret[i]);
    }
    return true;
}

static bool listen_at(door *entrance, const struct addrinfo *place, char port[8]) {
    struct sockaddr_storage bound;
    socklen_t size = sizeof bound;
    int listener = socket(place->ai_family, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    entrance->listener = listener;
    return listener >= 0 &&
           setsockopt(listener, SOL_SOCKET, SO_REUSEADDR, &(int){1}, sizeof(int)) == 0 &&
           bind(listener, place->ai_addr, place->ai_addrlen) == 0 &&
           listen(listener, SOMAXCONN) == 0 &&
           getsockname(listener, (struct sockaddr *)&bound, &size) == 0 &&
           getnameinfo((struct sockaddr *)&bound, size, NULL, 0, port, 8, NI_NUMERICSERV) == 0;
}

bool door_open(door *entrance, const char *address, uint32_t port, dio_error *error) {
    *entrance = (door){.listener = -1};
    address = address ? address : "127.0.0.1";
    if (port > UINT16_MAX && port != DIO_ANY_PORT) {
        return FAIL(error, DIO_BAD_VALUE, "the port is %u, and must be at most 65535", port);
    }
    char service[8];
    (void)snprintf(service, sizeof service, "%u", port == DIO_ANY_PORT ? 0 : (uint16_t)port);
    struct addrinfo hints = {.ai_flags = AI_NUMERICSERV, .ai_socktype = SOCK_STREAM};
    struct addrinfo *places = NULL;
    int status = getaddrinfo(address, service, &hints, &places);
    if (status != 0) {
        return FAIL(error, DIO_BAD_VALUE, "cannot listen on \"%.64s\": %s", address,
                    gai_strerror(status));
    }
    bool listening = listen_at(entrance, places, service) ||
                     FAIL(error, DIO_IO, "cannot listen on port %s of %s: %s", service, address,
                          strerror(errno));
    freeaddrinfo(places);
    if (!listening || !make_token(entrance, error)) {
        return false;
    }
    bool is_everywhere = strcmp(address, "0.0.0.0") == 0 || strcmp(address, "::") == 0;
    if (!is_everywhere || gethostname(entrance->name, sizeof entrance->name - 1) != 0) {
        (void)snprintf(entrance->name, sizeof entrance->name, strchr(address, ':') ? "[%s]" : "%s",
                       address);
    }
    (void)snprintf(entrance->url, sizeof entrance->url, "http://%s:%s/%s/", entrance->name, service,
                   entrance->token);
    return true;
}

// Any other name may be one that a stranger's DNS points here. The port is free, for tunnels.
static bool is_own_host(const door *entrance, const char *host) {
    bool is_bracketed = host[0] == '[';
    char name[sizeof entrance->name];
    (void)snprintf(name, sizeof name, "%.*s",
                   (int)strcspn(host + is_bracketed, is_bracketed ? "]" : ":"),
                   host + is_bracketed);
    struct in6_addr number;
    return inet_pton(is_bracketed ? AF_INET6 : AF_INET, name, &number) == 1 ||
           strcasecmp(name, "localhost") == 0 || strcasecmp(name, entrance->name) == 0;
}

static bool is_own_origin(const char *origin, const char *host) {
    return !*origin || (strncmp(origin, "http://", 7) == 0 && strcasecmp(origin + 7, host) == 0) ||
           (strncmp(origin, "https://", 8) == 0 && strcasecmp(origin + 8, host) == 0);
}

// It takes the same time wherever they differ.
static bool is_token(const door *entrance, const char *given) {
    unsigned difference = 0;
    for (size_t i = 0; i < TOKEN_LENGTH; i++) {
        difference |= (unsigned char)(entrance->token[i] ^ given[i]);
    }
    return difference == 0;
}

const char *door_admit(const door *entrance, const char *path, const char *host,
                       const char *origin) {
    bool admitted = strlen(path) > TOKEN_LENGTH && is_token(entrance, path + 1) &&
                    is_own_host(entrance, host) && is_own_origin(origin, host);
    return admitted ? path + 1 + TOKEN_LENGTH : NULL;
}
