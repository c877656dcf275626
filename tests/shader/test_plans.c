// What the passes of a plan are given, and what comes of them.
#include "kit.h"

static const dio_material_data RED = {.base_color = {1, DIO_ZERO, DIO_ZERO, 1}, .unlit = true};
static const char COPY[] = IMAGE("color = texture(iChannel0, place / iResolution.xy);");

static dio_shader image(studio *room, const char *source) {
    return add_shader(room, DIO_SHADER_KIND_IMAGE, source);
}

static void set_plan(studio *room, dio_plan_target target, uint32_t count,
                     const dio_plan_pass *passes) {
    dio_set_plan(room->batch, PLAN_KEY, &(dio_render_plan){1, &target, count, passes});
}

static void an_image_gets_shadertoys_inputs(void **state) {
    studio *room = studio_begin(state);
    dio_shader shader = image(room, IMAGE("color = place.x < 32.0"
                                          "? vec4(place / iResolution.xy, iTime, 0.0)"
                                          ": vec4(iMouse.y / 64.0, dFdy(place.y * iParameter(1)),"
                                          "       fwidth(place.x / 4.0), 0.0);"));
    SET_PASSES(room, {"one", shader, .blend = DIO_PASS_BLEND_OPAQUE, .parameter_count = 2,
                      .parameters = (float[]){9, 0.6f}});
    dio_set_cursor(room->batch, &(dio_cursor){.position = {0.5f, 0.2f}, .down = true});
    dio_tick(room->batch, 0.2);
    studio_draw(room, NULL);
    assert_color(studio_color(room, 10, 3), 255 * 10.5 / 64, 255 * 60.5 / 64, 51, 0.5);
    assert_color(studio_color(room, 41, 7), 204, 153, 64, 0.5);
    assert_int_equal(studio_color(room, 10, 3)[3], 255);
}

static void passes_read_the_scene_in_the_order_that_they_need(void **state) {
    studio *room = studio_begin(state);
    studio_add(room, room->quad, &RED, (dio_instance){.position = {0, 1, 6}, .label = 51});
    dio_plan_pass passes[] = {
        {"second",
         image(room, IMAGE("vec2 uv = place / iResolution.xy;"
                           "color = texture(iChannel0, uv);"
                           "color.b *= texture(iChannel1, vec2(uv.x, 1.0)).r;")),
         CHANNELS({"half"}, {"color"})},
        {"first",
         image(room, IMAGE("vec2 uv = place / iResolution.xy;"
                           "color = vec4(texture(iChannel0, uv).x / 10.0,"
                           "texture(iChannel1, uv).x / 255.0, texture(iChannel2, uv).z, 1);")),
         .output = "half", CHANNELS({"depth"}, {"ids"}, {"normals"})},
    };
    set_plan(room, (dio_plan_target){"half", .scale = 0.5f}, 2, passes);
    studio_draw(room, NULL);
    assert_color(studio_color(room, 20, 10), 102, 51, 255, 0.5);
    assert_color(studio_color(room, 20, 50), 0, 0, 0, 0);
    dio_set_plan(room->batch, PLAN_KEY, &(dio_render_plan){.show = "normals"});
    studio_draw(room, NULL);
    assert_color(studio_color(room, 20, 10), 127.5, 127.5, 255, 0.5);
    dio_remove(room->batch, PLAN_KEY);
    studio_draw(room, NULL);
    assert_color(studio_color(room, 20, 10), 255, 0, 0, 0);
}

static void the_previous_frame_moves_on_with_time_and_keeps_no_nan(void **state) {
    studio *room = studio_begin(state);
    dio_plan_pass passes[] = {
        {"count",
         image(room, IMAGE("color = texelFetch(iChannel0, ivec2(place), 0) + 0.2;"
                           "if (iFrame == 1 && place.x < 1.0) color *= sqrt(-iTime);")),
         .output = "sum", CHANNELS({"sum", .previous = true})},
        {"show", image(room, COPY), .blend = DIO_PASS_BLEND_OPAQUE, CHANNELS({"sum"})},
    };
    const double levels[][3] = {{0, 51, 51}, {1, 0, 102}, {1, 0, 102}, {2, 51, 153}, {0, 51, 51}};
    for (size_t i = 0; i < 5; i++) {
        set_plan(room, (dio_plan_target){"sum"}, 2, passes);
        dio_tick(room->batch, levels[i][0]);
        studio_draw(room, NULL);
        assert_near(studio_color(room, 0, 9)[0], levels[i][1], 0.5);
        assert_near(studio_color(room, 1, 9)[0], levels[i][2], 0.5);
    }
}

static void a_pass_after_lighting_changes_linear_light(void **state) {
    studio *room = studio_begin(state);
    studio_add(room, room->quad, &(dio_material_data){.emissive = {4, 2, 1}}, (dio_instance){0});
    SET_PASSES(room, {"dim",
                      image(room, IMAGE("color = texelFetch(iChannel0, ivec2(place), 0);"
                                        "color.rgb /= 8.0;")),
                      DIO_PASS_POINT_AFTER_LIGHTING, CHANNELS({"color"})});
    studio_draw(room, &(dio_capture_options){.samples = 2});
    assert_color(studio_color(room, 9, 9), level_of(0.5), level_of(0.25), level_of(0.125), 1);
}

static void a_proxy_is_drawn_in_its_box_up_to_the_scene(void **state) {
    studio *room = studio_begin(state);
    studio_add(room, room->quad, &RED, (dio_instance){.position = {0, 1, 0}});
    dio_shader mist = add_shader(room, DIO_SHADER_KIND_PROXY,
                                 "void mainProxy(out vec4 color, vec3 origin, vec3 direction,"
                                 "               float enter, float leave) {"
                                 "    color = vec4(0.0, 0.0, 1.0, leave - enter); }");
    SET_PASSES(room, {"mist", mist, .blend = DIO_PASS_BLEND_OVER, .low = {0, -0.5f, -0.4f},
                      .high = {0.5f, 0.5f, 0.2f}});
    studio_draw(room, NULL);
    assert_color(studio_color(room, 40, 20), 204, 0, 51, 0.5);
    assert_color(studio_color(room, 40, 40), 0, 0, 153, 0.5);
    assert_color(studio_color(room, 48, 20), 255, 0, 0, 0);
}

static void buffers_and_textures_follow_their_updates(void **state) {
    studio *room = studio_begin(state);
    dio_buffer words = dio_add_buffer(room->batch, &(dio_buffer_data){.size = {4}});
    dio_buffer volume = dio_add_buffer(
        room->batch,
        &(dio_buffer_data){DIO_DATA_FORMAT_R32F, {1, 1, 2}, 8, (uint8_t *)(float[]){0, 0.8f}});
    dio_texture texture = studio_add_texture(room, 1, 2, (uint8_t[]){0, 0, 70, 255, 0, 0, 9, 255});
    SET_PASSES(room, {"read",
                      image(room, IMAGE("color = vec4(iFloat(iChannel0, 3) + iFloat(iChannel0, 4),"
                                        "texture(iChannel1, vec3(0.5)).x,"
                                        "texture(iChannel2, vec2(0.5, 0.9)).b, 1.0);")),
                      CHANNELS({.buffer = words}, {.buffer = volume}, {.texture = texture})});
    studio_draw(room, NULL);
    assert_color(studio_color(room, 5, 5), 0, 102, 70, 0.5);
    const uint8_t *fifth = (const uint8_t *)&(float){0.2f};
    dio_update_buffer(room->batch, words, &(dio_buffer_update){12, 4, fifth});
    dio_update_texture(room->batch, texture,
                       &(dio_texture_update){0, 0, 1, 1, 4, (uint8_t[]){0, 0, 99, 255}});
    studio_draw(room, NULL);
    assert_color(studio_color(room, 5, 5), 51, 102, 99, 0.5);

    dio_update_buffer(room->batch, volume, &(dio_buffer_update){0, 4, fifth});
    dio_update_buffer(room->batch, words, &(dio_buffer_update){13, 4, fifth});
    assert_batch_refused(room, DIO_BAD_INDEX, "byte 17, past the buffer's 16");
    dio_error error;
    assert_ok(dio_submit(room->target, dio_snapshot(room->target, &error), &error), error);
    studio_draw(room, NULL);
    assert_color(studio_color(room, 5, 5), 51, 102, 99, 0.5);
}

static void threads_count_into_words_and_stay_inside_them(void **state) {
    studio *room = studio_begin(state);
    dio_plan_pass passes[] = {
        {"show",
         image(room,
               IMAGE("color = vec4(iWord(iChannel0, 0), iWord(iChannel0, 1), 0, 255) / 255.0;")),
         CHANNELS({"counts"})},
        {"count",
         add_shader(room, DIO_SHADER_KIND_COMPUTE,
                    "void mainCompute(uvec3 thread) {"
                    "    iAddWord(iChannel0, thread.z * 100000000u, 1);"
                    "    iAddWord(iChannel0, 1, thread.y);"
                    "    imageStore(iChannel0, ivec2(-9, 1 << 30), vec4(1)); }"),
         .threads = {70, 2, 3}, CHANNELS({"counts", .writes = true})},
    };
    for (int time = 0; time < 2; time++) {
        set_plan(room, (dio_plan_target){"counts", DIO_DATA_FORMAT_R32U, {2}}, 2, passes);
        dio_tick(room->batch, time);
        studio_draw(room, NULL);
        assert_color(studio_color(room, 5, 5), 140, 210, 0, 0);
    }
}

static void a_compute_pass_makes_a_mesh(void **state) {
    studio *room = studio_begin(state);
    float positions[300][3] = {{-1, -1, 0}, {1, 1, 2}};
    dio_mesh mesh = dio_add_mesh(room->batch, &(dio_mesh_data){300, *positions});
    studio_add(room, mesh, &RED, (dio_instance){0});
    dio_shader maker =
        add_shader(room, DIO_SHADER_KIND_COMPUTE,
                   "void mainCompute(uvec3 thread) {"
                   "    vec3 start = vec3(iTime - 1.0, 0.0, 5.0);"
                   "    if (thread.x == 200) {"
                   "        iEmitTriangle(start, start + vec3(1, 0, 0), start + vec3(0, 1, 0));"
                   "    } }");
    SET_PASSES(room, {"make", maker, .mesh = mesh});
    for (uint32_t time = 0; time < 2; time++) {
        dio_tick(room->batch, time);
        studio_draw(room, &(dio_capture_options){.depth = true, .no_color = true});
        assert_near(*floats_at(&room->frame.depth, 4 + 32 * time, 28), 8,
                    1e-3); // At its box's edge.
        studio_draw(room, &(dio_capture_options){.real_time = true});
        assert_int_equal(studio_color(room, 4 + 32 * time, 28)[0], 255);
        assert_int_equal(studio_color(room, 36 - 32 * time, 28)[0], 0);
    }
    dio_remove(room->batch, PLAN_KEY);
    studio_draw(room, NULL);
    assert_int_equal(studio_color(room, 36, 28)[0], 0);
}

static void a_second_camera_draws_into_a_materials_texture(void **state) {
    studio *room = studio_begin(state);
    studio_add(room, room->quad, &RED, (dio_instance){.position = {50, 1, 0}});
    dio_texture screen =
        dio_add_texture(room->batch, &(dio_texture_data){DIO_TEXTURE_FORMAT_CANVAS, 16, 16});
    studio_add(room, room->quad,
               &(dio_material_data){.unlit = true, .base_color_map.texture = screen},
               (dio_instance){0});
    dio_plan_pass view = {"view", .output = "screen",
                          .camera = {{50, 0, 5}, .projection = DIO_PROJECTION_ORTHOGRAPHIC}};
    set_plan(room, (dio_plan_target){"screen", .texture = screen}, 1, &view);
    studio_draw(room, NULL);
    assert_color(studio_color(room, 30, 16), 255, 0, 0, 0);
    assert_color(studio_color(room, 30, 48), 0, 0, 0, 0);
}

// Its 256 texels a side are drawn on 16 pixels, from the level in which they have become even.
static void a_target_gives_a_material_all_its_mip_levels(void **state) {
    static const float BLACK[256 * 256 * 4];
    const dio_texture_data kinds[] = {
        {DIO_TEXTURE_FORMAT_CANVAS, 256, 256},
        {DIO_TEXTURE_FORMAT_RGBA32F, 256, 256, sizeof BLACK, (const uint8_t *)BLACK}};
    for (size_t i = 0; i < 2; i++) {
        studio *room = studio_begin(state);
        dio_texture screen = dio_add_texture(room->batch, &kinds[i]);
        studio_add(room, room->quad,
                   &(dio_material_data){.unlit = true, .base_color_map.texture = screen},
                   (dio_instance){.scale = {0.25f, 0.25f, 1}});
        dio_plan_pass stripes = {
            "stripes",
            image(room, IMAGE("color = vec4(mod(place.x, 4.0) < 1.0, 0.2, iTime, 1.0);")),
            DIO_PASS_POINT_BEFORE_SCENE, "screen"};
        set_plan(room, (dio_plan_target){"screen", .texture = screen}, 1, &stripes);
        for (int time = 0; time < 2; time++) {
            dio_tick(room->batch, time);
            studio_draw(room, NULL);
            assert_color(studio_color(room, 30, 30), level_of(0.25), i ? level_of(0.2) : 51,
                         255 * time, 1.5);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_image_gets_shadertoys_inputs),
        cmocka_unit_test(passes_read_the_scene_in_the_order_that_they_need),
        cmocka_unit_test(the_previous_frame_moves_on_with_time_and_keeps_no_nan),
        cmocka_unit_test(a_pass_after_lighting_changes_linear_light),
        cmocka_unit_test(a_proxy_is_drawn_in_its_box_up_to_the_scene),
        cmocka_unit_test(buffers_and_textures_follow_their_updates),
        cmocka_unit_test(threads_count_into_words_and_stay_inside_them),
        cmocka_unit_test(a_compute_pass_makes_a_mesh),
        cmocka_unit_test(a_target_gives_a_material_all_its_mip_levels),
        cmocka_unit_test(a_second_camera_draws_into_a_materials_texture),
    };
    return RUN_ON_BOTH_RASTERISERS(tests);
}
