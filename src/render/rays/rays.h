// The scene as rays see it, and tracing queues of them through it, whichever provider does that.
#pragma once

#include "portable/rays.h"
#include "render/visibility/visibility.h"

typedef struct ray_scene ray_scene;

// Rays that shaders append and whose hits they then read, as shaders/ray_queue.glsl lays them out.
// A zeroed one has no room.
typedef struct ray_queue {
    gpu_buffer *buffer;
    uint32_t capacity;
} ray_queue;

// What shaders need to start rays just off a surface.
typedef struct ray_space {
    vec3 eye; // From the point that the scene is traced around, whose floats limit precision.
} ray_space;

// The provider that `wanted` means on this device, or DIO_RAYS_NONE.
bool rays_choose(dio_rays wanted, const dio_device *device, bool on_host, dio_rays *chosen,
                 dio_error *error);

// What DIO_RAYS_AUTO means for a live target, given what it means otherwise. Embree would cost a
// card most of its frames.
dio_rays rays_for_live(dio_rays chosen, const dio_device *device);

// The provider is the context's, which is not DIO_RAYS_NONE.
ray_scene *ray_scene_new(const render_context *context, dio_error *error);
void ray_scene_free(ray_scene *state);

// Builds what is new, refits what is posed, and places it all for a camera at `eye`. What has not
// changed is kept. Lines and points stop no ray.
bool ray_scene_update(ray_scene *state, const geometry *shapes, const materials *all_materials,
                      dvec3 eye, ray_space *space);

bool ray_queue_fit(const render_context *context, ray_queue *queue, uint32_t capacity);

// Needs a barrier before it and after it.
void ray_queue_clear(const render_context *context, const ray_queue *queue);

// Traces the queue's rays after a barrier, or after waiting if the host does it. With `any_hit`, a
// hit only says that the ray was stopped. SDF objects stop them too, as sdf/rays.h says.
bool ray_scene_trace(ray_scene *state, const visibility_scene *drawn, const ray_queue *queue,
                     bool any_hit, dio_error *error);

// The most rays that a queue can hold which has just been traced: exactly, if the host traced it.
uint32_t ray_queue_most(const render_context *context, const ray_queue *queue);
