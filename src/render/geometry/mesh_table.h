// The scene's meshes by slot, each with its device mesh, which those of equal geometry share.
#pragma once

#include "render/geometry/device_mesh.h"
#include "scene/scene.h"

typedef struct mesh_table mesh_table;

typedef struct mesh_entry {
    const device_mesh *built;
    uint64_t identity;   // Of `built`. It is never zero, and never used again for another.
    uint32_t *materials; // Each part's material index.
    bool reclustered;    // The last mesh_table_prepare gave levels to what was built before.
} mesh_entry;

typedef enum level_timing {
    LEVELS_NOT_NEEDED,
    LEVELS_NOW,  // So that the picture depends on nothing but the scene.
    LEVELS_SOON, // Meshes that can be drawn whole for a while get theirs in the background.
} level_timing;

mesh_table *mesh_table_new(const render_context *context);
void mesh_table_free(mesh_table *table);

bool mesh_table_sync(mesh_table *table, const scene *source);

// An instance has gone from one slot to another. Either may be SCENE_NONE.
void mesh_table_move_use(mesh_table *table, uint32_t from, uint32_t to);

// Builds what is new. A mesh that is replaced again and again gets its levels only once it has
// lasted some frames, since they take far longer to make than they save in one.
bool mesh_table_prepare(mesh_table *table, level_timing levels, dio_error *error);

// The mesh in that slot asks for no levels while they are withheld.
void mesh_table_withhold_levels(mesh_table *table, uint32_t slot, bool withheld);

// Whether any entry is `reclustered`.
bool mesh_table_reclustered(const mesh_table *table);

// NULL for SCENE_NONE or a free slot. Valid from mesh_table_prepare to the next mesh_table_sync.
const mesh_entry *mesh_table_at(const mesh_table *table, uint32_t slot);
