#include "support/studio.h"

#include <math.h>

#include "stream/batch.h"

static const double PIXEL = 2.0 / STUDIO_SIDE;

// A splat so wide that its alpha is the same all over the picture.
static dio_instance sheet(studio *room, float z, float red, float green, float blue, float alpha) {
    dio_splat_data one = {1, (float[]){0, 0, z}, (float[]){300, 300, 0.01f},
                          .colors = (float[]){red, green, blue, alpha}};
    return (dio_instance){.splats = dio_add_splats(room->batch, &one)};
}

static dio_key show(studio *room, dio_instance instance) {
    dio_set_instance(room->batch, ++room->last_key, &instance);
    return room->last_key;
}

static void show_splats(studio *room, const dio_splat_data *splats) {
    show(room, (dio_instance){.splats = dio_add_splats(room->batch, splats)});
}

static void add_pane(studio *room, double z, float red, float green, float blue, float alpha) {
    dio_material_data pane = {.unlit = true,
                              .blend = alpha < 1 ? DIO_BLEND_OVER : DIO_BLEND_OPAQUE,
                              .base_color = {red, green, blue, alpha}};
    studio_add(room, room->quad, &pane, (dio_instance){.position = {0, 0, z}});
}

static void a_turned_splat_follows_the_gaussian(void **state) {
    studio *room = studio_begin(state);
    const double turn = 0.5;
    show_splats(room, &(dio_splat_data){1, (float[]){0.1f, -0.2f, 0}, (float[]){0.4f, 0.2f, 0.1f},
                                        (float[]){0, 0, (float)sin(turn / 2), (float)cos(turn / 2)},
                                        (float[]){1, 0.5f, 0.25f, 0.8f}});
    studio_draw(room, NULL);
    for (uint32_t row = 0; row < STUDIO_SIDE; row++) {
        for (uint32_t column = 0; column < STUDIO_SIDE; column++) {
            double x = (column + 0.5) * PIXEL - 1 - 0.1;
            double y = 1 - (row + 0.5) * PIXEL + 0.2;
            double along = (x * cos(turn) + y * sin(turn)) / 0.4;
            double across = (y * cos(turn) - x * sin(turn)) / 0.2;
            double level = 255 * 0.8 * exp(-(along * along + across * across) / 2);
            assert_color(studio_color(room, column, row), level, level / 2, level / 4, 1.3);
        }
    }
}

static double red_in_all(const studio *room) {
    double sum = 0;
    for (uint32_t i = 0; i < STUDIO_SIDE * STUDIO_SIDE; i++) {
        const uint8_t *pixel = studio_color(room, i % STUDIO_SIDE, i / STUDIO_SIDE);
        sum += pixel[0] / 255.0;
    }
    return sum;
}

static void a_splat_covers_its_own_area_however_small_it_looks(void **state) {
    const double focal = STUDIO_SIDE / 2.0 / tan(0.4);
    for (int distance = 2; distance < 40; distance *= 4) {
        studio *room = studio_begin(state);
        dio_set_camera(room->batch, &(dio_camera){.position = {0, 0, distance}, .fov = 0.8f});
        show_splats(room, &(dio_splat_data){1, (float[3]){0}, (float[]){0.1f, 0.1f, 0.1f},
                                            .colors = (float[]){1, 1, 1, 1}});
        studio_draw(room, NULL);
        double area = 2 * M_PI * pow(0.1 * focal / distance, 2);
        assert_near(red_in_all(room), area, 0.1 * area);
    }
}

static void many_splats_are_blended_from_the_nearest(void **state) {
    enum {
        COUNT = 600
    };
    static float positions[COUNT][3];
    static float scales[COUNT][3];
    static float colors[COUNT][4];
    studio *room = studio_begin(state);
    double expected = 0;
    for (int rank = 0; rank < COUNT; rank++) {
        int index = rank * 77 % COUNT;
        positions[index][2] = 0.01f * (float)rank;
        scales[index][0] = scales[index][1] = 300;
        colors[index][0] = (float)(rank % 7 < 3);
        colors[index][3] = 0.3f;
        expected = 0.7 * expected + 0.3 * colors[index][0];
    }
    show_splats(room, &(dio_splat_data){COUNT, *positions, *scales, .colors = *colors});
    studio_draw(room, NULL);
    assert_color(studio_color(room, 5, 60), 255 * expected, 0, 0, 1);
}

static void harmonics_follow_the_direction_of_view(void **state) {
    const double x = -2 / 7.0;
    const double y = -3 / 7.0;
    const double z = -6 / 7.0;
    // Y(1, -1), Y(2, 1) and Y(3, 2), one in each channel.
    const double expected[] = {-sqrt(3 / (4 * M_PI)) * y, -sqrt(15 / (4 * M_PI)) * x * z,
                               sqrt(105 / (16 * M_PI)) * z * (x * x - y * y)};
    float harmonics[15][3] = {[0] = {0.5f}, [6] = {0, 0.5f}, [13] = {0, 0, 0.5f}};
    studio *room = studio_begin(state);
    dio_camera camera = {0};
    dio_camera_look_at(&camera, (double[]){2, 3, 6}, (double[3]){0}, NULL);
    dio_set_camera(room->batch, &camera);
    show_splats(room, &(dio_splat_data){1, (float[3]){0}, (float[]){9, 9, 9}, NULL,
                                        (float[]){0.5f, 0.5f, 0.5f, 1}, 45, *harmonics});
    studio_draw(room, NULL);
    assert_color(studio_color(room, 32, 32), 127.5 * (1 + expected[0]), 127.5 * (1 + expected[1]),
                 127.5 * (1 + expected[2]), 1);
}

static void splats_and_panes_take_their_turns(void **state) {
    studio *room = studio_begin(state);
    show(room, sheet(room, -1, 1, 1, 1, 1)); // Hidden.
    add_pane(room, 0, 0, 0, 0, 1);
    show(room, sheet(room, 1, 1, 0, 0, 0.6f));
    add_pane(room, 2, 0, 0, 0, 0.5f);
    show(room, sheet(room, 3, 0, 1, 0, 0.5f));
    add_pane(room, 4, 0, 0, 0, 0.25f);
    show(room, sheet(room, 5, 0, 0, 1, 0.2f));
    studio_draw(room, NULL);
    double red = pow((0.6 + 0.055) / 1.055, 2.4) * 0.5 * 0.5 * 0.75;
    assert_color(studio_color(room, 20, 41), 0.8 * level_of(red), 0.8 * level_of(0.5 * 0.75), 51,
                 1);
}

static void paths_and_debug_views_show_splats_too(void **state) {
    studio *room = studio_begin(state);
    show(room, sheet(room, -1, 1, 1, 1, 1)); // Hidden.
    add_pane(room, 0, 0, 0, 0, 1);
    show(room, sheet(room, 1, 1, 0, 0, 0.6f));
    dio_set_effects(room->batch, &(dio_effects){.path_trace = true});
    studio_draw(room, &(dio_capture_options){.samples = 1, .no_denoise = true});
    assert_color(studio_color(room, 20, 41), 153, 0, 0, 1);
    dio_set_effects(room->batch, &(dio_effects){.debug = DIO_DEBUG_VIEW_ALBEDO});
    show(room, sheet(room, 2, 0, 1, 0, 1));
    studio_draw(room, NULL);
    assert_color(studio_color(room, 20, 41), 0, 255, 0, 1);
}

static void fog_fades_splats(void **state) {
    studio *room = studio_begin(state);
    dio_set_environment(room->batch,
                        &(dio_environment){.fog_density = 0.1f, .fog_color = {0, 0, 1}});
    show(room, sheet(room, 0, 1, 0, 0, 1));
    studio_draw(room, NULL);
    assert_color(studio_color(room, 9, 9), level_of(exp(-1)), 0, level_of(1 - exp(-1)), 1);
}

static void measurements_find_where_half_is_hidden(void **state) {
    studio *room = studio_begin(state);
    add_pane(room, 0, 1, 1, 1, 1);
    show(room, sheet(room, 3, 1, 1, 1, 0.4f));
    dio_instance behind = sheet(room, 2, 1, 1, 1, 0.4f);
    behind.label = 7;
    dio_key key = show(room, behind);
    dio_capture_options all = {.depth = true, .normals = true, .ids = true, .motion = true};
    studio_draw(room, &all);
    dio_move(room->batch, key, &(dio_transform){.position = {3 * PIXEL, 0, 0}});
    const dio_frame *frame = studio_draw(room, &all);
    assert_near(floats_at(&frame->depth, 30, 30)[0], 8, 1e-4);
    assert_near(floats_at(&frame->normals, 30, 30)[2], 1, 1e-4);
    assert_near(floats_at(&frame->motion, 30, 30)[0], 3, 1e-2);
    assert_int_equal(((const uint32_t *)frame->ids.pixels)[99], 7);
    dio_hit hit;
    dio_error error;
    assert_ok(dio_pick(room->target, 30, 30, &hit, &error), error);
    assert_int_equal(hit.label, 7);

    behind.hidden = true;
    dio_set_instance(room->batch, key, &behind);
    assert_near(floats_at(&studio_draw(room, &all)->depth, 30, 30)[0], 10, 1e-4);
}

static void a_cutoff_makes_opaque_discs(void **state) {
    studio *room = studio_begin(state);
    dio_splat_data one = {1, (float[3]){0}, (float[]){0.5f, 0.5f, 0},
                          .colors = (float[]){1, 1, 1, 0.8f}};
    show(room, (dio_instance){.splats = dio_add_splats(room->batch, &one), .splat_cutoff = 0.4f});
    studio_draw(room, NULL);
    double radius = 0.5 * sqrt(2 * log(2)) / PIXEL;
    assert_near(red_in_all(room), M_PI * radius * radius, 12);
    assert_int_equal(studio_color(room, 32 + (uint32_t)radius - 1, 32)[0], 255);
    assert_int_equal(studio_color(room, 32 + (uint32_t)radius + 1, 32)[0], 0);
}

static dio_frame draw_capture(void **state, const char *name, bool with_harmonics) {
    studio *room = studio_begin(state);
    dio_error error;
    dio_model *model = dio_import(room->batch, corpus_path(name),
                                  &(dio_load_options){.keep_handles = true}, &error);
    assert_ok(model, error);
    size_t count = 0;
    const operation *operations = batch_operations(room->batch, &count);
    while (operations[--count].code != OP_SET_SPLATS) {
    }
    if (!with_harmonics) {
        dio_splat_data plain = *(const dio_splat_data *)operations[count].record;
        plain.harmonic_count = 0;
        plain.harmonics = NULL;
        batch_add(room->batch, OP_SET_SPLATS, model->handles[0], &plain);
    }
    dio_model_free(model);
    studio_draw(room, NULL);
    dio_camera camera = {0};
    dio_camera_frame(&camera, room->target, NULL);
    dio_frame frame = {0};
    assert_ok(dio_capture_views(room->target, NULL, &camera, 1, &frame, &error), error);
    return frame;
}

static void three_formats_of_a_capture_give_one_picture(void **state) {
    for (int with_harmonics = 0; with_harmonics < 2; with_harmonics++) {
        const char *other = with_harmonics ? "splat/playbot_8k.spz" : "splat/playbot_8k.splat";
        dio_frame first = draw_capture(state, "splat/playbot_8k.ply", with_harmonics);
        dio_frame second = draw_capture(state, other, with_harmonics);
        assert_near(mean_difference(&first.color, &second.color), 0, 1); // They round differently.
        assert_true(red_in_all(*state) > 1);
        dio_frame_free(&first);
        dio_frame_free(&second);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_turned_splat_follows_the_gaussian),
        cmocka_unit_test(a_splat_covers_its_own_area_however_small_it_looks),
        cmocka_unit_test(many_splats_are_blended_from_the_nearest),
        cmocka_unit_test(harmonics_follow_the_direction_of_view),
        cmocka_unit_test(splats_and_panes_take_their_turns),
        cmocka_unit_test(paths_and_debug_views_show_splats_too),
        cmocka_unit_test(fog_fades_splats),
        cmocka_unit_test(measurements_find_where_half_is_hidden),
        cmocka_unit_test(a_cutoff_makes_opaque_discs),
        cmocka_unit_test(three_formats_of_a_capture_give_one_picture),
    };
    return RUN_ON_BOTH_RASTERISERS(tests);
}
