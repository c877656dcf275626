// Generated frames, against supersampled stills of the moments that they stand for.
#include <math.h>

#include "temporal/footage.h"

static const dio_capture_options REAL_TIME = {.real_time = true};
static const dio_capture_options GENERATED = {.real_time = true, .generated = true};

// Over a blend of its neighbours, in decibels, for the frame after `last - 1` steps of `seek`.
static double gain_of_generating(studio *room, void (*seek)(studio *, double), int last) {
    const double step = 3;
    for (int frame = 0; frame < last; frame++) {
        seek(room, step * frame);
        studio_draw(room, &REAL_TIME);
    }
    dio_image blend = room->frame.color;
    room->frame.color = (dio_image){0};
    seek(room, step * last);
    const uint8_t *later = studio_draw(room, &REAL_TIME)->color.pixels;
    uint8_t *mixed = blend.pixels;
    for (size_t i = 0; i < (size_t)4 * blend.width * blend.height; i++) {
        mixed[i] = (uint8_t)((mixed[i] + later[i] + 1) / 2);
    }
    dio_frame generated;
    dio_error error;
    assert_ok(dio_capture(room->target, &GENERATED, &generated, &error), error);
    seek(room, step * (last - 0.5));
    dio_image reference = footage_reference(room);
    double score = peak_signal_to_noise(generated.color, &reference);
    double plain = peak_signal_to_noise(blend, &reference);
    print_message("generated %.1f dB, blended %.1f dB\n", score, plain);
    dio_image_free(&reference);
    return score - plain;
}

static void it_beats_a_blend_by_5_db_with_and_without_upscaling(void **state) {
    studio *room = footage_begin(state, (dio_effects){.frame_generation = true, .aa = true});
    assert_true(gain_of_generating(room, footage_seek, 3) >= 5);
    room = footage_begin(state, (dio_effects){.frame_generation = true, .upscale = true});
    assert_true(gain_of_generating(room, footage_seek, 8) >= 5);
}

static void turn_camera(studio *room, double frame) {
    float turn = 0.01f * (float)frame;
    dio_set_camera(room->batch, &(dio_camera){.rotation = {sinf(turn), 0, 0, cosf(turn)}});
}

static void the_sky_moves_with_the_camera(void **state) {
    studio *room = studio_begin(state);
    dio_set_effects(room->batch, &(dio_effects){.frame_generation = true});
    dio_set_environment(room->batch, &(dio_environment){.surroundings = DIO_SURROUNDINGS_SKY,
                                                        .backdrop = DIO_BACKDROP_SURROUNDINGS});
    assert_true(gain_of_generating(room, turn_camera, 2) >= 5);
}

// A square of 16 pixels whose morph target, at a weight of 1, carries it 32 pixels to the right.
static dio_instance morphing_square(studio *room) {
    const float corners[] = {-0.75f, -0.25f, 0, -0.25f, -0.25f, 0,
                             -0.25f, 0.25f,  0, -0.75f, 0.25f,  0};
    const float shifts[] = {1, 0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0};
    dio_mesh_data mesh = {.vertex_count = 4,
                          .positions = corners,
                          .index_count = 6,
                          .indices = (uint32_t[]){0, 1, 2, 0, 2, 3},
                          .morph_count = 1,
                          .morphs = &(dio_morph_target){.vertex_count = 4, .positions = shifts}};
    dio_set_effects(room->batch, &(dio_effects){.frame_generation = true});
    return (dio_instance){.mesh = dio_add_mesh(room->batch, &mesh),
                          .material =
                              dio_add_material(room->batch, &(dio_material_data){.unlit = true}),
                          .morph_count = 1};
}

static void show_square(studio *room, dio_instance square, float weight,
                        const dio_capture_options *options) {
    square.morph_weights = &weight;
    dio_set_instance(room->batch, 1, &square);
    studio_draw(room, options);
}

static void assert_square_from(const studio *room, uint32_t left) {
    for (uint32_t x = 0; x < STUDIO_SIDE; x++) {
        assert_int_equal(studio_color(room, x, 32)[0], x >= left && x < left + 16 ? 255 : 0);
    }
}

static void a_pose_is_shown_halfway_under_crisp_layers_and_not_across_a_cut(void **state) {
    studio *room = studio_begin(state);
    dio_instance square = morphing_square(room);
    dio_sprite mark = {.position = {25, 26}, .tint = {DIO_ZERO, DIO_ZERO, 1, 1}};
    dio_set_layers(
        room->batch, 2,
        &(dio_layer_list){.count = 1, .layers = &(dio_layer){.sprite_count = 1, .sprites = &mark}});
    show_square(room, square, 0.25f, &GENERATED);
    assert_square_from(room, 16);
    show_square(room, square, 0.5f, &GENERATED);
    assert_square_from(room, 20);
    for (uint32_t x = 20; x < 36; x++) {
        assert_int_equal(studio_color(room, x, 26)[0], x == 25 ? 0 : 255);
    }
    dio_snap_camera(room->batch);
    show_square(room, square, 1, &GENERATED);
    assert_square_from(room, 40);
}

static void it_is_refused_without_the_effect(void **state) {
    studio *room = studio_begin(state);
    studio_draw(room, &REAL_TIME);
    dio_frame frame;
    dio_error error;
    assert_false(dio_capture(room->target, &GENERATED, &frame, &error));
    assert_int_equal(error.code, DIO_BAD_VALUE);
    studio_draw(room, &REAL_TIME);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_beats_a_blend_by_5_db_with_and_without_upscaling),
        cmocka_unit_test(the_sky_moves_with_the_camera),
        cmocka_unit_test(a_pose_is_shown_halfway_under_crisp_layers_and_not_across_a_cut),
        cmocka_unit_test(it_is_refused_without_the_effect),
    };
    return RUN_ON_BOTH_RASTERISERS(tests);
}
