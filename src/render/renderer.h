// The renderer: turns a scene into frames. One thread at a time uses it.
#pragma once

#include <stdatomic.h>

#include "base/os/native_window.h"
#include "base/pool.h"
#include "diorama/capture.h"
#include "diorama/target.h"
#include "scene/scene.h"

typedef struct renderer renderer;

typedef struct frame_request {
    uint32_t width;
    uint32_t height;
    dio_capture_options options;
    const dio_camera *camera; // In world space; NULL for the scene's own.

    bool is_live; // It does not wait for work that would only make it quicker.

    // For live frames. Unless these are 0, the scene is drawn at this size and then enlarged.
    uint32_t drawn_width;
    uint32_t drawn_height;
    const atomic_bool *abandon; // Or NULL. If it comes true between samples, there is no frame.
    bool no_generation;         // No frame will be generated next to this one.
    bool repeats;               // The real frame that the last, generated one led up to.
    bool to_window;             // Only renderer_present sets this.
    bool unread;                // Only renderer_draw sets this.
} frame_request;

// Opens the device. The pool must outlive the renderer.
renderer *renderer_new(const dio_options *options, pool *workers, dio_error *error);
void renderer_free(renderer *state);

// Takes the changes of an evaluated scene, and makes it forget them. This is the only call that
// reads the scene, and it is quick, so the scene need not stay locked while a frame is drawn.
bool renderer_sync(renderer *state, scene *source, dio_error *error);

// Draws the scene as of the last sync and reads it back. If neither that nor the request has
// changed, nothing is drawn again.
bool renderer_capture(renderer *state, const frame_request *request, dio_frame *frame,
                      dio_error *error);

// As renderer_capture for the colour alone, whose pixels stay the renderer's and last until its
// next call. They are NULL if the frame was abandoned.
bool renderer_borrow(renderer *state, const frame_request *request, dio_image *color,
                     dio_error *error);

// The same, but it gives their address on the device. Only 2D layers make it read them back.
bool renderer_draw(renderer *state, const frame_request *request, uint64_t *color,
                   dio_error *error);

// Gives the renderer a swapchain in that window, if the device can have one, and then says in
// `granted` what came of the options' wishes. The window must outlive it.
void renderer_attach(renderer *state, const native_window *window, const dio_options *options,
                     dio_capabilities *granted);
void renderer_detach(renderer *state);

// Draws into that window. On the hardware rasteriser it neither waits nor reads anything back,
// unless there are 2D layers. `shown` is false if the window did not get the frame.
bool renderer_present(renderer *state, const frame_request *request, bool *shown, dio_error *error);

// Waits for the frames in flight. `whole` is false if the last ran out of room, and must be drawn
// again.
bool renderer_finish(renderer *state, bool *whole, dio_error *error);

struct gpu *renderer_device(const renderer *state);
struct feeds *renderer_feeds(const renderer *state);
struct imports *renderer_imports(renderer *state);

bool renderer_pick(renderer *state, const frame_request *request, uint32_t x, uint32_t y,
                   dio_hit *hit, dio_error *error);

// The rays have been checked, and there is at least one.
bool renderer_cast(renderer *state, const dio_ray *rays, size_t count, dio_hit *hits,
                   dio_error *error);

// What real-time frames of the scene do with those before them, as of the last sync.
typedef struct renderer_habits {
    uint32_t refining_frames; // So many more of the same scene and view make the picture better.
    uint64_t revision;        // Of what they show. Layers over the picture leave it as it is.
    bool traces_paths;
    bool can_generate;
} renderer_habits;

renderer_habits renderer_habits_of(const renderer *state);

// Fills in the device and the rasteriser.
void renderer_capabilities(const renderer *state, dio_capabilities *capabilities);
void renderer_stats(const renderer *state, dio_stats *stats);
