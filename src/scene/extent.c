// The points that a camera has to see in order to see everything.
#include "scene/fields.h"
#include "scene/mesh_bounds.h"
#include "scene/plans.h"
#include "scene/pose.h"
#include "scene/splat_bounds.h"

// Shared among a scene's instances. One whose share cannot pay for its outline gives its box.
enum {
    POINT_BUDGET = 1 << 19
};

typedef struct visitor {
    void (*visit)(void *context, dvec3 corner);
    void *context;
    const affine *world;
} visitor;

static void visit_box(void *context, box bounds, const affine *transform) {
    const visitor *caller = context;
    for (int i = 0; i < 8; i++) {
        dvec3 corner = box_corner(bounds, i);
        corner = transform ? affine_point(transform, corner) : corner;
        caller->visit(caller->context, affine_point(caller->world, corner));
    }
}

static bool is_shadow_material(const scene *state, uint32_t slot) {
    const dio_material_data *material = scene_material_at(state, slot);
    return material && material->blend == DIO_BLEND_SHADOW;
}

static bool is_shadow_catcher(const scene *state, const scene_instance *shown) {
    const dio_mesh_data *mesh = scene_mesh_at(state, shown->mesh);
    if (shown->material != SCENE_NONE || !mesh->parts) {
        return is_shadow_material(state, shown->material);
    }
    for (uint32_t i = 0; i < mesh->part_count; i++) {
        if (!is_shadow_material(state, scene_slot_of(state, mesh->parts[i].material.id))) {
            return false;
        }
    }
    return true;
}

static bool is_deformed(const scene_instance *shown) {
    bool deformed = shown->joint_count || shown->blend > 0;
    for (uint32_t i = 0; i < shown->morph_count; i++) {
        deformed = deformed || shown->morph_weights[i] != 0;
    }
    return deformed;
}

static void visit_mesh(const scene *state, const scene_instance *shown, size_t share,
                       visitor *caller) {
    const dio_mesh_data *mesh = scene_mesh_at(state, shown->mesh);
    mesh_bounds *bounds =
        ((resource_state *)derived_at(state, ref_of(KIND_MESH, shown->mesh)))->bounds;
    bool deformed = is_deformed(shown);
    size_t cost = deformed ? 8 * bounds->joints.count : MIN(mesh->vertex_count, OUTLINE_POINTS);
    if (cost <= share && deformed) {
        pose_visit_boxes(state, shown, visit_box, caller);
    } else if (cost <= share && mesh_bounds_trace_outline(bounds, mesh)) {
        for (size_t i = 0; i < bounds->outline.count; i++) {
            dvec3 point = dvec3_widen(bounds->outline.at[i]);
            caller->visit(caller->context, affine_point(&shown->world, point));
        }
    } else {
        visit_box(caller, shown->bounds, NULL);
    }
}

static void visit_haze(const scene *state, const scene_instance *shown, visitor *caller) {
    const dio_splat_data *splats = scene_splats_at(state, shown->splats);
    const dio_flame_data *flame = scene_flame_at(state, shown->flame);
    const dio_volume_data *volume = scene_volume_at(state, shown->volume);
    if (splats) {
        splats_visit_boxes(splats, visit_box, caller);
    }
    if (flame) {
        dvec3 corner = {flame->size[0] / 2, flame->size[1] / 2, 0};
        visit_box(caller, box_about_origin(corner), NULL);
    }
    if (volume) {
        dvec3 corner = {volume->size[0] / 2, volume->size[1] / 2, volume->size[2] / 2};
        visit_box(caller, box_about_origin(corner), NULL);
    }
}

void scene_visit_extent(const scene *state, void (*visit)(void *context, dvec3 corner),
                        void *context) {
    const table *instances = &state->tables[KIND_INSTANCE];
    for (uint32_t slot = 0; slot < instances->count.slots; slot++) {
        const scene_instance *shown = scene_instance_at(state, slot);
        if (!shown || !shown->visible) {
            continue;
        }
        visitor caller = {visit, context, &shown->world};
        visit_haze(state, shown, &caller);
        if (shown->mesh != SCENE_NONE && !is_shadow_catcher(state, shown)) {
            visit_mesh(state, shown, POINT_BUDGET / instances->count.live, &caller);
        }
        if (shown->has_pieces) {
            fields_visit_boxes(state, scene_instance_record(state, slot), visit_box, &caller);
        }
        if (shown->has_sdf) {
            visit_box(&caller, sdf_bounds(scene_instance_record(state, slot)), NULL);
        }
    }
}
