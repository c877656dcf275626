#include "import/game/look.h"

#include <math.h>

void game_yaw(float degrees, float rotation[4]) {
    float half = degrees * (float)M_PI / 360;
    rotation[0] = rotation[2] = 0;
    rotation[1] = sinf(half);
    rotation[3] = cosf(half);
}

dio_texture game_add_texture(importer *job, uint32_t width, uint32_t height, const void *texels,
                             const char *name) {
    dio_texture_data texture = {.width = width,
                                .height = height,
                                .byte_count = width * height * 4,
                                .bytes = texels,
                                .name = importer_keep_name(job, name)};
    if (!texture.name || !importer_spend(job, (uint64_t)width * height, 4)) {
        return (dio_texture){0};
    }
    return (dio_texture){importer_add_resource(job, OP_SET_TEXTURE, &texture)};
}

dio_texture game_add_stand_in(importer *job) {
    enum {
        SIDE = 8
    };
    uint32_t texels[SIDE * SIDE];
    for (int i = 0; i < SIDE * SIDE; i++) {
        bool is_light = (i % SIDE + i / SIDE) % 2 == 0;
        texels[i] = is_light ? 0xFF909090 : 0xFF606060;
    }
    return game_add_texture(job, SIDE, SIDE, texels, "stand-in");
}

dio_mesh game_add_quad(importer *job, const float low[2], const float high[2]) {
    dio_mesh_data quad = {
        .vertex_count = 4,
        .positions = (const float[]){low[0], low[1], 0, high[0], low[1], 0, high[0], high[1], 0,
                                     low[0], high[1], 0},
        .uvs = (const float[]){0, 1, 1, 1, 1, 0, 0, 0},
        .index_count = 6,
        .indices = (const uint32_t[]){0, 1, 2, 0, 2, 3},
    };
    return (dio_mesh){importer_add_resource(job, OP_SET_MESH, &quad)};
}

dio_material game_add_material(importer *job, const dio_material_data *material) {
    bool fits = importer_spend(job, 1, sizeof *material);
    return (dio_material){fits ? importer_add_resource(job, OP_SET_MATERIAL, material) : 0};
}

dio_material_data game_material(dio_texture texture) {
    dio_material_data material = material_data_defaults;
    material.baked = true;
    material.base_color_map.texture = texture;
    material.base_color_map.filter = material.emissive_map.filter = DIO_FILTER_NEAREST;
    return material;
}

dio_camera *game_stage_level(importer *job, const float eye[3], float yaw, float vertical_fov) {
    dio_environment *around = IMPORTER_NEW(job, job->description, dio_environment, 1);
    dio_effects *effects = IMPORTER_NEW(job, job->description, dio_effects, 1);
    dio_camera *start = importer_add_only_camera(job, "start");
    if (!around || !effects || !start) {
        return NULL;
    }
    *around = environment_defaults;
    around->backdrop = DIO_BACKDROP_SKY;
    *effects = effects_defaults;
    effects->aa = true;
    for (int axis = 0; axis < 3; axis++) {
        start->position[axis] = eye[axis];
    }
    game_yaw(yaw - 90, start->rotation);
    start->fov = vertical_fov;
    start->near = GAME_METRES_PER_UNIT;
    job->model->environment = around;
    job->model->effects = effects;
    return start;
}

void game_stage_thing(importer *job) {
    job->model->environment = &environment_defaults;
}
