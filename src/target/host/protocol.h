// What a client and its host say to each other; docs/host.md describes it. Both are of one release,
// so public structs travel as they are, and a field added to one needs no change here unless it is
// a pointer or a bool.
#pragma once

#include "diorama/capture.h"
#include "diorama/target.h"
#include "image/image.h"

typedef enum packet_kind {
    // From the client, each with its body and that of its reply.
    PACKET_OPEN = 1,    // open_request, then its strings; nothing.
    PACKET_SUBMIT = 2,  // An encoded batch; nothing.
    PACKET_CAPTURE = 3, // dio_capture_options, then any cameras; dio_frames, then their pixels.
    PACKET_PICK = 4,    // x and y; dio_hit.
    PACKET_CAPABILITIES = 5, // Nothing; dio_capabilities.
    PACKET_STATS = 6,        // Nothing; dio_stats.
    PACKET_DISPLAY = 7,      // display_change, then its title; nothing.
    PACKET_SEEK_CLOCK = 8,   // The seconds; nothing.

    // From the host.
    PACKET_REPLY = 9,
    PACKET_FAILURE = 10, // A dio_error, in place of a reply.
    PACKET_EVENT = 11,   // A dio_event, up to the end of its text.
    PACKET_WARNING = 12, // A string.
    PACKET_FRAME = 13,   // A dio_image for the frame sink, then its pixels.
    PACKET_SIZE = 14,    // The width and the height, before the reply to OPEN or DISPLAY.

    PACKET_CAST = 15, // From the client: dio_rays; as many dio_hits.
    PACKET_KIND_COUNT,
} packet_kind;

typedef struct open_request {
    char version[28];
    bool shares_memory; // The client can take a descriptor in place of a packet's body.
    dio_options options;
} open_request;

// The strings of dio_options. Each that is not NULL follows the request, with its terminator.
#define OPTION_STRINGS(options) {&(options).device, &(options).title, &(options).bind}

// A bool whose byte is neither 0 nor 1 would be both true and false to the code that reads it, so
// the host checks these.
#define OPTION_FLAGS(of)                                                                           \
    {&(of).host,     &(of).free_camera, &(of).window,                                              \
     &(of).terminal, &(of).full_screen, &(of).seekable_clock}
#define CAPTURE_FLAGS(of)                                                                          \
    {&(of).light,    &(of).depth,     &(of).normals,    &(of).ids,      &(of).motion,              \
     &(of).no_color, &(of).real_time, &(of).no_denoise, &(of).generated}

// A dio_frame is nothing but images.
enum {
    IMAGES_IN_FRAME = sizeof(dio_frame) / sizeof(dio_image)
};
_Static_assert(sizeof(dio_frame) % sizeof(dio_image) == 0, "frames travel as lists of images");
