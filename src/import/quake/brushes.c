#include "import/quake/brushes.h"

typedef struct drawn_face {
    dio_material material;
    uint32_t face;
} drawn_face;

typedef struct mesh_arrays {
    dio_mesh_data data;
    float *positions;
    float *uvs;
    float *second_uvs;
    uint32_t *indices;
    dio_part *parts;
} mesh_arrays;

static int compare_faces(const void *left, const void *right) {
    const drawn_face *a = left;
    const drawn_face *b = right;
    if (a->material.id != b->material.id) {
        return a->material.id > b->material.id ? 1 : -1;
    }
    return (a->face > b->face) - (a->face < b->face);
}

// Whole repeats are taken off its coordinates, to keep their precision for what is left.
static void add_corners(const walls *set, uint32_t index, mesh_arrays *mesh) {
    const bsp_face *face = &set->map->faces[index];
    const indexed_picture *picture = &set->map->textures[face->texture].picture;
    const double sides[] = {picture->width, picture->height};
    double repeats[2] = {0};
    for (int side = 0; side < 2 && wall_is_floor(&set->map->textures[face->texture]); side++) {
        repeats[side] = floor(bsp_project(&face->texels[side], face->corners[0]) / sides[side]);
    }
    for (uint32_t i = 0; i < face->corner_count; i++) {
        vec3 corner = face->corners[i];
        size_t vertex = mesh->data.vertex_count++;
        game_to_metres((float[]){corner.x, corner.y, corner.z}, mesh->positions + 3 * vertex);
        for (int side = 0; side < 2; side++) {
            mesh->uvs[2 * vertex + side] =
                (float)(bsp_project(&face->texels[side], corner) / sides[side] - repeats[side]);
        }
        lightmaps_locate(&set->light, set->map, index, corner, mesh->second_uvs + 2 * vertex);
    }
}

static void add_face(const walls *set, drawn_face drawn, mesh_arrays *mesh) {
    dio_mesh_data *data = &mesh->data;
    if (data->part_count == 0 ||
        mesh->parts[data->part_count - 1].material.id != drawn.material.id) {
        mesh->parts[data->part_count++] =
            (dio_part){.first = data->index_count, .material = drawn.material};
    }
    uint32_t first = data->vertex_count;
    add_corners(set, drawn.face, mesh);
    for (uint32_t last = first + 2; last < data->vertex_count; last++) {
        mesh->indices[data->index_count++] = first;
        mesh->indices[data->index_count++] = last;
        mesh->indices[data->index_count++] = last - 1;
        mesh->parts[data->part_count - 1].count += 3;
    }
}

static bool add_faces(walls *set, const drawn_face *faces, size_t count, uint64_t corners,
                      brush_mesh *added) {
    quake_session *session = set->session;
    mesh_arrays mesh = {.positions = QUAKE_NEW(session, float, 3 * corners),
                        .uvs = QUAKE_NEW(session, float, 2 * corners),
                        .second_uvs = QUAKE_NEW(session, float, 2 * corners),
                        .indices = QUAKE_NEW(session, uint32_t, 3 * corners),
                        .parts = QUAKE_NEW(session, dio_part, count)};
    if (!mesh.positions || !mesh.uvs || !mesh.second_uvs || !mesh.indices || !mesh.parts) {
        return false;
    }
    mesh.data = (dio_mesh_data){.positions = mesh.positions,
                                .uvs = mesh.uvs,
                                .second_uvs = mesh.second_uvs,
                                .indices = mesh.indices,
                                .parts = mesh.parts};
    for (size_t i = 0; i < count; i++) {
        add_face(set, faces[i], &mesh);
    }
    *added = (brush_mesh){{importer_add_resource(session->job, OP_SET_MESH, &mesh.data)},
                          mesh.data.index_count / 3};
    return added->mesh.id;
}

bool brushes_add_mesh(walls *set, const bsp_model *model, render_mode mode, brush_mesh *added) {
    *added = (brush_mesh){0};
    drawn_face *faces = QUAKE_NEW(set->session, drawn_face, model->face_count);
    size_t count = 0;
    uint64_t corners = 0;
    for (uint32_t i = model->first_face; faces && i < model->first_face + model->face_count; i++) {
        const bsp_face *face = &set->map->faces[i];
        if (face->corner_count >= 3 && wall_is_drawn(&set->map->textures[face->texture])) {
            faces[count] = (drawn_face){walls_material(set, i, mode), i};
            if (!faces[count++].material.id) {
                return false;
            }
            corners += face->corner_count;
        }
    }
    if (!faces || count == 0) {
        return faces;
    }
    qsort(faces, count, sizeof *faces, compare_faces);
    return add_faces(set, faces, count, corners, added);
}
