// The renderer's copy of the scene's render plans, with the pictures and vertices that they make.
#pragma once

#include "render/geometry/geometry.h"
#include "render/plan/programs.h"
#include "render/plan/resources.h"

typedef struct kept_target {
    owned_picture now;
    owned_picture before; // Only if some pass reads the previous frame.
    bool has_previous;
    bool is_written;                // In this run.
    uint32_t texture;               // A slot, or SCENE_NONE.
    const dio_texture_data *record; // The texture's.
} kept_target;

// What a pass's handles name, as of the last sync.
typedef struct kept_pass {
    const shader_program *program;         // NULL for a view of the scene.
    uint32_t sources[LIMIT_PASS_CHANNELS]; // The slots of textures and buffers.
    dio_camera camera;                     // In world space.
    uint32_t mesh;                         // A slot, or SCENE_NONE.
    uint32_t vertex_count;                 // The mesh's.
    bool has_overflowed;                   // And that has been said.
    struct frame_passes *history; // A view's own passes, while rays make them remember frames.
} kept_pass;

typedef struct kept_plan {
    const dio_render_plan *record; // A blob.
    uint64_t serial;
    plan_schedule schedule;
    kept_pass passes[LIMIT_PLAN_PASSES]; // By their place in the record.
    kept_target targets[LIMIT_PLAN_PASSES];
    bool has_run;
    uint32_t frame;
    double time;
    double time_step;
} kept_plan;

// A zeroed one is empty.
typedef struct render_plans {
    ARRAY(kept_plan *) all; // From the oldest.
    pass_resources resources;
    ARRAY(uint32_t) meshes; // The slots of those that passes generate.
    dio_cursor cursor;
    uint64_t ran_for; // The stage's revision when the passes before the scene last ran.

    owned_picture measured[PLAN_NOTHING - PLAN_DEPTH];
    owned_picture light; // `color` after lighting.
    owned_picture spare; // A copy of `color` for a pass that draws over it, or a view.
} render_plans;

void plans_free(render_plans *plans, gpu *device);

// client_programs_sync and geometry_sync come first. False on any failure.
bool plans_sync(render_plans *plans, gpu *device, const scene *source,
                const client_programs *programs, geometry *shapes);

// Warns once of each pass that has emitted more triangles than its mesh holds. It does not wait.
void plans_report(render_plans *plans, const geometry *shapes, const dio_log *log);

// Gives the targets their sizes. A plan's frame, and so what is previous, moves on only with time.
bool plan_start_frame(kept_plan *plan, gpu *device, double time, uint32_t width, uint32_t height,
                      dio_error *error);
