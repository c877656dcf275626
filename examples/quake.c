// A Quake map comes to life: a door slides open, and a monster walks through it.
//
//     quake MAP.bsp [OUT.gif]
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <diorama/diorama.h>

enum {
    TICKS_PER_SECOND = 10,
    TICKS = 40,
    FIRST_WALKING_FRAME = 90, // Of the soldier.
    WALKING_FRAMES = 24
};

typedef struct doorway {
    const dio_entity *door;
    double middle[3]; // On the floor.
    int through;      // The axis along which it is thin: 0 for x, or 2 for z.
} doorway;

static const dio_entity *find(const dio_model *map, const char *class_name, double least_height) {
    for (uint32_t i = 0; i < map->entity_count; i++) {
        const dio_entity *each = &map->entities[i];
        if (each->key && strcmp(each->class_name, class_name) == 0 &&
            each->high[1] - each->low[1] >= least_height) {
            return each;
        }
    }
    return NULL;
}

static doorway measure(const dio_entity *door) {
    const double *low = door->low;
    const double *high = door->high;
    return (doorway){door,
                     {(low[0] + high[0]) / 2, low[1], (low[2] + high[2]) / 2},
                     high[0] - low[0] < high[2] - low[2] ? 0 : 2};
}

// The map gives its way as an angle to the left of +X, or -1 for up and -2 for down.
static void slide(dio_batch *batch, const dio_entity *door, double openness) {
    double angle = strtod(dio_entity_value(door, "angle"), NULL);
    double way[3] = {cos(angle * M_PI / 180), 0, -sin(angle * M_PI / 180)};
    if (angle == -1 || angle == -2) {
        memcpy(way, (double[]){0, angle == -1 ? 1 : -1, 0}, sizeof way);
    }
    dio_transform place = door->resting;
    for (int axis = 0; axis < 3; axis++) {
        place.position[axis] += way[axis] * openness * 0.9 * (door->high[axis] - door->low[axis]);
    }
    dio_move(batch, door->key, &place);
}

// A monster faces its own +X, and its origin is 0.75 m above its feet.
static void walk(dio_batch *batch, const dio_entity *monster, const doorway *way, double metres) {
    dio_transform place = {.position = {way->middle[0], way->middle[1] + 0.75, way->middle[2]},
                           .rotation = {0, way->through == 0 ? 0 : -1, 0, 1}};
    place.position[way->through] += metres;
    dio_move(batch, monster->key, &place);
}

static dio_batch *begin(dio_target *target, const dio_entity *monster, const doorway *way) {
    double eye[3] = {way->middle[0], way->middle[1] + 1.5, way->middle[2]};
    eye[way->through] += 4;
    dio_camera camera = {.fov = 1};
    dio_camera_look_at(&camera, eye,
                       (double[]){way->middle[0], way->middle[1] + 1.2, way->middle[2]}, NULL);
    dio_batch *batch = dio_batch_new(target);
    dio_set_camera(batch, &camera);
    dio_entity_play_frames(batch, monster, FIRST_WALKING_FRAME, WALKING_FRAMES, 0);
    return batch;
}

static bool film(dio_target *target, const dio_model *map, dio_video *video, dio_error *error) {
    const dio_entity *door = find(map, "func_door", 2.5);
    const dio_entity *monster = find(map, "monster_army", 0);
    if (!door || !monster) {
        snprintf(error->message, sizeof error->message, "the map needs a door and a soldier");
        return false;
    }
    doorway way = measure(door);
    bool done = dio_submit(target, begin(target, monster, &way), error);
    for (int tick = 0; done && tick < TICKS; tick++) {
        double seconds = (double)tick / TICKS_PER_SECOND;
        dio_batch *batch = dio_batch_new(target);
        for (const dio_entity *each = door; each < map->entities + map->entity_count; each++) {
            if (each->key && strcmp(each->class_name, "func_door") == 0) {
                slide(batch, each, fmin(seconds, 1)); // Most doors have two leaves.
            }
        }
        walk(batch, monster, &way, 1.2 * seconds - 2.4);
        dio_tick(batch, seconds);

        dio_frame frame = {0};
        done = dio_submit(target, batch, error) &&
               dio_capture(target, &(dio_capture_options){.samples = 1}, &frame, error) &&
               dio_video_add(video, &frame.color, error);
        dio_frame_free(&frame);
    }
    return done;
}

int main(int count, char **arguments) {
    if (count < 2) {
        fprintf(stderr, "usage: quake MAP.bsp [OUT.gif]\n");
        return EXIT_FAILURE;
    }
    const char *path = count > 2 ? arguments[2] : "quake.gif";
    dio_error error;

    dio_target *target = dio_open(&(dio_options){.width = 320, .height = 240}, &error);
    dio_model *map = target ? dio_load(target, arguments[1], NULL, &error) : NULL;
    dio_video_options format = {320, 240, TICKS_PER_SECOND};
    dio_video *video = map ? dio_video_start(path, &format, &error) : NULL;
    bool done = video && film(target, map, video, &error);
    if (done) {
        done = dio_video_finish(video, &error);
    } else {
        dio_video_cancel(video);
    }
    if (!done) {
        fprintf(stderr, "quake: %s\n", error.message);
    }

    dio_model_free(map);
    dio_close(target);
    return done ? EXIT_SUCCESS : EXIT_FAILURE;
}
