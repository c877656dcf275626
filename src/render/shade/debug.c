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

DebugView debug_view_of(dio_debug_view view, const item_table *items, const viewpoint *place) {
    box seen = viewpoint_bounds(place, items->bounds);
    return (DebugView){
        .extents = items->extents,
        .view = view,
        .nearest = (float)MAX(seen.low.z, 0),
        .farthest = (float)seen.high.z,
    };
}
