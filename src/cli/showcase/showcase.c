#include "showcase/showcase.h"

#include <math.h>
#include <string.h>

#include "showcase/kit.h"
#include "text.h"

#define CLIP_NAME "sail"
#define LOOP_SECONDS 12.0f

enum {
    KEYFRAMES = 49
};

// What carries the pieces. These are also their keys.
typedef enum group {
    STAND = 1, // The water's surface is at 0, and +Z faces the default camera.
    TOWER,
    COTTAGE,
    PIER,
    COURSE, // Turns about the middle, and takes the boat with it.
    BOAT,
    GROUP_END,
} group;

typedef struct placement {
    group parent;
    float position[3];
    float scale[3];
    float yaw, pitch; // In degrees: about Y, after about X.
} placement;

typedef struct piece {
    kit_shape shape;
    kit_finish finish;
    placement place;
} piece;

// clang-format off
static const placement groups[GROUP_END] = {
    [STAND] = {0, .yaw = 34},
    [TOWER] = {STAND, {-0.2f, 0.235f, -0.1f}},
    [COTTAGE] = {STAND, {0.24f, 0.135f, 0.02f}, .yaw = -32},
    [PIER] = {STAND, {0.3f, 0, 0.38f}, .yaw = 42},
    [COURSE] = {STAND},
    [BOAT] = {COURSE, {-0.55f, 0, 0.53f}, .yaw = -46},
};

static const piece pieces[] = {
    {CUSHION, VELVET, {STAND, {0, -0.15f, 0}, {1.035f, 0.02f, 1.035f}}},
    {PLINTH, WALNUT, {STAND, {0, -0.13f, 0}, {0.91f, 0.12f, 0.91f}}},
    {RING, BRASS, {STAND, {0, -0.012f, 0}, {0.92f, 0.028f, 0.92f}}},
    {WAVES, WATER, {STAND, {0, 0, 0}, {0.895f, 0.006f, 0.895f}}},
    {MEADOW, SHALLOWS, {STAND, {0, 0.002f, 0.03f}, {0.69f, 0.007f, 0.62f}, 100}},

    {MEADOW, SAND, {STAND, {0.06f, 0.002f, 0.02f}, {0.55f, 0.03f, 0.48f}}},
    {CLIFF, ROCK, {STAND, {0.14f, 0, -0.07f}, {0.43f, 0.13f, 0.37f}, 50}},
    {MEADOW, GRASS, {STAND, {0.14f, 0.112f, -0.07f}, {0.41f, 0.03f, 0.35f}, 50}},
    {CLIFF, ROCK, {STAND, {-0.22f, 0, -0.1f}, {0.3f, 0.24f, 0.3f}, 190}},
    {MEADOW, GRASS, {STAND, {-0.22f, 0.212f, -0.1f}, {0.275f, 0.03f, 0.275f}, 190}},
    {BOULDER, ROCK, {STAND, {-0.5f, 0.01f, 0.08f}, {0.085f, 0.09f, 0.075f}}},
    {BOULDER, ROCK, {STAND, {-0.37f, 0.02f, 0.23f}, {0.055f, 0.05f, 0.06f}, 80}},
    {BOULDER, ROCK, {STAND, {-0.58f, 0, -0.08f}, {0.045f, 0.05f, 0.05f}, 140}},
    {BOULDER, ROCK, {STAND, {0.56f, 0.02f, 0.1f}, {0.06f, 0.05f, 0.05f}, 200}},
    {BOULDER, ROCK, {STAND, {-0.1f, 0.025f, 0.36f}, {0.03f, 0.025f, 0.035f}, 20}},
    {FIR, NEEDLES, {STAND, {0.1f, 0.14f, -0.3f}, {0.1f, 0.38f, 0.1f}}},
    {FIR, NEEDLES, {STAND, {0.28f, 0.14f, -0.3f}, {0.09f, 0.31f, 0.09f}, 70}},
    {FIR, NEEDLES, {STAND, {0.44f, 0.13f, -0.15f}, {0.075f, 0.25f, 0.075f}, 150}},
    {FIR, NEEDLES, {STAND, {-0.41f, 0.23f, -0.13f}, {0.05f, 0.16f, 0.05f}, 30}},
    {ROD, TIMBER, {STAND, {0, 0.13f, 0.17f}, {0.009f, 0.08f, 0.009f}}},
    {BOULDER, AUTUMN, {STAND, {0, 0.225f, 0.17f}, {0.06f, 0.062f, 0.06f}}},
    {BOULDER, AUTUMN, {STAND, {-0.035f, 0.2f, 0.2f}, {0.036f, 0.036f, 0.036f}, 90}},

    {ROD, ROCK, {TOWER, {0, -0.01f, 0}, {0.125f, 0.04f, 0.125f}}},
    {TAPER, WHITEWASH, {TOWER, {0, 0.03f, 0}, {0.105f, 0.1f, 0.105f}}},
    {TAPER, RED_ENAMEL, {TOWER, {0, 0.13f, 0}, {0.0966f, 0.09f, 0.0966f}}},
    {TAPER, WHITEWASH, {TOWER, {0, 0.22f, 0}, {0.0889f, 0.09f, 0.0889f}}},
    {TAPER, RED_ENAMEL, {TOWER, {0, 0.31f, 0}, {0.0818f, 0.09f, 0.0818f}}},
    {TAPER, WHITEWASH, {TOWER, {0, 0.4f, 0}, {0.0752f, 0.06f, 0.0752f}}},
    {BOX, TIMBER, {TOWER, {0.02f, 0.03f, 0.092f}, {0.019f, 0.062f, 0.012f}, 12}},
    {BOX, LAMPLIGHT, {TOWER, {0.016f, 0.25f, 0.076f}, {0.009f, 0.028f, 0.01f}, 12}},
    {ROD, IRON, {TOWER, {0, 0.46f, 0}, {0.105f, 0.012f, 0.105f}}},
    {RING, BRASS, {TOWER, {0, 0.505f, 0}, {0.103f, 0.005f, 0.103f}}},
    {ROD, BRASS, {TOWER, {0, 0.472f, 0}, {0.06f, 0.018f, 0.06f}}},
    {ROD, GLASS, {TOWER, {0, 0.49f, 0}, {0.056f, 0.085f, 0.056f}}},
    {BALL, LAMPLIGHT, {TOWER, {0, 0.528f, 0}, {0.028f, 0.033f, 0.028f}}},
    {DOME, COPPER, {TOWER, {0, 0.575f, 0}, {0.062f, 0.055f, 0.062f}}},
    {BALL, BRASS, {TOWER, {0, 0.636f, 0}, {0.011f, 0.011f, 0.011f}}},
    {CONE, BRASS, {TOWER, {0, 0.64f, 0}, {0.004f, 0.045f, 0.004f}}},

    {BOX, WHITEWASH, {COTTAGE, {0, -0.01f, 0}, {0.115f, 0.105f, 0.07f}}},
    {GABLE, WHITEWASH, {COTTAGE, {0.115f, 0.118f, 0}, {0.081f, 0.23f, 0.046f}, -90, 90}},
    {BOX, TILES, {COTTAGE, {0, 0.122f, 0.043f}, {0.13f, 0.008f, 0.064f}, 0, 44.5f}},
    {BOX, TILES, {COTTAGE, {0, 0.122f, -0.043f}, {0.13f, 0.008f, 0.064f}, 0, -44.5f}},
    {BOX, ROCK, {COTTAGE, {0.06f, 0.12f, -0.02f}, {0.014f, 0.085f, 0.014f}}},
    {BOX, TIMBER, {COTTAGE, {0, 0, 0.07f}, {0.016f, 0.062f, 0.003f}}},
    {BOX, LAMPLIGHT, {COTTAGE, {-0.063f, 0.03f, 0.07f}, {0.015f, 0.03f, 0.002f}}},
    {BOX, LAMPLIGHT, {COTTAGE, {0.063f, 0.03f, 0.07f}, {0.015f, 0.03f, 0.002f}}},
    {BOX, LAMPLIGHT, {COTTAGE, {0.115f, 0.04f, 0}, {0.002f, 0.036f, 0.017f}}},

    {ROD, TIMBER, {PIER, {-0.05f, -0.02f, 0.17f}, {0.008f, 0.09f, 0.008f}}},
    {ROD, TIMBER, {PIER, {0.05f, -0.02f, 0.17f}, {0.008f, 0.09f, 0.008f}}},
    {ROD, TIMBER, {PIER, {-0.05f, -0.02f, 0.04f}, {0.008f, 0.09f, 0.008f}}},
    {ROD, TIMBER, {PIER, {0.05f, -0.02f, 0.04f}, {0.008f, 0.09f, 0.008f}}},

    {HULL, RED_ENAMEL, {BOAT, {0, 0, 0}, {0.135f, 0.04f, 0.05f}}},
    {ROD, SAND, {BOAT, {0, 0.04f, 0}, {0.128f, 0.003f, 0.045f}}},
    {ROD, TIMBER, {BOAT, {0.02f, 0.04f, 0}, {0.0035f, 0.25f, 0.0035f}}},
    {SAIL, CANVAS, {BOAT, {0.016f, 0.062f, -0.012f}, {-0.14f, 0.22f, 0.03f}}},
    {SAIL, OCHRE_CANVAS, {BOAT, {0.024f, 0.055f, -0.012f}, {0.11f, 0.19f, 0.03f}}},
};
// clang-format on

static void set_rotation(float rotation[4], float yaw, float pitch) {
    float y = yaw * (float)M_PI / 360;
    float x = pitch * (float)M_PI / 360;
    rotation[0] = cosf(y) * sinf(x);
    rotation[1] = sinf(y) * cosf(x);
    rotation[2] = -sinf(y) * sinf(x);
    rotation[3] = cosf(y) * cosf(x);
}

static dio_instance instance_at(const placement *place) {
    dio_instance instance = {.parent = place->parent};
    for (int axis = 0; axis < 3; axis++) {
        instance.position[axis] = place->position[axis];
        instance.scale[axis] = place->scale[axis];
    }
    set_rotation(instance.rotation, place->yaw, place->pitch);
    return instance;
}

typedef struct workbench {
    dio_batch *batch;
    kit parts;
    uint32_t piece_count;
} workbench;

static void add_piece(workbench *bench, const piece *what) {
    dio_instance instance = instance_at(&what->place);
    instance.mesh = bench->parts.shapes[what->shape];
    instance.material = bench->parts.finishes[what->finish];
    instance.label = ++bench->piece_count;
    dio_set_instance(bench->batch, dio_new_keys(bench->batch, 1), &instance);
}

// The railing and the bars of the lantern, the steps up from the beach, and the planks of the pier.
static void add_repeated_pieces(workbench *bench) {
    const float post = 0.002f;
    for (int i = 0; i < 12; i++) {
        float angle = (float)i * (float)M_PI / 6;
        placement place = {
            TOWER, {0.1f * sinf(angle), 0.472f, 0.1f * cosf(angle)}, {post, 0.035f, post}};
        add_piece(bench, &(piece){BOX, BRASS, place});
        placement bar = {
            TOWER, {0.057f * sinf(angle), 0.49f, 0.057f * cosf(angle)}, {post, 0.085f, post}};
        if (i % 2) {
            add_piece(bench, &(piece){BOX, IRON, bar});
        }
    }
    for (int i = 0; i < 6; i++) {
        float step = (float)i;
        placement place = {
            STAND, {0.14f, 0, 0.39f - 0.022f * step}, {0.035f, 0.04f + 0.018f * step, 0.022f}};
        add_piece(bench, &(piece){BOX, TIMBER, place});
    }
    for (int i = 0; i < 9; i++) {
        placement place = {PIER, {0, 0.04f, 0.028f * (float)(i - 2)}, {0.05f, 0.007f, 0.012f}};
        add_piece(bench, &(piece){BOX, TIMBER, place});
    }
}

static void add_light(dio_batch *batch) {
    dio_light sun = {
        .kind = DIO_LIGHT_KIND_SUN,
        .color = {1, 0.8f, 0.58f},
        .intensity = 4,
        .direction = {0.85f, -0.52f, -0.3f},
        .parent = STAND,
    };
    dio_set_light(batch, dio_new_keys(batch, 1), &sun);
    dio_set_environment(
        batch, &(dio_environment){.surroundings = DIO_SURROUNDINGS_STUDIO, .intensity = 0.45f});
    dio_set_effects(batch, &(dio_effects){.shadows = true, .aa = true, .ao = true, .bloom = true});
}

// The boat goes once around the island, and rolls as it goes.
static void add_animation(dio_batch *batch) {
    float times[KEYFRAMES];
    float courses[KEYFRAMES][4];
    float rolls[KEYFRAMES][4];
    for (int i = 0; i < KEYFRAMES; i++) {
        float share = (float)i / (KEYFRAMES - 1);
        times[i] = LOOP_SECONDS * share;
        set_rotation(courses[i], 360 * share, 0);
        set_rotation(rolls[i], groups[BOAT].yaw, 6 * sinf(8 * (float)M_PI * share));
    }
    const dio_channel channels[] = {
        {COURSE, "rotation", DIO_CURVE_LINEAR, KEYFRAMES, times, 4 * KEYFRAMES, *courses},
        {BOAT, "rotation", DIO_CURVE_LINEAR, KEYFRAMES, times, 4 * KEYFRAMES, *rolls},
    };
    dio_clip_data clip = {CLIP_NAME, STAND, COUNT_OF(channels), channels};
    dio_playback playback = {.clip = dio_add_clip(batch, &clip), .loop = true};
    dio_play(batch, dio_new_keys(batch, 1), &playback);
}

bool showcase_build(dio_batch *batch, const char *animation, dio_error *error) {
    bool playing =
        !strcmp(animation, "all") || !strcmp(animation, CLIP_NAME) || !strcmp(animation, "0");
    if (!playing && strcmp(animation, "none") != 0) {
        return FAIL(error, "the showcase has no animation '%s', only '" CLIP_NAME "'", animation);
    }
    workbench bench = {batch};
    if (!kit_add(batch, &bench.parts)) {
        return FAIL(error, "out of memory");
    }
    for (dio_key key = STAND; key < GROUP_END; key++) {
        dio_instance instance = instance_at(&groups[key]);
        dio_set_instance(batch, key, &instance);
    }
    for (size_t i = 0; i < COUNT_OF(pieces); i++) {
        add_piece(&bench, &pieces[i]);
    }
    add_repeated_pieces(&bench);
    add_light(batch);
    if (playing) {
        add_animation(batch);
    }
    return true;
}
