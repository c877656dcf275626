#include <math.h>

#include "stream/batch.h"
#include "support/test.h"

static const float TRIANGLE[9] = {0, 0, 0, 1, 0, 0, 0, 1, 0};

static void check_refused(dio_batch *batch, dio_code code, const char *words) {
    dio_error error = {0};
    dio_tick(batch, NAN); // Only the first mistake is reported.
    if (batch_is_sound(batch, &error) || error.code != code || !strstr(error.message, words)) {
        fail_msg("expected \"%s\", got %s \"%s\"", words, dio_code_name(error.code), error.message);
    }
    dio_batch_free(batch);
}

static dio_batch *batch_of(opcode code, uint64_t id, const void *descriptor) {
    dio_batch *batch = batch_new(NULL);
    batch_add_descriptor(batch, code, id, descriptor);
    return batch;
}

#define REFUSED(code, words, opcode, type, ...)                                                    \
    check_refused(batch_of(opcode, 5, &(type){__VA_ARGS__}), code, words)
#define BAD_MESH(code, words, ...)                                                                 \
    REFUSED(code, words, OP_SET_MESH, dio_mesh_data, 3, TRIANGLE, __VA_ARGS__)
#define BAD_CHANNEL(words, ...)                                                                    \
    REFUSED(DIO_BAD_VALUE, words, OP_SET_CLIP, dio_clip_data, .channel_count = 1,                  \
            .channels = &(dio_channel){1, __VA_ARGS__})

static void zeros_take_defaults_only_in_public_calls(void **unused) {
    (void)unused;
    dio_batch *batch = batch_new(NULL);
    dio_add_material(batch, &(dio_material_data){.base_color = {1, 0, 0, 0}, .ior = DIO_ZERO});
    dio_set_instance(batch, 1, NULL);
    batch_add(batch, OP_SET_MATERIAL, 2, &(dio_material_data){0});
    size_t count = 0;
    const operation *operations = batch_operations(batch, &count);
    const dio_material_data *material = operations[0].record;
    assert_near(material->roughness, 0.5, 0);
    assert_near(material->base_color[3], 0, 0);
    assert_near(material->ior, 0, 0);
    assert_near(material->normal_map.scale[1], 1, 0);
    assert_near(((const dio_instance *)operations[1].record)->rotation[3], 1, 0);
    assert_near(((const dio_material_data *)operations[2].record)->roughness, 0, 0);
    dio_batch_free(batch);
}

static void calls_copy_what_they_are_given(void **unused) {
    (void)unused;
    char name[] = "brick";
    uint8_t texel[4] = {1, 2, 3, 4};
    dio_batch *batch = batch_of(OP_SET_TEXTURE, 1, &(dio_texture_data){0, 1, 1, 4, texel, name});
    name[0] = 'x';
    texel[3] = 0;
    size_t count = 0;
    const dio_texture_data *texture = batch_operations(batch, &count)->record;
    assert_string_equal(texture->name, "brick");
    assert_int_equal(texture->bytes[3], 4);
    dio_batch_free(batch);
}

static void a_null_batch_takes_every_call_and_is_reported(void **unused) {
    (void)unused;
    dio_move(NULL, dio_new_keys(NULL, 1), NULL);
    dio_release_material(NULL, dio_add_material(NULL, NULL));
    check_refused(NULL, DIO_OUT_OF_MEMORY, "NULL");
}

static void bad_fields_are_named(void **unused) {
    (void)unused;
    check_refused(batch_of(OP_MOVE, 0, NULL), DIO_BAD_KEY, "move 0");
    REFUSED(DIO_NOT_FINITE, "move 5: position[1]", OP_MOVE, dio_transform, .position = {0, NAN, 0});
    REFUSED(DIO_BAD_VALUE, "metallic is 2, and must be from 0 to 1", OP_SET_MATERIAL,
            dio_material_data, .metallic = 2);
    REFUSED(DIO_BAD_VALUE, "normal_map: wrap_u is 3", OP_SET_MATERIAL, dio_material_data,
            .normal_map.wrap_u = 3);
    REFUSED(DIO_PAST_LIMIT, "vertex_count", OP_SET_MESH, dio_mesh_data, 1U << 30, TRIANGLE);
    REFUSED(DIO_BAD_VALUE, "positions is needed", OP_SET_MESH, dio_mesh_data, 3);
    REFUSED(DIO_BAD_KEY, "joints[1]", OP_SET_SKIN, dio_skin_data, 2, (dio_key[]){1, 0});
    const char *const not_utf8[] = {"\x80", "\xC0\xAF", "\xE2\x82", "\xED\xA0\x80",
                                    "\xF4\x90\x80\x80"};
    for (int i = 0; i < 5; i++) {
        REFUSED(DIO_BAD_VALUE, "name is not UTF-8", OP_SET_CLIP, dio_clip_data, not_utf8[i]);
    }
}

static void meshes_must_agree_with_themselves(void **unused) {
    (void)unused;
    BAD_MESH(DIO_NOT_FINITE, "uvs[5]", .uvs = (float[6]){[5] = INFINITY});
    BAD_MESH(DIO_BAD_INDEX, "indices[2] is 3", .index_count = 3, .indices = (uint32_t[]){0, 1, 3});
    BAD_MESH(DIO_BAD_VALUE, "indices is absent", .index_count = 3);
    BAD_MESH(DIO_BAD_VALUE, "multiple of 3", .index_count = 2, .indices = (uint32_t[]){0, 1});
    BAD_MESH(DIO_BAD_INDEX, "parts[0]", .part_count = 1, .parts = &(dio_part){UINT32_MAX, 3});
    BAD_MESH(DIO_BAD_VALUE, "morphs[0]", .morph_count = 1, .morphs = &(dio_morph_target){2});
    BAD_MESH(DIO_BAD_VALUE, "joints and weights", .joints = (uint16_t[12]){0});
}

static void other_records_must_agree_with_themselves(void **unused) {
    (void)unused;
    REFUSED(DIO_BAD_VALUE, "take 16", OP_SET_TEXTURE, dio_texture_data, 0, 2, 2, 4,
            (uint8_t[4]){0});
    REFUSED(DIO_BAD_VALUE, "zero quaternion", OP_SET_INSTANCE, dio_instance,
            .rotation = {DIO_ZERO});
    REFUSED(DIO_BAD_VALUE, "direction", OP_SET_LIGHT, dio_light, .direction = {DIO_ZERO});
    REFUSED(DIO_BAD_VALUE, "intrinsics", OP_SET_CAMERA, dio_camera,
            .projection = DIO_PROJECTION_PINHOLE);
    BAD_CHANNEL("times[1]", "blend", 0, 2, (float[]){1, 0}, 2, TRIANGLE);
    BAD_CHANNEL("multiple of 3", "blend", DIO_CURVE_CUBIC, 1, TRIANGLE, 2, TRIANGLE);
    BAD_CHANNEL("\"position\"", "position", 0, 1, TRIANGLE, 2, TRIANGLE);
    BAD_CHANNEL("\"label\"", "label", 0, 1, TRIANGLE, 1, TRIANGLE);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(zeros_take_defaults_only_in_public_calls),
        cmocka_unit_test(calls_copy_what_they_are_given),
        cmocka_unit_test(a_null_batch_takes_every_call_and_is_reported),
        cmocka_unit_test(bad_fields_are_named),
        cmocka_unit_test(meshes_must_agree_with_themselves),
        cmocka_unit_test(other_records_must_agree_with_themselves),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
