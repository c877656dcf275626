// A live target that shows a white square on black, and the frames that it hands over.
#pragma once

#include "support/test.h"

#include "diorama/diorama.h"

enum {
    FILM_WIDTH = 128, // One metre is one pixel, and x = 0 is the left edge.
    FILM_HEIGHT = 32,
    SQUARE = 1,      // Its key.
    SQUARE_SIDE = 8, // Its position is its centre.
};

typedef struct film {
    dio_target *target;
    uint8_t pixels[4 * FILM_WIDTH * FILM_HEIGHT]; // The last frame, if it had this size.
    uint32_t width;                               // Of the last frame.
    _Atomic uint32_t frames;
} film;

// Unless the options name a window, frames come to the film. The square starts at x = 10.
void film_open(film *reel, dio_options options);

// The camera that shows x from `left` on.
dio_camera film_camera(double left);

// Submits a move of the square, with a tick at that scene time unless it is negative.
void film_move(film *reel, double x, double time);
void film_submit(film *reel, dio_batch *batch);
void film_seek(film *reel, double seconds);

// On the real clock; fails after some seconds.
void film_wait_for_rest(film *reel);

dio_stats film_stats(const film *reel);

// The mean x of what is lit in a picture of the film's size.
double centre_of(const uint8_t *pixels);

// From now on the driver says that the device is lost.
void film_break_device(film *reel);
