// What the rasteriser promises besides coverage: sameness, lists, stale cells, lines and detail.
#include <float.h>
#include <string.h>

#include "portable/culling.h"
#include "raster/soup.h"
#include "support/test.h"

static void assert_same(const drawing *a, const drawing *b) {
    assert_true(memcmp(a->samples, b->samples, a->pixels * sizeof(Sample)) == 0);
    assert_true(memcmp((void *)a->depths, (void *)b->depths, a->pixels * sizeof(float)) == 0);
    assert_true(memcmp(a->heads, b->heads, a->pixels * sizeof(uint32_t)) == 0);
    assert_true(memcmp(a->texels, b->texels, a->pixels * sizeof(uint16_t)) == 0);
    assert_int_equal(a->fragment_count, b->fragment_count);
    assert_true(memcmp((void *)a->fragments, (void *)b->fragments,
                       a->fragment_count * sizeof(Fragment)) == 0);
}

// Balls of every kind that hide each other, from a pixel across to more than the picture.
static soup crowded_scene(uint64_t seed) {
    static const uint32_t kinds[] = {0,           0,          0,           ITEM_TWO_SIDED,
                                     ITEM_MASKED, ITEM_LINES, ITEM_POINTS, ITEM_SEE_THROUGH};
    soup scene = {0};
    for (uint32_t i = 0; i < 120; i++) {
        uint32_t ball = soup_add_ball(&scene, i == 0 ? 50 : 3 + i % 13, kinds[i % COUNT_OF(kinds)]);
        float size = i % 5 ? random_between(&seed, 0.02f, 1) : 2;
        vec3 origin = {random_between(&seed, -7, 7)};
        origin.y = random_between(&seed, -5, 5);
        origin.z = random_between(&seed, -18, -2);
        soup_place(&scene, ball, (vec3){size, size, size}, (float)i, origin);
    }
    return scene;
}

static void threads_instruction_sets_and_occlusion_culling_change_no_byte(void **state) {
    (void)state;
    static const uint32_t thread_counts[] = {1, 2, 3, 7};
    for (uint64_t seed = 1; seed <= 2; seed++) {
        soup scene = crowded_scene(seed);
        View view = seed == 1 ? perspective_view(451, 333) : orthographic_view(384, 290);
        drawing plain = soup_draw(&scene, &view, (raster_options){INSTRUCTIONS_BASELINE, true}, 1);
        assert_true(plain.fragment_count > 1000);
        for (instruction_set set = INSTRUCTIONS_BASELINE; set <= INSTRUCTIONS_AVX512; set++) {
            for (size_t i = 0; i < COUNT_OF(thread_counts) && cpu_can_run(set); i++) {
                drawing drawn = soup_draw(&scene, &view, (raster_options){set}, thread_counts[i]);
                assert_same(&drawn, &plain);
                drawing_free(&drawn);
            }
        }
        drawing_free(&plain);
        soup_free(&scene);
    }
}

static void only_stale_cells_are_redrawn(void **state) {
    (void)state;
    soup scene = crowded_scene(3);
    View view = orthographic_view(320, 200);
    drawing whole = soup_draw(&scene, &view, (raster_options){0}, 1);
    const uint8_t stale[2][3] = {{0, 1, 0}, {1, 0, 1}};
    static uint16_t texels[200][320];
    memset(texels, 7, sizeof texels);
    raster *rasteriser = raster_new(NULL, (raster_options){0});
    raster_scene source = soup_scene(&scene);
    assert_true(raster_draw_shadow(rasteriser, &source, &view, (void *)stale, (void *)texels));
    for (int y = 0; y < 200; y++) {
        for (int x = 0; x < 320; x++) {
            bool redrawn = stale[y / RASTER_SHADOW_CELL][x / RASTER_SHADOW_CELL];
            assert_int_equal(texels[y][x], redrawn ? whole.texels[y * 320 + x] : 0x0707);
        }
    }
    raster_free(rasteriser);
    drawing_free(&whole);
    soup_free(&scene);
}

// Covers the left half of a pixel_view of 32 by 32, or all of it.
static uint32_t add_pane(soup *scene, float right, float depth, uint32_t flags) {
    const vec3 corners[] = {{right, -500, depth}, {right, 500, depth}, {-500, 0, depth}};
    return soup_add(scene, corners, 1, flags | ITEM_TWO_SIDED);
}

static void lists_hold_the_nearest_fragments_in_front_of_the_sample(void **state) {
    (void)state;
    soup scene = {0};
    // The panes' depths are 1 to 100 in 128, shuffled, and a wall hides all but 10 on the left.
    for (int i = 0; i < 100; i++) {
        add_pane(&scene, 32, (float)(i * 37 % 100 + 1) / 128, ITEM_SEE_THROUGH);
    }
    uint32_t wall = add_pane(&scene, 16, 90.5f / 128, 0);
    View view = pixel_view(32, 32);
    drawing drawn = soup_draw(&scene, &view, (raster_options){0}, 2);
    for (size_t i = 0; i < drawn.pixels; i++) {
        bool walled = i % 32 < 16;
        assert_int_equal(drawn.samples[i].item, walled ? wall + 1 : 0);
        uint32_t layer = walled ? 90 : 100 - RASTER_LIST_LIMIT;
        for (uint32_t link = drawn.heads[i]; link != 0; link = drawn.fragments[link - 1].next) {
            const Fragment *fragment = &drawn.fragments[link - 1];
            assert_int_equal((fragment->hit.item - 1) * 37 % 100, layer++);
            assert_near(fragment->depth, layer / 128.0, 0);
        }
        assert_int_equal(layer, 100);
    }
    drawing_free(&drawn);
    soup_free(&scene);
}

static void lines_and_points_have_their_width_and_cast_no_shadow(void **state) {
    (void)state;
    soup scene = {0};
    const vec3 line[] = {{4, 10, 0.5f}, {24, 10, 0.5f}, {24, 10, 0.5f}};
    const vec3 point[] = {{-1, 20, 0.5f}, {-1, 20, 0.5f}, {-1, 20, 0.5f}};
    soup_add(&scene, line, 1, ITEM_LINES | ITEM_MASKED);
    soup_add(&scene, point, 1, ITEM_POINTS);
    scene.extents.at[0].pixel_width = 4;
    scene.extents.at[1].pixel_width = 6;
    View view = pixel_view(32, 32);
    drawing drawn = soup_draw(&scene, &view, (raster_options){0}, 1);
    for (uint32_t i = 0; i < 32 * 32; i++) {
        uint32_t x = i % 32;
        uint32_t y = i / 32;
        bool on_first_half_of_line = x >= 2 && x < 14 && y >= 8 && y < 12;
        bool on_point = x < 2 && y >= 17 && y < 23;
        assert_int_equal(drawn.samples[i].item, on_first_half_of_line + 2 * on_point);
        assert_int_equal(drawn.texels[i], 0);
    }
    drawing_free(&drawn);
    soup_free(&scene);
}

static void a_line_through_the_near_plane_is_cut_there(void **state) {
    (void)state;
    soup scene = {0};
    const vec3 line[] = {{0, -1, 5}, {0, -1, -4}, {0, -1, -4}};
    soup_add(&scene, line, 1, ITEM_LINES);
    scene.extents.at[0].pixel_width = 2;
    View view = perspective_view(64, 64);
    drawing drawn = soup_draw(&scene, &view, (raster_options){0}, 1);
    // Its far end is a quarter of the way from the middle to the bottom, and has a cap.
    for (uint32_t i = 0; i < 64 * 64; i++) {
        assert_int_equal(drawn.samples[i].item, (i % 64 == 31 || i % 64 == 32) && i / 64 >= 39);
    }
    drawing_free(&drawn);
    soup_free(&scene);
}

static void detail_is_the_coarsest_level_within_the_error(void **state) {
    (void)state;
    Shape shape = {.level_count = 4, .levels = {[2].error = 0.01f, [3].error = 0.1f}};
    ItemExtent extent = {.half_size = {1, 1, 1}};
    View view = perspective_view(200, 200);
    // At 100 pixels a metre and twice the size, 0.01 is half a pixel 4 m from the nearest face.
    const struct {
        float distance, detail_error;
        uint32_t level;
    } cases[] = {{0, 0.5f, 1}, {5.9f, 0.5f, 1}, {6.1f, 0.5f, 2}, {43, 0.5f, 3}, {1000, 0, 0}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Item item = {{2, 0, 0}, {0, 2, 0}, {0, 0, 2}, {0, 0, -cases[i].distance}};
        view.detail_error = cases[i].detail_error;
        ItemToClip to_clip = item_to_clip(&view, &item);
        assert_int_equal(shape_level(&shape, item_allowed_error(&view, &item, &to_clip, &extent)),
                         cases[i].level);
    }
}

static void wild_numbers_give_only_valid_samples(void **state) {
    (void)state;
    static const float wild[] = {NAN,   INFINITY, -INFINITY, FLT_MAX, -1e30f,
                                 1e12f, 1e-42f,   0,         -0.1f};
    for (uint64_t round = 0; round < 40; round++) {
        uint64_t seed = round;
        soup scene = {0};
        static const uint32_t kinds[] = {0, ITEM_MASKED, ITEM_SEE_THROUGH, ITEM_LINES, ITEM_POINTS};
        for (uint32_t item = 0; item < COUNT_OF(kinds); item++) {
            float numbers[9 * 30];
            for (size_t i = 0; i < COUNT_OF(numbers); i++) {
                numbers[i] = random_below(&seed, 6) ? random_between(&seed, -5, 5)
                                                    : wild[random_below(&seed, COUNT_OF(wild))];
            }
            soup_add(&scene, (const vec3 *)numbers, 30, kinds[item]);
        }
        float number = wild[round % COUNT_OF(wild)];
        scene.items.at[round % 5].axis_y.z = number;
        scene.extents.at[3 + round % 2].pixel_width = number;
        View view = round % 4 ? perspective_view(45, 37) : orthographic_view(1, 1);
        raster_options options = {INSTRUCTIONS_BASELINE + round % 3};
        options.instructions = cpu_can_run(options.instructions) ? options.instructions : 0;
        drawing drawn = soup_draw(&scene, &view, options, 1);
        for (size_t i = 0; i < drawn.pixels; i++) {
            assert_true(drawn.samples[i].item <= COUNT_OF(kinds) &&
                        drawn.samples[i].primitive < 30);
            assert_true(drawn.depths[i] >= 0 && drawn.depths[i] <= 1);
        }
        drawing_free(&drawn);
        soup_free(&scene);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(threads_instruction_sets_and_occlusion_culling_change_no_byte),
        cmocka_unit_test(only_stale_cells_are_redrawn),
        cmocka_unit_test(lists_hold_the_nearest_fragments_in_front_of_the_sample),
        cmocka_unit_test(lines_and_points_have_their_width_and_cast_no_shadow),
        cmocka_unit_test(a_line_through_the_near_plane_is_cut_there),
        cmocka_unit_test(detail_is_the_coarsest_level_within_the_error),
        cmocka_unit_test(wild_numbers_give_only_valid_samples),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
