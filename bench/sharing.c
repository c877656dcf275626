// What a frame of 1280x720 costs on its way out of one target and into another's material.
#include <stdio.h>

#include "diorama/diorama.h"
#include "timing.h"

enum {
    WIDTH = 1280,
    HEIGHT = 720,
    ROUNDS = 20
};

static const dio_capture_options QUICK = {.real_time = true};

// The consumer's picture is tiny, so that its frame costs little but the texture's mip levels.
static bool measure(dio_target *producer, dio_target *consumer, dio_texture canvas,
                    dio_shared_format format, dio_error *error) {
    dio_shared_layout layout = {.format = format, .width = WIDTH, .height = HEIGHT};
    dio_shared *out = dio_shared_lease(producer, &layout, error);
    dio_shared *in =
        out ? dio_shared_import(consumer, &layout, dio_shared_get_memory(out), error) : NULL;
    double least[3] = {1e9, 1e9, 1e9};
    bool fine = in != NULL;
    for (int step = 0; fine && step < 3 * ROUNDS; step++) {
        dio_frame frame = {0};
        double start = cpu_milliseconds();
        if (step % 3 == 0) {
            fine = dio_shared_publish(out, &QUICK, error);
        } else if (step % 3 == 1) {
            fine = dio_shared_take(in, canvas, error);
        } else {
            fine = dio_capture(consumer, &QUICK, &frame, error);
        }
        double taken = cpu_milliseconds() - start;
        least[step % 3] = taken < least[step % 3] ? taken : least[step % 3];
        dio_frame_free(&frame);
    }
    printf("%s: publish an empty scene %.1f, take %.1f, mip levels %.1f ms of CPU time\n",
           (const char *[]){"RGBA", "BGRA", "grey", "NV12"}[format], least[0], least[1], least[2]);
    dio_shared_free(in);
    dio_shared_free(out);
    return fine;
}

int main(void) {
    dio_error error;
    dio_target *producer = dio_open(NULL, &error);
    dio_target *consumer = dio_open(&(dio_options){.width = 8, .height = 8}, &error);
    dio_batch *batch = dio_batch_new(consumer);
    dio_texture canvas =
        dio_add_texture(batch, &(dio_texture_data){DIO_TEXTURE_FORMAT_CANVAS, WIDTH, HEIGHT});
    dio_add_material(batch, &(dio_material_data){.base_color_map.texture = canvas});
    bool fine = dio_submit(consumer, batch, &error);
    for (dio_shared_format format = 0; fine && format <= DIO_SHARED_NV12; format++) {
        fine = measure(producer, consumer, canvas, format, &error);
    }
    if (!fine) {
        fprintf(stderr, "%s\n", error.message);
    }
    dio_close(consumer);
    dio_close(producer);
    return !fine;
}
