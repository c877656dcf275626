// Making a scene, freeing it and reading it.
#include <stdlib.h>

#include "scene/animation.h"
#include "scene/columns.h"
#include "scene/interpolation.h"
#include "scene/layer_plan.h"
#include "scene/mesh_bounds.h"
#include "scene/patches.h"
#include "scene/programs.h"
#include "scene/state.h"

const kind_facts entry_kinds[KIND_COUNT] = {
    [KIND_TEXTURE] = {"a texture", OP_SET_TEXTURE, 0, sizeof(texture_state)},
    [KIND_MATERIAL] = {"a material", OP_SET_MATERIAL, 0, sizeof(derived)},
    [KIND_MESH] = {"a mesh", OP_SET_MESH, 0, sizeof(resource_state)},
    [KIND_INSTANCE] = {"an instance", OP_SET_INSTANCE, LIMIT_INSTANCES, sizeof(instance_state)},
    [KIND_LIGHT] = {"a light", OP_SET_LIGHT, LIMIT_LIGHTS, sizeof(light_state)},
    [KIND_STYLES] = {"a table of styles", OP_SET_STYLES, 0, sizeof(derived)},
    [KIND_SPLATS] = {"a cloud of splats", OP_SET_SPLATS, 0, sizeof(derived)},
    [KIND_FLAME] = {"a flame", OP_SET_FLAME, 0, sizeof(derived)},
    [KIND_VOLUME] = {"a volume", OP_SET_VOLUME, 0, sizeof(derived)},
    [KIND_SHADER] = {"a shader", OP_SET_SHADER, 0, sizeof(made_state)},
    [KIND_BUFFER] = {"a buffer", OP_SET_BUFFER, 0, sizeof(made_state)},
    [KIND_PLAN] = {"a plan", OP_SET_PLAN, LIMIT_PLANS, sizeof(derived)},
    [KIND_SKIN] = {"a skin", OP_SET_SKIN, 0, sizeof(resource_state)},
    [KIND_CLIP] = {"a clip", OP_SET_CLIP, 0, sizeof(derived)},
    [KIND_PLAYBACK] = {"a playback", OP_PLAY, 0, sizeof(derived)},
    [KIND_FONT] = {"a font", OP_SET_FONT, 0, sizeof(derived)},
    [KIND_HEIGHTS] = {"a height field", OP_SET_HEIGHT_FIELD, 0, sizeof(derived)},
    [KIND_TUBES] = {"a tube field", OP_SET_TUBES, 0, sizeof(tubes_state)},
    [KIND_LAYERS] = {"a list of layers", OP_SET_LAYERS, LIMIT_LAYERS, sizeof(derived)},
    [KIND_FAMILY] = {.noun = "a root", .derived_size = sizeof(derived)},
};

settings initial_settings(void) {
    settings initial = {
        .camera = camera_defaults,
        .environment = environment_defaults,
        .effects = effects_defaults,
    };
    initial.effects.shadows = initial.effects.aa = initial.effects.ao = true;
    return initial;
}

scene *scene_new(void) {
    scene *state = calloc(1, sizeof *state);
    if (!state) {
        return NULL;
    }
    for (int kind = 0; kind < KIND_COUNT; kind++) {
        state->tables[kind].derived_size = entry_kinds[kind].derived_size;
    }
    state->settings = initial_settings();
    return state;
}

void scene_free(scene *state) {
    if (!state) {
        return;
    }
    animator_free(state->animator);
    interpolator_free(state->between);
    layer_plan_free(&state->plan);
    patches_free_all(state);
    programs_free_all(state);
    columns_free_all(state);
    for (uint32_t slot = 0; slot < state->tables[KIND_INSTANCE].count.slots; slot++) {
        free(((instance_state *)derived_at(state, ref_of(KIND_INSTANCE, slot)))->pose.at);
    }
    for (uint32_t slot = 0; slot < state->tables[KIND_MESH].count.slots; slot++) {
        mesh_bounds_free(((resource_state *)derived_at(state, ref_of(KIND_MESH, slot)))->bounds);
    }
    for (int kind = 0; kind < KIND_COUNT; kind++) {
        table_free(&state->tables[kind]);
    }
    id_map_free(&state->ids);
    id_map_free(&state->families);
    free(state);
}

dio_instance stored_instance(const entry *instance) {
    dio_instance stored = *(const dio_instance *)instance->record;
    memcpy(stored.position, instance->placement.position, sizeof stored.position);
    memcpy(stored.rotation, instance->placement.rotation, sizeof stored.rotation);
    memcpy(stored.scale, instance->placement.scale, sizeof stored.scale);
    return stored;
}

uint64_t scene_revision(const scene *state) {
    return state->revision;
}

uint64_t scene_last_3d_evaluation(const scene *state) {
    return state->last_3d_evaluation;
}

uint64_t scene_cuts(const scene *state) {
    return state->settings.cuts;
}

uint64_t scene_evaluations(const scene *state) {
    return state->evaluation;
}

double scene_time(const scene *state) {
    return interpolated_time(state);
}

double scene_tick_time(const scene *state) {
    return state->settings.time;
}

scene_changes scene_changed(const scene *state, scene_table which) {
    const slot_list *list = &state->tables[which].lists[LIST_CHANGED];
    return (scene_changes){list->at, list->count};
}

void scene_forget_changes(scene *state) {
    programs_forget_changes(state);
    for (int kind = 0; kind < KIND_COUNT; kind++) {
        table_clear_list(&state->tables[kind], LIST_CHANGED);
    }
}

void scene_change_everything(scene *state) {
    for (int kind = 0; kind < KIND_COUNT; kind++) {
        for (uint32_t slot = 0; slot < state->tables[kind].count.slots; slot++) {
            table_list(&state->tables[kind], LIST_CHANGED, slot);
        }
    }
}

uint32_t scene_slot_count(const scene *state, scene_table which) {
    return state->tables[which].count.slots;
}

uint32_t scene_slot_of(const scene *state, uint64_t id) {
    return slot_or_none(find_entry(state, id));
}

static bool is_filled(const scene *state, entry_kind kind, uint32_t slot) {
    return slot < state->tables[kind].count.slots && state->tables[kind].entries[slot].id;
}

static const void *record_at(const scene *state, entry_kind kind, uint32_t slot) {
    return is_filled(state, kind, slot) ? current_record(state, ref_of(kind, slot)) : NULL;
}

const dio_texture_data *scene_texture_at(const scene *state, uint32_t slot) {
    return record_at(state, KIND_TEXTURE, slot);
}

const dio_mesh_data *scene_mesh_at(const scene *state, uint32_t slot) {
    return record_at(state, KIND_MESH, slot);
}

const dio_material_data *scene_material_at(const scene *state, uint32_t slot) {
    return record_at(state, KIND_MATERIAL, slot);
}

const dio_styles_data *scene_styles_at(const scene *state, uint32_t slot) {
    return record_at(state, KIND_STYLES, slot);
}

const dio_splat_data *scene_splats_at(const scene *state, uint32_t slot) {
    return record_at(state, KIND_SPLATS, slot);
}

const dio_flame_data *scene_flame_at(const scene *state, uint32_t slot) {
    return record_at(state, KIND_FLAME, slot);
}

const dio_volume_data *scene_volume_at(const scene *state, uint32_t slot) {
    return record_at(state, KIND_VOLUME, slot);
}

const scene_instance *scene_instance_at(const scene *state, uint32_t slot) {
    if (!is_filled(state, KIND_INSTANCE, slot)) {
        return NULL;
    }
    return &((const instance_state *)derived_at(state, ref_of(KIND_INSTANCE, slot)))->shown;
}

const dio_instance *scene_instance_record(const scene *state, uint32_t slot) {
    return record_at(state, KIND_INSTANCE, slot);
}

const scene_light *scene_light_at(const scene *state, uint32_t slot) {
    if (!is_filled(state, KIND_LIGHT, slot)) {
        return NULL;
    }
    return &((const light_state *)derived_at(state, ref_of(KIND_LIGHT, slot)))->shown;
}

bool scene_camera(const scene *state, dio_camera *camera) {
    if (state->settings.has_camera) {
        *camera = state->camera;
    }
    return state->settings.has_camera;
}

void camera_leave_parent(dio_camera *camera, const affine *parent) {
    const float unscaled[3] = {1, 1, 1};
    dio_transform parts;
    affine_to_parts(parent, parts.position, parts.rotation, parts.scale);
    affine rigid = affine_from_parts(parts.position, parts.rotation, unscaled);
    affine local = affine_from_parts(camera->position, camera->rotation, unscaled);
    affine world = affine_multiply(&rigid, &local);
    world.origin = affine_point(parent, local.origin);
    affine_to_parts(&world, camera->position, camera->rotation, parts.scale);
    camera->parent = 0;
}

bool scene_resolve_camera(const scene *state, dio_camera *camera) {
    const instance_state *parent = find_instance_state(state, camera->parent);
    if (parent) {
        camera_leave_parent(camera, &parent->world);
    }
    return !camera->parent;
}

const dio_environment *scene_environment(const scene *state) {
    return &state->settings.environment;
}

const dio_effects *scene_effects(const scene *state) {
    return &state->settings.effects;
}
