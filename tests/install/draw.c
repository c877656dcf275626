// A program outside the project: it draws a model, and prints the middle pixel.
#include <diorama/diorama.h>
#include <stdio.h>

int main(int count, char **arguments) {
    dio_error error = {.message = "usage: draw MODEL"};
    dio_frame frame = {0};
    dio_target *target = dio_open(&(dio_options){.width = 32, .height = 32}, &error);
    dio_model *model = target && count == 2 ? dio_load(target, arguments[1], NULL, &error) : NULL;
    bool drawn = model && dio_capture(target, NULL, &frame, &error);
    if (drawn) {
        const uint8_t *pixel = (uint8_t *)frame.color.pixels + (size_t)4 * (16 * 32 + 16);
        printf("%d %d %d %d\n", pixel[0], pixel[1], pixel[2], pixel[3]);
    } else {
        fprintf(stderr, "%s\n", error.message);
    }
    dio_frame_free(&frame);
    dio_model_free(model);
    dio_close(target);
    return !drawn;
}
