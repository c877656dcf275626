// A live window. The program steps ten times a second, and diorama draws the frames between.
// Space reverses the swirl, a click sends a cube to the centre, F fills the screen, Escape leaves.
//
//     live [STEPS]
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include <diorama/diorama.h>

enum {
    CUBES = 24, // Their keys are 1 to this.
    SUN
};

static const double STEP = 0.1;

typedef struct game {
    double angle;
    double direction;
    double radii[CUBES];
    bool full_screen;
    bool over;
} game;

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + 1e-9 * (double)time.tv_nsec;
}

static dio_batch *describe_scene(dio_target *target) {
    dio_batch *batch = dio_batch_new(target);
    dio_mesh_data shape = {
        .vertex_count = 8,
        .positions = (const float[]){-1, -1, -1, 1, -1, -1, -1, 1, -1, 1, 1, -1,
                                     -1, -1, 1,  1, -1, 1,  -1, 1, 1,  1, 1, 1},
        .index_count = 36,
        .indices = (const uint32_t[]){0, 2, 1, 1, 2, 3, 4, 5, 6, 5, 7, 6, 0, 1, 4, 1, 5, 4,
                                      2, 6, 3, 3, 6, 7, 0, 4, 2, 2, 4, 6, 1, 3, 5, 3, 7, 5},
    };
    dio_mesh cube = dio_add_mesh(batch, &shape);
    for (int i = 0; i < CUBES; i++) {
        float warmth = 0.5f + 0.45f * cosf(6.2831853f * (float)i / CUBES);
        dio_material_data paint = {.base_color = {warmth, 0.25f, 1 - warmth, 1}, .roughness = 0.4f};
        dio_set_instance(
            batch, 1 + i,
            &(dio_instance){.mesh = cube, .material = dio_add_material(batch, &paint)});
    }
    dio_light sun = {.kind = DIO_LIGHT_KIND_SUN, .intensity = 2, .direction = {1, -2, -1}};
    dio_set_light(batch, SUN, &sun);
    dio_set_environment(batch, &(dio_environment){.surroundings = DIO_SURROUNDINGS_STUDIO});
    dio_camera camera = {0};
    dio_camera_look_at(&camera, (double[]){0, 14, 24}, (double[]){0, -1, 0}, NULL);
    dio_set_camera(batch, &camera);
    return batch;
}

// Ends with a tick, from which diorama moves everything smoothly to where this batch puts it.
static dio_batch *advance(game *state, dio_target *target, double time) {
    dio_batch *batch = dio_batch_new(target);
    state->angle += 0.6 * STEP * state->direction;
    for (int i = 0; i < CUBES; i++) {
        double around = state->angle + 6.2831853 * i / CUBES;
        double radius = state->radii[i];
        float turn = (float)around;
        dio_move(batch, 1 + i,
                 &(dio_transform){
                     .position = {radius * cos(around), 2 * sin(3 * around), radius * sin(around)},
                     .rotation = {0.6f * sinf(turn), 0.8f * sinf(turn), 0, cosf(turn)},
                     .scale = {0.8f, 0.8f, 0.8f}});
        if (radius == 0) {
            dio_snap(batch, 1 + i); // It is there at once, and is not seen on its way.
        }
        state->radii[i] += 0.2 * (10 - radius);
    }
    dio_tick(batch, time);
    return batch;
}

static void react(game *state, dio_target *target, const dio_event *event) {
    uint32_t key = event->kind == DIO_EVENT_KEY && event->down && !event->repeat ? event->key : 0;
    dio_hit hit;
    if (event->kind == DIO_EVENT_CLOSE || key == DIO_KEY_ESCAPE) {
        state->over = true;
    } else if (key == ' ') {
        state->direction = -state->direction;
    } else if (key == 'f') {
        state->full_screen = !state->full_screen;
        dio_set_full_screen(target, state->full_screen, NULL);
    } else if (event->kind == DIO_EVENT_MOUSE_BUTTON && event->down &&
               dio_pick(target, (uint32_t)fmaxf(event->x, 0), (uint32_t)fmaxf(event->y, 0), &hit,
                        NULL) &&
               hit.instance) {
        state->radii[hit.instance - 1] = 0;
    }
}

int main(int count, char **arguments) {
    long steps = count > 1 ? strtol(arguments[1], NULL, 10) : -1;
    game state = {.direction = 1};
    dio_error error;
    dio_options options = {.width = 960, .height = 540, .window = true, .title = "Swirl"};
    dio_target *target = dio_open(&options, &error);
    bool well = target && dio_submit(target, describe_scene(target), &error);

    double next = now();
    for (long step = 0; well && !state.over && step != steps; step++) {
        well = dio_submit(target, advance(&state, target, (double)step * STEP), &error);
        next = fmax(next + STEP, now());
        for (dio_event event; dio_wait_event(target, &event, fmax(next - now(), 0));) {
            react(&state, target, &event);
        }
    }

    if (well) {
        dio_stats stats;
        dio_get_stats(target, &stats);
        printf("%llu frames, %llu of them late\n", (unsigned long long)stats.shown_frames,
               (unsigned long long)stats.late_frames);
    } else {
        fprintf(stderr, "live: %s\n", error.message);
    }
    dio_close(target);
    return well ? EXIT_SUCCESS : EXIT_FAILURE;
}
