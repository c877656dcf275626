// The retained scene. It validates what it is given, so whatever reads it can trust it. It does no
// locking of its own.
//
// Each kind of entry lives in a table of slots. An entry keeps its slot for life, and freed slots
// are used again, so a reader can keep its own arrays beside the tables.
#pragma once

#include "base/transform.h"
#include "diorama/stream.h"
#include "stream/batch.h"

#define SCENE_NONE UINT32_MAX

typedef struct scene scene;

typedef enum scene_table {
    SCENE_TEXTURES,
    SCENE_MATERIALS,
    SCENE_MESHES,
    SCENE_INSTANCES,
    SCENE_LIGHTS,
    SCENE_STYLES,
    SCENE_SPLATS,
    SCENE_FLAMES,
    SCENE_VOLUMES,
    SCENE_SHADERS,
    SCENE_BUFFERS,
    SCENE_PLANS,
} scene_table;

// An instance as it is to be drawn, with parents and animation applied.
typedef struct scene_instance {
    affine world; // If it is skinned, this may be a space beside its joints instead of its own.
    box bounds;   // Around its posed mesh, in its own space; empty without one.
    dio_key key;
    uint32_t label;
    uint32_t mesh;       // A slot, or SCENE_NONE.
    uint32_t material;   // The slot that overrides the parts' materials, or SCENE_NONE.
    uint32_t blend_mesh; // A slot whose mesh has as many vertices, or SCENE_NONE.
    float blend;
    uint32_t morph_count; // At most the mesh's.
    const float *morph_weights;
    uint32_t joint_count;      // 0 unless it is skinned; a vertex's joint may still be past it.
    const float (*joints)[12]; // From the mesh's space to the instance's: three axes, then origin.
    uint32_t splats;           // A slot, or SCENE_NONE.
    uint32_t flame;            // Likewise.
    uint32_t volume;           // Likewise.
    float splat_cutoff;
    bool visible;
    float swell;
    bool casts_shadow;
    bool has_pieces; // Its record names a height field or a tube field.
    bool has_sdf;    // Its record names one.
    bool is_plain;   // Its record's `glow` and its fields from `facing` to `style` have their
                     // defaults.
} scene_instance;

static inline bool material_follows_time(const dio_material_data *data) {
    return data->frame_count > 0 || data->scroll[0] != 0 || data->scroll[1] != 0 ||
           data->warp[0] != 0 || data->warp[1] != 0 || data->blend == DIO_BLEND_SMEAR;
}

// A light in world space, with animation applied.
typedef struct scene_light {
    dio_light light; // With no parent, and a direction of unit length.
    bool visible;
} scene_light;

typedef struct scene_changes {
    const uint32_t *slots; // Each at most once.
    size_t count;
} scene_changes;

scene *scene_new(void);
void scene_free(scene *state);

// Applies the whole batch, or none of it. The cost follows the batch, not the scene.
bool scene_apply(scene *state, const dio_batch *batch, dio_error *error);

// Adds to the batch the operations that turn any scene into this one.
void scene_snapshot(const scene *state, dio_batch *batch);

// Brings animation, world transforms and poses up to date with what was applied. Everything below
// describes the scene as of the last call. The cost follows what changed. False if memory ran out.
bool scene_evaluate(scene *state);

// For a scene that is shown live, on a clock in seconds: call the first while the scene is new, and
// the second after each batch. The third is scene_evaluate for a moment between the last two ticks.
bool scene_enable_interpolation(scene *state);
void scene_note_arrival(scene *state, double now);
bool scene_evaluate_at(scene *state, double now);

// From when on scene_evaluate_at shows something new: minus infinity for now, infinity for never.
double scene_next_change(const scene *state);

// Counts the evaluations that found something to do.
uint64_t scene_evaluations(const scene *state);

// That count when something other than layers and fonts last changed.
uint64_t scene_last_3d_evaluation(const scene *state);

// Counts the times that the camera was snapped or the scene cleared.
uint64_t scene_cuts(const scene *state);

// Counts the batches that were applied.
uint64_t scene_revision(const scene *state);

// The time that is shown, which on a live target may lie before that of the last tick.
double scene_time(const scene *state);
double scene_tick_time(const scene *state);

// The slots that were filled, changed in any way or freed since scene_forget_changes. When a mesh
// is replaced, the instances that show it count as changed too.
scene_changes scene_changed(const scene *state, scene_table which);
void scene_forget_changes(scene *state);

// Counts every slot as changed, for a reader that starts afresh.
void scene_change_everything(scene *state);

// One more than the highest slot that was ever used.
uint32_t scene_slot_count(const scene *state, scene_table which);

// The slot of a resource or an entry; SCENE_NONE for zero or an unknown id.
uint32_t scene_slot_of(const scene *state, uint64_t id);

// These give NULL for a free slot. Textures and meshes are blobs, which a reader may retain; the
// rest is valid until the scene next changes.
const dio_texture_data *scene_texture_at(const scene *state, uint32_t slot);
const dio_mesh_data *scene_mesh_at(const scene *state, uint32_t slot);
const dio_material_data *scene_material_at(const scene *state, uint32_t slot);
const dio_styles_data *scene_styles_at(const scene *state, uint32_t slot);
const dio_splat_data *scene_splats_at(const scene *state, uint32_t slot);  // A blob.
const dio_flame_data *scene_flame_at(const scene *state, uint32_t slot);   // A blob.
const dio_volume_data *scene_volume_at(const scene *state, uint32_t slot); // A blob.
const scene_instance *scene_instance_at(const scene *state, uint32_t slot);
const dio_instance *scene_instance_record(const scene *state, uint32_t slot);
const scene_light *scene_light_at(const scene *state, uint32_t slot);

// The camera in world space, with no parent and animation applied. False if there is none.
bool scene_camera(const scene *state, dio_camera *camera);

// Takes a camera that is not the scene's own into world space. False if its parent is unknown.
bool scene_resolve_camera(const scene *state, dio_camera *camera);

const dio_environment *scene_environment(const scene *state);
const dio_effects *scene_effects(const scene *state);

// Calls `visit` with world-space points whose convex hull holds everything that is visible, other
// than shadow catchers. They are finer than one box for each instance, so that a camera fitted to
// them frames the scene closely.
void scene_visit_extent(const scene *state, void (*visit)(void *context, dvec3 corner),
                        void *context);
