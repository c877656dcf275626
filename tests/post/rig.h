// A device on which a test runs single passes over pictures of its own making.
#pragma once

#include "support/test.h"

#include "portable/frame.h"
#include "render/context.h"

// A group's set-up and tear-down. Each test's state is then a render_context.
int rig_open(void **state);
int rig_close(void **state);

// Zeroed memory that shaders can read and write, and that lasts until the rig is closed.
gpu_scratch rig_memory(const render_context *context, size_t size);

void rig_wait(const render_context *context);

// At the origin, looking down -Z. The picture is 1 metre high, in perspective at 1 metre away.
Camera rig_camera(uint32_t width, uint32_t height, bool orthographic);

typedef struct rig_ray {
    vec3 origin;
    vec3 direction; // Its Z is -1.
} rig_ray;

rig_ray rig_ray_through(const Camera *camera, float x, float y);

// What the depth picture holds for a depth in metres; 0 stays 0.
float rig_stored_depth(const Camera *camera, float metres);
