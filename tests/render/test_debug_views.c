#include "support/studio.h"

#include <math.h>
#include <string.h>

static const dio_material_data GREY = {.base_color = {0.5f, 0.25f, 0.125f, 1}};

static void show(studio *room, dio_debug_view view) {
    dio_set_effects(room->batch, &(dio_effects){.debug = view, .exposure = 3, .aa = true});
    studio_draw(room, NULL);
}

static size_t count_colors(const studio *room) {
    const uint32_t *pixels = room->frame.color.pixels;
    size_t count = 0;
    for (size_t i = 0; i < (size_t)STUDIO_SIDE * STUDIO_SIDE; i++) {
        size_t first = 0;
        while (pixels[first] != pixels[i]) {
            first++;
        }
        count += first == i;
    }
    return count;
}

static void albedo_normals_and_depth_follow_their_formulas(void **state) {
    studio *room = studio_begin(state);
    double turn = 0.7;
    studio_add(room, room->quad, &GREY,
               (dio_instance){.rotation = {0, (float)sin(turn / 2), 0, (float)cos(turn / 2)}});
    show(room, DIO_DEBUG_VIEW_ALBEDO);
    assert_color(studio_color(room, 32, 32), level_of(0.5), level_of(0.25), level_of(0.125), 1);
    assert_color(studio_color(room, 0, 32), 0, 0, 0, 0);
    show(room, DIO_DEBUG_VIEW_NORMALS);
    assert_color(studio_color(room, 32, 32), 127.5 * (1 + sin(turn)), 127.5,
                 127.5 * (1 + cos(turn)), 1);
    show(room, DIO_DEBUG_VIEW_DEPTH);
    double share = (1 + (40.5 / 32 - 1) / cos(turn)) / 2;
    assert_near(studio_color(room, 40, 32)[0], 255 * (1 - 0.8 * share), 1);
}

static void overdraw_counts_hidden_surfaces_and_ids_follow_labels(void **state) {
    studio *room = studio_begin(state);
    for (int i = 0; i < 4; i++) {
        studio_add(room, room->quad, &GREY,
                   (dio_instance){.position = {0.5 * i, 0, i}, .label = 1 + (uint32_t)i % 3});
    }
    show(room, DIO_DEBUG_VIEW_OVERDRAW);
    assert_color(studio_color(room, 8, 20), 0, 0, 255, 0);
    assert_color(studio_color(room, 24, 20), 0, 255, 255, 0);
    assert_color(studio_color(room, 56, 20), 0, 255, 0, 0);
    show(room, DIO_DEBUG_VIEW_IDS);
    assert_int_equal(count_colors(room), 3);
    assert_memory_equal(studio_color(room, 8, 20), studio_color(room, 56, 20), 4);
}

static void a_flat_mesh_shows_one_color_for_each_96_triangles(void **state) {
    enum {
        STRIPS = 144
    };
    float positions[STRIPS + 1][2][3] = {0};
    uint32_t indices[STRIPS][6];
    for (uint32_t i = 0; i <= STRIPS; i++) {
        positions[i][0][0] = positions[i][1][0] = 2 * (float)i / STRIPS - 1;
        positions[i][0][1] = -1;
        positions[i][1][1] = 1;
    }
    for (uint32_t i = 0; i < STRIPS; i++) { // Four times each, so vertices end no cluster.
        uint32_t left = 2 * (i / 4 * 4);
        memcpy(indices[i], (uint32_t[]){left, left + 8, left + 1, left + 1, left + 8, left + 9},
               sizeof indices[i]);
    }
    studio *room = studio_begin(state);
    dio_mesh_data grid = {.vertex_count = 2 * (STRIPS + 1),
                          .positions = **positions,
                          .index_count = 6 * STRIPS,
                          .indices = *indices};
    studio_add(room, dio_add_mesh(room->batch, &grid), &GREY, (dio_instance){0});
    show(room, DIO_DEBUG_VIEW_CLUSTERS);
    assert_int_equal(count_colors(room), 3);
}

static void lights_are_counted_where_they_reach_and_cascades_need_shadows(void **state) {
    studio *room = studio_begin(state);
    studio_add(room, room->quad, &GREY, (dio_instance){0});
    studio_add_light(room, (dio_light){.kind = DIO_LIGHT_KIND_SUN});
    studio_add_light(
        room,
        (dio_light){.kind = DIO_LIGHT_KIND_POINT, .position = {0.7, 0.7, 0.1}, .range = 0.2f});
    show(room, DIO_DEBUG_VIEW_LIGHT_COUNT);
    assert_color(studio_color(room, 54, 10), 0, 255, 255, 0);
    assert_color(studio_color(room, 10, 54), 0, 0, 255, 0);
    show(room, DIO_DEBUG_VIEW_CASCADES);
    assert_color(studio_color(room, 32, 32), 102, 102, 102, 1);
    dio_set_effects(room->batch, &(dio_effects){.debug = DIO_DEBUG_VIEW_CASCADES, .shadows = true});
    studio_draw(room, NULL);
    assert_color(studio_color(room, 32, 32), 255, 51, 51, 1);
}

static void every_view_of_an_empty_scene_is_its_background(void **state) {
    studio *room = studio_begin(state);
    for (int view = DIO_DEBUG_VIEW_ALBEDO; view <= DIO_DEBUG_VIEW_LIGHT_COUNT; view++) {
        show(room, (dio_debug_view)view);
        assert_color(studio_color(room, 32, 32), 0, 0, 0, 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(albedo_normals_and_depth_follow_their_formulas),
        cmocka_unit_test(overdraw_counts_hidden_surfaces_and_ids_follow_labels),
        cmocka_unit_test(a_flat_mesh_shows_one_color_for_each_96_triangles),
        cmocka_unit_test(lights_are_counted_where_they_reach_and_cascades_need_shadows),
        cmocka_unit_test(every_view_of_an_empty_scene_is_its_background),
    };
    return RUN_ON_BOTH_RASTERISERS(tests);
}
