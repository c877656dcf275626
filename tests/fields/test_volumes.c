#include "support/studio.h"

#include <math.h>
#include <string.h>

enum {
    SIDE = 16,
    CELLS = SIDE * SIDE * SIDE
};

// It fills the picture, from z = -1 to 1.
static dio_volume_data even_box(float density) {
    static float densities[CELLS];
    for (size_t i = 0; i < CELLS; i++) {
        densities[i] = density;
    }
    return (dio_volume_data){{SIDE, SIDE, SIDE}, CELLS, densities};
}

static dio_key show(studio *room, const dio_volume_data *volume, dio_instance instance) {
    instance.volume = dio_add_volume(room->batch, volume);
    dio_set_instance(room->batch, ++room->last_key, &instance);
    return room->last_key;
}

static void add_pane(studio *room, double z, float grey, float alpha) {
    dio_material_data pane = {.unlit = true,
                              .blend = alpha < 1 ? DIO_BLEND_OVER : DIO_BLEND_OPAQUE,
                              .base_color = {grey, grey, grey, alpha}};
    studio_add(room, room->quad, &pane, (dio_instance){.position = {0, 0, z}});
}

static void assert_light(studio *room, double red, double green, double blue) {
    studio_draw(room, NULL);
    assert_color(studio_color(room, 32, 32), level_of(red), level_of(green), level_of(blue), 1.5);
}

static void assert_grey(studio *room, double light) {
    assert_light(room, light, light, light);
}

static void a_uniform_volume_follows_beers_law(void **state) {
    for (int depth = 1; depth <= 3; depth++) {
        studio *room = studio_begin(state);
        dio_volume_data smoke = even_box(0.5f);
        smoke.extinction = 0.8f;
        add_pane(room, -5, 1, 1);
        show(room, &smoke, (dio_instance){.scale = {1, 1, (float)depth}});
        assert_grey(room, exp(-0.5 * 0.8 * 2 * depth));
    }
}

static void an_eye_inside_sees_what_is_ahead_of_it(void **state) {
    studio *room = studio_begin(state);
    dio_set_environment(room->batch, &(dio_environment){.background_color = {1, 1, 1}});
    dio_set_camera(room->batch, &(dio_camera){.position = {0, 0, 0.5}, .fov = 0.8f});
    show(room, &(dio_volume_data){{1, 1, 1}, 1, (float[]){1}}, (dio_instance){0});
    assert_grey(room, exp(-1.5));
    double slant = hypot(1, 31.5 / 32 * tan(0.4));
    assert_near(studio_color(room, 0, 32)[0], level_of(exp(-1.5 * slant)), 1.5);
}

static void densities_run_along_x_then_y(void **state) {
    studio *room = studio_begin(state);
    add_pane(room, -5, 1, 1);
    show(room, &(dio_volume_data){{2, 2, 1}, 4, (float[]){0, 0.25f, 0.5f, 1}}, (dio_instance){0});
    studio_draw(room, NULL);
    assert_near(studio_color(room, 4, 60)[0], 255, 1);
    assert_near(studio_color(room, 60, 60)[0], level_of(exp(-0.5)), 1);
    assert_near(studio_color(room, 4, 4)[0], level_of(exp(-1)), 1);
}

static void a_mesh_inside_cuts_it(void **state) {
    studio *room = studio_begin(state);
    dio_volume_data smoke = even_box(1);
    add_pane(room, 0.37, 1, 1);
    show(room, &smoke, (dio_instance){0});
    assert_grey(room, exp(-0.63));
    add_pane(room, 1.5, 1, 1);
    assert_grey(room, 1);
}

static void panes_inside_take_their_turns(void **state) {
    studio *room = studio_begin(state);
    dio_volume_data smoke = even_box(0.5f);
    add_pane(room, -5, 1, 1);
    add_pane(room, -0.5, 1, 0.5f);
    add_pane(room, 0.5, 0.2f, 0.25f);
    show(room, &smoke, (dio_instance){0});
    double behind = (0.5 + 0.5 * exp(-0.25)) * exp(-0.5);
    assert_grey(room, (0.25 * 0.2 + 0.75 * behind) * exp(-0.25));
}

static void a_splat_in_front_covers_it(void **state) {
    studio *room = studio_begin(state);
    dio_volume_data smoke = even_box(0.5f);
    add_pane(room, -5, 1, 1);
    show(room, &smoke, (dio_instance){0});
    dio_splat_data sheet = {1, (float[]){0, 0, 3}, (float[]){0.1f, 0.1f, 0.01f},
                            .colors = (float[]){1, 0, 0, 1}};
    dio_set_instance(
        room->batch, ++room->last_key,
        &(dio_instance){.splats = dio_add_splats(room->batch, &sheet), .splat_cutoff = 0.5f});
    assert_light(room, 1, 0, 0);
    assert_near(studio_color(room, 4, 4)[1], level_of(exp(-1)), 1);
}

static void emission_follows_the_ramp_and_is_dimmed_on_its_way(void **state) {
    studio *room = studio_begin(state);
    dio_volume_data fire = even_box(0.25f);
    fire.emission = 1.5f;
    fire.extinction = DIO_ZERO;
    fire.ramp = (dio_ramp){2, (float[]){1, 0, 0, 0, 0, 1}};
    dio_key key = show(room, &fire, (dio_instance){0});
    assert_light(room, 0.75 * 0.75, 0, 0.75 * 0.25);

    dio_remove(room->batch, key);
    fire.extinction = 4;
    show(room, &fire, (dio_instance){0});
    double light = 1.5 / 4 * (1 - exp(-2));
    assert_light(room, light * 0.75, 0, light * 0.25);
}

static void the_sunlit_side_is_brighter(void **state) {
    studio *room = studio_begin(state);
    dio_volume_data cloud = even_box(1);
    show(room, &cloud, (dio_instance){0});
    dio_key sun = studio_add_light(room, (dio_light){.direction = {1, 0, 0}, .intensity = 2});
    studio_draw(room, NULL);
    for (uint32_t column = 4; column < STUDIO_SIDE; column += 11) {
        double reaching = 2 * exp(-2 * (column + 0.5) / STUDIO_SIDE);
        double light = reaching / (4 * M_PI * (1 - 0.8)) * (1 - exp(-2));
        assert_near(studio_color(room, column, 32)[0], level_of(light), 1.5);
    }
    dio_set_light(room->batch, sun, &(dio_light){.direction = {-1, -1, 0}, .intensity = 2});
    studio_draw(room, NULL);
    assert_true(studio_color(room, 58, 6)[0] > studio_color(room, 6, 58)[0] + 80);
}

static void the_surroundings_light_it_in_its_own_colour(void **state) {
    studio *room = studio_begin(state);
    studio_set_even_light(room);
    add_pane(room, -5, 0, 1);
    dio_volume_data mist = even_box(0.01f);
    memcpy(mist.albedo, (float[]){1, 0.5f, 0}, sizeof mist.albedo);
    show(room, &mist, (dio_instance){0});
    assert_light(room, 1 - exp(-0.02), 0.5 * (1 - exp(-0.02)), 0);
}

static void fog_fades_it(void **state) {
    studio *room = studio_begin(state);
    dio_set_environment(room->batch,
                        &(dio_environment){.fog_density = 0.1f, .fog_color = {0, 0, 1}});
    dio_volume_data wall = even_box(100);
    show(room, &wall, (dio_instance){0});
    assert_light(room, 0, 0, 1 - exp(-0.9));
}

static void measurements_find_where_half_is_hidden(void **state) {
    studio *room = studio_begin(state);
    dio_volume_data smoke = even_box(1);
    add_pane(room, -5, 1, 1);
    dio_key key = show(room, &smoke, (dio_instance){.label = 7});
    dio_capture_options all = {.depth = true, .ids = true, .motion = true};
    studio_draw(room, &all);
    dio_move(room->batch, key, &(dio_transform){.position = {0.25, 0, 0}});
    const dio_frame *frame = studio_draw(room, &all);
    assert_near(floats_at(&frame->depth, 30, 30)[0], 9 + log(2), 1e-3);
    assert_near(floats_at(&frame->depth, 2, 30)[0], 15, 1e-3);
    assert_near(floats_at(&frame->motion, 30, 30)[0], 8, 1e-2);
    assert_int_equal(((const uint32_t *)frame->ids.pixels)[99], 7);
}

static void one_that_is_scaled_to_nothing_is_not_drawn(void **state) {
    studio *room = studio_begin(state);
    dio_volume_data smoke = even_box(1);
    add_pane(room, -5, 1, 1);
    show(room, &smoke, (dio_instance){.scale = {1, 0, 1}});
    assert_grey(room, 1);
}

static void paths_and_debug_views_show_it_too(void **state) {
    studio *room = studio_begin(state);
    studio_need_rays(room);
    dio_volume_data smoke = even_box(1);
    smoke.albedo[1] = 0.5f;
    add_pane(room, 0, 1, 1);
    show(room, &smoke, (dio_instance){0});
    dio_set_effects(room->batch, &(dio_effects){.path_trace = true});
    studio_draw(room, &(dio_capture_options){.samples = 1, .no_denoise = true});
    assert_near(studio_color(room, 32, 32)[0], level_of(exp(-1)), 1.5);
    dio_set_effects(room->batch, &(dio_effects){.debug = DIO_DEBUG_VIEW_ALBEDO});
    assert_light(room, 0, 0.5, 0);
}

static void bad_values_are_refused(void **state) {
    studio *room = studio_begin(state);
    const float one[] = {1};
    const struct {
        dio_volume_data volume;
        const char *named;
    } cases[] = {
        {{{2, 1, 1}, 1, one}, "count"},
        {{{1, 0, 1}, 1, one}, "resolution"},
        {{{1, 1, 1}, 1, NULL}, "densities"},
        {{{1, 1, 1}, 1, (float[]){-1}}, "densities"},
        {{{1, 1, 1}, 1, (float[]){NAN}}, "densities"},
        {{{1, 1, 1}, 1, one, .extinction = -1}, "extinction"},
        {{{1, 1, 1}, 1, one, .albedo = {2, 0, 0}}, "albedo"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        dio_batch *batch = dio_batch_new(room->target);
        dio_add_volume(batch, &cases[i].volume);
        dio_error error;
        assert_false(dio_submit(room->target, batch, &error));
        assert_non_null(strstr(error.message, cases[i].named));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_uniform_volume_follows_beers_law),
        cmocka_unit_test(an_eye_inside_sees_what_is_ahead_of_it),
        cmocka_unit_test(densities_run_along_x_then_y),
        cmocka_unit_test(a_mesh_inside_cuts_it),
        cmocka_unit_test(panes_inside_take_their_turns),
        cmocka_unit_test(a_splat_in_front_covers_it),
        cmocka_unit_test(emission_follows_the_ramp_and_is_dimmed_on_its_way),
        cmocka_unit_test(the_sunlit_side_is_brighter),
        cmocka_unit_test(the_surroundings_light_it_in_its_own_colour),
        cmocka_unit_test(fog_fades_it),
        cmocka_unit_test(measurements_find_where_half_is_hidden),
        cmocka_unit_test(one_that_is_scaled_to_nothing_is_not_drawn),
        cmocka_unit_test(paths_and_debug_views_show_it_too),
        cmocka_unit_test(bad_values_are_refused),
    };
    return RUN_ON_BOTH_RASTERISERS(tests);
}
