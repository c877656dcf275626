// HLSL, against the same shader in GLSL and against the language's own rules.
#include <string.h>

#include "kit.h"

static dio_shader add_hlsl(studio *room, dio_shader_kind kind, const char *source) {
    return dio_add_shader(room->batch,
                          &(dio_shader_data){kind, source, "test.hlsl", DIO_SHADER_LANGUAGE_HLSL});
}

#define HLSL_IMAGE(body) "void mainImage(out float4 color, in float2 place) {" body "}"

// Draws the scene with the shader in GLSL, which it has, and then in HLSL.
static void assert_same_picture(studio *room, dio_shader shader, dio_shader_kind kind,
                                const char *hlsl) {
    dio_frame expected = *studio_draw(room, NULL);
    room->frame = (dio_frame){0};
    dio_set_shader(room->batch, shader,
                   &(dio_shader_data){kind, hlsl, "test.hlsl", DIO_SHADER_LANGUAGE_HLSL});
    assert_near(mean_difference(&studio_draw(room, NULL)->color, &expected.color), 0, 0.05);
    dio_frame_free(&expected);
    assert_true(memcmp(studio_color(room, 30, 26), studio_color(room, 36, 38), 3) != 0);
}

static void an_image_is_the_same_as_in_glsl(void **state) {
    static const char GLSL[] =
        "#include <noise>\n#include <ramps>\n"
        "void mainImage(out vec4 color, vec2 place) {"
        "    vec2 uv = place / iResolution.xy;"
        "    vec2 turned = mat2(cos(iTime), sin(iTime), -sin(iTime), cos(iTime)) * uv;"
        "    vec3 sum = rampFire(noiseFractal(vec3(turned * iParameter(0), 0), 3)) * 0.4;"
        "    for (int i = 0; i < int(iParameter(4)); i++) {"
        "        sum += texture(iChannel0, uv + float(i) * 0.1).rgb * 0.1; }"
        "    sum += vec3(iParameter(1), iParameter(2), iParameter(3)) * fwidth(uv.x * uv.x);"
        "    sum += texelFetch(iChannel1, ivec2(1, 0), 0).rgb * 0.1;"
        "    sum += textureLodOffset(iChannel1, uv, 0.0, ivec2(1, 0)).g * 0.1;"
        "    sum += textureGather(iChannel0, uv).xzw * 0.1;"
        "    sum += 0.05 * iRayDirection(uv) + 0.01 * iChannelResolution[1];"
        "    color = vec4(rampToDisplay(clamp(sum, 0.0, 1.0)), 1); }";
    static const char HLSL[] =
        "#include <noise>\n#include <ramps>\n"
        "cbuffer Settings : register(b0) { float scale; float3 tint; int taps; };\n"
        "Texture2D<float4> detail : register(t1);\n"
        "SamplerState smooth : register(s0);\n"
        "static const float WEIGHTS[2] = {0.4f, 0.1f};\n"
        "struct Turn { float angle;\n"
        "    float2 apply(float2 v) { float s, c; sincos(angle, s, c);\n"
        "                             return mul(float2x2(c, -s, s, c), v); } };\n"
        "half3 tap(Texture2D from, SamplerState how, float2 uv, float weight = 0.1) {\n"
        "    return from.Sample(how, uv).rgb * weight; }\n"
        "void mainImage(out float4 color : SV_Target, float2 place : SV_Position) {\n"
        "    float2 uv = place / (float2)iResolution;\n"
        "    Turn turn = (Turn)0; turn.angle = iTime;\n"
        "    float3 sum = 0;\n"
        "    sum += rampFire(noiseFractal(float3(turn.apply(uv) * scale, 0), 3)) * WEIGHTS[0];\n"
        "    [loop] for (int i = 0; i < taps; ++i) sum += tap(iChannel0, smooth, uv + i * 0.1);\n"
        "    sum += tint * (abs(ddx(uv.x * uv.x)) + abs(ddy(uv.x * uv.x)));\n"
        "    sum += detail.Load(int3(1, 0, 0)).rgb * WEIGHTS[1];\n"
        "    sum += detail.SampleLevel(smooth, uv, 0, int2(1, 0)).g * 0.1;\n"
        "    sum += iChannel0.Gather(smooth, uv).xzw * 0.1;\n"
        "    uint width, height; detail.GetDimensions(width, height);\n"
        "    sum += 0.05 * iRayDirection(uv)\n"
        "         + 0.01 * float3(width, height, iChannelResolution[1].z);\n"
        "    color = float4(rampToDisplay(saturate(sum)), 1); }";
    studio *room = studio_begin(state);
    dio_texture texture = studio_add_texture(
        room, 2, 2, (uint8_t[]){250, 0, 9, 255, 0, 200, 0, 255, 30, 0, 220, 255, 90, 90, 0, 255});
    dio_shader shader = add_shader(room, DIO_SHADER_KIND_IMAGE, GLSL);
    SET_PASSES(room, {"only", shader, CHANNELS({.texture = texture}, {.texture = texture}),
                      .parameter_count = 5, .parameters = (float[]){6, 1, 4, 8, 3}});
    dio_tick(room->batch, 0.7);
    assert_same_picture(room, shader, DIO_SHADER_KIND_IMAGE, HLSL);
}

static void an_sdf_is_the_same_as_in_glsl(void **state) {
    studio *room = studio_begin(state);
    dio_shader shader =
        add_shader(room, DIO_SHADER_KIND_SDF,
                   "#include <sdf>\n"
                   "float sdfDistance(vec3 p) { return min(sdfTorus(p.xzy, 0.5, iParameter(0)),"
                   "                                       sdfRoundedBox(p, vec3(0.3), iTime)); }"
                   "void sdfSurface(vec3 p, vec3 normal, inout SdfSurface surface) {"
                   "    surface.baseColor *= abs(normal); surface.roughness = 0.3;"
                   "    surface.emission = vec3(length(p.xy) > 0.45 ? 0.2 : 0.0); }");
    studio_add_light(room, (dio_light){.intensity = 3, .direction = {0.6f, 0.2f, -1}});
    studio_add(room, (dio_mesh){0}, &(dio_material_data){.base_color = {0.9f, 0.5f, 0.4f, 1}},
               (dio_instance){.sdf = shader, .sdf_parameters = {0.04f}});
    dio_tick(room->batch, 0.2);
    assert_same_picture(room, shader, DIO_SHADER_KIND_SDF,
                        "#include <sdf>\n"
                        "cbuffer Shape { float tube; }; static bool onRing;"
                        "float sdfDistance(float3 point) {"
                        "    float ring = sdfTorus(point.xzy, 0.5, tube);"
                        "    float box = sdfRoundedBox(point, 0.3, iTime);"
                        "    onRing = ring < box; return min(ring, box); }"
                        "void sdfSurface(float3 point, float3 normal, inout SdfSurface surface) {"
                        "    surface.baseColor *= abs(normal); surface.roughness = 0.3;"
                        "    surface.emission = onRing * 0.2; }");
}

static void a_proxy_is_the_same_as_in_glsl(void **state) {
    studio *room = studio_begin(state);
    dio_shader shader =
        add_shader(room, DIO_SHADER_KIND_PROXY,
                   "void mainProxy(out vec4 color, vec3 from, vec3 way, float enter, float leave) {"
                   "    if (from.x > 0.3) discard;"
                   "    color = vec4(iProject(from + way * enter).xy, 1.0, leave - enter); }");
    SET_PASSES(room, {"mist", shader, .blend = DIO_PASS_BLEND_OVER, .low = {-0.5f, -0.5f, -0.4f},
                      .high = {0.5f, 0.5f, 0.2f}});
    assert_same_picture(
        room, shader, DIO_SHADER_KIND_PROXY,
        "void mainProxy(out float4 color, float3 from, float3 way, float enter, float leave) {"
        "    clip(0.3 - from.x);"
        "    color = float4(iProject(from + way * enter).xy, 1, leave - enter); }");
    assert_color(studio_color(room, 45, 32), 0, 0, 0, 0);
}

static void threads_use_buffers_and_stay_inside_them(void **state) {
    static const char WORK[] =
        "struct Ball { float3 centre; uint weight; float2 spin[2]; };"
        "StructuredBuffer<Ball> balls : register(t0);"
        "RWStructuredBuffer<Ball> moved : register(u1);"
        "RWTexture2D<float4> marks : register(u2);"
        "RWTexture2D<uint> counts : register(u3);"
        "[numthreads(64, 1, 1)] void mainCompute(uint3 id : SV_DispatchThreadID) {"
        "    uint count, stride; balls.GetDimensions(count, stride);"
        "    Ball ball = balls[id.x]; ball.spin[1].y += ball.centre.z;"
        "    moved[id.x] = ball; moved[id.x * 100000000 + 99].weight = 1;"
        "    marks[id.xy] = float4(count * 0.1, 0, 0, 1); marks[id.xy + (1 << 30)] = 1;"
        "    InterlockedAdd(counts[uint2(0, 0)], ball.weight);"
        "    InterlockedMax(counts[uint2(1, 0)], iThreads.x + id.x);"
        "    InterlockedAdd(counts[uint2(id.x + 2, 0)], 1); }";
    const struct {
        float centre[3];
        uint32_t weight;
        float spin[4];
    } balls[] = {{{0, 0, 9}, 30}, {{0, 0, 0.1f}, 40, {0, 0, 0, 0.5f}}};
    studio *room = studio_begin(state);
    dio_buffer given = dio_add_buffer(
        room->batch, &(dio_buffer_data){.byte_count = sizeof balls, .bytes = (uint8_t *)balls});
    dio_plan_target targets[] = {{"moved", DIO_DATA_FORMAT_R32U, {16}},
                                 {"marks", .size = {2}},
                                 {"counts", DIO_DATA_FORMAT_R32U, {2}}};
    dio_plan_pass passes[] = {
        {"work", add_hlsl(room, DIO_SHADER_KIND_COMPUTE, WORK), .threads = {50},
         CHANNELS({.buffer = given}, {"moved", .writes = true}, {"marks", .writes = true},
                  {"counts", .writes = true})},
        {"show",
         add_hlsl(room, DIO_SHADER_KIND_IMAGE,
                  "ByteAddressBuffer iChannel2;" HLSL_IMAGE(
                      "color = float4(iFloat(iChannel0, 15), iChannel1[uint2(1, 0)].r,"
                      "               iChannel2.Load(place.x < 9 ? 0 : 4) / 255.0, 1);")),
         CHANNELS({"moved"}, {"marks"}, {"counts"})},
    };
    dio_set_plan(room->batch, PLAN_KEY, &(dio_render_plan){3, targets, 2, passes});
    studio_draw(room, NULL);
    assert_color(studio_color(room, 5, 5), 153, 51, 70, 0.5);
    assert_int_equal(studio_color(room, 20, 5)[2], 99);
}

static void threads_make_a_mesh(void **state) {
    studio *room = studio_begin(state);
    float positions[6][3] = {{-1, -1, 0}, {1, 1, 0}};
    dio_mesh mesh = dio_add_mesh(room->batch, &(dio_mesh_data){6, *positions});
    studio_add(room, mesh, &(dio_material_data){.unlit = true}, (dio_instance){0});
    SET_PASSES(room, {"make",
                      add_hlsl(room, DIO_SHADER_KIND_COMPUTE,
                               "void mainCompute(uint3 id) {"
                               "    iEmitTriangle(0, float3(1, 0, 0), float3(0, 1, 0));"
                               "    uint first = iNewTriangle();"
                               "    float2 corners[] = {{0, 0}, {-1, 0}, {0, -1}};"
                               "    [unroll] for (uint i = 0; i < 3; i++)"
                               "        iSetVertex(first + i, float3(corners[i], 0), 0, 0); }"),
                      .mesh = mesh, .threads = {1}});
    studio_draw(room, NULL);
    assert_int_equal(studio_color(room, 36, 28)[0], 255);
    assert_int_equal(studio_color(room, 28, 36)[0], 255);
    assert_int_equal(studio_color(room, 28, 28)[0], 0);
}

static void it_keeps_its_own_rules_and_glsls_lookups(void **state) {
    studio *room = studio_begin(state);
    dio_texture texture = studio_add_texture(room, 1, 1, (uint8_t[]){102, 0, 0, 255});
    dio_shader shader = add_hlsl(
        room, DIO_SHADER_KIND_IMAGE,
        "static const float2x2 rows = float2x2(0.1, 0.2, 0.3, 0.4); static float marks[2000];"
        "float read(sampler2D from) { return tex2D(from, (float2)0.5).r; }" HLSL_IMAGE(
            "color = float4(float3(0), 1);"
            "if (place.y < 32) {"
            "    color.rg = mul(rows, float2(0, 1));"
            "    color.b = lerp(saturate(-2.0), -fmod(iTime - 1.6, 1.0), ldexp(frac(2.5), 1));"
            "} else {"
            "    marks[(int)place.x * 10000000 + 7] = 0.2; float unset;"
            "    color.r = marks[(int)place.y * 2000 + 7] + unset;"
            "    color.g = (read(iChannel0) + texture(iChannel0, float3(0.5)).r) / 2;"
            "    color.b = (iFrame - 7) % 4 * -0.2; }"));
    SET_PASSES(room, {"only", shader, CHANNELS({.texture = texture})});
    studio_draw(room, NULL);
    assert_color(studio_color(room, 1, 60), 51, 102, 153, 0.5);
    assert_color(studio_color(room, 50, 1), 51, 102, 153, 0.5);
}

static void mistakes_are_refused_at_their_line(void **state) {
    static const char *const CASES[][2] = {
        {"#include <sdf>\n\n" HLSL_IMAGE("color = nothing;"), "test.hlsl:3: 'nothing'"},
        {"float4 main() : SV_Target { return 1; }", "test.hlsl:1: 'main' : it is reserved. This "
                                                    "kind of shader starts at mainImage"},
        {"float4 mainImage(float2 place) { return 1; }", "test.hlsl:1: 'mainImage'"},
        {"float speed = 2;\n" HLSL_IMAGE("\ncolor = speed;"), "test.hlsl:3: this global has no"},
        {"Texture2D far : register(t8);\n" HLSL_IMAGE("color = far[place];"),
         "test.hlsl:2: 'far' : its register is its channel"},
        {"Texture2D a; RWTexture2D<float4> b;\n" HLSL_IMAGE("b[place] = a[place];"),
         "test.hlsl:2: 'b' : it and 'a' are both channel 0"},
        {"Texture2D many[4];\n" HLSL_IMAGE("color = many[iFrame][place];"), "test.hlsl:2: 'many'"},
        {"\n" HLSL_IMAGE("color = (float)((double)iTime * 3);"), "test.hlsl:2: there are no doub"},
        {"\n" HLSL_IMAGE("color = WaveActiveSum(iTime);"), "test.hlsl:2: there are no doubles"},
        {"\n" HLSL_IMAGE("iSetVertex(0, place.x * 2, 0, 0);"), "test.hlsl:2: 'iSetVertex'"},
        {"RWByteAddressBuffer b;\n" HLSL_IMAGE("b.InterlockedCompareExchange(0,\nmin(1u, 2u));"),
         "test.hlsl:2: 'InterlockedCompareExchange' : it has too few arguments"},
        {"StructuredBuffer<float> b;" HLSL_IMAGE("b.GetDimensions(no, such);"), "test.hlsl:1: "},
#ifndef __SANITIZE_ADDRESS__ // There the compiler's memory has no limit.
        {"static const float all[2000000000] = {1};" HLSL_IMAGE(""), "test.hlsl:1: "},
#endif
        {"float f(float x) { return f(x); }\n" HLSL_IMAGE("color = f(1);"),
         "test.hlsl:1: 'f' : it calls"},
        {"static float4x4 m;\n" HLSL_IMAGE("color = m._m03_m13_m23.x * 2;"),
         "test.hlsl:2: '_m03_m13_m23' : name a matrix's elements one at a time"},
        {"\n" HLSL_IMAGE("dio_give_int[0] = 1;"), "test.hlsl:2: 'dio_give_int' : it is reserved"},
    };
    studio *room = studio_begin(state);
    for (size_t i = 0; i < sizeof CASES / sizeof *CASES; i++) {
        add_hlsl(room, DIO_SHADER_KIND_IMAGE, CASES[i][0]);
        assert_batch_refused(room, DIO_BAD_VALUE, CASES[i][1]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_image_is_the_same_as_in_glsl),
        cmocka_unit_test(an_sdf_is_the_same_as_in_glsl),
        cmocka_unit_test(a_proxy_is_the_same_as_in_glsl),
        cmocka_unit_test(threads_use_buffers_and_stay_inside_them),
        cmocka_unit_test(threads_make_a_mesh),
        cmocka_unit_test(it_keeps_its_own_rules_and_glsls_lookups),
        cmocka_unit_test(mistakes_are_refused_at_their_line),
    };
    return cmocka_run_group_tests(tests, studio_open_on_host, studio_close);
}
