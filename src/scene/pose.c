#include "scene/pose.h"

#include "scene/mesh_bounds.h"

enum {
    JOINT_FLOATS = 12
};

static mesh_bounds **bounds_of(const scene *state, uint32_t mesh) {
    return &((resource_state *)derived_at(state, ref_of(KIND_MESH, mesh)))->bounds;
}

static bool measure(const scene *state, uint32_t mesh) {
    mesh_bounds **bounds = bounds_of(state, mesh);
    *bounds = *bounds ? *bounds : mesh_bounds_new(scene_mesh_at(state, mesh));
    return *bounds;
}

static box box_add_scaled(box sum, box term, double factor) {
    dvec3 a = dvec3_scale(term.low, factor);
    dvec3 b = dvec3_scale(term.high, factor);
    return (box){dvec3_add(sum.low, dvec3_min(a, b)), dvec3_add(sum.high, dvec3_max(a, b))};
}

// A skinned vertex is a weighted mean of where each of its joints would put it, so it stays inside
// any convex shape that holds the joints' boxes.
void pose_visit_boxes(const scene *state, const scene_instance *shown, box_visitor *visit,
                      void *context) {
    const mesh_bounds *bounds = *bounds_of(state, shown->mesh);
    box offsets = {{0, 0, 0}, {0, 0, 0}};
    for (uint32_t i = 0; i < shown->morph_count; i++) {
        offsets = box_add_scaled(offsets, bounds->morphs.at[i], shown->morph_weights[i]);
    }
    if (shown->blend_mesh != SCENE_NONE) {
        offsets =
            box_add_scaled(offsets, (*bounds_of(state, shown->blend_mesh))->whole, shown->blend);
    }
    double kept = 1 - (double)shown->blend;
    box unskinned = shown->joint_count ? bounds->unskinned : bounds->whole;
    if (!box_is_empty(unskinned)) {
        visit(context, box_add_scaled(offsets, unskinned, kept), NULL);
    }
    for (size_t i = 0; shown->joint_count && i < bounds->joints.count; i++) {
        if (box_is_empty(bounds->joints.at[i])) {
            continue;
        }
        affine joint = AFFINE_IDENTITY;
        if (i < shown->joint_count) {
            const float *matrix = shown->joints[i];
            joint = (affine){vec3_from(matrix), vec3_from(matrix + 3), vec3_from(matrix + 6),
                             dvec3_widen(vec3_from(matrix + 9))};
        }
        visit(context, box_add_scaled(offsets, bounds->joints.at[i], kept), &joint);
    }
}

static void include_box(void *context, box bounds, const affine *transform) {
    box *sum = context;
    *sum = box_union(*sum, transform ? box_transform(bounds, transform) : bounds);
}

// From the mesh's space to the world, by one joint. False if the joint does not exist.
static bool follow_joint(const scene *state, const dio_skin_data *skin, size_t joint,
                         affine *world) {
    instance_state *bone = find_instance_state(state, skin->joints[joint]);
    if (!bone) {
        return false;
    }
    bone->is_joint = true;
    *world = bone->world;
    if (skin->inverse_binds) {
        affine inverse_bind = affine_from_matrix(skin->inverse_binds + 16 * joint);
        *world = affine_multiply(&bone->world, &inverse_bind);
    }
    return true;
}

// The space that a skinned instance is posed in. Where every vertex follows joints, the instance's
// own transform plays no part: it could be singular, or so far from them that floats would fail.
// The space then sits at the first joint, with that joint's size and handedness.
static affine choose_space(const scene *state, const instance_state *instance,
                           const dio_skin_data *skin, const resource_state *skin_state) {
    const mesh_bounds *bounds = *bounds_of(state, instance->shown.mesh);
    bool all_follow = box_is_empty(bounds->unskinned) &&
                      bounds->joints.count <= skin->joint_count &&
                      skin_state->joints_present == skin->joint_count;
    if (!all_follow && affine_determinant(&instance->world) != 0) {
        return instance->world;
    }
    affine first = instance->world;
    follow_joint(state, skin, 0, &first);
    float size = (float)cbrt(affine_determinant(&first));
    size = isnormal(size) ? size : 1;
    return (affine){{size, 0, 0}, {0, fabsf(size), 0}, {0, 0, fabsf(size)}, first.origin};
}

// False if a matrix overflowed.
static bool pose_joints(const scene *state, instance_state *instance, entry_ref skin_ref) {
    const dio_skin_data *skin = entry_at(state, skin_ref)->record;
    affine space = choose_space(state, instance, skin, derived_at(state, skin_ref));
    affine into_space = affine_inverse(&space);
    into_space.origin = (dvec3){0, 0, 0};
    bool is_finite = true;
    for (size_t i = 0; i < skin->joint_count; i++) {
        affine joint = AFFINE_IDENTITY;
        if (follow_joint(state, skin, i, &joint)) {
            joint.origin = dvec3_sub(joint.origin, space.origin);
            joint = affine_multiply(&into_space, &joint);
        }
        const vec3 columns[] = {joint.x, joint.y, joint.z, vec3_narrow(joint.origin)};
        memcpy(instance->pose.at + JOINT_FLOATS * i, columns, sizeof columns);
        joint.origin = dvec3_widen(columns[3]);
        is_finite = is_finite && affine_is_finite(&joint);
    }
    instance->shown.world = is_finite ? space : instance->world;
    return is_finite;
}

bool pose_instance(scene *state, entry_ref ref) {
    instance_state *instance = derived_at(state, ref);
    scene_instance *shown = &instance->shown;
    const dio_instance *record = current_record(state, ref);
    entry_ref skin = instance->is_skinned ? instance->uses[USE_SKIN].resource : 0;
    size_t joint_count =
        skin ? ((const dio_skin_data *)entry_at(state, skin)->record)->joint_count : 0;
    uint32_t morph_count = MIN(record->morph_count, scene_mesh_at(state, shown->mesh)->morph_count);
    size_t floats = JOINT_FLOATS * joint_count + morph_count;
    if (!measure(state, shown->mesh) ||
        (shown->blend_mesh != SCENE_NONE && !measure(state, shown->blend_mesh)) ||
        !ARRAY_RESERVE(instance->pose, floats)) {
        return false;
    }
    bool has_joints = skin && pose_joints(state, instance, skin);
    shown->joint_count = has_joints ? (uint32_t)joint_count : 0;
    shown->joints = has_joints ? (const void *)instance->pose.at : NULL;
    shown->morph_count = morph_count;
    shown->morph_weights = morph_count ? memcpy(instance->pose.at + JOINT_FLOATS * joint_count,
                                                record->morph_weights, morph_count * sizeof(float))
                                       : NULL;
    shown->bounds = BOX_EMPTY;
    pose_visit_boxes(state, shown, include_box, &shown->bounds);
    shown->bounds = box_widen(shown->bounds, fabsf(shown->swell));
    return true;
}
