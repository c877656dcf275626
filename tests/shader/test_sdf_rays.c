// SDF objects under rays, against the same shapes as meshes, with each way of tracing.
#include <math.h>
#include <stdlib.h>

#include "base/vector.h"
#include "kit.h"

static const char BALL[] = "float sdfDistance(vec3 point) { return length(point) - 1.0; }";
static const char GLOWING_BALL[] =
    "float sdfDistance(vec3 point) { return length(point) - 1.0; }\n"
    "void sdfSurface(vec3 point, vec3 normal, inout SdfSurface surface) {"
    "    surface.emission = vec3(0.0, 0.5, 0.0); }";
static const dio_material_data CLAY = {.base_color = {0.8f, 0.4f, 0.2f, 1}, .roughness = 0.6f};
static const dio_material_data WHITE = {.roughness = 1};
static const dio_material_data MIRROR = {.metallic = 1, .roughness = 0.05f};
static const dio_instance SHAPE = {.sdf_bounds = {1.1f, 1.1f, 1.1f}};

static studio *begin(void **state) {
    studio *room = *state;
    if (!room->target) {
        print_message("skipped: the device cannot trace rays in that way\n");
        skip();
    }
    studio_need_rays(studio_begin(state));
    return room;
}

// With no shader it is a mesh.
static void set_ball(studio *room, dio_key key, dio_shader shader,
                     const dio_material_data *material, dvec3 place, float radius) {
    dio_instance ball = {.position = {place.x, place.y, place.z},
                         .scale = {radius, radius, radius},
                         .material = dio_add_material(room->batch, material),
                         .label = (uint32_t)key,
                         .sdf = shader,
                         .sdf_bounds = {1.1f, 1.1f, 1.1f}};
    ball.mesh = shader.id ? (dio_mesh){0} : room->ball;
    dio_set_instance(room->batch, key, &ball);
}

// Three balls before a wall, over a mirror that cuts the first. The last, which glows, is out of
// sight and shows only by what it does to rays.
static void set_balls(studio *room, dio_shader plain, dio_shader glowing) {
    dio_material_data lamp = CLAY;
    lamp.emissive[1] = glowing.id ? 0 : 0.5f;
    set_ball(room, 101, plain, &CLAY, (dvec3){-0.4, -0.25, 0}, 0.4f);
    set_ball(room, 102, plain, &MIRROR, (dvec3){0.45, 0.1, -0.1}, 0.4f);
    set_ball(room, 103, glowing, &lamp, (dvec3){-0.5, 1.6, 0.6}, 0.5f);
}

static void compare_with_meshes(studio *room, dio_effects effects) {
    const dio_capture_options options = {.samples = 8, .no_denoise = true};
    studio_set_even_light(room);
    dio_set_camera(room->batch, &(dio_camera){.position = {0, 0, 2.5}});
    studio_add_light(room, (dio_light){.intensity = 2, .direction = {0.3f, -1, -1}});
    studio_add(room, room->quad, &WHITE,
               (dio_instance){.position = {0, 0, -0.6}, .scale = {3, 3, 3}});
    studio_add(room, room->quad, &MIRROR,
               (dio_instance){.position = {0, -0.5, 0}, .rotation = {-M_SQRT1_2, 0, 0, M_SQRT1_2}});
    effects.tone_map = DIO_TONE_MAP_CLAMP;
    effects.exposure = -1;
    dio_set_effects(room->batch, &effects);
    set_balls(room, (dio_shader){0}, (dio_shader){0});
    dio_frame expected = *studio_draw(room, &options);
    room->frame = (dio_frame){0};
    set_balls(room, add_shader(room, DIO_SHADER_KIND_SDF, BALL),
              add_shader(room, DIO_SHADER_KIND_SDF, GLOWING_BALL));
    double difference = mean_difference(&studio_draw(room, &options)->color, &expected.color);
    dio_frame_free(&expected);
    assert_near(difference, 0, 1.5);
}

static void traced_shadows_and_occlusion_are_as_a_meshs(void **state) {
    compare_with_meshes(begin(state), (dio_effects){.rt_shadows = true, .rt_ao = true});
}

static void reflections_and_bounce_light_are_as_a_meshs(void **state) {
    compare_with_meshes(begin(state), (dio_effects){.rt_reflections = true, .gi = true});
}

static void paths_are_as_a_meshs(void **state) {
    compare_with_meshes(begin(state), (dio_effects){.path_trace = true});
}

// Nothing that is convex shades itself, so in even light a matt one shows its own colour.
static void a_lone_object_does_not_shade_itself(void **state) {
    const char *shapes[] = {BALL, "float sdfDistance(vec3 p) { return -1.0; }",
                            "float sdfDistance(vec3 p) { return 1.3 * (length(p) - 1.0); }"};
    for (size_t i = 0; i < 3; i++) {
        studio *room = begin(state);
        studio_set_even_light(room);
        dio_set_effects(room->batch, &(dio_effects){.path_trace = true});
        dio_instance shape = SHAPE;
        shape.sdf = add_shader(room, DIO_SHADER_KIND_SDF, shapes[i]);
        studio_add(room, (dio_mesh){0},
                   &(dio_material_data){.base_color = {0.5f, 0.5f, 0.5f, 1}, .specular = DIO_ZERO},
                   shape);
        const dio_frame *frame = studio_draw(
            room, &(dio_capture_options){.light = true, .samples = 8, .no_denoise = true});
        double sum = 0;
        for (uint32_t pixel = 0; pixel < 40 * 40; pixel++) {
            sum += floats_at(&frame->light, 12 + pixel % 40, 12 + pixel / 40)[1];
        }
        assert_near(sum / (40 * 40), 0.5, 0.01);
    }
}

static void a_second_view_leaves_the_path_tracer_its_samples(void **state) {
    studio *room = begin(state);
    studio_set_even_light(room);
    dio_set_effects(room->batch, &(dio_effects){.path_trace = true});
    set_ball(room, 101, add_shader(room, DIO_SHADER_KIND_SDF, BALL), &CLAY, (dvec3){0}, 0.9f);
    dio_frame expected =
        *studio_draw(room, &(dio_capture_options){.samples = 3, .no_denoise = true});
    room->frame = (dio_frame){0};
    dio_plan_pass view = {"view", .output = "small", .camera = {{0, 0, 5}}};
    dio_set_plan(room->batch, PLAN_KEY,
                 &(dio_render_plan){1, &(dio_plan_target){"small", .size = {8, 8}}, 1, &view});
    studio_draw(room, &(dio_capture_options){.real_time = true});
    for (int frame = 1; frame < 3; frame++) {
        dio_error error;
        dio_frame_free(&room->frame);
        assert_ok(dio_capture(room->target, &(dio_capture_options){.real_time = true}, &room->frame,
                              &error),
                  error);
    }
    double difference = mean_difference(&room->frame.color, &expected.color);
    dio_frame_free(&expected);
    assert_near(difference, 0, 0);
}

static void a_cast_ray_finds_the_nearest_of_many_objects_and_meshes(void **state) {
    studio *room = studio_begin(state);
    dio_shader shader = add_shader(room, DIO_SHADER_KIND_SDF, BALL);
    dio_ray rays[38];
    dio_hit hits[38];
    for (int i = 0; i < 37; i++) {
        set_ball(room, 100 + i, shader, &CLAY, (dvec3){i * 7 % 37, 0, -i % 3}, 0.25f);
        rays[i] = (dio_ray){{i * 7 % 37 + 0.15, 0, 5}, {0, 0, -1}};
    }
    rays[37] = (dio_ray){{0, 0, 5}, {0, 0, -1}, .max_distance = 4.7};
    studio_add(room, room->quad, &WHITE,
               (dio_instance){.position = {0, 0, -1.5}, .scale = {40, 1, 1}, .label = 1});
    studio_draw(room, &(dio_capture_options){.no_color = true});
    dio_error error;
    assert_ok(dio_cast_rays(room->target, rays, 38, hits, &error), error);
    for (int i = 0; i < 37; i++) {
        bool is_hidden = i % 3 == 2;
        assert_int_equal(hits[i].label, is_hidden ? 1 : 100 + i);
        assert_near(hits[i].distance, is_hidden ? 6.5 : 4.8 + i % 3, 1e-3);
        assert_color(hits[i].normal, is_hidden ? 0 : 0.6, 0, is_hidden ? 1 : 0.8, 0.01);
    }
    assert_int_equal(hits[37].instance, 0);
}

static int open_with(void **state, dio_rays rays) {
    dio_device best = {0};
    dio_list_devices(&best, 1, NULL, NULL);
    if (rays == DIO_RAYS_QUERY ? best.ray_queries : best.ray_pipelines) {
        return studio_open(state, (dio_options){.rays = rays});
    }
    *state = calloc(1, sizeof(studio));
    return *state ? 0 : -1;
}

static int open_with_queries(void **state) {
    return open_with(state, DIO_RAYS_QUERY);
}

static int open_with_pipeline(void **state) {
    return open_with(state, DIO_RAYS_PIPELINE);
}

static int open_without_provider(void **state) {
    return studio_open(state, (dio_options){.rays = DIO_RAYS_NONE});
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(traced_shadows_and_occlusion_are_as_a_meshs),
        cmocka_unit_test(reflections_and_bounce_light_are_as_a_meshs),
        cmocka_unit_test(paths_are_as_a_meshs),
        cmocka_unit_test(a_lone_object_does_not_shade_itself),
        cmocka_unit_test(a_second_view_leaves_the_path_tracer_its_samples),
        cmocka_unit_test(a_cast_ray_finds_the_nearest_of_many_objects_and_meshes),
    };
    const struct CMUnitTest casts[] = {
        cmocka_unit_test(a_cast_ray_finds_the_nearest_of_many_objects_and_meshes),
    };
    return cmocka_run_group_tests_name("host", tests, studio_open_on_host, studio_close) +
           cmocka_run_group_tests_name("queries", tests, open_with_queries, studio_close) +
           cmocka_run_group_tests_name("pipeline", casts, open_with_pipeline, studio_close) +
           cmocka_run_group_tests_name("no provider", casts, open_without_provider, studio_close);
}
