// A door opens in a Doom map, and a monster walks through it.
//
//     doom [WAD [OUT.gif]]
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include <diorama/diorama.h>

enum {
    TICS_PER_SECOND = 35,
    TICS = 3 * TICS_PER_SECOND,
    SPECIAL_DOOR = 1, // A line that opens the sector behind it.
};

// The middle of the door's face, and the direction out of it, in the map's units.
typedef struct doorway {
    dio_doom_sector *door;
    float x, y, out_x, out_y;
} doorway;

static doorway find_doorway(dio_doom_map *map) {
    for (const dio_doom_line *line = map->lines; line < map->lines + map->line_count; line++) {
        if (line->special == SPECIAL_DOOR && line->sides[1].sector != DIO_DOOM_NONE) {
            dio_doom_vertex from = map->vertices[line->vertices[0]];
            dio_doom_vertex to = map->vertices[line->vertices[1]];
            float length = hypotf((float)(to.x - from.x), (float)(to.y - from.y));
            return (doorway){&map->sectors[line->sides[1].sector], (float)(from.x + to.x) / 2,
                             (float)(from.y + to.y) / 2, (float)(to.y - from.y) / length,
                             (float)(from.x - to.x) / length};
        }
    }
    return (doorway){0};
}

// The start's own camera, moved to face the door.
static dio_camera watch(const dio_model *model, const doorway *way) {
    dio_camera camera = model->camera_count > 0 ? model->cameras[0].camera : (dio_camera){0};
    double height = (way->door->floor + 41) * DIO_DOOM_UNIT;
    double door[] = {way->x * DIO_DOOM_UNIT, height, -way->y * DIO_DOOM_UNIT};
    double eye[] = {door[0] + 3.5 * way->out_x, height, door[2] - 3.5 * way->out_y};
    dio_camera_look_at(&camera, eye, door, NULL);
    return camera;
}

// The game only writes to the map's fields.
static void play_tic(const doorway *way, dio_doom_thing *imp, int tic) {
    way->door->ceiling = way->door->floor + fminf(2.0f * (float)tic, 72);
    float ahead = fmaxf((float)tic - 30, 0) * 1.2f - 40;
    *imp = (dio_doom_thing){
        .x = way->x + way->out_x * ahead,
        .y = way->y + way->out_y * ahead,
        .angle = atan2f(way->out_y, way->out_x) * 180 / 3.14159265f,
        .sprite = "TROO",
        .frames = {(char)('A' + tic / 6 % 4)},
    };
}

static bool film(dio_target *target, const dio_model *model, dio_video *video, dio_error *error) {
    doorway way = find_doorway(model->doom);
    dio_doom_thing *imp = dio_doom_add_thing(model->doom);
    if (!way.door || !imp) {
        snprintf(error->message, sizeof error->message, "the map has no door");
        return false;
    }
    dio_camera camera = watch(model, &way);
    bool done = true;
    for (int tic = 0; done && tic < TICS; tic++) {
        play_tic(&way, imp, tic);

        dio_batch *batch = dio_batch_new(target);
        dio_doom_update(model->doom, batch);
        dio_set_camera(batch, &camera);
        dio_tick(batch, (double)tic / TICS_PER_SECOND);

        dio_frame frame = {0};
        done = dio_submit(target, batch, error) &&
               dio_capture(target, &(dio_capture_options){.samples = 1}, &frame, error) &&
               dio_video_add(video, &frame.color, error);
        dio_frame_free(&frame);
    }
    return done;
}

int main(int count, char **arguments) {
    const char *wad = count > 1 ? arguments[1] : "/usr/share/games/doom/freedoom1.wad";
    const char *path = count > 2 ? arguments[2] : "doom.gif";
    dio_error error = {.message = "the file is not a WAD"};

    dio_target *target = dio_open(&(dio_options){.width = 320, .height = 240}, &error);
    dio_load_options options = {.keep_handles = true};
    dio_model *model = target ? dio_load(target, wad, &options, &error) : NULL;
    dio_video_options format = {320, 240, TICS_PER_SECOND};
    dio_video *video = model && model->doom ? dio_video_start(path, &format, &error) : NULL;
    bool done = video && film(target, model, video, &error);
    if (done) {
        done = dio_video_finish(video, &error);
    } else {
        dio_video_cancel(video);
    }
    if (!done) {
        fprintf(stderr, "doom: %s\n", error.message);
    }

    dio_model_free(model);
    dio_close(target);
    return done ? EXIT_SUCCESS : EXIT_FAILURE;
}
