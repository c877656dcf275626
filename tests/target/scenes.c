#include "target/scenes.h"

#include <stdio.h>
#include <string.h>

#include "support/test.h"

dio_target *open_lazily(uint32_t width, uint32_t height) {
    dio_error error;
    dio_options options = {.width = width, .height = height, .start = DIO_START_ON_DEMAND};
    dio_target *target = dio_open(&options, &error);
    assert_ok(target, error);
    return target;
}

int close_target(void **state) {
    dio_close(*state);
    return 0;
}

void submit(dio_target *target, dio_batch *batch) {
    dio_error error;
    assert_ok(dio_submit(target, batch, &error), error);
}

void add_red_box(dio_batch *batch, dio_key key, dio_instance place) {
    float corners[8][3];
    for (int i = 0; i < 8 * 3; i++) {
        corners[i / 3][i % 3] = (i / 3) >> (i % 3) & 1 ? 1.0f : -1.0f;
    }
    static const uint32_t strip[] = {6, 7, 4, 5, 1, 7, 3, 6, 2, 4, 0, 1, 2, 3};
    dio_mesh_data box = {
        .vertex_count = 8,
        .positions = *corners,
        .index_count = 14,
        .indices = strip,
        .part_count = 1,
        .parts = &(dio_part){.count = 14, .topology = DIO_TOPOLOGY_TRIANGLE_STRIP},
    };
    dio_material_data paint = {.base_color = {1, 0, 0, 1}, .unlit = true, .two_sided = true};
    place.mesh = dio_add_mesh(batch, &box);
    place.material = dio_add_material(batch, &paint);
    dio_set_instance(batch, key, &place);
}

dio_model *load_triangle(dio_target *target, double x, unsigned extras) {
    char text[2048];
    snprintf(text, sizeof text,
             "{'asset': {'version': '2.0'}, 'scenes': [{'nodes': [0, 1]}],"
             " 'nodes': [{'mesh': 0, 'translation': [%g, 0, 0]}, {%s %s 'translation': [0, 0, 7]}],"
             " 'meshes': [{'primitives': [{'attributes': {'POSITION': 0}}]}],"
             " 'accessors': [{'bufferView': 0, 'componentType': 5126, 'count': 3, 'type': 'VEC3'}],"
             " 'bufferViews': [{'buffer': 0, 'byteLength': 36}],"
             " 'buffers': [{'byteLength': 36, 'uri': 'data:application/octet-stream;base64,"
             "AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAgD8AAAAA'}],"
             " 'cameras': [{'type': 'perspective', 'perspective': {'yfov': 1, 'znear': 0.1}}],"
             " 'extensionsUsed': ['KHR_lights_punctual'],"
             " 'extensions': {'KHR_lights_punctual': {'lights': [{'type': 'point'}]}}}",
             x, extras & WITH_CAMERA ? "'camera': 0," : "",
             extras & WITH_LIGHT ? "'extensions': {'KHR_lights_punctual': {'light': 0}}," : "");
    for (char *quote = text; (quote = strchr(quote, '\''));) {
        *quote = '"';
    }
    dio_error error;
    dio_load_options options = {.bytes = text, .size = strlen(text)};
    dio_model *model = dio_load(target, "triangle.gltf", &options, &error);
    assert_ok(model, error);
    return model;
}
