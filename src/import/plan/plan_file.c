// A plan file is the stream's records in JSON, with files and names where those have handles. Each
// is turned into its handle in the parsed tree, which the schema's tables then read.
#include <inttypes.h>
#include <string.h>

#include "base/blob.h"
#include "base/error.h"
#include "base/limits.h"
#include "base/os/file.h"
#include "base/text.h"
#include "base/transform.h"
#include "import/plan/plan.h"
#include "import/plan/source.h"
#include "stream/jsonl_values.h"

typedef struct plan_reader {
    importer *job;
    dio_error *error;
    arena scratch;
    json_t *root;
    // From names to handles.
    json_t *shaders, *textures, *buffers, *meshes;
} plan_reader;

static bool has_text(const importer *job, const char *text) {
    return memmem(job->bytes, job->size, text, strlen(text)) != NULL;
}

// glTF has an `asset`.
bool plan_file_recognise(const importer *job) {
    return (path_has_extension(job->name, ".json") || path_has_extension(job->name, ".plan")) &&
           !has_text(job, "\"asset\"");
}

// A size or a count of threads may leave out its last axes.
static bool pad_axes(const plan_reader *from, json_t *object, const char *member) {
    json_t *axes = json_object_get(object, member);
    while (json_array_size(axes) > 0 && json_array_size(axes) < 3) {
        if (json_array_append_new(axes, json_integer(1)) != 0) {
            return FAIL_MEMORY(from->error);
        }
    }
    return true;
}

static bool pad_size(plan_reader *from, json_t *object) {
    return pad_axes(from, object, "size");
}

static bool read_record(plan_reader *from, json_t *object, const record_type *type, void *record) {
    return (json_is_object(object) || FAIL(from->error, DIO_BAD_FILE, "it must be an object")) &&
           jsonl_read_fields(&(jsonl_reader){&from->scratch, NULL, from->error}, object, type,
                             record);
}

static bool set_handle(const plan_reader *from, json_t *object, const char *member, uint64_t id) {
    return id && (json_object_set_new(object, member, json_sprintf("%" PRIu64, id)) == 0 ||
                  FAIL_MEMORY(from->error));
}

typedef bool element_reader(plan_reader *from, json_t *element);

static bool read_list(plan_reader *from, json_t *object, const char *member, element_reader *read) {
    json_t *list = json_object_get(object, member);
    if (list && !json_is_array(list)) {
        return FAIL(from->error, DIO_BAD_FILE, "%s must be an array", member);
    }
    for (size_t i = 0; i < json_array_size(list); i++) {
        if (!read(from, json_array_get(list, i))) {
            return FAIL_AT(from->error, "%s[%zu]", member, i);
        }
    }
    return true;
}

// ---- From names to handles

typedef uint64_t handle_maker(plan_reader *from, const char *name);

static uint64_t make_shader(plan_reader *from, const char *name) {
    dio_shader_kind kind = DIO_SHADER_KIND_IMAGE;
    return source_add_shader(from->job, name, &kind).id;
}

// A target of a fixed size gives a texture its texels.
static uint64_t make_target_texture(plan_reader *from, json_t *object) {
    dio_plan_target target;
    if (!read_record(from, object, &plan_target_type, &target)) {
        return 0;
    }
    if (!target.size[0] || !target.size[1]) {
        error_set(from->error, DIO_BAD_FILE, "target \"%.60s\" needs a size to be a texture",
                  target.name);
        return 0;
    }
    dio_texture_data canvas = {DIO_TEXTURE_FORMAT_CANVAS, target.size[0], target.size[1]};
    uint64_t id = importer_add_resource(from->job, OP_SET_TEXTURE, &canvas);
    return set_handle(from, object, "texture", id) ? id : 0;
}

static uint64_t make_texture(plan_reader *from, const char *name) {
    json_t *targets = json_object_get(from->root, "targets");
    for (size_t i = 0; i < json_array_size(targets); i++) {
        const char *own = json_string_value(json_object_get(json_array_get(targets, i), "name"));
        if (own && strcmp(own, name) == 0) {
            return make_target_texture(from, json_array_get(targets, i));
        }
    }
    const void *file = source_read_file(from->job, name);
    uint64_t id = file ? importer_add_image(from->job, file, blob_size(file), name).id : 0;
    blob_release(file);
    return id;
}

static uint64_t refuse_name(plan_reader *from, const char *name) {
    error_set(from->error, DIO_BAD_FILE, "the file has none named \"%.60s\"", name);
    return 0;
}

// Replaces the member, if it is there, with the handle of what it names, which is made only once.
static bool resolve(plan_reader *from, json_t *object, const char *member, json_t *known,
                    handle_maker *make) {
    const json_t *value = json_object_get(object, member);
    const char *name = json_string_value(value);
    if (!name) {
        return !value || FAIL(from->error, DIO_BAD_FILE, "%s must be a name in quotes", member);
    }
    if (!json_object_get(known, name) && !set_handle(from, known, name, make(from, name))) {
        return FAIL_AT(from->error, "%s", member);
    }
    return json_object_set(object, member, json_object_get(known, name)) == 0 ||
           FAIL_MEMORY(from->error);
}

// Takes out a member that the record does not have, and gives a copy of its text, or "".
static const char *take_text(plan_reader *from, json_t *object, const char *member) {
    const json_t *value = json_object_get(object, member);
    if (value && !json_is_string(value)) {
        error_set(from->error, DIO_BAD_FILE, "%s must be text in quotes", member);
        return NULL;
    }
    const char *text = arena_string(&from->scratch, value ? json_string_value(value) : "");
    json_object_del(object, member);
    (void)(text || FAIL_MEMORY(from->error));
    return text;
}

// ---- Buffers and objects

static bool take_floats(plan_reader *from, json_t *object, dio_buffer_data *given) {
    const json_t *list = json_object_get(object, "floats");
    size_t count = json_array_size(list);
    float *floats = IMPORTER_NEW(from->job, &from->scratch, float, count);
    bool are_numbers = !list || count > 0;
    for (size_t i = 0; floats && i < count; i++) {
        are_numbers &= json_is_number(json_array_get(list, i));
        floats[i] = (float)json_number_value(json_array_get(list, i));
    }
    json_object_del(object, "floats");
    given->bytes = (const uint8_t *)floats;
    given->byte_count = (uint32_t)(count * sizeof *floats);
    return floats &&
           (are_numbers || FAIL(from->error, DIO_BAD_FILE, "floats must be an array of numbers"));
}

static bool read_buffer(plan_reader *from, json_t *object) {
    const char *name = take_text(from, object, "name");
    const char *path = name ? take_text(from, object, "file") : NULL;
    dio_buffer_data data;
    dio_buffer_data given = {0};
    if (!path || !pad_size(from, object) || !take_floats(from, object, &given) ||
        !read_record(from, object, &buffer_data_type, &data)) {
        return false;
    }
    const void *file = *path ? source_read_file(from->job, path) : NULL;
    if (file || given.byte_count) {
        data.bytes = file ? file : given.bytes;
        data.byte_count = file ? (uint32_t)blob_size(file) : given.byte_count;
    }
    bool added =
        (file || !*path) && set_handle(from, from->buffers, name,
                                       importer_add_resource(from->job, OP_SET_BUFFER, &data));
    blob_release(file);
    return added;
}

static bool resolve_material(plan_reader *from, json_t *object) {
    json_t *material = json_object_get(object, "material");
    const char *member = NULL;
    json_t *value = NULL;
    json_object_foreach(material, member, value) {
        if (!resolve(from, value, "texture", from->textures, make_texture)) {
            return FAIL_AT(from->error, "material: %s", member);
        }
    }
    dio_material_data data;
    return !material ||
           (read_record(from, material, &material_data_type, &data) &&
            set_handle(from, object, "material",
                       importer_add_resource(from->job, OP_SET_MATERIAL, &data))) ||
           FAIL_AT(from->error, "material");
}

// Until a pass writes them, the vertices lie along the box's diagonal and show nothing.
static bool add_triangles(plan_reader *from, const char *name, double count, dio_instance *shown) {
    if (count < 1 || count != floor(count) || count > LIMIT_VERTICES / 3.0) {
        return FAIL(from->error, DIO_BAD_FILE, "triangles must be a whole number from 1 to %d",
                    LIMIT_VERTICES / 3);
    }
    dio_mesh_data mesh = mesh_data_defaults;
    mesh.vertex_count = 3 * (uint32_t)count;
    vec3 *positions = IMPORTER_NEW(from->job, &from->scratch, vec3, mesh.vertex_count);
    for (uint32_t i = 0; positions && i < mesh.vertex_count; i++) {
        positions[i] = vec3_scale(vec3_from(shown->sdf_bounds),
                                  (float)(2.0 * i / (mesh.vertex_count - 1) - 1));
    }
    mesh.positions = (const float *)positions;
    shown->mesh.id = positions ? importer_add_resource(from->job, OP_SET_MESH, &mesh) : 0;
    from->job->model->triangle_count += mesh.vertex_count / 3;
    return set_handle(from, from->meshes, name, shown->mesh.id);
}

static bool rename_member(const plan_reader *from, json_t *object, const char *old_name,
                          const char *name) {
    json_t *value = json_object_get(object, old_name);
    return !value ||
           (json_object_set(object, name, value) == 0 && json_object_del(object, old_name) == 0) ||
           FAIL_MEMORY(from->error);
}

static bool read_object(plan_reader *from, json_t *object) {
    importer *job = from->job;
    const char *name = take_text(from, object, "name");
    bool is_mesh = json_object_get(object, "triangles") != NULL;
    double triangles = json_number_value(json_object_get(object, "triangles"));
    json_object_del(object, "triangles");
    dio_instance shown;
    if (!name || !rename_member(from, object, "bounds", "sdf_bounds") ||
        !resolve(from, object, "sdf", from->shaders, make_shader) ||
        !resolve_material(from, object) || !read_record(from, object, &instance_type, &shown) ||
        (is_mesh && !add_triangles(from, name, triangles, &shown))) {
        return false;
    }
    shown.parent = job->base;
    return importer_add_node(job, name, 0, shown);
}

// ---- Passes

static bool resolve_channel(plan_reader *from, json_t *channel) {
    return resolve(from, channel, "texture", from->textures, make_texture) &&
           resolve(from, channel, "buffer", from->buffers, refuse_name);
}

// A bare name stands for a channel with only that. A pass with no name takes its shader's.
static bool resolve_pass(plan_reader *from, json_t *pass) {
    json_t *channels = json_object_get(pass, "channels");
    for (size_t i = 0; i < json_array_size(channels); i++) {
        json_t *channel = json_array_get(channels, i);
        if (json_is_string(channel) &&
            json_array_set_new(channels, i, json_pack("{sO}", "name", channel)) != 0) {
            return FAIL_MEMORY(from->error);
        }
    }
    if (!json_object_get(pass, "name")) {
        json_object_set(pass, "name", json_object_get(pass, "shader"));
    }
    return pad_axes(from, pass, "threads") && read_list(from, pass, "channels", resolve_channel) &&
           resolve(from, pass, "shader", from->shaders, make_shader) &&
           resolve(from, pass, "mesh", from->meshes, refuse_name);
}

static bool read_file(plan_reader *from) {
    importer *job = from->job;
    json_t *root = from->root;
    // Each texture's name is sought among the targets, so they are counted first.
    size_t target_count = json_array_size(json_object_get(root, "targets"));
    if (target_count > LIMIT_PLAN_PASSES) {
        return FAIL(from->error, DIO_PAST_LIMIT, "it has %zu targets, and the limit is %d",
                    target_count, LIMIT_PLAN_PASSES);
    }
    if (!read_list(from, root, "targets", pad_size) ||
        !read_list(from, root, "buffers", read_buffer) ||
        !read_list(from, root, "objects", read_object) ||
        !read_list(from, root, "passes", resolve_pass)) {
        return false;
    }
    json_object_del(root, "buffers");
    json_object_del(root, "objects");
    dio_render_plan plan;
    if (!read_record(from, root, &render_plan_type, &plan)) {
        return false;
    }
    plan.parent = job->base;
    if (plan.pass_count > 0 || (plan.show && *plan.show)) {
        batch_add(job->batch, OP_SET_PLAN, batch_new_ids(job->batch, 1), &plan);
    }
    return true;
}

bool plan_file_import(importer *job) {
    const char *text = (const char *)job->bytes;
    size_t size = job->size;
    if (!text_open(&text, &size, job->error)) {
        return false;
    }
    json_error_t problem;
    plan_reader from = {job,
                        job->error,
                        .shaders = json_object(),
                        .textures = json_object(),
                        .buffers = json_object(),
                        .meshes = json_object()};
    from.root = json_loadb(text, size, JSON_REJECT_DUPLICATES, &problem);
    job->model->format = "plan";
    bool done = from.root ? read_file(&from)
                          : FAIL(job->error, DIO_BAD_FILE, "line %d, column %d: %s", problem.line,
                                 problem.column, problem.text);
    json_t *trees[] = {from.root, from.shaders, from.textures, from.buffers, from.meshes};
    for (size_t i = 0; i < COUNT_OF(trees); i++) {
        json_decref(trees[i]);
    }
    arena_free(&from.scratch);
    return done;
}
