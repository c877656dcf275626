// Shorthand for tests of clients' shaders.
#pragma once

#include "support/studio.h"

// Messages call it test.glsl.
dio_shader add_shader(studio *room, dio_shader_kind kind, const char *source);

// The body of mainImage, in which `color` is written and `place` is the pixel's centre.
#define IMAGE(body) "void mainImage(out vec4 color, in vec2 place) {" body "}"

enum {
    PLAN_KEY = 1000
};

#define SET_PASSES(room, ...)                                                                      \
    dio_set_plan((room)->batch, PLAN_KEY,                                                          \
                 &(dio_render_plan){.pass_count = COUNT(dio_plan_pass, __VA_ARGS__),               \
                                    .passes = (dio_plan_pass[]){__VA_ARGS__}})
#define CHANNELS(...)                                                                              \
    .channel_count = COUNT(dio_plan_channel, __VA_ARGS__), .channels = (dio_plan_channel[]) {      \
        __VA_ARGS__                                                                                \
    }
#define COUNT(type, ...) (sizeof((type[]){__VA_ARGS__}) / sizeof(type))

// Submits the studio's batch, which must be refused with a message that has `words` in it.
void assert_batch_refused(studio *room, dio_code code, const char *words);
