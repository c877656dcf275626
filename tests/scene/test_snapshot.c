// Random batches over a few ids, so that they replace, depend on and contradict each other. After
// each, the scene must be the same as one that is built afresh from its snapshot.
#include "scene/plans.h"
#include "scene/stage.h"

enum {
    EACH = 4,
    INSTANCES = 10,
    MATERIAL = 100,
    MESH = 110,
    SKIN = 120,
    CLIP = 130,
    LIGHT = 140,
    PLAYBACK = 150,
};

static uint64_t pick(uint64_t *seed, uint64_t first) {
    return first + random_below(seed, first == 1 ? INSTANCES : EACH);
}

static uint64_t maybe(uint64_t *seed, uint64_t first) {
    return random_below(seed, 2) ? pick(seed, first) : 0;
}

static void add_resource(dio_batch *batch, uint64_t *seed) {
    float values[9];
    for (int i = 0; i < 9; i++) {
        values[i] = random_between(seed, 0, 1);
    }
    dio_part part = {.count = 3, .material = {maybe(seed, MATERIAL)}};
    dio_mesh_data mesh = {3,
                          values,
                          .joints = (uint16_t[12]){[8] = 1},
                          .weights = (float[12]){[0] = 1, [4] = 1, [8] = 1},
                          .part_count = 1,
                          .parts = &part};
    const float times[] = {0, 1, 2};
    const dio_channel channels[] = {{pick(seed, 1), "position", 0, 3, times, 9, values},
                                    {pick(seed, MATERIAL), "metallic", 0, 3, times, 3, values}};
    dio_key joints[] = {pick(seed, 1), pick(seed, 1)};
    dio_clip_data clip = {"walk", maybe(seed, 1), 2, channels};
    switch (random_below(seed, 5)) {
    case 0:
        dio_set_material(batch, (dio_material){pick(seed, MATERIAL)},
                         &(dio_material_data){.metallic = values[0]});
        break;
    case 1:
        dio_set_mesh(batch, (dio_mesh){pick(seed, MESH)}, &mesh);
        break;
    case 2:
        dio_set_skin(batch, (dio_skin){pick(seed, SKIN)}, &(dio_skin_data){2, joints});
        break;
    case 3:
        dio_set_clip(batch, (dio_clip){pick(seed, CLIP)}, &clip);
        break;
    default:
        dio_release(batch, pick(seed, MATERIAL + 10 * random_below(seed, 4)));
    }
}

static void add_change(dio_batch *batch, uint64_t *seed) {
    float number = random_between(seed, 0, 2);
    uint64_t key = pick(seed, 1);
    uint32_t choice = random_below(seed, 200);
    if (choice < 50) {
        add_resource(batch, seed);
    } else if (choice < 110) {
        dio_instance instance = {.position = {number}, .hidden = number < 0.3f};
        instance.mesh.id = maybe(seed, MESH);
        instance.skin.id = maybe(seed, SKIN);
        instance.parent = maybe(seed, 1);
        dio_set_instance(batch, key, &instance);
    } else if (choice < 135) {
        dio_move(batch, key, &(dio_transform){{0, number}, {number, 0, 0, 1}});
    } else if (choice < 150) {
        dio_remove(batch, choice < 143 ? key : pick(seed, choice < 146 ? LIGHT : PLAYBACK));
    } else if (choice < 160) {
        dio_set_light(batch, pick(seed, LIGHT), &(dio_light){.parent = key});
    } else if (choice < 180) {
        dio_playback playback = {{maybe(seed, CLIP)}, "walk", .weight = number};
        dio_play(batch, pick(seed, PLAYBACK), &playback);
    } else if (choice < 185) {
        dio_set_camera(batch, &(dio_camera){.parent = key});
    } else if (choice < 199) {
        dio_tick(batch, number);
    } else {
        dio_clear(batch);
    }
}

static void assert_close(dvec3 a, dvec3 b) {
    assert_point(a, b.x, b.y, b.z, 1e-4);
}

static void assert_same_instance(const scene_instance *a, const scene_instance *b) {
    assert_close(affine_point(&a->world, (dvec3){1, 2, 3}),
                 affine_point(&b->world, (dvec3){1, 2, 3}));
    assert_int_equal(a->visible, b->visible);
    assert_int_equal(a->joint_count, b->joint_count);
    assert_int_equal(box_is_empty(a->bounds), box_is_empty(b->bounds));
    if (!box_is_empty(a->bounds)) {
        assert_close(a->bounds.low, b->bounds.low);
        assert_close(a->bounds.high, b->bounds.high);
    }
}

static void assert_same_picture(const stage *a, const stage *b) {
    for (uint64_t id = 1; id < LIGHT + EACH; id++) {
        uint32_t left = scene_slot_of(a->state, id);
        uint32_t right = scene_slot_of(b->state, id);
        assert_int_equal(left == SCENE_NONE, right == SCENE_NONE);
        if (left != SCENE_NONE && id <= INSTANCES) {
            assert_same_instance(stage_instance(a, id), stage_instance(b, id));
        } else if (left != SCENE_NONE && id < MESH) {
            assert_near(scene_material_at(a->state, left)->metallic,
                        scene_material_at(b->state, right)->metallic, 1e-6);
        } else if (left != SCENE_NONE && id >= LIGHT) {
            assert_close(dvec3_from(scene_light_at(a->state, left)->light.position),
                         dvec3_from(scene_light_at(b->state, right)->light.position));
        }
    }
}

static void assert_copy_matches(const stage *set, const void *snapshot, size_t size) {
    void *fixture = NULL;
    stage_open(&fixture);
    stage *copy = fixture;
    assert_true(dio_batch_decode(copy->batch, snapshot, size, NULL));
    stage_commit(copy);
    stage_assert_snapshot(copy->state, snapshot, size);
    assert_true(scene_evaluate(set->state));
    assert_same_picture(set, copy);
    stage_close(&fixture);
}

static void a_scene_always_equals_the_copy_from_its_snapshot(void **fixture) {
    stage *set = *fixture;
    uint64_t seed = 7;
    size_t size = 0;
    void *snapshot = stage_snapshot(set->state, &size);
    int applied = 0;
    for (int round = 0; round < 6000; round++) {
        for (uint32_t i = random_below(&seed, 4); i < 4; i++) {
            add_change(set->batch, &seed);
        }
        if (!stage_try(set, NULL)) {
            stage_assert_snapshot(set->state, snapshot, size);
            continue;
        }
        applied++;
        dio_free(snapshot);
        snapshot = stage_snapshot(set->state, &size);
        if (random_below(&seed, 2)) {
            assert_copy_matches(set, snapshot, size);
        }
    }
    dio_free(snapshot);
    assert_true(applied > 1000 && applied < 5000);
}

static void a_buffer_of_zeros_adds_no_bytes_to_a_snapshot_until_it_is_written(void **fixture) {
    stage *set = *fixture;
    dio_buffer zeros = dio_add_buffer(set->batch, &(dio_buffer_data){.size = {256, 256}});
    stage_commit(set);
    size_t size = 0;
    dio_free(stage_snapshot(set->state, &size));
    assert_true(size < 1000);

    dio_update_buffer(set->batch, zeros, &(dio_buffer_update){5, 1, (uint8_t[]){7}});
    stage_commit(set);
    dio_buffer_data kept = scene_buffer_at(set->state, scene_slot_of(set->state, zeros.id)).data;
    assert_true(kept.byte_count >= 256 * 256);
    for (uint32_t i = 0; i < kept.byte_count; i++) {
        assert_int_equal(kept.bytes[i], i == 5 ? 7 : 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STAGE_TEST(a_scene_always_equals_the_copy_from_its_snapshot),
        STAGE_TEST(a_buffer_of_zeros_adds_no_bytes_to_a_snapshot_until_it_is_written),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
