// Writes nested facts to standard output, either as JSON or indented for people.
#pragma once

#include "diorama/error.h"

// A key is NULL inside a list, and only there.
typedef struct listing {
    bool json;
    int depth;
    bool first;       // Nothing has been written in the innermost group.
    bool bullet_open; // A list's dash has been written, and the line goes on.
} listing;

listing listing_start(bool json);
void listing_finish(listing *out);

void listing_open_object(listing *out, const char *key);
void listing_close_object(listing *out);
void listing_open_list(listing *out, const char *key);
void listing_close_list(listing *out);

void listing_text(listing *out, const char *key, const char *text);
void listing_number(listing *out, const char *key, double number);
void listing_flag(listing *out, const char *key, bool flag);
void listing_point(listing *out, const char *key, const double point[3]);
