// What a mesh that a compute pass makes costs, by the triangles that it emits and that it could
// hold.
#include <stdio.h>
#include <stdlib.h>

#include "diorama/diorama.h"
#include "timing.h"

enum {
    ROUNDS = 5,
    PLAN_KEY = 100,
};

// Blades of one size, in rows of 256 across the box.
static const char BLADES[] =
    "void mainCompute(uvec3 thread) {\n"
    "    vec3 root = vec3(thread.x % 256u, thread.x / 256u % 256u, sin(iTime)) / 128.0 - 1.0;\n"
    "    iEmitTriangle(root, root + vec3(0.007, 0, 0), root + vec3(0, 0.007, 0));\n"
    "}\n";

static bool set_scene(dio_target *target, uint32_t capacity, uint32_t emitted, dio_error *error) {
    float (*positions)[3] = calloc(3 * (size_t)capacity, sizeof *positions);
    if (!positions) {
        snprintf(error->message, sizeof error->message, "out of memory");
        return false;
    }
    for (uint32_t i = 0; i < 3 * capacity; i++) {
        positions[i][0] = positions[i][1] = positions[i][2] =
            2.2f * (float)i / (float)(3 * capacity) - 1.1f;
    }
    dio_batch *batch = dio_batch_new(target);
    dio_plan_pass pass = {
        "blades", dio_add_shader(batch, &(dio_shader_data){DIO_SHADER_KIND_COMPUTE, BLADES}),
        .threads = {emitted},
        .mesh = dio_add_mesh(batch, &(dio_mesh_data){3 * capacity, *positions})};
    free(positions);
    dio_set_instance(batch, 1, &(dio_instance){.mesh = pass.mesh});
    dio_set_plan(batch, PLAN_KEY, &(dio_render_plan){.pass_count = 1, .passes = &pass});
    dio_set_camera(batch, &(dio_camera){.position = {0, 0, 3}});
    dio_set_effects(batch, &(dio_effects){.shadows = true, .shadow_size = 512});
    dio_set_light(batch, 2, &(dio_light){.intensity = 3, .direction = {1, -1, -1}});
    return dio_submit(target, batch, error);
}

// Prints the least CPU time of a frame, over all threads.
static bool time_mesh(dio_raster raster, uint32_t capacity, uint32_t emitted, dio_error *error) {
    dio_target *target =
        dio_open(&(dio_options){.width = 640, .height = 360, .raster = raster}, error);
    bool drawn = target && set_scene(target, capacity, emitted, error);
    double least = 1e30;
    for (int round = 0; drawn && round < ROUNDS; round++) {
        double start = cpu_milliseconds();
        dio_batch *batch = dio_batch_new(target);
        dio_tick(batch, round);
        dio_frame frame = {0};
        drawn = dio_submit(target, batch, error) &&
                dio_capture(target, &(dio_capture_options){.real_time = true}, &frame, error);
        dio_frame_free(&frame);
        double spent = cpu_milliseconds() - start;
        least = spent < least ? spent : least;
    }
    dio_close(target);
    return drawn && printf(" %12.1f", least) > 0;
}

int main(void) {
    static const uint32_t CASES[][2] = {
        {1 << 10, 1 << 10}, {1 << 18, 1 << 10}, {1 << 18, 1 << 14}, {1 << 18, 1 << 18}};
    dio_error error;
    printf("%10s %10s %12s %12s\n", "capacity", "emitted", "host, ms", "hardware, ms");
    for (size_t i = 0; i < sizeof CASES / sizeof *CASES; i++) {
        printf("%10u %10u", CASES[i][0], CASES[i][1]);
        if (!time_mesh(DIO_RASTER_HOST, CASES[i][0], CASES[i][1], &error) ||
            (!time_mesh(DIO_RASTER_HARDWARE, CASES[i][0], CASES[i][1], &error) &&
             error.code != DIO_UNSUPPORTED)) {
            fprintf(stderr, "\n%s\n", error.message);
            return 1;
        }
        printf("\n");
    }
    return 0;
}
