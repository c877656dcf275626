#include <math.h>

#include "import/models.h"

#define ONE_TRIANGLE "'accessors':[" TRIANGLE_ACCESSOR "],'meshes':[" TRIANGLE_MESH "],"
#define IN_MATERIAL_0                                                                              \
    "'nodes':[{'mesh':0}],'accessors':[" TRIANGLE_ACCESSOR "],"                                    \
    "'meshes':[{'primitives':[{'attributes':{'POSITION':0},'material':0}]}],"

static const float triangle[] = {TRIANGLE};

static void nodes_keep_their_tree_names_labels_and_far_positions(void **state) {
    imported *result = *state;
    result->options.first_label = 10;
    import_gltf(result,
                "'nodes':[{'name':'hand\\u001b\xE9','scale':[0,1,1]},{'name':'arm','children':[0],"
                "'matrix':[0,2,0,0, -2,0,0,0, 0,0,2,0, 5000000.01,0,0,1]}]",
                NULL, 0);
    const dio_instance *arm = instance_of(result, 1);
    assert_near(arm->position[0], 5000000.01, 1e-6);
    ASSERT_FLOATS(arm->rotation, 0, 0, (float)M_SQRT1_2, (float)M_SQRT1_2);
    ASSERT_FLOATS(arm->scale, 2, 2, 2);
    assert_int_equal(arm->label, 11);
    assert_int_equal(arm->parent, result->model->root);
    assert_int_equal(instance_of(result, 0)->parent, dio_model_find(result->model, "arm"));
    ASSERT_FLOATS(instance_of(result, 0)->scale, 0, 1, 1);
    assert_string_equal(result->model->nodes[0].name, "hand??");
    assert_int_equal(dio_model_find(result->model, "leg"), 0);
}

static void only_the_default_scene_is_shown(void **state) {
    imported *result = *state;
    import_gltf(result,
                ONE_TRIANGLE
                "'nodes':[{'mesh':0},{'mesh':0}],'scene':1,'scenes':[{'nodes':[0]},{'nodes':[1]}]",
                triangle, sizeof triangle);
    assert_int_equal(instance_of(result, 0)->mesh.id, 0);
    assert_int_not_equal(instance_of(result, 1)->mesh.id, 0);
    assert_int_equal(operation_count(result, OP_RELEASE), 2); // The mesh and its material.
}

static void z_up_turns_the_model_below_its_root(void **state) {
    imported *result = *state;
    result->options.up_axis = DIO_UP_Z;
    import_gltf(result, "'nodes':[{}]", NULL, 0);
    const dio_instance *turn = record_of(result, OP_SET_INSTANCE, instance_of(result, 0)->parent);
    ASSERT_FLOATS(turn->rotation, (float)-M_SQRT1_2, 0, 0, (float)M_SQRT1_2);
    assert_int_equal(turn->parent, result->model->root);
}

static void cycles_and_shared_children_are_refused(void **state) {
    imported *result = *state;
    import_gltf(result, "'nodes':[{'children':[1]},{'children':[0]}]", NULL, 0);
    assert_refused(result, DIO_CYCLE, "node 0 is its own ancestor");
    import_gltf(result, "'nodes':[{'children':[2]},{'children':[2]},{}]", NULL, 0);
    assert_refused(result, DIO_BAD_FILE, "node 2 is a child of nodes 0 and 1");
}

static void an_unknown_extension_matters_only_if_required(void **state) {
    imported *result = *state;
    assert_true(import_gltf(result, "'extensionsUsed':['KHR_texture_basisu']", NULL, 0));
    import_gltf(result, "'extensionsRequired':['KHR_texture_basisu']", NULL, 0);
    assert_refused(result, DIO_UNSUPPORTED, "KHR_texture_basisu");
}

static void instancing_gives_the_node_children_with_its_label(void **state) {
    imported *result = *state;
    import_gltf(result,
                ONE_TRIANGLE
                "'nodes':[{'mesh':0,'extensions':{'KHR_node_visibility':{'visible':false},"
                "'EXT_mesh_gpu_instancing':{'attributes':{'TRANSLATION':0}}}}]",
                triangle, sizeof triangle);
    assert_true(instance_of(result, 0)->hidden);
    assert_int_equal(instance_of(result, 0)->mesh.id, 0);
    assert_int_equal(result->model->triangle_count, 3);
    size_t count = 0;
    const operation *operations = batch_operations(result->batch, &count);
    const dio_instance *last = operations[count - 3].record; // Two releases follow it.
    assert_near(last->position[1], 1, 0);
    assert_int_equal(last->label, 1);
    assert_int_equal(last->parent, result->model->nodes[0].key);
}

static void the_default_material_is_rough_metal_and_zeros_stay_zeros(void **state) {
    imported *result = *state;
    import_gltf(result, ONE_TRIANGLE "'nodes':[{'mesh':0}]", triangle, sizeof triangle);
    assert_near(material_of(result, 0)->metallic, 1, 0);
    assert_near(material_of(result, 0)->roughness, 1, 0);
    import_gltf(result,
                IN_MATERIAL_0
                "'materials':[{'alphaMode':'MASK','alphaCutoff':0,'pbrMetallicRoughness':"
                "{'baseColorFactor':[0,0,0,0],'roughnessFactor':0,'metallicFactor':1.001}}]",
                triangle, sizeof triangle);
    const dio_material_data *material = material_of(result, 0);
    ASSERT_FLOATS(material->base_color, 0, 0, 0, 0);
    ASSERT_FLOATS(((float[]){material->roughness, material->metallic, material->alpha_cutoff}), 0,
                  1, 0);
    assert_int_equal(material->blend, DIO_BLEND_MASK);
}

static void glossiness_is_the_opposite_of_roughness(void **state) {
    imported *result = *state;
    import_gltf(result,
                IN_MATERIAL_0 "'materials':[{'extensions':{'KHR_materials_pbrSpecularGlossiness':"
                              "{'glossinessFactor':0.75,'specularFactor':[0.1,0.2,0.3]}}}]",
                triangle, sizeof triangle);
    assert_true(material_of(result, 0)->specular_glossiness);
    assert_near(material_of(result, 0)->roughness, 0.25, 0);
    ASSERT_FLOATS(material_of(result, 0)->specular_color, 0.1f, 0.2f, 0.3f);
}

static void maps_keep_their_sampler_transform_and_high_coordinate_sets(void **state) {
    imported *result = *state;
    folder_write_picture(result, "a.png");
    import_gltf(result,
                "'nodes':[{'mesh':0}],'accessors':[" TRIANGLE_ACCESSOR
                "," FLOATS(0, 3, VEC2) "," FLOATS(
                    12, 3, VEC2) "],"
                                 "'meshes':[{'primitives':[{'material':0,'attributes':{'POSITION':"
                                 "0,'TEXCOORD_2':1,'TEXCOORD_3':2}}]}],"
                                 "'images':[{'uri':'a.png'},{'uri':'unused.png'}],'textures':[{'"
                                 "source':0,'sampler':0}],"
                                 "'samplers':[{'wrapS':33071,'wrapT':33648,'magFilter':9728}],"
                                 "'materials':[{'normalTexture':{'index':0,'texCoord':2},'"
                                 "pbrMetallicRoughness':{'baseColorTexture':"
                                 "{'index':0,'extensions':{'KHR_texture_transform':{'texCoord':3,'"
                                 "scale':[2,0]}}}}}]",
                triangle, sizeof triangle);
    const dio_map *map = &material_of(result, 0)->base_color_map;
    assert_true(map->wrap_u == DIO_WRAP_CLAMP && map->wrap_v == DIO_WRAP_MIRROR);
    assert_int_equal(map->filter, DIO_FILTER_NEAREST);
    ASSERT_FLOATS(map->scale, 2, 0);
    assert_true(map->uv_set == 0 && material_of(result, 0)->normal_map.uv_set == 1);
    assert_floats(mesh_of(result, 0)->uvs, triangle + 3, 6);
    assert_floats(mesh_of(result, 0)->second_uvs, triangle, 6);
    assert_int_equal(operation_count(result, OP_SET_TEXTURE), 1);
    assert_int_equal(result->warning_count, 0);
}

static void a_variant_is_chosen_by_name(void **state) {
    imported *result = *state;
    const char *members =
        "'nodes':[{'mesh':0}],'accessors':[" TRIANGLE_ACCESSOR
        "],'materials':[{'doubleSided':true}],"
        "'extensions':{'KHR_materials_variants':{'variants':[{'name':'day'},{'name':'night'}]}},"
        "'meshes':[{'primitives':[{'attributes':{'POSITION':0},'extensions':"
        "{'KHR_materials_variants':{'mappings':[{'material':0,'variants':[1]}]}}}]}]";
    for (int night = 0; night < 2; night++) {
        result->options.variant = night ? "night" : "day";
        import_gltf(result, members, triangle, sizeof triangle);
        assert_int_equal(material_of(result, 0)->two_sided, night);
    }
    result->options.variant = "dusk";
    import_gltf(result, members, triangle, sizeof triangle);
    assert_refused(result, DIO_BAD_ARGUMENT, "0 \"day\", 1 \"night\"");
}

static void clips_are_played_all_none_or_by_name_or_index(void **state) {
    imported *result = *state;
    const char *members = "'nodes':[{}],'accessors':[" FLOATS(0, 2, SCALAR) "," FLOATS(
        8, 2, VEC3) "],'animations':[{'name':'idle'},"
                    "{'name':'walk','samplers':[{'input':0,'output':1,'interpolation':'STEP'}],"
                    "'channels':[{'sampler':0,'target':{'node':0,'path':'translation'}}]}]";
    const float data[] = {0, 2.5f, 1, 2, 3, 4, 5, 6};
    const char *const choices[] = {"none", "walk", "1", "all"};
    const size_t playing[] = {0, 1, 1, 2};
    for (size_t i = 0; i < COUNT_OF(choices); i++) {
        result->options.animation = choices[i];
        assert_ok(import_gltf(result, members, data, sizeof data), result->error);
        assert_int_equal(operation_count(result, OP_PLAY), playing[i]);
        assert_int_equal(result->model->clips[1].playback != 0, i > 0);
    }
    assert_near(result->model->clips[1].duration, 2.5, 0);
    const dio_clip_data *clip = record_of(result, OP_SET_CLIP, result->model->clips[1].clip.id);
    assert_int_equal(clip->root, result->model->root);
    assert_string_equal(clip->channels->field, "position");
    assert_int_equal(clip->channels->curve, DIO_CURVE_STEP);
    assert_floats(clip->channels->values, data + 2, 6);
}

#define POINTER(path)                                                                              \
    "{'sampler':0,'target':{'path':'pointer','extensions':{'KHR_animation_pointer':"               \
    "{'pointer':'" path "'}}}}"

static void pointers_drive_materials_lights_cameras_and_visibility(void **state) {
    imported *result = *state;
    import_gltf(
        result,
        "'nodes':[{'mesh':0,'camera':0,'extensions':{'KHR_lights_punctual':{'light':0}}}],"
        "'accessors':[" TRIANGLE_ACCESSOR "," FLOATS(
            8, 2,
            SCALAR) "],'materials':[{}],"
                    "'meshes':[{'primitives':[{'attributes':{'POSITION':0},'material':"
                    "0}]}],"
                    "'cameras':[{'type':'orthographic','orthographic':{'ymag':3}}],"
                    "'extensions':{'KHR_lights_punctual':{'lights':[{'type':'spot','"
                    "intensity':0}]}},"
                    "'animations':[{'samplers':[{'input':1,'output':1}],'channels':"
                    "[" POINTER(
                        "/materials/0/normalTexture/extensions/"
                        "KHR_texture_transform/rotation") "," POINTER("/extens"
                                                                      "ions/"
                                                                      "KHR_"
                                                                      "lights_"
                                                                      "punctua"
                                                                      "l/"
                                                                      "lights/"
                                                                      "0/"
                                                                      "intensi"
                                                                      "ty") "," POINTER("/cameras/"
                                                                                        "0/"
                                                                                        "orthograph"
                                                                                        "ic/ymag") "," POINTER("/cameras/0/"
                                                                                                               "orthographic/"
                                                                                                               "zfar") "," POINTER("/nodes/0/extensions/KHR_node_visibility/visible") "]}]",
        triangle, sizeof triangle);
    uint64_t material = mesh_of(result, 0)->parts->material.id;
    const dio_clip_data *clip = record_of(result, OP_SET_CLIP, result->model->clips->clip.id);
    assert_int_equal(clip->channel_count, 4);
    assert_int_equal(clip->channels[0].target, material);
    assert_string_equal(clip->channels[0].field, "normal_map.rotation");
    const dio_light *light = record_of(result, OP_SET_LIGHT, clip->channels[1].target);
    assert_true(light->kind == DIO_LIGHT_KIND_SPOT && light->intensity == 0);
    assert_near(result->model->cameras->camera.height, 6, 0);
    assert_int_equal(clip->channels[2].camera_parent, result->model->nodes[0].key);
    ASSERT_FLOATS(clip->channels[2].values, 0, 2);
    assert_string_equal(clip->channels[3].field, "hidden");
    ASSERT_FLOATS(clip->channels[3].values, 1, 0);
}

static void text_may_have_a_byte_order_mark_and_a_data_uri(void **state) {
    imported *result = *state;
    const char text[] =
        "\xEF\xBB\xBF\r\n{\"asset\":{\"version\":\"2.0\"},\"nodes\":[{\"mesh\":0}],\r\n"
        "\"buffers\":[{\"uri\":\"data:application/gltf-buffer;base64,AACAPwAAAEAAAEBA\"}],"
        "\"bufferViews\":[{\"buffer\":0,\"byteLength\":12}],"
        "\"accessors\":[{\"bufferView\":0,\"componentType\":5126,\"count\":1,\"type\":\"VEC3\"}],"
        "\"meshes\":[{\"primitives\":[{\"mode\":0,\"attributes\":{\"POSITION\":0}}]}]}";
    import_bytes(result, NULL, text, sizeof text - 1);
    ASSERT_FLOATS(mesh_of(result, 0)->positions, 1, 2, 3);
    import_bytes(result, "cut.GLTF", text, 80);
    assert_refused(result, DIO_BAD_FILE, "cut.GLTF: line 3");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IMPORT_TEST(nodes_keep_their_tree_names_labels_and_far_positions),
        IMPORT_TEST(only_the_default_scene_is_shown),
        IMPORT_TEST(z_up_turns_the_model_below_its_root),
        IMPORT_TEST(cycles_and_shared_children_are_refused),
        IMPORT_TEST(an_unknown_extension_matters_only_if_required),
        IMPORT_TEST(instancing_gives_the_node_children_with_its_label),
        IMPORT_TEST(the_default_material_is_rough_metal_and_zeros_stay_zeros),
        IMPORT_TEST(glossiness_is_the_opposite_of_roughness),
        IMPORT_TEST(maps_keep_their_sampler_transform_and_high_coordinate_sets),
        IMPORT_TEST(a_variant_is_chosen_by_name),
        IMPORT_TEST(clips_are_played_all_none_or_by_name_or_index),
        IMPORT_TEST(pointers_drive_materials_lights_cameras_and_visibility),
        IMPORT_TEST(text_may_have_a_byte_order_mark_and_a_data_uri),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
