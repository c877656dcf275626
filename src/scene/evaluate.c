// Turns what is pending into what is shown: resources, then animation, then the hierarchy from its
// roots down, then poses, lights and the camera.
#include "scene/animation.h"
#include "scene/interpolation.h"
#include "scene/layer_plan.h"
#include "scene/mesh_bounds.h"
#include "scene/pose.h"

typedef struct evaluation {
    scene *state;
    table *instances;
    uint32_t deepest_queue;
    bool joints_moved;
} evaluation;

static entry_ref user_of(uint32_t use) {
    return ref_of(KIND_INSTANCE, (use - 1) / USE_COUNT);
}

static use_link *link_of(const scene *state, uint32_t use) {
    return &((instance_state *)derived_at(state, user_of(use)))->uses[(use - 1) % USE_COUNT];
}

static uint32_t *first_use_of(const scene *state, entry_ref resource) {
    return &((resource_state *)derived_at(state, resource))->first_use;
}

static entry_ref set_use(scene *state, uint32_t slot, use_kind kind, uint64_t id) {
    uint32_t use = 1 + slot * USE_COUNT + kind;
    use_link *link = link_of(state, use);
    entry_ref resource = find_entry(state, id);
    if (resource == link->resource) {
        return resource;
    }
    if (link->next) {
        link_of(state, link->next)->previous = link->previous;
    }
    if (link->previous) {
        link_of(state, link->previous)->next = link->next;
    } else if (link->resource) {
        *first_use_of(state, link->resource) = link->next;
    }
    *link = (use_link){resource, resource ? *first_use_of(state, resource) : 0, 0};
    if (link->next) {
        link_of(state, link->next)->previous = use;
    }
    if (resource) {
        *first_use_of(state, resource) = use;
    }
    return resource;
}

static void rewrite_users(scene *state, entry_kind kind) {
    const slot_list *pending = &state->tables[kind].lists[LIST_PENDING];
    for (uint32_t i = 0; i < pending->count; i++) {
        resource_state *resource = derived_at(state, ref_of(kind, pending->at[i]));
        mesh_bounds_free(resource->bounds);
        resource->bounds = NULL;
        for (uint32_t use = resource->first_use; use; use = link_of(state, use)->next) {
            make_pending(state, user_of(use), true);
        }
    }
}

// Padding that differs only makes a plain instance take the slower way.
static bool is_plain(const dio_instance *record) {
    size_t start = offsetof(dio_instance, facing);
    size_t end = offsetof(dio_instance, style) + sizeof record->style;
    return memcmp((const char *)record + start, (const char *)&instance_defaults + start,
                  end - start) == 0 &&
           record->glow == 0;
}

// Reads all of an instance's record but its transform. A freed slot gives up what it had.
static void read_instance(evaluation *work, uint32_t slot) {
    scene *state = work->state;
    entry_ref ref = ref_of(KIND_INSTANCE, slot);
    instance_state *instance = derived_at(state, ref);
    dio_key key = entry_at(state, ref)->id;
    const dio_instance *record = key ? current_record(state, ref) : &instance_defaults;
    dio_instance between;
    if (instance->common.tween && !instance->common.animated) {
        between = *record;
        interpolate_instance(state, ref, &between);
        record = &between;
    }
    uint32_t mesh = slot_or_none(set_use(state, slot, USE_MESH, record->mesh.id));
    uint32_t blend_mesh = slot_or_none(set_use(state, slot, USE_BLEND_MESH, record->blend_mesh.id));
    entry_ref skin = set_use(state, slot, USE_SKIN, record->skin.id);
    const dio_mesh_data *data = scene_mesh_at(state, mesh);
    const dio_mesh_data *other = scene_mesh_at(state, blend_mesh);
    bool blends = data && other && data->vertex_count == other->vertex_count;
    if (key != instance->shown.key) {
        work->joints_moved |= instance->is_joint;
        instance->is_joint = false;
        instance->moved_at = state->evaluation;
        ARRAY_FREE(instance->pose);
    }
    instance->hidden = record->hidden;
    instance->is_skinned = skin && data && data->joints;
    instance->shown = (scene_instance){
        .world = instance->world,
        .bounds = BOX_EMPTY,
        .key = key,
        .label = record->label,
        .mesh = mesh,
        .material = scene_slot_of(state, record->material.id),
        .blend_mesh = blends ? blend_mesh : SCENE_NONE,
        .blend = blends ? record->blend : 0,
        .splats = scene_slot_of(state, record->splats.id),
        .flame = scene_slot_of(state, record->flame.id),
        .volume = scene_slot_of(state, record->volume.id),
        .splat_cutoff = record->splat_cutoff,
        .visible = instance->shown.visible,
        .swell = record->swell,
        .casts_shadow = !record->no_shadow,
        .is_plain = is_plain(record),
        .has_pieces = record->height_field.id || record->tubes.id,
        .has_sdf = record->sdf.id != 0,
    };
    work->joints_moved |= instance->is_skinned; // Its skin may not have been looked at yet.
    table_list(work->instances, LIST_POSING, slot);
    table_list(work->instances, LIST_CHANGED, slot);
}

static void enqueue(evaluation *work, uint32_t slot) {
    if (work->instances->marks[slot] & MARK_QUEUED) {
        return;
    }
    scene *state = work->state;
    instance_state *instances = (instance_state *)work->instances->derived;
    uint32_t depth = work->instances->entries[slot].depth;
    work->instances->marks[slot] |= MARK_QUEUED;
    work->deepest_queue = MAX(work->deepest_queue, depth);
    instances[slot].next_queued = 0;
    if (state->queues[depth].first) {
        instances[state->queues[depth].last - 1].next_queued = slot + 1;
    } else {
        state->queues[depth].first = slot + 1;
    }
    state->queues[depth].last = slot + 1;
}

static affine local_transform(const dio_transform *parts, const dio_instance *animated) {
    return animated ? affine_from_parts(animated->position, animated->rotation, animated->scale)
                    : affine_from_parts(parts->position, parts->rotation, parts->scale);
}

// Its parent must have been placed. What it carries is queued if that has to follow.
static void place_instance(evaluation *work, uint32_t slot) {
    scene *state = work->state;
    const entry *stored = &work->instances->entries[slot];
    instance_state *instance = (instance_state *)work->instances->derived + slot;
    const dio_transform *parts = instance->common.tween
                                     ? interpolated_placement(state, ref_of(KIND_INSTANCE, slot))
                                     : &stored->placement;
    affine world = local_transform(parts, instance->common.animated);
    bool visible = !instance->hidden;
    if (stored->parent) {
        const instance_state *parent = derived_at(state, stored->parent);
        world = affine_multiply(&parent->world, &world);
        visible = visible && parent->shown.visible;
    }
    if (!affine_is_finite(&world)) { // Scales that multiply down a chain can overflow.
        world = AFFINE_IDENTITY;
        visible = false;
    }
    if (visible == instance->shown.visible && affine_equal(&world, &instance->world)) {
        return;
    }
    instance->world = instance->shown.world = world;
    instance->shown.visible = visible;
    instance->moved_at = state->evaluation;
    work->joints_moved |= instance->is_joint;
    table_list(work->instances, LIST_CHANGED, slot);
    if (instance->is_skinned) {
        table_list(work->instances, LIST_POSING, slot);
    }
    for (entry_ref child = stored->first_child; child; child = entry_at(state, child)->next) {
        if (ref_kind(child) == KIND_INSTANCE) {
            enqueue(work, ref_slot(child));
        } else {
            make_pending(state, child, false);
        }
    }
}

static void place_instances(evaluation *work) {
    table *instances = work->instances;
    const slot_list *pending = &instances->lists[LIST_PENDING];
    for (uint32_t i = 0; i < pending->count; i++) {
        uint32_t slot = pending->at[i];
        if (instances->marks[slot] & MARK_REWRITTEN) {
            read_instance(work, slot);
        }
        if (instances->entries[slot].parent) {
            enqueue(work, slot);
        } else if (instances->entries[slot].id) {
            place_instance(work, slot);
        }
    }
    for (uint32_t depth = 1; depth <= work->deepest_queue; depth++) {
        for (uint32_t *first = &work->state->queues[depth].first; *first;) {
            uint32_t slot = *first - 1;
            *first = ((instance_state *)instances->derived)[slot].next_queued;
            instances->marks[slot] &= ~MARK_QUEUED;
            place_instance(work, slot);
        }
    }
}

// Lists the instances that follow a skin for posing, if any of its joints moved, came or went.
static void review_skin(scene *state, entry_ref ref) {
    resource_state *skin = derived_at(state, ref);
    const dio_skin_data *data = entry_at(state, ref)->record;
    if (!skin->first_use) {
        return;
    }
    uint32_t present = 0;
    bool moved = false;
    for (uint32_t i = 0; i < data->joint_count; i++) {
        const instance_state *joint = find_instance_state(state, data->joints[i]);
        present += joint != NULL;
        moved = moved || (joint && joint->moved_at == state->evaluation);
    }
    if (moved || present != skin->joints_present) {
        for (uint32_t use = skin->first_use; use; use = link_of(state, use)->next) {
            table_list(&state->tables[KIND_INSTANCE], LIST_POSING, ref_slot(user_of(use)));
        }
    }
    skin->joints_present = present;
}

static bool pose_instances(const evaluation *work) {
    scene *state = work->state;
    if (work->joints_moved || state->evaluated_serial != state->serial) {
        for (uint32_t slot = 0; slot < state->tables[KIND_SKIN].count.slots; slot++) {
            review_skin(state, ref_of(KIND_SKIN, slot));
        }
        state->evaluated_serial = state->serial;
    }
    const slot_list *posing = &work->instances->lists[LIST_POSING];
    for (uint32_t i = 0; i < posing->count; i++) {
        entry_ref ref = ref_of(KIND_INSTANCE, posing->at[i]);
        const instance_state *instance = derived_at(state, ref);
        if (instance->shown.mesh != SCENE_NONE && !pose_instance(state, ref)) {
            return false;
        }
        table_list(work->instances, LIST_CHANGED, posing->at[i]);
    }
    table_clear_list(work->instances, LIST_POSING);
    return true;
}

static void place_light(const scene *state, entry_ref ref) {
    scene_light *shown = &((light_state *)derived_at(state, ref))->shown;
    dio_light light = *(const dio_light *)current_record(state, ref);
    if (!((const derived *)derived_at(state, ref))->animated) {
        interpolate_light(state, ref, &light);
    }
    const instance_state *parent = find_instance_state(state, light.parent);
    affine world = parent ? parent->world : AFFINE_IDENTITY;
    dvec3 position = affine_point(&world, dvec3_from(light.position));
    dvec3 along = affine_direction(&world, dvec3_widen(vec3_from(light.direction)));
    vec3 direction =
        dvec3_length(along) > 0 ? vec3_narrow(dvec3_normalize(along)) : (vec3){0, 0, -1};
    memcpy(light.position, &position, sizeof light.position);
    memcpy(light.direction, &direction, sizeof light.direction);
    light.parent = 0;
    bool is_finite = isfinite(position.x + position.y + position.z);
    *shown = (scene_light){light, is_finite && (!parent || parent->shown.visible)};
}

static void publish_pending(scene *state) {
    for (entry_kind kind = 0; kind < KIND_COUNT; kind++) {
        table *slots = &state->tables[kind];
        const slot_list *pending = &slots->lists[LIST_PENDING];
        for (uint32_t i = 0; kind != KIND_INSTANCE && i < pending->count; i++) {
            table_list(slots, LIST_CHANGED, pending->at[i]);
            if (kind == KIND_LIGHT && slots->entries[pending->at[i]].id) {
                place_light(state, ref_of(kind, pending->at[i]));
            }
        }
        table_clear_list(slots, LIST_PENDING);
    }
}

static bool evaluate(scene *state, const double *now) {
    state->settings.changes_3d |= interpolation_seek(state, now);
    if (!state->settings.changes_3d && state->evaluated_revision == state->revision) {
        return true;
    }
    state->evaluated_revision = UINT64_MAX; // So that a failure is tried again.
    rewrite_users(state, KIND_MESH);
    rewrite_users(state, KIND_SKIN);
    dio_camera camera = state->settings.camera;
    interpolate_camera(state, &camera);
    if (!animate(state, &camera)) {
        return false;
    }
    state->evaluation++;
    evaluation work = {.state = state, .instances = &state->tables[KIND_INSTANCE]};
    place_instances(&work);
    layer_plan_spread_changes(state);
    publish_pending(state);
    scene_resolve_camera(state, &camera);
    state->camera = camera;
    if (!pose_instances(&work)) {
        return false;
    }
    state->evaluated_revision = state->revision;
    if (state->settings.changes_3d) {
        state->last_3d_evaluation = state->evaluation;
    }
    state->settings.changes_3d = false;
    return true;
}

bool scene_evaluate(scene *state) {
    return evaluate(state, NULL);
}

bool scene_evaluate_at(scene *state, double now) {
    return evaluate(state, &now);
}
