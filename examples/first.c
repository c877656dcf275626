// A first picture: a gold ball on a blue floor, in the sun.
//
//     first [OUT.png]
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include <diorama/diorama.h>

// The keys that this program gives to its instances and its light.
enum {
    BALL = 1,
    FLOOR,
    SUN
};

enum {
    ROWS = 32,
    COLUMNS = 64
};

// On a ball of radius 1 a point is its own normal.
static dio_mesh add_ball(dio_batch *batch) {
    float points[ROWS + 1][COLUMNS][3];
    uint32_t indices[ROWS * COLUMNS * 6];
    uint32_t count = 0;
    for (uint32_t row = 0; row <= ROWS; row++) {
        for (uint32_t column = 0; column < COLUMNS; column++) {
            float down = 3.14159265f * (float)row / ROWS;
            float around = 6.28318531f * (float)column / COLUMNS;
            points[row][column][0] = sinf(down) * sinf(around);
            points[row][column][1] = cosf(down);
            points[row][column][2] = sinf(down) * cosf(around);

            uint32_t left = row * COLUMNS + column;
            uint32_t right = row * COLUMNS + (column + 1) % COLUMNS;
            uint32_t quad[] = {left, left + COLUMNS, right, right, left + COLUMNS, right + COLUMNS};
            for (int corner = 0; row < ROWS && corner < 6; corner++) {
                indices[count++] = quad[corner];
            }
        }
    }
    dio_mesh_data ball = {
        .vertex_count = (ROWS + 1) * COLUMNS,
        .positions = &points[0][0][0],
        .normals = &points[0][0][0],
        .index_count = count,
        .indices = indices,
    };
    return dio_add_mesh(batch, &ball);
}

static dio_mesh add_floor(dio_batch *batch) {
    dio_mesh_data square = {
        .vertex_count = 4,
        .positions = (const float[]){-3, 0, -3, -3, 0, 3, 3, 0, 3, 3, 0, -3},
        .index_count = 6,
        .indices = (const uint32_t[]){0, 1, 2, 0, 2, 3},
    };
    return dio_add_mesh(batch, &square);
}

// A field that is left out takes its default.
static dio_batch *describe_scene(dio_target *target) {
    dio_batch *batch = dio_batch_new(target);

    dio_material_data gold = {
        .base_color = {1, 0.77f, 0.34f, 1}, .metallic = 1, .roughness = 0.25f};
    dio_instance ball = {
        .mesh = add_ball(batch), .material = dio_add_material(batch, &gold), .position = {0, 1, 0}};
    dio_set_instance(batch, BALL, &ball);

    dio_material_data blue = {.base_color = {0.06f, 0.18f, 0.4f, 1}, .roughness = 0.9f};
    dio_instance floor = {.mesh = add_floor(batch), .material = dio_add_material(batch, &blue)};
    dio_set_instance(batch, FLOOR, &floor);

    dio_light sun = {.kind = DIO_LIGHT_KIND_SUN, .intensity = 3, .direction = {1, -1.5f, -0.5f}};
    dio_set_light(batch, SUN, &sun);
    dio_set_environment(batch, &(dio_environment){.surroundings = DIO_SURROUNDINGS_STUDIO});

    dio_camera camera = {0};
    dio_camera_look_at(&camera, (double[]){3, 3, 5}, (double[]){0, 0.7, 0}, NULL);
    dio_set_camera(batch, &camera);
    return batch;
}

int main(int count, char **arguments) {
    const char *path = count > 1 ? arguments[1] : "first.png";
    dio_error error;
    dio_frame frame = {0};

    dio_target *target = dio_open(&(dio_options){.width = 640, .height = 360}, &error);
    bool done = target && dio_submit(target, describe_scene(target), &error) &&
                dio_capture(target, NULL, &frame, &error) &&
                dio_image_save(&frame.color, path, &error);
    if (!done) {
        fprintf(stderr, "first: %s\n", error.message);
    }

    dio_frame_free(&frame);
    dio_close(target);
    return done ? EXIT_SUCCESS : EXIT_FAILURE;
}
