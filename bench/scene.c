// The CPU time of building, applying and evaluating large batches, with no renderer.
#include <stdio.h>

#include "scene/scene.h"
#include "timing.h"

enum {
    INSTANCES = 100000,
    REPLACED = 20000,
    CHANNELS = 6000,
    ROUNDS = 9,
};

static const dio_mesh MESH = {INSTANCES + 1};

static void set_instances(dio_batch *batch, dio_key count, double height) {
    for (dio_key key = 1; key <= count; key++) {
        dio_set_instance(batch, key, &(dio_instance){.mesh = MESH, .position = {0, height, 0}});
    }
}

static void replace(dio_batch *batch, int round) {
    set_instances(batch, REPLACED, round);
}

static void move_each(dio_batch *batch, int round) {
    for (dio_key key = 1; key <= INSTANCES; key++) {
        dio_move(batch, key, &(dio_transform){.position = {round, 0, 0}});
    }
}

static void move_all(dio_batch *batch, int round) {
    static dio_key keys[INSTANCES];
    static double positions[3 * INSTANCES];
    for (size_t i = 0; i < INSTANCES; i++) {
        keys[i] = i + 1;
        positions[3 * i] = round;
    }
    dio_move_many(batch, &(dio_moves){INSTANCES, keys, positions});
}

static void play(dio_batch *batch, int round) {
    static const char *const fields[] = {"position", "rotation", "scale"};
    static const float times[] = {0, ROUNDS};
    static const float values[] = {1, 2, 3, 4, 4, 3, 2, 1};
    static dio_channel channels[CHANNELS];
    if (round == 0) {
        for (uint32_t i = 0; i < CHANNELS; i++) {
            channels[i] =
                (dio_channel){1 + i / 3, fields[i % 3], 0, 2, times, i % 3 == 1 ? 8 : 6, values};
        }
        dio_clip clip = dio_add_clip(batch, &(dio_clip_data){.channel_count = CHANNELS, channels});
        dio_play(batch, dio_new_keys(batch, 1), &(dio_playback){.clip = clip});
    }
    dio_tick(batch, round);
}

static void fill(dio_batch *batch, int round) {
    dio_clear(batch);
    dio_set_mesh(batch, MESH, &(dio_mesh_data){3, (float[9]){0}});
    set_instances(batch, INSTANCES, round);
}

static bool measure(scene *state, const char *name, void (*build)(dio_batch *batch, int round)) {
    double best[3] = {INFINITY, INFINITY, INFINITY};
    bool done = true;
    for (int round = 0; done && round < ROUNDS; round++) {
        double marks[4] = {cpu_milliseconds()};
        dio_batch *batch = batch_new(NULL);
        build(batch, round);
        marks[1] = cpu_milliseconds();
        done = scene_apply(state, batch, NULL);
        dio_batch_free(batch);
        marks[2] = cpu_milliseconds();
        done = done && scene_evaluate(state);
        scene_forget_changes(state);
        marks[3] = cpu_milliseconds();
        for (int i = 0; i < 3; i++) {
            best[i] = fmin(best[i], marks[i + 1] - marks[i]);
        }
    }
    printf("%-24s %8.2f %8.2f %8.2f\n", name, best[0], best[1], best[2]);
    return done;
}

int main(void) {
    scene *state = scene_new();
    printf("%-24s %8s %8s %8s\n", "CPU ms", "build", "apply", "evaluate");
    bool done = state && measure(state, "100,000 new instances", fill) &&
                measure(state, "20,000 set_instance", replace) &&
                measure(state, "100,000 move", move_each) &&
                measure(state, "move_many of 100,000", move_all) &&
                measure(state, "6,000 channels", play);
    scene_free(state);
    return !done;
}
