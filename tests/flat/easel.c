#include "flat/easel.h"

studio *easel_begin(void **state) {
    studio *room = studio_begin(state);
    dio_clear(room->batch);
    dio_set_environment(room->batch, &(dio_environment){.background_color = {DIO_ZERO}});
    return room;
}

void easel_draw(studio *room, const dio_layer *layers, uint32_t count) {
    dio_set_layers(room->batch, EASEL_KEY, &(dio_layer_list){.count = count, .layers = layers});
    studio_draw(room, NULL);
}

dio_texture easel_add_canvas(studio *room, uint32_t width, uint32_t height) {
    return dio_add_texture(room->batch,
                           &(dio_texture_data){DIO_TEXTURE_FORMAT_CANVAS, width, height});
}
