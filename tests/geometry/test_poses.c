// Blended, morphed and skinned vertices, against formulas.
#include "base/array.h"
#include "geometry/workshop.h"

static const dio_mesh_data triangle = {
    .vertex_count = 3,
    .positions = (const float[]){1, 0, 0, 0, 1, 0, 0, 0, 1},
    .normals = (const float[]){0.6f, 0.8f, 0, 0, 0, 1, 0, 0, 0},
    .tangents = (const float[]){0.8f, -0.6f, 0, -1, 1, 0, 0, 1, 0, 0, 0, 1},
    .uvs = (const float[]){0.5f, 0.25f, 0, 0, 0, 0},
};

// A skinned instance has a space of its own choosing, so these are compared in the world's.
static dvec3 world_position(const fetched_item *fetched, uint32_t vertex) {
    const Item *item = &fetched->item;
    affine world = {item->axis_x, item->axis_y, item->axis_z,
                    dvec3_add(dvec3_widen(item->origin_high), dvec3_widen(item->origin_low))};
    return affine_point(&world, dvec3_widen(fetched->vertices[vertex].position));
}

static vec3 world_normal(const fetched_item *fetched, uint32_t vertex) {
    affine world = {fetched->item.axis_x, fetched->item.axis_y, fetched->item.axis_z};
    affine inverse = affine_inverse(&world);
    vec3 normal = unpacked_normal(fetched->vertices[vertex]);
    return vec3_normalize((vec3){vec3_dot(inverse.x, normal), vec3_dot(inverse.y, normal),
                                 vec3_dot(inverse.z, normal)});
}

static void morph_targets_add_by_weight(void **state) {
    workshop *shop = *state;
    dio_mesh_data mesh = triangle;
    mesh.morph_count = 3;
    mesh.morphs = (dio_morph_target[]){
        {3, .positions = (float[9]){2, 0, 0}, .tangents = (float[9]){[4] = 2}},
        {3, .positions = (float[9]){100, 100, 100}, .normals = (float[9]){100}},
        {3, .positions = (float[9]){0, 4, 0}, .normals = (float[9]){[3] = 4, [6] = 1}},
    };
    dio_instance instance = {.mesh = dio_add_mesh(shop->batch, &mesh),
                             .morph_count = 3,
                             .morph_weights = (float[]){0.5f, 0, -0.25f}};
    dio_set_instance(shop->batch, 1, &instance);
    workshop_frame(shop, LEVELS_NOT_NEEDED);
    fetched_item fetched = workshop_item(shop, 0);
    assert_near3(fetched.vertices[0].position, 2, -1, 0, 1e-6);
    assert_near3(unpacked_normal(fetched.vertices[1]), -M_SQRT1_2, 0, M_SQRT1_2, 1e-4);
    assert_near3(unpacked_tangent(fetched.vertices[1]), M_SQRT1_2, M_SQRT1_2, 0, 2e-3);
    assert_near(unpacked_tangent(fetched.vertices[0]).w, -1, 0);
    assert_near3(unpacked_normal(fetched.vertices[2]), 0, 0, 0, 0);
    assert_near(fetched.vertices[0].uv.y, 0.25, 0);
    assert_clusters_hold(&fetched);

    instance.morph_weights = (float[3]){0};
    dio_set_instance(shop->batch, 1, &instance);
    workshop_frame(shop, LEVELS_NOT_NEEDED);
    assert_near3(workshop_item(shop, 0).vertices[0].position, 1, 0, 0, 0);
}

static void a_blend_lies_between_its_meshes_and_uses_no_coarse_level(void **state) {
    workshop *shop = *state;
    dio_mesh_data small = workshop_sphere(shop, 1, 16, 8);
    dio_mesh_data large = workshop_sphere(shop, 5, 16, 8);
    dio_instance instance = {.mesh = dio_add_mesh(shop->batch, &small),
                             .blend_mesh = dio_add_mesh(shop->batch, &large),
                             .blend = 0.25f};
    dio_set_instance(shop->batch, 1, &instance);
    for (int round = 0; round < 2; round++) {
        workshop_frame(shop, LEVELS_NOW);
        fetched_item fetched = workshop_item(shop, 0);
        assert_int_equal(fetched.shape.level_count, 2);
        for (uint32_t i = 0; i < small.vertex_count; i++) {
            assert_near(vec3_length(fetched.vertices[i].position), 2 + round, 1e-5);
        }
        assert_clusters_hold(&fetched);
        large = workshop_sphere(shop, 9, 16, 8);
        dio_set_mesh(shop->batch, instance.blend_mesh, &large);
    }
}

// Bones get the keys from 100 up, and the instance the key 1.
static void add_skinned(workshop *shop, const dio_mesh_data *mesh, const dio_instance *bones,
                        uint32_t count) {
    dio_key keys[8];
    for (uint32_t i = 0; i < count; i++) {
        keys[i] = 100 + i;
        dio_set_instance(shop->batch, keys[i], &bones[i]);
    }
    dio_skin skin = dio_add_skin(shop->batch, &(dio_skin_data){count, keys});
    dio_set_instance(shop->batch, 1,
                     &(dio_instance){.mesh = dio_add_mesh(shop->batch, mesh), .skin = skin});
}

static void joints_mix_by_their_share_of_the_weights(void **state) {
    workshop *shop = *state;
    dio_mesh_data mesh = triangle;
    mesh.joints = (uint16_t[]){0, 1, 0, 0, 1, 0, 0, 0, 2, 60000, 0, 0};
    mesh.weights = (float[]){3, 1, 0, 0, 0.1f, 0, 0, 0, 0.5f, 0.5f, 0, 0};
    mesh.more_joints = (uint16_t[12]){[7] = 2};
    mesh.more_weights = (float[12]){[7] = 0.3f};
    const dio_instance bones[] = {
        {.position = {4, 0, 0}},
        {.rotation = {0, 0, 1, 1}}, // A quarter turn about Z.
        {.position = {0, 0, 8}},
    };
    add_skinned(shop, &mesh, bones, 3);
    workshop_frame(shop, LEVELS_NOT_NEEDED);
    fetched_item fetched = workshop_item(shop, 0);
    assert_near3(world_position(&fetched, 0), 0.75 * 5, 0.25, 0, 2e-4);
    assert_near3(world_position(&fetched, 1), -0.25, 0.75, 0.75 * 8, 2e-4);
    assert_near3(world_position(&fetched, 2), 0, 0, 9, 1e-5);
    assert_clusters_hold(&fetched);
}

static void normals_stay_square_to_a_stretched_or_mirrored_surface(void **state) {
    workshop *shop = *state;
    dio_mesh_data mesh = triangle;
    mesh.joints = (uint16_t[12]){1, [4] = 2};
    mesh.weights = (float[12]){1, [4] = 1, [8] = 1};
    add_skinned(shop, &mesh,
                (dio_instance[]){{.label = 1}, {.scale = {3, 1, 1}}, {.scale = {1, 1, -2}}}, 3);
    workshop_frame(shop, LEVELS_NOT_NEEDED);
    fetched_item fetched = workshop_item(shop, 0);
    assert_near3(world_normal(&fetched, 0), 1 / sqrt(17), 4 / sqrt(17), 0, 1e-4);
    assert_near3(unpacked_tangent(fetched.vertices[0]), 4 / sqrt(17), -1 / sqrt(17), 0, 3e-3);
    assert_near3(world_normal(&fetched, 1), 0, 0, -1, 1e-4);
    assert_near(unpacked_tangent(fetched.vertices[1]).w, -1, 0);
    assert_near3(world_normal(&fetched, 2), 0, 0, 0, 0);
}

// A sphere whose vertices follow bone 1 in proportion to their row, and bone 0 otherwise.
static dio_mesh_data add_skinned_sphere(workshop *shop) {
    dio_mesh_data mesh = workshop_sphere(shop, 1, 32, 16);
    uint16_t *joints = ARENA_NEW(&shop->memory, uint16_t, (size_t)4 * mesh.vertex_count);
    float *weights = ARENA_NEW(&shop->memory, float, (size_t)4 * mesh.vertex_count);
    for (size_t i = 0; i < mesh.vertex_count; i++) {
        joints[4 * i + 1] = 1;
        weights[4 * i + 1] = mesh.uvs[2 * i + 1];
        weights[4 * i] = 1 - weights[4 * i + 1];
    }
    mesh.joints = joints;
    mesh.weights = weights;
    add_skinned(shop, &mesh, (dio_instance[]){{.label = 1}, {.position = {3, 0, 0}}}, 2);
    return mesh;
}

static void posed_clusters_are_bounded_at_every_level(void **state) {
    workshop *shop = *state;
    dio_mesh_data mesh = add_skinned_sphere(shop);
    for (int with_levels = 0; with_levels < 2; with_levels++) {
        workshop_frame(shop, with_levels ? LEVELS_NOW : LEVELS_NOT_NEEDED);
        fetched_item fetched = workshop_item(shop, 0);
        assert_int_equal(fetched.shape.level_count > 2, with_levels);
        for (size_t i = 0; i < mesh.vertex_count; i++) {
            assert_near(world_position(&fetched, (uint32_t)i).x,
                        mesh.positions[3 * i] + 3 * mesh.uvs[2 * i + 1], 1e-4);
        }
        assert_clusters_hold(&fetched);
    }
}

static void history_holds_the_pose_before_and_a_still_pose_costs_nothing(void **state) {
    workshop *shop = *state;
    uint32_t top = add_skinned_sphere(shop).vertex_count - 1;
    const double places[] = {3, 4, 6, 6, 5};
    for (size_t frame = 0; frame < COUNT_OF(places); frame++) {
        double place_before = places[frame ? frame - 1 : 0];
        dio_move(shop->batch, 101, &(dio_transform){.position = {places[frame]}});
        workshop_frame(shop, LEVELS_NOT_NEEDED);
        fetched_item fetched = workshop_item(shop, 0);
        assert_near(world_position(&fetched, top).x, places[frame], 1e-5);
        size_t disturbed = 0;
        geometry_disturbed(shop->shapes, &disturbed);
        assert_int_equal(disturbed > 0, frame == 0 || places[frame] != place_before);

        const ItemHistory *history = FETCH(shop, ItemHistory, geometry_history(shop->shapes), 1);
        fetched.vertices = FETCH(shop, Vertex, history->vertices, top + 1);
        fetched.item.origin_high = history->origin_high;
        assert_near(world_position(&fetched, top).x, place_before, 1e-5);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(morph_targets_add_by_weight),
        cmocka_unit_test(a_blend_lies_between_its_meshes_and_uses_no_coarse_level),
        cmocka_unit_test(joints_mix_by_their_share_of_the_weights),
        cmocka_unit_test(normals_stay_square_to_a_stretched_or_mirrored_surface),
        cmocka_unit_test(posed_clusters_are_bounded_at_every_level),
        cmocka_unit_test(history_holds_the_pose_before_and_a_still_pose_costs_nothing),
    };
    return workshop_run_tests(tests, COUNT_OF(tests));
}
