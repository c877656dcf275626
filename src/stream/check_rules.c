// The checks that concern several fields of a record at once.
#include <inttypes.h>

#include "base/error.h"
#include "base/limits.h"
#include "base/vector.h"
#include "stream/plan.h"
#include "stream/record.h"

// An array with a length of its own may be absent only if that length is zero.
static bool check_present(const void *array, uint32_t count, const char *name, dio_error *error) {
    return array || !count ||
           FAIL(error, DIO_BAD_VALUE, "%s is absent, though its length is %u", name, count);
}

static bool check_rotation(const float rotation[4], dio_error *error) {
    return rotation[0] != 0 || rotation[1] != 0 || rotation[2] != 0 || rotation[3] != 0 ||
           FAIL(error, DIO_BAD_VALUE, "rotation is a zero quaternion; 0, 0, 0, 1 is no rotation");
}

bool check_float_texels(const uint8_t *bytes, size_t size, dio_error *error) {
    const float *values = (const void *)bytes;
    for (size_t i = 0; i < size / sizeof(float); i++) {
        if (!isfinite(values[i])) {
            return FAIL(error, DIO_NOT_FINITE, "bytes: texel %zu holds %g, and must be finite",
                        i / 4, values[i]);
        }
    }
    return true;
}

static bool check_texture(const dio_texture_data *texture, dio_error *error) {
    if (texture->format == DIO_TEXTURE_FORMAT_FILE) {
        return texture->byte_count ||
               FAIL(error, DIO_BAD_VALUE, "byte_count is 0: the file is empty");
    }
    if (!texture->width || !texture->height) {
        return FAIL(error, DIO_BAD_VALUE, "it is %u by %u texels, and both must be 1 or more",
                    texture->width, texture->height);
    }
    if (texture->format == DIO_TEXTURE_FORMAT_CANVAS) {
        return !texture->byte_count ||
               FAIL(error, DIO_BAD_VALUE, "byte_count is %u, but a canvas has no bytes",
                    texture->byte_count);
    }
    bool is_float = texture->format == DIO_TEXTURE_FORMAT_RGBA32F;
    uint64_t channels = UINT64_C(4) * texture->width * texture->height;
    uint64_t expected = channels * (is_float ? sizeof(float) : 1);
    if (expected != texture->byte_count) {
        return FAIL(error, DIO_BAD_VALUE,
                    "byte_count is %u, but %u by %u texels of %s take %" PRIu64,
                    texture->byte_count, texture->width, texture->height,
                    texture_format_enum.names[texture->format], expected);
    }
    return !is_float || check_float_texels(texture->bytes, texture->byte_count, error);
}

static bool check_indices(const dio_mesh_data *mesh, dio_error *error) {
    uint32_t highest = 0;
    for (uint32_t i = 0; i < mesh->index_count; i++) {
        highest = MAX(highest, mesh->indices[i]);
    }
    for (uint32_t i = 0; highest >= mesh->vertex_count && i < mesh->index_count; i++) {
        if (mesh->indices[i] >= mesh->vertex_count) {
            return FAIL(error, DIO_BAD_INDEX, "indices[%u] is %u, but there are %u vertices", i,
                        mesh->indices[i], mesh->vertex_count);
        }
    }
    return true;
}

static bool check_part(const dio_mesh_data *mesh, const dio_part *part, dio_error *error) {
    const char *noun = mesh->indices ? "indices" : "vertices";
    uint32_t available = mesh->indices ? mesh->index_count : mesh->vertex_count;
    uint64_t end = (uint64_t)part->first + part->count;
    if (end > available) {
        return FAIL(error, DIO_BAD_INDEX, "it ends at %" PRIu64 ", but there are %u %s", end,
                    available, noun);
    }
    uint32_t step = part->topology == DIO_TOPOLOGY_LINES ? 2 : 1;
    step = part->topology == DIO_TOPOLOGY_TRIANGLES ? 3 : step;
    return part->count % step == 0 ||
           FAIL(error, DIO_BAD_VALUE, "it has %u %s, but %s need a multiple of %u", part->count,
                noun, topology_enum.names[part->topology], step);
}

static bool check_parts(const dio_mesh_data *mesh, dio_error *error) {
    if (!mesh->parts) {
        dio_part whole = {.count = mesh->indices ? mesh->index_count : mesh->vertex_count};
        return check_part(mesh, &whole, error);
    }
    uint64_t total = 0; // Parts may overlap, so a small mesh could ask for endless work.
    for (uint32_t i = 0; i < mesh->part_count; i++) {
        if (!check_part(mesh, &mesh->parts[i], error)) {
            return FAIL_AT(error, "parts[%u]", i);
        }
        total += mesh->parts[i].count;
    }
    return total <= LIMIT_INDICES ||
           FAIL(error, DIO_PAST_LIMIT, "parts hold %" PRIu64 " indices, past the limit of %d",
                total, LIMIT_INDICES);
}

static bool check_mesh(const dio_mesh_data *mesh, dio_error *error) {
    if (!check_present(mesh->indices, mesh->index_count, "indices", error) ||
        !check_present(mesh->parts, mesh->part_count, "parts", error) ||
        !check_present(mesh->morphs, mesh->morph_count, "morphs", error)) {
        return false;
    }
    if (!mesh->joints != !mesh->weights || !mesh->more_joints != !mesh->more_weights ||
        (mesh->more_joints && !mesh->joints)) {
        return FAIL(error, DIO_BAD_VALUE,
                    "joints and weights come together, and more_joints and more_weights need them");
    }
    for (uint32_t i = 0; i < mesh->morph_count; i++) {
        if (mesh->morphs[i].vertex_count != mesh->vertex_count) {
            return FAIL(error, DIO_BAD_VALUE,
                        "morphs[%u]: vertex_count is %u, and must be the mesh's, %u", i,
                        mesh->morphs[i].vertex_count, mesh->vertex_count);
        }
    }
    return check_indices(mesh, error) && check_parts(mesh, error);
}

const record_field *channel_field(const dio_channel *channel, const record_type *target,
                                  uint32_t *offset) {
    const record_field *field = record_find_field(target, channel->field, offset);
    if (!field ||
        (field->kind != FIELD_F32 && field->kind != FIELD_F64 && field->kind != FIELD_BOOL)) {
        return NULL;
    }
    uint32_t width = channel_width(channel);
    bool fits = field->is_array ? width <= LIMIT_MORPH_TARGETS : width == field->width;
    return fits ? field : NULL;
}

// The target may not exist yet, so its kind is not known.
static bool drives_something(const dio_channel *channel) {
    uint32_t offset = 0;
    if (!channel->target) {
        return channel_field(channel, &camera_type, &offset);
    }
    return channel_field(channel, &instance_type, &offset) ||
           channel_field(channel, &light_type, &offset) ||
           channel_field(channel, &material_data_type, &offset);
}

static bool check_channel(const dio_channel *channel, dio_error *error) {
    for (uint32_t i = 1; i < channel->time_count; i++) {
        if (channel->times[i] < channel->times[i - 1]) {
            return FAIL(error, DIO_BAD_VALUE, "times[%u] is %g, before the %g that it follows", i,
                        channel->times[i], channel->times[i - 1]);
        }
    }
    uint32_t values = channel->time_count * (channel->curve == DIO_CURVE_CUBIC ? 3 : 1);
    if (channel->value_count % values) {
        return FAIL(error, DIO_BAD_VALUE, "value_count is %u, and must be a multiple of %u",
                    channel->value_count, values);
    }
    return drives_something(channel) ||
           FAIL(error, DIO_BAD_VALUE,
                "field is \"%.80s\", but %s has no such field of %u floats or booleans",
                channel->field, channel->target ? "an instance, light or material" : "the camera",
                channel_width(channel));
}

static bool check_clip(const dio_clip_data *clip, dio_error *error) {
    if (!check_present(clip->channels, clip->channel_count, "channels", error)) {
        return false;
    }
    for (uint32_t i = 0; i < clip->channel_count; i++) {
        if (!check_channel(&clip->channels[i], error)) {
            return FAIL_AT(error, "channels[%u]", i);
        }
    }
    return true;
}

static bool check_instance(const dio_instance *instance, dio_error *error) {
    if (!!instance->mesh.id + !!instance->height_field.id + !!instance->tubes.id > 1) {
        return FAIL(
            error, DIO_BAD_VALUE,
            "it names more than one of mesh, height_field and tubes, and can show only one");
    }
    return check_rotation(instance->rotation, error) &&
           check_present(instance->morph_weights, instance->morph_count, "morph_weights", error);
}

static bool check_moves(const dio_moves *moves, dio_error *error) {
    for (size_t i = 0; moves->rotations && i < moves->count; i++) {
        if (!check_rotation(moves->rotations + 4 * i, error)) {
            return FAIL_AT(error, "key %" PRIu64, moves->keys[i]);
        }
    }
    return true;
}

static bool check_light(const dio_light *light, dio_error *error) {
    const float *direction = light->direction;
    bool has_direction = direction[0] != 0 || direction[1] != 0 || direction[2] != 0;
    return has_direction || light->kind == DIO_LIGHT_KIND_POINT ||
           FAIL(error, DIO_BAD_VALUE, "direction is zero, and a sun or a spot needs one");
}

static bool check_camera(const dio_camera *camera, dio_error *error) {
    const float *focal = camera->intrinsics;
    if (camera->projection == DIO_PROJECTION_PINHOLE && (focal[0] <= 0 || focal[1] <= 0)) {
        return FAIL(error, DIO_BAD_VALUE, "intrinsics: fx is %g and fy is %g; both must be above 0",
                    focal[0], focal[1]);
    }
    if (camera->projection == DIO_PROJECTION_ORTHOGRAPHIC && camera->height == 0) {
        return FAIL(error, DIO_BAD_VALUE, "height is 0, and must be above 0");
    }
    return check_rotation(camera->rotation, error);
}

static bool check_environment(const dio_environment *environment, dio_error *error) {
    return environment->surroundings != DIO_SURROUNDINGS_TEXTURE || environment->texture.id ||
           FAIL(error, DIO_BAD_KEY, "texture is zero, though the surroundings are a texture");
}

static bool check_layer(const dio_layer *layer, dio_error *error) {
    if (layer->port[2] < 0 || layer->port[3] < 0) {
        return FAIL(error, DIO_BAD_VALUE, "port is %d by %d pixels, and both must be 0 or more",
                    layer->port[2], layer->port[3]);
    }
    if (layer->grid.count && !layer->grid.columns) {
        return FAIL(error, DIO_BAD_VALUE, "grid: columns is 0, though there are cells");
    }
    if (layer->columns.count && !layer->columns.source.id) {
        return FAIL(error, DIO_BAD_KEY, "columns: source is zero, though there are columns");
    }
    for (uint32_t i = 0; layer->canvas.id && i < layer->text_count; i++) {
        if (layer->texts[i].pinned || layer->texts[i].pin_parent) {
            return FAIL(error, DIO_BAD_VALUE, "texts[%u] is pinned, but a canvas has no 3D view",
                        i);
        }
    }
    return true;
}

static bool check_layers(const dio_layer_list *list, dio_error *error) {
    for (uint32_t i = 0; i < list->count; i++) {
        if (!check_layer(&list->layers[i], error)) {
            return FAIL_AT(error, "layers[%u]", i);
        }
    }
    return true;
}

static bool check_splats(const dio_splat_data *splats, dio_error *error) {
    uint32_t each = splats->harmonic_count / splats->count;
    bool whole = each * splats->count == splats->harmonic_count &&
                 (each == 0 || each == 9 || each == 24 || each == 45);
    return check_present(splats->harmonics, splats->harmonic_count, "harmonics", error) &&
           (whole || FAIL(error, DIO_BAD_VALUE,
                          "harmonic_count is %u, and must be 0, 9, 24 or 45 times the %u splats",
                          splats->harmonic_count, splats->count));
}

static bool check_flame(const dio_flame_data *flame, dio_error *error) {
    for (uint32_t i = 0; i < flame->function_count; i++) {
        if (flame->functions[i].weight > 0) {
            return true;
        }
    }
    return FAIL(error, DIO_BAD_VALUE, "every function has a weight of 0, and one must have more");
}

static bool check_buffer(const dio_buffer_data *buffer, dio_error *error) {
    data_shape shape = buffer_shape(buffer);
    double bytes = shape_bytes(shape);
    if (bytes > LIMIT_BUFFER_BYTES) {
        return FAIL(error, DIO_PAST_LIMIT, "size asks for %.0f bytes, and the limit is %d", bytes,
                    LIMIT_BUFFER_BYTES);
    }
    return !buffer->bytes || buffer->byte_count == bytes ||
           FAIL(error, DIO_BAD_VALUE, "byte_count is %u, but %u by %u by %u texels of %s take %.0f",
                buffer->byte_count, shape.size[0], shape.size[1], shape.size[2],
                data_format_enum.names[shape.format], bytes);
}

static bool check_plan(const dio_render_plan *plan, dio_error *error) {
    for (uint32_t i = 0; i < plan->pass_count; i++) {
        if (!check_camera(&plan->passes[i].camera, error)) {
            return FAIL_AT(error, "pass \"%.60s\": camera", plan->passes[i].name);
        }
    }
    return true;
}

static bool check_volume(const dio_volume_data *volume, dio_error *error) {
    const uint32_t *sides = volume->resolution;
    return (uint64_t)sides[0] * sides[1] * sides[2] == volume->count ||
           FAIL(error, DIO_BAD_VALUE, "count is %u, and must be the resolution's %u x %u x %u",
                volume->count, sides[0], sides[1], sides[2]);
}

bool record_check_rules(opcode code, const void *record, dio_error *error) {
    switch (code) {
    case OP_SET_TEXTURE:
        return check_texture(record, error);
    case OP_SET_MESH:
        return check_mesh(record, error);
    case OP_SET_SPLATS:
        return check_splats(record, error);
    case OP_SET_FLAME:
        return check_flame(record, error);
    case OP_SET_VOLUME:
        return check_volume(record, error);
    case OP_SET_CLIP:
        return check_clip(record, error);
    case OP_SET_INSTANCE:
        return check_instance(record, error);
    case OP_SET_LIGHT:
        return check_light(record, error);
    case OP_MOVE:
        return check_rotation(((const dio_transform *)record)->rotation, error);
    case OP_MOVE_MANY:
        return check_moves(record, error);
    case OP_SET_CAMERA:
        return check_camera(record, error);
    case OP_SET_ENVIRONMENT:
        return check_environment(record, error);
    case OP_SET_LAYERS:
        return check_layers(record, error);
    case OP_SET_BUFFER:
        return check_buffer(record, error);
    case OP_SET_PLAN:
        return check_plan(record, error);
    default:
        return true;
    }
}
