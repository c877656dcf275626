// The renderer's copy of the scene: all that frames are drawn from, whatever their view or size.
// After any failure it is of no more use, and a new one is synced with the whole scene.
#pragma once

#include "render/environment/environment.h"
#include "render/fields/haze/haze.h"
#include "render/fields/solid_fields.h"
#include "render/flat/layers.h"
#include "render/light/lights.h"
#include "render/material/styles.h"
#include "render/plan/plans.h"
#include "render/rays/rays.h"
#include "render/sdf/objects.h"
#include "render/shade/shade.h"
#include "render/visibility/alpha_test.h"

// What a scene has only one of.
typedef struct stage_settings {
    bool has_camera;
    dio_camera camera;
    dio_camera previous_camera; // Before the last sync.
    dio_environment environment;
    uint32_t panorama; // The slot of the surroundings' texture, or SCENE_NONE.
    dio_effects effects;
    double time;
    uint64_t cuts;
} stage_settings;

// Frames read these, and change none of them.
typedef struct stage {
    const render_context *context;
    stage_settings settings;
    materials *materials;
    light_styles styles;
    geometry *geometry;
    environment *surroundings;
    const visibility_calls *raster;
    visibility *rasteriser;
    shadows *shadow_maps;
    lights *lights;
    ray_scene *traced;              // NULL until rays are wanted.
    uint64_t revision;              // It grows when the 3D picture may change, and is never 0.
    uint64_t surroundings_revision; // The revision at which they last changed.
    flat_layers *layers;
    haze *haze;
    solid_fields *solids;
    client_programs programs;
    sdf_objects sdfs;
    render_plans plans;

    // Set by stage_prepare.
    alpha_test_context alpha_test;
    visibility_scene drawn;
    item_table with_sdfs;
    Environment prefiltered;
    uint32_t opaque_features; // The USES_ bits of the materials and the geometry that are shown.
    uint32_t see_through_features;
    uint32_t sky_material; // The index of the first with a sky picture, or 0.
} stage;

stage *stage_new(const render_context *context);
void stage_free(stage *state);

// False if memory ran out.
bool stage_sync(stage *state, const scene *source);

// Decodes, builds and uploads whatever the syncs brought. Billboards face the camera, which may be
// NULL, and fields are as fine as a picture of that size needs. It follows flat_layers_prepare.
bool stage_prepare(stage *state, const dio_camera *camera, uint32_t width, uint32_t height,
                   level_timing levels, dio_error *error);

// Whether those effects trace rays, where there is a way to.
bool effects_want_rays(const dio_effects *effects);

// Brings `traced` up to date for a camera at `eye`, after stage_prepare. Without `space` it
// readies only the SDF objects.
bool stage_prepare_rays(stage *state, dvec3 eye, const lens *optics, ray_space *space,
                        dio_error *error);

// The USES_ bits of all that is shown.
static inline uint32_t stage_material_features(const stage *state) {
    return state->opaque_features | state->see_through_features;
}

// The camera's lens for a picture of that size, fitted to what stage_prepare left to be drawn.
static inline lens stage_lens(const stage *state, const dio_camera *camera, uint32_t width,
                              uint32_t height) {
    return camera_lens(camera, width, height, state->drawn.items->bounds);
}

// What shades any surface that a ray may hit, in a frame with those HAS_ bits.
shade_features stage_ray_features(const stage *state, uint32_t frame_features);
