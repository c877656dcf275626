// Quake's models: skins, triangles, and poses of one byte a coordinate.
#include "base/limits.h"
#include "base/vector.h"
#include "import/quake/picture.h"
#include "import/quake/shape.h"

enum {
    VERSION = 6,
    SPINS = 1 << 3,
    HAS_HOLES = 1 << 14,
    POSE_NAME_BYTES = 16,
    BOUNDS_BYTES = 8,
    SKIN_POINT_BYTES = 12,
    TRIANGLE_BYTES = 16,
};

typedef struct mdl_pose {
    char name[POSE_NAME_BYTES + 1]; // Without its number.
    const uint8_t *points;          // Three coordinates and the number of a normal for each.
    float duration;
    bool starts_run;
} mdl_pose;

typedef struct mdl_file {
    quake_session *session;
    reader input;
    float scale[3];
    float origin[3];
    uint32_t skin_count, skin_width, skin_height;
    uint32_t point_count, triangle_count, frame_count, flags;
    ARRAY(mdl_pose) poses;

    // A point on the seam becomes two vertices: one for the skin's front half, one for its back.
    uint32_t vertex_count;
    uint32_t *point_of_vertex;
    float *uvs;
    uint32_t *indices;
} mdl_file;

bool mdl_recognise(reader file) {
    return has_signature(file, "IDPO");
}

static bool read_header(mdl_file *file) {
    reader *input = &file->input;
    read_u32(input);
    uint32_t version = read_u32(input);
    bool is_finite = true;
    for (int i = 0; i < 6; i++) {
        float value = (i < 3 ? file->scale : file->origin)[i % 3] = read_f32(input);
        is_finite = is_finite && fabsf(value) < 1e9F;
    }
    read_bytes(input, 16); // Its radius and its eye.
    uint32_t *counts[] = {&file->skin_count,  &file->skin_width,     &file->skin_height,
                          &file->point_count, &file->triangle_count, &file->frame_count};
    for (size_t i = 0; i < COUNT_OF(counts); i++) {
        *counts[i] = read_u32(input);
    }
    read_u32(input); // Whether its copies move in step.
    file->flags = read_u32(input);
    read_u32(input); // Its mean triangle's size.
    if (input->failed) {
        return QUAKE_FAIL(file->session, "the file ends within its header");
    }
    if (version != VERSION) {
        return QUAKE_FAIL(file->session, "it has version %u, and must have %d", version, VERSION);
    }
    if (!is_finite) {
        return QUAKE_FAIL(file->session, "its scale and origin must be numbers below 1e9");
    }
    static const char *const names[] = {"skins",    "texels across", "texels down",
                                        "vertices", "triangles",     "frames"};
    for (size_t i = 0; i < COUNT_OF(counts); i++) {
        size_t most = i == 1 || i == 2 ? LARGEST_PICTURE_SIDE : reader_left(input);
        if (*counts[i] == 0 || *counts[i] > most) {
            return QUAKE_FAIL(file->session, "the header has %u %s, and must have from 1 to %zu",
                              *counts[i], names[i], most);
        }
    }
    return true;
}

static bool read_skin(mdl_file *file, uint32_t index, dio_material *skin) {
    reader *input = &file->input;
    frame_group group = frame_group_read(input, 0);
    uint32_t count = group.count;
    size_t size = (size_t)file->skin_width * file->skin_height;
    const uint8_t *indices = read_bytes(input, size * count);
    if (!indices || count == 0) {
        return QUAKE_FAIL(file->session, "skin %u (%u pictures) does not lie in the file", index,
                          count);
    }
    bool has_holes = file->flags & HAS_HOLES;
    dio_texture_frame *frames = QUAKE_NEW(file->session, dio_texture_frame, count);
    for (uint32_t i = 0; frames && i < count; i++) {
        indexed_picture picture = {indices + i * size, NULL, file->skin_width, file->skin_height,
                                   file->skin_width};
        if (!quake_add_picture(file->session, &picture,
                               (picture_use){has_holes ? USUAL_HOLE : NO_HOLE, true}, "skin",
                               &frames[i])) {
            return false;
        }
        frames[i].duration = frame_group_next_duration(&group);
    }
    if (!frames) {
        return false;
    }
    dio_material_data material = game_material(frames[0].base_color);
    quake_show_pictures(&material, frames, count);
    // Smaller levels would let the colour around the skin's pieces into their edges.
    material.base_color_map.filter = material.emissive_map.filter = DIO_FILTER_NEAREST_UNMIPPED;
    material.blend = has_holes ? DIO_BLEND_MASK : DIO_BLEND_OPAQUE;
    *skin = game_add_material(file->session->job, &material);
    return skin->id;
}

// `vertices` has a place for each point's front and back vertex, which holds its index plus 1.
static uint32_t find_vertex(mdl_file *file, reader skin_points, uint32_t point, bool is_front,
                            uint32_t *vertices) {
    reader input =
        reader_range(skin_points, (uint64_t)point * SKIN_POINT_BYTES, 1, SKIN_POINT_BYTES);
    bool is_back = read_u32(&input) != 0 && !is_front;
    uint32_t *vertex = &vertices[2 * (size_t)point + is_back];
    if (*vertex == 0) {
        uint32_t shift = is_back ? file->skin_width / 2 : 0;
        float *uv = file->uvs + 2 * (size_t)file->vertex_count;
        uv[0] = ((float)read_i32(&input) + (float)shift + 0.5F) / (float)file->skin_width;
        uv[1] = ((float)read_i32(&input) + 0.5F) / (float)file->skin_height;
        file->point_of_vertex[file->vertex_count] = point;
        *vertex = ++file->vertex_count;
    }
    return *vertex - 1;
}

static bool read_triangles(mdl_file *file) {
    quake_session *session = file->session;
    reader skin_points = read_part(&file->input, (size_t)file->point_count * SKIN_POINT_BYTES);
    reader triangles = read_part(&file->input, (size_t)file->triangle_count * TRIANGLE_BYTES);
    if (triangles.failed) {
        return QUAKE_FAIL(session, "the file ends within its %s",
                          skin_points.failed ? "skin coordinates" : "triangles");
    }
    uint64_t most = 2 * (uint64_t)file->point_count;
    uint32_t *vertices = QUAKE_NEW(session, uint32_t, most);
    file->point_of_vertex = QUAKE_NEW(session, uint32_t, most);
    file->uvs = QUAKE_NEW(session, float, 2 * most);
    file->indices = QUAKE_NEW(session, uint32_t, 3 * (uint64_t)file->triangle_count);
    if (!vertices || !file->point_of_vertex || !file->uvs || !file->indices) {
        return false;
    }
    for (size_t i = 0; i < file->triangle_count; i++) {
        bool is_front = read_u32(&triangles) != 0;
        for (size_t corner = 3; corner-- > 0;) { // The file's are clockwise.
            uint32_t point = read_u32(&triangles);
            if (point >= file->point_count) {
                return QUAKE_FAIL(session, "triangle %zu names vertex %u, and there are %u", i,
                                  point, file->point_count);
            }
            file->indices[3 * i + corner] =
                find_vertex(file, skin_points, point, is_front, vertices);
        }
    }
    return true;
}

// A group of poses is a run, and so are single ones whose names differ only in their numbers.
static bool read_frame(mdl_file *file, uint32_t index, bool *is_group) {
    reader *input = &file->input;
    bool follows_group = *is_group;
    frame_group group = frame_group_read(input, BOUNDS_BYTES);
    uint32_t count = group.count;
    *is_group = group.is_group;
    for (uint32_t i = 0; i < count && !input->failed; i++) {
        mdl_pose pose = {.duration = frame_group_next_duration(&group)};
        read_bytes(input, BOUNDS_BYTES);
        read_name(input, POSE_NAME_BYTES, pose.name);
        for (size_t end = strlen(pose.name); end > 0 && strchr("0123456789", pose.name[end - 1]);) {
            pose.name[--end] = 0;
        }
        pose.points = read_bytes(input, 4 * (size_t)file->point_count);
        pose.starts_run =
            i == 0 && (*is_group || follows_group || index == 0 ||
                       strcmp(pose.name, file->poses.at[file->poses.count - 1].name) != 0);
        if (file->poses.count == LIMIT_MORPH_TARGETS) {
            return FAIL(file->session->job->error, DIO_PAST_LIMIT,
                        "frame %u is past the limit of %d poses", index, LIMIT_MORPH_TARGETS);
        }
        if (!ARRAY_PUSH(file->poses, pose)) {
            return FAIL_MEMORY(file->session->job->error);
        }
    }
    return (count > 0 && !input->failed) ||
           QUAKE_FAIL(file->session, "frame %u (%u poses) does not lie in the file", index, count);
}

// Normals come from the triangles. `sums` has room for one for each point.
static void unpack_pose(const mdl_file *file, const mdl_pose *pose, vec3 *sums, vec3 *positions,
                        vec3 *normals) {
    memset(sums, 0, file->point_count * sizeof *sums);
    for (uint32_t i = 0; i < file->vertex_count; i++) {
        float place[3];
        for (size_t axis = 0; axis < 3; axis++) {
            uint8_t byte = pose->points[4 * (size_t)file->point_of_vertex[i] + axis];
            place[axis] = file->origin[axis] + file->scale[axis] * (float)byte;
        }
        game_to_metres(place, place);
        positions[i] = vec3_from(place);
    }
    for (size_t i = 0; i < file->triangle_count; i++) {
        const uint32_t *corners = file->indices + 3 * i;
        vec3 area = vec3_cross(vec3_sub(positions[corners[1]], positions[corners[0]]),
                               vec3_sub(positions[corners[2]], positions[corners[0]]));
        for (int corner = 0; corner < 3; corner++) {
            vec3 *sum = &sums[file->point_of_vertex[corners[corner]]];
            *sum = vec3_add(*sum, area);
        }
    }
    for (uint32_t i = 0; i < file->vertex_count; i++) {
        vec3 sum = sums[file->point_of_vertex[i]];
        float length = sqrtf(vec3_dot(sum, sum));
        normals[i] =
            length > 1e-12F && length < 1e18F ? vec3_scale(sum, 1 / length) : (vec3){0, 1, 0};
    }
}

// The first pose is the mesh, and each pose is a morph target.
static bool add_mesh(mdl_file *file, quake_shape *shape) {
    quake_session *session = file->session;
    size_t count = file->vertex_count;
    size_t poses = file->poses.count;
    vec3 *sums = QUAKE_NEW(session, vec3, file->point_count);
    vec3 *arrays = QUAKE_NEW(session, vec3, 2 * count * (poses + 1));
    dio_morph_target *morphs = QUAKE_NEW(session, dio_morph_target, poses);
    if (!sums || !arrays || !morphs || !importer_spend(session->job, poses, file->triangle_count)) {
        return false;
    }
    unpack_pose(file, &file->poses.at[0], sums, arrays, arrays + count);
    for (size_t pose = 0; pose < poses; pose++) {
        vec3 *offsets = arrays + 2 * count * (pose + 1);
        unpack_pose(file, &file->poses.at[pose], sums, offsets, offsets + count);
        for (size_t i = 0; i < 2 * count; i++) {
            offsets[i] = vec3_sub(offsets[i], arrays[i]);
        }
        morphs[pose] = (dio_morph_target){file->vertex_count, &offsets->x, &offsets[count].x};
    }
    shape->pose_count = poses > 1 ? (uint32_t)poses : 0;
    dio_mesh_data mesh = {.vertex_count = file->vertex_count,
                          .positions = &arrays->x,
                          .normals = &arrays[count].x,
                          .uvs = file->uvs,
                          .index_count = 3 * file->triangle_count,
                          .indices = file->indices,
                          .morph_count = shape->pose_count,
                          .morphs = poses > 1 ? morphs : NULL};
    shape->mesh.id = importer_add_resource(session->job, OP_SET_MESH, &mesh);
    return shape->mesh.id;
}

// A run has one time more than it has poses.
static bool list_runs(mdl_file *file, quake_shape *shape) {
    float *times = QUAKE_NEW(file->session, float, 2 * shape->pose_count);
    shape->runs = QUAKE_NEW(file->session, pose_run, shape->pose_count);
    for (uint32_t i = 0; times && shape->runs && i < shape->pose_count; i++) {
        const mdl_pose *pose = &file->poses.at[i];
        if (pose->starts_run) {
            times += i > 0;
            const char *name = importer_keep_name(file->session->job, pose->name);
            if (!name) {
                return false;
            }
            shape->runs[shape->run_count++] = (pose_run){name, i, 0, times};
        }
        shape->runs[shape->run_count - 1].count++;
        times[1] = times[0] + pose->duration;
        times++;
    }
    return times && shape->runs;
}

bool mdl_read(quake_session *session, reader input, quake_shape *shape) {
    mdl_file file = {session, input};
    if (!read_header(&file)) {
        return false;
    }
    *shape = (quake_shape){.triangle_count = file.triangle_count,
                           .skins = QUAKE_NEW(session, dio_material, file.skin_count),
                           .skin_count = file.skin_count,
                           .takes_light = true,
                           .spins = file.flags & SPINS};
    bool read = shape->skins;
    for (uint32_t i = 0; read && i < file.skin_count; i++) {
        read = read_skin(&file, i, &shape->skins[i]);
    }
    read = read && read_triangles(&file);
    bool is_group = false;
    for (uint32_t i = 0; read && i < file.frame_count; i++) {
        read = read_frame(&file, i, &is_group);
    }
    read = read && add_mesh(&file, shape) && list_runs(&file, shape);
    ARRAY_FREE(file.poses);
    return read;
}
