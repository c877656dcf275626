#include "support/studio.h"

#include <math.h>
#include <string.h>

enum {
    PIXELS = STUDIO_SIDE * STUDIO_SIDE
};

static const dio_material_data GREY = {.base_color = {0.5f, 0.5f, 0.5f, 1}, .specular = DIO_ZERO};
static const dio_material_data BLACK = {.base_color = {0, 0, 0, 1}, .specular = DIO_ZERO};
static const dio_capture_options LIVE = {.light = true, .real_time = true};

typedef float greens[PIXELS];

static void draw(studio *room, dio_effects effects, dio_capture_options options, greens light) {
    effects.tone_map = DIO_TONE_MAP_CLAMP;
    dio_set_effects(room->batch, &effects);
    options.light = options.no_denoise = true;
    const dio_frame *frame = studio_draw(room, &options);
    for (uint32_t i = 0; i < PIXELS; i++) {
        light[i] = floats_at(&frame->light, i % STUDIO_SIDE, i / STUDIO_SIDE)[1];
    }
}

static void draw_reference(studio *room, greens light) {
    draw(room, (dio_effects){.path_trace = true}, (dio_capture_options){.samples = 128}, light);
}

static double mean_of(const greens light) {
    double sum = 0;
    for (int i = 0; i < PIXELS; i++) {
        sum += light[i];
    }
    return sum / PIXELS;
}

static double squared_error(const greens a, const greens b) {
    double sum = 0;
    for (int i = 0; i < PIXELS; i++) {
        sum += pow(a[i] - b[i], 2);
    }
    return sum / PIXELS;
}

// A floor, seen from below whatever hangs over it.
static studio *begin_under_the_ceiling(void **state) {
    studio *room = studio_begin(state);
    studio_need_rays(room);
    dio_set_camera(room->batch, &(dio_camera){.position = {0, 0, 0.1},
                                              .projection = DIO_PROJECTION_ORTHOGRAPHIC});
    studio_add(room, room->quad, &GREY, (dio_instance){.scale = {2, 2, 1}});
    return room;
}

static void a_wide_suns_shadow_has_the_penumbra_of_its_disc(void **state) {
    studio *room = begin_under_the_ceiling(state);
    studio_add(room, room->quad, &BLACK,
               (dio_instance){.position = {-9, 0, 2}, .scale = {9, 9, 1}});
    studio_add_light(room, (dio_light){.intensity = 2 * (float)M_PI, .radius = 0.25f});
    greens light;
    draw(room, (dio_effects){.rt_shadows = true}, (dio_capture_options){.samples = 32}, light);
    for (int x = 0; x < STUDIO_SIDE; x++) {
        double across = fmin(fmax(((x + 0.5) / 32 - 1) / 0.5, -1), 1);
        double column = 0;
        for (int y = 0; y < STUDIO_SIDE; y++) {
            column += light[y * STUDIO_SIDE + x] / STUDIO_SIDE;
        }
        assert_near(column, 0.5 + (across * sqrt(1 - across * across) + asin(across)) / M_PI, 0.03);
    }
}

static void resampled_light_from_hundreds_of_lamps_converges_to_the_path_tracers(void **state) {
    studio *room = begin_under_the_ceiling(state);
    uint64_t seed = 4;
    for (int i = 0; i < 200; i++) {
        studio_add_light(room, (dio_light){.kind = DIO_LIGHT_KIND_POINT,
                                           .position = {random_between(&seed, -2, 2),
                                                        random_between(&seed, -2, 2), 1},
                                           .intensity = random_between(&seed, 0.02f, 0.3f),
                                           .range = i % 2 ? 2 : 0});
    }
    for (int i = 0; i < 3; i++) {
        studio_add(room, room->ball, &BLACK,
                   (dio_instance){.position = {0.7 * (i - 1), 0.5 * (i % 2), 0.5},
                                  .scale = {0.3f, 0.3f, 0.3f}});
    }
    greens reference;
    greens resampled;
    greens unshadowed;
    draw_reference(room, reference);
    draw(room, (dio_effects){.rt_shadows = true}, (dio_capture_options){.samples = 16}, resampled);
    draw(room, (dio_effects){0}, LIVE, unshadowed);
    assert_true(mean_of(unshadowed) > 1.15 * mean_of(reference));
    assert_near(mean_of(resampled) / mean_of(reference), 1, 0.02);
}

static void occlusion_and_bounce_light_match_the_path_tracer(void **state) {
    studio *room = begin_under_the_ceiling(state);
    dio_set_environment(room->batch, &(dio_environment){.surroundings = DIO_SURROUNDINGS_STUDIO});
    dio_material_data glowing = GREY;
    glowing.emissive[1] = 0.2f;
    studio_add(room, room->ball, &glowing, (dio_instance){.position = {0, 0.3, 1.2}});
    greens reference;
    greens traced;
    draw_reference(room, reference);
    draw(room, (dio_effects){.gi = true}, (dio_capture_options){.samples = 16}, traced);
    assert_near(mean_of(traced) / mean_of(reference), 1, 0.04);
    assert_near(sqrt(squared_error(traced, reference)) / mean_of(reference), 0, 0.08);
}

static void a_mirror_shows_what_is_behind_the_camera(void **state) {
    studio *room = studio_begin(state);
    studio_need_rays(room);
    studio_add(room, room->quad, &(dio_material_data){.metallic = 1, .roughness = DIO_ZERO},
               (dio_instance){0});
    studio_add(room, room->quad, &(dio_material_data){.unlit = true, .base_color = {0, 0.7f, 0, 1}},
               (dio_instance){.position = {1, 0, 11}});
    greens light;
    draw(room, (dio_effects){.rt_reflections = true}, (dio_capture_options){.samples = 4}, light);
    assert_near(light[30 * STUDIO_SIDE + 50], 0.7, 0.01);
    assert_near(light[30 * STUDIO_SIDE + 14], 0, 0.01);
}

// A square crosses under a wide sun, and ends with its soft shadow over the middle.
static void cross_the_floor(studio *room, dio_key square, dio_effects effects, greens light) {
    for (int frame = -12; frame <= 0; frame++) {
        dio_move(room->batch, square,
                 &(dio_transform){{0.01 * frame, 0, 2}, .scale = {0.5f, 0.5f, 1}});
        draw(room, effects, LIVE, light);
    }
}

static void the_denoiser_gains_ten_decibels_on_a_moving_shadow(void **state) {
    studio *room = begin_under_the_ceiling(state);
    dio_key square = studio_add(room, room->quad, &BLACK, (dio_instance){0});
    studio_add_light(room, (dio_light){.intensity = 2 * (float)M_PI, .radius = 0.2f});
    greens denoised;
    greens raw;
    greens reference;
    cross_the_floor(room, square, (dio_effects){.rt_shadows = true}, denoised);
    draw(room, (dio_effects){.rt_shadows = true, .debug = DIO_DEBUG_VIEW_RAW_SIGNAL}, LIVE, raw);
    for (uint32_t i = 0; i < PIXELS; i++) {
        raw[i] = studio_color(room, i % STUDIO_SIDE, i / STUDIO_SIDE)[1] ? 1 : 0;
    }
    draw_reference(room, reference);
    double gain = 10 * log10(squared_error(raw, reference) / squared_error(denoised, reference));
    print_message("the denoiser gains %.1f dB\n", gain);
    assert_true(gain >= 10);
}

static void a_shadow_that_jumps_leaves_no_trail(void **state) {
    studio *room = begin_under_the_ceiling(state);
    dio_key square = studio_add(room, room->quad, &BLACK, (dio_instance){0});
    studio_add_light(room, (dio_light){.intensity = 2 * (float)M_PI});
    greens light;
    cross_the_floor(room, square, (dio_effects){.rt_shadows = true}, light);
    assert_near(light[32 * STUDIO_SIDE + 32], 0, 1e-3);
    dio_move(room->batch, square, &(dio_transform){{5, 0, 2}});
    draw(room, (dio_effects){.rt_shadows = true}, LIVE, light);
    for (int i = 0; i < PIXELS; i++) {
        assert_near(light[i], 1, 2e-3);
    }
}

static void history_is_rejected_where_another_surface_was(void **state) {
    studio *room = studio_begin(state);
    studio_need_rays(room);
    studio_add(room, room->quad, &GREY, (dio_instance){0});
    dio_key cover = studio_add(room, room->quad, &GREY, (dio_instance){.position = {1, 0, 1}});
    studio_add_light(room, (dio_light){0});
    const dio_effects effects = {.rt_shadows = true, .debug = DIO_DEBUG_VIEW_REJECTION};
    greens light;
    draw(room, effects, LIVE, light);
    dio_move(room->batch, cover, &(dio_transform){{1.5, 0, 1}});
    draw(room, effects, LIVE, light);
    assert_color(studio_color(room, 40, 30), 255, 0, 0, 0);
    assert_near(studio_color(room, 20, 30)[0], level_of(0.02), 1);
    assert_near(studio_color(room, 56, 30)[0], level_of(0.02), 1);
}

static void a_still_owes_nothing_to_the_frames_before_it(void **state) {
    studio *room = begin_under_the_ceiling(state);
    dio_key square = studio_add(room, room->quad, &BLACK,
                                (dio_instance){.position = {0, 0, 2}, .scale = {0.5f, 0.5f, 1}});
    studio_add_light(room, (dio_light){.radius = 0.2f});
    const dio_effects effects = {.rt_shadows = true};
    greens first;
    greens second;
    draw(room, effects, (dio_capture_options){.samples = 2}, first);
    cross_the_floor(room, square, effects, second);
    draw(room, effects, (dio_capture_options){.samples = 2}, second);
    assert_memory_equal(first, second, sizeof first);
}

static void without_rays_shadow_maps_stand_in(void **state) {
    (void)state;
    dio_error error;
    studio own = {dio_open(&(dio_options){.rays = DIO_RAYS_NONE}, &error)};
    assert_ok(own.target, error);
    dio_capabilities capabilities;
    dio_get_capabilities(own.target, &capabilities);
    assert_int_equal(capabilities.rays, DIO_RAYS_NONE);
    studio *room = studio_begin(&(void *){&own});
    studio_add(room, room->quad, &GREY, (dio_instance){0});
    studio_add(room, room->quad, &GREY, (dio_instance){.position = {-3, 0, 2}});
    studio_add_light(room, (dio_light){.direction = {1, 0, -1}});
    greens light;
    draw(room, (dio_effects){.rt_shadows = true}, LIVE, light);
    assert_near(light[30 * STUDIO_SIDE + 14], 0, 0);
    assert_near(light[30 * STUDIO_SIDE + 50], 0.5 / M_PI / sqrt(2), 1e-3);
    studio_empty(room);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_wide_suns_shadow_has_the_penumbra_of_its_disc),
        cmocka_unit_test(resampled_light_from_hundreds_of_lamps_converges_to_the_path_tracers),
        cmocka_unit_test(occlusion_and_bounce_light_match_the_path_tracer),
        cmocka_unit_test(a_mirror_shows_what_is_behind_the_camera),
        cmocka_unit_test(the_denoiser_gains_ten_decibels_on_a_moving_shadow),
        cmocka_unit_test(a_shadow_that_jumps_leaves_no_trail),
        cmocka_unit_test(history_is_rejected_where_another_surface_was),
        cmocka_unit_test(a_still_owes_nothing_to_the_frames_before_it),
        cmocka_unit_test(without_rays_shadow_maps_stand_in),
    };
    return cmocka_run_group_tests(tests, studio_open_on_host, studio_close);
}
