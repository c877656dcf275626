// Scenes whose arithmetic divides by zero. Every number that comes back must be finite.
#include <math.h>

#include "support/studio.h"

static void assert_finite(const dio_image *image, const char *what) {
    const float *values = image->pixels;
    for (size_t i = 0; i < (size_t)image->width * image->height * image->channels; i++) {
        if (!isfinite(values[i])) {
            fail_msg("%s of pixel %zu is %g", what, i / image->channels, (double)values[i]);
        }
    }
}

// The ray-traced effects cost shaders of their own, so they are left to the soak.
static void draw_every_way(studio *room) {
    const dio_effects ways[] = {
        {.shadows = true, .shadow_size = 256, .ao = true, .bloom = true},
        {.path_trace = true},
        {.shadows = true, .rt_shadows = true, .rt_ao = true, .rt_reflections = true, .gi = true},
    };
    dio_capabilities capabilities;
    dio_get_capabilities(room->target, &capabilities);
    for (int way = 0; way < (soaking() && capabilities.rays != DIO_RAYS_NONE ? 3 : 1); way++) {
        dio_set_effects(room->batch, &ways[way]);
        for (int real_time = 0; real_time < 2; real_time++) {
            const dio_frame *frame =
                studio_draw(room, &(dio_capture_options){.light = true,
                                                         .depth = true,
                                                         .normals = true,
                                                         .motion = true,
                                                         .real_time = real_time,
                                                         .samples = 1,
                                                         .no_denoise = true});
            assert_finite(&frame->light, "the light");
            assert_finite(&frame->depth, "the depth");
            assert_finite(&frame->normals, "the normal");
            assert_finite(&frame->motion, "the motion");
        }
    }
}

// All share their lights and their kind of material, and so their shaders. The middle pixel's
// centre is on the z axis.
static studio *begin(void **state) {
    studio *room = studio_begin(state);
    assert_true(dio_resize(room->target, 33, 33, NULL));
    studio_set_even_light(room);
    studio_add_light(room, (dio_light){.direction = {0, 0, -1}});
    studio_add_light(room, (dio_light){.kind = DIO_LIGHT_KIND_POINT});
    studio_add_light(room, (dio_light){.kind = DIO_LIGHT_KIND_SPOT, .direction = {1, 0, 0}});
    return room;
}

static void add(studio *room, dio_mesh mesh, dio_instance instance) {
    dio_texture flat = studio_add_texture(room, 1, 1, (uint8_t[]){128, 128, 128, 255});
    studio_add(room, mesh,
               &(dio_material_data){.roughness = DIO_ZERO, .two_sided = true, .normal_map = {flat}},
               instance);
}

static void an_empty_scene_shows_its_surroundings(void **state) {
    studio *room = begin(state);
    draw_every_way(room);
    assert_near(floats_at(&room->frame.light, 16, 16)[0], 1, 0.02);
}

static void lights_that_lie_on_a_surface(void **state) {
    studio *room = begin(state);
    add(room, room->quad, (dio_instance){0});
    draw_every_way(room);
    assert_near(*floats_at(&room->frame.depth, 16, 16), 10, 1e-3);
}

static void triangles_with_no_area_cover_nothing(void **state) {
    studio *room = begin(state);
    const float corners[] = {0, 0, 0, 0, 0, 0, 0, 0, 0, -1, -1, 0, 0, 0, 0, 1, 1, 0};
    dio_mesh mesh =
        dio_add_mesh(room->batch, &(dio_mesh_data){.vertex_count = 6, .positions = corners});
    add(room, mesh, (dio_instance){0});
    draw_every_way(room);
    assert_near(*floats_at(&room->frame.depth, 16, 16), 0, 0);
}

static void normals_tangents_and_coordinates_of_zero(void **state) {
    studio *room = begin(state);
    const float zeros[12] = {0};
    const float opposed[] = {0, 0, 1, 0, 0, -1, 0, 0, 0}; // They cancel along the middle.
    for (int i = 0; i < 2; i++) {
        dio_mesh mesh = dio_add_mesh(
            room->batch, &(dio_mesh_data){.vertex_count = 3,
                                          .positions = (float[]){-1, 0, 0, 1, 0, 0, 0, 1, 0},
                                          .normals = i ? opposed : zeros,
                                          .tangents = i ? NULL : zeros,
                                          .uvs = zeros});
        add(room, mesh, (dio_instance){.position = {0, -i, 0}});
    }
    draw_every_way(room);
    assert_near(*floats_at(&room->frame.depth, 16, 8), 10, 1e-3);
}

static void scales_of_zero_and_next_to_it(void **state) {
    studio *room = begin(state);
    add(room, room->ball, (dio_instance){.scale = {DIO_ZERO, DIO_ZERO, DIO_ZERO}});
    draw_every_way(room);
    add(room, room->ball, (dio_instance){.scale = {1e-30f, 1e-30f, 1e-30f}});
    add(room, room->ball, (dio_instance){.scale = {1, DIO_ZERO, DIO_ZERO}});
    add(room, room->ball, (dio_instance){.scale = {1, 1, DIO_ZERO}});
    draw_every_way(room);
    assert_near(*floats_at(&room->frame.depth, 12, 12), 10, 1e-3);
}

static void a_camera_in_a_wall(void **state) {
    studio *room = begin(state);
    dio_set_camera(room->batch, &(dio_camera){0});
    add(room, room->quad, (dio_instance){0});
    add(room, room->quad, (dio_instance){.rotation = {0, (float)M_SQRT1_2, 0, (float)M_SQRT1_2}});
    add(room, room->ball, (dio_instance){0});
    draw_every_way(room);
    assert_near(*floats_at(&room->frame.depth, 18, 16), 1, 0.03);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_empty_scene_shows_its_surroundings),
        cmocka_unit_test(lights_that_lie_on_a_surface),
        cmocka_unit_test(triangles_with_no_area_cover_nothing),
        cmocka_unit_test(normals_tangents_and_coordinates_of_zero),
        cmocka_unit_test(scales_of_zero_and_next_to_it),
        cmocka_unit_test(a_camera_in_a_wall),
    };
    return RUN_ON_BOTH_RASTERISERS(tests);
}
