// The scene's SDF objects: instances that show a client's distance function.
#pragma once

#include "base/id_map.h"
#include "portable/visibility.h"
#include "render/geometry/geometry.h"
#include "render/plan/programs.h"
#include "shader/runtime/interface.h"

typedef struct sdf_object {
    affine world;
    affine earlier_world; // Before the last sync.
    box own_bounds;
    vec4 parameters;
    vec3 tint;
    float glow;
    const shader_program *program;
    dio_key key;
    uint32_t slot;   // The instance's.
    uint32_t shader; // A slot.
    uint32_t material;
    uint32_t label;
    uint32_t most_steps;
    bool casts_shadow;
} sdf_object;

// A zeroed one is empty. The marcher reads these, and changes only its own memory.
typedef struct sdf_objects {
    const render_context *context;
    const materials *materials;
    ARRAY(sdf_object) all; // The visible ones. After sdf_prepare, in the order of their shaders.
    id_map by_slot;
    bool is_sorted;
    double time;
    ARRAY(box) disturbed; // Where a shadow changed since the caller last emptied this.

    gpu_buffer *surfaces;
    ARRAY(uint32_t) grid; // Zeros between uses.
    gpu_buffer *ray_surfaces;
    Dio_March for_rays; // What every queue of a picture shares.
    gpu_address ray_owners;
} sdf_objects;

void sdf_free(sdf_objects *objects);

// client_programs_sync comes first. False if memory ran out.
bool sdf_sync(sdf_objects *objects, const scene *source, const client_programs *programs);

// Gives the table of items as it would be if its flags and bounds counted these too.
item_table sdf_prepare(sdf_objects *objects, const item_table *items);

// After sdf_prepare: where the objects that have the same shader as that one end.
static inline uint32_t sdf_run_end(const sdf_object *all, uint32_t count, uint32_t first) {
    uint32_t end = first + 1;
    while (end < count && all[end].shader == all[first].shader) {
        end++;
    }
    return end;
}

// The USES_ bits of their materials.
uint32_t sdf_material_features(const sdf_objects *objects);

// Whose a sample with READY_ITEM is. It shows the first primitive of the first part.
item_source sdf_source(const sdf_objects *objects, const Sample *sample);
