// Culls the numbered clusters, and lists those that the phase draws.
#version 460
#extension GL_GOOGLE_include_directive : require
#include "render/visibility/hardware/in_view.glsl"

layout(local_size_x = WORK_GROUP) in;

BUFFER(Clusters, Cluster, 4);
BUFFER(BoundsOfClusters, ClusterBounds, 4);

// The item that a cluster number falls in, and the index of that cluster in its mesh.
uvec2 find_cluster(uint number) {
    Numbers ends = Numbers(WORK.group_ends);
    uint group = 0;
    for (uint high = item_group_count() - 1; group < high;) {
        uint middle = (group + high) / 2;
        bool is_later = ends.at[middle] <= number;
        group = is_later ? middle + 1 : group;
        high = is_later ? high : middle;
    }
    number -= group > 0 ? ends.at[group - 1] : 0;

    ItemChoices choices = ItemChoices(WORK.choices);
    uint item = group * WORK_GROUP;
    uint start = 0;
    for (uint stride = WORK_GROUP / 2; stride > 0; stride /= 2) {
        uint end = choices.at[item + stride - 1].end;
        if (end <= number) {
            item += stride;
            start = end;
        }
    }
    return uvec2(item, choices.at[item].first_cluster + number - start);
}

uint list_of(uint flags) {
    bool for_shadow = WORK.for_shadow != 0;
    if ((flags & ITEM_SEE_THROUGH) != 0) {
        return for_shadow ? LIST_MASKED : LIST_SEE_THROUGH;
    }
    if ((flags & ITEM_MASKED) != 0) {
        return LIST_MASKED;
    }
    return item_is_one_sided(flags, for_shadow) ? LIST_ONE_SIDED : LIST_TWO_SIDED;
}

void append(uint number, uint flags, uint primitive_count) {
    uint list = list_of(flags);
    uint small = primitive_count <= SMALL_CLUSTER_PRIMITIVES ? 1 : 0;
    uint entries = (flags & (ITEM_LINES | ITEM_POINTS)) != 0 ? 2 : 1;
    uint first =
        atomicAdd(COUNTS.draws[draw_index(arguments.phase, list, small)].instances, entries);
    for (uint i = 0; i < entries; i++) {
        Numbers(WORK.lists[list]).at[list_slot(small, first + i)] = 2 * number + i;
    }
}

ScreenBounds bounds_in(View view, Item item, ItemExtent extent, ClusterBounds cluster) {
    return volume_bounds(view, item_to_clip(view, item), cluster_volume(cluster),
                         item_margin(extent));
}

// Only a guess, which the late phase corrects. What is see-through waits for all that may hide it.
bool should_wait(Item item, ItemExtent extent, ClusterBounds cluster) {
    if ((extent.flags & ITEM_SEE_THROUGH) != 0) {
        return true;
    }
    ScreenBounds before = bounds_in(WORK.last_view, item, extent, cluster);
    return before.visible != 0 && is_behind_pyramid(WORK.last_view, before);
}

void cull_early(uint number) {
    uvec2 found = find_cluster(number);
    Item item = WorkItems(WORK.items).at[found.x];
    ItemExtent extent = WorkExtents(WORK.extents).at[found.x];
    ClusterBounds bounds = BoundsOfClusters(extent.cluster_bounds).at[found.y];
    bool faces_away = item_is_one_sided(extent.flags, WORK.for_shadow != 0) &&
                      cluster_faces_away(bounds, item_eye(WORK.view, item));
    if (faces_away || !is_in_area(bounds_in(WORK.view, item, extent, bounds))) {
        Candidates(WORK.candidates).at[number].postponed = 0;
        return;
    }
    Cluster cluster = Clusters(WorkShapes(extent.shape).at[0].clusters).at[found.y];
    bool waits = WORK.two_phases != 0 && should_wait(item, extent, bounds);
    Candidates(WORK.candidates).at[number] = Candidate(
        found.x, waits ? found.y + 1 : 0, cluster.first_primitive, cluster.primitive_count);
    if (!waits) {
        append(number, extent.flags, cluster.primitive_count);
    }
}

void cull_late(uint number) {
    Candidate candidate = Candidates(WORK.candidates).at[number];
    if (candidate.postponed == 0) {
        return;
    }
    Item item = WorkItems(WORK.items).at[candidate.item];
    ItemExtent extent = WorkExtents(WORK.extents).at[candidate.item];
    ClusterBounds bounds = BoundsOfClusters(extent.cluster_bounds).at[candidate.postponed - 1];
    if (!is_behind_pyramid(WORK.view, bounds_in(WORK.view, item, extent, bounds))) {
        append(number, extent.flags, candidate.primitive_count);
    }
}

void main() {
    uint count = COUNTS.clusters;
    uint stride = gl_NumWorkGroups.x * WORK_GROUP;
    for (uint number = gl_GlobalInvocationID.x; number < count; number += stride) {
        if (arguments.phase == PHASE_EARLY) {
            cull_early(number);
        } else {
            cull_late(number);
        }
    }
}
