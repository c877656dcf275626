#include "display.h"

#include <stdlib.h>
#include <unistd.h>

#include "text.h"

enum {
    MOST_WARNING_BYTES = 1 << 16
};

bool has_display(void) {
    const char *x11 = getenv("DISPLAY");
    const char *wayland = getenv("WAYLAND_DISPLAY");
    return (x11 && *x11) || (wayland && *wayland);
}

bool display_check(const settings *chosen, dio_error *error) {
    return !chosen->window.given || !chosen->terminal.given ||
           FAIL(error, "--window and --terminal each say where to draw, so give only one");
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

bool display_run(const settings *chosen, display_user *use, dio_error *error) {
    char *warnings = NULL;
    size_t size = 0;
    FILE *held = open_memstream(&warnings, &size);
    if (!held) {
        return FAIL(error, "out of memory");
    }
    dio_options options;
    dio_target *target = open_display(chosen, (dio_log){hold_warning, held}, &options, error);
    bool shown = target && use(chosen, target, &options, error) && dio_record_stop(target, error);
    dio_close(target);
    if (fclose(held) == 0) {
        fwrite(warnings, 1, size, stderr);
    }
    free(warnings);
    return shown;
}
