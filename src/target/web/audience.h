// The viewers of one target: what each is sent next, and what comes of what each says. It knows
// nothing of sockets.
#pragma once

#include "target/target.h"

typedef struct audience audience;
typedef struct viewer viewer;

// Why a viewer is sent away, as WebSocket's status codes.
typedef enum dismissal {
    DISMISS_NOT = 0,
    DISMISS_NONSENSE = 1007,
    DISMISS_TOO_FAST = 1008,
    DISMISS_TOO_LARGE = 1009,
    DISMISS_OUT_OF_MEMORY = 1011,
} dismissal;

// Any thread may call `wake`, when there may be more to send.
audience *audience_new(dio_target *target, const dio_options *options, void (*wake)(void *user),
                       void *user);

// Waits for the frame that remote mode is drawing, if any. It draws no more, and wakes nobody.
void audience_stop_drawing(audience *watching);
void audience_free(audience *watching); // Accepts NULL. Every viewer must have left.

// The caller of these two holds the target's lock. The second is false for what no page can do.
void audience_applied(audience *watching, const dio_batch *batch);
bool audience_change(audience *watching, const display_change *change);

// One thread makes all the calls below.

bool audience_is_full(const audience *watching);

// After a wake: takes the target's settings, and forgets the batches that nobody needs.
void audience_catch_up(audience *watching);

viewer *viewer_join(audience *watching);
void viewer_leave(viewer *guest); // Accepts NULL.

// Writes up to `*size` bytes of the viewer's messages, and leaves there how many.
dismissal viewer_read(viewer *guest, uint8_t *bytes, size_t *size);

// Takes a piece of what the viewer says.
dismissal viewer_hear(viewer *guest, const char *piece, size_t size, bool is_last);
