#include "render/shade/debug.h"

bool debug_make_see_through(gpu *device, const item_table *items, item_table *see_through) {
    *see_through = *items;
    if (items->count == 0) {
        return true;
    }
    gpu_scratch copy = gpu_scratch_new(device, items->count * sizeof(ItemExtent));
    ItemExtent *extents = copy.data;
    if (!extents) {
        return false;
    }
    for (uint32_t i = 0; i < items->count; i++) {
        ItemExtent extent = items->host_extents[i];
        extent.flags = (extent.flags & ~(uint32_t)ITEM_MASKED) | ITEM_SEE_THROUGH;
        extents[i] = extent;
    }
    see_through->extents = copy.address;
    see_through->host_extents = extents;
    see_through->flags |= ITEM_SEE_THROUGH;
    return true;
}

DebugView debug_view_of(dio_debug_view view, const item_table *items, dvec3 eye, vec3 forward) {
    box bounds = items->bounds;
    dvec3 half = box_half_size(bounds);
    dvec3 along = {forward.x, forward.y, forward.z};
    double middle = dvec3_dot(dvec3_sub(box_centre(bounds), eye), along);
    double reach = fabs(half.x * along.x) + fabs(half.y * along.y) + fabs(half.z * along.z);
    return (DebugView){
        .extents = items->extents,
        .view = view,
        .nearest = (float)MAX(middle - reach, 0),
        .farthest = (float)(middle + reach),
    };
}
