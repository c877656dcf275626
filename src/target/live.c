// The live target: an offscreen one whose render thread also keeps a display up to date.
#include "target/live.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/error.h"
#include "base/os/clock.h"

double live_clock(const live *self) {
    return self->options.seekable_clock ? self->seek_time : clock_seconds();
}

display_traits live_traits(const live *self) {
    display_traits traits;
    self->kind->describe(self->display, &traits);
    traits.density = traits.density > 0 ? traits.density : 1;
    traits.refresh_rate = traits.refresh_rate > 0 ? traits.refresh_rate : 60;
    return traits;
}

static void on_wake(void *user, bool redraw) {
    live *self = user;
    if (redraw) {
        self->redraw = true;
        self->disturbed = true;
    }
    render_thread_wake(self->local.thread, 0);
}

static void on_event(void *user, const dio_event *event) {
    live *self = user;
    if (event->kind == DIO_EVENT_RESIZE) {
        target_take_size(self->local.target, event->width, event->height);
        on_wake(self, true);
    }
    event_queue_post(self->local.target->events, event);
}

static bool detach(renderer *drawing, void *context, dio_error *error) {
    (void)context;
    (void)error;
    renderer_detach(drawing);
    return true;
}

// The swapchain must go before its window, and the display may wake the thread until it is closed.
static void live_close(void *state) {
    live *self = state;
    if (self->display) {
        self->disturbed = true;
        render_thread_set_duty(self->local.thread, (render_duty){0});
        render_thread_run(self->local.thread, detach, NULL, NULL);
        courier_free(self->frames.later);
        self->kind->close(self->display);
    }
    if (self->local.thread) {
        render_thread_free(self->local.thread);
    }
    pthread_mutex_destroy(&self->lock);
    free(self);
}

// The device opens while the display does.
static bool start(live *self, dio_options options, dio_error *error) {
    dio_target *target = self->local.target;
    options.start = DIO_START_BACKGROUND;
    options.title = options.title ? options.title : "diorama";
    if (!scene_enable_interpolation(target->scene)) {
        return FAIL_MEMORY(error);
    }
    self->local.thread = render_thread_new(&options, error);
    if (!self->local.thread) {
        return false;
    }
    self->display = self->kind->open(&options, &(display_listener){on_event, on_wake, self}, error);
    if (!self->display) {
        return false;
    }
    display_traits traits = live_traits(self);
    target_take_size(target, traits.width, traits.height);
    if (!render_thread_run(self->local.thread, live_attach, self, error)) {
        return false;
    }
    render_thread_set_duty(self->local.thread, (render_duty){live_draw, live_device_lost, self});
    return true;
}

static const display_kind *display_for(const dio_options *options) {
    if (options->window) {
        return &window_display;
    }
    return options->terminal ? &terminal_display : &sink_display;
}

static void *live_open(dio_target *target, const dio_options *options, dio_error *error) {
    live *self = malloc(sizeof *self);
    if (!self) {
        (void)FAIL_MEMORY(error);
        return NULL;
    }
    *self = (live){
        .local.target = target,
        .options = *options,
        .kind = display_for(options),
        .redraw = true,
        .awaits_scene = options->terminal,
        .frames.changed_at = -(double)INFINITY,
        .lock = PTHREAD_MUTEX_INITIALIZER,
    };
    self->options.device = self->options.title = NULL;
    if (!start(self, *options, error)) {
        live_close(self);
        return NULL;
    }
    return self;
}

static void live_applied(void *state, const dio_batch *batch) {
    (void)batch;
    live *self = state;
    scene *source = self->local.target->scene;
    double now = live_clock(self);
    self->awaits_scene = false;
    scene_note_arrival(source, now);
    double change = scene_next_change(source);
    if (change <= now) {
        self->disturbed = true;
        pthread_mutex_lock(&self->lock);
        self->stats.at_rest = false;
        pthread_mutex_unlock(&self->lock);
        render_thread_wake(self->local.thread, 0);
    }
}

static bool live_capture(void *state, const capture_request *request, dio_error *error) {
    return offscreen_kind.capture(state, request, error);
}

static bool live_pick(void *state, uint32_t x, uint32_t y, dio_hit *hit, dio_error *error) {
    return offscreen_kind.pick(state, x, y, hit, error);
}

static bool live_cast(void *state, const dio_ray *rays, size_t count, dio_hit *hits,
                      dio_error *error) {
    return offscreen_kind.cast(state, rays, count, hits, error);
}

static void live_capabilities(void *state, dio_capabilities *capabilities) {
    live *self = state;
    offscreen_kind.capabilities(state, capabilities);
    display_traits traits = live_traits(self);
    memcpy(capabilities->display, traits.name, sizeof capabilities->display);
    capabilities->density = traits.density;
    capabilities->key_releases = traits.key_releases;
    pthread_mutex_lock(&self->lock);
    capabilities->color_space = self->granted.color_space;
    capabilities->vsync = self->granted.vsync;
    capabilities->swapchain = self->granted.swapchain;
    pthread_mutex_unlock(&self->lock);
}

static void live_stats(void *state, dio_stats *stats) {
    live *self = state;
    offscreen_kind.stats(state, stats);
    stats->refresh_rate = live_traits(self).refresh_rate;
    pthread_mutex_lock(&self->lock);
    stats->shown_frames = self->stats.shown_frames;
    stats->late_frames = self->stats.late_frames;
    stats->frame_ms = self->stats.frame_ms;
    stats->drawn_width = self->stats.drawn_width;
    stats->drawn_height = self->stats.drawn_height;
    stats->generated_frames = self->stats.generated_frames;
    stats->generating = self->stats.generating;
    stats->at_rest = self->stats.at_rest && !self->disturbed;
    pthread_mutex_unlock(&self->lock);
}

static bool live_change_display(void *state, const display_change *change, dio_error *error) {
    const live *self = state;
    return self->kind->change(self->display, change, error);
}

typedef struct seek_job {
    live *self;
    double time;
} seek_job;

// On the render thread, so that the clock stands still during a frame.
static bool seek(renderer *drawing, void *context, dio_error *error) {
    const seek_job *job = context;
    live *self = job->self;
    if (!live_draw(drawing, self, error)) {
        return false;
    }
    self->seek_time = job->time;
    return live_draw(drawing, self, error);
}

static bool live_seek_clock(void *state, double seconds, dio_error *error) {
    live *self = state;
    if (!self->options.seekable_clock) {
        return FAIL(error, DIO_UNSUPPORTED, "the target was opened without seekable_clock");
    }
    return render_thread_run(self->local.thread, seek, &(seek_job){self, seconds}, error);
}

const target_kind live_kind = {
    .open = live_open,
    .close = live_close,
    .capture = live_capture,
    .pick = live_pick,
    .cast = live_cast,
    .capabilities = live_capabilities,
    .stats = live_stats,
    .change_display = live_change_display,
    .seek_clock = live_seek_clock,
    .applied = live_applied,
};
