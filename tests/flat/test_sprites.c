// Sprites against a plain loop over every pixel and every sprite, in doubles.
#include <math.h>
#include <string.h>

#include "flat/easel.h"
#include "render/flat/sprites.h"

enum {
    WIDTH = 101,
    HEIGHT = 70,
    ATLAS_SIDE = 24,
    SPRITES = 300,
};

typedef struct crowd {
    uint8_t atlas[ATLAS_SIDE][ATLAS_SIDE][4];
    dio_sprite sprites[SPRITES];
} crowd;

static void make_crowd(crowd *made, uint64_t seed, dio_sampling sampling, uint32_t blends) {
    for (int i = 0; i < ATLAS_SIDE * ATLAS_SIDE * 4; i++) {
        ((uint8_t *)made->atlas)[i] = (uint8_t)random_next(&seed);
    }
    for (int i = 0; i < SPRITES; i++) {
        dio_sprite *sprite = &made->sprites[i];
        *sprite = (dio_sprite){.sampling = sampling};
        for (int j = 0; j < 2; j++) {
            sprite->source[j] = (uint16_t)random_below(&seed, ATLAS_SIDE / 2);
            sprite->source[2 + j] = (uint16_t)(1 + random_below(&seed, ATLAS_SIDE / 2));
            sprite->position[j] = random_between(&seed, -10, WIDTH);
            sprite->origin[j] = random_between(&seed, -2, 8);
            sprite->scale[j] = random_between(&seed, -4, 6);
        }
        for (int j = 0; j < 4; j++) {
            sprite->tint[j] = (float)(1 + random_below(&seed, 255)) / 255;
        }
        sprite->rotation = random_between(&seed, -7, 7);
        sprite->mirror_x = random_below(&seed, 2);
        sprite->mirror_y = random_below(&seed, 2);
        sprite->blend = random_below(&seed, blends);
    }
}

static double product(double a, double b) {
    return round(a * b / 255);
}

static double texel_at(const crowd *given, const dio_sprite *sprite, double u, double v,
                       int channel) {
    int x = (int)fmin(fmax(u, 0), sprite->source[2] - 1);
    int y = (int)fmin(fmax(v, 0), sprite->source[3] - 1);
    x = sprite->mirror_x ? sprite->source[2] - 1 - x : x;
    y = sprite->mirror_y ? sprite->source[3] - 1 - y : y;
    const uint8_t *texel = given->atlas[sprite->source[1] + y][sprite->source[0] + x];
    return channel == 3 ? texel[3] : product(texel[channel], texel[3]);
}

static double tinted_sample(const crowd *given, const dio_sprite *sprite, double u, double v,
                            int channel) {
    double alpha = round(255.0 * sprite->tint[3]);
    double tint = channel == 3 ? alpha : product(round(255.0 * sprite->tint[channel]), alpha);
    if (sprite->sampling == DIO_SAMPLING_NEAREST) {
        return product(texel_at(given, sprite, u, v, channel), tint);
    }
    double sum = 0;
    for (int row = 0; row < 2; row++) {
        for (int column = 0; column < 2; column++) {
            double x = floor(u - 0.5) + column;
            double y = floor(v - 0.5) + row;
            sum += texel_at(given, sprite, x, y, channel) * (1 - fabs(u - 0.5 - x)) *
                   (1 - fabs(v - 0.5 - y));
        }
    }
    return sum * tint / 255;
}

// Over black. False if the pixel's centre lies on the edge of a texel.
static bool reference_pixel(const crowd *given, int x, int y, double color[3]) {
    for (const dio_sprite *sprite = given->sprites; sprite < given->sprites + SPRITES; sprite++) {
        double dx = x + 0.5 - sprite->position[0];
        double dy = y + 0.5 - sprite->position[1];
        double turn = sprite->rotation;
        double u = (dx * cos(turn) + dy * sin(turn)) / sprite->scale[0] + sprite->origin[0];
        double v = (dy * cos(turn) - dx * sin(turn)) / sprite->scale[1] + sprite->origin[1];
        double margin = fmin(fmin(u, sprite->source[2] - u), fmin(v, sprite->source[3] - v));
        if (margin > -1e-4 && fmin(fabs(u - round(u)), fabs(v - round(v))) < 1e-4) {
            return false;
        }
        for (int i = 0; margin > 0 && i < 3; i++) {
            double front = tinted_sample(given, sprite, u, v, i);
            const double hidden_by_blend[] = {tinted_sample(given, sprite, u, v, 3), 0, front};
            double hidden = hidden_by_blend[sprite->blend];
            double kept = color[i] * (255 - hidden) / 255;
            kept = sprite->sampling == DIO_SAMPLING_NEAREST ? round(kept) : kept;
            color[i] = fmin(kept + (sprite->blend == DIO_SPRITE_BLEND_SUBTRACT ? 0 : front), 255);
        }
    }
    return true;
}

static void assert_like_reference(void **state, dio_sampling sampling, uint32_t blends,
                                  double tolerance) {
    studio *room = easel_begin(state);
    crowd given;
    make_crowd(&given, 7, sampling, blends);
    dio_texture atlas = studio_add_texture(room, ATLAS_SIDE, ATLAS_SIDE, (uint8_t *)given.atlas);
    for (int i = 0; i < SPRITES; i++) {
        given.sprites[i].texture = atlas;
    }
    assert_true(dio_resize(room->target, WIDTH, HEIGHT, NULL));
    easel_draw(room, &(dio_layer){.sprite_count = SPRITES, .sprites = given.sprites}, 1);
    int ties = 0;
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        double color[3] = {0};
        if (reference_pixel(&given, i % WIDTH, i / WIDTH, color)) {
            const uint8_t *drawn = studio_color(room, i % WIDTH, i / WIDTH);
            assert_color(drawn, color[0], color[1], color[2], tolerance);
        } else {
            ties++;
        }
    }
    assert_true(ties < WIDTH * HEIGHT / 200);
}

static void nearest_sprites_match_the_reference_exactly(void **state) {
    assert_like_reference(state, DIO_SAMPLING_NEAREST, 3, 0);
}

static void bilinear_sprites_match_the_reference_within_rounding(void **state) {
    assert_like_reference(state, DIO_SAMPLING_BILINEAR, 1, 1.5);
    assert_like_reference(state, DIO_SAMPLING_BILINEAR, 3, 3);
}

static void every_instruction_set_gives_the_same_pixels(void **state) {
    (void)state;
    static const instruction_set SETS[] = {INSTRUCTIONS_BASELINE, INSTRUCTIONS_AVX2,
                                           INSTRUCTIONS_AVX512};
    static uint32_t pixels[3][WIDTH * HEIGHT];
    uint32_t texels[ATLAS_SIDE * ATLAS_SIDE + 1] = {0};
    crowd given;
    make_crowd(&given, 11, DIO_SAMPLING_BILINEAR, 3);
    memcpy(texels, given.atlas, sizeof given.atlas);
    for (int set = 0; set < 3; set++) {
        compositor stamps = {.instructions = SETS[set]};
        flat_surface target = {pixels[set], WIDTH, HEIGHT};
        port place = port_of(&(dio_layer){0}, &target, &stamps);
        for (int i = 0; i < SPRITES; i++) {
            given.sprites[i].sampling = i % 5 ? DIO_SAMPLING_BILINEAR : DIO_SAMPLING_NEAREST;
            stamp_sprite(&place, &given.sprites[i], &(sheet){texels, ATLAS_SIDE, ATLAS_SIDE},
                         SPRITES);
        }
        assert_true(compositor_draw(&stamps, NULL, &target));
        compositor_free(&stamps);
        assert_memory_equal(pixels[set], pixels[0], sizeof pixels[0]);
    }
}

static void all_greys_pass_through_unchanged(void **state) {
    studio *room = easel_begin(state);
    uint8_t greys[256][4];
    for (int i = 0; i < 256; i++) {
        memcpy(greys[i], (uint8_t[4]){i, i, i, 255}, 4);
    }
    dio_texture ramp = studio_add_texture(room, 16, 16, *greys);
    dio_texture canvas = easel_add_canvas(room, 16, 16);
    const dio_sprite shown[] = {
        {.texture = ramp},
        {.texture = ramp, .position = {16, 0}, .sampling = DIO_SAMPLING_NEAREST},
        {.texture = canvas, .position = {32, 0}}};
    easel_draw(
        room,
        (dio_layer[]){{.sprite_count = 3, .sprites = shown}, {.canvas = canvas, .overlay = ramp}},
        2);
    for (int i = 0; i < 3 * 256; i++) {
        assert_memory_equal(studio_color(room, i / 256 * 16 + i % 16, i % 256 / 16), greys[i % 256],
                            4);
    }
}

static void packed_sprites_are_their_records(void **state) {
    studio *room = easel_begin(state);
    crowd given;
    make_crowd(&given, 3, DIO_SAMPLING_BILINEAR, 1);
    dio_texture atlas = studio_add_texture(room, ATLAS_SIDE, ATLAS_SIDE, (uint8_t *)given.atlas);
    const dio_sprite records[] = {
        {atlas, {1, 2, 9, 8}, {20, 20}, {3, 4}, 1, {2, 3}, true, false, {1, 0, 0.2f, 1}},
        {atlas, {5, 5}, {40, 30}, {0, 1}, -2, {1, 2}, false, true, {0, 1, 1, 0.6f}}};
    uint8_t expected[STUDIO_SIDE * STUDIO_SIDE * 4];
    easel_draw(room, &(dio_layer){.sprite_count = 2, .sprites = records}, 1);
    memcpy(expected, room->frame.color.pixels, sizeof expected);
    dio_sprite_arrays packed = {.shared = {atlas},
                                .count = 2,
                                .positions = (float[]){20, 20, 40, 30},
                                .sources = (uint16_t[]){1, 2, 9, 8, 5, 5, 0, 0},
                                .origins = (float[]){3, 4, 0, 1},
                                .rotations = (float[]){1, -2},
                                .scales = (float[]){2, 3, 1, 2},
                                .tints = (uint8_t[]){255, 0, 51, 255, 0, 255, 255, 153},
                                .mirrors = (uint8_t[]){1, 2}};
    easel_draw(room, &(dio_layer){.packed = packed}, 1);
    assert_memory_equal(room->frame.color.pixels, expected, sizeof expected);
}

static void a_port_clips_and_a_view_scales(void **state) {
    studio *room = easel_begin(state);
    dio_sprite bar = {.position = {90, 51}, .scale = {12, 1}};
    easel_draw(room,
               &(dio_layer){.port = {10, 20, 40, 20},
                            .view = {100, 50, 4, 4},
                            .clear = true,
                            .clear_color = {0, 0, 1, 1},
                            .sprite_count = 1,
                            .sprites = &bar},
               1);
    for (uint32_t i = 0; i < STUDIO_SIDE * STUDIO_SIDE; i++) {
        uint32_t x = i % STUDIO_SIDE;
        uint32_t y = i / STUDIO_SIDE;
        int blue = x >= 10 && x < 50 && y >= 20 && y < 40 ? 255 : 0;
        int white = x >= 10 && x < 30 && y >= 25 && y < 30 ? 255 : 0;
        assert_color(studio_color(room, x, y), white, white, blue, 0);
    }
}

static void columns_are_scaled_shaded_and_black_outside(void **state) {
    studio *room = easel_begin(state);
    dio_texture source =
        studio_add_texture(room, 2, 1, (uint8_t[]){200, 0, 0, 255, 0, 100, 0, 255});
    const float columns[] = {0.25f, 1, 1, 0.75f, 0.5f, 0.5f, 0.5f, 2, 1, 1.5f, 1, 1};
    easel_draw(
        room,
        &(dio_layer){.clear = true, .clear_color = {1, 1, 1, 1}, .columns = {source, 4, columns}},
        1);
    assert_color(studio_color(room, 15, 0), 200, 0, 0, 0);
    assert_color(studio_color(room, 16, 15), 0, 0, 0, 0);
    assert_color(studio_color(room, 16, 16), 0, 50, 0, 0);
    assert_color(studio_color(room, 40, 63), 100, 50, 0, 0);
    assert_color(studio_color(room, 50, 32), 0, 0, 0, 0);
}

static void overlays_and_the_tint_cover_the_picture(void **state) {
    studio *room = easel_begin(state);
    dio_layer layer = {.clear = true,
                       .clear_color = {0, 0, 1, 1},
                       .overlay = studio_add_texture(room, 1, 1, (uint8_t[]){50, 0, 0, 102})};
    easel_draw(room, &layer, 1);
    assert_color(studio_color(room, 63, 63), 20, 0, 153, 0);
    layer.premultiplied = true;
    easel_draw(room, &layer, 1);
    assert_color(studio_color(room, 0, 0), 50, 0, 153, 0);
    memcpy(layer.tint, (float[4]){0, 1, 0, 0.2f}, sizeof layer.tint);
    easel_draw(room, &layer, 1);
    assert_color(studio_color(room, 9, 9), 40, 51, 122, 0);
}

static void absurd_placements_draw_safely(void **state) {
    studio *room = easel_begin(state);
    static const float VALUES[] = {3e38f, -3e38f, 1e-38f, 1, DIO_ZERO};
    dio_texture dot = studio_add_texture(room, 1, 1, (uint8_t[]){0, 0, 0, 255});
    dio_layer layers[125];
    dio_sprite sprites[125];
    dio_text texts[125];
    for (int i = 0; i < 125; i++) {
        float a = VALUES[i % 5];
        float b = VALUES[i / 5 % 5];
        float c = VALUES[i / 25];
        sprites[i] = (dio_sprite){dot, {0, 0, 60000, 9}, {a, b}, {c, a}, b, {c, b}};
        texts[i] = (dio_text){".", {a, b}, {c, 0}, 1, {0, 0, 0, 1}, .padding = fabsf(c)};
        layers[i] = (dio_layer){.view = {b, 0, a, c},
                                .sprite_count = 1,
                                .sprites = &sprites[i],
                                .text_count = 1,
                                .texts = &texts[i]};
    }
    easel_draw(room, layers, 125);
    assert_memory_equal(studio_color(room, 1, 1), ((uint8_t[]){0, 0, 0, 255}), 4);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nearest_sprites_match_the_reference_exactly),
        cmocka_unit_test(bilinear_sprites_match_the_reference_within_rounding),
        cmocka_unit_test(every_instruction_set_gives_the_same_pixels),
        cmocka_unit_test(all_greys_pass_through_unchanged),
        cmocka_unit_test(packed_sprites_are_their_records),
        cmocka_unit_test(a_port_clips_and_a_view_scales),
        cmocka_unit_test(columns_are_scaled_shaded_and_black_outside),
        cmocka_unit_test(overlays_and_the_tint_cover_the_picture),
        cmocka_unit_test(absurd_placements_draw_safely),
    };
    return cmocka_run_group_tests(tests, studio_open_on_host, studio_close);
}
