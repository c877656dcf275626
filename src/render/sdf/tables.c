#include "render/sdf/tables.h"

#include "portable/rays.h"
#include "portable/ready.h"
#include "shader/runtime/interface.h"

static Dio_Object object_in_view(const sdf_objects *objects, uint32_t index, dvec3 eye) {
    const sdf_object *object = &objects->all.at[index];
    const Factors *factors = &materials_packed(objects->materials, object->material)->factors;
    affine inverse = affine_inverse(&object->world);
    return (Dio_Object){
        .local_x = inverse.x,
        .local_y = inverse.y,
        .local_z = inverse.z,
        .local_origin =
            vec3_narrow(affine_direction(&inverse, dvec3_sub(eye, object->world.origin))),
        .half_size = vec3_narrow(object->own_bounds.high),
        .parameters = object->parameters,
        .base_color = {factors->base_color.x, factors->base_color.y, factors->base_color.z},
        .emissive = factors->emissive,
        .metallic = factors->metallic,
        .roughness = factors->roughness,
        .tint = object->tint,
        .glow = object->glow,
        .item = READY_ITEM + index,
        .most_steps = object->most_steps,
        .stops = rays_stopped_by(factors->blend, 0, object->casts_shadow),
    };
}

static ReadyOwner owner_in_view(const sdf_object *object, dvec3 eye) {
    affine now = affine_seen_from(object->world, eye);
    affine before = affine_seen_from(object->earlier_world, eye);
    affine inverse = affine_inverse(&now);
    affine back = affine_multiply(&before, &inverse);
    return (ReadyOwner){back.x,        back.y,          back.z, vec3_narrow(back.origin),
                        object->label, object->material};
}

gpu_address sdf_object_table(const sdf_objects *objects, dvec3 eye) {
    gpu_scratch table =
        gpu_scratch_new(objects->context->device, objects->all.count * sizeof(Dio_Object));
    for (uint32_t i = 0; table.data && i < objects->all.count; i++) {
        ((Dio_Object *)table.data)[i] = object_in_view(objects, i, eye);
    }
    return table.address;
}

gpu_address sdf_owner_table(const sdf_objects *objects, dvec3 eye) {
    gpu_scratch table =
        gpu_scratch_new(objects->context->device, objects->all.count * sizeof(ReadyOwner));
    for (uint32_t i = 0; table.data && i < objects->all.count; i++) {
        ((ReadyOwner *)table.data)[i] = owner_in_view(&objects->all.at[i], eye);
    }
    return table.address;
}
