// What 100 SDF objects cost by the pixels that they cover, and how long a new shader takes to show.
#include <stdio.h>

#include "diorama/diorama.h"
#include "timing.h"

enum {
    WIDTH = 1280,
    HEIGHT = 720,
    ROWS = 10,
    ROUNDS = 7,
};

static const char BLOB[] =
    "#include <sdf>\n"
    "float sdfDistance(%s point) {\n"
    "    return sdfSmoothUnion(sdfSphere(point, %.9f), sdfTorus(point, 0.75, 0.2), 0.2);\n"
    "}\n";

static bool draw(dio_target *target, dio_batch *batch, const dio_capture_options *options,
                 size_t *covered, dio_error *error) {
    dio_frame frame = {0};
    bool drawn = dio_submit(target, batch, error) && dio_capture(target, options, &frame, error);
    for (size_t i = 0; drawn && options->ids && i < (size_t)WIDTH * HEIGHT; i++) {
        *covered += ((const uint32_t *)frame.ids.pixels)[i] != 0;
    }
    dio_frame_free(&frame);
    return drawn;
}

// The least CPU time of a frame, over all threads.
static bool time_objects(dio_target *target, dio_shader shader, float size, double *least,
                         size_t *covered, dio_error *error) {
    dio_batch *batch = dio_batch_new(target);
    for (uint32_t i = 0; i < ROWS * ROWS; i++) {
        uint32_t row = i / ROWS;
        dio_set_instance(batch, i + 1,
                         &(dio_instance){.position = {1.7 * (i % ROWS - 4.5), row - 4.5},
                                         .scale = {size, size, size},
                                         .label = 1,
                                         .sdf = shader});
    }
    bool drawn =
        draw(target, batch, &(dio_capture_options){.ids = true, .samples = 1}, covered, error);
    *least = 1e30;
    for (int round = 0; drawn && round < ROUNDS; round++) {
        double start = cpu_milliseconds();
        batch = dio_batch_new(target);
        dio_tick(batch, round);
        drawn = draw(target, batch, &(dio_capture_options){.real_time = true}, NULL, error);
        double spent = cpu_milliseconds() - start;
        *least = spent < *least ? spent : *least;
    }
    return drawn;
}

static bool measure_coverage(dio_target *target, dio_shader shader, dio_error *error) {
    static const float SIZES[] = {0.001f, 0.1f, 0.2f, 0.4f, 0.8f};
    double empty = 0;
    printf("%10s %10s %22s\n", "pixels", "CPU ms", "ns a pixel over empty");
    for (size_t i = 0; i < sizeof SIZES / sizeof *SIZES; i++) {
        double least = 0;
        size_t covered = 0;
        if (!time_objects(target, shader, SIZES[i], &least, &covered, error)) {
            return false;
        }
        empty = i == 0 ? least : empty;
        printf("%10zu %10.1f %22.0f\n", covered, least,
               i ? 1e6 * (least - empty) / (double)covered : 0);
    }
    return true;
}

// Each text is new, so that no cache has it.
static bool set_new_shader(dio_target *target, dio_shader *shader, bool is_hlsl, dio_error *error) {
    char source[512];
    snprintf(source, sizeof source, BLOB, is_hlsl ? "float3" : "vec3",
             0.6 + 1e-7 * (double)((long)milliseconds_on(CLOCK_REALTIME) % 100000));
    dio_shader_data data = {DIO_SHADER_KIND_SDF, source,
                            .language =
                                is_hlsl ? DIO_SHADER_LANGUAGE_HLSL : DIO_SHADER_LANGUAGE_GLSL};
    dio_batch *batch = dio_batch_new(target);
    if (shader->id) {
        dio_set_shader(batch, *shader, &data);
    } else {
        *shader = dio_add_shader(batch, &data);
    }
    return dio_submit(target, batch, error);
}

static bool measure_reload(dio_target *target, dio_shader shader, dio_error *error) {
    for (int round = 0; round < 6; round++) {
        bool is_hlsl = round >= 3;
        double cpu = cpu_milliseconds();
        double wall = wall_milliseconds();
        if (!set_new_shader(target, &shader, is_hlsl, error) ||
            !draw(target, dio_batch_new(target), &(dio_capture_options){.real_time = true}, NULL,
                  error)) {
            return false;
        }
        printf("a new shader in %s and its first frame: %.0f ms, %.0f ms of CPU\n",
               is_hlsl ? "HLSL" : "GLSL", wall_milliseconds() - wall, cpu_milliseconds() - cpu);
    }
    return true;
}

int main(void) {
    dio_error error;
    dio_target *target = dio_open(&(dio_options){.width = WIDTH, .height = HEIGHT}, &error);
    dio_shader shader = {0};
    bool measured = target && set_new_shader(target, &shader, false, &error);
    if (measured) {
        dio_batch *batch = dio_batch_new(target);
        dio_set_camera(batch, &(dio_camera){.position = {0, 0, 13}});
        dio_set_effects(batch, &(dio_effects){0});
        dio_set_light(batch, 1000, &(dio_light){.intensity = 3, .direction = {1, -1, -1}});
        measured = dio_submit(target, batch, &error) && measure_coverage(target, shader, &error) &&
                   measure_reload(target, shader, &error);
    }
    if (!measured) {
        fprintf(stderr, "%s\n", error.message);
    }
    dio_close(target);
    return !measured;
}
