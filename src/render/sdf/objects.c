#include "render/sdf/objects.h"

#include <string.h>

#include "portable/ready.h"

void sdf_free(sdf_objects *objects) {
    gpu_buffer_free(objects->context->device, objects->surfaces);
    gpu_buffer_free(objects->context->device, objects->ray_surfaces);
    ARRAY_FREE(objects->all);
    ARRAY_FREE(objects->disturbed);
    ARRAY_FREE(objects->grid);
    id_map_free(&objects->by_slot);
}

static bool disturb(sdf_objects *objects, const sdf_object *object) {
    return !object->casts_shadow ||
           ARRAY_PUSH(objects->disturbed, box_transform(object->own_bounds, &object->world));
}

static void remove_object(sdf_objects *objects, uint32_t index) {
    sdf_object *gap = &objects->all.at[index];
    uint32_t slot = gap->slot;
    *gap = objects->all.at[--objects->all.count];
    id_map_put(&objects->by_slot, gap->slot + 1ULL, index);
    id_map_remove(&objects->by_slot, slot + 1ULL);
    objects->is_sorted = false;
}

static bool can_be_marched(const scene_instance *shown) {
    if (!shown || !shown->has_sdf || !shown->visible) {
        return false;
    }
    affine inverse = affine_inverse(&shown->world);
    return affine_determinant(&shown->world) != 0 && affine_is_finite(&inverse);
}

static sdf_object describe(const scene *source, uint32_t slot, const client_programs *programs) {
    const scene_instance *shown = scene_instance_at(source, slot);
    const dio_instance *record = scene_instance_record(source, slot);
    sdf_object object = {
        .world = shown->world,
        .earlier_world = shown->world,
        .own_bounds = sdf_bounds(record),
        .tint = vec3_from(record->tint),
        .glow = record->glow,
        .key = shown->key,
        .slot = slot,
        .shader = scene_slot_of(source, record->sdf.id),
        .material = material_index(shown->material),
        .label = shown->label,
        .most_steps = record->sdf_steps,
        .casts_shadow = shown->casts_shadow,
    };
    memcpy(&object.parameters, record->sdf_parameters, sizeof object.parameters);
    object.program = programs->by_slot.at[object.shader];
    return object;
}

static bool sync_instance(sdf_objects *objects, const scene *source, uint32_t slot,
                          const client_programs *programs) {
    uint32_t index = id_map_get(&objects->by_slot, slot + 1ULL);
    sdf_object *kept = index == ID_MAP_ABSENT ? NULL : &objects->all.at[index];
    if (kept && !disturb(objects, kept)) {
        return false;
    }
    if (!can_be_marched(scene_instance_at(source, slot))) {
        if (kept) {
            remove_object(objects, index);
        }
        return true;
    }
    sdf_object object = describe(source, slot, programs);
    objects->is_sorted &= kept && kept->shader == object.shader;
    if (kept) {
        object.earlier_world = kept->key == object.key ? kept->world : object.world;
        *kept = object;
    }
    return disturb(objects, &object) &&
           (kept || (id_map_put(&objects->by_slot, slot + 1ULL, (uint32_t)objects->all.count) &&
                     ARRAY_PUSH(objects->all, object)));
}

bool sdf_sync(sdf_objects *objects, const scene *source, const client_programs *programs) {
    bool time_moved = objects->time != scene_time(source);
    objects->time = scene_time(source);
    for (size_t i = 0; i < objects->all.count; i++) {
        sdf_object *object = &objects->all.at[i];
        const shader_program *program = programs->by_slot.at[object->shader];
        bool changed = program != object->program || (time_moved && program->reads_time);
        object->program = program;
        object->earlier_world = object->world;
        if (changed && !disturb(objects, object)) {
            return false;
        }
    }
    scene_changes changes = scene_changed(source, SCENE_INSTANCES);
    for (size_t i = 0; programs->by_slot.count > 0 && i < changes.count; i++) {
        if (!sync_instance(objects, source, changes.slots[i], programs)) {
            return false;
        }
    }
    return true;
}

static int compare_objects(const void *left, const void *right) {
    const sdf_object *a = left;
    const sdf_object *b = right;
    return a->shader != b->shader ? (a->shader > b->shader) - (a->shader < b->shader)
                                  : (a->slot > b->slot) - (a->slot < b->slot);
}

item_table sdf_prepare(sdf_objects *objects, const item_table *items) {
    if (!objects->is_sorted) {
        qsort(objects->all.at, objects->all.count, sizeof(sdf_object), compare_objects);
        for (uint32_t i = 0; i < objects->all.count; i++) {
            id_map_put(&objects->by_slot, objects->all.at[i].slot + 1ULL, i);
        }
        objects->is_sorted = true;
    }
    item_table whole = *items;
    whole.flags |= ITEM_VISIBLE;
    for (size_t i = 0; i < objects->all.count; i++) {
        const sdf_object *object = &objects->all.at[i];
        box bounds = box_transform(object->own_bounds, &object->world);
        whole.bounds = box_union(whole.bounds, bounds);
        if (object->casts_shadow) {
            whole.caster_bounds = box_union(whole.caster_bounds, bounds);
        }
    }
    return whole;
}

uint32_t sdf_material_features(const sdf_objects *objects) {
    uint32_t features = 0;
    for (size_t i = 0; i < objects->all.count; i++) {
        features |= materials_packed(objects->materials, objects->all.at[i].material)->factors.uses;
    }
    return features;
}

item_source sdf_source(const sdf_objects *objects, const Sample *sample) {
    const sdf_object *object = &objects->all.at[sample->item - READY_ITEM];
    return (item_source){object->key, object->label, .first_primitive = sample->primitive};
}
