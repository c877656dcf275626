// Two volumes: a cloud in the sun, and a ball of fire.
//
//     volume [OUT.png]
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include <diorama/diorama.h>

enum {
    CLOUD = 1,
    FIRE,
    SUN
};

enum {
    SIDE = 80,
    CELLS = SIDE * SIDE * SIDE
};

// Creased waves of ever smaller size, from 0 to about 1.
static float billows(float x, float y, float z) {
    float sum = 0;
    for (int octave = 1; octave <= 8; octave *= 2) {
        sum += fabsf(sinf(x) * cosf(y) + sinf(y) * cosf(z) + sinf(z) * cosf(x)) / (float)octave;
        float turned = 1.6f * y + 1.2f * z + 1;
        z = 1.6f * z - 1.2f * y + 2;
        y = 2 * x + 3;
        x = turned;
    }
    return sum / 2;
}

// A lumpy ball, whose density rises inwards by `steepness`.
static dio_volume add_puff(dio_batch *batch, float steepness, dio_volume_data puff) {
    static float densities[SIDE][SIDE][SIDE];
    for (int cell = 0; cell < CELLS; cell++) {
        int index[] = {cell % SIDE, cell / SIDE % SIDE, cell / (SIDE * SIDE)};
        float x = (2 * (float)index[0] + 1) / SIDE - 1;
        float y = (2 * (float)index[1] + 1) / SIDE - 1;
        float z = (2 * (float)index[2] + 1) / SIDE - 1;
        float radius = 0.5f + 0.36f * billows(3 * x, 3 * y, 3 * z);
        float density = steepness * (radius - sqrtf(x * x + y * y + z * z));
        densities[index[2]][index[1]][index[0]] = fminf(fmaxf(density, 0), 1);
    }
    puff.resolution[0] = puff.resolution[1] = puff.resolution[2] = SIDE;
    puff.count = CELLS;
    puff.densities = densities[0][0];
    return dio_add_volume(batch, &puff);
}

static dio_batch *describe_scene(dio_target *target) {
    dio_batch *batch = dio_batch_new(target);
    dio_volume cloud = add_puff(batch, 10, (dio_volume_data){.size = {3, 2, 2}, .extinction = 9});
    dio_volume fire =
        add_puff(batch, 2.2f,
                 (dio_volume_data){.extinction = 9, .albedo = {0.2f, 0.2f, 0.2f}, .emission = 17});
    dio_set_instance(batch, CLOUD, &(dio_instance){.volume = cloud, .position = {-0.9, 0, 0}});
    dio_set_instance(batch, FIRE, &(dio_instance){.volume = fire, .position = {1.3, 0, 0}});
    dio_set_light(batch, SUN, &(dio_light){.intensity = 4, .direction = {1, -1, -0.5f}});
    dio_set_environment(batch, &(dio_environment){.ambient = {0.2f, 0.27f, 0.4f},
                                                  .background_color = {0.12f, 0.18f, 0.3f}});
    dio_set_camera(batch, &(dio_camera){.position = {0, 0, 7}, .fov = 0.38f});
    return batch;
}

int main(int count, char **arguments) {
    const char *path = count > 1 ? arguments[1] : "volume.png";
    dio_error error;
    dio_frame frame = {0};

    dio_target *target = dio_open(&(dio_options){.width = 640, .height = 360}, &error);
    bool done = target && dio_submit(target, describe_scene(target), &error) &&
                dio_capture(target, &(dio_capture_options){.samples = 4}, &frame, &error) &&
                dio_image_save(&frame.color, path, &error);
    if (!done) {
        fprintf(stderr, "volume: %s\n", error.message);
    }

    dio_frame_free(&frame);
    dio_close(target);
    return done ? EXIT_SUCCESS : EXIT_FAILURE;
}
