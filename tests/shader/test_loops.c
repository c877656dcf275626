// Loops that never end are stopped, and those that do are left alone.
#include <stdio.h>
#include <string.h>

#include "kit.h"
#include "live/film.h"

static struct {
    char last[512];
    int count;
} warnings;

static void note_warning(void *user, const char *message) {
    (void)user;
    snprintf(warnings.last, sizeof warnings.last, "%s", message);
    warnings.count++;
}

static int open_studio(void **state) {
    return studio_open(state, (dio_options){.log = {note_warning}});
}

static void assert_capture_fails(dio_target *target) {
    dio_frame frame;
    dio_error error = {0};
    assert_false(dio_capture(target, NULL, &frame, &error));
    assert_int_equal(error.code, DIO_PAST_LIMIT);
    assert_non_null(strstr(error.message, "spin: the shader was stopped"));
    assert_null(frame.color.pixels);
}

// Asking again must not give the picture that was left half drawn.
static void assert_stopped(studio *room) {
    dio_error error;
    warnings.count = 0;
    dio_tick(room->batch, 1);
    assert_ok(dio_submit(room->target, room->batch, &error), error);
    room->batch = dio_batch_new(room->target);
    assert_capture_fails(room->target);
    assert_capture_fails(room->target);
    assert_int_equal(warnings.count, 0);
}

static void an_endless_image_is_stopped_and_can_be_mended(void **state) {
    static const char *const ENDLESS[] = {
        IMAGE("color = vec4(1); for (;;) {}"),
        "float f(float x) { do { x = sin(x); } while (x < 2.0); return x; }" IMAGE(
            "color = vec4(f(place.x));"),
        IMAGE("for (;;) { if (place.x < 99.0) continue; if (place.y < 0.0) break; }"),
        // Each of these looks as if it counted a few turns.
        IMAGE("for (int i = 0; i < 4; i++) { color += 0.1; i = int(place.x) & 1; }"),
        IMAGE("for (uint i = 4u; i >= 0u; i--) color += 0.1;"),
        "void back(inout int i) { i--; }" IMAGE("for (int i = 0; i < 4; i++) back(i);"),
        "#define FEW for (int i = 0; i < 60; i++)\n"
        "float f(float x) { FEW FEW FEW x = sin(x); return x; }" IMAGE(
            "color = place.xyxy; FEW FEW FEW color.x = f(color.x);"),
        ("void mainImage(out float4 color, float2 place) { color = 1;"
         "    [unroll] for (int i = 0; i < 2000000000; i++) color = sin(color + place.x); }"),
    };
    studio *room = studio_begin(state);
    dio_shader shader = add_shader(room, DIO_SHADER_KIND_IMAGE, IMAGE(""));
    SET_PASSES(room, {"only", shader, .blend = DIO_PASS_BLEND_OPAQUE});
    for (size_t i = 0; i < sizeof ENDLESS / sizeof *ENDLESS; i++) {
        dio_shader_data data = {.source = ENDLESS[i], .name = "spin"};
        data.language = strstr(data.source, "float4") ? DIO_SHADER_LANGUAGE_HLSL : data.language;
        dio_set_shader(room->batch, shader, &data);
        assert_stopped(room);
    }
    warnings.count = 0;
    dio_set_shader(room->batch, shader,
                   &(dio_shader_data){.source = IMAGE("float turns = 0.0;"
                                                      "while (turns < 50000.0 + iTime) turns++;"
                                                      "color = vec4(turns / 250000.0);")});
    studio_draw(room, NULL);
    assert_color(studio_color(room, 9, 9), 51, 51, 51, 0.5);
    assert_int_equal(warnings.count, 0);
}

static void a_shader_gets_another_chance_in_each_frame(void **state) {
    studio *room = studio_begin(state);
    dio_shader_data data = {.source = IMAGE("while (iTime > 0.0) {} color = vec4(1);"),
                            .name = "spin"};
    SET_PASSES(room, {"only", dio_add_shader(room->batch, &data)});
    assert_stopped(room);
    dio_tick(room->batch, 0);
    studio_draw(room, NULL);
    assert_color(studio_color(room, 9, 9), 255, 255, 255, 0);
}

static void the_other_kinds_are_stopped_too(void **state) {
    static const dio_shader_data ENDLESS[] = {
        {DIO_SHADER_KIND_COMPUTE, "void mainCompute(uvec3 thread) { while (true) {} }", "spin"},
        {DIO_SHADER_KIND_PROXY,
         "void mainProxy(out vec4 color, vec3 from, vec3 way, float enter, float leave) {"
         "    for (float t = enter; t < leave; t += 0.0) color += 0.1; }",
         "spin"},
        {DIO_SHADER_KIND_SDF, "float sdfDistance(vec3 p) { while (p.x < 9.0) p.y++; return p.y; }",
         "spin"},
    };
    for (size_t i = 0; i < sizeof ENDLESS / sizeof *ENDLESS; i++) {
        studio *room = studio_begin(state);
        dio_shader shader = dio_add_shader(room->batch, &ENDLESS[i]);
        if (ENDLESS[i].kind == DIO_SHADER_KIND_SDF) {
            dio_set_instance(room->batch, ++room->last_key, &(dio_instance){.sdf = shader});
        } else {
            SET_PASSES(room, {"only", shader, .threads = {i == 0 ? 100000 : 0}, .low = {-1, -1, -1},
                              .high = {1, 1, 1}});
        }
        assert_stopped(room);
        if (ENDLESS[i].kind == DIO_SHADER_KIND_SDF) {
            assert_false(dio_pick(room->target, 32, 32, &(dio_hit){0}, NULL));
        }
    }
}

static void a_live_target_warns_once_and_goes_on(void **state) {
    (void)state;
    static film reel;
    film_open(&reel, (dio_options){.log = {note_warning}});
    warnings.count = 0;
    dio_batch *batch = dio_batch_new(reel.target);
    dio_shader_data data = {.source = IMAGE("while (iTime < 5.0) {} color = vec4(0.2);"),
                            .name = "spin"};
    dio_plan_pass pass = {"only", dio_add_shader(batch, &data), .blend = DIO_PASS_BLEND_OPAQUE};
    dio_set_plan(batch, PLAN_KEY, &(dio_render_plan){.pass_count = 1, .passes = &pass});
    film_submit(&reel, batch);
    for (int time = 1; time <= 2; time++) {
        film_move(&reel, 10, time);
        film_wait_for_rest(&reel);
    }
    assert_int_equal(warnings.count, 1);
    assert_non_null(strstr(warnings.last, "spin: the shader was stopped"));
    assert_int_equal(reel.pixels[0], 0);

    // What stopped the live frames is no fault of a later capture.
    film_move(&reel, 10, 6);
    dio_frame frame;
    dio_error error;
    assert_ok(dio_capture(reel.target, NULL, &frame, &error), error);
    dio_frame_free(&frame);

    film_move(&reel, 10, 3);
    assert_capture_fails(reel.target);
    film_move(&reel, 10, 7);
    film_wait_for_rest(&reel);
    assert_int_equal(reel.pixels[0], 51);
    dio_close(reel.target);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_endless_image_is_stopped_and_can_be_mended),
        cmocka_unit_test(a_shader_gets_another_chance_in_each_frame),
        cmocka_unit_test(the_other_kinds_are_stopped_too),
        cmocka_unit_test(a_live_target_warns_once_and_goes_on),
    };
    return cmocka_run_group_tests(tests, open_studio, studio_close);
}
