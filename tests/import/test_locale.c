// The library inside a program that has set a Turkish locale, where numbers have a decimal comma
// and I is not the capital of i.
#include <locale.h>
#include <stdio.h>

#include "base/os/process.h"
#include "import/models.h"
#include "support/studio.h"

#define NAME "tr_TR.ISO-8859-9"

static bool has_comma(void) {
    char text[8];
    snprintf(text, sizeof text, "%.1f", 0.5);
    return strcmp(text, "0,5") == 0;
}

// The group's state is a folder that holds the locale.
static int set_locale(void **state) {
    if (imported_new(state) != 0) {
        return 1;
    }
    const imported *result = *state;
    const char *const arguments[] = {
        "localedef", "-i", "tr_TR", "-f", "ISO-8859-9", folder_path(result, NAME), NULL};
    process child;
    dio_error error;
    if (process_start(&child, arguments, &error) && process_finish(&child, &error)) {
        setenv("LOCPATH", result->folder, 1);
        setlocale(LC_ALL, NAME);
    }
    return 0;
}

static int restore_locale(void **state) {
    setlocale(LC_ALL, "C");
    return imported_free(state);
}

static imported *need_locale(void **state) {
    if (!has_comma()) {
        print_message("skipped: localedef could not make " NAME "; Debian has it in `locales`\n");
        skip();
    }
    return *state;
}

static void import_text(imported *result, const char *name, const char *text) {
    import_bytes(result, folder_path(result, name), text, strlen(text));
}

static void json_is_read_and_written_with_points(void **state) {
    need_locale(state);
    static const char line[] =
        "{\"op\":\"set_instance\",\"id\":1,\"position\":[1.5,-0.25,1e-07]}\n";
    dio_batch *batch = dio_batch_new(NULL);
    dio_error error;
    assert_ok(dio_batch_from_json(batch, line, strlen(line), &error), error);
    char *written = dio_batch_to_json(batch, NULL, &error);
    assert_string_equal(written, line);
    dio_free(written);
    dio_batch_free(batch);
    assert_true(has_comma());
}

static void every_text_format_is_read_with_points(void **state) {
    imported *result = need_locale(state);
    import_gltf(result, "'nodes':[{'scale':[1.5,2.5e-1,3]}]", NULL, 0);
    ASSERT_FLOATS(instance_of(result, 0)->scale, 1.5f, 0.25f, 3);
    import_text(result, "a.json", "{\"objects\":[{\"scale\":[1.5,2.5e-1,3]}]}");
    ASSERT_FLOATS(instance_of(result, 0)->scale, 1.5f, 0.25f, 3);
    import_text(result, "A.FIELD", "ground roughness 0.25");
    ASSERT_FLOATS(&material_of(result, 0)->roughness, 0.25f);
    import_text(result, "a.flame",
                "<flame><xform weight='0.25' linear='1'/><color index='0' rgb='1 2 3'/></flame>");
    const dio_flame_data *flame = record_of(result, OP_SET_FLAME, instance_of(result, 0)->flame.id);
    ASSERT_FLOATS(&flame->functions->weight, 0.25f);
}

static void messages_have_points(void **state) {
    imported *result = need_locale(state);
    import_text(result, "a.field", "ground size 0.0005 1");
    assert_refused(result, DIO_BAD_FILE, "from 0.001 to");
    import_text(
        result, "a.flame",
        "<flame gamma='-1.5'><xform weight='1' linear='1'/><color index='0' rgb='1 2 3'/></flame>");
    assert_mentions(result->warning, "-1.5");
    assert_true(has_comma());
}

static void capitals_in_names_are_those_of_ascii(void **state) {
    imported *result = need_locale(state);
    assert_true(dio_is_recording("A.DIO"));
    folder_write(result, "POINTS.BIN", (float[]){TRIANGLE}, 36);
    import_gltf(result,
                "'nodes':[{'mesh':0}],'buffers':[{'uri':'points.bin'}],'bufferViews':[{'buffer':0,"
                "'byteLength':36}],'accessors':[" TRIANGLE_ACCESSOR "],'meshes':[" TRIANGLE_MESH
                "]",
                NULL, 0);
    ASSERT_FLOATS(mesh_of(result, 0)->positions, TRIANGLE);
}

static void a_shaders_numbers_are_compiled_with_points(void **state) {
    imported *result = need_locale(state);
    folder_write_text(
        result, "a.glsl",
        "void mainImage(out vec4 color, vec2 place) { color = vec4(.2, 0.4, 6e-1, 1); }");
    dio_error error;
    dio_target *target = dio_open(&(dio_options){.width = 4, .height = 4}, &error);
    assert_ok(target, error);
    dio_model *model = dio_load(target, folder_path(result, "a.glsl"), NULL, &error);
    dio_frame frame;
    bool drawn = model && dio_capture(target, &(dio_capture_options){.samples = 1}, &frame, &error);
    dio_model_free(model);
    dio_close(target);
    if (!drawn && error.code == DIO_UNSUPPORTED) {
        print_message("skipped: %s\n", error.message);
        skip();
    }
    assert_ok(drawn, error);
    assert_color((const uint8_t *)frame.color.pixels, 51, 102, 153, 0);
    dio_frame_free(&frame);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(json_is_read_and_written_with_points),
        cmocka_unit_test(every_text_format_is_read_with_points),
        cmocka_unit_test(messages_have_points),
        cmocka_unit_test(capitals_in_names_are_those_of_ascii),
        cmocka_unit_test(a_shaders_numbers_are_compiled_with_points),
    };
    return cmocka_run_group_tests(tests, set_locale, restore_locale);
}
