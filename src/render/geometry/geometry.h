// The scene's meshes and instances on the device: vertices, clusters, levels of detail, poses and
// the table of items.
#pragma once

#include "raster/raster.h"
#include "render/context.h"
#include "render/geometry/mesh_table.h"
#include "render/material/materials.h"
#include "render/view.h"
#include "scene/scene.h"

typedef struct geometry geometry;

// The items, for whatever draws or shades them.
typedef struct item_table {
    uint32_t count;
    gpu_address items;   // Item[]
    gpu_address extents; // ItemExtent[]
    // The host's copies. `geometry` is there only when the host rasterises.
    const Item *host_items;
    const ItemExtent *host_extents;
    const raster_geometry *host_geometry;
    uint64_t cluster_count; // The most clusters that one view can draw.
    uint32_t flags;         // Every ITEM_ flag that a visible item has.
    bool has_extras;        // Some visible item has VertexExtra.
    box bounds;             // Around every visible item, in world space.
    box caster_bounds;      // Around those that cast shadows.
} item_table;

typedef struct item_source {
    dio_key instance;
    uint32_t label;
    uint32_t part;
    uint32_t first_primitive; // Of the part's level 0.
} item_source;

// One of the meshes that a field is drawn with. It has one part.
typedef struct piece {
    struct device_mesh *built;
    uint64_t identity; // Never used again for another mesh.
    dvec3 offset;      // Of its origin, in its instance's space.
} piece;

geometry *geometry_new(const render_context *context);
void geometry_free(geometry *state);

// Takes what it needs of the scene's changes, quickly, since the scene is locked meanwhile.
// materials_sync comes first.
bool geometry_sync(geometry *state, const scene *source, const materials *all_materials);

// Says where the next geometry_prepare turns billboards to. False if memory ran out.
bool geometry_face(geometry *state, const viewpoint *place);

// The instances of a generated mesh show what a pass last wrote in place of its own vertices, and
// until then nothing. False if memory ran out.
bool geometry_set_generated(geometry *state, uint32_t mesh, bool is_generated);

// Such a pass is recorded between these two, after a geometry_prepare, and shows after the next.
// The first gives the address for Dio_Pass.vertices. The second is false if memory ran out.
gpu_address geometry_begin_generating(geometry *state, uint32_t mesh);
bool geometry_end_generating(geometry *state, uint32_t mesh);

// The triangles that the last such pass to have finished emitted, with or without room for them.
uint32_t geometry_emitted(const geometry *state, uint32_t mesh);

// Gives an instance that `has_pieces` its pieces, before every geometry_prepare. They must last
// until the next call or geometry_sync. False if memory ran out.
bool geometry_set_pieces(geometry *state, uint32_t slot, const piece *pieces, uint32_t count,
                         bool changed);

// Builds and uploads what changed, and records the pass that poses meshes. When the host
// rasterises, it waits for the poses. materials_prepare comes first.
bool geometry_prepare(geometry *state, const materials *all_materials, level_timing levels,
                      dio_error *error);

const item_table *geometry_items(const geometry *state);
gpu_address geometry_dresses(const geometry *state); // Dress[], or 0.
item_source geometry_item_source(const geometry *state, uint32_t item);

// An item's level 0, for tracing rays through it.
typedef struct item_triangles {
    uint64_t mesh_identity; // Never used again for another mesh.
    uint32_t posed_by;      // A number for the instance whose own vertices they have, or 0.
    uint64_t pose_revision; // It changes whenever those may have.
    uint64_t generation;    // Of a generated mesh, whose triangles are new with each; or 0.
    uint32_t vertex_count;
    uint32_t first_primitive;
    uint32_t count;
} item_triangles;

item_triangles geometry_item_triangles(const geometry *state, uint32_t item);

// Uploads ItemHistory[] and gives its address, or 0 on failure. "The frame before" is the state
// before the last geometry_sync.
gpu_address geometry_history(geometry *state);

// World-space boxes around where shadow casters were or are that the last geometry_prepare added,
// moved, changed or removed.
const box *geometry_disturbed(const geometry *state, size_t *count);

// Whether a visible item uses the material of that index.
bool geometry_uses_material(const geometry *state, uint32_t material);

// The host's copy of an item's vertices and primitives, when the host rasterises.
typedef struct item_arrays {
    const Vertex *vertices;
    const VertexExtra *extras;
    const uint32_t *primitives;
} item_arrays;

item_arrays geometry_item_arrays(const geometry *state, uint32_t item);
