// Two processes and one picture. The child draws a turning model and publishes each frame as NV12,
// as a video decoder would. The parent shows those on three screens, and saves its last frame.
//
//     shared MODEL OUTPUT.png
#include <math.h>
#include <stdio.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <diorama/diorama.h>

enum {
    WIDTH = 320,
    HEIGHT = 240,
    FRAMES = 12
};

static bool produce(dio_target *target, int socket, const char *path, dio_error *error) {
    dio_model *model = dio_load(target, path, NULL, error);
    dio_shared *shared = NULL;
    bool fine = model && dio_shared_receive(socket, -1, target, &shared, error) == DIO_WAIT_READY;
    for (int frame = 0; fine && frame < FRAMES; frame++) {
        float half_turn = 0.02f * (float)frame;
        dio_batch *batch = dio_batch_new(target);
        dio_move(batch, model->root,
                 &(dio_transform){.rotation = {0, sinf(half_turn), 0, cosf(half_turn)}});
        fine = dio_submit(target, batch, error) &&
               dio_shared_publish(shared, &(dio_capture_options){.real_time = true}, error) &&
               dio_shared_signal(socket, -1, error) &&
               dio_shared_wait(socket, -1, error) == DIO_WAIT_READY;
    }
    dio_shared_free(shared);
    dio_model_free(model);
    return fine;
}

static dio_texture describe_screens(dio_batch *batch) {
    dio_texture canvas =
        dio_add_texture(batch, &(dio_texture_data){DIO_TEXTURE_FORMAT_CANVAS, WIDTH, HEIGHT});
    dio_mesh_data quad = {
        .vertex_count = 4,
        .positions = (const float[]){-4, -3, 0, 4, -3, 0, -4, 3, 0, 4, 3, 0},
        .uvs = (const float[]){0, 1, 1, 1, 0, 0, 1, 0},
        .index_count = 6,
        .indices = (const uint32_t[]){0, 1, 2, 1, 3, 2},
    };
    dio_material_data picture = {.unlit = true, .base_color_map.texture = canvas};
    dio_instance screen = {.mesh = dio_add_mesh(batch, &quad),
                           .material = dio_add_material(batch, &picture),
                           .rotation = {0, 0, 0, 1}};
    for (int side = -1; side <= 1; side++) {
        screen.position[0] = 7 * side;
        screen.position[2] = 3 * side * side;
        screen.rotation[1] = -0.45f * (float)side;
        dio_set_instance(batch, 2 + side, &screen);
    }
    dio_set_environment(batch, &(dio_environment){.background_color = {0.96f, 0.95f, 0.92f}});
    dio_set_camera(batch, &(dio_camera){.position = {0, 0, 20}, .fov = 0.7f});
    return canvas;
}

static bool consume(dio_target *target, int socket, const char *output, dio_error *error) {
    dio_batch *batch = dio_batch_new(target);
    dio_texture canvas = describe_screens(batch);
    dio_shared_layout layout = {.format = DIO_SHARED_NV12, .width = WIDTH, .height = HEIGHT};
    dio_shared *shared =
        dio_submit(target, batch, error) ? dio_shared_lease(target, &layout, error) : NULL;
    bool fine = shared && dio_shared_send(socket, shared, error);
    for (int frame = 0; fine && frame < FRAMES; frame++) {
        fine = dio_shared_wait(socket, -1, error) == DIO_WAIT_READY &&
               dio_shared_take(shared, canvas, error) && dio_shared_signal(socket, -1, error);
    }
    dio_frame last = {0};
    fine = fine && dio_capture(target, NULL, &last, error) &&
           dio_image_save(&last.color, output, error);
    dio_frame_free(&last);
    dio_shared_free(shared);
    return fine;
}

int main(int count, char **arguments) {
    if (count != 3) {
        fputs("usage: shared MODEL OUTPUT.png\n", stderr);
        return 2;
    }
    int ends[2];
    pid_t child = socketpair(AF_UNIX, SOCK_STREAM, 0, ends) == 0 ? fork() : -1;
    if (child < 0) {
        perror("shared");
        return 1;
    }
    bool is_producer = child == 0;
    close(ends[!is_producer]);
    dio_error error;
    dio_options options = {.width = is_producer ? WIDTH : 640,
                           .height = is_producer ? HEIGHT : 320};
    dio_target *target = dio_open(&options, &error);
    bool done = target && (is_producer ? produce(target, ends[1], arguments[1], &error)
                                       : consume(target, ends[0], arguments[2], &error));
    if (!done) {
        fprintf(stderr, "%s: %s\n", is_producer ? "producer" : "consumer", error.message);
    }
    dio_close(target);
    close(ends[is_producer]);
    wait(NULL);
    return !done;
}
