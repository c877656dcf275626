// What it costs a program to move 100,000 instances in a tick, in process and hosted.
#include <stdio.h>
#include <stdlib.h>

#include "diorama/diorama.h"
#include "timing.h"

enum {
    INSTANCES = 100000,
    ROUNDS = 40,
};

typedef struct crowd {
    dio_key keys[INSTANCES];
    double positions[INSTANCES][3];
    float rotations[INSTANCES][4];
} crowd;

static void move_packed(dio_batch *batch, const crowd *all) {
    dio_move_many(batch, &(dio_moves){INSTANCES, all->keys, *all->positions});
}

static void move_and_turn_packed(dio_batch *batch, const crowd *all) {
    dio_move_many(batch, &(dio_moves){INSTANCES, all->keys, *all->positions, *all->rotations});
}

static void move_each(dio_batch *batch, const crowd *all) {
    for (size_t i = 0; i < INSTANCES; i++) {
        const double *at = all->positions[i];
        dio_move(batch, all->keys[i], &(dio_transform){.position = {at[0], at[1], at[2]}});
    }
}

static bool measure(dio_target *target, const char *name, crowd *all,
                    void (*move)(dio_batch *batch, const crowd *all), dio_error *error) {
    double cpu[ROUNDS];
    double wall[ROUNDS];
    for (int round = 0; round < ROUNDS; round++) {
        for (size_t i = 0; i < INSTANCES; i++) {
            all->positions[i][0] = (double)i + round;
        }
        cpu[round] = -cpu_milliseconds();
        wall[round] = -wall_milliseconds();
        dio_batch *batch = dio_batch_new(target);
        move(batch, all);
        dio_tick(batch, round);
        if (!dio_submit(target, batch, error)) {
            return false;
        }
        cpu[round] += cpu_milliseconds();
        wall[round] += wall_milliseconds();
        dio_stats stats;
        dio_get_stats(target, &stats); // A host answers once it has applied the batch.
    }
    printf("%-12s%-34s%8.2f%8.2f\n", dio_host_process(target) ? "hosted" : "in process", name,
           median(cpu, ROUNDS), median(wall, ROUNDS));
    return true;
}

static bool run(bool host, crowd *all, dio_error *error) {
    dio_target *target =
        dio_open(&(dio_options){.host = host, .start = DIO_START_ON_DEMAND}, error);
    if (!target) {
        return false;
    }
    dio_batch *batch = dio_batch_new(target);
    dio_mesh mesh = dio_add_mesh(batch, &(dio_mesh_data){3, (float[9]){0}});
    for (size_t i = 0; i < INSTANCES; i++) {
        all->keys[i] = i + 1;
        all->rotations[i][3] = 1;
        dio_set_instance(batch, all->keys[i], &(dio_instance){.mesh = mesh});
    }
    bool done =
        dio_submit(target, batch, error) &&
        measure(target, "packed positions", all, move_packed, error) &&
        measure(target, "packed positions and rotations", all, move_and_turn_packed, error) &&
        measure(target, "one dio_move each", all, move_each, error);
    dio_close(target);
    return done;
}

int main(void) {
    static crowd all;
    dio_error error;
    printf("%-46s%8s%8s\n", "100,000 moves and a tick, median ms", "CPU", "wall");
    if (!run(false, &all, &error) || !run(true, &all, &error)) {
        fprintf(stderr, "%s\n", error.message);
        return EXIT_FAILURE;
    }
    return EXIT_SUCCESS;
}
