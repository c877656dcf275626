// Culls each item, picks its level of detail, and numbers its clusters within the workgroup.
#version 460
#extension GL_GOOGLE_include_directive : require
#include "render/visibility/hardware/in_view.glsl"
#include "render/visibility/hardware/prefix_sum.glsl"

layout(local_size_x = WORK_GROUP) in;

Level choose_level(uint index) {
    const Level none = Level(0, 0, 0.0);
    ItemExtent extent = WorkExtents(WORK.extents).at[index];
    bool for_shadow = WORK.for_shadow != 0;
    uint needed = ITEM_VISIBLE | (for_shadow ? ITEM_CASTS_SHADOW : 0);
    uint refused = for_shadow ? ITEM_LINES | ITEM_POINTS : 0;
    if ((extent.flags & (needed | refused)) != needed) {
        return none;
    }
    View view = WORK.view;
    Item item = WorkItems(WORK.items).at[index];
    ItemToClip to_clip = item_to_clip(view, item);
    if (!is_in_area(volume_bounds(view, to_clip, item_volume(extent), item_margin(extent)))) {
        return none;
    }
    WorkShapes shape = WorkShapes(extent.shape);
    uint level = shape_level(shape.at[0], item_allowed_error(view, item, to_clip, extent));
    return shape.at[0].levels[level];
}

void main() {
    uint group = gl_WorkGroupID.y * gl_NumWorkGroups.x + gl_WorkGroupID.x;
    if (group >= item_group_count()) {
        return;
    }
    uint index = group * WORK_GROUP + gl_LocalInvocationIndex;
    Level level = index < WORK.item_count ? choose_level(index) : Level(0, 0, 0.0);
    uint end = inclusive_sum(level.cluster_count);
    ItemChoices(WORK.choices).at[index] = ItemChoice(level.first_cluster, end);
    if (gl_LocalInvocationIndex == WORK_GROUP - 1) {
        Numbers(WORK.group_ends).at[group] = end;
    }
}
