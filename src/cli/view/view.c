// diorama view: opens a window or takes the terminal, and hands the viewer its events.
#include <math.h>

#include "commands.h"
#include "display.h"
#include "progress.h"
#include "stage.h"
#include "text.h"
#include "viewer.h"

// In seconds: how often --frames looks at what has been shown.
static const double COUNTING_PERIOD = 0.002;

static bool check(const settings *chosen, dio_error *error) {
    return display_check(chosen, error) && stage_check(chosen, error);
}

// With --frames, a scene at rest is drawn again until so many have been shown.
static bool serve(viewer *state, dio_target *target, const option_value *frames, dio_error *error) {
    dio_stats stats;
    dio_get_stats(target, &stats);
    double last = frames->given ? (double)stats.shown_frames + frames->number : INFINITY;
    while ((double)stats.shown_frames < last) {
        if (!viewer_update(state, seconds_now(), frames->given && stats.at_rest, error)) {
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

static bool show(const settings *chosen, dio_target *target, const dio_options *options,
                 dio_error *error) {
    viewer *state = viewer_new(chosen, target, options->terminal, options->log, error);
    bool shown = state && serve(state, target, &chosen->shown_frames, error);
    viewer_free(state);
    return shown;
}

static bool run(const settings *chosen, dio_error *error) {
    return display_run(chosen, show, error);
}

const command view_command = {
    .name = "view",
    .operands = "[INPUT...]",
    .summary = "Shows models in a window, or else in the terminal",
    .details = "Drag to orbit, and press h for the keys. A file that changes is loaded again.\n\n"
               "  diorama view robot.glb\n"
               "  ssh -t workstation diorama view robot.glb\n",
    .option_groups = OPTIONS_VIEW | OPTIONS_INPUT | OPTIONS_CAMERA | OPTIONS_LOOK | OPTIONS_DEVICE |
                     OPTIONS_RECORD,
    .check = check,
    .run = run,
};
