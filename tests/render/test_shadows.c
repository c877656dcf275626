#include "support/studio.h"

#include <math.h>
#include <string.h>

static const dio_material_data MATTE = {.roughness = 1};
static const dio_effects SHADOWS = {
    .shadows = true, .tone_map = DIO_TONE_MAP_CLAMP, .shadow_size = 512};

// A floor, and a square of side 0.5 one metre over a place that the camera does not see.
static studio *floor_and_square(void **state, const dio_material_data *square, dio_key *key) {
    studio *room = studio_begin(state);
    dio_set_effects(room->batch, &SHADOWS);
    studio_add(room, room->quad, &MATTE, (dio_instance){0});
    *key = studio_add(room, room->quad, square,
                      (dio_instance){.position = {-1.5, 0, 1}, .scale = {0.25f, 0.25f, 1}});
    return room;
}

// Everything inside the rectangle is black and everything outside it is lit, but for the reach of
// the filter, which at this slant is up to two pixels.
static void assert_shadow_is(const studio *room, double left, double right, double half_height) {
    for (uint32_t i = 0; i < STUDIO_SIDE * STUDIO_SIDE; i++) {
        uint32_t column = i % STUDIO_SIDE;
        uint32_t row = i / STUDIO_SIDE;
        double x = (column + 0.5) / 32 - 1;
        double y = (row + 0.5) / 32 - 1;
        double outside = fmax(fmax(left - x, x - right), fabs(y) - half_height);
        uint8_t level = studio_color(room, column, row)[0];
        if ((outside < -2 / 32.0 && level != 0) || (outside > 2 / 32.0 && level < 100)) {
            fail_msg("the pixel at %u, %u is %u", column, row, level);
        }
    }
}

static const dio_light SUN = {.intensity = 3, .direction = {1.5f, 0, -1}};

static void a_suns_shadow_falls_along_its_direction_in_any_number_of_cascades(void **state) {
    for (uint32_t cascades = 0; cascades <= 4; cascades++) {
        dio_key square = 0;
        studio *room = floor_and_square(state, &MATTE, &square);
        dio_effects effects = SHADOWS;
        effects.shadow_cascades = cascades;
        dio_set_effects(room->batch, &effects);
        studio_add_light(room, SUN);
        studio_draw(room, NULL);
        assert_shadow_is(room, -0.25, 0.25, 0.25);
    }
}

static void a_lamps_shadow_grows_with_distance(void **state) {
    for (dio_light_kind kind = DIO_LIGHT_KIND_POINT; kind <= DIO_LIGHT_KIND_SPOT; kind++) {
        dio_key square = 0;
        studio *room = floor_and_square(state, &MATTE, &square);
        studio_add_light(room, (dio_light){.kind = kind,
                                           .position = {-3, 0, 2},
                                           .direction = {3, 0, -2},
                                           .inner_angle = 0.5f,
                                           .intensity = 60});
        studio_draw(room, NULL);
        assert_shadow_is(room, -0.5, 0.5, 0.5);
    }
}

static void a_kept_shadow_follows_its_caster(void **state) {
    dio_key square = 0;
    studio *room = floor_and_square(state, &MATTE, &square);
    // This one holds the map still.
    studio_add(room, room->ball, &MATTE, (dio_instance){.position = {-2, 3, 1}});
    studio_add_light(room, SUN);
    studio_draw(room, NULL);
    dio_move(room->batch, square, &(dio_transform){{-2, 0, 1}, .scale = {0.25f, 0.25f, 1}});
    studio_draw(room, NULL);
    assert_shadow_is(room, -0.75, -0.25, 0.25);
    dio_remove(room->batch, square);
    studio_draw(room, NULL);
    assert_shadow_is(room, 9, 9, 0);
}

static void light_passes_through_a_masks_holes_as_they_change(void **state) {
    dio_key square = 0;
    studio *room = floor_and_square(state, &MATTE, &square);
    dio_texture halves = studio_add_texture(room, 2, 1, (uint8_t[]){9, 9, 9, 255, 9, 9, 9, 0});
    dio_material_data masked = {.blend = DIO_BLEND_MASK,
                                .base_color_map = {halves, .wrap_u = DIO_WRAP_CLAMP}};
    dio_remove(room->batch, square);
    studio_add(room, room->quad, &masked,
               (dio_instance){.position = {-1.5, 0, 1}, .scale = {0.25f, 0.25f, 1}});
    studio_add_light(room, SUN);
    studio_draw(room, NULL);
    assert_shadow_is(room, -0.25, 0, 0.25);
    dio_set_texture(room->batch, halves,
                    &(dio_texture_data){.width = 2,
                                        .height = 1,
                                        .byte_count = 8,
                                        .bytes = (uint8_t[]){9, 9, 9, 0, 9, 9, 9, 255}});
    studio_draw(room, NULL);
    assert_shadow_is(room, 0, 0.25, 0.25);
}

static void a_smooth_ball_does_not_shadow_itself(void **state) {
    studio *room = studio_begin(state);
    studio_add(room, room->ball, &MATTE, (dio_instance){0});
    studio_add_light(room, SUN);
    uint8_t unshadowed[4 * STUDIO_SIDE * STUDIO_SIDE];
    memcpy(unshadowed, studio_draw(room, NULL)->color.pixels, sizeof unshadowed);
    dio_set_effects(room->batch, &SHADOWS);
    dio_image before = room->frame.color;
    before.pixels = unshadowed;
    assert_near(mean_difference(&before, &studio_draw(room, NULL)->color), 0, 0.2);
}

static void a_catcher_shows_only_shadow(void **state) {
    studio *room = studio_begin(state);
    dio_set_effects(room->batch, &SHADOWS);
    dio_set_environment(room->batch, &(dio_environment){.backdrop = DIO_BACKDROP_TRANSPARENT,
                                                        .ambient = {0.5f, 0.5f, 0.5f}});
    studio_add(room, room->quad, &(dio_material_data){.blend = DIO_BLEND_SHADOW},
               (dio_instance){.label = 5});
    studio_add(room, room->quad, &MATTE,
               (dio_instance){.position = {-1.5, 0, 1}, .scale = {0.25f, 0.25f, 1}});
    studio_add_light(room, SUN);
    const dio_frame *frame = studio_draw(room, &(dio_capture_options){.ids = true});
    double sunlight = 3 / hypot(1.5, 1) / M_PI;
    assert_near(studio_color(room, 32, 32)[3], 255 * sunlight / (sunlight + 0.5), 1);
    assert_color(studio_color(room, 32, 32), 0, 0, 0, 0);
    assert_int_equal(studio_color(room, 5, 5)[3], 0);
    assert_int_equal(((const uint32_t *)frame->ids.pixels)[32 * STUDIO_SIDE + 32], 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_suns_shadow_falls_along_its_direction_in_any_number_of_cascades),
        cmocka_unit_test(a_lamps_shadow_grows_with_distance),
        cmocka_unit_test(a_kept_shadow_follows_its_caster),
        cmocka_unit_test(light_passes_through_a_masks_holes_as_they_change),
        cmocka_unit_test(a_smooth_ball_does_not_shadow_itself),
        cmocka_unit_test(a_catcher_shows_only_shadow),
    };
    return RUN_ON_BOTH_RASTERISERS(tests);
}
