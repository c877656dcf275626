#include "temporal/footage.h"

#include <math.h>

enum {
    PATTERN_SIDE = 128,
    WALL = 1001,
    PANEL,
    BALL,
};

// Tiles of several colours, with a disc on each.
static dio_texture add_pattern(studio *room) {
    static uint8_t texels[PATTERN_SIDE][PATTERN_SIDE][4];
    for (int y = 0; y < PATTERN_SIDE; y++) {
        for (int x = 0; x < PATTERN_SIDE; x++) {
            int tile = x / 16 * 5 + y / 16 * 3;
            bool in_disc = hypot(x % 16 - 7.5, y % 16 - 7.5) < 4;
            for (int channel = 0; channel < 3; channel++) {
                int level = 40 + tile * (37 + 29 * channel) % 180;
                texels[y][x][channel] = (uint8_t)(in_disc ? 255 - level : level);
            }
            texels[y][x][3] = 255;
        }
    }
    return studio_add_texture(room, PATTERN_SIDE, PATTERN_SIDE, &texels[0][0][0]);
}

studio *footage_begin(void **state, dio_effects effects) {
    studio *room = studio_begin(state);
    footage_resize(room, FOOTAGE_WIDTH, FOOTAGE_HEIGHT);
    effects.tone_map = DIO_TONE_MAP_CLAMP;
    dio_set_effects(room->batch, &effects);
    dio_material patterned = dio_add_material(
        room->batch,
        &(dio_material_data){.unlit = true, .base_color_map.texture = add_pattern(room)});
    dio_material orange = dio_add_material(
        room->batch, &(dio_material_data){.unlit = true, .base_color = {1, 0.4f, 0.05f, 1}});
    dio_set_instance(
        room->batch, WALL,
        &(dio_instance){.mesh = room->quad, .material = patterned, .scale = {3, 3, 3}});
    dio_set_instance(room->batch, PANEL,
                     &(dio_instance){.mesh = room->quad, .material = patterned});
    dio_set_instance(room->batch, BALL, &(dio_instance){.mesh = room->ball, .material = orange});
    footage_seek(room, 0);
    return room;
}

void footage_seek(studio *room, double frame) {
    float turn = 0.012f * (float)frame;
    dio_move(room->batch, PANEL,
             &(dio_transform){.position = {-1, 0.02 * frame - 0.5, 1.5},
                              .rotation = {0, 0, sinf(turn), cosf(turn)},
                              .scale = {0.9f, 0.9f, 0.9f}});
    dio_move(
        room->batch, BALL,
        &(dio_transform){.position = {2.4 - 0.07 * frame, 0.5, 2.5}, .scale = {0.4f, 0.4f, 0.4f}});
    dio_set_camera(room->batch,
                   &(dio_camera){.position = {0.037 * frame - 0.5, 0.011 * frame, 7 - 0.02 * frame},
                                 .fov = 0.7f});
}

void footage_resize(studio *room, uint32_t width, uint32_t height) {
    dio_error error;
    assert_ok(dio_resize(room->target, width, height, &error), error);
}

dio_image footage_take(studio *room, dio_capture_options options) {
    dio_image color = studio_draw(room, &options)->color;
    room->frame.color = (dio_image){0};
    return color;
}

dio_image footage_reference(studio *room) {
    return footage_take(room, (dio_capture_options){.samples = 32});
}

double peak_signal_to_noise(dio_image picture, const dio_image *reference) {
    const uint8_t *bytes = picture.pixels;
    const uint8_t *wanted = reference->pixels;
    size_t count = (size_t)reference->width * reference->height;
    double sum = 0;
    for (size_t i = 0; i < 4 * count; i++) {
        sum += i % 4 < 3 ? pow(bytes[i] - wanted[i], 2) : 0;
    }
    dio_image_free(&picture);
    return 10 * log10(255.0 * 255 * 3 * (double)count / sum);
}
