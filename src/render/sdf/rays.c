#include "render/sdf/rays.h"

#include <stdlib.h>
#include <string.h>

#include "portable/ready.h"
#include "render/sdf/tables.h"

typedef struct leaf {
    box bounds;   // In eye space.
    double place; // Along the axis that is being split.
    uint32_t object;
} leaf;

static int compare_places(const void *left, const void *right) {
    const leaf *a = left;
    const leaf *b = right;
    return (a->place > b->place) - (a->place < b->place);
}

static void sort_along_longest_side(leaf *leaves, uint32_t count, box bounds) {
    dvec3 size = box_half_size(bounds);
    double longest = MAX(size.x, MAX(size.y, size.z));
    dvec3 axis = {size.x == longest, size.x < longest && size.y == longest,
                  size.x < longest && size.y < longest};
    for (uint32_t i = 0; i < count; i++) {
        leaves[i].place = dvec3_dot(box_centre(leaves[i].bounds), axis);
    }
    qsort(leaves, count, sizeof *leaves, compare_places);
}

// Writes the 2 * count - 1 nodes from `index`.
// NOLINTNEXTLINE(misc-no-recursion): each call halves the count.
static void grow_tree(Dio_Node *nodes, uint32_t index, leaf *leaves, uint32_t count) {
    box bounds = BOX_EMPTY;
    for (uint32_t i = 0; i < count; i++) {
        // NOLINTNEXTLINE(*.ArrayBound): a run is never empty, and ends within the leaves.
        bounds = box_union(bounds, leaves[i].bounds);
    }
    nodes[index] = (Dio_Node){vec3_narrow(bounds.low), index + 2 * count - 1,
                              vec3_narrow(bounds.high), count == 1 ? leaves->object + 1 : 0};
    if (count > 1) {
        uint32_t half = count / 2;
        sort_along_longest_side(leaves, count, bounds);
        grow_tree(nodes, index + 1, leaves, half);
        grow_tree(nodes, index + 2 * half, leaves + half, count - half);
    }
}

// Each shader's objects have a tree, whose root is at twice the index of the first of them.
static gpu_address grow_trees(const sdf_objects *objects, dvec3 eye) {
    uint32_t count = (uint32_t)objects->all.count;
    gpu_scratch nodes = gpu_scratch_new(objects->context->device, sizeof(Dio_Node) * 2 * count);
    leaf *leaves = nodes.data ? calloc(count, sizeof *leaves) : NULL;
    if (!leaves) {
        return 0;
    }
    for (uint32_t i = 0; i < count; i++) {
        affine world = affine_seen_from(objects->all.at[i].world, eye);
        leaves[i] = (leaf){box_transform(objects->all.at[i].own_bounds, &world), .object = i};
    }
    memset(nodes.data, 0, sizeof(Dio_Node) * 2 * count); // lavapipe reads one past a tree's end.
    for (uint32_t first = 0, end; first < count; first = end) {
        end = sdf_run_end(objects->all.at, count, first);
        grow_tree(nodes.data, 2 * first, leaves + first, end - first);
    }
    free(leaves);
    return nodes.address;
}

bool sdf_prepare_rays(sdf_objects *objects, dvec3 eye, const lens *optics) {
    objects->for_rays = (Dio_March){
        .objects = sdf_object_table(objects, eye),
        .nodes = grow_trees(objects, eye),
        .pixel_size = 1 / MAX(optics->focal.x, optics->focal.y),
        .time = (float)objects->time,
        .orthographic = optics->orthographic,
    };
    objects->ray_owners = sdf_owner_table(objects, eye);
    return objects->for_rays.objects && objects->for_rays.nodes && objects->ray_owners;
}

bool sdf_fit_ray_surfaces(sdf_objects *objects, uint32_t capacity, Shading *frame) {
    bool fitted = gpu_buffer_fit(objects->context->device, &objects->ray_surfaces,
                                 capacity * sizeof(ReadySurface), GPU_MEMORY_DEVICE);
    frame->ready_surfaces = gpu_buffer_address(objects->ray_surfaces);
    frame->ready_owners = objects->ray_owners;
    return fitted;
}

bool sdf_meet_rays(const sdf_objects *objects, const ray_queue *queue, uint32_t most,
                   bool any_hit) {
    gpu *device = objects->context->device;
    Dio_March arguments = objects->for_rays;
    arguments.ray_count = gpu_buffer_address(queue->buffer);
    arguments.queued = arguments.ray_count + sizeof(RayQueueHeader);
    arguments.samples = arguments.queued + queue->capacity * sizeof(TracedRay);
    arguments.surfaces = gpu_buffer_address(objects->ray_surfaces);
    uint32_t groups = divide_up(most, 64);
    uint32_t count = (uint32_t)objects->all.count;
    for (uint32_t first = 0, end; first < count; first = end) {
        end = sdf_run_end(objects->all.at, count, first);
        arguments.first_node = 2 * first;
        arguments.end_node = 2 * end - 1;
        if (!guard_watch(objects->context->guard, objects->all.at[first].program,
                         &arguments.guard)) {
            return false;
        }
        gpu_address given = gpu_scratch_copy(device, &arguments, sizeof arguments);
        gpu_shader shader = program_shader(objects->all.at[first].program);
        shader.constants[0] = any_hit ? DIO_FOR_ANY_HITS : DIO_FOR_NEAREST_HITS;
        gpu_barrier(device);
        gpu_dispatch(device, shader, &given, sizeof given, MIN(groups, DIO_CELLS_IN_ROW),
                     divide_up(groups, DIO_CELLS_IN_ROW));
    }
    return true;
}
