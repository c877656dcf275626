#include "swarm.h"

#include <math.h>
#include <stdlib.h>

#include "text.h"

enum {
    CELL_SIDE = 32,
    CELLS_ACROSS = 4,
    ATLAS_SIDE = CELL_SIDE * CELLS_ACROSS,
};

static const double ORBIT = 40; // In pixels.

struct swarm {
    uint32_t count;
    uint32_t width, height;
    bool on_black;
    dio_key key;
    dio_texture atlas;
    float (*positions)[2];
    float *rotations;
    uint16_t (*sources)[4];
    uint8_t (*tints)[4];
};

// Each cell is a disc with a soft edge, and one more spoke than the last.
static dio_texture add_atlas(dio_batch *batch) {
    uint8_t texels[ATLAS_SIDE][ATLAS_SIDE][4];
    const double radius = (CELL_SIDE - 1) / 2.0;
    for (int y = 0; y < ATLAS_SIDE; y++) {
        for (int x = 0; x < ATLAS_SIDE; x++) {
            int spokes = y / CELL_SIDE * CELLS_ACROSS + x / CELL_SIDE + 1;
            double u = x % CELL_SIDE - radius;
            double v = y % CELL_SIDE - radius;
            uint8_t *texel = texels[y][x];
            texel[0] = texel[1] = texel[2] =
                (uint8_t)lround(255 * (0.7 + 0.3 * cos(spokes * atan2(v, u))));
            texel[3] = (uint8_t)lround(255 * fmin(fmax((radius - hypot(u, v)) / 2, 0), 1));
        }
    }
    return dio_add_texture(batch, &(dio_texture_data){.width = ATLAS_SIDE,
                                                      .height = ATLAS_SIDE,
                                                      .byte_count = sizeof texels,
                                                      .bytes = &texels[0][0][0]});
}

swarm *swarm_new(dio_target *target, uint32_t count, bool on_black, dio_error *error) {
    uint32_t width = 0;
    uint32_t height = 0;
    dio_get_size(target, &width, &height);
    swarm *sprites = malloc(sizeof *sprites);
    if (sprites) {
        *sprites = (swarm){count,
                           width,
                           height,
                           on_black,
                           .positions = calloc(count, sizeof *sprites->positions),
                           .rotations = calloc(count, sizeof *sprites->rotations),
                           .sources = calloc(count, sizeof *sprites->sources),
                           .tints = calloc(count, sizeof *sprites->tints)};
    }
    if (!sprites || !sprites->positions || !sprites->rotations || !sprites->sources ||
        !sprites->tints) {
        swarm_free(sprites);
        (void)FAIL(error, "out of memory");
        return NULL;
    }
    dio_batch *batch = dio_batch_new(target);
    sprites->key = dio_new_keys(batch, 1);
    sprites->atlas = add_atlas(batch);
    if (!dio_submit(target, batch, error)) {
        swarm_free(sprites);
        return NULL;
    }
    return sprites;
}

void swarm_free(swarm *sprites) {
    if (sprites) {
        free(sprites->positions);
        free(sprites->rotations);
        free(sprites->sources);
        free(sprites->tints);
        free(sprites);
    }
}

static void place_sprite(swarm *sprites, uint32_t index, double seconds) {
    static const double STEPS[3] = {0.7548776662, 0.5698402910, 0.6180339887};
    double shares[3];
    for (int i = 0; i < 3; i++) {
        shares[i] = index * STEPS[i] - (uint32_t)(index * STEPS[i]);
        sprites->tints[index][i] = (uint8_t)(255 * (0.25 + 0.75 * shares[i]) + 0.5);
    }
    sprites->tints[index][3] = 191;
    double angle = 2 * M_PI * shares[2] + seconds;
    sprites->rotations[index] = (float)angle;
    sprites->positions[index][0] = (float)(sprites->width * shares[0] + ORBIT * cos(angle));
    sprites->positions[index][1] = (float)(sprites->height * shares[1] + ORBIT * sin(angle));
    uint16_t *source = sprites->sources[index];
    source[0] = index % CELLS_ACROSS * CELL_SIDE;
    source[1] = index / CELLS_ACROSS % CELLS_ACROSS * CELL_SIDE;
    source[2] = source[3] = CELL_SIDE;
}

bool swarm_move(swarm *sprites, dio_target *target, double seconds, dio_error *error) {
    for (uint32_t i = 0; i < sprites->count; i++) {
        place_sprite(sprites, i, seconds);
    }
    dio_layer layer = {
        .clear = sprites->on_black,
        .clear_color = {0, 0, 0, 1},
        .packed = {.shared = {.texture = sprites->atlas,
                              .origin = {CELL_SIDE / 2.0f, CELL_SIDE / 2.0f}},
                   .count = sprites->count,
                   .positions = *sprites->positions,
                   .sources = *sprites->sources,
                   .rotations = sprites->rotations,
                   .tints = *sprites->tints},
    };
    dio_batch *batch = dio_batch_new(target);
    dio_set_layers(batch, sprites->key, &(dio_layer_list){.count = 1, .layers = &layer});
    return dio_submit(target, batch, error);
}
