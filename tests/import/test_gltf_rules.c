// What the glTF 2.0 specification asks of a reader. Expected values come from its formulas, tables
// and examples.
#include <math.h>
#include <stdio.h>

#include "base/transform.h"
#include "import/models.h"

#define ONE_NODE "'nodes':[{'mesh':0}],"
#define VIEW "{'bufferView':0,"

// Imports a point whose buffer is at `uri`, which is JSON text.
static bool import_buffer(imported *result, const char *uri) {
    char members[512];
    snprintf(members, sizeof members,
             ONE_NODE "'buffers':[{'uri':'%s'}],'bufferViews':[{'buffer':0,'byteLength':3}],"
                      "'accessors':[" VIEW "'componentType':5121,'count':1,'type':'VEC3'}],"
                      "'meshes':[{'primitives':[{'mode':0,'attributes':{'POSITION':0}}]}]",
             uri);
    return import_gltf(result, members, NULL, 0);
}

static void uris_are_data_or_paths_with_escapes_and_stray_spaces(void **state) {
    imported *result = *state;
    folder_write(result, "grande sphère.bin", "\0\1\2", 3);
    const char *const uris[] = {"grande%20sph%C3%A8re.bin",
                                "grande sph\\u00e8re.bin",
                                " grande sph\\tère.bin \\r\\n",
                                "data:application/gltf-buffer;base64,AAECAwQFBgc=",
                                " DATA:application/octet-stream;BASE64,AA\\tEC%41w==\\n",
                                "data:application/octet-stream,%00%01%02"};
    for (size_t i = 0; i < COUNT_OF(uris); i++) {
        import_buffer(result, uris[i]);
        ASSERT_FLOATS(mesh_of(result, 0)->positions, 0, 1, 2);
    }
    import_buffer(result, "data:application/gltf-buffer;base64,AA*C");
    assert_refused(result, DIO_BAD_FILE, "is not base64");
}

static void a_container_may_have_padding_and_chunks_of_other_kinds(void **state) {
    imported *result = *state;
    struct {
        uint32_t header[5];
        char json[256];
        uint32_t chunks[6];
    } file = {{0x46546C67, 2, sizeof file, sizeof file.json, 0x4E4F534A},
              .chunks = {4, 0x004E4942, 0x030201, 4, 0x12345678, 0}};
    snprintf(file.json, sizeof file.json, "%-255s",
             "{\"asset\":{\"version\":\"2.0\"},\"nodes\":[{\"name\":\"a\"}]}");
    file.json[255] = ' ';
    assert_ok(import_bytes(result, NULL, &file, sizeof file), result->error);
    import_bytes(result, NULL, &file, sizeof file - 1);
    assert_refused(result, DIO_BAD_FILE, "cut short");
    file.header[3] = UINT32_MAX;
    import_bytes(result, NULL, &file, sizeof file);
    assert_refused(result, DIO_BAD_FILE, "past the end");
    file.header[1] = 1;
    import_bytes(result, NULL, &file, sizeof file);
    assert_refused(result, DIO_UNSUPPORTED, "version 1");
}

static void the_least_version_decides_where_it_is_given(void **state) {
    imported *result = *state;
    assert_true(import_gltf(result, "'asset':{'version':'2.12'}", NULL, 0));
    assert_true(import_gltf(result, "'asset':{'version':'3.0','minVersion':'2.0'}", NULL, 0));
    import_gltf(result, "'asset':{'version':'3.0'}", NULL, 0);
    assert_refused(result, DIO_UNSUPPORTED, "glTF 3.0");
    import_gltf(result, "'asset':{'version':'2.10','minVersion':'2.10'}", NULL, 0);
    assert_refused(result, DIO_UNSUPPORTED, "glTF 2.10");
}

static void integers_may_be_written_as_decimals_but_not_as_fractions(void **state) {
    imported *result = *state;
    import_gltf(result,
                "'nodes':[{'mesh':0.0},{'mesh':1e0},{'mesh':2}],'accessors':[" TRIANGLE_ACCESSOR
                "," VIEW "'componentType':5.126e3,'count':3.0,'type':'VEC3','byteOffset':12.0}],"
                "'meshes':[{'primitives':[{'attributes':{'POSITION':1.0}}]}," TRIANGLE_MESH
                ",{'primitives':[{'attributes':{'POSITION':1.0}}]}]",
                (float[]){9, 9, 9, TRIANGLE}, 48);
    ASSERT_FLOATS(mesh_of(result, 0)->positions, TRIANGLE);
    assert_int_equal(operation_count(result, OP_SET_MESH), 2);
    import_gltf(result, "'nodes':[{'mesh':0.5}],'meshes':[{}]", NULL, 0);
    assert_refused(result, DIO_BAD_FILE, "whole number");
}

// The view ends with the last element, and not with its stride.
static void the_last_element_needs_no_padding(void **state) {
    imported *result = *state;
    const uint16_t words[] = {0, 65535, 0x0201, 3, 13107, 0, 0x0504, 6};
    import_gltf(result,
                ONE_NODE
                "'bufferViews':[{'buffer':0,'byteLength':15,'byteStride':8}],'accessors':[" VIEW
                "'componentType':5123,'count':2,'type':'VEC2','normalized':true}," VIEW
                "'componentType':5121,'count':2,'type':'VEC3','byteOffset':4}],"
                "'meshes':[{'primitives':[{'mode':0,'attributes':{'POSITION':1,'TEXCOORD_0':0}}]}]",
                words, sizeof words);
    ASSERT_FLOATS(mesh_of(result, 0)->positions, 1, 2, 3, 4, 5, 6);
    ASSERT_FLOATS(mesh_of(result, 0)->uvs, 0, 1, 0.2f, 0);
}

static void sparse_values_replace_those_of_a_view_and_of_indices(void **state) {
    imported *result = *state;
    const struct {
        float floats[12];
        uint8_t bytes[4];
    } data = {{TRIANGLE, 7, 8, 9}, {1, 2, 2, 1}};
    import_gltf(result,
                ONE_NODE "'accessors':[" VIEW "'componentType':5126,'count':3,'type':'VEC3',"
                         "'sparse':{'count':1,'values':" VIEW "'byteOffset':36},"
                         "'indices':" VIEW "'byteOffset':48,'componentType':5121}}},"
                         "{'componentType':5121,'count':3,'type':'SCALAR',"
                         "'sparse':{'count':2,'values':" VIEW "'byteOffset':50},"
                         "'indices':" VIEW "'byteOffset':48,'componentType':5121}}}],"
                         "'meshes':[{'primitives':[{'indices':1,'attributes':{'POSITION':0}}]}]",
                &data, sizeof data);
    ASSERT_FLOATS(mesh_of(result, 0)->positions, 0, 0, 0, 7, 8, 9, 0, 1, 0);
    assert_memory_equal(mesh_of(result, 0)->indices, ((uint32_t[]){0, 2, 1}), 12);
}

static void every_mode_has_its_topology_and_no_positions_draw_nothing(void **state) {
    imported *result = *state;
    static const dio_topology by_mode[] = {DIO_TOPOLOGY_POINTS,      DIO_TOPOLOGY_LINES,
                                           DIO_TOPOLOGY_LINE_LOOP,   DIO_TOPOLOGY_LINE_STRIP,
                                           DIO_TOPOLOGY_TRIANGLES,   DIO_TOPOLOGY_TRIANGLE_STRIP,
                                           DIO_TOPOLOGY_TRIANGLE_FAN};
    for (size_t mode = 0; mode <= COUNT_OF(by_mode); mode++) {
        char members[256];
        snprintf(members, sizeof members,
                 ONE_NODE "'accessors':[" TRIANGLE_ACCESSOR "],'meshes':[{'primitives':["
                          "{'attributes':{'NORMAL':0}},{'mode':%zu,'attributes':{'POSITION':0}}]}]",
                 mode);
        import_gltf(result, members, (float[]){TRIANGLE}, 36);
        if (mode < COUNT_OF(by_mode)) {
            assert_int_equal(mesh_of(result, 0)->part_count, 1);
            assert_int_equal(mesh_of(result, 0)->parts->topology, by_mode[mode]);
        }
    }
    assert_refused(result, DIO_BAD_FILE, "its mode is 7");
}

static void a_primitive_without_normals_has_its_tangents_ignored(void **state) {
    imported *result = *state;
    import_gltf(
        result,
        ONE_NODE "'accessors':[" FLOATS(
            0, 1,
            VEC3) "," VIEW
                  "'componentType':5126,'count':1,'type':'VEC4'}],'meshes':[{'primitives':["
                  "{'mode':0,'attributes':{'POSITION':0,'TANGENT':1},'targets':[{'TANGENT':0}]},"
                  "{'mode':0,'attributes':{'POSITION':0,'TANGENT':1,'NORMAL':0}}]}]",
        (float[]){1, 0, 0, -1}, 16);
    ASSERT_FLOATS(mesh_of(result, 0)->tangents, 0, 0, 0, 1, 1, 0, 0, -1);
    assert_null(mesh_of(result, 0)->morphs->tangents);
}

static void a_matrix_that_mirrors_is_kept_whole(void **state) {
    imported *result = *state;
    import_gltf(result, "'nodes':[{'matrix':[0,2,0,0, 3,0,0,0, 0,0,4,0, 5,6,7,1]}]", NULL, 0);
    const dio_instance *node = instance_of(result, 0);
    affine made = affine_from_parts(node->position, node->rotation, node->scale);
    ASSERT_FLOATS(((float[]){made.x.x, made.x.y, made.x.z, made.y.x, made.y.y, made.y.z, made.z.z}),
                  0, 2, 0, 3, 0, 0, 4);
    assert_near(node->position[2], 7, 0);
}

static void a_nodes_weights_replace_its_meshs(void **state) {
    imported *result = *state;
    import_gltf(
        result,
        "'nodes':[{'mesh':0},{'mesh':0,'weights':[0,0.5]}],'accessors':[" TRIANGLE_ACCESSOR
        "],'meshes':[{'weights':[0.5,1.75],'primitives':[{'attributes':{'POSITION':0}},"
        "{'attributes':{'POSITION':0,'COLOR_0':0},'targets':[{'COLOR_0':0},{'POSITION':0}]}]}]",
        (float[]){TRIANGLE}, 36);
    ASSERT_FLOATS(instance_of(result, 0)->morph_weights, 0.5f, 1.75f);
    ASSERT_FLOATS(instance_of(result, 1)->morph_weights, 0, 0.5f);
    ASSERT_FLOATS(mesh_of(result, 0)->morphs[1].positions, 0, 0, 0, 0, 0, 0, 0, 0, 0, TRIANGLE);
}

static void a_skin_may_have_more_matrices_than_joints(void **state) {
    imported *result = *state;
    const float matrices[32] = {1, [5] = 1, [10] = 1, [12] = 3, [15] = 1, [16] = NAN};
    import_gltf(result,
                "'nodes':[{'mesh':0,'skin':0},{}],'skins':[{'joints':[1],'inverseBindMatrices':3}],"
                "'accessors':[" VIEW "'componentType':5126,'count':1,'type':'VEC3'}," VIEW
                "'componentType':5126,'count':1,'type':'VEC4'},"
                "{'componentType':5121,'count':1,'type':'VEC4'}," VIEW
                "'componentType':5126,'count':2,'type':'MAT4'}],'meshes':[{'primitives':["
                "{'mode':0,'attributes':{'POSITION':0,'WEIGHTS_0':1,'JOINTS_0':2}}]}]",
                matrices, sizeof matrices);
    const dio_skin_data *skin = record_of(result, OP_SET_SKIN, instance_of(result, 0)->skin.id);
    assert_floats(skin->inverse_binds, matrices, 16);
}

static void rotations_may_be_normalised_integers_and_splines_have_three_values(void **state) {
    imported *result = *state;
    const struct {
        float times[2];
        int16_t rotations[6][4];
    } data = {{10, 12}, {{0}, {0, 0, 0, 32767}, {0}, {0}, {-32768, 0, 0, 0}}};
    import_gltf(result,
                "'nodes':[{}],'accessors':[" VIEW
                "'componentType':5126,'count':2,'type':'SCALAR'}," VIEW
                "'componentType':5122,'normalized':true,'count':6,'type':'VEC4','byteOffset':8}],"
                "'animations':[{'samplers':[{'input':0,'output':1,'interpolation':'CUBICSPLINE'}],"
                "'channels':[{'sampler':0,'target':{'path':'scale'}},"
                "{'sampler':0,'target':{'node':0,'path':'rotation'}}]}]",
                &data, sizeof data);
    assert_ok(result->model, result->error);
    const dio_clip_data *clip = record_of(result, OP_SET_CLIP, result->model->clips->clip.id);
    assert_int_equal(clip->channel_count, 1);
    assert_int_equal(clip->channels->curve, DIO_CURVE_CUBIC);
    ASSERT_FLOATS(clip->channels->values + 4, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, -1);
    assert_near(result->model->clips->duration, 12, 0);
}

static void an_orthographic_camera_is_twice_its_magnification_high(void **state) {
    imported *result = *state;
    import_gltf(result,
                "'nodes':[{'camera':0},{'camera':1}],'cameras':["
                "{'type':'orthographic','orthographic':{'xmag':1,'ymag':1.5,'znear':0,'zfar':9}},"
                "{'type':'orthographic','orthographic':{'xmag':1,'ymag':-2,'znear':1,'zfar':9}}]",
                NULL, 0);
    assert_ok(result->model, result->error);
    assert_near(result->model->cameras[0].camera.height, 3, 0);
    assert_near(result->model->cameras[1].camera.height, 4, 0);
}

// The data is no Draco, so an attempt to decode it fails, as does a build without the library.
static bool import_draco(imported *result, const char *attributes) {
    char members[512];
    snprintf(members, sizeof members,
             ONE_NODE
             "'accessors':[{'componentType':5126,'count':3,'type':'VEC3'}," TRIANGLE_ACCESSOR
             "],'meshes':[{'primitives':[{'attributes':%s,'extensions':{"
             "'KHR_draco_mesh_compression':{'bufferView':0,'attributes':%s}}}]}]",
             attributes, attributes);
    return import_gltf(result, members, (float[]){TRIANGLE}, 36);
}

static void draco_is_decoded_unless_all_of_it_has_a_fallback(void **state) {
    imported *result = *state;
    import_draco(result, "{'POSITION':1.0}");
    ASSERT_FLOATS(mesh_of(result, 0)->positions, TRIANGLE);
    assert_false(import_draco(result, "{'POSITION':1,'NORMAL':0}"));
    assert_mentions(result->error.message, "Draco");
}

static void a_name_in_another_encoding_and_a_huge_extra_spoil_nothing(void **state) {
    imported *result = *state;
    import_gltf(result, "'nodes':[{'name':'caf\xE9','extras':123456789012345678901234}]", NULL, 0);
    assert_ok(result->model, result->error);
    assert_string_equal(result->model->nodes->name, "caf?");
}

static void a_word_that_gltf_lacks_gives_a_warning(void **state) {
    imported *result = *state;
    import_gltf(result,
                ONE_NODE "'materials':[{'alphaMode':'blend'}],'accessors':[" TRIANGLE_ACCESSOR "],"
                         "'meshes':[{'primitives':[{'material':0,'attributes':{'POSITION':0}}]}]",
                (float[]){TRIANGLE}, 36);
    assert_int_equal(material_of(result, 0)->blend, DIO_BLEND_OPAQUE);
    assert_mentions(result->warning, "no alphaMode \"blend\"");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IMPORT_TEST(uris_are_data_or_paths_with_escapes_and_stray_spaces),
        IMPORT_TEST(a_container_may_have_padding_and_chunks_of_other_kinds),
        IMPORT_TEST(the_least_version_decides_where_it_is_given),
        IMPORT_TEST(integers_may_be_written_as_decimals_but_not_as_fractions),
        IMPORT_TEST(the_last_element_needs_no_padding),
        IMPORT_TEST(sparse_values_replace_those_of_a_view_and_of_indices),
        IMPORT_TEST(every_mode_has_its_topology_and_no_positions_draw_nothing),
        IMPORT_TEST(a_primitive_without_normals_has_its_tangents_ignored),
        IMPORT_TEST(a_matrix_that_mirrors_is_kept_whole),
        IMPORT_TEST(a_nodes_weights_replace_its_meshs),
        IMPORT_TEST(a_skin_may_have_more_matrices_than_joints),
        IMPORT_TEST(rotations_may_be_normalised_integers_and_splines_have_three_values),
        IMPORT_TEST(an_orthographic_camera_is_twice_its_magnification_high),
        IMPORT_TEST(draco_is_decoded_unless_all_of_it_has_a_fallback),
        IMPORT_TEST(a_name_in_another_encoding_and_a_huge_extra_spoil_nothing),
        IMPORT_TEST(a_word_that_gltf_lacks_gives_a_warning),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
