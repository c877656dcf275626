// What a reader needs of the scene's shaders, buffers and render plans.
#pragma once

#include "scene/scene.h"
#include "shader/compiler.h"
#include "stream/plan.h"

// A blob; NULL for a free slot.
const shader_program *scene_program_at(const scene *state, uint32_t slot);

typedef struct scene_buffer {
    dio_buffer_data data; // With its updates applied. Zeroed if the slot is free, and
                          // without bytes while it is blank.
    size_t changed_from;  // The bytes between these hold all that is new since
    size_t changed_to;    // scene_forget_changes.
} scene_buffer;

scene_buffer scene_buffer_at(const scene *state, uint32_t slot);

typedef struct scene_plan {
    const dio_render_plan *plan; // A blob; NULL for a free slot.
    uint64_t serial;             // Larger for one that was added later.
} scene_plan;

scene_plan scene_plan_at(const scene *state, uint32_t slot);

// It cannot fail for a plan that is in the scene.
bool scene_schedule_plan(const scene *state, const dio_render_plan *plan, plan_schedule *schedule,
                         dio_error *error);

const dio_cursor *scene_cursor(const scene *state);

static inline bool cursor_was_used(const dio_cursor *cursor) {
    return cursor->down || cursor->position[0] != 0 || cursor->position[1] != 0;
}

static inline box sdf_bounds(const dio_instance *instance) {
    return box_about_origin(dvec3_widen(vec3_from(instance->sdf_bounds)));
}
