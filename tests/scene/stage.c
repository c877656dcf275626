#include "scene/stage.h"

#include <stdlib.h>

int stage_open(void **fixture) {
    stage *set = calloc(1, sizeof *set);
    assert_non_null(set);
    set->state = scene_new();
    set->batch = batch_new(&set->ids);
    *fixture = set;
    return 0;
}

int stage_close(void **fixture) {
    stage *set = *fixture;
    dio_batch_free(set->batch);
    scene_free(set->state);
    free(set);
    return 0;
}

bool stage_try(stage *set, dio_error *error) {
    bool applied = scene_apply(set->state, set->batch, error);
    dio_batch_free(set->batch);
    set->batch = batch_new(&set->ids);
    return applied;
}

void stage_commit(stage *set) {
    dio_error error;
    scene_forget_changes(set->state);
    assert_ok(stage_try(set, &error), error);
    assert_true(scene_evaluate(set->state));
}

void stage_assert_refused(stage *set, dio_code code, const char *words) {
    size_t size = 0;
    void *before = stage_snapshot(set->state, &size);
    dio_error error = {0};
    if (stage_try(set, &error) || error.code != code || !strstr(error.message, words)) {
        fail_msg("expected \"%s\", got %s \"%s\"", words, dio_code_name(error.code), error.message);
    }
    stage_assert_snapshot(set->state, before, size);
    dio_free(before);
}

const scene_instance *stage_instance(const stage *set, dio_key key) {
    const scene_instance *instance = scene_instance_at(set->state, scene_slot_of(set->state, key));
    assert_non_null(instance);
    return instance;
}

bool stage_has(const stage *set, uint64_t id) {
    return scene_slot_of(set->state, id) != SCENE_NONE;
}

dio_mesh_data stage_triangle(void) {
    static const float positions[] = {0, 0, 0, 1, 0, 0, 0, 1, 0};
    return (dio_mesh_data){.vertex_count = 3, .positions = positions};
}

void *stage_snapshot(const scene *state, size_t *size) {
    dio_batch *batch = batch_new(NULL);
    scene_snapshot(state, batch);
    dio_error error;
    void *bytes = dio_batch_encode(batch, size, &error);
    assert_ok(bytes, error);
    dio_batch_free(batch);
    return bytes;
}

void stage_assert_snapshot(const scene *state, const void *bytes, size_t size) {
    size_t actual_size = 0;
    void *actual = stage_snapshot(state, &actual_size);
    assert_int_equal(actual_size, size);
    assert_memory_equal(actual, bytes, size);
    dio_free(actual);
}
