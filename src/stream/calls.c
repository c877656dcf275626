// Generated from src/stream/stream.schema by `./dev generate`. Do not edit.
#include "stream/batch.h"

void dio_set_texture(dio_batch *batch, dio_texture texture, const dio_texture_data *data) {
    batch_add_descriptor(batch, OP_SET_TEXTURE, texture.id, data);
}

dio_texture dio_add_texture(dio_batch *batch, const dio_texture_data *data) {
    dio_texture texture = {batch_new_ids(batch, 1)};
    dio_set_texture(batch, texture, data);
    return texture;
}

void dio_set_material(dio_batch *batch, dio_material material, const dio_material_data *data) {
    batch_add_descriptor(batch, OP_SET_MATERIAL, material.id, data);
}

dio_material dio_add_material(dio_batch *batch, const dio_material_data *data) {
    dio_material material = {batch_new_ids(batch, 1)};
    dio_set_material(batch, material, data);
    return material;
}

void dio_set_mesh(dio_batch *batch, dio_mesh mesh, const dio_mesh_data *data) {
    batch_add_descriptor(batch, OP_SET_MESH, mesh.id, data);
}

dio_mesh dio_add_mesh(dio_batch *batch, const dio_mesh_data *data) {
    dio_mesh mesh = {batch_new_ids(batch, 1)};
    dio_set_mesh(batch, mesh, data);
    return mesh;
}

void dio_set_skin(dio_batch *batch, dio_skin skin, const dio_skin_data *data) {
    batch_add_descriptor(batch, OP_SET_SKIN, skin.id, data);
}

dio_skin dio_add_skin(dio_batch *batch, const dio_skin_data *data) {
    dio_skin skin = {batch_new_ids(batch, 1)};
    dio_set_skin(batch, skin, data);
    return skin;
}

void dio_set_clip(dio_batch *batch, dio_clip clip, const dio_clip_data *data) {
    batch_add_descriptor(batch, OP_SET_CLIP, clip.id, data);
}

dio_clip dio_add_clip(dio_batch *batch, const dio_clip_data *data) {
    dio_clip clip = {batch_new_ids(batch, 1)};
    dio_set_clip(batch, clip, data);
    return clip;
}

void dio_release(dio_batch *batch, uint64_t id) {
    batch_add_descriptor(batch, OP_RELEASE, id, NULL);
}

void dio_release_mesh(dio_batch *batch, dio_mesh mesh) {
    dio_release(batch, mesh.id);
}

void dio_release_texture(dio_batch *batch, dio_texture texture) {
    dio_release(batch, texture.id);
}

void dio_release_material(dio_batch *batch, dio_material material) {
    dio_release(batch, material.id);
}

void dio_release_skin(dio_batch *batch, dio_skin skin) {
    dio_release(batch, skin.id);
}

void dio_release_clip(dio_batch *batch, dio_clip clip) {
    dio_release(batch, clip.id);
}

void dio_release_styles(dio_batch *batch, dio_styles styles) {
    dio_release(batch, styles.id);
}

void dio_release_font(dio_batch *batch, dio_font font) {
    dio_release(batch, font.id);
}

void dio_release_height_field(dio_batch *batch, dio_height_field height_field) {
    dio_release(batch, height_field.id);
}

void dio_release_tubes(dio_batch *batch, dio_tubes tubes) {
    dio_release(batch, tubes.id);
}

void dio_release_splats(dio_batch *batch, dio_splats splats) {
    dio_release(batch, splats.id);
}

void dio_release_flame(dio_batch *batch, dio_flame flame) {
    dio_release(batch, flame.id);
}

void dio_release_volume(dio_batch *batch, dio_volume volume) {
    dio_release(batch, volume.id);
}

void dio_release_shader(dio_batch *batch, dio_shader shader) {
    dio_release(batch, shader.id);
}

void dio_release_buffer(dio_batch *batch, dio_buffer buffer) {
    dio_release(batch, buffer.id);
}

void dio_set_instance(dio_batch *batch, dio_key key, const dio_instance *instance) {
    batch_add_descriptor(batch, OP_SET_INSTANCE, key, instance);
}

void dio_set_light(dio_batch *batch, dio_key key, const dio_light *light) {
    batch_add_descriptor(batch, OP_SET_LIGHT, key, light);
}

void dio_play(dio_batch *batch, dio_key key, const dio_playback *playback) {
    batch_add_descriptor(batch, OP_PLAY, key, playback);
}

void dio_remove(dio_batch *batch, dio_key key) {
    batch_add_descriptor(batch, OP_REMOVE, key, NULL);
}

void dio_move(dio_batch *batch, dio_key key, const dio_transform *transform) {
    batch_add_descriptor(batch, OP_MOVE, key, transform);
}

void dio_move_many(dio_batch *batch, const dio_moves *moves) {
    batch_add_descriptor(batch, OP_MOVE_MANY, 0, moves);
}

void dio_set_camera(dio_batch *batch, const dio_camera *camera) {
    batch_add_descriptor(batch, OP_SET_CAMERA, 0, camera);
}

void dio_set_environment(dio_batch *batch, const dio_environment *environment) {
    batch_add_descriptor(batch, OP_SET_ENVIRONMENT, 0, environment);
}

void dio_set_effects(dio_batch *batch, const dio_effects *effects) {
    batch_add_descriptor(batch, OP_SET_EFFECTS, 0, effects);
}

void dio_tick(dio_batch *batch, double time) {
    batch_add_descriptor(batch, OP_TICK, 0, &(dio_tick_data){time});
}

void dio_clear(dio_batch *batch) {
    batch_add_descriptor(batch, OP_CLEAR, 0, NULL);
}

void dio_update_texture(dio_batch *batch, dio_texture texture,
                        const dio_texture_update *texture_update) {
    batch_add_descriptor(batch, OP_UPDATE_TEXTURE, texture.id, texture_update);
}

void dio_set_font(dio_batch *batch, dio_font font, const dio_font_data *data) {
    batch_add_descriptor(batch, OP_SET_FONT, font.id, data);
}

dio_font dio_add_font(dio_batch *batch, const dio_font_data *data) {
    dio_font font = {batch_new_ids(batch, 1)};
    dio_set_font(batch, font, data);
    return font;
}

void dio_set_layers(dio_batch *batch, dio_key key, const dio_layer_list *layer_list) {
    batch_add_descriptor(batch, OP_SET_LAYERS, key, layer_list);
}

void dio_snap(dio_batch *batch, dio_key key) {
    batch_add_descriptor(batch, OP_SNAP, key, NULL);
}

void dio_snap_camera(dio_batch *batch) {
    batch_add_descriptor(batch, OP_SNAP_CAMERA, 0, NULL);
}

void dio_set_styles(dio_batch *batch, dio_styles styles, const dio_styles_data *data) {
    batch_add_descriptor(batch, OP_SET_STYLES, styles.id, data);
}

dio_styles dio_add_styles(dio_batch *batch, const dio_styles_data *data) {
    dio_styles styles = {batch_new_ids(batch, 1)};
    dio_set_styles(batch, styles, data);
    return styles;
}

void dio_set_shader(dio_batch *batch, dio_shader shader, const dio_shader_data *data) {
    batch_add_descriptor(batch, OP_SET_SHADER, shader.id, data);
}

dio_shader dio_add_shader(dio_batch *batch, const dio_shader_data *data) {
    dio_shader shader = {batch_new_ids(batch, 1)};
    dio_set_shader(batch, shader, data);
    return shader;
}

void dio_set_buffer(dio_batch *batch, dio_buffer buffer, const dio_buffer_data *data) {
    batch_add_descriptor(batch, OP_SET_BUFFER, buffer.id, data);
}

dio_buffer dio_add_buffer(dio_batch *batch, const dio_buffer_data *data) {
    dio_buffer buffer = {batch_new_ids(batch, 1)};
    dio_set_buffer(batch, buffer, data);
    return buffer;
}

void dio_update_buffer(dio_batch *batch, dio_buffer buffer,
                       const dio_buffer_update *buffer_update) {
    batch_add_descriptor(batch, OP_UPDATE_BUFFER, buffer.id, buffer_update);
}

void dio_set_plan(dio_batch *batch, dio_key key, const dio_render_plan *render_plan) {
    batch_add_descriptor(batch, OP_SET_PLAN, key, render_plan);
}

void dio_set_cursor(dio_batch *batch, const dio_cursor *cursor) {
    batch_add_descriptor(batch, OP_SET_CURSOR, 0, cursor);
}

void dio_set_splats(dio_batch *batch, dio_splats splats, const dio_splat_data *data) {
    batch_add_descriptor(batch, OP_SET_SPLATS, splats.id, data);
}

dio_splats dio_add_splats(dio_batch *batch, const dio_splat_data *data) {
    dio_splats splats = {batch_new_ids(batch, 1)};
    dio_set_splats(batch, splats, data);
    return splats;
}

void dio_set_flame(dio_batch *batch, dio_flame flame, const dio_flame_data *data) {
    batch_add_descriptor(batch, OP_SET_FLAME, flame.id, data);
}

dio_flame dio_add_flame(dio_batch *batch, const dio_flame_data *data) {
    dio_flame flame = {batch_new_ids(batch, 1)};
    dio_set_flame(batch, flame, data);
    return flame;
}

void dio_set_height_field(dio_batch *batch, dio_height_field height_field,
                          const dio_height_data *data) {
    batch_add_descriptor(batch, OP_SET_HEIGHT_FIELD, height_field.id, data);
}

dio_height_field dio_add_height_field(dio_batch *batch, const dio_height_data *data) {
    dio_height_field height_field = {batch_new_ids(batch, 1)};
    dio_set_height_field(batch, height_field, data);
    return height_field;
}

void dio_set_tubes(dio_batch *batch, dio_tubes tubes, const dio_tube_field *tube_field) {
    batch_add_descriptor(batch, OP_SET_TUBES, tubes.id, tube_field);
}

dio_tubes dio_add_tubes(dio_batch *batch, const dio_tube_field *data) {
    dio_tubes tubes = {batch_new_ids(batch, 1)};
    dio_set_tubes(batch, tubes, data);
    return tubes;
}

void dio_update_tubes(dio_batch *batch, dio_tubes tubes, const dio_tube_column *tube_column) {
    batch_add_descriptor(batch, OP_UPDATE_TUBES, tubes.id, tube_column);
}

void dio_set_volume(dio_batch *batch, dio_volume volume, const dio_volume_data *data) {
    batch_add_descriptor(batch, OP_SET_VOLUME, volume.id, data);
}

dio_volume dio_add_volume(dio_batch *batch, const dio_volume_data *data) {
    dio_volume volume = {batch_new_ids(batch, 1)};
    dio_set_volume(batch, volume, data);
    return volume;
}
