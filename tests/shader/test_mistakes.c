// What the compiler takes, and what is refused of shaders and plans.
#include <string.h>

#include "kit.h"
#include "shader/review.h"

static dio_shader show(studio *room, const char *source, dio_shader_language language) {
    dio_shader shader =
        dio_add_shader(room->batch, &(dio_shader_data){.source = source, .language = language});
    SET_PASSES(room, {"only", shader, .blend = DIO_PASS_BLEND_OPAQUE});
    studio_draw(room, NULL);
    return shader;
}

static void one_broken_shader_leaves_the_whole_last_set(void **state) {
    studio *room = studio_begin(state);
    dio_shader shader = show(room, IMAGE("color = vec4(0.2);"), DIO_SHADER_LANGUAGE_GLSL);
    dio_shader_data brighter = {.source = IMAGE("color = vec4(0.4);")};
    dio_set_shader(room->batch, shader, &brighter);
    add_shader(room, DIO_SHADER_KIND_IMAGE, "#include <noise>\n\n" IMAGE("color = nothing;"));
    assert_batch_refused(room, DIO_BAD_VALUE, "test.glsl:3: 'nothing' : undeclared identifier");
    dio_tick(room->batch, 1);
    studio_draw(room, NULL);
    assert_int_equal(studio_color(room, 0, 0)[0], 51);
    dio_set_shader(room->batch, shader, &brighter);
    studio_draw(room, NULL);
    assert_int_equal(studio_color(room, 0, 0)[0], 102);
    brighter.kind = DIO_SHADER_KIND_SDF;
    dio_set_shader(room->batch, shader, &brighter);
    assert_batch_refused(room, DIO_BAD_VALUE, "must stay image");
}

static void what_could_reach_memory_is_refused(void **state) {
    static const char *const CASES[][2] = {
        {"\nlayout(buffer_reference) buffer Any { uint at[]; };", "test.glsl:2: 'layout'"},
        {"uniform float speed;", "iParameter"},
        {"#define JOIN(a, b) a##b\nuint f() { return JOIN(Dio, _Words)(1ul).at[0]; }",
         "'Dio_Words'"},
        {"shared float all[64];", "test.glsl:1: 'shared'"},
        {"shared\nfloat all[64];" IMAGE(""), "test.glsl:1:"},
        {"void f() { iChannel0 = iChannel1; }" IMAGE(""), "test.glsl:1:"},
        {"#include \"other.glsl\"\n", "dio_read_shader"},
        {"#include <../runtime/pass>\n", "<sdf>"},
        {"float f() { return 1.0; }", "there is no function mainImage"},
    };
    studio *room = studio_begin(state);
    for (size_t i = 0; i < sizeof CASES / sizeof *CASES; i++) {
        add_shader(room, DIO_SHADER_KIND_IMAGE, CASES[i][0]);
        assert_batch_refused(room, DIO_BAD_VALUE, CASES[i][1]);
    }
}

static void a_line_number_cannot_overflow(void **state) {
    (void)state;
    char text[] = "#line 9223372036854775807\nuniform";
    dio_error error;
    assert_false(
        shader_review_text(text, &(shader_source){.name = "a"}, &(shader_review){0}, &error));
    assert_non_null(strstr(error.message, "a:2147483647: 'uniform'"));
}

static void indices_stay_in_their_arrays_and_variables_start_as_zero(void **state) {
    studio *room = studio_begin(state);
    show(room,
         "#version 300 es\nprecision highp float;\nconst float PI = 3.0;\n"
         "struct Ray { float at[1000]; };\n"
         "float saturate(float address) { return address; }\n"
         "void mainImage(out vec4 color, vec2 place) {"
         "    Ray ray;"
         "    ray.at[int(place.x) * 10000000 + 7] = 0.2;"
         "    color.r = ray.at[int(place.y) * 1000 + 7];"
         "    mat2 rows;"
         "    rows[int(place.x) * 10000000][int(place.y) * 2 + 1] = 0.8;"
         "    color.b = rows[0].y;"
         "    for (float i; i++ < PI;) color.g += saturate(0.2); }",
         DIO_SHADER_LANGUAGE_GLSL);
    assert_color(studio_color(room, 50, 20), 51, 153, 204, 0.5);
}

static void mistakes_in_calls_name_the_function(void **state) {
    static const char *const CASES[][2] = {
        {"float fall(int n) { return fall(n - 1); }" IMAGE("color.r = fall(3);"),
         "test.glsl:1: 'fall' : it calls itself"},
        {"float later(float x);" IMAGE("color.r = later(1.0);"), "'later' : no definition"},
        {"void mainImage(out vec3 color, vec2 place) {}",
         "It is declared as void mainImage(out vec4 color, vec2 place)"},
    };
    studio *room = studio_begin(state);
    for (size_t i = 0; i < sizeof CASES / sizeof *CASES; i++) {
        add_shader(room, DIO_SHADER_KIND_IMAGE, CASES[i][0]);
        assert_batch_refused(room, DIO_BAD_VALUE, CASES[i][1]);
    }
}

static void large_arrays_start_as_zero_in_each_call_and_have_a_limit(void **state) {
    studio *room = studio_begin(state);
    show(room,
         "struct Grid { float first; vec3 at[16][32]; }; Grid grid;"
         "float swap(int i) { float at[1100]; float old = at[i]; at[i ^ 1] = 0.4; return old; }"
         "void mainImage(out vec4 color, vec2 place) {"
         "    ivec2 i = ivec2(place) / 4;"
         "    color.r = 0.2 + grid.at[i.x][16 + i.y].z + grid.first;"
         "    grid.at[i.x][16 + i.y].z = 0.6;"
         "    color.b = grid.at[i.y][16 + i.x].z;"
         "    for (int turn = 0; turn < 2; turn++) color.g += swap(1099 - turn - 2 * i.x); }",
         DIO_SHADER_LANGUAGE_GLSL);
    for (uint32_t i = 0; i < STUDIO_SIDE; i++) {
        assert_color(studio_color(room, i, STUDIO_SIDE - 1 - i), 51, 0, 153, 0.5);
    }
    add_shader(room, DIO_SHADER_KIND_IMAGE, "vec4 all[1920 * 1080];" IMAGE("color = all[9];"));
    assert_batch_refused(room, DIO_PAST_LIMIT, "test.glsl: its arrays hold 8294400 numbers");
    add_shader(room, DIO_SHADER_KIND_IMAGE,
               "float f(int i) { float at[20000]; return at[i]; }" IMAGE("color.r = f(1) + f(2);"));
    assert_batch_refused(room, DIO_PAST_LIMIT, "hold 40000 numbers");
}

static void a_plans_mistakes_are_refused_by_name(void **state) {
    studio *room = studio_begin(state);
    dio_shader any = show(room, IMAGE("color = vec4(0.2);"), DIO_SHADER_LANGUAGE_GLSL);
    const struct {
        dio_plan_pass passes[2];
        dio_code code;
        const char *words;
    } cases[] = {
        {{{"one", any, .output = "a", CHANNELS({"b"})},
          {"two", any, .output = "b", CHANNELS({"a"})}},
         DIO_CYCLE,
         "pass \"two\" needs \"a\" from pass \"one\""},
        {{{"one", any}, {"two", any, CHANNELS({"depth"}, {"c"})}},
         DIO_BAD_KEY,
         "pass \"two\": channels[1]: \"c\" is unknown; there are a, b, color"},
        {{{"one", any}, {"two", any, CHANNELS({"b"})}},
         DIO_BAD_VALUE,
         "\"b\", which no pass writes"},
        {{{"one", any}, {"two", any, .output = "a", CHANNELS({"a"})}}, DIO_CYCLE, "its own output"},
        {{{"one", any, .output = "a"},
          {"two", any, DIO_PASS_POINT_AFTER_LIGHTING, CHANNELS({"a"})}},
         DIO_BAD_VALUE,
         "which pass \"one\" writes later"},
        {{{"one", any}, {"two", any, .output = "ids"}}, DIO_BAD_VALUE, "can only be read"},
        {{{"one", any}, {"two"}}, DIO_BAD_VALUE, "give it a target"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        dio_set_plan(room->batch, PLAN_KEY,
                     &(dio_render_plan){2, (dio_plan_target[]){{"a"}, {"b"}}, 2, cases[i].passes});
        assert_batch_refused(room, cases[i].code, cases[i].words);
    }
    dio_set_instance(room->batch, 1, &(dio_instance){.sdf = any});
    assert_batch_refused(room, DIO_BAD_KEY, "must be sdf");
    dio_add_buffer(room->batch, &(dio_buffer_data){.size = {1 << 20, 1 << 20, 1 << 30}});
    assert_batch_refused(room, DIO_PAST_LIMIT, "size asks for");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_broken_shader_leaves_the_whole_last_set),
        cmocka_unit_test(what_could_reach_memory_is_refused),
        cmocka_unit_test(a_line_number_cannot_overflow),
        cmocka_unit_test(indices_stay_in_their_arrays_and_variables_start_as_zero),
        cmocka_unit_test(mistakes_in_calls_name_the_function),
        cmocka_unit_test(large_arrays_start_as_zero_in_each_call_and_have_a_limit),
        cmocka_unit_test(a_plans_mistakes_are_refused_by_name),
    };
    return cmocka_run_group_tests(tests, studio_open_on_host, studio_close);
}
