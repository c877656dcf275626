// How time and memory grow with each thing that a scene can have more of.
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/array.h"
#include "base/vector.h"
#include "diorama/diorama.h"
#include "timing.h"

enum {
    FRAMES = 9,
    MOVED = 10,
    REVEALED = 100,
    TEXTURE_SIDE = 128,
};

// A field of hills, one to each instance, that is 100 m across and fills the view.
typedef struct field {
    const char *name;
    uint32_t instances;
    uint32_t squares; // Along a side of the hill, each of two triangles.
    uint32_t lights;
    uint32_t materials;
    bool textured; // Each material has a texture of its own.
} field;

static const field FIELDS[] = {
    {"1,000 instances", 1000, 2, 0, 1, false},     {"10,000 instances", 10000, 2, 0, 1, false},
    {"100,000 instances", 100000, 2, 0, 1, false}, {"1,000,000 instances", 1000000, 2, 0, 1, false},
    {"100,000 triangles", 1, 224, 0, 1, false},    {"1,000,000 triangles", 1, 707, 0, 1, false},
    {"100 lights", 1000, 2, 100, 1, false},        {"1,000 lights", 1000, 2, 1000, 1, false},
    {"1,000 materials", 10000, 2, 0, 1000, false}, {"10,000 materials", 10000, 2, 0, 10000, false},
    {"100 textures", 1000, 2, 0, 100, true},       {"1,000 textures", 1000, 2, 0, 1000, true},
};

static dio_mesh add_hill(dio_batch *batch, uint32_t squares) {
    size_t side = squares + 1;
    float (*points)[3] = calloc(side * side, sizeof *points);
    float (*uvs)[2] = calloc(side * side, sizeof *uvs);
    uint32_t (*quads)[6] = calloc((size_t)squares * squares, sizeof *quads);
    for (uint32_t i = 0; points && uvs && quads && i < side * side; i++) {
        uint32_t column = i % side;
        uint32_t row = i / side;
        float u = uvs[i][0] = points[i][0] = (float)column / (float)squares;
        float v = uvs[i][1] = points[i][2] = (float)row / (float)squares;
        points[i][1] = 3 * u * (1 - u) * v * (1 - v);
        if (column < squares && row < squares) {
            uint32_t below = i + squares + 1;
            memcpy(quads[row * squares + column],
                   (uint32_t[]){i, below, i + 1, i + 1, below, below + 1}, sizeof *quads);
        }
    }
    dio_mesh mesh = dio_add_mesh(batch, &(dio_mesh_data){.vertex_count = side * side,
                                                         .positions = (float *)points,
                                                         .uvs = (float *)uvs,
                                                         .index_count = 6 * squares * squares,
                                                         .indices = (uint32_t *)quads});
    free(points);
    free(uvs);
    free(quads);
    return mesh;
}

static dio_material add_paint(dio_batch *batch, uint32_t number, bool textured) {
    dio_material_data paint = {.base_color = {0.2f + 0.1f * (float)(number % 7), 0.5f, 0.3f, 1}};
    if (textured) {
        static uint8_t texels[TEXTURE_SIDE * TEXTURE_SIDE * 4];
        memset(texels, 128 + (int)(number % 128), sizeof texels);
        paint.base_color_map.texture =
            dio_add_texture(batch, &(dio_texture_data){DIO_TEXTURE_FORMAT_RGBA8, TEXTURE_SIDE,
                                                       TEXTURE_SIDE, sizeof texels, texels});
    }
    return dio_add_material(batch, &paint);
}

// Puts thing `index` of `count` on a grid over the field, and gives the grid's step.
static float place(uint32_t index, uint32_t count, double position[3]) {
    uint32_t side = (uint32_t)ceil(sqrt(count));
    uint32_t row = index / side;
    position[0] = 100.0 * (index % side) / side;
    position[2] = 100.0 * row / side;
    return 100.0f / (float)side;
}

static void set_hill(dio_batch *batch, const field *wanted, uint32_t index, dio_mesh mesh,
                     dio_material material) {
    dio_instance hill = {.mesh = mesh, .material = material};
    hill.scale[0] = hill.scale[1] = hill.scale[2] = place(index, wanted->instances, hill.position);
    dio_set_instance(batch, index + 1, &hill);
}

static dio_mesh describe(dio_batch *batch, const field *wanted) {
    dio_mesh mesh = add_hill(batch, wanted->squares);
    for (uint32_t number = 0; number < wanted->materials; number++) {
        dio_material paint = add_paint(batch, number, wanted->textured);
        for (uint32_t i = number; i < wanted->instances; i += wanted->materials) {
            set_hill(batch, wanted, i, mesh, paint);
        }
    }
    for (uint32_t i = 0; i < wanted->lights; i++) {
        dio_light lamp = {.kind = DIO_LIGHT_KIND_POINT, .position = {0, 2, 0}, .range = 6};
        place(i, wanted->lights, lamp.position);
        dio_set_light(batch, wanted->instances + 1 + i, &lamp);
    }
    dio_set_environment(batch, &(dio_environment){.ambient = {0.5f, 0.5f, 0.5f}});
    dio_set_effects(batch, &(dio_effects){0});
    dio_camera camera = {0};
    dio_camera_look_at(&camera, (double[]){50, 70, 110}, (double[]){50, 0, 55}, NULL);
    dio_set_camera(batch, &camera);
    return mesh;
}

// Submits the batch and draws, or ends the process. Gives the time at which the submit returned.
static double show(dio_target *target, dio_batch *batch) {
    dio_error error;
    dio_frame frame = {0};
    bool submitted = dio_submit(target, batch, &error);
    double then = cpu_milliseconds();
    if (!submitted ||
        !dio_capture(target, &(dio_capture_options){.real_time = true}, &frame, &error)) {
        fprintf(stderr, "%s\n", error.message);
        exit(EXIT_FAILURE);
    }
    dio_frame_free(&frame);
    return then;
}

static void measure(const field *wanted) {
    dio_target *target = dio_open(&(dio_options){.width = 640, .height = 360}, NULL);
    double start = cpu_milliseconds();
    dio_batch *batch = dio_batch_new(target);
    dio_mesh mesh = describe(batch, wanted);
    show(target, batch);
    double first = cpu_milliseconds() - start;

    double tick = INFINITY;
    double frame = INFINITY;
    for (int round = 0; round < FRAMES; round++) {
        start = cpu_milliseconds();
        batch = dio_batch_new(target);
        for (uint32_t i = 0; i < MIN(MOVED, wanted->instances); i++) {
            dio_transform moved = {.position = {0, 0.01 * round, 0}};
            moved.scale[0] = moved.scale[1] = moved.scale[2] =
                place(i, wanted->instances, moved.position);
            dio_move(batch, i + 1, &moved);
        }
        tick = fmin(tick, show(target, batch) - start);
        frame = fmin(frame, cpu_milliseconds() - start);
    }

    start = cpu_milliseconds();
    batch = dio_batch_new(target);
    for (uint32_t i = 0; i < REVEALED; i++) {
        uint32_t index = (uint32_t)((uint64_t)wanted->instances * i / REVEALED);
        set_hill(batch, wanted, index, mesh, add_paint(batch, i, wanted->textured));
    }
    show(target, batch);
    double reveal = cpu_milliseconds() - start;

    printf("%-22s%12.0f%12.3f%12.1f%14.1f%10.0f\n", wanted->name, first, tick, frame, reveal,
           peak_mebibytes());
    dio_close(target);
}

int main(void) {
    printf("%-22s%12s%12s%12s%14s%10s\n", "CPU ms at 640x360", "first frame", "move 10", "and draw",
           "100 materials", "peak MiB");
    int status = 0;
    // Each has a process of its own, so that the peak is its own.
    for (size_t i = 0; status == 0 && i < COUNT_OF(FIELDS); i++) {
        fflush(stdout);
        if (fork() == 0) {
            measure(&FIELDS[i]);
            return EXIT_SUCCESS;
        }
        wait(&status);
    }
    return status == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
