// An island painted with brushes, beside a rolling spectrum drawn as glowing tubes.
//
//     fields [OUT.png]
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include <diorama/diorama.h>

enum {
    ISLAND = 1,
    SPECTRUM,
    SUN
};

enum {
    BRUSHES = 400,
    COLUMNS = 20,
    ROWS = 48
};

static dio_height_field add_island(dio_batch *batch) {
    static const float colors[][3] = {
        {0.02f, 0.14f, 0.3f}, {0.55f, 0.45f, 0.25f}, {0.1f, 0.25f, 0.04f}, {0.06f, 0.16f, 0.03f},
        {0.2f, 0.16f, 0.11f}, {0.25f, 0.22f, 0.2f},  {0.9f, 0.9f, 0.9f}};
    static dio_brush brushes[BRUSHES] = {
        {.radius = 0.85f, .amplitude = 0.45f, .falloff = 3},
        {.radius = 1, .amplitude = 0.02f, .falloff = 1, .waves = 12, .frequency = 0.5f}};
    for (int i = 2; i < BRUSHES; i++) {
        float out = 0.65f * sqrtf((float)i / BRUSHES);
        float turn = 2.3999632f * (float)i; // The golden angle spreads them evenly.
        float size = 0.05f + 0.2f * powf(0.5f + 0.5f * sinf((float)(i * i)), 4);
        brushes[i] = (dio_brush){.position = {out * cosf(turn), out * sinf(turn)},
                                 .radius = 1.4f * size,
                                 .cross_radius = 0.7f * size,
                                 .rotation = (float)i,
                                 .amplitude = (i % 3 ? 0.22f : -0.15f) * size};
    }
    return dio_add_height_field(batch, &(dio_height_data){.brush_count = BRUSHES,
                                                          .brushes = brushes,
                                                          .ramp = {7, colors[0]},
                                                          .ramp_range = {0.02f, 0.55f}});
}

// A live program would write one column in each batch.
static dio_tubes add_spectrum(dio_batch *batch) {
    dio_tubes tubes = dio_add_tubes(batch, &(dio_tube_field){.column_count = COLUMNS,
                                                             .row_count = ROWS,
                                                             .size = {2, 0.6f, 2},
                                                             .radius = 0.014f});
    for (int time = 0; time < COLUMNS; time++) {
        float values[ROWS];
        for (int row = 0; row < ROWS; row++) {
            float low = ((float)row - 14 - 4 * sinf(0.4f * (float)time)) / 4;
            float high = ((float)row - 34) / 3;
            values[row] = 0.1f + 0.85f * expf(-low * low) +
                          (0.3f + 0.25f * cosf(0.6f * (float)time)) * expf(-high * high);
        }
        dio_update_tubes(batch, tubes, &(dio_tube_column){time, ROWS, values});
    }
    return tubes;
}

static dio_batch *describe_scene(dio_target *target) {
    dio_batch *batch = dio_batch_new(target);
    dio_material rock = dio_add_material(batch, &(dio_material_data){.roughness = 0.9f});
    dio_set_instance(batch, ISLAND,
                     &(dio_instance){.height_field = add_island(batch),
                                     .material = rock,
                                     .position = {-1.1, 0, 0}});
    dio_set_instance(
        batch, SPECTRUM,
        &(dio_instance){.tubes = add_spectrum(batch), .position = {1.1, 0, 0}, .glow = 1.5f});
    dio_set_light(batch, SUN, &(dio_light){.intensity = 3, .direction = {1, -0.6f, -0.3f}});
    dio_set_environment(
        batch, &(dio_environment){.surroundings = DIO_SURROUNDINGS_GRADIENT, .intensity = 0.5f});
    dio_camera camera = {.fov = 0.48f};
    dio_camera_look_at(&camera, (double[]){0, 3, 5}, (double[]){0, 0.05, 0}, NULL);
    dio_set_camera(batch, &camera);
    return batch;
}

int main(int count, char **arguments) {
    const char *path = count > 1 ? arguments[1] : "fields.png";
    dio_error error;
    dio_frame frame = {0};

    dio_target *target = dio_open(&(dio_options){.width = 640, .height = 360}, &error);
    bool done = target && dio_submit(target, describe_scene(target), &error) &&
                dio_capture(target, &(dio_capture_options){.samples = 4}, &frame, &error) &&
                dio_image_save(&frame.color, path, &error);
    if (!done) {
        fprintf(stderr, "fields: %s\n", error.message);
    }

    dio_frame_free(&frame);
    dio_close(target);
    return done ? EXIT_SUCCESS : EXIT_FAILURE;
}
