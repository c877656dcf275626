// Hands a frame to a display at a set time, from a thread of its own, while the render thread is
// already busy with the next. One thread makes all of these calls.
#pragma once

#include "present/display.h"

typedef struct courier courier;

// NULL if memory ran out or the thread could not start. The display must outlive it.
courier *courier_new(const display_kind *kind, void *display);

// A frame that it still holds is dropped. Accepts NULL.
void courier_free(courier *state);

// Copies the frame, to present it at that time of clock_seconds. It must hold no other. False if
// memory ran out.
bool courier_send(courier *state, const dio_image *frame, double due);

// Waits until it holds nothing and the display is ready for more. False if a frame was lost since
// the last call, or the display stays busy. Accepts NULL.
bool courier_wait(courier *state);
