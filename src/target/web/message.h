// What a page reads: messages end to end, each of which starts as an encoded batch does, with four
// letters, a version and a length. Each is a blob here, and NULL if it could not be made.
#pragma once

#include "diorama/stream.h"

#define MESSAGE_SETTINGS "SETS" // JSON.
#define MESSAGE_FRAME "JPEG"    // A frame of remote mode.
#define MESSAGE_FAILURE "FAIL"  // The reason why there is none.

// What a page needs of the library itself, and only for some scenes.
typedef enum page_asset {
    ASSET_SANS,
    ASSET_MONO,
    ASSET_STUDIO,
    ASSET_SKY,
    ASSET_COUNT,
} page_asset;

// It has no padding, so that two can be compared as bytes.
typedef struct page_settings {
    uint32_t width;
    uint32_t height;
    bool owns_camera; // The program does, so viewers cannot orbit.
    bool relative_mouse;
    bool plays; // The page advances the scene's time by itself.
    char title[257];
} page_settings;

// Takes any bytes, and cuts them to fit. NULL gives the default.
void page_settings_set_title(page_settings *shown, const char *title);

const void *message_new(const char *letters, const void *body, size_t size);
const void *message_of_batch(const dio_batch *batch);
const void *message_of_settings(const page_settings *shown);

// An asset that this build lacks has an empty body.
const void *message_of_asset(page_asset asset);

// The asset whose message starts with these letters, or ASSET_COUNT.
page_asset asset_named(const char *letters);
