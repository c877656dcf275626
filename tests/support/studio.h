// A small target and a few shapes, for tests that draw. A failure in any of these fails the test.
#pragma once

#include "support/test.h"

#include "diorama/diorama.h"

enum {
    STUDIO_SIDE = 64
};

typedef struct studio {
    dio_target *target;
    dio_batch *batch; // Submitted by studio_draw, which starts the next.
    dio_frame frame;  // The last capture.
    dio_mesh quad;    // From -1 to 1 in x and y, facing +Z, with coordinates from its top left.
    dio_mesh ball;    // Of radius 1.
    dio_key last_key;
} studio;

// A group's fixture: one studio, on each rasteriser. Where the device has no hardware column, the
// second group's tests are skipped.
int studio_open_on_host(void **state);
int studio_open_on_hardware(void **state);
int studio_open(void **state, dio_options options);
int studio_close(void **state);

#define RUN_ON_BOTH_RASTERISERS(tests)                                                             \
    (cmocka_run_group_tests_name("host", tests, studio_open_on_host, studio_close) +               \
     cmocka_run_group_tests_name("hardware", tests, studio_open_on_hardware, studio_close))

// Empties the group's studio: black, no effects, the clamp tone map, and an orthographic camera at
// z = 10 that shows -1 to 1.
studio *studio_begin(void **state);

// Surroundings of radiance 1, which are the backdrop too.
void studio_set_even_light(studio *room);

// Skips the test where nothing traces rays.
void studio_need_rays(const studio *room);

// Closes the target of a studio that a test made itself.
void studio_empty(studio *room);

// Adds an instance with a new material, and gives its key.
dio_key studio_add(studio *room, dio_mesh mesh, const dio_material_data *material,
                   dio_instance instance);
dio_key studio_add_light(studio *room, dio_light light);
dio_texture studio_add_texture(studio *room, uint32_t width, uint32_t height, const uint8_t *rgba);

// `options` may be NULL.
const dio_frame *studio_draw(studio *room, const dio_capture_options *options);

// Of the last capture.
const uint8_t *studio_color(const studio *room, uint32_t x, uint32_t y);
const float *floats_at(const dio_image *image, uint32_t x, uint32_t y);

// The sRGB level from 0 to 255 that shows that light.
double level_of(double light);

// Over the colour channels of the pixels that either picture's alpha covers.
double mean_difference(const dio_image *a, const dio_image *b);

#define assert_color(pixel, red, green, blue, tolerance)                                           \
    do {                                                                                           \
        assert_near((pixel)[0], red, tolerance);                                                   \
        assert_near((pixel)[1], green, tolerance);                                                 \
        assert_near((pixel)[2], blue, tolerance);                                                  \
    } while (0)
