// Small scenes for the tests of targets.
#pragma once

#include "diorama/diorama.h"

// A target that opens no device unless it is asked to draw.
dio_target *open_lazily(uint32_t width, uint32_t height);

// A teardown for a test whose state is a target.
int close_target(void **state);

void submit(dio_target *target, dio_batch *batch);

// An unlit red box between -1 and 1, placed as given.
void add_red_box(dio_batch *batch, dio_key key, dio_instance place);

enum {
    WITH_CAMERA = 1,
    WITH_LIGHT = 2
};

// Loads a glTF file of two nodes: a triangle at `x`, and one at 0, 0, 7 that carries the extras.
dio_model *load_triangle(dio_target *target, double x, unsigned extras);
