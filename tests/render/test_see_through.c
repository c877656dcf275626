#include "support/studio.h"

#include <math.h>

static dio_material_data pane(dio_blend blend, float red, float green, float blue, float alpha) {
    return (dio_material_data){
        .unlit = true, .two_sided = true, .blend = blend, .base_color = {red, green, blue, alpha}};
}

static void panes_that_cross_come_out_right_in_either_order(void **state) {
    for (int first = 0; first < 2; first++) {
        studio *room = studio_begin(state);
        const dio_material_data panes[] = {pane(DIO_BLEND_OVER, 1, 0, 0, 0.5f),
                                           pane(DIO_BLEND_OVER, 0, 0, 1, 0.5f)};
        for (int i = first; i < first + 2; i++) {
            // The red one is nearer on the left.
            studio_add(room, room->quad, &panes[i % 2],
                       (dio_instance){.rotation = {0, i % 2 ? -0.2f : 0.2f, 0, 1}});
        }
        studio_draw(room, NULL);
        assert_color(studio_color(room, 16, 30), level_of(0.5), 0, level_of(0.25), 0.6);
        assert_color(studio_color(room, 48, 30), level_of(0.25), 0, level_of(0.5), 0.6);
    }
}

static void layers_within_one_mesh_are_sorted(void **state) {
    studio *room = studio_begin(state);
    enum {
        LAYERS = 12
    };
    float positions[LAYERS][9];
    float colors[LAYERS][3][4];
    double expected = 0;
    for (int rank = 0; rank < LAYERS; rank++) {
        int layer = rank * 5 % LAYERS;
        const float corners[] = {-9, -9, 0, 9, -9, 0, 0, 9, 0};
        for (int i = 0; i < 9; i++) {
            positions[layer][i] = corners[i] + (i % 3 == 2 ? 0.1f * (float)rank : 0);
            colors[layer][i / 3][i % 3] = (float)(rank % 3) / 2;
            colors[layer][i / 3][3] = 0.3f;
        }
        expected = 0.7 * expected + 0.3 * (rank % 3) / 2;
    }
    dio_mesh_data stack = {3 * LAYERS, positions[0], .colors = colors[0][0]};
    dio_material_data white = pane(DIO_BLEND_OVER, 1, 1, 1, 1);
    studio_add(room, dio_add_mesh(room->batch, &stack), &white, (dio_instance){0});
    studio_draw(room, NULL);
    assert_near(studio_color(room, 30, 30)[0], level_of(expected), 0.6);
}

static void more_layers_than_are_sorted_still_hide_what_is_behind(void **state) {
    studio *room = studio_begin(state);
    dio_material_data haze = pane(DIO_BLEND_OVER, 1, 1, 1, 0.02f);
    for (int i = 0; i < 50; i++) {
        studio_add(room, room->quad, &haze,
                   (dio_instance){.position = {0, 0, 0.01 * (i * 7 % 50)}});
    }
    studio_draw(room, NULL);
    assert_near(studio_color(room, 20, 30)[0], level_of(1 - pow(0.98, 50)), 0.6);
}

static void added_and_multiplied_layers_follow_their_formulas(void **state) {
    studio *room = studio_begin(state);
    const dio_material_data stack[] = {pane(DIO_BLEND_OPAQUE, 0.4f, 0.4f, 0.4f, 1),
                                       pane(DIO_BLEND_MULTIPLY, 0.5f, 1, 0, 1),
                                       pane(DIO_BLEND_ADD, 0, 0.2f, 0.6f, 0.5f)};
    for (int i = 0; i < 3; i++) {
        studio_add(room, room->quad, &stack[i], (dio_instance){.position = {0, 0, i}});
    }
    studio_draw(room, NULL);
    assert_color(studio_color(room, 20, 30), level_of(0.2), level_of(0.5), level_of(0.3), 0.6);
}

static void glass_absorbs_by_beers_law(void **state) {
    studio *room = studio_begin(state);
    dio_set_environment(room->batch, &(dio_environment){.background_color = {1, 1, 1}});
    dio_material_data glass = {.transmission = 1,
                               .roughness = DIO_ZERO,
                               .thickness = 1,
                               .attenuation_color = {1, 0.5f, 0.25f},
                               .attenuation_distance = 1};
    studio_add(room, room->quad, &glass, (dio_instance){.scale = {2, 2, 2}});
    const dio_frame *frame = studio_draw(room, &(dio_capture_options){.light = true});
    assert_color(floats_at(&frame->light, 20, 30), 0.96, 0.96 / 4, 0.96 / 16, 0.003);
}

static void a_white_shape_on_a_transparent_background_has_no_dark_fringe(void **state) {
    for (uint32_t samples = 0; samples < 2; samples++) {
        studio *room = studio_begin(state);
        dio_set_environment(room->batch, &(dio_environment){.backdrop = DIO_BACKDROP_TRANSPARENT});
        dio_set_effects(room->batch, &(dio_effects){.aa = true, .ao = true, .bloom = true});
        dio_material_data white = pane(DIO_BLEND_OPAQUE, 1, 1, 1, 1);
        studio_add(room, room->ball, &white, (dio_instance){.scale = {0.8f, 0.8f, 0.8f}});
        studio_draw(room, &(dio_capture_options){.samples = samples});
        int partial = 0;
        for (uint32_t i = 0; i < STUDIO_SIDE * STUDIO_SIDE; i++) {
            const uint8_t *pixel = studio_color(room, i % STUDIO_SIDE, i / STUDIO_SIDE);
            partial += pixel[3] > 0 && pixel[3] < 255;
            assert_true(pixel[3] == 0 || pixel[0] == 255);
        }
        assert_true(partial > 80);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(panes_that_cross_come_out_right_in_either_order),
        cmocka_unit_test(layers_within_one_mesh_are_sorted),
        cmocka_unit_test(more_layers_than_are_sorted_still_hide_what_is_behind),
        cmocka_unit_test(added_and_multiplied_layers_follow_their_formulas),
        cmocka_unit_test(glass_absorbs_by_beers_law),
        cmocka_unit_test(a_white_shape_on_a_transparent_background_has_no_dark_fringe),
    };
    return RUN_ON_BOTH_RASTERISERS(tests);
}
