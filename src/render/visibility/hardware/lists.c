#include "render/visibility/hardware/lists.h"

#include "cull_clusters.comp.h"
#include "cull_items.comp.h"
#include "number_clusters.comp.h"

_Static_assert(CLUSTER_PRIMITIVES < 1 << KEY_PRIMITIVE_BITS, "no primitive's key is 0");

void cluster_lists_free(gpu *device, cluster_lists *lists) {
    gpu_buffer_free(device, lists->counts);
    gpu_buffer_free(device, lists->choices);
    gpu_buffer_free(device, lists->group_ends);
    gpu_buffer_free(device, lists->candidates);
    gpu_buffer_free(device, lists->entries);
}

static bool may_be_used(uint32_t list, uint32_t flags, bool for_shadow) {
    switch (list) {
    case LIST_TWO_SIDED:
        return for_shadow || (flags & (ITEM_TWO_SIDED | ITEM_LINES | ITEM_POINTS));
    case LIST_MASKED:
        return (flags & ITEM_MASKED) || (for_shadow && (flags & ITEM_SEE_THROUGH));
    case LIST_SEE_THROUGH:
        return !for_shadow && (flags & ITEM_SEE_THROUGH);
    default:
        return true;
    }
}

static bool fit(gpu *device, gpu_buffer **buffer, size_t size, gpu_address *place) {
    *place = gpu_buffer_room(device, buffer, size);
    return *place != 0;
}

bool cluster_lists_fit(gpu *device, cluster_lists *lists, const item_table *items, Work *work) {
    size_t groups = divide_up(items->count, WORK_GROUP);
    size_t clusters = MIN(items->cluster_count, (uint64_t)MOST_VIEW_CLUSTERS);
    work->items = items->items;
    work->extents = items->extents;
    work->item_count = items->count;
    work->list_room = (uint32_t)clusters * (items->flags & (ITEM_LINES | ITEM_POINTS) ? 2 : 1);

    size_t list_bytes = work->list_room * sizeof(uint32_t);
    size_t used = 0;
    for (uint32_t list = 0; list < LISTS; list++) {
        used += may_be_used(list, items->flags, work->for_shadow);
    }
    gpu_address entries = 0;
    if (!fit(device, &lists->counts, sizeof(Counts), &work->counts) ||
        !fit(device, &lists->choices, groups * WORK_GROUP * sizeof(ItemChoice), &work->choices) ||
        !fit(device, &lists->group_ends, groups * sizeof(uint32_t), &work->group_ends) ||
        !fit(device, &lists->candidates, clusters * sizeof(Candidate), &work->candidates) ||
        !fit(device, &lists->entries, used * list_bytes, &entries)) {
        return false;
    }
    for (uint32_t list = 0; list < LISTS; list++) {
        if (may_be_used(list, items->flags, work->for_shadow)) {
            work->lists[list] = entries;
            entries += list_bytes;
        }
    }
    return true;
}

void cluster_lists_cull(gpu *device, const cluster_lists *lists, const Work *work, gpu_address copy,
                        uint32_t phase) {
    WorkArguments arguments = {.work = copy, .phase = phase};
    gpu_barrier(device);
    if (phase == PHASE_EARLY) {
        uint32_t groups = divide_up(work->item_count, WORK_GROUP);
        gpu_dispatch(device, GPU_SHADER(cull_items_comp, 0), &arguments, sizeof arguments,
                     MIN(groups, (uint32_t)MOST_GROUPS), divide_up(groups, MOST_GROUPS));
        gpu_barrier(device);
        gpu_dispatch(device, GPU_SHADER(number_clusters_comp, 0), &arguments, sizeof arguments, 1,
                     1);
        gpu_barrier(device);
    }
    gpu_dispatch_indirect(device, GPU_SHADER(cull_clusters_comp, 0), &arguments, sizeof arguments,
                          lists->counts, offsetof(Counts, cluster_groups));
    gpu_barrier(device);
}

void cluster_lists_draw(gpu *device, const cluster_lists *lists, const gpu_draw *draw,
                        WorkArguments arguments) {
    for (arguments.small = 0; arguments.small < CLUSTER_SIZES; arguments.small++) {
        size_t index = draw_index(arguments.phase, arguments.list, arguments.small);
        gpu_draw_indirect(device, draw, &arguments, sizeof arguments, lists->counts,
                          offsetof(Counts, draws) + index * sizeof(DrawCounts));
    }
}
