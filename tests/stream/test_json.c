#include <float.h>
#include <stdlib.h>
#include <string.h>

#include "diorama/recording.h"
#include "stream/random_record.h"
#include "support/test.h"

static dio_batch *parse(const char *text) {
    dio_error error;
    dio_batch *batch = dio_batch_new(NULL);
    assert_ok(dio_batch_from_json(batch, text, strlen(text), &error), error);
    return batch;
}

// Frees the batch.
static void assert_survives(dio_batch *batch) {
    dio_error error;
    char *text = dio_batch_to_json(batch, NULL, &error);
    assert_ok(text, error);
    dio_batch *copy = parse(text);
    size_t sizes[2];
    void *bytes[] = {dio_batch_encode(batch, &sizes[0], NULL),
                     dio_batch_encode(copy, &sizes[1], NULL)};
    assert_int_equal(sizes[0], sizes[1]);
    assert_memory_equal(bytes[0], bytes[1], sizes[0]);
    dio_free(bytes[0]);
    dio_free(bytes[1]);
    dio_free(text);
    dio_batch_free(copy);
    dio_batch_free(batch);
}

static void every_field_of_every_operation_survives(void **state) {
    (void)state;
    uint64_t seed = 6;
    dio_batch *batch = dio_batch_new(NULL);
    for (int i = 0; i < 1000; i++) {
        add_random_operation(batch, &seed);
    }
    assert_survives(batch);
}

static void every_bit_of_floats_and_ids_survives(void **state) {
    (void)state;
    enum {
        COUNT = 3000
    };
    static dio_key keys[COUNT] = {DIO_KEY_MAX, DIO_KEY_MAX + 2, (UINT64_C(1) << 53) + 1};
    static double positions[3 * COUNT] = {-0.0, DBL_MAX, DBL_TRUE_MIN, 1e17, -9007199254740994.0};
    static float scales[3 * COUNT] = {-0.0f, FLT_MAX, FLT_TRUE_MIN, 16777216, 7.038531e-26f};
    uint64_t seed = 7;
    for (size_t i = 5; i < (size_t)3 * COUNT; i++) {
        uint64_t bits = random_next(&seed) & ~(UINT64_C(1) << 52 | 1 << 23); // So both are finite.
        memcpy(&positions[i], &bits, sizeof *positions);
        memcpy(&scales[i], &bits, sizeof *scales);
        keys[i / 3] = i / 3 < 3 ? keys[i / 3] : bits >> 1 | 1;
    }
    dio_batch *batch = dio_batch_new(NULL);
    dio_move_many(batch, &(dio_moves){COUNT, keys, positions, NULL, scales});
    dio_add_clip(batch, &(dio_clip_data){.name = "\"\\\n\033\xC2\x9B caf\xC3\xA9"});
    assert_survives(batch);
}

static void lines_are_short_and_leave_defaults_out(void **state) {
    (void)state;
    dio_batch *batch = dio_batch_new(NULL);
    dio_set_material(batch, (dio_material){3},
                     &(dio_material_data){.roughness = 0.1f, .blend = DIO_BLEND_OVER});
    dio_remove(batch, dio_new_keys(batch, 1));
    char *text = dio_batch_to_json(batch, NULL, NULL);
    assert_string_equal(text,
                        "{\"op\":\"set_material\",\"id\":3,\"roughness\":0.1,\"blend\":\"over\"}\n"
                        "{\"op\":\"remove\",\"id\":\"9223372036854775808\"}\n");
    dio_free(text);
    dio_batch_free(batch);
}

// With " for each '. Free it.
static char *quoted(const char *text) {
    char *copy = strdup(text);
    assert_non_null(copy);
    for (char *at = strchr(copy, '\''); at; at = strchr(at, '\'')) {
        *at = '"';
    }
    return copy;
}

static void what_people_write_is_understood(void **state) {
    (void)state;
    char *text = quoted(
        "\xEF\xBB\xBF{'id': '1', 'op': 'set_mesh', 'positions': [[0,0,0], [1,0,0], [0,1e0,0]]}\r\n"
        "\r\n \t\n"
        "{'op':'set_texture','id':2.0,'width':1,'height':1,'bytes':[77,97,110,255],'name':null}\n"
        "{'op':'set_texture','id':3,'width':1,'height':1,'bytes':'TWFu/w=='}\n"
        "{'op':'set_material','id':4,'roughness':0}");
    dio_batch *expected = dio_batch_new(NULL);
    dio_set_mesh(expected, (dio_mesh){1},
                 &(dio_mesh_data){3, (float[]){0, 0, 0, 1, 0, 0, 0, 1, 0}});
    dio_texture_data texel = {0, 1, 1, 4, (uint8_t[]){77, 97, 110, 255}};
    dio_set_texture(expected, (dio_texture){2}, &texel);
    dio_set_texture(expected, (dio_texture){3}, &texel);
    dio_material_data mirror = material_data_defaults;
    mirror.roughness = 0;
    batch_add(expected, OP_SET_MATERIAL, 4, &mirror);
    dio_batch *read = parse(text);
    assert_same_operations(read, expected);
    dio_batch_free(read);
    dio_batch_free(expected);
    free(text);
}

static void a_mistake_is_named_by_line_and_field(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"\n\r\n{'op':'tick','time':'soon'}", "line 3: tick: time: it is 'soon', and must be a"},
        {"{'op':'clear'}\n{'op':'tick',}", "line 2: column 14"},
        {"{'op':'tick',\n'time':1}", "one whole object"},
        {"{'op':'tick','time':1,'time':2}", "duplicate"},
        {"[1]", "an object with an 'op'"},
        {"{'op':'dance'}", "op: there is no operation 'dance'"},
        {"{'op':'clear','id':1}", "there is no field 'id'"},
        {"{'op':'set_material','id':1,'color':[]}", "the nearest are base_color, "},
        {"{'op':'set_instance','id':1,'postion':[]}", "the nearest are position, parent"},
        {"{'op':'remove'}", "it needs an 'id'"},
        {"{'op':'remove','id':-1}", "id: it is -1"},
        {"{'op':'remove','id':'18446744073709551616'}", "id: it is"},
        {"{'op':'remove','id':9223372036854775808}", "goes in quotes"},
        {"{'op':'move','id':1,'postion':[]}", "no field 'postion'; there are position, rotation"},
        {"{'op':'move','id':1,'scale':[1,2]}", "scale: it is a list of 2, and must be a list of 3"},
        {"{'op':'move','id':1,'scale':[1,1e39,1]}", "scale[1] is inf"},
        {"{'op':'set_instance','id':1,'label':4294967296}", "label: it is 4294967296"},
        {"{'op':'set_instance','id':1,'hidden':1}", "hidden: it is 1, and must be true or false"},
        {"{'op':'set_material','id':1,'metallic':2}", "metallic is 2, and must be from 0 to 1"},
        {"{'op':'set_material','id':1,'normal_map':{'wrap_u':'x'}}",
         "normal_map: wrap_u: it is 'x', and must be one of repeat, clamp, mirror"},
        {"{'op':'set_mesh','id':1,'positions':[0,0,0,1]}", "positions: it has 4 values"},
        {"{'op':'set_mesh','id':1,'positions':[0,0,0],'uvs':[0,0,1,1]}",
         "uvs: it has 2 elements, but vertex_count is 1"},
        {"{'op':'set_mesh','id':1,'positions':[[0,0,0],[0,null,0]]}", "element 1: element 1"},
        {"{'op':'set_texture','id':1,'bytes':'AA*A'}", "bytes: character 3 is not base64"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        char *text = quoted(cases[i][0]);
        char *wanted = quoted(cases[i][1]);
        dio_error error;
        dio_batch *batch = dio_batch_new(NULL);
        assert_false(dio_batch_from_json(batch, text, strlen(text), &error));
        if (!strstr(error.message, wanted)) {
            fail_msg("%s gave: %s", text, error.message);
        }
        assert_false(batch_is_sound(batch, NULL));
        dio_batch_free(batch);
        free(wanted);
        free(text);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_field_of_every_operation_survives),
        cmocka_unit_test(every_bit_of_floats_and_ids_survives),
        cmocka_unit_test(lines_are_short_and_leave_defaults_out),
        cmocka_unit_test(what_people_write_is_understood),
        cmocka_unit_test(a_mistake_is_named_by_line_and_field),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
