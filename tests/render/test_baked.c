// Baked light, skies and moving materials, against the formulas in docs/stream.md.
#include "support/studio.h"

#include <math.h>

#define GREY(level) level, level, level, 255

static dio_map nearest(studio *room, uint32_t width, uint32_t height, const uint8_t *texels) {
    return (dio_map){studio_add_texture(room, width, height, texels),
                     .filter = DIO_FILTER_NEAREST_UNMIPPED};
}

static dio_map plain(studio *room, uint8_t red, uint8_t green, uint8_t blue) {
    return nearest(room, 1, 1, (uint8_t[]){red, green, blue, 255});
}

static const uint8_t *draw_at(studio *room, double time, uint32_t x, uint32_t y) {
    dio_tick(room->batch, time);
    studio_draw(room, NULL);
    return studio_color(room, x, y);
}

static dio_mesh lightmapped_quad(studio *room) {
    const float corners[] = {0, 1, 1, 1, 1, 0, 0, 0};
    dio_mesh_data quad = {.vertex_count = 4,
                          .positions = (const float[]){-1, -1, 0, 1, -1, 0, 1, 1, 0, -1, 1, 0},
                          .uvs = corners,
                          .second_uvs = corners,
                          .index_count = 6,
                          .indices = (const uint32_t[]){0, 1, 2, 0, 2, 3}};
    return dio_add_mesh(room->batch, &quad);
}

static void lightmaps_are_added_by_style_and_multiply_the_display_colour(void **state) {
    studio *room = studio_begin(state);
    const dio_light_style styles[] = {{.color = {1, 0.5f, 0}}, {.pattern = "amz"}};
    dio_material_data wall = {.baked = true,
                              .base_color_map = plain(room, 200, 100, 60),
                              .emissive = {1, 1, 1},
                              .emissive_map = plain(room, 0, 0, 30),
                              .lightmap = studio_add_texture(
                                  room, 1, 3, (uint8_t[]){51, 51, 51, 0, 17, 34, 51, 1, GREY(20)}),
                              .lightmap_layers = 3,
                              .styles = dio_add_styles(room->batch, &(dio_styles_data){2, styles})};
    studio_add(room, lightmapped_quad(room), &wall, (dio_instance){0});
    const double letters[] = {0, 1, 25.0 / 12};
    for (int step = 0; step < 4; step++) {
        double letter = letters[step % 3];
        const uint8_t *pixel = draw_at(room, 0.1 * step + 0.05, 32, 32);
        // The middle is half a pixel from the centre of each layer's only texel.
        assert_color(pixel, 200 * 2 * (51 + 17 * letter + 20) / 255.0,
                     100 * 2 * (25.5 + 34 * letter + 20) / 255.0,
                     60 * 2 * (51 * letter + 20) / 255.0 + 30, 1.5);
    }
}

static void fixed_light_and_lamps_follow_the_palette_rule(void **state) {
    studio *room = studio_begin(state);
    dio_material_data skin = {.baked = true, .base_color_map = plain(room, 200, 200, 200)};
    studio_add(room, room->quad, &skin,
               (dio_instance){.fixed_light = {0.1f, 0.2f, 0.3f},
                              .fixed_sun = {0.5f, 0, 0},
                              .fixed_toward = {0, 4, 3}});
    studio_add_light(room,
                     (dio_light){DIO_LIGHT_KIND_POINT, {0, 1, 0}, 0.5f, {0, 0, 1}, .range = 2});
    studio_draw(room, NULL);
    for (uint32_t x = 2; x < STUDIO_SIDE; x += 10) {
        double across = (x + 0.5) / 32 - 1;
        double squared = 1 + across * across;
        double lamp = 0.5 / sqrt(squared) * (1 - squared / 4);
        assert_color(studio_color(room, x, 32), 200 * (0.1 + 0.5 * 0.6), 200 * (0.2 + lamp), 60, 1);
    }
}

static void a_light_table_picks_the_palettes_row_by_light_and_depth(void **state) {
    studio *room = studio_begin(state);
    dio_material_data wall = {
        .baked = true,
        .base_color_map = plain(room, 1, 0, 0),
        .light_table =
            studio_add_texture(room, 2, 2, (uint8_t[]){GREY(1), GREY(0), GREY(2), GREY(1)}),
        .light_table_depth = 24,
        .palette = studio_add_texture(
            room, 2, 3, (uint8_t[]){GREY(9), GREY(200), GREY(9), GREY(120), GREY(9), GREY(40)})};
    const double expected[2][2] = {{120, 200}, {40, 120}};
    for (int i = 0; i < 4; i++) {
        float light = i % 2 ? 0.75f : 0.25f;
        studio_add(room, room->quad, &wall,
                   (dio_instance){.position = {i % 2 - 0.5, i < 2 ? 0.5 : -0.5, i < 2 ? 0 : -4},
                                  .scale = {0.5f, 0.5f, 1},
                                  .fixed_light = {light, light, light}});
    }
    studio_draw(room, NULL);
    for (uint32_t i = 0; i < 4; i++) {
        uint32_t row = i / 2;
        assert_near(studio_color(room, 16 + i % 2 * 32, 16 + row * 32)[1], expected[row][i % 2], 0);
    }
}

static void frames_take_turns_by_their_durations(void **state) {
    studio *room = studio_begin(state);
    const dio_texture_frame frames[] = {{plain(room, 50, 0, 0).texture, .duration = 1},
                                        {plain(room, 150, 0, 0).texture, .duration = 2}};
    studio_add(room, room->quad,
               &(dio_material_data){.baked = true,
                                    .base_color_map.filter = DIO_FILTER_NEAREST,
                                    .frame_count = 2,
                                    .frames = frames},
               (dio_instance){0});
    const double times[] = {0.5, 1, 2.9, 3.1, -0.5};
    const double reds[] = {50, 150, 150, 50, 150};
    for (int i = 0; i < 5; i++) {
        assert_near(draw_at(room, times[i], 9, 9)[0], reds[i], 0);
    }
}

// Its red is its u, and its green its v.
static dio_map coordinates(studio *room) {
    static uint8_t texels[256][256][4];
    for (int i = 0; i < 256 * 256; i++) {
        uint8_t *texel = texels[i / 256][i % 256];
        texel[0] = (uint8_t)(i % 256);
        texel[1] = (uint8_t)(i / 256);
        texel[3] = 255;
    }
    return nearest(room, 256, 256, &texels[0][0][0]);
}

static void liquids_warp_and_scroll_and_chrome_follows_the_normal(void **state) {
    studio *room = studio_begin(state);
    dio_material_data liquid = {.baked = true,
                                .base_color_map = coordinates(room),
                                .warp = {0.1f, 0.05f},
                                .warp_waves = {3, 5},
                                .scroll = {0.125f, 0}};
    studio_add(room, room->quad, &liquid, (dio_instance){0});
    double u = 20.5 / 64;
    double v = 40.5 / 64;
    assert_color(draw_at(room, 2, 20, 40), 256 * (u + 0.1 * sin(5 * v + 2) + 0.25) - 0.5,
                 256 * (v + 0.05 * sin(3 * u + 2)) - 0.5, 0, 0.6);

    dio_material_data chrome = {
        .baked = true, .base_color_map = coordinates(room), .reflected_uvs = true};
    studio_add(room, room->ball, &chrome,
               (dio_instance){.position = {0, 0, 2}, .rotation = {1, 2, 3, 4}});
    assert_color(draw_at(room, 2, 20, 40), 256 * u - 0.5, 256 * v - 0.5, 0, 2);
}

static const uint8_t *look_along(studio *room, double x, double y, double z, const double *up) {
    dio_camera camera = {.fov = M_PI / 2};
    dio_camera_look_at(&camera, (double[3]){0}, (double[]){x, y, z}, up);
    dio_set_camera(room->batch, &camera);
    studio_draw(room, &(dio_capture_options){.depth = true, .ids = true});
    return studio_color(room, 16, 16);
}

static void a_sky_box_has_each_face_as_a_camera_sees_it_and_is_nothing_hit(void **state) {
    studio *room = studio_begin(state);
    uint8_t texels[6 * 4][4];
    for (int i = 0; i < 6 * 4; i++) {
        texels[i][0] = texels[i][1] = texels[i][2] = (uint8_t)(10 * i);
        texels[i][3] = 255;
    }
    dio_material_data sky = {.sky = DIO_SKY_BOX, .base_color_map = nearest(room, 2, 12, texels[0])};
    studio_add(room, room->quad, &sky, (dio_instance){.position = {0, 0, -0.5}, .label = 7});
    dio_set_environment(room->batch, &(dio_environment){.backdrop = DIO_BACKDROP_SKY});
    for (int face = 0; face < 6; face++) {
        double way[3] = {0};
        way[face / 2] = face % 2 ? -1 : 1;
        double up[3] = {0, face / 2 != 1, way[1]};
        assert_near(look_along(room, way[0], way[1], way[2], up)[0], 40 * face, 0);
        assert_near(studio_color(room, 48, 16)[0], 40 * face + 10, 0);
        assert_near(studio_color(room, 16, 48)[0], 40 * face + 20, 0);
    }
    assert_near(*floats_at(&room->frame.depth, 32, 32), 0, 0);
    assert_int_equal(((const uint32_t *)room->frame.ids.pixels)[32 * STUDIO_SIDE + 32], 0);
}

static void domes_and_panoramas_map_the_direction(void **state) {
    const double x = 16.5 / 32 - 1; // Of the pixel's ray, whose y is -x and whose z is -1.
    for (int is_dome = 0; is_dome < 2; is_dome++) {
        studio *room = studio_begin(state);
        dio_material_data sky = {.sky = is_dome ? DIO_SKY_LAYERS : DIO_SKY_PANORAMA,
                                 .base_color_map = coordinates(room)};
        studio_add(room, room->quad, &sky, (dio_instance){.position = {0, 0, -0.5}});
        double length = sqrt(x * x + 9 * x * x + 1);
        double u = is_dome ? 1 + x / length : atan2(1, x) / (2 * M_PI);
        double v = is_dome ? 1 - 1 / length : 1 + x;
        assert_color(look_along(room, 0, 0, -1, NULL), 256 * u - 0.5, 256 * v - 0.5, 0, 0.6);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(lightmaps_are_added_by_style_and_multiply_the_display_colour),
        cmocka_unit_test(fixed_light_and_lamps_follow_the_palette_rule),
        cmocka_unit_test(a_light_table_picks_the_palettes_row_by_light_and_depth),
        cmocka_unit_test(frames_take_turns_by_their_durations),
        cmocka_unit_test(liquids_warp_and_scroll_and_chrome_follows_the_normal),
        cmocka_unit_test(a_sky_box_has_each_face_as_a_camera_sees_it_and_is_nothing_hit),
        cmocka_unit_test(domes_and_panoramas_map_the_direction),
    };
    return RUN_ON_BOTH_RASTERISERS(tests);
}
