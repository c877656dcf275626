// A scene and an open batch, as a cmocka fixture.
#pragma once

#include "scene/scene.h"
#include "support/test.h"

typedef struct stage {
    scene *state;
    dio_batch *batch;
    id_allocator ids;
} stage;

int stage_open(void **fixture);
int stage_close(void **fixture);
#define STAGE_TEST(test) cmocka_unit_test_setup_teardown(test, stage_open, stage_close)

// Each of these applies the batch and opens another. The first forgets old changes and evaluates.
void stage_commit(stage *set);
void stage_assert_refused(stage *set, dio_code code, const char *words);
bool stage_try(stage *set, dio_error *error);

const scene_instance *stage_instance(const stage *set, dio_key key);
bool stage_has(const stage *set, uint64_t id);

// The triangle from the origin to 1 on X and on Y.
dio_mesh_data stage_triangle(void);

// Fails the test unless the scene's snapshot is `bytes`, which come from stage_snapshot.
void *stage_snapshot(const scene *state, size_t *size);
void stage_assert_snapshot(const scene *state, const void *bytes, size_t size);

#define assert_point(point, ex, ey, ez, tolerance)                                                 \
    do {                                                                                           \
        assert_near((point).x, ex, tolerance);                                                     \
        assert_near((point).y, ey, tolerance);                                                     \
        assert_near((point).z, ez, tolerance);                                                     \
    } while (0)
