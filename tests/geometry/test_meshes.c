// What a mesh becomes on the device: vertices, primitives, clusters and levels of detail.
#include <meshoptimizer.h>
#include <string.h>

#include "base/array.h"
#include "geometry/workshop.h"

static const float six_places[] = {0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0, 0, 2, 0, 1, 2, 1};

static void directions_are_normalised_and_zero_stays_zero(void **state) {
    workshop *shop = *state;
    workshop_show(shop, &(dio_mesh_data){
                            .vertex_count = 3,
                            .positions = six_places,
                            .normals = (float[]){3, 0, -4, 0, 0, 0, 0, -1e-30f, 0},
                            .tangents = (float[]){0, -12, 5, -1, 0, 0, 0, 1, 1e30f, 0, 0, 1},
                            .uvs = (float[]){0.25f, -7, 0, 0, 0, 0},
                            .colors = (float[]){0, 0.2f, 1, 0.6f, -1, 2, 0, 0, 0, 0, 0, 0},
                        });
    assert_true(workshop_frame(shop, LEVELS_NOT_NEEDED)->has_extras);
    fetched_item fetched = workshop_item(shop, 0);
    assert_near3(unpacked_normal(fetched.vertices[0]), 0.6, 0, -0.8, 2e-5);
    assert_near3(unpacked_normal(fetched.vertices[1]), 0, 0, 0, 0);
    assert_near3(unpacked_normal(fetched.vertices[2]), 0, -1, 0, 0);
    assert_near3(unpacked_tangent(fetched.vertices[0]), 0, -12 / 13.0, 5 / 13.0, 1e-3);
    assert_near(unpacked_tangent(fetched.vertices[0]).w, -1, 0);
    assert_int_equal(fetched.vertices[1].tangent, 0);
    assert_near3(unpacked_tangent(fetched.vertices[2]), 1, 0, 0, 0);
    assert_near(fetched.vertices[0].uv.y, -7, 0);
    const VertexExtra *extras = FETCH(shop, VertexExtra, fetched.item.extras, 2);
    assert_int_equal(extras[0].color_rg, 0x33330000);
    assert_int_equal(extras[0].color_ba, 0x9999FFFF);
    assert_int_equal(extras[1].color_rg, 0xFFFF0000);
}

// The orders are those of the glTF specification's section on meshes.
static void every_topology_becomes_three_indices(void **state) {
    static const struct {
        dio_part part;
        uint32_t flags, count, primitives[4][3];
    } cases[] = {
        {{1, 3, DIO_TOPOLOGY_TRIANGLES}, 0, 1, {{4, 3, 2}}},
        {{1, 5, DIO_TOPOLOGY_TRIANGLE_STRIP}, 0, 3, {{4, 3, 2}, {3, 1, 2}, {2, 1, 0}}},
        {{1, 5, DIO_TOPOLOGY_TRIANGLE_FAN}, 0, 3, {{3, 2, 4}, {2, 1, 4}, {1, 0, 4}}},
        {{0, 4, DIO_TOPOLOGY_LINES}, ITEM_LINES, 2, {{5, 4, 4}, {3, 2, 2}}},
        {{2, 3, DIO_TOPOLOGY_LINE_STRIP}, ITEM_LINES, 2, {{3, 2, 2}, {2, 1, 1}}},
        {{2, 3, DIO_TOPOLOGY_LINE_LOOP}, ITEM_LINES, 3, {{3, 2, 2}, {2, 1, 1}, {1, 3, 3}}},
        {{4, 2, DIO_TOPOLOGY_POINTS}, ITEM_POINTS, 2, {{1, 1, 1}, {0, 0, 0}}},
        {{0, 2, DIO_TOPOLOGY_TRIANGLE_STRIP}},
        {{0, 1, DIO_TOPOLOGY_LINE_LOOP}},
    };
    workshop *shop = *state;
    dio_part parts[COUNT_OF(cases)];
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        parts[i] = cases[i].part;
    }
    workshop_show(shop, &(dio_mesh_data){.vertex_count = 6,
                                         .positions = six_places,
                                         .index_count = 6,
                                         .indices = (uint32_t[]){5, 4, 3, 2, 1, 0},
                                         .part_count = COUNT_OF(parts),
                                         .parts = parts});
    const item_table *table = workshop_frame(shop, LEVELS_NOW);
    assert_int_equal(table->count, COUNT_OF(cases));
    for (uint32_t i = 0; i < COUNT_OF(cases); i++) {
        if (cases[i].count == 0) {
            assert_false(table->host_extents[i].flags & ITEM_VISIBLE);
            continue;
        }
        fetched_item fetched = workshop_item(shop, i);
        item_source source = geometry_item_source(shop->shapes, i);
        assert_int_equal(source.part, i);
        assert_int_equal(source.first_primitive, fetched.shape.first_primitive);
        assert_int_equal(fetched.extent.flags & (ITEM_LINES | ITEM_POINTS), cases[i].flags);
        assert_int_equal(fetched_primitive_count(&fetched, 0), cases[i].count);
        assert_memory_equal(fetched.primitives + source.first_primitive, cases[i].primitives,
                            cases[i].count * sizeof(uint32_t[3]));
        assert_clusters_hold(&fetched);
    }
}

static void a_large_mesh_keeps_its_order_when_levels_are_added(void **state) {
    workshop *shop = *state;
    dio_mesh_data sphere = workshop_sphere(shop, 2, 160, 104);
    workshop_show(shop, &sphere);
    for (int with_levels = 0; with_levels < 2; with_levels++) {
        const item_table *table =
            workshop_frame(shop, with_levels ? LEVELS_NOW : LEVELS_NOT_NEEDED);
        fetched_item fetched = workshop_item(shop, 0);
        assert_int_equal(fetched.shape.level_count > 1, with_levels);
        assert_int_equal(fetched_primitive_count(&fetched, 0), sphere.index_count / 3);
        assert_memory_equal(fetched.primitives, sphere.indices,
                            sphere.index_count * sizeof(uint32_t));
        assert_true(table->cluster_count >= fetched.shape.levels[0].cluster_count);
        assert_clusters_hold(&fetched);
    }
}

static void the_hosts_cluster_lists_name_the_same_vertices(void **state) {
    workshop *shop = *state;
    dio_mesh_data sphere = workshop_sphere(shop, 1, 32, 16);
    workshop_show(shop, &sphere);
    const raster_geometry *host = workshop_frame(shop, LEVELS_NOW)->host_geometry;
    assert_int_equal(host != NULL, shop->context.on_host);
    Level last = host ? host->shape->levels[host->shape->level_count - 1] : (Level){0};
    for (uint32_t i = 0; host && i < last.first_cluster + last.cluster_count; i++) {
        Cluster cluster = host->clusters[i];
        const uint32_t *primitives = geometry_item_arrays(shop->shapes, 0).primitives;
        for (uint32_t j = 0; j < 3 * cluster.primitive_count; j++) {
            uint32_t corner = host->corners[cluster.first_primitive + j / 3] >> 8 * (j % 3) & 0xFF;
            assert_true(corner < cluster.vertex_count);
            assert_int_equal(host->cluster_vertices[cluster.first_vertex + corner],
                             primitives[3 * cluster.first_primitive + j]);
        }
    }
}

static vec3 corner_of(const fetched_item *fetched, uint32_t primitive, int corner) {
    return fetched->vertices[fetched->primitives[primitive][corner]].position;
}

static vec3 area_of(const fetched_item *fetched, uint32_t primitive) {
    vec3 a = corner_of(fetched, primitive, 0);
    return vec3_scale(vec3_cross(vec3_sub(corner_of(fetched, primitive, 1), a),
                                 vec3_sub(corner_of(fetched, primitive, 2), a)),
                      0.5f);
}

static void cones_cull_only_what_faces_away(void **state) {
    workshop *shop = *state;
    dio_mesh_data sphere = workshop_sphere(shop, 1, 64, 32);
    workshop_show(shop, &sphere);
    workshop_frame(shop, LEVELS_NOW);
    fetched_item fetched = workshop_item(shop, 0);
    uint32_t count = fetched.shape.levels[2].first_cluster;
    uint32_t culled = 0;
    uint64_t seed = 1;
    for (uint32_t round = 0; round < 50 * count; round++) {
        vec3 eye = {random_between(&seed, -9, 9), random_between(&seed, -9, 9),
                    random_between(&seed, -9, 9)};
        ClusterBounds bounds = fetched.bounds[round % count];
        Cluster cluster = fetched.clusters[round % count];
        vec3 sight = vec3_sub(bounds.centre, eye);
        if (bounds.cone_cutoff < 1 && vec3_dot(sight, bounds.cone_axis) >=
                                          bounds.cone_cutoff * vec3_length(sight) + bounds.radius) {
            culled++;
            for (uint32_t i = 0; i < cluster.primitive_count; i++) {
                uint32_t primitive = cluster.first_primitive + i;
                vec3 to_eye = vec3_sub(eye, corner_of(&fetched, primitive, 0));
                assert_true(vec3_dot(area_of(&fetched, primitive), to_eye) < 1e-6f);
            }
        }
    }
    assert_true(culled > 50 * count / 10);
}

static bool is_closed(workshop *shop, const dio_mesh_data *mesh) {
    dio_clear(shop->batch);
    workshop_show(shop, mesh);
    return workshop_frame(shop, LEVELS_NOT_NEEDED)->flags & ITEM_CLOSED;
}

static void seams_poles_and_domes_are_closed_but_holes_are_not(void **state) {
    workshop *shop = *state;
    for (int power = -3; power <= 3; power += 3) {
        dio_mesh_data sphere = workshop_sphere(shop, powf(10, (float)power), 31, 17);
        assert_true(is_closed(shop, &sphere));
    }
    dio_mesh_data sphere = workshop_sphere(shop, 1, 32, 16);
    uint32_t *indices = (uint32_t *)sphere.indices;
    vec3 *loose = ARENA_NEW(&shop->memory, vec3, sphere.index_count);
    uint64_t seed = 2;
    for (size_t i = 0; i < sphere.index_count; i++) {
        loose[i] = vec3_scale(vec3_from(sphere.positions + (size_t)3 * indices[i]),
                              1 + random_between(&seed, -3e-7f, 3e-7f));
    }
    dio_mesh_data soup = {.vertex_count = sphere.index_count, .positions = &loose->x};
    assert_true(is_closed(shop, &soup));
    loose[1500].y += 1e-3f;
    assert_false(is_closed(shop, &soup));

    dio_mesh_data dome = workshop_sphere(shop, -1, 32, 16);
    assert_true(is_closed(shop, &dome));
    indices[1500] = indices[1501];
    assert_false(is_closed(shop, &sphere));
}

// How far a level's surface sinks below a sphere, at most.
static float deepest_sag(const fetched_item *fetched, uint32_t level, float radius) {
    float nearest = radius;
    for (uint32_t i = 0; i < fetched_primitive_count(fetched, level); i++) {
        uint32_t primitive = fetched_first_primitive(fetched, level) + i;
        vec3 a = corner_of(fetched, primitive, 0);
        vec3 to_b = vec3_scale(vec3_sub(corner_of(fetched, primitive, 1), a), 1 / 6.0f);
        vec3 to_c = vec3_scale(vec3_sub(corner_of(fetched, primitive, 2), a), 1 / 6.0f);
        for (int u = 0; u <= 6; u++) {
            for (int v = 0; u + v <= 6; v++) {
                vec3 along = vec3_add(vec3_scale(to_b, (float)u), vec3_scale(to_c, (float)v));
                nearest = MIN(nearest, vec3_length(vec3_add(a, along)));
            }
        }
    }
    return radius - nearest;
}

static void a_levels_error_is_near_its_distance_from_the_true_sphere(void **state) {
    workshop *shop = *state;
    const float radii[] = {0.4f, 0.002f, 900};
    const uint32_t rows[] = {16, 10, 40};
    for (uint32_t i = 0; i < COUNT_OF(radii); i++) {
        dio_mesh_data sphere = workshop_sphere(shop, radii[i], 2 * rows[i], rows[i]);
        workshop_show(shop, &sphere);
        workshop_frame(shop, LEVELS_NOW);
        fetched_item fetched = workshop_item(shop, i);
        assert_true(fetched.shape.level_count > 4);
        assert_int_equal(fetched_primitive_count(&fetched, 1), sphere.index_count / 3);
        assert_near(fetched.shape.levels[1].error, 0, 0);
        float given_sag = deepest_sag(&fetched, 0, radii[i]);
        for (uint32_t level = 2; level < fetched.shape.level_count; level++) {
            float error = fetched.shape.levels[level].error;
            float sag = deepest_sag(&fetched, level, radii[i]);
            assert_true(error >= fetched.shape.levels[level - 1].error);
            assert_true(1.2f * error >= sag - given_sag);
            assert_true(error < 2 * sag);
        }
    }
}

static void a_sphere_of_seven_pixels_needs_few_triangles(void **state) {
    if (MESHOPTIMIZER_VERSION < 250) {
        print_message("skipped: meshoptimizer before 0.25 cannot simplify across poles\n");
        skip();
    }
    workshop *shop = *state;
    dio_mesh_data sphere = workshop_sphere(shop, 7, 32, 16);
    workshop_show(shop, &sphere);
    workshop_frame(shop, LEVELS_NOW);
    fetched_item fetched = workshop_item(shop, 0);
    uint32_t level = fetched.shape.level_count - 1;
    while (fetched.shape.levels[level].error > 0.5f) {
        level--;
    }
    assert_true(fetched_primitive_count(&fetched, level) <= 200);
}

// The area vector of a surface depends only on its border.
static void levels_keep_the_border_between_parts(void **state) {
    workshop *shop = *state;
    dio_mesh_data sphere = workshop_sphere(shop, 1, 32, 16);
    uint32_t half = sphere.index_count / 2;
    sphere.part_count = 2;
    sphere.parts = (dio_part[]){{0, half}, {half, half}};
    workshop_show(shop, &sphere);
    assert_false(workshop_frame(shop, LEVELS_NOW)->flags & ITEM_CLOSED);
    for (uint32_t part = 0; part < 2; part++) {
        fetched_item fetched = workshop_item(shop, part);
        assert_true(fetched.shape.level_count > 4);
        for (uint32_t level = 0; level < fetched.shape.level_count; level++) {
            vec3 area = {0};
            for (uint32_t i = 0; i < fetched_primitive_count(&fetched, level); i++) {
                area =
                    vec3_add(area, area_of(&fetched, fetched_first_primitive(&fetched, level) + i));
            }
            assert_near3(area, 0, (part ? 16 : -16) * sin(PI / 16), 0, 1e-4);
        }
    }
}

static void a_painted_spot_on_a_flat_sheet_is_not_simplified_for_free(void **state) {
    workshop *shop = *state;
    dio_mesh_data sheet = workshop_sphere(shop, 1, 16, 16);
    vec3 *positions = (vec3 *)sheet.positions;
    vec4 *colors = ARENA_NEW(&shop->memory, vec4, sheet.vertex_count);
    for (size_t i = 0; i < sheet.vertex_count; i++) {
        positions[i] = (vec3){sheet.uvs[2 * i], sheet.uvs[2 * i + 1], 0};
    }
    const uint32_t spot = 17 * 5 + 9;
    colors[spot].x = 1;
    sheet.normals = NULL;
    sheet.colors = &colors->x;
    workshop_show(shop, &sheet);
    workshop_frame(shop, LEVELS_NOW);
    fetched_item fetched = workshop_item(shop, 0);
    assert_true(fetched.shape.level_count > (MESHOPTIMIZER_VERSION < 210 ? 1 : 3));
    for (uint32_t level = 0; level < fetched.shape.level_count; level++) {
        uint32_t first = fetched_first_primitive(&fetched, level);
        bool kept = false;
        for (uint32_t i = 0; i < 3 * fetched_primitive_count(&fetched, level); i++) {
            kept |= fetched.primitives[first + i / 3][i % 3] == spot;
        }
        assert_true(kept || fetched.shape.levels[level].error > 0.01f);
    }
}

static void equal_geometry_is_stored_once(void **state) {
    workshop *shop = *state;
    dio_mesh_data sphere = workshop_sphere(shop, 1, 8, 4);
    dio_key first = workshop_show(shop, &sphere);
    dio_material red =
        dio_add_material(shop->batch, &(dio_material_data){.base_color = {1, 0, 0, 1}});
    sphere.part_count = 1;
    sphere.parts = &(dio_part){.count = sphere.index_count, .material = red};
    workshop_show(shop, &sphere);
    ((float *)sphere.uvs)[9] += 0.5f;
    workshop_show(shop, &sphere);
    const Item *items = workshop_frame(shop, LEVELS_NOT_NEEDED)->host_items;
    assert_int_equal(items[0].vertices, items[1].vertices);
    assert_int_not_equal(items[0].material, items[1].material);
    assert_int_not_equal(items[1].vertices, items[2].vertices);

    dio_release_mesh(shop->batch, (dio_mesh){first + 1});
    dio_remove(shop->batch, first);
    workshop_frame(shop, LEVELS_NOW);
    fetched_item fetched = workshop_item(shop, 1);
    assert_true(fetched.shape.level_count > 1);
    assert_clusters_hold(&fetched);
}

static void a_mesh_that_keeps_changing_gets_levels_once_it_rests(void **state) {
    workshop *shop = *state;
    dio_mesh mesh = {0};
    for (int frame = 0; frame < 3; frame++) {
        dio_mesh_data sphere = workshop_sphere(shop, 1.0f + (float)frame, 16, 8);
        if (frame == 0) {
            mesh = dio_add_mesh(shop->batch, &sphere);
            dio_set_instance(shop->batch, 1, &(dio_instance){.mesh = mesh});
        }
        dio_set_mesh(shop->batch, mesh, &sphere);
        assert_near(workshop_frame(shop, LEVELS_NOW)->bounds.high.y, 1 + frame, 1e-6);
        assert_int_equal(workshop_item(shop, 0).shape.level_count > 1, frame == 0);
    }
    for (int frame = 0; frame < 60; frame++) {
        workshop_frame(shop, LEVELS_NOW);
    }
    assert_true(workshop_item(shop, 0).shape.level_count > 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(directions_are_normalised_and_zero_stays_zero),
        cmocka_unit_test(every_topology_becomes_three_indices),
        cmocka_unit_test(a_large_mesh_keeps_its_order_when_levels_are_added),
        cmocka_unit_test(the_hosts_cluster_lists_name_the_same_vertices),
        cmocka_unit_test(cones_cull_only_what_faces_away),
        cmocka_unit_test(seams_poles_and_domes_are_closed_but_holes_are_not),
        cmocka_unit_test(a_levels_error_is_near_its_distance_from_the_true_sphere),
        cmocka_unit_test(a_sphere_of_seven_pixels_needs_few_triangles),
        cmocka_unit_test(levels_keep_the_border_between_parts),
        cmocka_unit_test(a_painted_spot_on_a_flat_sheet_is_not_simplified_for_free),
        cmocka_unit_test(equal_geometry_is_stored_once),
        cmocka_unit_test(a_mesh_that_keeps_changing_gets_levels_once_it_rests),
    };
    return workshop_run_tests(tests, COUNT_OF(tests));
}
