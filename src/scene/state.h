// How the scene is stored. Only this folder sees it.
#pragma once

#include "base/array.h"
#include "base/limits.h"
#include "scene/fields.h"
#include "scene/layers.h"
#include "scene/scene.h"
#include "scene/table.h"

typedef enum entry_kind {
    KIND_TEXTURE,
    KIND_MATERIAL,
    KIND_MESH,
    KIND_INSTANCE,
    KIND_LIGHT,
    KIND_STYLES,
    KIND_SPLATS,
    KIND_FLAME,
    KIND_VOLUME,
    KIND_SHADER,
    KIND_BUFFER,
    KIND_PLAN,
    KIND_SKIN,
    KIND_CLIP,
    KIND_PLAYBACK,
    KIND_FONT,
    KIND_HEIGHTS,
    KIND_TUBES,
    KIND_LAYERS,
    KIND_FAMILY, // The clips of one root. It has the root's key, though the root may not exist.
    KIND_COUNT,
} entry_kind;
_Static_assert(KIND_LIGHT == (entry_kind)SCENE_LIGHTS, "the kinds start with those of scene_table");

typedef struct kind_facts {
    const char *noun; // With its article.
    opcode set_by;
    uint32_t limit; // Zero for none.
    size_t derived_size;
} kind_facts;

extern const kind_facts entry_kinds[KIND_COUNT];

// What a scene has one of.
typedef struct settings {
    bool has_camera;
    dio_camera camera;
    dio_environment environment;
    dio_effects effects;
    dio_cursor cursor;
    double time;
    uint64_t cuts;
    bool changes_3d; // Something other than layers and fonts was applied since the last evaluation.
} settings;

settings initial_settings(void);

// What evaluation keeps for a slot starts with this.
typedef struct derived {
    const void *animated; // The record with playbacks applied, while any drives it.
    uint32_t tween;       // Its index in the interpolator plus 1, while it is between ticks.
} derived;

// The resources whose replacement changes an instance.
typedef enum use_kind {
    USE_MESH,
    USE_BLEND_MESH,
    USE_SKIN,
    USE_COUNT,
} use_kind;

// A link in the list of a resource's uses. A use is numbered 1 + slot * USE_COUNT + its kind.
typedef struct use_link {
    entry_ref resource;
    uint32_t next, previous;
} use_link;

typedef struct resource_state {
    derived common;
    uint32_t first_use;
    uint32_t joints_present;    // Of a skin, when it was last looked at.
    struct mesh_bounds *bounds; // Of a mesh, once an instance has shown it.
} resource_state;

typedef struct instance_state {
    derived common;
    affine world;      // What it carries follows this, even where a skin gives `shown` another.
    uint64_t moved_at; // The evaluation in which `world` last changed.
    uint32_t next_queued;
    bool hidden;
    bool is_joint;
    bool is_skinned;
    scene_instance shown;
    ARRAY(float) pose; // Its joint matrices, then its morph weights.
    use_link uses[USE_COUNT];
} instance_state;

typedef struct light_state {
    derived common;
    scene_light shown;
} light_state;

typedef struct texture_state {
    derived common;
    scene_patch *first_patch, *last_patch;
    size_t patch_bytes;
} texture_state;

typedef struct tubes_state {
    derived common;
    ARRAY(scene_column) columns;
    uint32_t row_count;
} tubes_state;

// Of a shader or a buffer: what was made from its record, as of the last batch.
typedef struct made_state {
    derived common;
    const void *record; // The blob that it was made from.
    const void *made;   // A blob: the program, or the buffer's bytes, which are never shared.
    size_t changed_from, changed_to;
    bool is_blank; // The buffer is all zeros, and its bytes have not been touched.
} made_state;

// The layers of all lists, in the order in which they are drawn.
typedef struct layer_plan {
    ARRAY(scene_layer) layers;
    ARRAY(uint64_t) inputs;
} layer_plan;

struct scene {
    table tables[KIND_COUNT];
    id_map ids;      // To entry refs.
    id_map families; // The same, for the keys of clips' roots.
    settings settings;
    layer_plan plan;
    struct shader_compiler *compiler; // NULL until a shader is compiled.
    uint64_t serial;                  // Of the newest entry.
    uint64_t revision;

    uint64_t evaluation; // Counts them.
    uint64_t last_3d_evaluation;
    uint64_t evaluated_revision, evaluated_serial;
    struct animator *animator;    // NULL until something is played.
    struct interpolator *between; // NULL unless the scene is shown live.
    dio_camera camera;            // In world space.
    // The instances of each depth that wait for their world transform, as slots plus 1.
    struct {
        uint32_t first, last;
    } queues[LIMIT_PARENT_DEPTH + 1];
};

static inline entry_ref ref_of(entry_kind kind, uint32_t slot) {
    return (kind + 1U) << SLOT_BITS | slot;
}

// For none, this equals no kind.
static inline entry_kind ref_kind(entry_ref ref) {
    return (entry_kind)((ref >> SLOT_BITS) - 1);
}

static inline uint32_t ref_slot(entry_ref ref) {
    return ref & ((1U << SLOT_BITS) - 1);
}

static inline uint32_t slot_or_none(entry_ref ref) {
    return ref ? ref_slot(ref) : SCENE_NONE;
}

static inline entry_ref ref_in(const id_map *ids, uint64_t id) {
    uint32_t found = id ? id_map_get(ids, id) : ID_MAP_ABSENT;
    return found == ID_MAP_ABSENT ? 0 : found;
}

static inline entry_ref find_entry(const scene *state, uint64_t id) {
    return ref_in(&state->ids, id);
}

// The ref must name something.
static inline const table *table_of(const scene *state, entry_ref ref) {
    if (ref_kind(ref) >= KIND_COUNT) {
        __builtin_unreachable();
    }
    return &state->tables[ref_kind(ref)];
}

static inline const entry *entry_at(const scene *state, entry_ref ref) {
    return &table_of(state, ref)->entries[ref_slot(ref)];
}

static inline entry *edit_entry(scene *state, entry_ref ref) {
    return table_edit((table *)table_of(state, ref), ref_slot(ref));
}

static inline void *derived_at(const scene *state, entry_ref ref) {
    const table *slots = table_of(state, ref);
    return slots->derived + ref_slot(ref) * slots->derived_size;
}

// The stored record; NULL unless the id names an entry of that kind.
static inline const void *find_record(const scene *state, uint64_t id, entry_kind kind) {
    entry_ref ref = find_entry(state, id);
    return ref_kind(ref) == kind ? entry_at(state, ref)->record : NULL;
}

// NULL unless the key names an instance.
static inline instance_state *find_instance_state(const scene *state, dio_key key) {
    entry_ref ref = find_entry(state, key);
    return ref_kind(ref) == KIND_INSTANCE ? derived_at(state, ref) : NULL;
}

// The entry's record with playbacks applied. See stored_instance for an instance's transform.
static inline const void *current_record(const scene *state, entry_ref ref) {
    const derived *common = derived_at(state, ref);
    return common->animated ? common->animated : entry_at(state, ref)->record;
}

static inline void make_pending(scene *state, entry_ref ref, bool rewritten) {
    table_make_pending(&state->tables[ref_kind(ref)], ref_slot(ref), rewritten);
}

// An instance's record with its moves applied.
dio_instance stored_instance(const entry *instance);

// Takes a camera out of a parent that has this world transform.
void camera_leave_parent(dio_camera *camera, const affine *parent);
