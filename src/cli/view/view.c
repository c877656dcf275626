// diorama view: opens a window or takes the terminal, and hands the viewer its events.
#include <math.h>
#include <stdlib.h>
#include <unistd.h>

#include "commands.h"
#include "progress.h"
#include "stage.h"
#include "text.h"
#include "viewer.h"

enum {
    MOST_WARNING_BYTES = 1 << 16
};

// In seconds: how often --frames looks at what has been shown.
static const double COUNTING_PERIOD = 0.002;

static bool check(const settings *chosen, dio_error *error) {
    if (chosen->window.given && chosen->terminal.given) {
        return FAIL(error, "--window and --terminal each say where to draw, so give only one");
    }
    return stage_check(chosen, error);
}

// Warnings would be lost under the picture, so they wait until the terminal is given back.
static void hold_warning(void *held, const char *message) {
    flockfile(held);
    if (ftell(held) < MOST_WARNING_BYTES) {
        fputs("diorama: warning: ", held);
        print_text(held, message);
        fputc('\n', held);
    }
    funlockfile(held);
}

static dio_target *open_display(const settings *chosen, dio_log held, dio_options *options,
                                dio_error *error) {
    *options = target_options(chosen);
    options->start = DIO_START_BACKGROUND;
    options->full_screen = chosen->full_screen.given;
    options->max_fps = (float)chosen->max_fps.number;
    options->terminal_protocol = (dio_terminal_protocol)chosen->terminal.choice;
    options->resolution = chosen->shown_frames.given ? DIO_RESOLUTION_FULL : DIO_RESOLUTION_AUTO;
    options->window = chosen->window.given || (!chosen->terminal.given && has_display());
    dio_error of_window = {.message = "neither DISPLAY nor WAYLAND_DISPLAY is set"};
    dio_target *target = options->window ? dio_open(options, &of_window) : NULL;
    if (target || chosen->window.given) {
        *error = of_window;
        return target;
    }
    options->window = false;
    options->terminal = true;
    options->log = isatty(STDERR_FILENO) ? held : options->log;
    target = dio_open(options, error);
    if (!target && !chosen->terminal.given) {
        describe_failure(error, "there is nowhere to show it: %s, and %s", of_window.message,
                         error->message);
    }
    return target;
}

// With --frames, a scene at rest is drawn again until so many have been shown.
static bool serve(viewer *state, dio_target *target, const option_value *frames, dio_error *error) {
    for (dio_stats stats = {0}; !frames->given || (double)stats.shown_frames < frames->number;) {
        if (!viewer_update(state, seconds_now(), stats.at_rest, error)) {
            return false;
        }
        double wait = fmax(viewer_deadline(state) - seconds_now(), 0);
        wait = frames->given ? fmin(wait, COUNTING_PERIOD) : wait;
        dio_event event;
        for (bool any = dio_wait_event(target, &event, isinf(wait) ? -1 : wait); any;
             any = dio_poll_event(target, &event)) {
            if (event.kind == DIO_EVENT_FRAME_FAILED || event.kind == DIO_EVENT_HOST_EXITED) {
                return FAIL(error, "%s", event.text);
            }
            if (!viewer_handle(state, &event, seconds_now())) {
                return true;
            }
        }
        if (frames->given) {
            dio_get_stats(target, &stats);
        }
    }
    return true;
}

static bool show(const settings *chosen, dio_log held, dio_error *error) {
    dio_options options;
    dio_target *target = open_display(chosen, held, &options, error);
    viewer *state =
        target ? viewer_new(chosen, target, options.terminal, options.log, error) : NULL;
    bool shown = state && serve(state, target, &chosen->shown_frames, error) &&
                 dio_record_stop(target, error);
    viewer_free(state);
    dio_close(target);
    return shown;
}

static bool run(const settings *chosen, dio_error *error) {
    char *warnings = NULL;
    size_t size = 0;
    FILE *held = open_memstream(&warnings, &size);
    if (!held) {
        return FAIL(error, "out of memory");
    }
    bool shown = show(chosen, (dio_log){hold_warning, held}, error);
    if (fclose(held) == 0) {
        fwrite(warnings, 1, size, stderr);
    }
    free(warnings);
    return shown;
}

const command view_command = {
    .name = "view",
    .operands = "[INPUT...]",
    .summary = "Shows models in a window, or in the terminal where there is no display",
    .details = "Drag to orbit, and press h for the keys. A file that changes is loaded again.\n\n"
               "  diorama view robot.glb\n"
               "  ssh -t workstation diorama view robot.glb\n",
    .option_groups = OPTIONS_VIEW | OPTIONS_INPUT | OPTIONS_CAMERA | OPTIONS_LOOK | OPTIONS_DEVICE |
                     OPTIONS_RECORD,
    .check = check,
    .run = run,
};
