// A module: a row of pendulums that drift in and out of step, and in the end come to rest. Enter
// lifts them again. Change a colour and rebuild while it runs, and they swing on where they were.
//
//     cc -shared -fPIC $(pkg-config --cflags diorama) pendulums.c -o pendulums.so -lm
//     diorama view ./pendulums.so
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include <diorama/module.h>

enum {
    COUNT = 15, // Pendulum i has the keys 1 + 3 i for its pivot, then its rod and its weight.
    BEAM = 100,
    FLOOR,
    SUN
};

static const double GRAVITY = 9.81;
static const double DRAG = 0.1;
static const double HEIGHT = 2.2;

typedef struct swing {
    double angles[COUNT];
    double speeds[COUNT];
} swing;

// In half a minute, each swings once more than the one before it.
static double length_of(int index) {
    return GRAVITY * pow(30.0 / (11 + index) / (2 * M_PI), 2);
}

static void lift(swing *state) {
    for (int i = 0; i < COUNT; i++) {
        state->angles[i] = 0.55;
        state->speeds[i] = 0;
    }
}

static void add_box(dio_batch *batch, dio_key key, dio_instance box, float red, float green,
                    float blue) {
    dio_material_data paint = {.base_color = {red, green, blue, 1}, .roughness = 0.45f};
    box.material = dio_add_material(batch, &paint);
    dio_set_instance(batch, key, &box);
}

static void describe_scene(dio_batch *batch) {
    dio_mesh_data shape = {
        .vertex_count = 8,
        .positions = (const float[]){-1, -1, -1, 1, -1, -1, -1, 1, -1, 1, 1, -1,
                                     -1, -1, 1,  1, -1, 1,  -1, 1, 1,  1, 1, 1},
        .index_count = 36,
        .indices = (const uint32_t[]){0, 2, 1, 1, 2, 3, 4, 5, 6, 5, 7, 6, 0, 1, 4, 1, 5, 4,
                                      2, 6, 3, 3, 6, 7, 0, 4, 2, 2, 4, 6, 1, 3, 5, 3, 7, 5},
    };
    dio_mesh cube = dio_add_mesh(batch, &shape);
    for (int i = 0; i < COUNT; i++) {
        dio_key pivot = 1 + 3 * (dio_key)i;
        float half = (float)length_of(i) / 2;
        float warmth = (float)i / (COUNT - 1);
        dio_instance rod = {.mesh = cube,
                            .parent = pivot,
                            .position = {0, -half, 0},
                            .scale = {0.006f, half, 0.006f}};
        dio_instance weight = {.mesh = cube,
                               .parent = pivot,
                               .position = {0, -2 * half, 0},
                               .scale = {0.08f, 0.08f, 0.08f}};
        dio_set_instance(batch, pivot, &(dio_instance){0});
        add_box(batch, pivot + 1, rod, 0.1f, 0.1f, 0.1f);
        add_box(batch, pivot + 2, weight, warmth, 0.2f, 1 - warmth);
    }
    dio_instance beam = {.mesh = cube, .position = {0, HEIGHT, 0}, .scale = {1.7f, 0.03f, 0.03f}};
    add_box(batch, BEAM, beam, 0.3f, 0.15f, 0.06f);
    add_box(batch, FLOOR, (dio_instance){.mesh = cube, .scale = {2, 0.02f, 1.3f}}, 0.5f, 0.5f,
            0.5f);
    dio_light sun = {.kind = DIO_LIGHT_KIND_SUN, .intensity = 2, .direction = {0.2f, -2, -0.3f}};
    dio_set_light(batch, SUN, &sun);
    dio_set_environment(batch, &(dio_environment){.surroundings = DIO_SURROUNDINGS_STUDIO});
}

uint32_t dio_module_abi(void) {
    return DIO_MODULE_ABI;
}

void *dio_module_start(const dio_module_setup *setup, dio_error *error) {
    swing *state = malloc(sizeof *state);
    if (!state) {
        snprintf(error->message, sizeof error->message, "out of memory");
        return NULL;
    }
    if (setup->saved_size == sizeof *state) {
        *state = *(const swing *)setup->saved;
    } else {
        lift(state);
    }
    describe_scene(setup->batch);
    return state;
}

bool dio_module_tick(void *user, const dio_module_frame *frame) {
    swing *state = user;
    double step = fmin(frame->interval, 0.1);
    bool moves = false;
    for (int i = 0; i < COUNT; i++) {
        double *angle = &state->angles[i];
        double *speed = &state->speeds[i];
        *speed -= step * (GRAVITY / length_of(i) * sin(*angle) + DRAG * *speed);
        *angle += step * *speed;
        moves = moves || fabs(*angle) + fabs(*speed) > 1e-3;
        dio_transform pivot = {.position = {0.22 * (i - (COUNT - 1) / 2.0), HEIGHT, 0},
                               .rotation = {(float)sin(*angle / 2), 0, 0, (float)cos(*angle / 2)}};
        dio_move(frame->batch, 1 + 3 * (dio_key)i, &pivot);
    }
    return moves;
}

bool dio_module_event(void *state, const dio_event *event) {
    bool lifts = event->kind == DIO_EVENT_KEY && event->down && event->key == DIO_KEY_ENTER;
    if (lifts) {
        lift(state);
    }
    return lifts;
}

const void *dio_module_save(void *state, size_t *size) {
    *size = sizeof(swing);
    return state;
}

void dio_module_stop(void *state) {
    free(state);
}
