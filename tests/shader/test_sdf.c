// SDF objects, against the same shapes as meshes and against their formulas.
#include <math.h>
#include <string.h>

#include "kit.h"

static const char BALL[] = "#include <sdf>\n"
                           "float sdfDistance(vec3 point) {"
                           "    return sdfSphere(point, 1.0 - iParameter(0) * iTime);"
                           "}";
static const dio_material_data CLAY = {.base_color = {0.8f, 0.4f, 0.2f, 1}, .roughness = 0.6f};
static const dio_material_data WHITE = {.roughness = 1};
static const dio_capture_options ALL = {
    .depth = true, .normals = true, .ids = true, .motion = true, .samples = 1};

static dio_instance ball(studio *room, float radius) {
    return (dio_instance){.scale = {radius, radius, radius},
                          .label = 7,
                          .sdf = add_shader(room, DIO_SHADER_KIND_SDF, BALL),
                          .sdf_bounds = {1.1f, 1.1f, 1.1f}};
}

static uint32_t id_at(const studio *room, uint32_t x, uint32_t y) {
    return ((const uint32_t *)room->frame.ids.pixels)[y * STUDIO_SIDE + x];
}

static void light_with_shadows(studio *room, dio_light light) {
    dio_set_effects(
        room->batch,
        &(dio_effects){.shadows = true, .tone_map = DIO_TONE_MAP_CLAMP, .shadow_size = 256});
    studio_add_light(room, light);
    studio_add(room, room->quad, &WHITE, (dio_instance){.position = {0, 0, -0.6}, .label = 1});
}

static const dio_light SUN = {.intensity = 3, .direction = {0.6f, 0, -1}};

static void a_sphere_is_lit_and_shadowed_as_a_mesh_is(void **state) {
    const dio_light lights[] = {
        SUN,
        {DIO_LIGHT_KIND_SPOT, .intensity = 40, .position = {-2, 0, 3}, .direction = {2, 0, -3}}};
    for (size_t i = 0; i < 2; i++) {
        studio *room = studio_begin(state);
        light_with_shadows(room, lights[i]);
        // This one shades the sphere.
        studio_add(room, room->quad, &WHITE,
                   (dio_instance){.position = {-0.9, 0.3, 1.7}, .scale = {0.15f, 0.15f, 0.15f}});
        dio_instance shape = ball(room, 0.5f);
        dio_instance mesh = {.scale = {0.5f, 0.5f, 0.5f}, .label = 7};
        dio_key key = studio_add(room, room->ball, &CLAY, mesh);
        dio_frame expected = *studio_draw(room, &ALL);
        room->frame = (dio_frame){0};
        dio_remove(room->batch, key);
        studio_add(room, (dio_mesh){0}, &CLAY, shape);
        const dio_frame *marched = studio_draw(room, &ALL);
        assert_near(mean_difference(&marched->color, &expected.color), 0, 1.5);
        assert_color(studio_color(room, 52, 32), 0, 0, 0, 0);
        for (uint32_t x = 20; x < 44; x++) {
            assert_near(*floats_at(&marched->depth, x, 32), *floats_at(&expected.depth, x, 32),
                        0.01);
        }
        dio_frame_free(&expected);
    }
}

static void it_writes_depth_normals_ids_and_motion(void **state) {
    studio *room = studio_begin(state);
    dio_key key = studio_add(room, (dio_mesh){0}, &CLAY, ball(room, 0.5f));
    studio_draw(room, &ALL);
    dio_move(room->batch, key, &(dio_transform){{0.25, 0, 0}, .scale = {0.5f, 0.5f, 0.5f}});
    const dio_frame *frame = studio_draw(room, &ALL);
    double x = 48.5 / 32 - 1.25;
    double y = 1 - 28.5 / 32;
    double z = sqrt(0.25 - x * x - y * y);
    assert_near(*floats_at(&frame->depth, 48, 28), 10 - z, 1e-3);
    assert_color(floats_at(&frame->normals, 48, 28), 2 * x, 2 * y, 2 * z, 0.01);
    assert_near(floats_at(&frame->motion, 48, 28)[0], 8, 1e-2);
    assert_near(floats_at(&frame->motion, 48, 28)[1], 0, 1e-2);
    assert_int_equal(id_at(room, 48, 28), 7);
    assert_int_equal(id_at(room, 20, 32), 0);
    dio_hit hit;
    dio_error error;
    assert_ok(dio_pick(room->target, 48, 28, &hit, &error), error);
    assert_int_equal(hit.instance, key);
    assert_near(hit.position[2], z, 1e-3);
}

static void it_cuts_into_meshes_glass_and_other_objects(void **state) {
    studio *room = studio_begin(state);
    dio_material_data red = {.base_color = {1, DIO_ZERO, DIO_ZERO, 1}, .unlit = true};
    dio_material_data veil = {.base_color = {0, 0, 1, 1}, .unlit = true, .blend = DIO_BLEND_OVER};
    studio_add(room, (dio_mesh){0}, &red, ball(room, 1));
    // The planes meet the sphere at radii of 0.8 and 0.6.
    studio_add(room, room->quad, &WHITE, (dio_instance){.position = {0, 0, 0.6}, .label = 1});
    studio_add(room, room->quad, &veil, (dio_instance){.position = {-1, 0, 0.8}, .label = 2});
    dio_instance small = ball(room, 0.1f);
    small.position[2] = 0.95;
    small.label = 8;
    studio_add(room, (dio_mesh){0}, &red, small);
    studio_draw(room, &ALL);
    assert_int_equal(id_at(room, 32 + 25, 32), 7);
    assert_int_equal(id_at(room, 32 + 26, 32), 1);
    assert_color(studio_color(room, 31 - 18, 32), 255, 0, 0, 0);
    assert_color(studio_color(room, 31 - 19, 32), 0, 0, 255, 0);
    assert_int_equal(id_at(room, 32 + 2, 32), 8);
    assert_int_equal(id_at(room, 32 + 3, 32), 7);
}

static void its_shadow_follows_time_and_a_new_shader(void **state) {
    studio *room = studio_begin(state);
    light_with_shadows(room, SUN);
    dio_instance shape = ball(room, 0.5f);
    shape.sdf_parameters[0] = 0.8f;
    studio_add(room, (dio_mesh){0}, &CLAY, shape);
    studio_draw(room, &ALL);
    assert_int_equal(studio_color(room, 52, 32)[0], 0);
    dio_tick(room->batch, 1);
    studio_draw(room, &ALL);
    assert_true(studio_color(room, 52, 32)[0] > 200);
    dio_set_shader(
        room->batch, shape.sdf,
        &(dio_shader_data){DIO_SHADER_KIND_SDF, "float sdfDistance(vec3 p) { return -1.0; }"});
    studio_draw(room, &ALL);
    assert_int_equal(studio_color(room, 52, 32)[0], 0);
    assert_near(*floats_at(&room->frame.depth, 32, 32), 10 - 0.55, 1e-3); // It fills its box.
}

static void its_shadow_stays_while_meshes_on_both_sides_move(void **state) {
    studio *room = studio_begin(state);
    light_with_shadows(room, SUN);
    dio_set_effects(room->batch, &(dio_effects){.shadows = true, .shadow_size = 1024});
    studio_add(room, (dio_mesh){0}, &CLAY, ball(room, 0.2f));
    dio_instance beads[] = {
        {.position = {-0.9, -0.9}, .scale = {0.02f, 0.02f, 0.02f}, .mesh = room->ball},
        {.position = {0.5, 0.9}, .scale = {0.02f, 0.02f, 0.02f}, .mesh = room->ball}};
    for (int frame = 0; frame < 2; frame++) {
        for (dio_key i = 0; i < 2; i++) {
            beads[i].position[0] += 1e-4;
            dio_set_instance(room->batch, 90 + i, &beads[i]);
        }
        studio_draw(room, &ALL);
        assert_int_equal(studio_color(room, 44, 32)[0], 0);
    }
}

static void a_surface_function_gives_colour_and_its_nan_stays_in_its_pixels(void **state) {
    studio *room = studio_begin(state);
    dio_shader shader = add_shader(
        room, DIO_SHADER_KIND_SDF,
        "float sdfDistance(vec3 p) { return p.y < -0.5 ? sqrt(p.y) : length(p) - 0.9; }\n"
        "void sdfSurface(vec3 p, vec3 n, inout SdfSurface s) {"
        "    s.emission = vec3(0.5, sqrt(p.x) * 0.0 + 0.25, s.baseColor.b); }");
    studio_add(room, (dio_mesh){0}, &CLAY, (dio_instance){.sdf = shader, .label = 7});
    studio_draw(room, &ALL);
    assert_color(studio_color(room, 33, 30), level_of(0.5), level_of(0.25), level_of(0.2), 1);
    assert_near(studio_color(room, 30, 30)[0], level_of(0.5), 1);
    assert_int_equal(id_at(room, 32, 52), 0);
}

static void tint_and_glow_apply_as_to_a_mesh(void **state) {
    studio *room = studio_begin(state);
    dio_instance shape = ball(room, 0.5f);
    memcpy(shape.tint, (float[]){0.5f, 1, 2, 1}, sizeof shape.tint);
    shape.glow = 0.5f;
    studio_add(room, (dio_mesh){0}, &CLAY, shape);
    studio_draw(room, &ALL);
    assert_color(studio_color(room, 32, 32), level_of(0.2), level_of(0.2), level_of(0.2), 1);
}

static void steps_are_bounded_and_shown(void **state) {
    studio *room = studio_begin(state);
    dio_instance shape = ball(room, 0.5f);
    shape.sdf_steps = 4;
    shape.sdf_bounds[0] = shape.sdf_bounds[1] = 2;
    shape.sdf = add_shader(room, DIO_SHADER_KIND_SDF,
                           "float sdfDistance(vec3 p) { return p.x < 0.0 ? p.z : 0.2; }");
    studio_add(room, (dio_mesh){0}, &CLAY, shape);
    dio_set_effects(room->batch, &(dio_effects){.debug = DIO_DEBUG_VIEW_SDF_STEPS});
    studio_draw(room, &ALL);
    assert_color(studio_color(room, 16, 32), 0, 255, 255, 1); // Cyan is 2.
    assert_int_equal(id_at(room, 48, 32), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_sphere_is_lit_and_shadowed_as_a_mesh_is),
        cmocka_unit_test(it_writes_depth_normals_ids_and_motion),
        cmocka_unit_test(it_cuts_into_meshes_glass_and_other_objects),
        cmocka_unit_test(its_shadow_follows_time_and_a_new_shader),
        cmocka_unit_test(its_shadow_stays_while_meshes_on_both_sides_move),
        cmocka_unit_test(a_surface_function_gives_colour_and_its_nan_stays_in_its_pixels),
        cmocka_unit_test(tint_and_glow_apply_as_to_a_mesh),
        cmocka_unit_test(steps_are_bounded_and_shown),
    };
    return RUN_ON_BOTH_RASTERISERS(tests);
}
