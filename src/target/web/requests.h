// What a page says: one JSON object a message, which may come from anyone who has the token.
#pragma once

#include "diorama/events.h"
#include "target/web/message.h"
#include "target/web/remote.h"

typedef struct page_request {
    enum {
        REQUEST_EVENT,
        REQUEST_ASSET,
        REQUEST_FRAME,
    } kind;
    union { // The viewer's number is left zero.
        dio_event event;
        page_asset asset;
        remote_order order;
    };
} page_request;

// False if it is not a request, or has a value out of range.
bool request_parse(const char *text, size_t size, page_request *request);
