// What the two halves of the live target share: live.c, which any thread calls, and live_frame.c,
// which runs on the render thread.
#pragma once

#include <stdatomic.h>

#include "target/courier.h"
#include "target/offscreen.h"
#include "target/pacing.h"

// What is left to do for the picture on show, if nothing changes.
typedef enum refinement {
    REFINE_NOTHING,
    REFINE_CHECK,   // The device may still be drawing it, and may find that it needs more room.
    REFINE_SIZE,    // It was drawn small.
    REFINE_HISTORY, // Each frame more adds samples to it.
    REFINE_STILL,   // It can be drawn as a capture would be.
} refinement;

// Only the render thread uses this.
typedef struct live_frames {
    bool is_attached; // To the present renderer.
    bool is_lost;     // The event has been posted, and no frame has been shown since.
    bool has_swapchain;
    bool queues_pairs; // The swapchain can show a generated frame and a real one in turn.
    bool is_adaptive;
    lattice slots;
    governor sizes;
    double budget; // Seconds for drawing a frame, where it is adaptive.
    double work;   // Seconds that the last one took.
    refinement next_refinement;
    uint32_t refinements;      // Frames that have added to the history since the last change.
    uint64_t refined_revision; // What that history is of.
    uint32_t refined_size[2];
    generation_choice generation;
    courier *later;    // Shows the real frame after a generated one. NULL until then.
    double changed_at; // When the last frame that showed a change was done.
    dio_camera camera; // Of that frame.
} live_frames;

typedef struct live {
    offscreen local;     // First, so that the offscreen kind's calls take a live target too.
    dio_options options; // Without its strings.
    const display_kind *kind;
    void *display;

    _Atomic double seek_time;
    atomic_bool redraw;    // The display needs a frame though the scene is the same.
    atomic_bool disturbed; // Something new is to be shown, so a refinement is not worth finishing.
    atomic_bool awaits_scene; // A terminal is spared an empty frame before the first batch.
    live_frames frames;

    pthread_mutex_t lock; // Guards the rest, of which only the live fields are kept.
    dio_capabilities granted;
    dio_stats stats;
} live;

double live_clock(const live *self);

// The display's, with its defaults filled in.
display_traits live_traits(const live *self);

// Settles how frames reach the display. It never fails.
bool live_attach(renderer *drawing, void *context, dio_error *error);

// The render thread's duty: draws the frame that is due, if any, and sets the alarm for the next.
bool live_draw(renderer *drawing, void *context, dio_error *error);
void live_device_lost(void *context, const dio_error *error);
