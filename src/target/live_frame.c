// The live target's work on the render thread: which frame is due, and drawing it.
#include <stdlib.h>
#include <string.h>

#include "base/error.h"
#include "base/os/clock.h"
#include "target/live.h"

// In seconds: how long nothing must change before a picture is drawn at full size, and as a still.
static const double SETTLING_TIME = 0.15;
static const double STILL_TIME = 0.4;

// Of a thirtieth of a second, this much is left for drawing once the display has had its part.
static const double ADAPTIVE_BUDGET = 0.85 / 30;

// A swapchain shows a pair evenly only if that takes about two refreshes.
static const double QUEUED_PAIR_REFRESHES = 2.2;

static const double NEVER = INFINITY;

// On X11 a CPU's swapchain only adds copies to what SDL does.
static bool prefers_swapchain(const live *self, const display_traits *traits, bool on_cpu) {
    const char *forced = getenv("DIORAMA_PRESENT");
    if (forced && (strcmp(forced, "swapchain") == 0 || strcmp(forced, "pixels") == 0)) {
        return strcmp(forced, "swapchain") == 0;
    }
    return !on_cpu || traits->native.system != WINDOW_SYSTEM_X11 ||
           self->options.color_space != DIO_COLOR_SRGB;
}

bool live_attach(renderer *drawing, void *context, dio_error *error) {
    (void)error;
    live *self = context;
    display_traits traits = live_traits(self);
    dio_capabilities granted = {0};
    renderer_capabilities(drawing, &granted);
    bool on_cpu = granted.device.kind == DIO_DEVICE_CPU;
    granted.vsync = traits.native.system == WINDOW_SYSTEM_X11 ? DIO_VSYNC_OFF : DIO_VSYNC_MAILBOX;
    if (traits.native.system != WINDOW_SYSTEM_NONE && prefers_swapchain(self, &traits, on_cpu)) {
        renderer_attach(drawing, &traits.native, &self->options, &granted);
    }
    dio_resolution resolution = self->options.resolution;
    live_frames *frames = &self->frames;
    frames->is_attached = true;
    frames->has_swapchain = granted.swapchain;
    // HDR reads the light behind each pixel, which a generated frame does not have.
    frames->queues_pairs = granted.vsync == DIO_VSYNC_ON && granted.color_space != DIO_COLOR_HDR;
    // HDR reads the light behind each pixel, which a small frame does not have.
    frames->is_adaptive =
        granted.color_space != DIO_COLOR_HDR &&
        (resolution == DIO_RESOLUTION_AUTO ? on_cpu : resolution == DIO_RESOLUTION_ADAPTIVE);
    frames->budget = ADAPTIVE_BUDGET;
    pthread_mutex_lock(&self->lock);
    self->granted = granted;
    pthread_mutex_unlock(&self->lock);
    return true;
}

void live_device_lost(void *context, const dio_error *error) {
    live *self = context;
    if (!self->frames.is_lost) {
        event_queue_post_text(self->local.target->events, DIO_EVENT_DEVICE_LOST, error->message);
    }
    self->frames.is_lost = true;
    self->frames.is_attached = false;
    self->redraw = true;
}

static double frame_period(const live *self, const display_traits *traits) {
    double cap = self->options.max_fps;
    bool follows_display =
        cap == 0 || (self->options.vsync == DIO_VSYNC_ON && cap > traits->refresh_rate);
    return 1 / (follows_display ? traits->refresh_rate : cap);
}

static double next_change(live *self) {
    dio_target *target = self->local.target;
    pthread_mutex_lock(&target->lock);
    double change = scene_next_change(target->scene);
    target_unlock(target);
    return self->redraw ? -NEVER : change;
}

static double next_refinement(const live_frames *frames) {
    if (frames->next_refinement == REFINE_NOTHING) {
        return NEVER;
    }
    return frames->changed_at +
           (frames->next_refinement == REFINE_STILL ? STILL_TIME : SETTLING_TIME);
}

// All that a frame reads under the scene's lock.
static bool catch_up(live *self, renderer *drawing, double now, dio_camera *camera,
                     dio_error *error) {
    dio_target *target = self->local.target;
    pthread_mutex_lock(&target->lock);
    bool synced = (scene_evaluate_at(target->scene, now) || FAIL_MEMORY(error)) &&
                  renderer_sync(drawing, target->scene, error);
    scene_camera(target->scene, camera);
    target_unlock(target);
    return synced;
}

static bool has_turned_or_moved(const dio_camera *now, const dio_camera *before) {
    return !dvec3_equal(dvec3_from(now->position), dvec3_from(before->position)) ||
           !vec3_equal(vec3_from(now->rotation), vec3_from(before->rotation)) ||
           now->fov != before->fov || now->height != before->height;
}

static uint32_t scale_side(uint32_t side, uint32_t scale) {
    return (side * scale + FULL_SCALE - 1) / FULL_SCALE;
}

static void count_frame(live *self, const renderer *drawing, bool is_generated, double start) {
    dio_stats drawn;
    renderer_stats(drawing, &drawn);
    self->frames.is_lost = false;
    pthread_mutex_lock(&self->lock);
    self->stats.shown_frames++;
    self->stats.generated_frames += is_generated;
    self->stats.frame_ms = 1e3 * (clock_seconds() - start);
    self->stats.drawn_width = drawn.drawn_width;
    self->stats.drawn_height = drawn.drawn_height;
    pthread_mutex_unlock(&self->lock);
}

// `shown` is false if the window could not take it, or it was abandoned.
static bool draw_and_show(live *self, renderer *drawing, const frame_request *request, bool *shown,
                          dio_error *error) {
    live_frames *frames = &self->frames;
    double start = clock_seconds();
    dio_image pixels = {0};
    bool drawn = frames->has_swapchain ? renderer_present(drawing, request, shown, error)
                                       : renderer_borrow(drawing, request, &pixels, error);
    frames->work = request->repeats ? frames->work : clock_seconds() - start;
    if (drawn && request->drawn_width > 0 && !request->repeats) {
        governor_note(&frames->sizes, frames->work, frames->budget);
    }
    if (drawn && pixels.pixels && courier_wait(frames->later)) {
        *shown = drawn = self->kind->present(self->display, &pixels, error);
    }
    if (drawn && *shown) {
        count_frame(self, drawing, request->options.generated, start);
    }
    return drawn;
}

// Follows a generated frame with the real one, that many seconds later. A swapchain's queue holds
// it back for one refresh instead.
static bool show_real_frame(live *self, renderer *drawing, frame_request request, double delay,
                            bool *shown, dio_error *error) {
    live_frames *frames = &self->frames;
    request.options.generated = false;
    request.repeats = true;
    *shown = false;
    if (frames->has_swapchain) {
        return draw_and_show(self, drawing, &request, shown, error);
    }
    double start = clock_seconds();
    frames->later = frames->later ? frames->later : courier_new(self->kind, self->display);
    dio_image pixels;
    *shown = (frames->later || FAIL_MEMORY(error)) &&
             renderer_borrow(drawing, &request, &pixels, error) &&
             (courier_send(frames->later, &pixels, start + delay) || FAIL_MEMORY(error));
    if (*shown) {
        count_frame(self, drawing, false, start - frames->work);
    }
    return *shown;
}

static refinement after_full_size(const live_frames *frames, const renderer *drawing,
                                  bool was_still) {
    renderer_habits habits = renderer_habits_of(drawing);
    if (!was_still && frames->refinements < habits.refining_frames) {
        return REFINE_HISTORY;
    }
    if (frames->is_adaptive && !was_still && !habits.traces_paths) {
        return REFINE_STILL;
    }
    return frames->has_swapchain || frames->later ? REFINE_CHECK : REFINE_NOTHING;
}

// `interval` is 0 for a frame that follows a rest.
static void choose_generation(live *self, const renderer *drawing, const display_traits *traits,
                              double interval) {
    live_frames *frames = &self->frames;
    double longest = frames->has_swapchain ? QUEUED_PAIR_REFRESHES / traits->refresh_rate : NEVER;
    bool can_space = !frames->has_swapchain || frames->queues_pairs;
    if (!renderer_habits_of(drawing).can_generate || !can_space || self->options.seekable_clock) {
        frames->generation = (generation_choice){0};
    } else if (interval > 0) {
        generation_note(&frames->generation, &(paced_frame){interval, frames->work,
                                                            frame_period(self, traits), longest});
    }
    pthread_mutex_lock(&self->lock);
    self->stats.generating = frames->generation.is_on;
    pthread_mutex_unlock(&self->lock);
}

// Whether a change leaves alone what earlier frames have built up, as one of 2D layers does.
static bool keeps_history(live_frames *frames, const renderer *drawing,
                          const display_traits *traits) {
    renderer_habits habits = renderer_habits_of(drawing);
    bool keeps = habits.refining_frames > 0 && habits.revision == frames->refined_revision &&
                 traits->width == frames->refined_size[0] &&
                 traits->height == frames->refined_size[1];
    frames->refinements = keeps ? frames->refinements : 0;
    frames->refined_revision = habits.revision;
    frames->refined_size[0] = traits->width;
    frames->refined_size[1] = traits->height;
    return keeps;
}

// A change that comes alone is drawn at full size, unless it is the camera's.
static bool draw_change(live *self, renderer *drawing, const display_traits *traits, double period,
                        double now, dio_error *error) {
    live_frames *frames = &self->frames;
    dio_camera camera = frames->camera;
    self->redraw = false;
    frames->next_refinement = REFINE_NOTHING;
    if (!catch_up(self, drawing, now, &camera, error)) {
        return false;
    }
    bool follows =
        !keeps_history(frames, drawing, traits) && now - frames->changed_at < SETTLING_TIME;
    double interval = follows ? now - frames->slots.drawn_at : 0;
    choose_generation(self, drawing, traits, interval);
    frame_request request = {traits->width,
                             traits->height,
                             {.real_time = true, .generated = follows && frames->generation.is_on},
                             .is_live = true,
                             .no_generation = !frames->generation.is_on};
    uint32_t scale = FULL_SCALE;
    if (frames->is_adaptive && (follows || has_turned_or_moved(&camera, &frames->camera))) {
        scale = governor_scale(&frames->sizes);
        request.drawn_width = scale_side(request.width, scale);
        request.drawn_height = scale_side(request.height, scale);
    }
    bool shown = false;
    double delay = MIN(interval / 2, SETTLING_TIME);
    if (!draw_and_show(self, drawing, &request, &shown, error) ||
        (shown && request.options.generated &&
         !show_real_frame(self, drawing, request, delay, &shown, error))) {
        return false;
    }
    frames->camera = camera;
    frames->changed_at = live_clock(self);
    frames->next_refinement =
        scale < FULL_SCALE ? REFINE_SIZE : after_full_size(frames, drawing, false);
    bool is_late = lattice_take(&frames->slots, period, now, frames->changed_at);
    pthread_mutex_lock(&self->lock);
    self->stats.late_frames += shown && is_late;
    pthread_mutex_unlock(&self->lock);
    if (!shown) {
        self->redraw = true;
    }
    frames->slots.in_motion = next_change(self) <= frames->changed_at;
    return true;
}

static bool refine(live *self, renderer *drawing, const display_traits *traits, double period,
                   double now, dio_error *error) {
    live_frames *frames = &self->frames;
    refinement step = frames->next_refinement;
    frames->next_refinement = REFINE_NOTHING;
    bool shown = false;
    if (step == REFINE_CHECK) {
        if (!renderer_finish(drawing, &shown, error)) {
            return false;
        }
        shown &= courier_wait(frames->later);
    } else {
        frame_request request = {traits->width,
                                 traits->height,
                                 {.real_time = step != REFINE_STILL},
                                 .is_live = true,
                                 .abandon = step == REFINE_STILL ? &self->disturbed : NULL,
                                 .no_generation = true};
        // A capture may have moved the renderer on to moves that are still held back.
        if (!catch_up(self, drawing, now, &(dio_camera){0}, error) ||
            !draw_and_show(self, drawing, &request, &shown, error)) {
            return false;
        }
        if (step == REFINE_HISTORY) {
            frames->refinements++;
            lattice_take(&frames->slots, period, now, now);
        }
        frames->next_refinement = after_full_size(frames, drawing, step == REFINE_STILL);
    }
    if (!shown) {
        self->redraw = true;
    }
    return true;
}

// Gives when to look again.
static double draw_what_is_due(live *self, renderer *drawing, const display_traits *traits,
                               bool *succeeded, dio_error *error) {
    live_frames *frames = &self->frames;
    double period = frame_period(self, traits) * (frames->generation.is_on ? 2 : 1);
    double now = live_clock(self);
    double change = next_change(self);
    double wanted = MIN(change, next_refinement(frames));
    double due = wanted > now ? wanted : lattice_next(&frames->slots, period, now);
    if (due > now) {
        return due;
    }
    if (self->kind->ready && !self->kind->ready(self->display)) {
        return NEVER;
    }
    *succeeded = (change <= now ? draw_change : refine)(self, drawing, traits, period, now, error);
    return -NEVER;
}

static void note_rest(live *self) {
    bool at_rest = next_change(self) == NEVER && self->frames.next_refinement == REFINE_NOTHING &&
                   (!self->kind->ready || self->kind->ready(self->display));
    pthread_mutex_lock(&self->lock);
    self->stats.at_rest = at_rest;
    pthread_mutex_unlock(&self->lock);
}

bool live_draw(renderer *drawing, void *context, dio_error *error) {
    live *self = context;
    pthread_mutex_lock(&self->lock);
    self->stats.at_rest = self->stats.at_rest && !self->disturbed;
    self->disturbed = false;
    pthread_mutex_unlock(&self->lock);
    display_traits traits = live_traits(self);
    if (!self->frames.is_attached) {
        live_attach(drawing, self, NULL);
    }
    if (traits.width == 0 || traits.height == 0 || self->awaits_scene) {
        self->frames.slots.in_motion = false;
        return true;
    }
    bool succeeded = true;
    dio_error failure = {0};
    double next = draw_what_is_due(self, drawing, &traits, &succeeded, &failure);
    if (failure.code == DIO_DEVICE_LOST) {
        return FAIL(error, failure.code, "%s", failure.message);
    }
    if (!succeeded) {
        event_queue_post_text(self->local.target->events, DIO_EVENT_FRAME_FAILED, failure.message);
        lattice_take(&self->frames.slots, frame_period(self, &traits), live_clock(self), 0);
    }
    note_rest(self);
    if (!self->options.seekable_clock || next == -NEVER) {
        render_thread_wake(self->local.thread, next);
    }
    return true;
}
