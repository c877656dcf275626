// Culls a view's items and clusters on the device, into lists that a fixed number of draws read.
#pragma once

#include "render/geometry/geometry.h"
#include "render/visibility/hardware/work.h"

// A zeroed one is empty. Its buffers serve one view after another.
typedef struct cluster_lists {
    gpu_buffer *counts;
    gpu_buffer *choices;
    gpu_buffer *group_ends;
    gpu_buffer *candidates;
    gpu_buffer *entries;
} cluster_lists;

void cluster_lists_free(gpu *device, cluster_lists *lists);

// Makes room for the items and fills in their part of `work`, whose `for_shadow` must be set. A
// list that nothing can be in has no address.
bool cluster_lists_fit(gpu *device, cluster_lists *lists, const item_table *items, Work *work);

// Records the culling for a phase, between barriers. `copy` is where the device finds `work`.
void cluster_lists_cull(gpu *device, const cluster_lists *lists, const Work *work, gpu_address copy,
                        uint32_t phase);

// Records the draws of one list, within a pass.
void cluster_lists_draw(gpu *device, const cluster_lists *lists, const gpu_draw *draw,
                        WorkArguments arguments);
