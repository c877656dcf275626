// Time and memory for clouds of splats: bench_splats [COUNT...]
//
// The splats lie on three nested balls, and shrink as they get more, as those of a capture do.
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/vector.h"
#include "diorama/diorama.h"
#include "timing.h"

enum {
    FRAMES = 6,
    HARMONICS = 45
};

static float between(float low, float high) {
    return low + (high - low) * (float)drand48();
}

static void fill(float *values, size_t count, float low, float high) {
    for (size_t i = 0; i < count; i++) {
        values[i] = between(low, high);
    }
}

static bool add_cloud(dio_target *target, size_t count, dio_error *error) {
    float *all = calloc(count, sizeof(float[14 + HARMONICS]));
    if (!all) {
        return false;
    }
    float size = 3 / sqrtf((float)count);
    fill(all + 3 * count, 3 * count, 0.3f * size, 1.7f * size);
    fill(all + 6 * count, 8 * count, 0.1f, 0.9f);
    fill(all + 14 * count, HARMONICS * count, -0.1f, 0.1f);
    for (size_t i = 0; i < count; i++) {
        float radius = 1 - 0.1f * (float)(i % 3);
        float height = 1 - 2 * (float)i / (float)count;
        float around = between(0, 2 * (float)PI);
        float across = radius * sqrtf(1 - height * height);
        vec3 place = {across * cosf(around), radius * height, across * sinf(around)};
        memcpy(all + 3 * i, &place, sizeof place);
    }
    dio_splat_data cloud = {(uint32_t)count,  all,
                            all + 3 * count,  all + 6 * count,
                            all + 10 * count, (uint32_t)count * HARMONICS,
                            all + 14 * count};
    dio_batch *batch = dio_batch_new(target);
    dio_set_instance(batch, 1, &(dio_instance){.splats = dio_add_splats(batch, &cloud)});
    free(all);
    return dio_submit(target, batch, error);
}

static bool measure(size_t count, dio_error *error) {
    dio_target *target = dio_open(&(dio_options){.width = 1280, .height = 720}, error);
    bool sound = target && add_cloud(target, count, error);
    double wall = INFINITY;
    double cpu = INFINITY;
    for (int i = 0; sound && i < FRAMES; i++) {
        dio_camera camera = {0};
        dio_camera_look_at(&camera, (double[]){2.8 * sin(i), 0.5, 2.8 * cos(i)}, (double[3]){0},
                           NULL);
        dio_frame frame = {0};
        double wall_start = wall_milliseconds();
        double cpu_start = cpu_milliseconds();
        sound = dio_capture_views(target, NULL, &camera, 1, &frame, error);
        wall = fmin(wall, wall_milliseconds() - wall_start);
        cpu = fmin(cpu, cpu_milliseconds() - cpu_start);
        dio_frame_free(&frame);
    }
    if (sound) {
        dio_stats stats;
        dio_get_stats(target, &stats);
        printf("%9zu %9.1f %9.1f %10.0f %9.0f\n", count, wall, cpu,
               (double)stats.device_bytes / 1e6, peak_mebibytes());
    }
    dio_close(target);
    return sound;
}

int main(int count, char **arguments) {
    static const char *const USUAL[] = {"100000", "1000000"};
    const char *const *counts = count > 1 ? (const char *const *)arguments + 1 : USUAL;
    puts("   splats  frame ms    CPU ms  device MB  peak MiB");
    for (int i = 0; i < (count > 1 ? count - 1 : 2); i++) {
        dio_error error = {.message = "out of memory"};
        if (!measure(strtoul(counts[i], NULL, 10), &error)) {
            fprintf(stderr, "bench_splats: %s\n", error.message);
            return EXIT_FAILURE;
        }
    }
    return EXIT_SUCCESS;
}
