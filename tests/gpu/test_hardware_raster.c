// The device's rasteriser against the host's.
#include "support/test.h"

#include <string.h>

#include "gpu/item_scene.h"
#include "scale_words.comp.h"

enum {
    WIDTH = 203,
    HEIGHT = 141,
    PIXELS = WIDTH * HEIGHT,
    SHADOW_SIDE = 320,
    SOLID = ITEM_TWO_SIDED | ITEM_MIRRORED,
    // Edges are snapped to a finer or coarser grid by each, so a few pixels on them may differ.
    EDGE_PIXELS = PIXELS / 1000,
};

typedef struct rasteriser {
    const visibility_calls *calls;
    visibility *state;
} rasteriser;

typedef struct picture {
    Sample samples[PIXELS];
    float depths[PIXELS];
    uint64_t layer_sums[PIXELS]; // Tells lists apart, whatever their order.
    uint32_t redraws;
} picture;

static dio_error error;
static render_context context;
static rasteriser host, hardware;
static item_scene scattered;
static picture expected, actual;

static int open_device(void **state) {
    (void)state;
    context.device = gpu_open(NULL, NULL, &error);
    assert_ok(context.device, error);
    return 0;
}

static int close_device(void **state) {
    (void)state;
    gpu_close(context.device);
    return 0;
}

static rasteriser start(const visibility_calls *calls) {
    static render_context contexts[2];
    bool on_host = calls == &host_visibility;
    contexts[on_host] = (render_context){.device = context.device, .on_host = on_host};
    return (rasteriser){calls, calls->create(&contexts[on_host])};
}

static int start_both(void **state) {
    (void)state;
    host = start(&host_visibility);
    hardware = start(&hardware_visibility);
    return 0;
}

static int stop_both(void **state) {
    (void)state;
    host.calls->destroy(host.state);
    hardware.calls->destroy(hardware.state);
    item_scene_free(&scattered);
    return 0;
}

static void scatter(uint64_t seed, uint32_t count, uint32_t flags) {
    if (!gpu_traits_of(context.device)->samplers) {
        skip();
    }
    item_scene_free(&scattered);
    item_scene_scatter(&scattered, context.device, seed, count, flags);
}

static void read_back(void *to, gpu_address from, size_t size) {
    gpu *device = context.device;
    gpu_buffer *copy = gpu_buffer_new(device, size, GPU_MEMORY_SHARED);
    uint64_t arguments[] = {from, gpu_buffer_address(copy), size / 4};
    gpu_dispatch(device, GPU_SHADER(scale_words_comp, 0, 1), arguments, sizeof arguments,
                 divide_up((uint32_t)size, 256), 1);
    assert_ok(gpu_wait(device, &error), error);
    memcpy(to, gpu_buffer_mapped(copy), size);
    gpu_buffer_free(device, copy);
}

static void read_layers(const visibility_picture *drawn, picture *result) {
    static uint32_t heads[PIXELS];
    read_back(heads, drawn->heads, sizeof heads);
    uint32_t last_head = 0;
    for (int i = 0; i < PIXELS; i++) {
        last_head = MAX(last_head, heads[i]);
    }
    ARRAY(Fragment) fragments = {0};
    for (int i = 0; i < PIXELS; i++) {
        for (uint32_t link = heads[i]; link != 0; link = fragments.at[link - 1].next) {
            size_t known = fragments.count; // The pool's size is not told, so it is read as needed.
            if (link > known) {
                assert_true(ARRAY_RESIZE(fragments, MAX(link, last_head)));
                read_back(fragments.at + known, drawn->fragments + known * sizeof(Fragment),
                          (fragments.count - known) * sizeof(Fragment));
            }
            Sample hit = fragments.at[link - 1].hit;
            result->layer_sums[i] += (uint64_t)hit.item << 32 | hit.primitive;
        }
    }
    ARRAY_FREE(fragments);
}

static void draw(rasteriser with, View view, picture *result) {
    memset(result, 0, sizeof *result);
    visibility_picture drawn;
    for (;; result->redraws++) {
        assert_true(with.calls->draw_camera(with.state, &scattered.drawn, &view, true, &drawn));
        gpu_end_frame(context.device);
        assert_ok(gpu_wait(context.device, &error), error);
        if (!with.calls->overflowed(with.state)) {
            break;
        }
    }
    read_back(result->samples, drawn.samples, sizeof result->samples);
    read_back(result->depths, drawn.depths, sizeof result->depths);
    if (drawn.heads) {
        read_layers(&drawn, result);
    }
}

static int differing_pixels(void) {
    int count = 0;
    for (int i = 0; i < PIXELS; i++) {
        count += memcmp(&expected.samples[i], &actual.samples[i], sizeof(Sample)) != 0 ||
                 fabsf(expected.depths[i] - actual.depths[i]) > 2e-3f * expected.depths[i] ||
                 expected.layer_sums[i] != actual.layer_sums[i];
    }
    return count;
}

static void assert_like_host(View view) {
    draw(host, view, &expected);
    draw(hardware, view, &actual);
    int covered = 0;
    for (int i = 0; i < PIXELS; i++) {
        covered += expected.samples[i].item != 0;
    }
    assert_true(covered > PIXELS / 8);
    assert_near(differing_pixels(), 0, EDGE_PIXELS);
}

static View camera(float x, float z) {
    return item_scene_view((vec3){x, 0, z}, WIDTH, HEIGHT, false);
}

static void solid_items_and_their_ties_come_out_as_on_the_host(void **state) {
    (void)state;
    for (uint64_t seed = 1; seed <= 3; seed++) {
        scatter(seed, 100 * (uint32_t)seed, SOLID);
        assert_like_host(camera(0, 0));
        assert_like_host(item_scene_view((vec3){0}, WIDTH, HEIGHT, true));
        View detailed = camera(1, -8);
        detailed.detail_error = 0.5f;
        assert_like_host(detailed);
    }
}

static void more_items_than_one_round_of_the_prefix_sum_holds_are_drawn(void **state) {
    (void)state;
    scatter(10, 17000, ITEM_MIRRORED);
    assert_like_host(camera(0, -20));
}

static void masked_items_are_cut_as_on_the_host(void **state) {
    (void)state;
    scatter(4, 200, SOLID | ITEM_MASKED);
    assert_like_host(camera(0, 0));
}

static void lines_and_points_are_as_wide_as_on_the_host(void **state) {
    (void)state;
    scatter(5, 150, SOLID | ITEM_LINES | ITEM_POINTS);
    assert_like_host(camera(0, 0));
}

static void every_see_through_fragment_is_listed_once_room_is_made(void **state) {
    (void)state;
    scatter(6, 900, SOLID | ITEM_MASKED | ITEM_SEE_THROUGH);
    assert_like_host(camera(0, 2));
    assert_int_equal(actual.redraws, 1);
    assert_like_host(camera(1, 2));
}

static void the_frame_before_never_changes_the_picture(void **state) {
    (void)state;
    uint64_t seed = 7;
    for (int frame = 0; frame < 6; frame++) {
        if (frame % 3 == 0) {
            scatter(seed, 1500, SOLID | ITEM_MASKED | (frame > 0 ? ITEM_SEE_THROUGH : 0));
        }
        View view = camera(random_between(&seed, -3, 3), random_between(&seed, -6, 3));
        view.detail_error = 0.5f;
        rasteriser fresh = start(&hardware_visibility);
        draw(fresh, view, &expected);
        fresh.calls->destroy(fresh.state);
        draw(hardware, view, &actual);
        assert_int_equal(differing_pixels(), 0);
    }
}

static void an_empty_scene_shows_nothing(void **state) {
    (void)state;
    scatter(8, 50, SOLID);
    draw(hardware, camera(0, 0), &actual);
    scatter(8, 0, 0);
    draw(hardware, camera(0, 0), &actual);
    memset(&expected, 0, sizeof expected);
    assert_int_equal(differing_pixels(), 0);
}

// The map lies 256 bytes into its buffer, which starts out as all ones.
static gpu_buffer *draw_shadow(rasteriser with, uint8_t *stale_cells) {
    size_t size = 256 + sizeof(uint16_t[SHADOW_SIDE][SHADOW_SIDE]);
    gpu_buffer *map = gpu_buffer_new(context.device, size, GPU_MEMORY_SHARED);
    memset(gpu_buffer_mapped(map), 0xFF, size);
    View view = item_scene_view((vec3){0}, SHADOW_SIDE, SHADOW_SIDE, true);
    assert_true(with.calls->draw_shadow(with.state, &scattered.drawn, &view,
                                        &(shadow_target){map, 256, stale_cells}));
    assert_ok(gpu_wait(context.device, &error), error);
    return map;
}

static void shadow_maps_match_the_hosts_and_fresh_cells_are_kept(void **state) {
    (void)state;
    scatter(9, 250, SOLID | ITEM_CLOSED | ITEM_MASKED | ITEM_SEE_THROUGH | ITEM_LINES);
    uint8_t one_corner[9] = {[5] = 1, [8] = 1};
    uint8_t *choices[] = {NULL, one_corner, (uint8_t[9]){0}};
    for (size_t choice = 0; choice < COUNT_OF(choices); choice++) {
        gpu_buffer *maps[] = {draw_shadow(host, choices[choice]),
                              draw_shadow(hardware, choices[choice])};
        const uint16_t *on_host = gpu_buffer_mapped(maps[0]);
        const uint16_t *on_device = gpu_buffer_mapped(maps[1]);
        int differing = 0;
        for (size_t i = 0; i < gpu_buffer_size(maps[0]) / 2; i++) {
            differing += abs(on_host[i] - on_device[i]) > 8;
        }
        assert_near(differing, 0, SHADOW_SIDE * SHADOW_SIDE / 1000.0);
        gpu_buffer_free(context.device, maps[0]);
        gpu_buffer_free(context.device, maps[1]);
    }
}

#define WITH_BOTH(test) cmocka_unit_test_setup_teardown(test, start_both, stop_both)

int main(void) {
    const struct CMUnitTest tests[] = {
        WITH_BOTH(solid_items_and_their_ties_come_out_as_on_the_host),
        WITH_BOTH(more_items_than_one_round_of_the_prefix_sum_holds_are_drawn),
        WITH_BOTH(masked_items_are_cut_as_on_the_host),
        WITH_BOTH(lines_and_points_are_as_wide_as_on_the_host),
        WITH_BOTH(every_see_through_fragment_is_listed_once_room_is_made),
        WITH_BOTH(the_frame_before_never_changes_the_picture),
        WITH_BOTH(an_empty_scene_shows_nothing),
        WITH_BOTH(shadow_maps_match_the_hosts_and_fresh_cells_are_kept),
    };
    return cmocka_run_group_tests(tests, open_device, close_device);
}
