#include "render/fields/pieces.h"

#include <string.h>

#include "base/blob.h"
#include "base/error.h"
#include "render/geometry/mesh_builder.h"

// Keeps pieces' identities apart from those of the scene's meshes.
static const uint64_t PIECE_IDENTITY = UINT64_C(1) << 62;

ball_sight sight_of_ball(const field_sight *sight, dvec3 centre, double radius) {
    const affine *world = &sight->world;
    const lens *optics = &sight->optics;
    double scale =
        fmaxf(vec3_length(world->x), fmaxf(vec3_length(world->y), vec3_length(world->z)));
    dvec3 at = viewpoint_coordinates(&sight->place, affine_point(world, centre));
    double reach = radius * scale;
    double distance = optics->orthographic ? 1 : fmax(dvec3_length(at) - reach, 0.01 * reach);
    return (ball_sight){scale * fmaxf(optics->focal.x, optics->focal.y) / distance,
                        lens_sees_ball(optics, at, reach, 0)};
}

piece_mesh piece_mesh_new(uint32_t vertex_count, uint32_t index_count, bool has_colors) {
    size_t vertex_bytes = 2 * sizeof(vec3) + sizeof(vec2) + (has_colors ? sizeof(vec4) : 0);
    piece_mesh mesh = {
        blob_new(sizeof *mesh.data + vertex_count * vertex_bytes + index_count * sizeof(uint32_t))};
    if (!mesh.data) {
        return mesh;
    }
    mesh.indices = (uint32_t *)(mesh.data + 1);
    mesh.positions = (vec3 *)(mesh.indices + index_count);
    mesh.normals = mesh.positions + vertex_count;
    mesh.uvs = (vec2 *)(mesh.normals + vertex_count);
    mesh.colors = has_colors ? (vec4 *)(mesh.uvs + vertex_count) : NULL;
    *mesh.data = (dio_mesh_data){.vertex_count = vertex_count,
                                 .positions = (float *)mesh.positions,
                                 .normals = (float *)mesh.normals,
                                 .uvs = (float *)mesh.uvs,
                                 .colors = (float *)mesh.colors,
                                 .index_count = index_count,
                                 .indices = mesh.indices};
    return mesh;
}

void piece_set_clear(piece_set *set, gpu *device) {
    for (size_t i = 0; i < set->pieces.count; i++) {
        device_mesh_free(device, set->pieces.at[i].built);
    }
    ARRAY_FREE(set->pieces);
    ARRAY_FREE(set->wishes);
    set->changed = true;
}

typedef struct making {
    const piece_order *order;
    piece_set next;
    ARRAY(size_t) missing; // Wishes.
    ARRAY(device_mesh *) made;
} making;

// Moves the pieces that are still wished for, and lists the wishes that have none.
static bool take_over(making *work, piece_set *set) {
    id_map kept = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < set->wishes.count; i++) {
        ok = id_map_put(&kept, set->wishes.at[i].key, (uint32_t)i);
    }
    for (size_t i = 0; ok && i < work->order->count; i++) {
        const piece_wish *wish = &work->order->wishes[i];
        uint32_t old = id_map_get(&kept, wish->key);
        if (old != ID_MAP_ABSENT && set->wishes.at[old].version == wish->version) {
            work->next.pieces.at[i] = set->pieces.at[old];
            set->pieces.at[old].built = NULL;
        } else {
            ok = ARRAY_PUSH(work->missing, i);
        }
        work->next.pieces.at[i].offset = wish->offset;
        work->next.wishes.at[i] = *wish;
    }
    id_map_free(&kept);
    return ok;
}

static void make_piece(void *context, size_t index, uint32_t worker) {
    (void)worker;
    making *work = context;
    const dio_mesh_data *data = work->order->make(work->order->source, work->missing.at[index]);
    work->made.at[index] = data ? device_mesh_new(data, NULL) : NULL;
    blob_release(data);
}

static bool make_missing(making *work, piece_works *works, dio_error *error) {
    pool_for(works->context->workers, work->missing.count, make_piece, work);
    bool all = true;
    for (size_t i = 0; i < work->missing.count; i++) {
        piece *made = &work->next.pieces.at[work->missing.at[i]];
        made->built = work->made.at[i];
        made->identity = PIECE_IDENTITY | ++works->made;
        all = all && made->built;
    }
    return (all || FAIL_MEMORY(error)) &&
           (work->made.count == 0 ||
            (device_meshes_build(works->context, work->made.at, work->made.count) ||
             FAIL_MEMORY(error)));
}

static bool is_fulfilled(const piece_set *set, const piece_order *order) {
    bool same = set->wishes.count == order->count;
    for (size_t i = 0; same && i < order->count; i++) {
        const piece_wish *had = &set->wishes.at[i];
        const piece_wish *wish = &order->wishes[i];
        same = had->key == wish->key && had->version == wish->version &&
               dvec3_equal(had->offset, wish->offset);
    }
    return same;
}

bool piece_set_update(piece_set *set, piece_works *works, const piece_order *order,
                      dio_error *error) {
    if (is_fulfilled(set, order)) {
        return true;
    }
    making work = {order, {.changed = true}};
    bool ok = ARRAY_RESIZE(work.next.pieces, order->count) &&
              ARRAY_RESIZE(work.next.wishes, order->count) && take_over(&work, set) &&
              ARRAY_RESIZE(work.made, work.missing.count);
    piece_set_clear(set, works->context->device);
    ok = ok ? make_missing(&work, works, error) : FAIL_MEMORY(error);
    *set = work.next;
    ARRAY_FREE(work.missing);
    ARRAY_FREE(work.made);
    return ok;
}
