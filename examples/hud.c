// 2D over and inside a 3D view: sprites, text, a label, and a cell grid on a canvas that a material
// shows.
//
//     hud [OUT.png]
#include <stdio.h>
#include <stdlib.h>
#include <uchar.h>

#include <diorama/diorama.h>

enum {
    SCREEN = 1,
    SCREEN_LAYERS,
    HUD
};
enum {
    COLUMNS = 24,
    ROWS = 7,
    CELL_WIDTH = 12,
    CELL_HEIGHT = 24,
    LIVES = 5
};

static dio_texture add_heart(dio_batch *batch) {
    static const char *const rows[] = {".xx.xx.", "xxxxxxx", "xxxxxxx",
                                       ".xxxxx.", "..xxx..", "...x..."};
    uint32_t texels[6][7];
    for (int i = 0; i < 6 * 7; i++) {
        texels[i / 7][i % 7] = rows[i / 7][i % 7] == 'x' ? 0xFFFFFFFF : 0;
    }
    dio_texture_data heart = {
        .width = 7, .height = 6, .byte_count = sizeof texels, .bytes = (const uint8_t *)texels};
    return dio_add_texture(batch, &heart);
}

static dio_texture add_terminal(dio_batch *batch) {
    static const char32_t cells[] = U"┌─ reactor ────────────┐"
                                    U"│ core     ████████▌   │"
                                    U"│ coolant  █████▎      │"
                                    U"│ output   ▁▂▃▅▆▇▆▅▃▂  │"
                                    U"├──────────────────────┤"
                                    U"│ > all systems go_    │"
                                    U"└──────────────────────┘";
    dio_texture canvas = dio_add_texture(batch, &(dio_texture_data){
                                                    .format = DIO_TEXTURE_FORMAT_CANVAS,
                                                    .width = COLUMNS * CELL_WIDTH,
                                                    .height = ROWS * CELL_HEIGHT,
                                                });
    dio_layer layer = {.canvas = canvas,
                       .clear = true,
                       .clear_color = {0.02f, 0.22f, 0.18f, 1},
                       .grid = {.columns = COLUMNS,
                                .cell_size = {CELL_WIDTH, CELL_HEIGHT},
                                .count = COLUMNS * ROWS,
                                .characters = cells}};
    dio_set_layers(batch, SCREEN_LAYERS, &(dio_layer_list){.count = 1, .layers = &layer});
    return canvas;
}

static void add_screen(dio_batch *batch) {
    dio_mesh_data square = {.vertex_count = 4,
                            .positions =
                                (const float[]){-1.7f, -1, 0, 1.7f, -1, 0, 1.7f, 1, 0, -1.7f, 1, 0},
                            .uvs = (const float[]){0, 1, 1, 1, 1, 0, 0, 0},
                            .index_count = 6,
                            .indices = (const uint32_t[]){0, 1, 2, 0, 2, 3}};
    dio_material_data glowing = {.unlit = true, .base_color_map = {add_terminal(batch)}};
    dio_instance screen = {.mesh = dio_add_mesh(batch, &square),
                           .material = dio_add_material(batch, &glowing)};
    dio_set_instance(batch, SCREEN, &screen);

    dio_camera camera = {0};
    dio_camera_look_at(&camera, (double[]){-2, 0.6, 4.6}, (double[]){-0.7, 0, 0}, NULL);
    dio_set_camera(batch, &camera);
}

static void add_hud(dio_batch *batch) {
    dio_texture heart = add_heart(batch);
    dio_sprite hearts[LIVES];
    for (int i = 0; i < LIVES; i++) {
        hearts[i] = (dio_sprite){.texture = heart,
                                 .position = {32 + 36 * (float)i, 30},
                                 .origin = {3.5f, 3},
                                 .scale = {4, 4},
                                 .tint = {1, 0.25f, 0.3f, i < 3 ? 1 : 0.3f},
                                 .sampling = DIO_SAMPLING_NEAREST};
    }
    const dio_text texts[] = {
        {.string = "Hello, world\nПривет, мир\nمرحبا بالعالم", .position = {18, 64}, .size = 24},
        {.string = "Long lines wrap, and words such as السلام عليكم keep their own direction.",
         .position = {18, -18},
         .anchor = {0, 1},
         .vertical_align = DIO_VERTICAL_ALIGN_BOTTOM,
         .wrap_width = 180,
         .size = 14},
        {.string = "a canvas",
         .pin_parent = SCREEN,
         .pin_position = {0, 1.1, 0},
         .align = DIO_ALIGN_CENTER,
         .vertical_align = DIO_VERTICAL_ALIGN_BOTTOM,
         .color = {0, 0, 0, 1},
         .background = {1, 0.8f, 0.3f, 1},
         .padding = 4},
    };
    dio_layer layer = {.sprite_count = LIVES, .sprites = hearts, .text_count = 3, .texts = texts};
    dio_set_layers(batch, HUD, &(dio_layer_list){.count = 1, .layers = &layer});
}

int main(int count, char **arguments) {
    const char *path = count > 1 ? arguments[1] : "hud.png";
    dio_error error;
    dio_frame frame = {0};

    dio_target *target = dio_open(&(dio_options){.width = 640, .height = 360}, &error);
    bool done = target != NULL;
    if (done) {
        dio_batch *batch = dio_batch_new(target);
        add_screen(batch);
        add_hud(batch);
        done = dio_submit(target, batch, &error) && dio_capture(target, NULL, &frame, &error) &&
               dio_image_save(&frame.color, path, &error);
    }
    if (!done) {
        fprintf(stderr, "hud: %s\n", error.message);
    }

    dio_frame_free(&frame);
    dio_close(target);
    return done ? EXIT_SUCCESS : EXIT_FAILURE;
}
