// A target's web server, on a thread of its own.
#pragma once

#include "present/display.h"

typedef struct web_server web_server;

// The target must be able to capture from now until the server is closed.
web_server *web_server_open(dio_target *target, const dio_options *options, dio_error *error);

// These accept NULL.
void web_server_close(web_server *server);
const char *web_server_url(const web_server *server);

// So do these, whose caller holds the target's lock. The second is false for what no page can do.
void web_server_applied(web_server *server, const dio_batch *batch);
bool web_server_change(web_server *server, const display_change *change);
