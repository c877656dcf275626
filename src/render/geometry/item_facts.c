// What other passes ask about items.
#include "render/geometry/instances.h"
#include "render/geometry/topology.h"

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

// Only a host that rasterises knows how many are in use. The rest have no area.
static uint32_t generated_triangles(const geometry *state, uint32_t item, uint32_t capacity) {
    if (!state->context.on_host) {
        return capacity;
    }
    const raster_geometry *drawn = &geometry_items(state)->host_geometry[item];
    Level level = drawn->shape->levels[0];
    if (level.cluster_count == 0) {
        return 0;
    }
    Cluster last = drawn->clusters[level.first_cluster + level.cluster_count - 1];
    return last.first_primitive + last.primitive_count - drawn->shape->first_primitive;
}

item_triangles geometry_item_triangles(const geometry *state, uint32_t item) {
    const item_owner *owner = item_store_owner(state->items, item);
    const instance *kept = instance_of(state, item);
    uint32_t part = 0;
    const device_mesh *mesh = mesh_of(state, item, &part);
    bool is_piece = kept->mesh == SCENE_NONE;
    const generated_mesh *made = geometry_generated(state, kept->mesh);
    bool posed =
        !is_piece && kept->vertices != (made ? made->shown.vertices : mesh->vertices).address;
    uint32_t count = part_primitive_count(mesh_part(mesh->data, part));
    return (item_triangles){
        .mesh_identity = is_piece ? kept->pieces[owner->part].identity : kept->mesh_identity,
        .posed_by = posed ? owner->instance + 1 : 0,
        .pose_revision = posed ? kept->changed_in : 0,
        .generation = made ? made->shown.generation : 0,
        .vertex_count = mesh->data->vertex_count,
        .first_primitive = mesh->parts[part].first_primitive,
        .count = made ? generated_triangles(state, item, count) : count,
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
