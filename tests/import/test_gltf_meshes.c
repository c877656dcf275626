#include <math.h>
#include <meshoptimizer.h>
#include <stdio.h>

#include "import/models.h"

#define ONE_NODE "'nodes':[{'mesh':0}],"

static void integers_are_read_at_their_stride_and_normalised(void **state) {
    imported *result = *state;
    const struct {
        int16_t position[3];
        int8_t normal[3];
        uint8_t color[3];
    } vertices[] = {{{-300, 2, 3}, {-128, 0, 127}, {255, 51, 0}},
                    {{4, 5, 6}, {0, 127, 0}, {0, 0, 255}}};
    import_gltf(
        result,
        ONE_NODE
        "'bufferViews':[{'buffer':0,'byteLength':24,'byteStride':12}],'accessors':["
        "{'bufferView':0,'componentType':5122,'count':2,'type':'VEC3'},"
        "{'bufferView':0,'componentType':5120,'count':2,'type':'VEC3','byteOffset':6,'normalized':"
        "true},"
        "{'bufferView':0,'componentType':5121,'count':2,'type':'VEC3','byteOffset':9,'normalized':"
        "true}],"
        "'meshes':[{'primitives':[{'mode':1,'attributes':{'POSITION':0,'NORMAL':1,'COLOR_0':2}}]}]",
        vertices, sizeof vertices);
    const dio_mesh_data *mesh = mesh_of(result, 0);
    ASSERT_FLOATS(mesh->positions, -300, 2, 3, 4, 5, 6);
    ASSERT_FLOATS(mesh->normals, -1, 0, 1, 0, 1, 0);
    ASSERT_FLOATS(mesh->colors, 1, 0.2f, 0, 1, 0, 0, 1, 1);
    assert_int_equal(mesh->parts->topology, DIO_TOPOLOGY_LINES);
}

static void sparse_values_replace_zeros_in_a_morph_target(void **state) {
    imported *result = *state;
    const struct {
        float floats[12];
        uint32_t index;
    } data = {{TRIANGLE, 7, 8, 9}, 2};
    import_gltf(result,
                ONE_NODE "'accessors':[" TRIANGLE_ACCESSOR
                         ",{'componentType':5126,'count':3,'type':'VEC3',"
                         "'sparse':{'count':1,'values':{'bufferView':0,'byteOffset':36},"
                         "'indices':{'bufferView':0,'byteOffset':48,'componentType':5125}}}],"
                         "'meshes':[{'weights':[0.25],'primitives':[{'attributes':{'POSITION':0},'"
                         "targets':[{'POSITION':1}]}]}]",
                &data, sizeof data);
    ASSERT_FLOATS(mesh_of(result, 0)->morphs->positions, 0, 0, 0, 0, 0, 0, 7, 8, 9);
    ASSERT_FLOATS(instance_of(result, 0)->morph_weights, 0.25f);
}

static void primitives_become_parts_and_shared_vertices_are_stored_once(void **state) {
    imported *result = *state;
    const struct {
        float positions[15];
        uint8_t indices[8];
    } data = {{9, 9, 9, TRIANGLE, 1, 1, 0}, {1, 2, 3, 2, 4, 3, 1}};
    import_gltf(
        result,
        ONE_NODE "'accessors':[" FLOATS(0, 5, VEC3) "," FLOATS(
            0, 1,
            VEC3) ","
                  "{'bufferView':0,'componentType':5121,'count':3,'type':'SCALAR','byteOffset':60},"
                  "{'bufferView':0,'componentType':5121,'count':4,'type':'SCALAR','byteOffset':63}]"
                  ","
                  "'meshes':[{'primitives':[{'attributes':{'POSITION':0},'indices':2},"
                  "{'attributes':{'POSITION':1},'mode':0},{'attributes':{'POSITION':0},'indices':3}"
                  "]}]",
        &data, sizeof data);
    const dio_mesh_data *mesh = mesh_of(result, 0);
    assert_int_equal(mesh->vertex_count, 5);
    ASSERT_FLOATS(mesh->positions, TRIANGLE, 1, 1, 0, 9, 9, 9);
    assert_int_equal(mesh->index_count, 7);
    assert_memory_equal(mesh->indices, ((uint32_t[]){0, 1, 2, 4, 1, 3, 2}), 7 * sizeof(uint32_t));
    assert_int_equal(mesh->parts[1].topology, DIO_TOPOLOGY_POINTS);
    assert_int_equal(mesh->parts[2].first, 4);
    assert_int_equal(result->model->triangle_count, 2);
}

static void one_shape_in_two_materials_is_one_mesh(void **state) {
    imported *result = *state;
    import_gltf(result,
                "'nodes':[{'mesh':0},{'mesh':1}],'accessors':[" TRIANGLE_ACCESSOR "],"
                "'materials':[{'doubleSided':true}],'meshes':[" TRIANGLE_MESH
                ",{'primitives':[{'attributes':{'POSITION':0},'material':0}]}]",
                (float[]){TRIANGLE}, 36);
    assert_false(material_of(result, 0)->two_sided);
    assert_true(material_of(result, 1)->two_sided);
    assert_int_equal(operation_count(result, OP_SET_MESH), 1);
}

static void a_skin_may_name_later_nodes_and_its_weights_sum_to_one(void **state) {
    imported *result = *state;
    const struct {
        float floats[7];
        uint8_t joints[4];
    } data = {{0, 0, 0, 3, 1, 0, 0}, {1, 0, 200, 200}};
    import_gltf(
        result,
        "'nodes':[{'mesh':0,'skin':0},{},{}],'skins':[{'joints':[2,1]}],'accessors':[" FLOATS(
            0, 1, VEC3) "," FLOATS(12, 1, VEC4) ","
                                                "{'bufferView':0,'componentType':5121,'count':1,'"
                                                "type':'VEC4','byteOffset':28}],"
                                                "'meshes':[{'primitives':[{'mode':0,'attributes':{'"
                                                "POSITION':0,'WEIGHTS_0':1,'JOINTS_0':2}}]}]",
        &data, sizeof data);
    ASSERT_FLOATS(mesh_of(result, 0)->weights, 0.75f, 0.25f, 0, 0);
    assert_memory_equal(mesh_of(result, 0)->joints, ((uint16_t[]){1, 0, 0, 0}), 8);
    const dio_skin_data *skin = record_of(result, OP_SET_SKIN, instance_of(result, 0)->skin.id);
    assert_int_equal(skin->joints[0], result->model->nodes[2].key);
}

static void meshopt_views_are_decoded_without_their_fallback_buffer(void **state) {
    imported *result = *state;
    unsigned char packed[512];
    size_t size = meshopt_encodeVertexBuffer(packed, sizeof packed, (float[]){TRIANGLE}, 3, 12);
    char members[1024];
    snprintf(members, sizeof members,
             ONE_NODE
             "'buffers':[{},{'uri':'absent.bin'}],'bufferViews':[{'buffer':1,'extensions':"
             "{'EXT_meshopt_compression':{'buffer':0,'byteLength':%zu,'byteStride':12,'count':3,"
             "'mode':'ATTRIBUTES'}}}],'accessors':[" TRIANGLE_ACCESSOR "],'meshes':[" TRIANGLE_MESH
             "]",
             size);
    import_gltf(result, members, packed, size);
    ASSERT_FLOATS(mesh_of(result, 0)->positions, TRIANGLE);
}

static void a_nan_is_dropped_from_normals_and_refused_in_positions(void **state) {
    imported *result = *state;
    const char *members = ONE_NODE "'accessors':[" FLOATS(0, 1, VEC3) "," FLOATS(
        12, 1,
        VEC3) "],"
              "'meshes':[{'primitives':[{'mode':0,'attributes':{'POSITION':0,'NORMAL':1}}]}]";
    import_gltf(result, members, (float[]){1, 2, 3, NAN, NAN, NAN}, 24);
    ASSERT_FLOATS(mesh_of(result, 0)->normals, 0, 0, 0);
    import_gltf(result, members, (float[]){1, NAN, 3, 0, 0, 1}, 24);
    assert_refused(result, DIO_BAD_FILE, "accessor 0 holds a position that is NaN");
}

static void an_accessor_past_its_view_is_named_with_its_place(void **state) {
    imported *result = *state;
    import_gltf(result,
                ONE_NODE "'accessors':[" FLOATS(0, 1000, VEC3) "],'meshes':[" TRIANGLE_MESH "]",
                (float[]){TRIANGLE}, 36);
    assert_refused(result, DIO_BAD_FILE,
                   "test.glb: node 0: mesh 0: primitive 0: POSITION: accessor 0: it ends at byte "
                   "12,000, past its buffer view (36 bytes)");
}

static void a_small_file_cannot_claim_a_huge_mesh(void **state) {
    imported *result = *state;
    import_gltf(result,
                ONE_NODE "'accessors':[{'componentType':5126,'count':99999999,'type':'VEC3'}],"
                         "'meshes':[" TRIANGLE_MESH "]",
                NULL, 0);
    assert_refused(result, DIO_PAST_LIMIT, "times the size of its files");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IMPORT_TEST(integers_are_read_at_their_stride_and_normalised),
        IMPORT_TEST(sparse_values_replace_zeros_in_a_morph_target),
        IMPORT_TEST(primitives_become_parts_and_shared_vertices_are_stored_once),
        IMPORT_TEST(one_shape_in_two_materials_is_one_mesh),
        IMPORT_TEST(a_skin_may_name_later_nodes_and_its_weights_sum_to_one),
        IMPORT_TEST(meshopt_views_are_decoded_without_their_fallback_buffer),
        IMPORT_TEST(a_nan_is_dropped_from_normals_and_refused_in_positions),
        IMPORT_TEST(an_accessor_past_its_view_is_named_with_its_place),
        IMPORT_TEST(a_small_file_cannot_claim_a_huge_mesh),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
