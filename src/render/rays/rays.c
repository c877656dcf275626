#include "render/rays/rays.h"

#include <string.h>
#include <xxhash.h>

#include "base/array.h"
#include "base/error.h"
#include "base/id_map.h"
#include "base/os/library.h"
#include "render/rays/provider.h"
#include "render/sdf/rays.h"

#ifdef EMBREE_SONAME
static const provider_calls *const HOST_RAYS = &host_rays;
#define HAS_EMBREE() library_exists(EMBREE_SONAME)
#else
static const provider_calls *const HOST_RAYS = NULL;
#define HAS_EMBREE() false
#endif

// The scene is traced around a point at most this far from the eye, in metres.
static const double LONGEST_ANCHOR_STEP = 64;

typedef struct kept_shape {
    uint64_t key;
    void *shape;
    uint64_t pose_revision;
    bool is_used;
} kept_shape;

typedef ARRAY(ray_instance) ray_instances;

struct ray_scene {
    const render_context *context;
    const provider_calls *calls;
    ray_provider *provider;
    ARRAY(kept_shape) shapes;
    id_map shape_indices;
    ray_instances placed;
    ray_instances wanted;
    bool is_placed;
    vec3 offset;
};

bool rays_choose(dio_rays wanted, const dio_device *device, bool on_host, dio_rays *chosen,
                 dio_error *error) {
    const bool offered[] = {[DIO_RAYS_QUERY] = device->ray_queries,
                            [DIO_RAYS_PIPELINE] = device->ray_pipelines,
                            [DIO_RAYS_EMBREE] = HAS_EMBREE(),
                            [DIO_RAYS_NONE] = true};
    if ((uint32_t)wanted > DIO_RAYS_NONE) {
        return FAIL(error, DIO_BAD_ARGUMENT, "%d is not a way of tracing rays", (int)wanted);
    }
    *chosen = wanted;
    if (wanted == DIO_RAYS_AUTO) {
        *chosen = on_host && offered[DIO_RAYS_EMBREE] ? DIO_RAYS_EMBREE : DIO_RAYS_QUERY;
        while (!offered[*chosen]) {
            ++*chosen;
        }
    }
    if (*chosen == DIO_RAYS_EMBREE && !HOST_RAYS) {
        return FAIL(error, DIO_UNSUPPORTED, "this diorama was built without Embree 4");
    }
    if (*chosen == DIO_RAYS_EMBREE && !offered[*chosen]) {
        return FAIL(error, DIO_UNSUPPORTED, "Embree 4 is not installed");
    }
    return offered[*chosen] ||
           FAIL(error, DIO_UNSUPPORTED, "%s (%s) has no %s", device->name, device->driver,
                wanted == DIO_RAYS_QUERY ? "ray queries" : "ray-tracing pipelines");
}

dio_rays rays_for_live(dio_rays chosen, const dio_device *device) {
    if (chosen != DIO_RAYS_EMBREE || device->kind == DIO_DEVICE_CPU) {
        return chosen;
    }
    if (device->ray_queries) {
        return DIO_RAYS_QUERY;
    }
    return device->ray_pipelines ? DIO_RAYS_PIPELINE : DIO_RAYS_NONE;
}

ray_scene *ray_scene_new(const render_context *context, dio_error *error) {
    ray_scene *state = calloc(1, sizeof *state);
    if (!state) {
        (void)FAIL_MEMORY(error);
        return NULL;
    }
    state->context = context;
    state->calls = context->rays == DIO_RAYS_EMBREE && HOST_RAYS ? HOST_RAYS : &device_rays;
    state->provider = state->calls->create(context, error);
    if (!state->provider) {
        free(state);
        return NULL;
    }
    return state;
}

void ray_scene_free(ray_scene *state) {
    if (!state) {
        return;
    }
    for (size_t i = 0; i < state->shapes.count; i++) {
        state->calls->free_shape(state->provider, state->shapes.at[i].shape);
    }
    state->calls->destroy(state->provider);
    ARRAY_FREE(state->shapes);
    id_map_free(&state->shape_indices);
    ARRAY_FREE(state->placed);
    ARRAY_FREE(state->wanted);
    free(state);
}

// The item's shape, up to date; NULL on failure.
static void *shape_of(ray_scene *state, const geometry *shapes, uint32_t item,
                      const item_triangles *triangles) {
    // A mesh's indices move when it gets its levels of detail.
    const uint64_t name[] = {triangles->mesh_identity, triangles->posed_by, triangles->generation,
                             triangles->first_primitive,
                             geometry_items(shapes)->host_items[item].primitives};
    uint64_t key = XXH3_64bits(name, sizeof name) | 1;
    uint32_t index = id_map_get(&state->shape_indices, key);
    if (index == ID_MAP_ABSENT) {
        index = (uint32_t)state->shapes.count;
        if (!ARRAY_PUSH(state->shapes, (kept_shape){key}) ||
            !id_map_put(&state->shape_indices, key, index)) {
            return NULL;
        }
    }
    kept_shape *kept = &state->shapes.at[index];
    if (!kept->shape || kept->pose_revision != triangles->pose_revision) {
        state->is_placed = false;
        if (!state->calls->build_shape(state->provider, &kept->shape, shapes, item)) {
            return NULL;
        }
    }
    kept->pose_revision = triangles->pose_revision;
    kept->is_used = true;
    return kept->shape;
}

static void drop_unused_shapes(ray_scene *state) {
    for (size_t i = state->shapes.count; i-- > 0;) {
        kept_shape *kept = &state->shapes.at[i];
        if (kept->is_used) {
            kept->is_used = false;
            continue;
        }
        state->calls->free_shape(state->provider, kept->shape);
        uint64_t key = kept->key;
        *kept = state->shapes.at[--state->shapes.count];
        id_map_put(&state->shape_indices, kept->key, (uint32_t)i);
        id_map_remove(&state->shape_indices, key);
    }
}

static bool list_instances(ray_scene *state, const geometry *shapes, const materials *all_materials,
                           dvec3 anchor) {
    const item_table *table = geometry_items(shapes);
    state->wanted.count = 0;
    for (uint32_t index = 0; index < table->count; index++) {
        uint32_t flags = table->host_extents[index].flags;
        if ((flags & (ITEM_VISIBLE | ITEM_LINES | ITEM_POINTS)) != ITEM_VISIBLE) {
            continue;
        }
        const Item *item = &table->host_items[index];
        vec3 x = item->axis_x;
        vec3 y = item->axis_y;
        vec3 z = item->axis_z;
        // Rays are taken into an item's own space, which a flattened one needs some depth for.
        const float thinnest = 1e-4f;
        x = vec3_dot(x, x) > 0 ? x : vec3_scale(vec3_cross(y, z), thinnest);
        y = vec3_dot(y, y) > 0 ? y : vec3_scale(vec3_cross(z, x), thinnest);
        z = vec3_dot(z, z) > 0 ? z : vec3_scale(vec3_cross(x, y), thinnest);
        if (vec3_dot(x, vec3_cross(y, z)) == 0) {
            continue;
        }
        vec3 at = vec3_narrow(dvec3_add(dvec3_sub(dvec3_widen(item->origin_high), anchor),
                                        dvec3_widen(item->origin_low)));
        item_triangles triangles = geometry_item_triangles(shapes, index);
        if (triangles.count == 0) {
            continue;
        }
        const Factors *factors = &materials_packed(all_materials, item->material)->factors;
        ray_instance instance = {
            {{x.x, y.x, z.x, at.x}, {x.y, y.y, z.y, at.y}, {x.z, y.z, z.z, at.z}},
            shape_of(state, shapes, index, &triangles),
            index,
            triangles.first_primitive,
            rays_stopped_by(factors->blend, factors->uses, flags & ITEM_CASTS_SHADOW),
            ray_takes_alpha_test(flags, true),
        };
        if (!instance.shape || !ARRAY_PUSH(state->wanted, instance)) {
            return false;
        }
    }
    return true;
}

// It moves in steps, so that a camera that moves a little leaves the instances as they are.
static dvec3 anchor_for(box bounds, dvec3 eye) {
    double size = box_is_empty(bounds) ? 1 : dvec3_length(box_half_size(bounds));
    double step = MIN(exp2(ceil(log2(MAX(size, 1e-9))) + 2), LONGEST_ANCHOR_STEP);
    return (dvec3){round(eye.x / step) * step, round(eye.y / step) * step,
                   round(eye.z / step) * step};
}

bool ray_scene_update(ray_scene *state, const geometry *shapes, const materials *all_materials,
                      dvec3 eye, ray_space *space) {
    dvec3 anchor = anchor_for(geometry_items(shapes)->bounds, eye);
    space->eye = state->offset = vec3_narrow(dvec3_sub(eye, anchor));
    gpu_barrier(state->context->device);
    if (!list_instances(state, shapes, all_materials, anchor)) {
        return false;
    }
    size_t count = state->wanted.count;
    // NOLINTBEGIN(*-suspicious-memory-comparison, cert-*): other bits only cost a rebuild.
    bool is_same = state->is_placed && count == state->placed.count &&
                   (count == 0 ||
                    memcmp(state->wanted.at, state->placed.at, count * sizeof(ray_instance)) == 0);
    // NOLINTEND(*-suspicious-memory-comparison, cert-*)
    state->is_placed =
        is_same || state->calls->place(state->provider, state->wanted.at, (uint32_t)count);
    ray_instances earlier = state->placed;
    state->placed = state->wanted;
    state->wanted = earlier;
    drop_unused_shapes(state);
    return state->is_placed;
}

bool ray_queue_fit(const render_context *context, ray_queue *queue, uint32_t capacity) {
    size_t bytes = sizeof(RayQueueHeader) + capacity * (sizeof(TracedRay) + sizeof(Sample));
    queue->capacity = capacity;
    return gpu_buffer_fit(context->device, &queue->buffer, bytes,
                          context->rays == DIO_RAYS_EMBREE ? GPU_MEMORY_SHARED : GPU_MEMORY_DEVICE);
}

void ray_queue_clear(const render_context *context, const ray_queue *queue) {
    gpu_buffer_fill(context->device, queue->buffer, 0, sizeof(RayQueueHeader), 0);
}

bool ray_scene_trace(ray_scene *state, const visibility_scene *drawn, const ray_queue *queue,
                     bool any_hit, dio_error *error) {
    ray_request request = {drawn, queue, state->offset, any_hit, drawn->marched && !any_hit};
    if (!state->calls->trace(state->provider, &request, error)) {
        return false;
    }
    return !drawn->marched ||
           sdf_meet_rays(drawn->marched, queue, ray_queue_most(state->context, queue), any_hit) ||
           FAIL_MEMORY(error);
}

uint32_t ray_queue_most(const render_context *context, const ray_queue *queue) {
    const RayQueueHeader *header = gpu_buffer_mapped(queue->buffer);
    return context->rays == DIO_RAYS_EMBREE ? header->count : queue->capacity;
}
