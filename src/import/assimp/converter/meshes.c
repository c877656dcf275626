// Meshes. assimp gives most formats a vertex for every corner of every face, so equal ones are
// joined.
#include <meshoptimizer.h>
#include <stdio.h>
#include <string.h>

#include "base/srgb.h"
#include "convert.h"
#include "normals.h"
#include "reply.h"

enum {
    MOST_STREAMS = 5 + AI_MAX_NUMBER_OF_TEXTURECOORDS,
    MODE_POINTS = 0,
    MODE_LINES = 1,
    MODE_TRIANGLES = 4,
};

// A mesh's attributes, as floats for each of its vertices.
typedef struct vertex_streams {
    const struct aiMesh *mesh;
    struct meshopt_Stream at[MOST_STREAMS];
    char names[MOST_STREAMS][16];
    size_t count;
    bool needs_normals;
    vec4 *colors;
    float *joints;
    float *weights;
} vertex_streams;

static void add_stream(vertex_streams *streams, const char *name, const void *values, size_t width,
                       size_t stride) {
    if (values) {
        snprintf(streams->names[streams->count], sizeof streams->names[0], "%s", name);
        streams->at[streams->count++] =
            (struct meshopt_Stream){values, width * sizeof(float), stride * sizeof(float)};
    }
}

// Scanners and painting tools write sRGB.
static vec4 *linear_colors(const struct aiMesh *mesh) {
    vec4 *colors = MUST_NEW(vec4, mesh->mNumVertices);
    for (size_t i = 0; i < mesh->mNumVertices; i++) {
        struct aiColor4D color = mesh->mColors[0][i];
        colors[i] = (vec4){srgb_to_linear(color.r), srgb_to_linear(color.g),
                           srgb_to_linear(color.b), color.a};
    }
    return colors;
}

// Each vertex keeps its four strongest bones.
static void gather_bones(vertex_streams *streams) {
    const struct aiMesh *mesh = streams->mesh;
    streams->joints = MUST_NEW(float, 4 * (size_t)mesh->mNumVertices);
    streams->weights = MUST_NEW(float, 4 * (size_t)mesh->mNumVertices);
    for (unsigned joint = 0; joint < mesh->mNumBones; joint++) {
        const struct aiBone *bone = mesh->mBones[joint];
        for (unsigned i = 0; i < bone->mNumWeights; i++) {
            struct aiVertexWeight pull = bone->mWeights[i];
            if (pull.mVertexId >= mesh->mNumVertices) {
                continue;
            }
            size_t weakest = 4 * (size_t)pull.mVertexId;
            for (size_t slot = weakest + 1; slot % 4 != 0; slot++) {
                weakest = streams->weights[slot] < streams->weights[weakest] ? slot : weakest;
            }
            if (pull.mWeight > streams->weights[weakest]) {
                streams->weights[weakest] = pull.mWeight;
                streams->joints[weakest] = (float)joint;
            }
        }
    }
}

// STL holds facets, and their normals are often wrong; with none, its faces are drawn flat.
static vertex_streams find_streams(const struct aiMesh *mesh, bool is_faceted) {
    vertex_streams streams = {.mesh = mesh,
                              .needs_normals = !is_faceted && !mesh->mNormals,
                              .colors = mesh->mColors[0] ? linear_colors(mesh) : NULL};
    if (mesh->mNumBones > 0) {
        gather_bones(&streams);
    }
    add_stream(&streams, "POSITION", mesh->mVertices, 3, 3);
    add_stream(&streams, "NORMAL", is_faceted ? NULL : mesh->mNormals, 3, 3);
    add_stream(&streams, "COLOR_0", streams.colors, 4, 4);
    add_stream(&streams, "JOINTS_0", streams.joints, 4, 4);
    add_stream(&streams, "WEIGHTS_0", streams.weights, 4, 4);
    for (unsigned set = 0; set < AI_MAX_NUMBER_OF_TEXTURECOORDS; set++) {
        char name[16];
        snprintf(name, sizeof name, "TEXCOORD_%u", set);
        add_stream(&streams, name, mesh->mTextureCoords[set], 2, 3);
    }
    return streams;
}

// Writes each corner's value, less its value in `origins` if there are any.
static json_t *write_stream(glb *file, struct meshopt_Stream stream, const void *origins,
                            const corner *corners, size_t count) {
    size_t width = stream.size / sizeof(float);
    float *values = MUST_NEW(float, count *width);
    for (size_t i = 0; i < count; i++) {
        size_t start = corners[i].source * stream.stride / sizeof(float);
        for (size_t k = 0; k < width; k++) {
            values[i * width + k] = ((const float *)stream.data)[start + k] -
                                    (origins ? ((const float *)origins)[start + k] : 0);
        }
    }
    json_t *index = glb_floats(file, values, count, (uint32_t)width);
    free(values);
    return index;
}

static void write_vertices(glb *file, const vertex_streams *streams, const corner *corners,
                           size_t count, json_t *primitive) {
    json_t *attributes = json_object();
    json_object_set_new(primitive, "attributes", attributes);
    for (size_t i = 0; i < streams->count; i++) {
        json_object_set_new(attributes, streams->names[i],
                            write_stream(file, streams->at[i], NULL, corners, count));
    }
    const struct aiMesh *mesh = streams->mesh;
    for (unsigned i = 0; i < mesh->mNumAnimMeshes; i++) {
        const struct aiAnimMesh *pose = mesh->mAnimMeshes[i];
        json_t *target = json_object();
        struct meshopt_Stream stream = {pose->mVertices, sizeof(vec3), sizeof(vec3)};
        if (pose->mVertices && pose->mNumVertices == mesh->mNumVertices) {
            json_object_set_new(target, "POSITION",
                                write_stream(file, stream, mesh->mVertices, corners, count));
        }
        stream.data = pose->mNormals;
        if (pose->mNormals && mesh->mNormals && pose->mNumVertices == mesh->mNumVertices) {
            json_object_set_new(target, "NORMAL",
                                write_stream(file, stream, mesh->mNormals, corners, count));
        }
        glb_append(primitive, "targets", target);
    }
}

static void write_made_normals(glb *file, const corner *corners, size_t count, json_t *primitive) {
    vec3 *normals = MUST_NEW(vec3, count);
    for (size_t i = 0; i < count; i++) {
        normals[i] = corners[i].normal;
    }
    json_object_set_new(json_object_get(primitive, "attributes"), "NORMAL",
                        glb_floats(file, (const float *)normals, count, 3));
    free(normals);
}

static void write_triangles(glb *file, const vertex_streams *streams, corner *corners, size_t count,
                            json_t *primitive) {
    const struct aiMesh *mesh = streams->mesh;
    uint32_t *indices = MUST_NEW(uint32_t, count);
    for (size_t i = 0; i < count; i++) {
        indices[i] = corners[i].source;
    }
    if (mesh->mNumAnimMeshes == 0) { // Vertices that are equal now may part in a morph.
        meshopt_generateShadowIndexBufferMulti(indices, indices, count, mesh->mNumVertices,
                                               streams->at, streams->count);
    }
    for (size_t i = 0; i < count; i++) {
        corners[i].source = indices[i];
    }
    if (streams->needs_normals) {
        normals_make((const vec3 *)mesh->mVertices, mesh->mNumVertices, corners, count);
    }
    size_t kept =
        meshopt_generateVertexRemap(indices, NULL, count, corners, count, sizeof *corners);
    meshopt_remapVertexBuffer(corners, corners, count, sizeof *corners, indices);
    write_vertices(file, streams, corners, kept, primitive);
    if (streams->needs_normals) {
        write_made_normals(file, corners, kept, primitive);
    }
    json_object_set_new(primitive, "indices", glb_indices(file, indices, count));
    free(indices);
}

// The corners of the faces that have `sides` of them. A mesh with no faces is a cloud of points.
static corner *find_corners(const struct aiMesh *mesh, unsigned sides, size_t *count) {
    bool is_cloud = mesh->mNumFaces == 0 && sides == 1;
    corner *corners =
        MUST_NEW(corner, is_cloud ? mesh->mNumVertices : (size_t)mesh->mNumFaces * sides);
    for (uint32_t i = 0; is_cloud && i < mesh->mNumVertices; i++) {
        corners[(*count)++].source = i;
    }
    for (unsigned i = 0; i < mesh->mNumFaces; i++) {
        const struct aiFace *face = &mesh->mFaces[i];
        for (unsigned k = 0; face->mNumIndices == sides && k < sides; k++) {
            if (face->mIndices[k] >= mesh->mNumVertices) {
                reply_failure(DIO_BAD_FILE, "face %u names vertex %u, and there are only %u", i,
                              face->mIndices[k], mesh->mNumVertices);
            }
            corners[(*count)++].source = face->mIndices[k];
        }
    }
    return corners;
}

// Depth cameras write NaN where they saw nothing.
static size_t drop_missing_points(const struct aiMesh *mesh, corner *points, size_t count) {
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        struct aiVector3D position = mesh->mVertices[points[i].source];
        if (isfinite(position.x) && isfinite(position.y) && isfinite(position.z)) {
            points[kept++] = points[i];
        }
    }
    return kept;
}

static json_t *convert_mesh(conversion *work, const struct aiMesh *mesh) {
    static const int modes[] = {[1] = MODE_POINTS, MODE_LINES, MODE_TRIANGLES};
    json_t *result = json_object();
    vertex_streams streams = find_streams(mesh, format_is(work->scene, "STL"));
    for (unsigned sides = 1; mesh->mVertices && sides <= 3; sides++) {
        size_t count = 0;
        corner *corners = find_corners(mesh, sides, &count);
        count = sides == 1 ? drop_missing_points(mesh, corners, count) : count;
        if (count > 0) {
            json_t *primitive =
                json_pack("{sisi}", "mode", modes[sides], "material", mesh->mMaterialIndex);
            glb_append(result, "primitives", primitive);
            if (sides == 3) {
                write_triangles(&work->file, &streams, corners, count, primitive);
            } else {
                write_vertices(&work->file, &streams, corners, count, primitive);
            }
        }
        free(corners);
    }
    free(streams.colors);
    free(streams.joints);
    free(streams.weights);
    return result;
}

void convert_meshes(conversion *work) {
    for (unsigned i = 0; i < work->scene->mNumMeshes; i++) {
        glb_add(&work->file, "meshes", convert_mesh(work, work->scene->mMeshes[i]));
    }
}
