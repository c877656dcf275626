// The time and the bytes that it takes to send a 960x540 frame to a terminal in each way: all that
// diorama does between having the pixels and writing to the terminal. The frame is the picture in
// the given file, or else a lit terrain.
#include <math.h>
#include <stdlib.h>

#include "diorama/diorama.h"
#include "present/terminal/picture.h"
#include "present/terminal/tty.h"
#include "timing.h"

enum {
    ROUNDS = 31,
    SIDE = 64, // Of the terrain, in vertices.
};

static const struct way {
    const char *name;
    dio_terminal_protocol protocol;
    kitty_medium medium;
} WAYS[] = {
    {"kitty, shared memory", DIO_TERMINAL_KITTY, KITTY_SHARED_MEMORY},
    {"kitty, temporary file", DIO_TERMINAL_KITTY, KITTY_FILE},
    {"kitty, inline", DIO_TERMINAL_KITTY, KITTY_INLINE},
    {"iTerm2", DIO_TERMINAL_ITERM},
    {"sixel", DIO_TERMINAL_SIXEL},
    {"blocks, 120x30", DIO_TERMINAL_BLOCKS},
};

static void add_terrain(dio_batch *batch) {
    static float positions[SIDE * SIDE][3];
    static uint32_t indices[SIDE - 1][SIDE - 1][6];
    for (uint32_t i = 0; i < SIDE * SIDE; i++) {
        uint32_t x = i % SIDE;
        uint32_t z = i / SIDE;
        positions[i][0] = (float)x;
        positions[i][1] = 4 * sinf((float)x / 5) * cosf((float)z / 7);
        positions[i][2] = (float)z;
        const uint32_t corners[] = {0, SIDE, 1, 1, SIDE, SIDE + 1};
        for (int corner = 0; corner < 6 && x + 1 < SIDE && z + 1 < SIDE; corner++) {
            indices[z][x][corner] = i + corners[corner];
        }
    }
    dio_mesh_data terrain = {.vertex_count = SIDE * SIDE,
                             .positions = *positions,
                             .index_count = sizeof indices / sizeof(uint32_t),
                             .indices = **indices};
    dio_set_instance(batch, 1, &(dio_instance){.mesh = dio_add_mesh(batch, &terrain)});
}

static bool draw_terrain(dio_frame *frame, dio_error *error) {
    dio_target *target = dio_open(&(dio_options){.width = 960, .height = 540}, error);
    if (!target) {
        return false;
    }
    dio_batch *batch = dio_batch_new(target);
    add_terrain(batch);
    dio_camera camera = {0};
    dio_camera_look_at(&camera, (double[]){32, 16, 70}, (double[]){32, 0, 32}, NULL);
    dio_set_camera(batch, &camera);
    dio_set_environment(batch, &(dio_environment){.surroundings = DIO_SURROUNDINGS_SKY,
                                                  .backdrop = DIO_BACKDROP_SURROUNDINGS});
    bool drawn = dio_submit(target, batch, error) &&
                 dio_capture(target, &(dio_capture_options){.real_time = true}, frame, error);
    dio_close(target);
    return drawn;
}

static bool time_way(const struct way *way, const dio_image *frame, dio_error *error) {
    abilities known = {.medium = way->medium, .true_color = true};
    layout place = layout_for(&known, way->protocol, &(struct winsize){31, 120, 960, 558});
    kitty images;
    kitty_init(&images);
    double times[ROUNDS];
    long bytes = 0;
    for (int round = 0; round < ROUNDS; round++) {
        double start = cpu_milliseconds();
        message picture;
        bool sent = message_open(&picture, error) &&
                    picture_show(&images, &place, frame, picture.file, error);
        bytes = sent ? ftell(picture.file) : 0;
        message_drop(&picture);
        times[round] = cpu_milliseconds() - start;
        kitty_remove_names(&images); // As the terminal does.
        if (!sent) {
            return false;
        }
    }
    printf("%-22s %7.2f ms %9ld bytes\n", way->name, median(times, ROUNDS), bytes);
    return true;
}

int main(int count, char **arguments) {
    dio_error error;
    dio_frame frame = {0};
    bool timed = count > 1 ? dio_image_load(arguments[1], &frame.color, &error)
                           : draw_terrain(&frame, &error);
    printf("%ux%u, median CPU time over all threads\n", frame.color.width, frame.color.height);
    for (size_t i = 0; timed && i < COUNT_OF(WAYS); i++) {
        timed = time_way(&WAYS[i], &frame.color, &error);
    }
    dio_frame_free(&frame);
    if (!timed) {
        fprintf(stderr, "%s\n", error.message);
    }
    return timed ? 0 : 1;
}
