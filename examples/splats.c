// A knot of Gaussian splats, drawn twice from one cloud: soft, and as opaque scales.
//
//     splats [OUT.png]
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include <diorama/diorama.h>

enum {
    SOFT = 1,
    OPAQUE
};

enum {
    COUNT = 6000
};

static dio_splats add_knot(dio_batch *batch) {
    static float positions[COUNT][3];
    static float scales[COUNT][3];
    static float rotations[COUNT][4];
    static float colors[COUNT][4];
    for (int i = 0; i < COUNT; i++) {
        float along = 6.2831853f * (float)i / COUNT;
        float around = 2.3999632f * (float)i; // The golden angle spreads them evenly.
        float radius = 1 + 0.4f * cosf(3 * along) + 0.2f * cosf(around);
        positions[i][0] = radius * sinf(2 * along);
        positions[i][1] = radius * cosf(2 * along);
        positions[i][2] = 0.5f * sinf(3 * along) + 0.2f * sinf(around);
        rotations[i][2] = -sinf(along);
        rotations[i][3] = cosf(along);
        for (int k = 0; k < 3; k++) {
            scales[i][k] = k == 0 ? 0.06f : 0.018f;
            colors[i][k] = (0.6f + 0.4f * cosf(along + 2.1f * (float)k)) *
                           (0.65f + 0.35f * sinf(around + 0.5f));
        }
        colors[i][3] = 0.5f;
    }
    return dio_add_splats(batch, &(dio_splat_data){.count = COUNT,
                                                   .positions = positions[0],
                                                   .scales = scales[0],
                                                   .rotations = rotations[0],
                                                   .colors = colors[0]});
}

static dio_batch *describe_scene(dio_target *target) {
    dio_batch *batch = dio_batch_new(target);
    dio_splats knot = add_knot(batch);
    dio_set_instance(batch, SOFT, &(dio_instance){.splats = knot, .position = {-1.7, 0, 0}});
    dio_set_instance(
        batch, OPAQUE,
        &(dio_instance){.splats = knot, .position = {1.7, 0, 0}, .splat_cutoff = 0.3f});
    dio_set_camera(batch, &(dio_camera){.position = {0, 0.1, 10}, .fov = 0.42f});
    return batch;
}

int main(int count, char **arguments) {
    const char *path = count > 1 ? arguments[1] : "splats.png";
    dio_error error;
    dio_frame frame = {0};

    dio_target *target = dio_open(&(dio_options){.width = 640, .height = 360}, &error);
    bool done = target && dio_submit(target, describe_scene(target), &error) &&
                dio_capture(target, &(dio_capture_options){.samples = 4}, &frame, &error) &&
                dio_image_save(&frame.color, path, &error);
    if (!done) {
        fprintf(stderr, "splats: %s\n", error.message);
    }

    dio_frame_free(&frame);
    dio_close(target);
    return done ? EXIT_SUCCESS : EXIT_FAILURE;
}
