#include "support/studio.h"

#include <math.h>

static const dio_capture_options LIGHT = {.light = true};

// With no specular layer, a surface is exactly Lambertian.
static const dio_material_data LAMBERT = {.base_color = {0.5f, 0.5f, 0.5f, 1},
                                          .specular = DIO_ZERO};

// The world coordinate of a pixel's centre, for x; y has the other sign.
static double place_of(uint32_t pixel) {
    return (pixel + 0.5) * 2 / STUDIO_SIDE - 1;
}

static void a_white_matte_plane_under_a_sun_of_pi_lux_is_white(void **state) {
    studio *room = studio_begin(state);
    studio_add(room, room->quad, &(dio_material_data){.roughness = 1}, (dio_instance){0});
    studio_add_light(room, (dio_light){.intensity = (float)M_PI});
    assert_near(floats_at(&studio_draw(room, &LIGHT)->light, 20, 20)[1], 1, 0.005);
    assert_color(studio_color(room, 20, 20), 255, 255, 255, 0);
}

static void sunlight_follows_the_cosine_and_the_exposure(void **state) {
    studio *room = studio_begin(state);
    studio_add(room, room->quad, &LAMBERT, (dio_instance){0});
    studio_add_light(room, (dio_light){.intensity = 8, .direction = {0.8f, 0, -0.6f}});
    dio_set_effects(room->batch, &(dio_effects){.tone_map = DIO_TONE_MAP_CLAMP, .exposure = -1});
    double expected = 0.5 / M_PI * 8 * 0.6 / 2;
    assert_near(floats_at(&studio_draw(room, &LIGHT)->light, 9, 40)[0], expected, 1e-4);
    assert_near(studio_color(room, 9, 40)[0], level_of(expected), 0.6);
}

static void a_highlight_follows_the_ggx_formula(void **state) {
    studio *room = studio_begin(state);
    dio_material_data metal = {.metallic = 1, .roughness = 0.3f};
    studio_add(room, room->quad, &metal, (dio_instance){0});
    double angle = 0.2;
    studio_add_light(room, (dio_light){.direction = {(float)sin(angle), 0, (float)-cos(angle)}});
    double alpha2 = pow(0.3, 4);
    double distribution = alpha2 / (M_PI * pow(pow(cos(angle / 2), 2) * (alpha2 - 1) + 1, 2));
    double visibility = 0.5 / (cos(angle) + sqrt(pow(cos(angle), 2) * (1 - alpha2) + alpha2));
    double single = distribution * visibility * cos(angle);
    // Multiple scattering adds about one percent at this roughness.
    assert_near(floats_at(&studio_draw(room, &LIGHT)->light, 5, 5)[0] / single, 1.01, 0.01);
}

static double lamp_irradiance(const dio_light *lamp, double x, double y) {
    double dx = x - lamp->position[0];
    double dy = y - lamp->position[1];
    double height = lamp->position[2];
    double distance = sqrt(dx * dx + dy * dy + height * height);
    double window = lamp->range > 0 ? pow(fmax(1 - pow(distance / lamp->range, 4), 0), 2) : 1;
    double cone = 1;
    if (lamp->kind == DIO_LIGHT_KIND_SPOT) {
        double outer = cosf(lamp->outer_angle);
        cone = (height / distance - outer) / (cosf(lamp->inner_angle) - outer);
        cone = pow(fmin(fmax(cone, 0), 1), 2);
    }
    return lamp->intensity * window * cone * height / pow(distance, 3);
}

static void hundreds_of_lamps_add_up_wherever_they_reach(void **state) {
    studio *room = studio_begin(state);
    studio_add(room, room->quad, &LAMBERT, (dio_instance){.scale = {9, 9, 1}});
    dio_light lamps[300];
    uint64_t seed = 5;
    for (int i = 0; i < 300; i++) {
        lamps[i] = (dio_light){
            .kind = i % 3 ? DIO_LIGHT_KIND_POINT : DIO_LIGHT_KIND_SPOT,
            .position = {random_between(&seed, -4, 4), random_between(&seed, -4, 4),
                         random_between(&seed, 0.1f, 1)},
            .intensity = 0.1f,
            .range = i % 100 ? random_between(&seed, 0.3f, 1.5f) : 0,
            .inner_angle = 0.2f,
            .outer_angle = random_between(&seed, 0.3f, 1.5f),
        };
        studio_add_light(room, lamps[i]);
    }
    // Slanted, so that the floor spans many slices of depth.
    dio_camera camera = {.fov = 1};
    dio_camera_look_at(&camera, (double[]){0, -4, 1.5}, (double[]){0, 0, 0}, (double[]){0, 0, 1});
    dio_set_camera(room->batch, &camera);
    dio_error error;
    assert_ok(dio_resize(room->target, 160, 120, &error), error);
    const dio_frame *frame = studio_draw(room, &LIGHT);
    for (int round = 0; round < 300; round++) {
        uint32_t x = random_below(&seed, 160);
        uint32_t y = 45 + random_below(&seed, 75);
        dio_hit hit;
        assert_ok(dio_pick(room->target, x, y, &hit, &error), error);
        double expected = 0;
        for (int i = 0; i < 300; i++) {
            expected += 0.5 / M_PI * lamp_irradiance(&lamps[i], hit.position[0], hit.position[1]);
        }
        assert_near(floats_at(&frame->light, x, y)[0], expected, 1e-5 + 0.003 * expected);
    }
}

static void a_white_ball_vanishes_in_white_surroundings(void **state) {
    studio *room = studio_begin(state);
    studio_set_even_light(room);
    for (int i = 0; i < 16; i++) {
        int column = i % 4;
        int row = i / 4;
        dio_material_data white = {
            .roughness = 0.001f + (float)column * 0.333f,
            .metallic = (float)(row % 3) / 2,
            .clearcoat = row == 3 ? 1 : 0,
            .sheen_color = {row == 3, row == 3, row == 3},
            .sheen_roughness = 0.5f,
        };
        studio_add(room, room->ball, &white,
                   (dio_instance){.position = {0.5 * column - 0.75, 0.5 * row - 0.75},
                                  .scale = {0.24f, 0.24f, 0.24f}});
    }
    const dio_frame *frame = studio_draw(room, &LIGHT);
    for (uint32_t i = 0; i < STUDIO_SIDE * STUDIO_SIDE; i++) {
        assert_near(floats_at(&frame->light, i % STUDIO_SIDE, i / STUDIO_SIDE)[1], 1, 0.006);
    }
}

static void unlit_colours_and_the_background_are_exact_under_every_effect(void **state) {
    for (dio_tone_map curve = 0; curve <= DIO_TONE_MAP_CLAMP; curve++) {
        studio *room = studio_begin(state);
        dio_material_data unlit = {.unlit = true, .base_color = {0.2158605f, 1, 0.0343398f, 1}};
        studio_add(room, room->quad, &unlit, (dio_instance){.position = {1, 0, 0}});
        dio_set_environment(room->batch,
                            &(dio_environment){.background_color = {10 / 255.f, 0.4f, 0.8f}});
        dio_set_effects(
            room->batch,
            &(dio_effects){.tone_map = curve, .exposure = 3, .aa = true, .bloom = curve % 2});
        studio_draw(room, NULL);
        assert_color(studio_color(room, 50, 9), 128, 255, 52, 0);
        assert_color(studio_color(room, 9, 9), 10, 102, 204, 0);
    }
}

static void fog_follows_beers_law(void **state) {
    studio *room = studio_begin(state);
    dio_material_data glowing = {.base_color = {0, 0, 0, 1}, .emissive = {1, 0, 0}};
    studio_add(room, room->quad, &glowing, (dio_instance){0});
    dio_set_environment(room->batch,
                        &(dio_environment){.fog_density = 0.1f, .fog_color = {0, 1, 0}});
    const float *light = floats_at(&studio_draw(room, &LIGHT)->light, 30, 30);
    assert_color(light, exp(-1), 1 - exp(-1), 0, 1e-3);
}

static void a_normal_map_tilts_towards_increasing_u_and_decreasing_v(void **state) {
    for (int mirrored = 0; mirrored < 2; mirrored++) {
        studio *room = studio_begin(state);
        dio_material_data bumpy = {
            .normal_map.texture = studio_add_texture(room, 1, 1, (uint8_t[]){189, 209, 230, 255})};
        studio_add(room, room->quad, &bumpy, (dio_instance){.scale = {mirrored ? -1 : 1, 1, 1}});
        const dio_frame *frame = studio_draw(room, &(dio_capture_options){.normals = true});
        double length = sqrt(123 * 123 + 163 * 163 + 205 * 205);
        assert_color(floats_at(&frame->normals, 7, 9), (mirrored ? -123 : 123) / length,
                     163 / length, 205 / length, 2e-3);
    }
}

static void degenerate_input_gives_finite_light(void **state) {
    studio *room = studio_begin(state);
    dio_mesh_data slivers = {.vertex_count = 6,
                             .positions =
                                 (float[]){0, 0, 1, 0, 0, 1, 0, 0, 1, -1, 0, 1, 0, 0, 1, 1, 0, 1},
                             .normals = (float[18]){0}};
    studio_add(room, dio_add_mesh(room->batch, &slivers), &LAMBERT, (dio_instance){0});
    studio_add(room, room->ball, &LAMBERT, (dio_instance){.scale = {1, 1, DIO_ZERO}});
    studio_add(room, room->quad, &(dio_material_data){.roughness = DIO_ZERO}, (dio_instance){0});
    studio_add_light(room, (dio_light){.kind = DIO_LIGHT_KIND_POINT,
                                       .position = {place_of(3), -place_of(3), 0},
                                       .intensity = 1e30f});
    const dio_frame *frame = studio_draw(room, &LIGHT);
    for (uint32_t i = 0; i < 4 * STUDIO_SIDE * STUDIO_SIDE; i++) {
        assert_true(isfinite(((const float *)frame->light.pixels)[i]));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_white_matte_plane_under_a_sun_of_pi_lux_is_white),
        cmocka_unit_test(sunlight_follows_the_cosine_and_the_exposure),
        cmocka_unit_test(a_highlight_follows_the_ggx_formula),
        cmocka_unit_test(hundreds_of_lamps_add_up_wherever_they_reach),
        cmocka_unit_test(a_white_ball_vanishes_in_white_surroundings),
        cmocka_unit_test(unlit_colours_and_the_background_are_exact_under_every_effect),
        cmocka_unit_test(fog_follows_beers_law),
        cmocka_unit_test(a_normal_map_tilts_towards_increasing_u_and_decreasing_v),
        cmocka_unit_test(degenerate_input_gives_finite_light),
    };
    return RUN_ON_BOTH_RASTERISERS(tests);
}
