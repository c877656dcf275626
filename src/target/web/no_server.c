// What a build without libwebsockets has in place of server.c.
#include "base/error.h"
#include "target/web/server.h"

#ifndef WEBSOCKETS_SONAME
web_server *web_server_open(dio_target *target, const dio_options *options, dio_error *error) {
    (void)target;
    (void)options;
    error_set(error, DIO_UNSUPPORTED, "serving needs libwebsockets, and this build has none");
    return NULL;
}

void web_server_close(web_server *server) {
    (void)server;
}

const char *web_server_url(const web_server *server) {
    (void)server;
    return NULL;
}

void web_server_applied(web_server *server, const dio_batch *batch) {
    (void)server;
    (void)batch;
}

bool web_server_change(web_server *server, const display_change *change) {
    (void)server;
    (void)change;
    return false;
}
#endif
