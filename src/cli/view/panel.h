// The viewer's words: the title or status line, and the stats, help and notices over the picture.
#pragma once

#include "diorama/diorama.h"

typedef struct panel {
    bool in_terminal;
    bool shows_stats;
    size_t help_page; // From 1; 0 while there is no help.
    char notice[sizeof(dio_error)];
    double notice_end; // When it goes away.

    // The rest is its own.
    char title[1024];
    bool has_layers;
    double counted_at;
    uint64_t counted_frames;
    double frame_rate;
} panel;

// What it tells about.
typedef struct panel_facts {
    const char *name;
    const char *mode;
    bool paused;
    double time;
    uint64_t triangle_count;
} panel_facts;

// A notice stays for that many seconds after `now`. The text may be any bytes.
__attribute__((format(printf, 4, 5))) void panel_notify(panel *words, double now, double seconds,
                                                        const char *format, ...);

// Opens the help, goes on to its next page if it has several, or closes it.
void panel_turn_help(panel *words, dio_target *target);

// Sets the title, and adds to the batch what goes over the picture. False if it adds nothing.
bool panel_show(panel *words, const panel_facts *facts, double now, dio_target *target,
                dio_batch *batch);

// Takes it off the picture until it is shown again.
void panel_hide(panel *words, dio_batch *batch);
