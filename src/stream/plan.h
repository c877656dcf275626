// What follows from a render plan's record alone: what its names mean, and the order of its passes.
#pragma once

#include "base/limits.h"
#include "diorama/stream.h"

typedef struct data_shape {
    dio_data_format format; // Never automatic.
    uint32_t size[3];       // Each at least 1.
} data_shape;

data_shape buffer_shape(const dio_buffer_data *buffer);

// In a picture of that size. For a target with a texture, the texture decides.
data_shape target_shape(const dio_plan_target *target, uint32_t width, uint32_t height);

// It may be far past any limit.
double shape_bytes(data_shape shape);

// What a name means: the index of a target, or one of these.
enum {
    PLAN_COLOR = LIMIT_PLAN_PASSES,
    PLAN_DEPTH,
    PLAN_NORMALS,
    PLAN_IDS,
    PLAN_MOTION,
    PLAN_NOTHING,
};

typedef struct planned_pass {
    const dio_plan_pass *pass;
    dio_pass_point point;
    uint32_t output;
    uint32_t channels[LIMIT_PASS_CHANNELS];
} planned_pass;

typedef struct plan_schedule {
    planned_pass passes[LIMIT_PLAN_PASSES]; // In the order in which they run.
    uint32_t shown;
} plan_schedule;

// `computes` says of each pass whether its shader is a compute shader. An unknown name, a target
// that is read before it can be written, and a cycle are refused by name.
bool plan_make_schedule(const dio_render_plan *plan, const bool *computes, plan_schedule *schedule,
                        dio_error *error);

bool planned_pass_writes(const planned_pass *planned, uint32_t picture);

// Whether it reads the picture as it is in this frame.
bool planned_pass_reads(const planned_pass *planned, uint32_t picture);
