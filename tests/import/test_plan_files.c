// Reading plan files and shader files. What they draw is tested with the renderer.
#include <pthread.h>
#include <stdio.h>

#include "base/limits.h"
#include "import/models.h"

static void *read_first_shader(void *state) {
    imported *result = state;
    return dio_read_shader(folder_path(result, "0.glsl"), NULL, &result->error);
}

static void a_long_chain_of_includes_fits_on_a_small_stack(void **state) {
    imported *result = *state;
    for (int i = 0; i < 250; i++) {
        char name[32];
        char text[32];
        snprintf(name, sizeof name, "%d.glsl", i);
        snprintf(text, sizeof text, " # include \"%d.glsl\" // Next.", i + 1);
        folder_write_text(result, name, text);
    }
    folder_write_text(result, "250.glsl", "float deepest;");
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    assert_int_equal(pthread_attr_setstacksize(&attributes, 1 << 20), 0);
    pthread_t thread;
    assert_int_equal(pthread_create(&thread, &attributes, read_first_shader, result), 0);
    pthread_attr_destroy(&attributes);
    void *text = NULL;
    pthread_join(thread, &text);
    assert_ok(text != NULL, result->error);
    assert_mentions(text, "\"250.glsl\"\nfloat deepest;");
    free(text);
}

static void an_sdf_shader_is_a_node_with_a_label(void **state) {
    imported *result = *state;
    const char *text = "float sdfDistance(vec3 p) { return length(p) - 1.0; }";
    result->options.first_label = 7;
    assert_ok(import_bytes(result, "a.glsl", text, strlen(text)), result->error);
    assert_int_equal(result->model->node_count, 1);
    assert_int_equal(result->model->nodes[0].label, 7);
    assert_true(instance_of(result, 0)->sdf.id);
}

static void too_many_targets_are_refused_before_any_is_sought(void **state) {
    imported *result = *state;
    char text[128 + 4 * LIMIT_PLAN_PASSES] =
        "{\"passes\": [{\"shader\": \"gone\"}], \"targets\": [";
    size_t size = strlen(text);
    for (int i = 0; i <= LIMIT_PLAN_PASSES; i++) {
        size += (size_t)snprintf(text + size, 5, i < LIMIT_PLAN_PASSES ? "{}," : "{}]}");
    }
    assert_false(import_bytes(result, "a.plan", text, size));
    assert_refused(result, DIO_PAST_LIMIT, "257 targets");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IMPORT_TEST(a_long_chain_of_includes_fits_on_a_small_stack),
        IMPORT_TEST(an_sdf_shader_is_a_node_with_a_label),
        IMPORT_TEST(too_many_targets_are_refused_before_any_is_sought),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
