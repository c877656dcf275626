// What shaders from Shadertoy count on: mip levels, cube maps, and WebGL's grammar.
#include <math.h>

#include "kit.h"

static void show(studio *room, const char *source, dio_plan_channel channel) {
    SET_PASSES(room, {"only", add_shader(room, DIO_SHADER_KIND_IMAGE, source),
                      .blend = DIO_PASS_BLEND_OPAQUE, CHANNELS(channel)});
    studio_draw(room, NULL);
}

// Of 8 x 4 texels, red is in one of each 2 x 2, green in the left two columns, and blue in all of
// the top half.
static dio_texture add_pattern(studio *room) {
    uint8_t texels[4][8][4];
    for (int i = 0; i < 32; i++) {
        int x = i % 8;
        int y = i / 8;
        uint8_t *texel = texels[y][x];
        texel[0] = x % 2 == 0 && y % 2 == 1 ? 240 : 0;
        texel[1] = x < 2 ? 240 : 0;
        texel[2] = y < 2 ? 240 : 0;
        texel[3] = 255;
    }
    return studio_add_texture(room, 8, 4, **texels);
}

// Each band of eight columns looks at the bottom left corner in its own way.
static const char LOOKUPS[] = IMAGE(
    "vec2 corner = vec2(0.01); vec2 moving = -place / vec2(2, 4);"
    "vec4 ways[] = vec4[](textureLod(iChannel0, corner, 0.0),"
    "    textureLod(iChannel0, corner, 1.5), textureLod(iChannel0, corner, 99.0),"
    "    texture(iChannel0, moving * vec2(1, 0)), texture(iChannel0, moving * vec2(1, 0), -1.),"
    "    textureGrad(iChannel0, corner, vec2(0.01, 0), vec2(0, 0.5)),"
    "    texelFetch(iChannel0, ivec2(0, 1), 1),"
    "    vec4(textureSize(iChannel0, 2), textureQueryLevels(iChannel0), 0) / 255.0);"
    "color = ways[int(place.x) / 8];");

static void a_level_is_the_mean_of_the_texels_under_it(void **state) {
    static const double EXPECTED[8][3] = {{240, 240, 0},  {60, 180, 60}, {60, 60, 120},
                                          {60, 120, 120}, {60, 240, 0},  {60, 240, 0},
                                          {60, 240, 240}, {2, 1, 4}};
    studio *room = studio_begin(state);
    dio_texture texture = add_pattern(room);
    show(room, LOOKUPS, (dio_plan_channel){.texture = texture, .mipmap = true});
    for (uint32_t i = 0; i < 8; i++) {
        const double *expected = EXPECTED[i];
        assert_color(studio_color(room, 8 * i + 3, 20), expected[0], expected[1], expected[2], 1);
    }
    dio_update_texture(room->batch, texture,
                       &(dio_texture_update){7, 0, 1, 1, 4, (uint8_t[]){0, 224, 240, 255}});
    studio_draw(room, NULL);
    assert_color(studio_color(room, 19, 20), 60, 67, 120, 1);
    show(room, LOOKUPS, (dio_plan_channel){.texture = texture});
    assert_color(studio_color(room, 19, 20), 240, 240, 0, 0);
}

static void a_targets_levels_follow_each_frame(void **state) {
    studio *room = studio_begin(state);
    dio_plan_pass passes[] = {
        {"stripes",
         add_shader(room, DIO_SHADER_KIND_IMAGE, IMAGE("color.r = step(place.x, iTime);")),
         .output = "a"},
        {"mean",
         dio_add_shader(room->batch,
                        &(dio_shader_data){.source = "SamplerState any;"
                                                     "void mainImage(out float4 c, float2 place) {"
                                                     "    c = iChannel0.SampleLevel(any, 0, 6); }",
                                           .language = DIO_SHADER_LANGUAGE_HLSL}),
         .blend = DIO_PASS_BLEND_OPAQUE, CHANNELS({"a", .mipmap = true})},
    };
    dio_set_plan(room->batch, PLAN_KEY, &(dio_render_plan){1, &(dio_plan_target){"a"}, 2, passes});
    for (int columns = 16; columns <= 48; columns += 32) {
        dio_tick(room->batch, columns);
        studio_draw(room, NULL);
        assert_near(studio_color(room, 5, 5)[0], 255.0 * columns / 64, 0.6);
    }
}

// The picture is all directions: x goes around from +z, through -x and -z, and y goes up.
#define LOOK_AROUND(lookup)                                                                        \
    "vec4 look(samplerCube cube, vec3 way) { return " lookup                                       \
    "; }" IMAGE("vec2 angles = (place / 64.0 - 0.5) * radians(vec2(360, 180));"                    \
                "color = look(iChannel0, vec3(sin(angles.x), tan(angles.y), -cos(angles.x)));")

static void a_cube_that_a_pass_draws_has_no_seams(void **state) {
    studio *room = studio_begin(state);
    dio_plan_pass passes[] = {
        {"sky",
         add_shader(room, DIO_SHADER_KIND_IMAGE,
                    "void mainCubemap(out vec4 color, in vec2 place, in vec3 from, in vec3 way) {"
                    "    color = vec4(0.5 + 0.5 * way, 1); }"),
         .output = "sky"},
        {"look", add_shader(room, DIO_SHADER_KIND_IMAGE, LOOK_AROUND("textureLod(cube, way, 1.0)")),
         CHANNELS({"sky", .mipmap = true, .cube = true})},
    };
    dio_set_plan(room->batch, PLAN_KEY,
                 &(dio_render_plan){1, &(dio_plan_target){"sky", .size = {16, 96}}, 2, passes});
    studio_draw(room, NULL);
    for (uint32_t i = 0; i < STUDIO_SIDE * STUDIO_SIDE; i++) {
        uint32_t x = i % STUDIO_SIDE;
        uint32_t y = i / STUDIO_SIDE;
        double around = ((x + 0.5) / 32 - 1) * M_PI;
        double up = (0.5 - (y + 0.5) / 64) * M_PI;
        assert_color(studio_color(room, x, y), 127.5 * (1 + sin(around) * cos(up)),
                     127.5 * (1 + sin(up)), 127.5 * (1 - cos(around) * cos(up)), 5);
    }
}

static void a_texture_is_six_faces_or_a_panorama(void **state) {
    uint8_t texels[6][2][2][4];
    for (int i = 0; i < 24; i++) {
        uint8_t *texel = texels[i / 4][i / 2 % 2][i % 2];
        texel[0] = (uint8_t)(i / 4);
        texel[1] = (uint8_t)(i / 2 % 2);
        texel[2] = (uint8_t)(i % 2);
        texel[3] = 255;
    }
    // A pixel, and the face, row and column that OpenGL's table gives for its direction.
    static const uint32_t SEEN[][5] = {{50, 28, 0, 0, 0}, {18, 36, 1, 1, 0}, {40, 4, 2, 0, 1},
                                       {40, 60, 3, 1, 1}, {2, 28, 4, 0, 0},  {34, 36, 5, 1, 0}};
    studio *room = studio_begin(state);
    dio_plan_channel channel = {
        .texture = studio_add_texture(room, 2, 12, ***texels), .nearest = true, .cube = true};
    show(room, LOOK_AROUND("texture(cube, way)"), channel);
    for (size_t i = 0; i < 6; i++) {
        const uint32_t *seen = SEEN[i];
        assert_color(studio_color(room, seen[0], seen[1]), seen[2], seen[3], seen[4], 0);
    }
    channel.texture = add_pattern(room);
    show(room, LOOK_AROUND("texture(cube, way)"), channel);
    assert_color(studio_color(room, 20, 24), 240, 240, 240, 0);
    assert_color(studio_color(room, 60, 40), 0, 0, 0, 0);
}

static void names_that_webgl_leaves_free_are_free(void **state) {
    studio *room = studio_begin(state);
    show(room,
         "#ifdef GL_ES\nprecision highp float;\n#endif\nprecision mediump sampler2D;\n"
         "#define R iResolution.xy\n#define ZERO min(iFrame, 0)\n"
         "#define rep(i, n) \\\n for (int i = ZERO; i < n; i++)\n"
         "struct Camera { vec3 iResolution; mat3 View; };"
         "const vec2 STEPS[2] = vec2[2](vec2(0.1), vec2(0.3));"
         "float now = iTime + iDate.w + iChannelTime[0], shared = 0.2;"
         "float fma(float a, float b, float c) { return a; }"
         "float noise1(float x) { return x; } float sqrtf(float x) { return x; }"
         "vec4 texture3D(lowp sampler2D sampler, vec2 iResolution, float iTime) {"
         "    vec4 buffer = texture(sampler, iResolution); return buffer + iTime; }" IMAGE(
             "Camera camera = Camera(iResolution, mat3(1)); vec4 iMouse = iMouse + 1.0;"
             "if (gl_FragCoord.x > camera.iResolution.x / 2.0) discard;"
             "color = texture3D(iChannel0, R, shared + now) * iMouse;"
             "rep(i, 2) color.g += fma(noise1(sqrtf(STEPS[i].x)), 9.0, 9.0);"),
         (dio_plan_channel){0});
    assert_color(studio_color(room, 9, 9), 51, 153, 51, 0.5);
    assert_color(studio_color(room, 50, 9), 0, 0, 0, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_level_is_the_mean_of_the_texels_under_it),
        cmocka_unit_test(a_targets_levels_follow_each_frame),
        cmocka_unit_test(a_cube_that_a_pass_draws_has_no_seams),
        cmocka_unit_test(a_texture_is_six_faces_or_a_panorama),
        cmocka_unit_test(names_that_webgl_leaves_free_are_free),
    };
    return cmocka_run_group_tests(tests, studio_open_on_host, studio_close);
}
