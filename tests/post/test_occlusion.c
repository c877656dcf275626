#include "post/rig.h"

#include "occlusion_probe.comp.h"
#include "render/post/occlusion.h"

enum {
    WIDTH = 192,
    HEIGHT = 161,
};

// The depth in metres at which a ray meets a shape, or 0.
typedef float shape(rig_ray ray);

// The plane through the point 2 metres ahead.
static float plane_depth(rig_ray ray, vec3 normal) {
    float depth =
        vec3_dot(vec3_sub((vec3){0, 0, -2}, ray.origin), normal) / vec3_dot(ray.direction, normal);
    return depth > 0 && depth < 15 ? depth : 0;
}

static float ball_depth(rig_ray ray, vec3 centre, float radius) {
    vec3 offset = vec3_sub(centre, ray.origin);
    float square = vec3_dot(ray.direction, ray.direction);
    float nearest = vec3_dot(offset, ray.direction) / square;
    float inside = nearest * nearest - (vec3_dot(offset, offset) - radius * radius) / square;
    return inside > 0 ? nearest - sqrtf(inside) : 0;
}

static float slanted_floor(rig_ray ray) {
    return plane_depth(ray, (vec3){0.3f, 1, 0.4f});
}

static float ball_far_from_a_wall(rig_ray ray) {
    float ball = ball_depth(ray, (vec3){0, 0, -1.2f}, 0.3f);
    return ball > 0 ? ball : plane_depth(ray, (vec3){0, 0, 1});
}

static float inside_corner(rig_ray ray) {
    return plane_depth(ray, (vec3){ray.origin.x + ray.direction.x < 0 ? 1 : -1, 0, 1});
}

static const float *visibility_of(const render_context *context, shape *depth_of, bool orthographic,
                                  float radius, uint32_t frames) {
    Camera camera = rig_camera(WIDTH, HEIGHT, orthographic);
    gpu_scratch metres = rig_memory(context, sizeof(float) * WIDTH * HEIGHT);
    gpu_scratch depths = rig_memory(context, sizeof(float) * WIDTH * HEIGHT);
    gpu_scratch sums = rig_memory(context, sizeof(float) * WIDTH * HEIGHT);
    for (int y = 0, i = 0; y < HEIGHT; y++) {
        for (int x = 0; x < WIDTH; x++, i++) {
            float depth = depth_of(rig_ray_through(&camera, (float)x + 0.5f, (float)y + 0.5f));
            ((float *)metres.data)[i] = depth > 0 ? depth : 100;
            ((float *)depths.data)[i] = rig_stored_depth(&camera, depth);
        }
    }
    gpu_buffer *room = NULL;
    for (uint32_t seed = 0; seed < frames; seed++) {
        struct {
            Occlusion occlusion;
            gpu_address metres;
            gpu_address sums;
        } arguments = {.metres = metres.address, .sums = sums.address};
        occlusion_request request = {&camera, depths.address, radius, seed, 1};
        assert_true(occlusion_record(context->device, &room, &request, &arguments.occlusion));
        gpu_barrier(context->device);
        gpu_dispatch(context->device, GPU_SHADER(occlusion_probe_comp, 0), &arguments,
                     sizeof arguments, WIDTH / 64, HEIGHT);
    }
    rig_wait(context);
    gpu_buffer_free(context->device, room);
    float *visibility = sums.data;
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        visibility[i] /= (float)frames;
    }
    return visibility;
}

static void assert_open(const render_context *context, shape *depth_of, double tolerance) {
    for (int orthographic = 0; orthographic < 2; orthographic++) {
        const float *visibility = visibility_of(context, depth_of, orthographic, 0.4f, 1);
        for (int i = 0; i < WIDTH * HEIGHT; i++) {
            assert_near(visibility[i], 1, tolerance);
        }
    }
}

static void a_plane_does_not_occlude_itself(void **state) {
    assert_open(*state, slanted_floor, 0.001);
}

static void a_ball_has_no_halo_and_does_not_occlude_itself(void **state) {
    // On the outline itself, depths give only a rough normal.
    assert_open(*state, ball_far_from_a_wall, 0.03);
}

static void a_right_angled_corner_hides_half_of_the_light(void **state) {
    for (int orthographic = 0; orthographic < 2; orthographic++) {
        const float *visibility = visibility_of(*state, inside_corner, orthographic, 2, 4);
        for (int y = 60; y < 100; y++) {
            // What lies past the picture's border is not seen, which lets a little more in.
            assert_near(visibility[y * WIDTH + WIDTH / 2 - 5], 0.54, 0.05);
            assert_near(visibility[y * WIDTH + WIDTH / 2 + 4], 0.54, 0.05);
        }
    }
}

static void nothing_occludes_from_beyond_the_radius(void **state) {
    const float *visibility = visibility_of(*state, inside_corner, true, 0.2f, 1);
    const float *row = visibility + (size_t)80 * WIDTH;
    assert_true(row[WIDTH / 2 + 4] < 0.8);
    // 28 pixels from the corner are 0.246 metres along the wall.
    assert_near(row[WIDTH / 2 + 28], 1, 0.005);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_plane_does_not_occlude_itself),
        cmocka_unit_test(a_ball_has_no_halo_and_does_not_occlude_itself),
        cmocka_unit_test(a_right_angled_corner_hides_half_of_the_light),
        cmocka_unit_test(nothing_occludes_from_beyond_the_radius),
    };
    return cmocka_run_group_tests(tests, rig_open, rig_close);
}
