#include "post/rig.h"

#include "base/srgb.h"
#include "portable/visibility.h"
#include "render/post/antialias.h"

enum {
    WIDTH = 101,
    HEIGHT = 75,
    BORDER = 22, // Runs that the picture's border cuts short are left out.
};

// One side of an outline.
typedef struct region {
    Sample sample;
    uint32_t color;
    float depth;
    float slope; // In metres for each pixel away from the outline.
} region;

static const region NOTHING = {0};
static const region BLACK = {{1, 0}, 0xFF000000, 2};

// In pixels, from a line near the middle of the picture.
static float distance_from_outline(float degrees, float x, float y) {
    float angle = degrees * (float)PI / 180;
    return (y - 37.3f) * cosf(angle) - (x - 50.2f) * sinf(angle);
}

static const uint32_t *smoothed(const render_context *context, float degrees, region inside,
                                region outside) {
    Camera camera = rig_camera(WIDTH, HEIGHT, false);
    gpu_scratch samples = rig_memory(context, sizeof(Sample) * WIDTH * HEIGHT);
    gpu_scratch depths = rig_memory(context, sizeof(float) * WIDTH * HEIGHT);
    gpu_scratch color = rig_memory(context, sizeof(uint32_t) * WIDTH * HEIGHT);
    for (int y = 0, i = 0; y < HEIGHT; y++) {
        for (int x = 0; x < WIDTH; x++, i++) {
            float distance = distance_from_outline(degrees, (float)x + 0.5f, (float)y + 0.5f);
            const region *shown = distance > 0 ? &inside : &outside;
            ((Sample *)samples.data)[i] = shown->sample;
            ((float *)depths.data)[i] =
                rig_stored_depth(&camera, shown->depth + shown->slope * fabsf(distance));
            ((uint32_t *)color.data)[i] = shown->color;
        }
    }
    gpu_buffer *room = NULL;
    antialias_request request = {.camera = &camera,
                                 .samples = samples.address,
                                 .depths = depths.address,
                                 .color = color.address};
    assert_true(antialias_record(context->device, &room, &request));
    rig_wait(context);
    gpu_buffer_free(context->device, room);
    return color.data;
}

static float coverage(float degrees, int x, int y) {
    int inside = 0;
    for (int row = 0; row < 16; row++) {
        for (int column = 0; column < 16; column++) {
            inside += distance_from_outline(degrees, (float)x + ((float)column + 0.5f) / 16,
                                            (float)y + ((float)row + 0.5f) / 16) > 0;
        }
    }
    return (float)inside / 256;
}

// The mean error of the pixels that the outline crosses. With no smoothing it is about 0.22.
static double edge_error(const uint32_t *color, float degrees) {
    double total = 0;
    int count = 0;
    for (int y = BORDER; y < HEIGHT - BORDER; y++) {
        for (int x = BORDER; x < WIDTH - BORDER; x++) {
            uint32_t word = color[y * WIDTH + x];
            float shown = srgb_to_linear((float)(word & 255) / 255) * (float)(word >> 24) / 255;
            float expected = coverage(degrees, x, y);
            total += fabsf(shown - expected);
            count += expected > 0 && expected < 1;
        }
    }
    return total / count;
}

static void outlines_at_any_angle_get_their_true_coverage(void **state) {
    const float angles[] = {2, 7, 21, 38, 63, 84, 95, 140, 177, 200, 274};
    for (size_t i = 0; i < sizeof angles / sizeof *angles; i++) {
        const uint32_t *color = smoothed(*state, angles[i], (region){{2, 0}, ~0U, 2}, BLACK);
        bool is_shallow = fabsf(remainderf(angles[i], 90)) < 10;
        assert_near(edge_error(color, angles[i]), 0, is_shallow ? 0.04 : 0.12);
    }
}

static void a_white_shape_on_nothing_has_no_dark_fringe(void **state) {
    const uint32_t *color = smoothed(*state, 7, (region){{1, 0}, ~0U, 2}, NOTHING);
    assert_near(edge_error(color, 7), 0, 0.04);
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        assert_true(color[i] == 0 || (color[i] & 0xFFFFFF) == 0xFFFFFF);
    }
}

static void steps_and_creases_within_one_mesh_are_smoothed(void **state) {
    assert_near(edge_error(smoothed(*state, 7, (region){{1, 1}, ~0U, 1.8f}, BLACK), 7), 0, 0.04);
    assert_near(edge_error(smoothed(*state, 7, (region){{1, 1}, ~0U, 2, 0.04f}, BLACK), 7), 0,
                0.04);
}

static void assert_unblended(const uint32_t *color) {
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        assert_true(color[i] == ~0U || color[i] == BLACK.color);
    }
}

static void textures_seams_and_upright_edges_stay_sharp(void **state) {
    assert_unblended(smoothed(*state, 7, (region){{1, 0}, ~0U, 2}, BLACK));
    assert_unblended(smoothed(*state, 7, (region){{1, 1}, ~0U, 2, 0.002f}, BLACK));
    assert_unblended(smoothed(*state, 0, (region){{2, 0}, ~0U, 1}, BLACK));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(outlines_at_any_angle_get_their_true_coverage),
        cmocka_unit_test(a_white_shape_on_nothing_has_no_dark_fringe),
        cmocka_unit_test(steps_and_creases_within_one_mesh_are_smoothed),
        cmocka_unit_test(textures_seams_and_upright_edges_stay_sharp),
    };
    return cmocka_run_group_tests(tests, rig_open, rig_close);
}
