// What things that are near each other do to each other's light, with the `ao` effect.
#include "support/studio.h"

#include <math.h>

enum {
    MIDDLE = STUDIO_SIDE / 2
};

static const dio_capture_options STILL = {.light = true, .samples = 16};

// It returns no light, and gives off red.
static const dio_material_data GLOWING = {
    .base_color = {0, 0, 0, 1}, .specular = DIO_ZERO, .emissive = {2, 0, 0}};

static studio *begin_in_even_light(void **state) {
    studio *room = studio_begin(state);
    studio_set_even_light(room);
    dio_set_effects(room->batch, &(dio_effects){.ao = true, .tone_map = DIO_TONE_MAP_CLAMP});
    return room;
}

// The light on the left one of two walls that meet at a right angle, down the picture's middle.
static const float *light_in_a_corner(void **state, const dio_material_data *left) {
    studio *room = begin_in_even_light(state);
    for (int side = -1; side <= 1; side += 2) {
        float half = (float)(-side * M_PI / 8);
        studio_add(room, room->quad, side < 0 ? left : &GLOWING,
                   (dio_instance){.rotation = {0, sinf(half), 0, cosf(half)}, .scale = {3, 3, 3}});
    }
    return floats_at(&studio_draw(room, &STILL)->light, MIDDLE - 5, MIDDLE);
}

static void a_wall_replaces_the_light_that_it_hides_with_its_own(void **state) {
    const float *light = light_in_a_corner(state, &(dio_material_data){.specular = DIO_ZERO});
    // Half is hidden, less what lies past the picture's border.
    assert_near(light[1], 0.6, 0.1);
    assert_near(light[0] - light[1], 2 * (1 - light[1]), 0.06);
}

static void a_mirror_shows_the_wall_beside_it(void **state) {
    const float *light =
        light_in_a_corner(state, &(dio_material_data){.metallic = 1, .roughness = 0.01f});
    // The first of the frames does not know the wall's light yet.
    assert_color(light, 2, 0, 0, 0.13);
}

static void a_lone_mirror_ball_does_not_block_its_own_reflections(void **state) {
    studio *room = begin_in_even_light(state);
    studio_add(room, room->ball, &(dio_material_data){.metallic = 1, .roughness = 0.01f},
               (dio_instance){.scale = {0.8f, 0.8f, 0.8f}});
    const dio_frame *frame = studio_draw(room, &STILL);
    for (uint32_t i = 0; i < STUDIO_SIDE * STUDIO_SIDE; i++) {
        assert_near(floats_at(&frame->light, i % STUDIO_SIDE, i / STUDIO_SIDE)[1], 1, 0.02);
    }
}

static void a_wall_hides_more_when_the_light_comes_from_behind_it(void **state) {
    float share[2];
    for (int from_above = 0; from_above < 2; from_above++) {
        studio *room = begin_in_even_light(state);
        dio_environment sky = {.surroundings = DIO_SURROUNDINGS_GRADIENT,
                               .zenith_color = {DIO_ZERO},
                               .horizon_color = {0.1f, 0.1f, 0.1f},
                               .ground_color = {DIO_ZERO}};
        (from_above ? sky.zenith_color : sky.ground_color)[1] = 1;
        dio_set_environment(room->batch, &sky);
        studio_add(room, room->quad, &(dio_material_data){.specular = DIO_ZERO}, (dio_instance){0});
        float open = floats_at(&studio_draw(room, &STILL)->light, MIDDLE, MIDDLE + 3)[1];
        studio_add(room, room->quad, &GLOWING, (dio_instance){.rotation = {0.6f, 0, 0, 1}});
        share[from_above] =
            floats_at(&studio_draw(room, &STILL)->light, MIDDLE, MIDDLE + 3)[1] / open;
    }
    assert_true(share[1] < share[0] - 0.05);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_wall_replaces_the_light_that_it_hides_with_its_own),
        cmocka_unit_test(a_mirror_shows_the_wall_beside_it),
        cmocka_unit_test(a_lone_mirror_ball_does_not_block_its_own_reflections),
        cmocka_unit_test(a_wall_hides_more_when_the_light_comes_from_behind_it),
    };
    return cmocka_run_group_tests(tests, studio_open_on_host, studio_close);
}
