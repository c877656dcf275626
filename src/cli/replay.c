// diorama replay: a recording at its own pace, on a display or into a video.
#include <math.h>
#include <unistd.h>

#include "commands.h"
#include "display.h"
#include "paths.h"
#include "progress.h"
#include "recordings.h"
#include "text.h"

// A video has no more frames than --frames could ask for, whatever times a file claims.
#define MOST_FRAMES 1e7

typedef struct player {
    const settings *chosen;
    dio_target *target;
    const dio_options *options;
    bool stopped; // By the user.
    double start;
    dio_video *video;
    uint64_t frame_count;
    uint32_t samples;
} player;

static bool check(const settings *chosen, dio_error *error) {
    if (chosen->input_count != 1) {
        return FAIL(error, "replay takes one recording, and was given %zu", chosen->input_count);
    }
    if (chosen->output.given && !dio_is_video_path(chosen->output.text)) {
        return FAIL(error, "-o %s: replay writes .mp4 or .gif, and `diorama render` draws pictures",
                    chosen->output.text);
    }
    if (chosen->output.given && (chosen->window.given || chosen->terminal.given)) {
        return FAIL(error, "-o writes a video in place of showing it, so give only one");
    }
    return display_check(chosen, error) && recordings_check(chosen, error);
}

static bool wait_until(player *self, double time, dio_error *error) {
    dio_event event;
    while (!self->stopped &&
           dio_wait_event(self->target, &event, fmax(self->start + time - seconds_now(), 0))) {
        if (event.kind == DIO_EVENT_HOST_EXITED || event.kind == DIO_EVENT_FRAME_FAILED) {
            return FAIL(error, "%s", event.text);
        }
        self->stopped =
            event.kind == DIO_EVENT_CLOSE || (event.kind == DIO_EVENT_KEY && event.down &&
                                              (event.key == DIO_KEY_ESCAPE || event.key == 'q'));
    }
    if (self->chosen->shown_frames.given && !self->stopped) {
        dio_stats stats;
        dio_get_stats(self->target, &stats);
        self->stopped = (double)stats.shown_frames >= self->chosen->shown_frames.number;
    }
    return true;
}

// A video has one size, which is that of its first frame.
static bool film_until(player *self, double time, dio_error *error) {
    double fps = self->chosen->fps.number;
    if (time * fps > MOST_FRAMES) {
        return FAIL(error, "%s lasts %g s or more, which is past the limit of %.0f frames",
                    self->chosen->inputs[0], time, MOST_FRAMES);
    }
    if ((double)(self->frame_count + 1) > time * fps) {
        return true;
    }
    dio_frame frame;
    bool filmed =
        dio_capture(self->target, &(dio_capture_options){.samples = self->samples}, &frame, error);
    if (filmed && !self->video) {
        dio_video_options options = {frame.color.width, frame.color.height, fps};
        self->video = dio_video_start(self->chosen->output.text, &options, error);
        filmed = self->video != NULL;
    }
    for (; filmed && (double)(self->frame_count + 1) <= time * fps; self->frame_count++) {
        filmed = dio_video_add(self->video, &frame.color, error);
    }
    dio_frame_free(&frame);
    return filmed;
}

static bool keeps_size(const player *self) {
    return self->chosen->size.given || self->video || self->options->terminal ||
           self->options->full_screen;
}

static bool play_steps(player *self, dio_recording *recording, dio_error *error) {
    bool to_video = self->chosen->output.given;
    self->start = seconds_now();
    for (dio_step step; !self->stopped;) {
        if (!dio_recording_next(recording, self->target, &step, error)) {
            return false;
        }
        double time = step.time / self->chosen->speed.number;
        if (!(to_video ? film_until(self, time, error) : wait_until(self, time, error))) {
            dio_batch_free(step.batch);
            return false;
        }
        if (step.kind == DIO_STEP_END) { // The last state gets a frame too.
            double fps = self->chosen->fps.number;
            return !to_video || film_until(self, ((double)self->frame_count + 1.5) / fps, error);
        }
        self->samples = step.kind == DIO_STEP_SAMPLES ? step.samples : self->samples;
        if (!(step.kind == DIO_STEP_RESIZE && keeps_size(self)) &&
            !dio_recording_play(recording, self->target, &step, error)) {
            return false;
        }
    }
    return true;
}

static bool show_last_state(player *self, dio_error *error) {
    dio_stats stats = {0};
    bool is_live = self->options->window || self->options->terminal;
    while (is_live && !self->stopped && !stats.at_rest) {
        if (!wait_until(self, seconds_now() - self->start + 0.05, error)) {
            return false;
        }
        dio_get_stats(self->target, &stats);
    }
    return true;
}

static bool play(const settings *chosen, dio_target *target, const dio_options *options,
                 dio_error *error) {
    player self = {chosen, target, options};
    dio_recording *recording = recordings_open(chosen, chosen->inputs[0], &options->log, error);
    bool played = recording && play_steps(&self, recording, error) && show_last_state(&self, error);
    dio_recording_close(recording);
    if (played && self.video) {
        return dio_video_finish(self.video, error);
    }
    dio_video_cancel(self.video);
    return played;
}

static bool run(const settings *chosen, dio_error *error) {
    if (chosen->output.given) {
        if (!path_check_writable(chosen->output.text, error)) {
            return false;
        }
    } else if (chosen->window.given || chosen->terminal.given || has_display() ||
               isatty(STDOUT_FILENO)) {
        return display_run(chosen, play, error);
    } else {
        report("there is no display or terminal, so nothing is shown; -o writes a video");
    }
    dio_options options = target_options(chosen);
    options.start = DIO_START_ON_DEMAND;
    dio_target *target = dio_open(&options, error);
    bool played = target && play(chosen, target, &options, error) && dio_record_stop(target, error);
    dio_close(target);
    return played;
}

const command replay_command = {
    .name = "replay",
    .operands = "FILE.dio",
    .summary = "Plays a recording at its own pace",
    .details = "It plays in a window where there is a display, and else in the terminal. Escape\n"
               "or q stops it.\n\n"
               "  diorama replay crash.dio --speed 0.25\n"
               "  diorama replay match.dio -o match.mp4\n",
    .option_groups =
        OPTIONS_REPLAY | OPTIONS_FOLDER | OPTIONS_VIEW | OPTIONS_DEVICE | OPTIONS_RECORD,
    .check = check,
    .run = run,
};
