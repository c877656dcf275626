// Turns the scene's instances into items.
#include "render/geometry/geometry.h"

#include <float.h>

#include "base/error.h"
#include "render/geometry/item_store.h"
#include "render/geometry/manner.h"
#include "render/geometry/poses.h"
#include "render/geometry/topology.h"

// A copy of what the scene says about an instance, and what was made of it. Zeroed, it is absent.
typedef struct instance {
    affine world;
    dio_key key;
    uint32_t label;
    uint32_t mesh;
    uint32_t material; // The slot that overrides the parts' materials, or SCENE_NONE.
    bool present;      // It exists and has a mesh, or pieces while `mesh` is SCENE_NONE.
    bool visible;
    bool casts_shadow;
    bool queued;
    bool replaced; // Its slot has passed to another instance since its items were made.
    uint32_t first_item;
    uint32_t item_count;
    uint32_t piece_count;
    const piece *pieces;
    pose *posture;
    manner *ways;           // NULL for a plain instance.
    uint64_t mesh_identity; // Of what its items show.
    gpu_address vertices;   // What its items show, or 0 while they are hidden.
    // The state before the sync that last changed it.
    uint64_t changed_in;
    affine earlier_world;
    gpu_address earlier_vertices; // 0 if there were none of the same mesh.
} instance;

// The `mesh_identity` of an instance whose items show its present pieces.
static const uint64_t SAME_PIECES = UINT64_MAX;

struct geometry {
    render_context context;
    mesh_table *meshes;
    item_store *items;
    ARRAY(instance) instances; // By slot.
    ARRAY(uint32_t) queued;    // The slots whose items are out of date.
    ARRAY(bool) retraited;     // By material index.
    bool any_retraited;
    pose_queue poses;
    wardrobe dresses;
    viewpoint place;      // That instances face.
    bool any_follow_view; // Some instance has needed it.
    uint64_t sync_count;
    gpu_buffer *history;
};

geometry *geometry_new(const render_context *context) {
    geometry *state = calloc(1, sizeof *state);
    if (!state) {
        return NULL;
    }
    state->context = *context;
    state->meshes = mesh_table_new(context);
    state->items = item_store_new(context);
    if (!state->meshes || !state->items) {
        geometry_free(state);
        return NULL;
    }
    return state;
}

void geometry_free(geometry *state) {
    if (!state) {
        return;
    }
    for (size_t i = 0; i < state->instances.count; i++) {
        pose_free(state->context.device, state->instances.at[i].posture);
        free(state->instances.at[i].ways);
    }
    mesh_table_free(state->meshes);
    item_store_free(state->items);
    pose_queue_free(&state->poses);
    wardrobe_free(&state->dresses, state->context.device);
    gpu_buffer_free(state->context.device, state->history);
    ARRAY_FREE(state->instances);
    ARRAY_FREE(state->queued);
    ARRAY_FREE(state->retraited);
    free(state);
}

// ---- Taking the scene's changes

static bool enqueue(geometry *state, uint32_t slot) {
    instance *kept = &state->instances.at[slot];
    kept->queued = kept->queued || ARRAY_PUSH(state->queued, slot);
    return kept->queued;
}

static bool sync_manner(geometry *state, uint32_t slot, const scene *source, bool is_plain) {
    instance *kept = &state->instances.at[slot];
    if (is_plain) {
        free(kept->ways);
        kept->ways = NULL;
        return true;
    }
    kept->ways = kept->ways ? kept->ways : malloc(sizeof *kept->ways);
    if (!kept->ways ||
        !manner_take(kept->ways, scene_instance_record(source, slot), &state->dresses, slot)) {
        return false;
    }
    kept->ways->world = kept->world;
    kept->ways->part_per_view &= kept->mesh != SCENE_NONE;
    state->any_follow_view |= manner_follows_view(kept->ways);
    return true;
}

static bool sync_instance(geometry *state, uint32_t slot, const scene *source) {
    const scene_instance *given = scene_instance_at(source, slot);
    bool present = given && (given->mesh != SCENE_NONE || given->has_pieces);
    if (slot >= state->instances.count && !present) {
        return true;
    }
    if (slot >= state->instances.count && !ARRAY_RESIZE(state->instances, (size_t)slot + 1)) {
        return false;
    }
    instance *kept = &state->instances.at[slot];
    if (!present) {
        bool was_present = kept->present;
        kept->present = false;
        return !was_present || enqueue(state, slot);
    }
    bool same = kept->present && kept->key == given->key;
    kept->replaced |= !same;
    kept->changed_in = state->sync_count;
    kept->earlier_world = same ? kept->world : given->world;
    kept->earlier_vertices = same ? kept->vertices : 0;
    kept->world = given->world;
    kept->key = given->key;
    kept->label = given->label;
    kept->mesh = given->mesh;
    kept->material = given->material;
    kept->present = true;
    kept->visible = given->visible;
    kept->casts_shadow = given->casts_shadow;
    return sync_manner(state, slot, source, given->is_plain) && pose_sync(&kept->posture, given) &&
           enqueue(state, slot);
}

static bool note_retraited(geometry *state, const materials *palette) {
    size_t count = 0;
    const uint32_t *indices = materials_retraited(palette, &count);
    for (size_t i = 0; i < count; i++) {
        if (!item_store_uses_material(state->items, indices[i])) {
            continue;
        }
        if (indices[i] >= state->retraited.count &&
            !ARRAY_RESIZE(state->retraited, (size_t)indices[i] + 1)) {
            return false;
        }
        state->retraited.at[indices[i]] = state->any_retraited = true;
    }
    return true;
}

bool geometry_sync(geometry *state, const scene *source, const materials *palette) {
    state->sync_count++;
    scene_changes changes = scene_changed(source, SCENE_INSTANCES);
    for (size_t i = 0; i < changes.count; i++) {
        if (!sync_instance(state, changes.slots[i], source)) {
            return false;
        }
    }
    return mesh_table_sync(state->meshes, source) && note_retraited(state, palette);
}

bool geometry_face(geometry *state, const viewpoint *place) {
    const viewpoint *last = &state->place;
    bool same = affine_equal(&(affine){place->right, place->down, place->forward, place->eye},
                             &(affine){last->right, last->down, last->forward, last->eye});
    state->place = *place;
    bool ok = true;
    for (uint32_t slot = 0; ok && !same && state->any_follow_view && slot < state->instances.count;
         slot++) {
        const instance *kept = &state->instances.at[slot];
        if (kept->present && kept->ways && manner_follows_view(kept->ways)) {
            ok = enqueue(state, slot);
        }
    }
    return ok;
}

bool geometry_generate(geometry *state, uint32_t mesh, gpu_address vertices, box bounds) {
    for (uint32_t slot = 0; slot < state->instances.count; slot++) {
        instance *kept = &state->instances.at[slot];
        if (kept->present && kept->mesh == mesh &&
            !(pose_generate(&kept->posture, vertices, bounds) && enqueue(state, slot))) {
            return false;
        }
    }
    return true;
}

bool geometry_set_pieces(geometry *state, uint32_t slot, const piece *pieces, uint32_t count,
                         bool changed) {
    instance *kept = &state->instances.at[slot];
    kept->pieces = pieces;
    kept->piece_count = count;
    kept->mesh_identity = changed ? 0 : kept->mesh_identity;
    return !changed || enqueue(state, slot);
}

// Queues the instances that the scene did not change, but whose material or clusters did.
static bool enqueue_dependants(geometry *state) {
    const item_table *table = item_store_table(state->items);
    bool ok = true;
    for (uint32_t item = 0; ok && state->any_retraited && item < table->count; item++) {
        uint32_t material = table->host_items[item].material;
        if (table->host_extents[item].flags & ITEM_VISIBLE && material < state->retraited.count &&
            state->retraited.at[material]) {
            item_store_disturb(state->items, item);
            ok = enqueue(state, item_store_owner(state->items, item)->instance);
        }
    }
    state->any_retraited = false;
    state->retraited.count = 0;

    size_t count = mesh_table_reclustered(state->meshes) ? state->instances.count : 0;
    for (uint32_t slot = 0; ok && slot < count; slot++) {
        const instance *kept = &state->instances.at[slot];
        const mesh_entry *mesh = kept->present ? mesh_table_at(state->meshes, kept->mesh) : NULL;
        if (mesh && mesh->reclustered) {
            ok = enqueue(state, slot);
        }
    }
    return ok;
}

// ---- Making items

// Without a mesh, each piece counts as a part.
static uint32_t part_count_of(const instance *kept, const mesh_entry *mesh) {
    return mesh ? mesh->built->part_count : kept->piece_count;
}

static affine part_world(const instance *kept, const affine *world, uint32_t part) {
    affine moved = *world;
    if (kept->mesh == SCENE_NONE) {
        moved.origin = affine_point(world, kept->pieces[part].offset);
    }
    return moved;
}

static uint32_t items_needed(const geometry *state, const instance *kept) {
    uint32_t parts = part_count_of(kept, mesh_table_at(state->meshes, kept->mesh));
    return kept->ways ? manner_item_count(kept->ways, parts) : parts;
}

static void remove_unfit_items(geometry *state, instance *kept) {
    if (kept->present && !kept->replaced && kept->item_count == items_needed(state, kept)) {
        return;
    }
    for (; kept->item_count > 0; kept->item_count--) {
        item_store_remove(state->items, kept->first_item);
        kept->first_item = item_store_owner(state->items, kept->first_item)->next;
    }
    kept->replaced = false;
    if (!kept->present) {
        pose_free(state->context.device, kept->posture);
        free(kept->ways);
        *kept = (instance){0};
    }
}

static bool add_missing_items(geometry *state, uint32_t slot, uint32_t count) {
    instance *kept = &state->instances.at[slot];
    for (uint32_t last = ITEM_NONE; kept->item_count < count; kept->item_count++) {
        item_owner owner = {.instance = slot, .part = kept->item_count, .next = ITEM_NONE};
        uint32_t item = item_store_add(state->items, owner);
        if (item == ITEM_NONE) {
            return false;
        }
        *(last == ITEM_NONE ? &kept->first_item : &item_store_owner(state->items, last)->next) =
            item;
        last = item;
    }
    return true;
}

// A transform that is flat along one axis still shows something; one of no size does not.
static bool can_be_drawn(const affine *world) {
    float size =
        vec3_dot(world->x, world->x) + vec3_dot(world->y, world->y) + vec3_dot(world->z, world->z);
    double reach = fabs(world->origin.x) + fabs(world->origin.y) + fabs(world->origin.z);
    return size > 0 && size < INFINITY && reach < FLT_MAX;
}

static Item placed_item(const affine *world) {
    vec3 high = vec3_narrow(world->origin);
    return (Item){
        .axis_x = world->x,
        .axis_y = world->y,
        .axis_z = world->z,
        .origin_high = high,
        .origin_low = vec3_narrow(dvec3_sub(world->origin, dvec3_widen(high))),
    };
}

static uint32_t item_flags(const instance *kept, uint32_t of_part, uint32_t of_material) {
    uint32_t flags = ITEM_VISIBLE | of_part | of_material;
    if (affine_determinant(&kept->world) < 0) {
        flags |= ITEM_MIRRORED;
    }
    if (!kept->casts_shadow || flags & (ITEM_LINES | ITEM_POINTS)) {
        flags &= ~(uint32_t)ITEM_CASTS_SHADOW;
    }
    if (flags & (ITEM_MASKED | ITEM_SEE_THROUGH)) {
        flags &= ~(uint32_t)ITEM_CLOSED; // Light reaches the back faces through the holes.
    }
    return flags;
}

// Points the contents at one part of a mesh, which is at rest if `posed` is NULL.
static void link_part(item_contents *contents, const device_mesh *mesh, uint32_t part,
                      const posed_mesh *posed, bool on_host) {
    const cluster_layout *layout = &mesh->in_clusters;
    const placed_buffer *vertices = posed ? &posed->vertices : &mesh->vertices;
    const placed_buffer *bounds = posed ? &posed->cluster_bounds : &mesh->clusters;
    size_t bounds_offset = posed ? 0 : layout->bounds;
    size_t shape = (posed && posed->exact ? layout->exact_shapes : 0) + part * sizeof(Shape);
    size_t extras = mesh->in_vertices.extras;
    contents->item.vertices = vertices->address;
    contents->item.primitives = mesh->clusters.address + layout->primitives;
    contents->item.extras = extras ? mesh->vertices.address + extras : 0;
    contents->extent.shape = mesh->clusters.address + shape;
    contents->extent.cluster_bounds = bounds->address + bounds_offset;
    contents->most_clusters = mesh->parts[part].most_clusters;
    if (on_host) {
        contents->geometry = (raster_geometry){
            .shape = (const Shape *)(mesh->clusters.mapped + shape),
            .clusters = (const Cluster *)(mesh->clusters.mapped + layout->clusters),
            .cluster_bounds = (const ClusterBounds *)(bounds->mapped + bounds_offset),
            .vertices = (const Vertex *)vertices->mapped,
            .cluster_vertices = (const uint32_t *)(mesh->clusters.mapped + layout->vertices),
            .corners = (const uint32_t *)(mesh->clusters.mapped + layout->corners),
        };
    }
}

static bool show_part(geometry *state, const materials *palette, const instance *kept,
                      const mesh_entry *mesh, const posed_mesh *posed, uint32_t item,
                      uint32_t number) {
    item_owner *owner = item_store_owner(state->items, item);
    uint32_t part_count = part_count_of(kept, mesh);
    owner->part = kept->ways ? manner_part(kept->ways, &state->place, number, part_count) : number;
    const device_mesh *built = mesh ? mesh->built : kept->pieces[owner->part].built;
    uint32_t index = mesh ? owner->part : 0;
    const device_part *part = &built->parts[index];
    affine world = part_world(kept, &kept->world, owner->part);
    box bounds = posed ? posed->bounds : part->bounds;
    vec3 half_size = vec3_narrow(box_half_size(bounds));
    if (part->most_clusters == 0 || !isfinite(half_size.x + half_size.y + half_size.z)) {
        item_store_hide(state->items, item);
        return true;
    }
    item_contents contents;
    contents.item = placed_item(&world);
    contents.item.material = mesh && kept->material == SCENE_NONE ? mesh->materials[index]
                                                                  : material_index(kept->material);
    material_traits traits = materials_traits(palette, contents.item.material);
    contents.extent = (ItemExtent){
        .centre = vec3_narrow(box_centre(bounds)),
        .flags = item_flags(kept, part->flags & ~(posed && posed->is_generated ? ITEM_CLOSED : 0U),
                            traits.item_flags),
        .half_size = half_size,
        .pixel_width = traits.pixel_width,
    };
    contents.bounds = box_transform(bounds, &world);
    if (kept->ways && !manner_apply(kept->ways, &state->place, owner->instance, number, part_count,
                                    contents.bounds, &contents.item, &contents.extent.flags)) {
        item_store_hide(state->items, item);
        return true;
    }
    link_part(&contents, built, index, posed, state->context.on_host);
    return item_store_show(state->items, item, &contents);
}

static bool update_items(geometry *state, const materials *palette, uint32_t slot) {
    instance *kept = &state->instances.at[slot];
    const mesh_entry *mesh = mesh_table_at(state->meshes, kept->mesh);
    if (kept->ways) {
        kept->world = manner_world(kept->ways, &state->place);
    }
    bool shown = kept->visible && can_be_drawn(&kept->world);
    const posed_mesh *posed = NULL;
    if (!add_missing_items(state, slot, items_needed(state, kept)) ||
        (shown && mesh && kept->posture &&
         !pose_prepare(kept->posture, &state->context, state->meshes, mesh, &state->poses,
                       &posed))) {
        return false;
    }
    // A new mesh may lie at the old one's address, so its items cannot be told by their contents.
    uint64_t identity = mesh ? mesh->identity : SAME_PIECES;
    bool same_mesh = kept->mesh_identity == identity;
    kept->mesh_identity = identity;
    kept->earlier_vertices = same_mesh ? kept->earlier_vertices : 0;
    kept->vertices =
        !shown || !mesh ? 0 : (posed ? posed->vertices : mesh->built->vertices).address;
    for (uint32_t item = kept->first_item, number = 0; number < kept->item_count;
         item = item_store_owner(state->items, item)->next, number++) {
        if (!shown || !same_mesh) {
            item_store_hide(state->items, item);
        }
        if (shown && !show_part(state, palette, kept, mesh, posed, item, number)) {
            return false;
        }
    }
    return true;
}

// Every slot is given up before any is taken, so that what is added comes in order from the lowest.
static bool update_queued(geometry *state, const materials *palette) {
    for (size_t i = 0; i < state->queued.count; i++) {
        remove_unfit_items(state, &state->instances.at[state->queued.at[i]]);
    }
    for (size_t i = 0; i < state->queued.count; i++) {
        instance *kept = &state->instances.at[state->queued.at[i]];
        kept->queued = false;
        if (kept->present && !update_items(state, palette, state->queued.at[i])) {
            return false;
        }
    }
    state->queued.count = 0;
    return true;
}

bool geometry_prepare(geometry *state, const materials *palette, bool detail_levels,
                      dio_error *error) {
    gpu *device = state->context.device;
    disturbance_clear(item_store_disturbance(state->items));
    if (!mesh_table_prepare(state->meshes, detail_levels, error)) {
        return false;
    }
    bool uploaded = false;
    if (!enqueue_dependants(state) || !update_queued(state, palette) ||
        !wardrobe_prepare(&state->dresses, device) || !item_store_flush(state->items, &uploaded)) {
        return FAIL_MEMORY(error);
    }
    bool posing = state->poses.jobs.count > 0;
    if (uploaded || posing) {
        gpu_barrier(device);
    }
    if (posing && !pose_queue_record(&state->poses, device)) {
        return FAIL_MEMORY(error);
    }
    return !posing || !state->context.on_host || gpu_wait(device, error);
}

// ---- Questions

const item_table *geometry_items(const geometry *state) {
    return item_store_table(state->items);
}

gpu_address geometry_dresses(const geometry *state) {
    return gpu_buffer_address(state->dresses.buffer);
}

static const instance *instance_of(const geometry *state, uint32_t item) {
    return &state->instances.at[item_store_owner(state->items, item)->instance];
}

// The mesh that an item shows, and which of its parts.
static const device_mesh *mesh_of(const geometry *state, uint32_t item, uint32_t *part) {
    const instance *kept = instance_of(state, item);
    const mesh_entry *mesh = mesh_table_at(state->meshes, kept->mesh);
    uint32_t number = item_store_owner(state->items, item)->part;
    *part = mesh ? number : 0;
    return mesh ? mesh->built : kept->pieces[number].built;
}

item_source geometry_item_source(const geometry *state, uint32_t item) {
    const instance *kept = instance_of(state, item);
    uint32_t part = 0;
    const device_mesh *mesh = mesh_of(state, item, &part);
    return (item_source){kept->key, kept->label, part, mesh->parts[part].first_primitive};
}

item_triangles geometry_item_triangles(const geometry *state, uint32_t item) {
    const item_owner *owner = item_store_owner(state->items, item);
    const instance *kept = instance_of(state, item);
    uint32_t part = 0;
    const device_mesh *mesh = mesh_of(state, item, &part);
    bool is_piece = kept->mesh == SCENE_NONE;
    bool posed = !is_piece && kept->vertices != mesh->vertices.address;
    return (item_triangles){
        .mesh_identity = is_piece ? kept->pieces[owner->part].identity : kept->mesh_identity,
        .posed_by = posed ? owner->instance + 1 : 0,
        .pose_revision = posed ? kept->changed_in : 0,
        .vertex_count = mesh->data->vertex_count,
        .first_primitive = mesh->parts[part].first_primitive,
        .count = part_primitive_count(mesh_part(mesh->data, part)),
    };
}

item_arrays geometry_item_arrays(const geometry *state, uint32_t item) {
    uint32_t part = 0;
    const device_mesh *mesh = mesh_of(state, item, &part);
    size_t extras = mesh->in_vertices.extras;
    return (item_arrays){
        .vertices = geometry_items(state)->host_geometry[item].vertices,
        .extras = extras ? (const VertexExtra *)(mesh->vertices.mapped + extras) : NULL,
        .primitives = (const uint32_t *)(mesh->clusters.mapped + mesh->in_clusters.primitives),
    };
}

static ItemHistory history_of(const geometry *state, uint32_t item) {
    const instance *kept = instance_of(state, item);
    bool changed = kept->changed_in == state->sync_count;
    affine world = part_world(kept, changed ? &kept->earlier_world : &kept->world,
                              item_store_owner(state->items, item)->part);
    Item before = placed_item(&world);
    gpu_address vertices = geometry_items(state)->host_items[item].vertices;
    return (ItemHistory){
        .axis_x = before.axis_x,
        .axis_y = before.axis_y,
        .axis_z = before.axis_z,
        .origin_high = before.origin_high,
        .origin_low = before.origin_low,
        .label = kept->label,
        .vertices = changed && kept->earlier_vertices ? kept->earlier_vertices : vertices,
    };
}

gpu_address geometry_history(geometry *state) {
    gpu *device = state->context.device;
    const item_table *table = geometry_items(state);
    size_t size = MAX(table->count, 1) * sizeof(ItemHistory);
    ItemHistory *history = gpu_buffer_fit(device, &state->history, size, GPU_MEMORY_DEVICE)
                               ? gpu_buffer_upload(device, state->history, 0, size)
                               : NULL;
    if (!history) {
        return 0;
    }
    for (uint32_t item = 0; item < table->count; item++) {
        bool visible = table->host_extents[item].flags & ITEM_VISIBLE;
        history[item] = visible ? history_of(state, item) : (ItemHistory){0};
    }
    gpu_barrier(device);
    return gpu_buffer_address(state->history);
}

const box *geometry_disturbed(const geometry *state, size_t *count) {
    const disturbance *list = item_store_disturbance(state->items);
    *count = list->count;
    return list->boxes;
}

bool geometry_uses_material(const geometry *state, uint32_t material) {
    return item_store_uses_material(state->items, material);
}
