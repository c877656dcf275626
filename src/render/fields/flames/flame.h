// A fractal flame on the device (Draves and Reckase, "The Fractal Flame Algorithm", 2008). Its
// points are counted in cells of its own plane, so the picture goes on refining while the camera
// moves around it.
#pragma once

#include <stdatomic.h>

#include "render/context.h"
#include "render/timing.h"
#include "render/view.h"

typedef struct flame flame;

typedef struct flame_view {
    const viewpoint *place;
    const lens *optics;
    const affine *world; // Of its instance.
    bool real_time;
    const atomic_bool *abandon; // Or NULL.
} flame_view;

typedef struct flame_picture {
    gpu_address pixels; // Four half floats of premultiplied sRGB.
    uint32_t width;
    uint32_t height;
    affine to_instance; // From pixels.
} flame_picture;

flame *flame_new(const render_context *context);
void flame_free(flame *state);

// It retains the blob. Another than the last starts the picture again, but keeps the points.
void flame_set(flame *state, const dio_flame_data *data);

// In real time it adds a frame's share of points. A still has them all, and is always the same.
bool flame_draw(flame *state, const flame_view *view, pass_timer *timer, flame_picture *picture);
