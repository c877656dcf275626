// Turns instances into items.
#include <float.h>

#include "render/geometry/instances.h"

// Without a mesh, each piece counts as a part.
static uint32_t part_count_of(const instance *kept, const mesh_entry *mesh) {
    return mesh ? mesh->built->part_count : kept->piece_count;
}

static uint32_t items_needed(const geometry *state, const instance *kept) {
    uint32_t parts = part_count_of(kept, mesh_table_at(state->meshes, kept->mesh));
    return kept->manner ? manner_item_count(kept->manner, parts) : parts;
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
        pose_free(state->context.device, kept->pose);
        free(kept->manner);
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

static bool is_generated(const posed_mesh *posed) {
    return posed && posed->generation != 0;
}

// Points the contents at one part of a mesh, which is at rest if `posed` is NULL.
static void link_part(item_contents *contents, const device_mesh *mesh, uint32_t part,
                      const posed_mesh *posed, bool on_host) {
    const cluster_layout *layout = &mesh->in_clusters;
    const placed_buffer *vertices = posed ? &posed->vertices : &mesh->vertices;
    const placed_buffer *bounds = posed ? &posed->cluster_bounds : &mesh->clusters;
    size_t bounds_offset = posed ? 0 : layout->bounds;
    const placed_buffer *shapes = is_generated(posed) ? &posed->shapes : &mesh->clusters;
    bool skips_levels = posed && posed->exact && !is_generated(posed);
    size_t shape = (skips_levels ? layout->exact_shapes : 0) + part * sizeof(Shape);
    size_t extras = mesh->in_vertices.extras;
    contents->item.vertices = vertices->address;
    contents->item.primitives = mesh->clusters.address + layout->primitives;
    contents->item.extras = extras ? mesh->vertices.address + extras : 0;
    contents->extent.shape = shapes->address + shape;
    contents->extent.cluster_bounds = bounds->address + bounds_offset;
    contents->most_clusters = mesh->parts[part].most_clusters;
    if (on_host) {
        contents->geometry = (raster_geometry){
            .shape = (const Shape *)(shapes->mapped + shape),
            .clusters =
                (const Cluster *)(is_generated(posed) ? posed->clusters.mapped
                                                      : mesh->clusters.mapped + layout->clusters),
            .cluster_bounds = (const ClusterBounds *)(bounds->mapped + bounds_offset),
            .vertices = (const Vertex *)vertices->mapped,
            .cluster_vertices = (const uint32_t *)(mesh->clusters.mapped + layout->vertices),
            .corners = (const uint32_t *)(mesh->clusters.mapped + layout->corners),
        };
    }
}

static bool show_part(geometry *state, const materials *all_materials, const instance *kept,
                      const mesh_entry *mesh, const posed_mesh *posed, uint32_t item,
                      uint32_t number) {
    item_owner *owner = item_store_owner(state->items, item);
    uint32_t part_count = part_count_of(kept, mesh);
    owner->part =
        kept->manner ? manner_part(kept->manner, &state->place, number, part_count) : number;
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
    material_traits traits = materials_traits(all_materials, contents.item.material);
    contents.extent = (ItemExtent){
        .centre = vec3_narrow(box_centre(bounds)),
        .flags = item_flags(kept, part->flags & ~(is_generated(posed) ? ITEM_CLOSED : 0U),
                            traits.item_flags),
        .half_size = half_size,
        .pixel_width = traits.pixel_width,
    };
    contents.bounds = box_transform(bounds, &world);
    if (kept->manner &&
        !manner_apply(kept->manner, &state->place, owner->instance, number, part_count,
                      contents.bounds, &contents.item, &contents.extent.flags)) {
        item_store_hide(state->items, item);
        return true;
    }
    link_part(&contents, built, index, posed, state->context.on_host);
    return item_store_show(state->items, item, &contents);
}

static bool update_items(geometry *state, const materials *all_materials, uint32_t slot) {
    instance *kept = &state->instances.at[slot];
    const mesh_entry *mesh = mesh_table_at(state->meshes, kept->mesh);
    if (kept->manner) {
        kept->world = manner_world(kept->manner, &state->place);
    }
    bool shown = kept->visible && can_be_drawn(&kept->world);
    const generated_mesh *made = mesh ? geometry_generated(state, kept->mesh) : NULL;
    const posed_mesh *posed = made ? &made->shown : NULL;
    if (!add_missing_items(state, slot, items_needed(state, kept)) ||
        (shown && mesh && kept->pose &&
         !pose_prepare(kept->pose, &state->context, state->meshes, mesh, &state->poses, &posed))) {
        return false;
    }
    // A new mesh may lie at the old one's address, so its items cannot be told by their contents.
    uint64_t identity = mesh ? mesh->identity : SAME_PIECES;
    bool same_mesh = kept->mesh_identity == identity;
    kept->mesh_identity = identity;
    kept->earlier_vertices = same_mesh ? kept->earlier_vertices : 0;
    if (made && posed == &made->shown) {
        kept->earlier_vertices = gpu_buffer_address(made->earlier_vertices);
    }
    kept->vertices =
        !shown || !mesh ? 0 : (posed ? posed->vertices : mesh->built->vertices).address;
    for (uint32_t item = kept->first_item, number = 0; number < kept->item_count;
         item = item_store_owner(state->items, item)->next, number++) {
        if (!shown || !same_mesh) {
            item_store_hide(state->items, item);
        }
        if (shown && !show_part(state, all_materials, kept, mesh, posed, item, number)) {
            return false;
        }
    }
    return true;
}

// Every slot is given up before any is taken, so that what is added comes in order from the lowest.
bool geometry_update_queued(geometry *state, const materials *all_materials) {
    for (size_t i = 0; i < state->queued.count; i++) {
        remove_unfit_items(state, &state->instances.at[state->queued.at[i]]);
    }
    for (size_t i = 0; i < state->queued.count; i++) {
        instance *kept = &state->instances.at[state->queued.at[i]];
        kept->queued = false;
        if (kept->present && !update_items(state, all_materials, state->queued.at[i])) {
            return false;
        }
    }
    state->queued.count = 0;
    return true;
}
