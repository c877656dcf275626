// A fractal flame and Barnsley's fern, standing in a 3D scene.
//
//     flame [OUT.png]
#include <stdio.h>
#include <stdlib.h>

#include <diorama/diorama.h>

enum {
    RINGS = 1,
    FERN
};

static dio_flame add_rings(dio_batch *batch) {
    dio_variation fivefold = {DIO_VARIATION_KIND_JULIAN, 0.8f, {5, -1}};
    dio_variation ball = {DIO_VARIATION_KIND_BUBBLE, 0.35f};
    dio_flame_function functions[] = {
        {.weight = 4,
         .affine = {0.8f, 0.5f, -0.5f, 0.8f, 0.35f, 0},
         .variation_count = 1,
         .variations = &fivefold},
        {.affine = {3, 0, 0, 3}, .variation_count = 1, .variations = &ball, .color = 1},
    };
    return dio_add_flame(
        batch, &(dio_flame_data){.function_count = 2,
                                 .functions = functions,
                                 .color_count = 3,
                                 .palette = (uint8_t[]){255, 90, 20, 255, 220, 130, 70, 150, 255},
                                 .smooth_palette = true,
                                 .size = {3.4f, 3.4f},
                                 .gamma = 2});
}

// Functions with no variations are affine.
static dio_flame add_fern(dio_batch *batch) {
    dio_flame_function functions[] = {
        {.weight = 1, .affine = {0, 0, 0, 0.16f, 0, 0}},
        {.weight = 85, .affine = {0.85f, 0.04f, -0.04f, 0.85f, 0, -1.6f}},
        {.weight = 7, .affine = {0.2f, -0.23f, 0.26f, 0.22f, 0, -1.6f}},
        {.weight = 7, .affine = {-0.15f, -0.26f, -0.28f, 0.24f, 0, -0.44f}},
    };
    return dio_add_flame(batch, &(dio_flame_data){.function_count = 4,
                                                  .functions = functions,
                                                  .color_count = 1,
                                                  .palette = (uint8_t[]){90, 220, 100},
                                                  .center = {0, -5},
                                                  .size = {6, 10.2f},
                                                  .brightness = 12,
                                                  .gamma = 2});
}

static dio_batch *describe_scene(dio_target *target) {
    dio_batch *batch = dio_batch_new(target);
    dio_instance rings = {
        .flame = add_rings(batch), .position = {-1, 0, 0}, .rotation = {0, 0.2f, 0, 1}};
    dio_set_instance(batch, RINGS, &rings);
    dio_instance fern = {
        .flame = add_fern(batch), .position = {1.7, 0, 0.5}, .scale = {0.3f, 0.3f, 0.3f}};
    dio_set_instance(batch, FERN, &fern);
    dio_set_camera(batch, &(dio_camera){.position = {0, 0, 5}});
    return batch;
}

int main(int count, char **arguments) {
    const char *path = count > 1 ? arguments[1] : "flame.png";
    dio_error error;
    dio_frame frame = {0};

    dio_target *target = dio_open(&(dio_options){.width = 640, .height = 360}, &error);
    bool done = target && dio_submit(target, describe_scene(target), &error) &&
                dio_capture(target, NULL, &frame, &error) &&
                dio_image_save(&frame.color, path, &error);
    if (!done) {
        fprintf(stderr, "flame: %s\n", error.message);
    }

    dio_frame_free(&frame);
    dio_close(target);
    return done ? EXIT_SUCCESS : EXIT_FAILURE;
}
