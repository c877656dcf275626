// The renderer: turns a scene into frames. One thread at a time uses it.
#pragma once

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

bool renderer_pick(renderer *state, const frame_request *request, uint32_t x, uint32_t y,
                   dio_hit *hit, dio_error *error);

// Fills in the device and the rasteriser.
void renderer_capabilities(const renderer *state, dio_capabilities *capabilities);
void renderer_stats(const renderer *state, dio_stats *stats);
