// Meshes are built in three parallel rounds. The first packs vertices, clusters level 0, and
// surveys and simplifies each part; the second clusters the further levels; the third, once sizes
// are known, copies the clusters to the device. A large mesh is several tasks in each.
#include "render/geometry/mesh_builder.h"

#include <stdatomic.h>
#include <string.h>

#include "base/arena.h"
#include "base/limits.h"
#include "render/geometry/clusters.h"
#include "render/geometry/levels.h"
#include "render/geometry/topology.h"

enum {
    TASK_VERTICES = 1 << 14,
    TASK_PRIMITIVES = 256 * CLUSTER_PRIMITIVES,
};

// A place in a mesh's arrays, or their lengths.
typedef struct cluster_counts {
    size_t clusters, primitives, vertices;
} cluster_counts;

typedef struct mesh_build {
    device_mesh *mesh;
    struct part_build *parts;
    struct run *first_run;
    struct run **last_link;
    void *vertex_upload;
    char *cluster_upload;
} mesh_build;

typedef struct part_build {
    mesh_build *owner;
    uint32_t index;
    uint32_t flags; // As in device_part.
    bool with_levels;
    surface triangles; // Kept only until its levels are clustered.
    coarse_levels coarse;
} part_build;

// Clusters of one level of one part. A mesh's runs are linked in the order of their levels.
typedef struct run {
    struct run *next;
    part_build *part;
    uint32_t level;
    uint32_t first, count; // For level 0, a range of the part's primitives.
    cluster_list list;
    cluster_counts place;
} run;

typedef struct task {
    bool (*perform)(mesh_builder *work, const struct task *task, uint32_t worker);
    void *subject;
    uint32_t first_vertex;
} task;

struct mesh_builder {
    const render_context *context;
    arena memory;
    ARRAY(task) tasks;
    mesh_build *builds;
    size_t build_count;
    uint32_t *scratch[LIMIT_THREADS]; // For each worker that has needed it: most_vertices words.
    uint32_t most_vertices;
    atomic_bool failed;
};

// ---- Tasks

static bool pack_some_vertices(mesh_builder *work, const task *share, uint32_t worker) {
    (void)work, (void)worker;
    const mesh_build *build = share->subject;
    const device_mesh *mesh = build->mesh;
    uint32_t count = MIN(mesh->data->vertex_count - share->first_vertex, TASK_VERTICES);
    vertices_pack(mesh->data, &mesh->in_vertices, share->first_vertex, count, build->vertex_upload);
    return true;
}

static bool survey_part(mesh_builder *work, const task *share, uint32_t worker) {
    part_build *part = share->subject;
    const device_mesh *mesh = part->owner->mesh;
    if (!work->scratch[worker]) {
        work->scratch[worker] = calloc(work->most_vertices, sizeof(uint32_t));
    }
    if (!work->scratch[worker] ||
        !surface_make(&part->triangles, mesh->data, mesh_part(mesh->data, part->index),
                      work->scratch[worker])) {
        return false;
    }
    part->flags |= part->triangles.closed ? ITEM_CLOSED : 0;
    if (part->with_levels) {
        return coarse_levels_make(&part->coarse, mesh->data, &part->triangles, &work->failed);
    }
    surface_free(&part->triangles);
    return true;
}

static bool cluster_run(mesh_builder *work, const task *share, uint32_t worker) {
    (void)work, (void)worker;
    run *made = share->subject;
    const part_build *part = made->part;
    const dio_mesh_data *data = part->owner->mesh->data;
    if (made->level == 0) {
        return clusters_in_order(&made->list, data, mesh_part(data, part->index), made->first,
                                 made->count);
    }
    coarse_level level = {part->triangles.indices, part->triangles.index_count};
    if (made->level >= FIRST_COARSE_LEVEL) {
        level = part->coarse.at[made->level - FIRST_COARSE_LEVEL];
    }
    return clusters_compact(&made->list, data, &part->triangles, level.indices, level.index_count);
}

static bool upload_run(mesh_builder *work, const task *share, uint32_t worker) {
    (void)worker;
    run *made = share->subject;
    const cluster_list *list = &made->list;
    const cluster_layout *layout = &made->part->owner->mesh->in_clusters;
    char *upload = made->part->owner->cluster_upload;
    Cluster *clusters = (Cluster *)(upload + layout->clusters) + made->place.clusters;
    for (size_t i = 0; i < list->clusters.count; i++) {
        Cluster cluster = list->clusters.at[i];
        cluster.first_primitive += (uint32_t)made->place.primitives;
        cluster.first_vertex += (uint32_t)made->place.vertices;
        clusters[i] = cluster;
    }
    memcpy((ClusterBounds *)(upload + layout->bounds) + made->place.clusters, list->bounds.at,
           list->bounds.count * sizeof(ClusterBounds));
    memcpy((uint32_t *)(upload + layout->vertices) + made->place.vertices, list->vertices.at,
           list->vertices.count * sizeof(uint32_t));
    cluster_list_primitives(list,
                            (uint32_t *)(upload + layout->primitives) + 3 * made->place.primitives);
    if (work->context->on_host) {
        memcpy((uint32_t *)(upload + layout->corners) + made->place.primitives, list->corners.at,
               list->corners.count * sizeof(uint32_t));
    }
    cluster_list_free(&made->list);
    return true;
}

static void perform_task(void *context, size_t index, uint32_t worker) {
    mesh_builder *work = context;
    const task *share = &work->tasks.at[index];
    if (!work->failed && !share->perform(work, share, worker)) {
        work->failed = true;
    }
}

// ---- Planning

static bool plan_run(mesh_builder *work, run planned) {
    run *made = ARENA_NEW(&work->memory, run, 1);
    if (!made) {
        return false;
    }
    *made = planned;
    *made->part->owner->last_link = made;
    made->part->owner->last_link = &made->next;
    return ARRAY_PUSH(work->tasks, (task){cluster_run, made});
}

// All levels together must leave 32 bits enough for every offset.
static bool takes_levels(const device_mesh *mesh) {
    return mesh->with_levels && mesh->primitive_count <= LIMIT_INDICES / 4;
}

static bool plan_part(mesh_builder *work, mesh_build *build, uint32_t index) {
    dio_part given = mesh_part(build->mesh->data, index);
    uint32_t count = part_primitive_count(given);
    uint32_t flags = part_item_flags(given);
    bool surveyed = count > 0 && !flags;
    part_build *part = &build->parts[index];
    *part = (part_build){
        .owner = build,
        .index = index,
        .flags = flags,
        .with_levels = surveyed && takes_levels(build->mesh) && count > LEVELS_FEWEST_TRIANGLES,
    };
    bool ok = !surveyed || ARRAY_PUSH(work->tasks, (task){survey_part, part});
    for (uint32_t first = 0; ok && first < count; first += TASK_PRIMITIVES) {
        uint32_t share = MIN(count - first, TASK_PRIMITIVES);
        ok = plan_run(work, (run){.part = part, .first = first, .count = share});
    }
    return ok;
}

// Gives where to write a new buffer's contents, or NULL.
static void *replace_buffer(const render_context *context, placed_buffer *placed, size_t size) {
    gpu_buffer *buffer = gpu_buffer_new(context->device, size, raster_memory(context));
    gpu_buffer_free(context->device, placed->buffer);
    *placed = place_buffer(buffer);
    return buffer ? gpu_buffer_upload(context->device, buffer, 0, size) : NULL;
}

static bool plan_level_zero(mesh_builder *work, mesh_build *build) {
    device_mesh *mesh = build->mesh;
    work->most_vertices = MAX(work->most_vertices, mesh->data->vertex_count);
    build->last_link = &build->first_run;
    build->parts = ARENA_NEW(&work->memory, part_build, mesh->part_count);
    bool ok = build->parts != NULL;
    for (uint32_t i = 0; ok && i < mesh->part_count; i++) {
        ok = plan_part(work, build, i);
    }
    if (!ok || mesh->vertices.buffer) {
        return ok;
    }
    build->vertex_upload = replace_buffer(work->context, &mesh->vertices, mesh->in_vertices.size);
    ok = build->vertex_upload != NULL;
    for (uint32_t first = 0; ok && first < mesh->data->vertex_count; first += TASK_VERTICES) {
        ok = ARRAY_PUSH(work->tasks, (task){pack_some_vertices, build, first});
    }
    return ok;
}

static bool plan_further_levels(mesh_builder *work, mesh_build *build) {
    for (uint32_t level = 1; build->mesh->with_levels && level < SHAPE_LEVELS; level++) {
        for (uint32_t i = 0; i < build->mesh->part_count; i++) {
            part_build *part = &build->parts[i];
            if (part->with_levels && level < FIRST_COARSE_LEVEL + part->coarse.count &&
                !plan_run(work, (run){.part = part, .level = level})) {
                return false;
            }
        }
    }
    return true;
}

// Gives a run its place at the end of the mesh's arrays, and enters it in its part's shape.
static void place_run(run *made, Shape *shape, cluster_counts *total) {
    device_mesh *mesh = made->part->owner->mesh;
    device_part *part = &mesh->parts[made->part->index];
    Level *level = &shape->levels[made->level];
    made->place = *total;
    total->clusters += made->list.clusters.count;
    total->primitives += made->list.corners.count;
    total->vertices += made->list.vertices.count;

    if (shape->level_count == 0) {
        shape->first_primitive = part->first_primitive = (uint32_t)made->place.primitives;
    }
    if (shape->level_count == made->level) {
        shape->level_count++;
        level->first_cluster = (uint32_t)made->place.clusters;
    }
    level->cluster_count += (uint32_t)made->list.clusters.count;
    if (made->level >= FIRST_COARSE_LEVEL) {
        level->error = made->part->coarse.at[made->level - FIRST_COARSE_LEVEL].error;
    } else {
        mesh->exact_cluster_count = (uint32_t)total->clusters;
    }
    mesh->cluster_count = (uint32_t)total->clusters;
    part->most_clusters = MAX(part->most_clusters, level->cluster_count);
    part->bounds =
        box_union(part->bounds, (box){dvec3_widen(made->list.low), dvec3_widen(made->list.high)});
}

static cluster_layout lay_out(const device_mesh *mesh, cluster_counts total, bool with_corners) {
    size_t shapes_size = mesh->part_count * sizeof(Shape);
    bool has_coarse_levels = mesh->cluster_count > mesh->exact_cluster_count;
    cluster_layout layout = {.exact_shapes = has_coarse_levels ? shapes_size : 0};
    layout.clusters = layout.exact_shapes + shapes_size;
    layout.bounds = layout.clusters + total.clusters * sizeof(Cluster);
    layout.primitives = layout.bounds + total.clusters * sizeof(ClusterBounds);
    layout.vertices = layout.primitives + total.primitives * 3 * sizeof(uint32_t);
    layout.corners = layout.vertices + total.vertices * sizeof(uint32_t);
    layout.size = layout.corners + (with_corners ? total.primitives * sizeof(uint32_t) : 0);
    return layout;
}

static bool plan_upload(mesh_builder *work, mesh_build *build) {
    device_mesh *mesh = build->mesh;
    Shape *shapes = ARENA_NEW(&work->memory, Shape, mesh->part_count);
    if (!shapes) {
        return false;
    }
    for (uint32_t i = 0; i < mesh->part_count; i++) {
        mesh->parts[i] = (device_part){.bounds = BOX_EMPTY, .flags = build->parts[i].flags};
    }
    cluster_counts total = {0};
    for (run *made = build->first_run; made; made = made->next) {
        place_run(made, &shapes[made->part->index], &total);
        if (!ARRAY_PUSH(work->tasks, (task){upload_run, made})) {
            return false;
        }
    }
    mesh->in_clusters = lay_out(mesh, total, work->context->on_host);
    build->cluster_upload = replace_buffer(work->context, &mesh->clusters, mesh->in_clusters.size);
    for (uint32_t i = 0; build->cluster_upload && i < mesh->part_count; i++) {
        Shape shape = shapes[i];
        shape.clusters = mesh->clusters.address + mesh->in_clusters.clusters;
        ((Shape *)build->cluster_upload)[i] = shape;
        shape.level_count = MIN(shape.level_count, FIRST_COARSE_LEVEL);
        ((Shape *)(build->cluster_upload + mesh->in_clusters.exact_shapes))[i] = shape;
    }
    return build->cluster_upload != NULL;
}

static void release_build(mesh_build *build) {
    for (run *made = build->first_run; made; made = made->next) {
        cluster_list_free(&made->list);
    }
    for (uint32_t i = 0; build->parts && i < build->mesh->part_count; i++) {
        surface_free(&build->parts[i].triangles);
        coarse_levels_free(&build->parts[i].coarse);
    }
}

static bool run_round(mesh_builder *work, const render_context *context,
                      bool (*plan)(mesh_builder *work, mesh_build *build)) {
    work->context = context;
    work->tasks.count = 0;
    for (size_t i = 0; i < work->build_count; i++) {
        if (!plan(work, &work->builds[i])) {
            return false;
        }
    }
    pool_for(context->workers, work->tasks.count, perform_task, work);
    return !work->failed;
}

mesh_builder *mesh_builder_new(device_mesh *const *meshes, size_t count) {
    mesh_builder *work = calloc(1, sizeof *work);
    mesh_build *builds = work ? ARENA_NEW(&work->memory, mesh_build, count) : NULL;
    if (!builds) {
        free(work);
        return NULL;
    }
    for (size_t i = 0; i < count; i++) {
        builds[i].mesh = meshes[i];
    }
    work->builds = builds;
    work->build_count = count;
    return work;
}

bool mesh_builder_cluster(mesh_builder *work, const render_context *context) {
    return run_round(work, context, plan_level_zero) &&
           run_round(work, context, plan_further_levels);
}

bool mesh_builder_upload(mesh_builder *work, const render_context *context) {
    return run_round(work, context, plan_upload);
}

void mesh_builder_stop(mesh_builder *work) {
    work->failed = true;
}

void mesh_builder_free(mesh_builder *work) {
    if (!work) {
        return;
    }
    for (size_t i = 0; i < work->build_count; i++) {
        release_build(&work->builds[i]);
    }
    for (size_t i = 0; i < COUNT_OF(work->scratch); i++) {
        free(work->scratch[i]);
    }
    ARRAY_FREE(work->tasks);
    arena_free(&work->memory);
    free(work);
}

bool device_meshes_build(const render_context *context, device_mesh *const *meshes, size_t count) {
    mesh_builder *work = mesh_builder_new(meshes, count);
    bool built = work && mesh_builder_cluster(work, context) && mesh_builder_upload(work, context);
    mesh_builder_free(work);
    return built;
}
