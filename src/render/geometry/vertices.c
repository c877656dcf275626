#include "render/geometry/vertices.h"

#include <string.h>

#include "render/geometry/pose_job.h"
#include "render/geometry/vertex_packing.h"

static size_t take_bytes(size_t *cursor, size_t size) {
    *cursor += size;
    return size ? *cursor - size : 0;
}

morph_offsets next_morph_offsets(const dio_mesh_data *mesh, uint32_t target, size_t *cursor) {
    const dio_morph_target *arrays = &mesh->morphs[target];
    size_t size = sizeof(vec3) * mesh->vertex_count;
    morph_offsets offsets;
    offsets.positions = take_bytes(cursor, arrays->positions ? size : 0);
    offsets.normals = take_bytes(cursor, arrays->normals ? size : 0);
    offsets.tangents = take_bytes(cursor, arrays->tangents ? size : 0);
    return offsets;
}

static uint32_t influence_sets(const dio_mesh_data *mesh) {
    if (mesh->more_joints && mesh->more_weights) {
        return 2;
    }
    return mesh->joints && mesh->weights ? 1 : 0;
}

vertex_layout vertex_layout_of(const dio_mesh_data *mesh) {
    size_t count = mesh->vertex_count;
    vertex_layout layout = {.size = count * sizeof(Vertex), .influence_sets = influence_sets(mesh)};
    bool has_extras = mesh->second_uvs || mesh->colors;
    layout.extras = take_bytes(&layout.size, has_extras ? count * sizeof(VertexExtra) : 0);
    layout.influences =
        take_bytes(&layout.size, count * layout.influence_sets * sizeof(Influences));
    layout.morphs = layout.size;
    for (uint32_t target = 0; mesh->morphs && target < mesh->morph_count; target++) {
        next_morph_offsets(mesh, target, &layout.size);
    }
    return layout;
}

vertex_joints mesh_joints(const dio_mesh_data *mesh, size_t vertex) {
    const uint16_t *joints[] = {mesh->joints, mesh->more_joints};
    const float *weights[] = {mesh->weights, mesh->more_weights};
    vertex_joints result = {0};
    double total = 0;
    for (size_t i = 0; i < 8; i++) {
        if (joints[i / 4] && weights[i / 4]) {
            result.joints[i] = joints[i / 4][4 * vertex + i % 4];
            result.weights[i] = MAX(weights[i / 4][4 * vertex + i % 4], 0);
            total += result.weights[i];
        }
    }
    double scale = total > 0 ? 1 / total : 0;
    for (size_t i = 0; i < 8; i++) {
        result.weights[i] = (float)(result.weights[i] * scale);
    }
    return result;
}

static vec2 uv_at(const float *uvs, size_t vertex) {
    return uvs ? (vec2){uvs[2 * vertex], uvs[2 * vertex + 1]} : (vec2){0, 0};
}

static Vertex pack_vertex(const dio_mesh_data *mesh, size_t index) {
    Vertex vertex = {.position = mesh_position(mesh, index), .uv = uv_at(mesh->uvs, index)};
    if (mesh->normals) {
        vertex = with_normal(vertex, vec3_from(mesh->normals + 3 * index));
    }
    if (mesh->tangents) {
        const float *tangent = mesh->tangents + 4 * index;
        vertex.tangent = pack_tangent(vec3_from(tangent), tangent[3] < 0);
    }
    return vertex;
}

static uint32_t pack_unsigned_pair(const float values[2]) {
    return (uint32_t)(CLAMP(values[0], 0, 1) * 65535 + 0.5f) |
           (uint32_t)(CLAMP(values[1], 0, 1) * 65535 + 0.5f) << 16;
}

static VertexExtra pack_extra(const dio_mesh_data *mesh, size_t index) {
    static const float white[4] = {1, 1, 1, 1};
    const float *color = mesh->colors ? mesh->colors + 4 * index : white;
    return (VertexExtra){
        .second_uv = uv_at(mesh->second_uvs ? mesh->second_uvs : mesh->uvs, index),
        .color_rg = pack_unsigned_pair(color),
        .color_ba = pack_unsigned_pair(color + 2),
    };
}

static void pack_influences(const dio_mesh_data *mesh, uint32_t sets, size_t index,
                            Influences *influences) {
    vertex_joints given = mesh_joints(mesh, index);
    for (size_t set = 0; set < sets; set++) {
        Influences packed = {.weights = {pack_unsigned_pair(given.weights + 4 * set),
                                         pack_unsigned_pair(given.weights + 4 * set + 2)}};
        memcpy(packed.joints, given.joints + 4 * set, sizeof packed.joints);
        influences[set * mesh->vertex_count + index] = packed;
    }
}

static void copy_offsets(char *to, const float *from, size_t first, size_t count) {
    if (from) {
        memcpy(to + first * sizeof(vec3), from + 3 * first, count * sizeof(vec3));
    }
}

void vertices_pack(const dio_mesh_data *mesh, const vertex_layout *layout, uint32_t first,
                   uint32_t count, void *buffer) {
    char *bytes = buffer;
    for (size_t i = first; i < first + count; i++) {
        ((Vertex *)buffer)[i] = pack_vertex(mesh, i);
    }
    for (size_t i = first; layout->extras && i < first + count; i++) {
        ((VertexExtra *)(bytes + layout->extras))[i] = pack_extra(mesh, i);
    }
    for (size_t i = first; layout->influences && i < first + count; i++) {
        pack_influences(mesh, layout->influence_sets, i,
                        (Influences *)(bytes + layout->influences));
    }
    size_t cursor = layout->morphs;
    for (uint32_t target = 0; mesh->morphs && target < mesh->morph_count; target++) {
        morph_offsets offsets = next_morph_offsets(mesh, target, &cursor);
        copy_offsets(bytes + offsets.positions, mesh->morphs[target].positions, first, count);
        copy_offsets(bytes + offsets.normals, mesh->morphs[target].normals, first, count);
        copy_offsets(bytes + offsets.tangents, mesh->morphs[target].tangents, first, count);
    }
}
