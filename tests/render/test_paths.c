#include "support/studio.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static const dio_effects PATHS = {.path_trace = true, .tone_map = DIO_TONE_MAP_CLAMP};
static const dio_material_data GREY = {.base_color = {0.5f, 0.5f, 0.5f, 1}, .specular = DIO_ZERO};
static const dio_environment WHITE = {.surroundings = DIO_SURROUNDINGS_GRADIENT,
                                      .zenith_color = {1, 1, 1},
                                      .horizon_color = {1, 1, 1},
                                      .ground_color = {1, 1, 1},
                                      .backdrop = DIO_BACKDROP_SURROUNDINGS};

static studio *begin(void **state) {
    studio *room = studio_begin(state);
    studio_need_rays(room);
    dio_set_effects(room->batch, &PATHS);
    return room;
}

static const dio_frame *trace(studio *room, uint32_t samples) {
    return studio_draw(
        room, &(dio_capture_options){.light = true, .samples = samples, .no_denoise = true});
}

// Of the green light in a square of pixels.
static double mean_light(const dio_frame *frame, uint32_t left, uint32_t top, uint32_t side) {
    double sum = 0;
    for (uint32_t i = 0; i < side * side; i++) {
        sum += floats_at(&frame->light, left + i % side, top + i / side)[1];
    }
    return sum / (side * side);
}

static void white_balls_vanish_in_a_white_furnace(void **state) {
    studio *room = begin(state);
    dio_set_environment(room->batch, &WHITE);
    const dio_material_data whites[] = {{.roughness = 1},
                                        {.roughness = 0.2f},
                                        {.metallic = 1, .roughness = 1},
                                        {.metallic = 1, .roughness = DIO_ZERO},
                                        {.metallic = 0.5f},
                                        {.clearcoat = 1},
                                        {.sheen_color = {1, 1, 1}, .sheen_roughness = 0.5f},
                                        {.transmission = 1, .roughness = 0.1f, .thickness = 1},
                                        {.transmission = 1, .roughness = 0.3f}};
    for (int i = 0; i < 9; i++) {
        int row = i / 3;
        studio_add(room, room->ball, &whites[i],
                   (dio_instance){.position = {0.625 * (i % 3 - 1), 0.625 * (1 - row)},
                                  .scale = {0.3f, 0.3f, 0.3f}});
    }
    const dio_frame *frame = trace(room, 32);
    for (uint32_t i = 0; i < 9; i++) {
        assert_near(mean_light(frame, 5 + 20 * (i % 3), 5 + 20 * (i / 3), 14), 1, 0.015);
    }
}

static void a_ball_hides_its_form_factor_of_the_surroundings(void **state) {
    studio *room = begin(state);
    dio_set_environment(room->batch, &WHITE);
    dio_set_camera(room->batch, &(dio_camera){.position = {0, 0, 0.5},
                                              .projection = DIO_PROJECTION_ORTHOGRAPHIC,
                                              .height = 0.01f});
    studio_add(room, room->quad, &GREY, (dio_instance){0});
    dio_material_data black = {.base_color = {0, 0, 0, 1}, .specular = DIO_ZERO};
    studio_add(room, room->ball, &black, (dio_instance){.position = {0, 0, 2}});
    assert_near(mean_light(trace(room, 8), 0, 0, STUDIO_SIDE), 0.5 * (1 - 1.0 / 4), 0.003);
}

// Inside a ball that gives off 1 and returns half, the light is 1 + 1/2 + 1/4 + ...
static void light_bounces_to_its_sum_inside_a_glowing_ball(void **state) {
    studio *room = begin(state);
    dio_material_data glowing = GREY;
    glowing.emissive[1] = 1;
    glowing.two_sided = true;
    studio_add(room, room->ball, &glowing, (dio_instance){.scale = {20, 20, 20}});
    assert_near(mean_light(trace(room, 4), 0, 0, STUDIO_SIDE), 2, 0.02);
}

static void many_lamps_and_a_sun_converge_to_the_rasterised_light(void **state) {
    studio *room = begin(state);
    studio_add(room, room->quad, &(dio_material_data){.roughness = 0.4f}, (dio_instance){0});
    studio_add_light(room, (dio_light){.direction = {1, 0, -1}});
    uint64_t seed = 8;
    for (int i = 0; i < 50; i++) {
        studio_add_light(room, (dio_light){.kind = DIO_LIGHT_KIND_POINT,
                                           .position = {random_between(&seed, -2, 2),
                                                        random_between(&seed, -2, 2), 0.6},
                                           .intensity = 0.2f});
    }
    double traced = mean_light(trace(room, 16), 8, 8, 48);
    dio_set_effects(room->batch, &(dio_effects){0});
    assert_near(traced / mean_light(trace(room, 1), 8, 8, 48), 1, 0.01);
}

static void a_layer_that_is_put_under_the_same_view_shows_through(void **state) {
    studio *room = begin(state);
    studio_add(room, room->ball, &GREY, (dio_instance){.scale = {0.5f, 0.5f, 0.5f}});
    trace(room, 1);
    assert_color(studio_color(room, 2, 2), 0, 0, 0, 0);
    const dio_layer blue = {.under = true, .tint = {0, 0, 1, 1}};
    dio_set_layers(room->batch, ++room->last_key, &(dio_layer_list){.count = 1, .layers = &blue});
    trace(room, 1);
    assert_color(studio_color(room, 2, 2), 0, 0, 255, 0);
}

static void more_samples_go_on_from_the_last_and_give_the_same_picture(void **state) {
    studio *room = begin(state);
    dio_set_environment(room->batch, &(dio_environment){.surroundings = DIO_SURROUNDINGS_STUDIO});
    studio_add(room, room->ball, &GREY, (dio_instance){0});
    studio_add(room, room->quad, &GREY, (dio_instance){0});
    uint8_t at_once[4 * STUDIO_SIDE * STUDIO_SIDE];
    memcpy(at_once, trace(room, 5)->color.pixels, sizeof at_once);
    assert_memory_not_equal(trace(room, 2)->color.pixels, at_once, sizeof at_once);
    dio_error error;
    for (int i = 0; i < 3; i++) {
        dio_frame_free(&room->frame);
        assert_ok(dio_capture(room->target, &(dio_capture_options){.real_time = true}, &room->frame,
                              &error),
                  error);
    }
    assert_memory_equal(room->frame.color.pixels, at_once, sizeof at_once);
}

// A masked square and a morphed one over a floor, in the sun. Their shadows fall on the middle row.
static void draw_holes_and_poses(dio_rays rays, uint8_t rows[2][STUDIO_SIDE]) {
    dio_error error;
    studio own = {dio_open(&(dio_options){.rays = rays}, &error)};
    if (!own.target && error.code == DIO_UNSUPPORTED) {
        print_message("skipped: %s\n", error.message);
        skip();
    }
    assert_ok(own.target, error);
    void *state = &own;
    studio *room = begin(&state);
    studio_add(room, room->quad, &GREY, (dio_instance){0});
    studio_add_light(room,
                     (dio_light){.direction = {0, 2, -1}, .intensity = 9, .radius = DIO_ZERO});
    dio_material_data masked = {
        .blend = DIO_BLEND_MASK,
        .base_color_map = {studio_add_texture(room, 2, 1, (uint8_t[]){9, 9, 9, 255, 9, 9, 9, 0}),
                           .filter = DIO_FILTER_NEAREST}};
    studio_add(room, room->quad, &masked,
               (dio_instance){.position = {-0.5, -2, 1}, .scale = {0.25f, 0.25f, 1}});
    dio_morph_target right = {3, (float[]){1, 0, 0, 1, 0, 0, 1, 0, 0}};
    dio_mesh_data wedge = {3, (float[]){0, -1, 0, 0.5f, -1, 0, 0, 1, 0}, .morph_count = 1,
                           .morphs = &right};
    dio_instance posed = {dio_add_mesh(room->batch, &wedge), .position = {0, -2.5, 1.25},
                          .morph_count = 1};
    for (int pose = 0; pose < 2; pose++) {
        posed.morph_weights = (float[]){pose ? 0.5f : 0.25f};
        dio_set_instance(room->batch, 99, &posed);
        trace(room, 1);
        for (uint32_t x = 0; x < STUDIO_SIDE; x++) {
            rows[pose][x] = studio_color(room, x, 32)[0];
        }
    }
    studio_empty(room);
}

static void assert_cuts_and_refits(dio_rays rays) {
    uint8_t rows[2][STUDIO_SIDE];
    draw_holes_and_poses(rays, rows);
    for (uint32_t i = 0; i < 2 * STUDIO_SIDE; i++) {
        uint32_t x = i % STUDIO_SIDE;
        uint32_t wedge = i < STUDIO_SIDE ? 40 : 48;
        bool is_dark = (x >= 8 && x < 16) || (x >= wedge && x < wedge + 8);
        if (x != wedge + 8) {
            uint8_t level = rows[i / STUDIO_SIDE][x];
            assert_near(level, is_dark ? 0 : level_of(4.5 / M_PI / sqrt(5)), 1);
        }
    }
}

static void embree_is_cut_by_masks_and_follows_poses(void **state) {
    (void)state;
    assert_cuts_and_refits(DIO_RAYS_EMBREE);
}

static void ray_queries_are_cut_by_masks_and_follow_poses(void **state) {
    (void)state;
    assert_cuts_and_refits(DIO_RAYS_QUERY);
}

static void a_ray_pipeline_is_cut_by_masks_and_follows_poses(void **state) {
    (void)state;
    assert_cuts_and_refits(DIO_RAYS_PIPELINE);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(white_balls_vanish_in_a_white_furnace),
        cmocka_unit_test(a_ball_hides_its_form_factor_of_the_surroundings),
        cmocka_unit_test(light_bounces_to_its_sum_inside_a_glowing_ball),
        cmocka_unit_test(many_lamps_and_a_sun_converge_to_the_rasterised_light),
        cmocka_unit_test(a_layer_that_is_put_under_the_same_view_shows_through),
        cmocka_unit_test(more_samples_go_on_from_the_last_and_give_the_same_picture),
        cmocka_unit_test(embree_is_cut_by_masks_and_follows_poses),
        cmocka_unit_test(ray_queries_are_cut_by_masks_and_follow_poses),
        cmocka_unit_test(a_ray_pipeline_is_cut_by_masks_and_follows_poses),
    };
    return cmocka_run_group_tests(tests, studio_open_on_host, studio_close);
}
