// The scene's splats, flames and volumes on the device, and their passes: see portable/haze.h.
#pragma once

#include <stdatomic.h>

#include "portable/shading.h"
#include "render/geometry/geometry.h"
#include "render/timing.h"
#include "render/view.h"
#include "scene/scene.h"

typedef struct haze haze;

typedef struct haze_view {
    const viewpoint *place;
    const lens *optics;
    float near;
    dvec3 previous_eye;
    bool real_time;
    bool jittered;
    const atomic_bool *abandon; // Or NULL. If it comes true, flames stop short.
    pass_timer *timer;
} haze_view;

haze *haze_new(const render_context *context);
void haze_free(haze *state);

// False if memory ran out.
bool haze_sync(haze *state, const scene *source);

// Uploads what is new, advances the flames, and lists what each tile shows, for which it waits for
// the device. If there is anything, it sets `lists` and adds bits of HAS_HAZE to `features`.
bool haze_prepare(haze *state, const haze_view *view, Haze *lists, uint32_t *features,
                  dio_error *error);

// Blends a HAZE_ part over the light picture and writes the pixel as `features` say.
void haze_blend(const render_context *context, const Shading *frame, uint32_t features,
                uint32_t part);

// Of a placement that the last haze_prepare made.
item_source haze_source(const haze *state, uint32_t placement);
