// Meshes that compute passes make: that what was written, and only that, shows everywhere.
#include "base/vector.h"
#include "kit.h"

enum {
    CAPACITY = 200, // In triangles.
};

// Triangles of the 16 by 16 cells of the picture, from its top left: as many as the time says.
static const char CELLS[] =
    "void mainCompute(uvec3 thread) {"
    "    vec3 corner = vec3(thread.x % 16u, 15u - thread.x / 16u, 8) / 8.0 - 1.0;"
    "    if (float(thread.x) < iTime) {"
    "        iEmitTriangle(corner, corner + vec3(0.125, 0, 0), corner + vec3(0, 0.125, 0));"
    "    } }";

// One triangle by its indices, which moves a pixel along x each second.
static const char SLIDER[] = "void mainCompute(uvec3 thread) {"
                             "    vec3 corner = vec3(thread.x % 3u == 1u, thread.x % 3u == 2u, 0);"
                             "    if (thread.x / 3u == 150u) {"
                             "        iSetVertex(thread.x, corner + vec3(iTime / 32.0 - 1.0, 0, 0),"
                             "                   vec3(0, 0, 1), vec2(0));"
                             "    } }";

static const dio_material_data WHITE = {.roughness = 1};
static const dio_capture_options MEASURES = {.ids = true, .motion = true, .depth = true};

static dio_mesh generate(studio *room, const char *source, dio_instance instance) {
    static const float POSITIONS[3 * CAPACITY][3] = {{-1, -1, -1}, {1, 1, 1}};
    dio_mesh mesh = dio_add_mesh(room->batch, &(dio_mesh_data){3 * CAPACITY, *POSITIONS});
    instance.label = 7;
    studio_add(room, mesh, &WHITE, instance);
    SET_PASSES(room, {"make", add_shader(room, DIO_SHADER_KIND_COMPUTE, source), .mesh = mesh});
    return mesh;
}

static uint32_t id_at(const studio *room, uint32_t x, uint32_t y) {
    return ((const uint32_t *)room->frame.ids.pixels)[y * STUDIO_SIDE + x];
}

static uint32_t cells_shown(const studio *room, uint32_t first, uint32_t end) {
    uint32_t count = 0;
    for (uint32_t cell = first; cell < end; cell++) {
        count += id_at(room, cell % 16 * 4, cell / 16 * 4 + 3) == 7;
    }
    return count;
}

static void as_many_triangles_show_as_were_emitted_and_fit(void **state) {
    studio *room = studio_begin(state);
    generate(room, CELLS, (dio_instance){0});
    const uint32_t counts[] = {100, 22, 0, 21, 256, 1};
    for (size_t i = 0; i < sizeof counts / sizeof *counts; i++) {
        dio_tick(room->batch, counts[i]);
        studio_draw(room, &MEASURES);
        assert_int_equal(cells_shown(room, 0, counts[i]), MIN(counts[i], CAPACITY));
        assert_int_equal(cells_shown(room, counts[i], 256), 0);
    }
}

static void shadows_and_rays_follow_the_count(void **state) {
    const dio_effects ways[] = {{.shadows = true, .shadow_size = 256}, {.rt_shadows = true}};
    for (size_t way = 0; way < 2; way++) {
        studio *room = studio_begin(state);
        dio_set_effects(room->batch, &ways[way]);
        // The camera is between the floor and the mesh, whose cells are four times the size.
        dio_set_camera(room->batch, &(dio_camera){.position = {0, 0, 1},
                                                  .projection = DIO_PROJECTION_ORTHOGRAPHIC});
        generate(room, CELLS, (dio_instance){.position = {3, -3, 6}, .scale = {4, 4, 1}});
        studio_add(room, room->quad, &WHITE, (dio_instance){0});
        studio_add_light(room, (dio_light){.intensity = 3, .direction = {0, 0, -1}});
        const uint32_t counts[] = {40, 3, 0, 40};
        for (size_t i = 0; i < 4; i++) {
            dio_tick(room->batch, counts[i]);
            studio_draw(room, &(dio_capture_options){.samples = 1});
            assert_int_equal(studio_color(room, 4, 11)[0] < 150, counts[i] > 0);
            assert_int_equal(studio_color(room, 20, 43)[0] < 150, counts[i] > 33);
        }
    }
}

static void a_cast_ray_meets_what_no_picture_has_shown_yet(void **state) {
    studio *room = studio_begin(state);
    generate(room, CELLS, (dio_instance){0});
    for (int count = 18; count >= 17; count--) {
        dio_error error;
        dio_hit hit;
        dio_tick(room->batch, count);
        assert_ok(dio_submit(room->target, room->batch, &error), error);
        room->batch = dio_batch_new(room->target);
        assert_ok(
            dio_cast_rays(room->target, &(dio_ray){{-0.85, 0.77, 2}, {0, 0, -1}}, 1, &hit, &error),
            error);
        assert_int_equal(hit.label, count == 18 ? 7 : 0);
    }
}

static void vertices_that_keep_their_indices_have_motion(void **state) {
    studio *room = studio_begin(state);
    generate(room, SLIDER, (dio_instance){0});
    const double times[][2] = {{0, 0}, {3, 3}, {4, 1}, {4, 0}};
    for (size_t i = 0; i < 4; i++) {
        dio_tick(room->batch, times[i][0]);
        studio_draw(room, &MEASURES);
        assert_int_equal(id_at(room, 10, 28), 7);
        assert_near(floats_at(&room->frame.motion, 10, 28)[0], times[i][1], 1e-3);
    }
}

static void emitted_triangles_move_only_with_their_instance(void **state) {
    studio *room = studio_begin(state);
    generate(room,
             "void mainCompute(uvec3 thread) {"
             "    vec3 corner = vec3(float(thread.x) == iTime ? -1.0 : 0.0, 0.0, 0.0);"
             "    if (thread.x < 2u) {"
             "        iEmitTriangle(corner, corner + vec3(1, 0, 0), corner + vec3(0, 1, 0));"
             "    } }",
             (dio_instance){0});
    studio_draw(room, &MEASURES);
    dio_tick(room->batch, 1);
    dio_move(room->batch, room->last_key, &(dio_transform){{0.0625, 0, 0}});
    studio_draw(room, &MEASURES);
    assert_near(floats_at(&room->frame.motion, 10, 28)[0], 2, 1e-3);
    assert_near(floats_at(&room->frame.motion, 42, 28)[0], 2, 1e-3);
}

static void each_instance_shows_it_in_its_own_pose(void **state) {
    studio *room = studio_begin(state);
    dio_mesh mesh = generate(room, SLIDER, (dio_instance){0});
    studio_add(room, mesh, &WHITE, (dio_instance){.position = {0, -1, 0}, .swell = 0.5f});
    for (uint32_t time = 0; time <= 30; time += 30) {
        dio_tick(room->batch, time);
        studio_draw(room, &MEASURES);
        assert_near(*floats_at(&room->frame.depth, 4 + time, 28), 10, 1e-3);
        assert_near(*floats_at(&room->frame.depth, 4 + time, 60), 9.5, 1e-3);
    }
}

static void the_parts_of_an_indexed_mesh_share_its_vertices(void **state) {
    studio *room = studio_begin(state);
    dio_mesh mesh = dio_add_mesh(
        room->batch,
        &(dio_mesh_data){4, (float[12]){-1, -1, -1, 1, 1, 1}, .index_count = 6,
                         .indices = (uint32_t[]){3, 2, 0, 0, 1, 3}, .part_count = 2,
                         .parts = (dio_part[]){{.count = 3}, {.first = 3, .count = 3}}});
    studio_add(room, mesh, &WHITE, (dio_instance){.label = 7});
    SET_PASSES(room,
               {"make",
                add_shader(room, DIO_SHADER_KIND_COMPUTE,
                           "void mainCompute(uvec3 t) {"
                           "    iSetVertex(t.x, vec3(t.x % 2u, t.x / 2u, 0), vec3(0), vec2(0)); }"),
                .mesh = mesh});
    studio_draw(room, &MEASURES);
    assert_int_equal(id_at(room, 34, 2), 7);
    assert_int_equal(id_at(room, 62, 30), 7);
    assert_int_equal(id_at(room, 30, 30), 0);
}

static void only_the_points_that_were_set_show(void **state) {
    studio *room = studio_begin(state);
    dio_mesh mesh = dio_add_mesh(
        room->batch,
        &(dio_mesh_data){100, (float[300]){-1, -1, -1, 1, 1, 1}, .part_count = 1,
                         .parts = &(dio_part){.count = 100, .topology = DIO_TOPOLOGY_POINTS}});
    studio_add(room, mesh, &WHITE, (dio_instance){.label = 7});
    SET_PASSES(room,
               {"make",
                add_shader(room, DIO_SHADER_KIND_COMPUTE,
                           "void mainCompute(uvec3 t) {"
                           "    vec3 place = vec3(4u * (t.x % 16u), 4u * (t.x / 16u), 0) + 0.5;"
                           "    place = vec3(place.x - 32.0, 29.0 - place.y, 0.0) / 32.0;"
                           "    iSetVertex(t.x, place, vec3(0), vec2(0)); }"),
                .threads = {70}, .mesh = mesh});
    studio_draw(room, &MEASURES);
    assert_int_equal(cells_shown(room, 0, 70), 70);
    assert_int_equal(id_at(room, 31, 31) | id_at(room, 32, 32), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(as_many_triangles_show_as_were_emitted_and_fit),
        cmocka_unit_test(shadows_and_rays_follow_the_count),
        cmocka_unit_test(a_cast_ray_meets_what_no_picture_has_shown_yet),
        cmocka_unit_test(vertices_that_keep_their_indices_have_motion),
        cmocka_unit_test(emitted_triangles_move_only_with_their_instance),
        cmocka_unit_test(each_instance_shows_it_in_its_own_pose),
        cmocka_unit_test(only_the_points_that_were_set_show),
        cmocka_unit_test(the_parts_of_an_indexed_mesh_share_its_vertices),
    };
    return RUN_ON_BOTH_RASTERISERS(tests);
}
