// Times reading and writing a 2048x2048 picture in each 8-bit format, or reading the given files.
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/array.h"
#include "base/blob.h"
#include "base/os/file.h"
#include "image/image.h"
#include "timing.h"

enum {
    SIDE = 2048,
    ROUNDS = 5
};

static bool time_decoding(const char *name, const void *bytes, size_t size, dio_error *error) {
    double best = INFINITY;
    for (int round = 0; round < ROUNDS; round++) {
        double start = wall_milliseconds();
        dio_image image;
        if (!dio_image_decode(bytes, size, &image, error)) {
            return false;
        }
        dio_image_free(&image);
        best = fmin(best, wall_milliseconds() - start);
    }
    printf("read  %-8s %7.1f ms\n", name, best);
    return true;
}

static bool time_format(const dio_image *image, const char *name, dio_error *error) {
    size_t size;
    double start = wall_milliseconds();
    void *bytes = dio_image_encode(image, name, &size, error);
    if (!bytes) {
        return false;
    }
    printf("write %-8s %7.1f ms %9zu bytes\n", name, wall_milliseconds() - start, size);
    bool timed = time_decoding(name, bytes, size, error);
    free(bytes);
    return timed;
}

static bool time_formats(dio_error *error) {
    static const char *const NAMES[] = {".png", ".jpg", ".webp"};
    dio_image image = {SIDE, SIDE, .channels = 3};
    bool timed = image_allocate(&image, error);
    for (size_t i = 0; timed && i < image_byte_count(&image); i++) {
        size_t x = i / 3 % SIDE;
        size_t y = i / 3 / SIDE;
        float ripple = sinf(1e-5f * (float)(x * y) + (float)(i % 3));
        ((uint8_t *)image.pixels)[i] = (uint8_t)(128 + 100 * ripple);
    }
    for (size_t i = 0; timed && i < COUNT_OF(NAMES); i++) {
        timed = time_format(&image, NAMES[i], error);
    }
    dio_image_free(&image);
    return timed;
}

int main(int count, char **arguments) {
    dio_error error;
    bool timed = count > 1 || time_formats(&error);
    for (int i = 1; timed && i < count; i++) {
        const void *bytes = file_read(arguments[i], &error);
        timed = bytes && time_decoding(arguments[i], bytes, blob_size(bytes), &error);
        blob_release(bytes);
    }
    if (!timed) {
        fprintf(stderr, "%s\n", error.message);
    }
    return timed ? 0 : 1;
}
