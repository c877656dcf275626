// The instances that the geometry keeps, for the files that share them.
#pragma once

#include "render/geometry/generated.h"
#include "render/geometry/geometry.h"
#include "render/geometry/item_store.h"
#include "render/geometry/manner.h"
#include "render/geometry/poses.h"

// A copy of what the scene says about an instance, and what was made of it. Zeroed, it is absent.
typedef struct instance {
    affine world;
    dio_key key;
    uint32_t label;
    uint32_t mesh;
    uint32_t material; // The slot that overrides the parts' materials, or SCENE_NONE.
    bool present;      // It exists and has a mesh, or pieces while `mesh` is SCENE_NONE.
    bool visible;
    bool casts_shadow;
    bool queued;
    bool replaced; // Its slot has passed to another instance since its items were made.
    uint32_t first_item;
    uint32_t item_count;
    uint32_t piece_count;
    const piece *pieces;
    pose *pose;
    manner *manner;         // NULL for a plain instance.
    uint64_t mesh_identity; // Of what its items show.
    gpu_address vertices;   // What its items show, or 0 while they are hidden.
    // The state before the sync that last changed it.
    uint64_t changed_in;
    affine earlier_world;
    gpu_address earlier_vertices; // 0 if there were none of the same mesh.
} instance;

// The `mesh_identity` of an instance whose items show its present pieces.
static const uint64_t SAME_PIECES = UINT64_MAX;

struct geometry {
    render_context context;
    mesh_table *meshes;
    item_store *items;
    ARRAY(instance) instances;  // By slot.
    ARRAY(uint32_t) queued;     // The slots whose items are out of date.
    ARRAY(bool) has_new_traits; // By material index.
    bool any_new_traits;
    pose_queue poses;
    ARRAY(generated_mesh) generated;
    uint64_t generations;
    wardrobe dresses;
    viewpoint place;      // That instances face.
    bool any_follow_view; // Some instance has needed it.
    uint64_t sync_count;
    gpu_buffer *history;
};

static inline affine part_world(const instance *kept, const affine *world, uint32_t part) {
    affine moved = *world;
    if (kept->mesh == SCENE_NONE) {
        moved.origin = affine_point(world, kept->pieces[part].offset);
    }
    return moved;
}

static inline Item placed_item(const affine *world) {
    vec3 high = vec3_narrow(world->origin);
    return (Item){
        .axis_x = world->x,
        .axis_y = world->y,
        .axis_z = world->z,
        .origin_high = high,
        .origin_low = vec3_narrow(dvec3_sub(world->origin, dvec3_widen(high))),
    };
}

// Its items are out of date. False if memory ran out.
bool geometry_enqueue(geometry *state, uint32_t slot);

// NULL if the mesh in that slot is not generated.
generated_mesh *geometry_generated(const geometry *state, uint32_t mesh);

// Makes them fit to draw, and sets *recorded if that took commands. False if memory ran out.
bool geometry_prepare_generated(geometry *state, bool *recorded);

// Makes the items of every queued instance. False if memory ran out.
bool geometry_update_queued(geometry *state, const materials *all_materials);
