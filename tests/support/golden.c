#include "support/golden.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

#include "base/error.h"
#include "support/test.h"

#define ACTUAL_FOLDER TESTS_FOLDER "/../build/golden"

static int pixel_difference(const uint8_t *first, const uint8_t *second) {
    int greatest = 0;
    for (int channel = 0; channel < 4; channel++) {
        int difference = abs(first[channel] - second[channel]);
        greatest = difference > greatest ? difference : greatest;
    }
    return greatest;
}

bool golden_matches(const dio_image *image, const dio_image *golden, dio_error *error) {
    if (image->width != golden->width || image->height != golden->height) {
        return FAIL(error, DIO_BAD_VALUE, "the picture is %ux%u, not %ux%u", image->width,
                    image->height, golden->width, golden->height);
    }
    size_t count = (size_t)image->width * image->height;
    double total = 0;
    double strays = 0;
    for (size_t i = 0; i < count; i++) {
        int difference = pixel_difference((const uint8_t *)image->pixels + 4 * i,
                                          (const uint8_t *)golden->pixels + 4 * i);
        total += difference;
        strays += difference > GOLDEN_STRAY_DIFFERENCE;
    }
    double mean = total / (double)count;
    return (mean <= GOLDEN_MEAN_DIFFERENCE && strays / (double)count <= GOLDEN_STRAY_SHARE) ||
           FAIL(error, DIO_BAD_VALUE, "the mean difference is %.2f, and %.0f of %zu pixels stray",
                mean, strays, count);
}

void check_golden(const dio_image *image, const char *name, const char *file, int line) {
    assert_true(image->channels == 4 && image->type == DIO_SAMPLE_U8);
    char golden_path[PATH_MAX];
    char actual_path[PATH_MAX];
    snprintf(golden_path, sizeof golden_path, TESTS_FOLDER "/golden/%s.png", name);
    snprintf(actual_path, sizeof actual_path, ACTUAL_FOLDER "/%s.png", name);

    dio_image golden;
    dio_error mismatch;
    bool matches = dio_image_load(golden_path, &golden, &mismatch) &&
                   golden_matches(image, &golden, &mismatch);
    dio_image_free(&golden);
    if (matches) {
        return;
    }
    dio_error error;
    mkdir(TESTS_FOLDER "/../build", 0777);
    mkdir(ACTUAL_FOLDER, 0777);
    assert_ok(dio_image_save(image, actual_path, &error), error);
    fail_msg("%s:%d: %s. Look at build/golden/%s.png, and if it is right run `./dev accept %s`",
             file, line, mismatch.message, name, name);
}
