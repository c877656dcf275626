// Showing a scene in browsers. A target of any kind that is opened with `serve` is also a web
// server, and what its viewers do comes back as events that carry their `viewer` numbers.
#pragma once

#include "diorama/stream.h"

// For dio_options.serve: any port that is free.
#define DIO_ANY_PORT INT32_MAX

// The address to open in a browser, or NULL if the target does not serve. It lasts as long as the
// target, and holds the token that lets a viewer in.
DIO_API const char *dio_get_url(dio_target *target);

typedef struct dio_page_options {
    const char *title; // "diorama" by default.
    bool paused;       // The scene's time stands still.
} dio_page_options;

// Writes one HTML file that plays the scene with no server. It needs no device, and the file
// appears whole or not at all. `options` may be NULL.
DIO_API bool dio_save_page(dio_target *target, const char *path, const dio_page_options *options,
                           dio_error *error);
