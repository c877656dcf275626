// Whole pictures with the default effects: against golden images, and against each other.
#include "support/studio.h"

#include "showcase/showcase.h"
#include "support/golden.h"

enum {
    HOST,
    HARDWARE,
    ONE_THREAD,
    FIVE_THREADS,
    STUDIO_COUNT,
};

// In levels of 255, over the covered pixels.
static const double RASTERISER_DIFFERENCE = 1.5;

typedef void scene_builder(studio *room);

static void add_ball(studio *room, const dio_material_data *material, double x, double y, double z,
                     float radius) {
    studio_add(room, room->ball, material,
               (dio_instance){.position = {x, y, z}, .scale = {radius, radius, radius}});
}

static void look_from(studio *room, double x, double y, double z) {
    dio_camera camera = {.fov = 0.5f};
    dio_camera_look_at(&camera, (double[]){x, y, z}, (double[]){0, 0, 0}, NULL);
    dio_set_camera(room->batch, &camera);
}

// Ten metres square, with squares of half a metre.
static void add_checkerboard(studio *room, dio_instance place) {
    enum {
        SIDE = 160
    };
    static uint8_t texels[SIDE * SIDE * 4];
    for (int i = 0; i < SIDE * SIDE * 4; i++) {
        uint8_t grey = (i / 4 % SIDE / 8 + i / 4 / SIDE / 8) % 2 ? 110 : 190;
        texels[i] = i % 4 == 3 ? 255 : grey;
    }
    place.scale[0] = place.scale[1] = place.scale[2] = 5;
    dio_texture texture = studio_add_texture(room, SIDE, SIDE, texels);
    studio_add(room, room->quad,
               &(dio_material_data){.roughness = 1, .base_color_map = {.texture = texture}}, place);
}

static void add_floor(studio *room) {
    add_checkerboard(room, (dio_instance){.position = {0, -0.5, 0}, .rotation = {-1, 0, 0, 1}});
}

static void build_showcase(studio *room) {
    dio_error error;
    assert_ok(showcase_build(room->batch, "none", &error), error);
    assert_ok(dio_submit(room->target, room->batch, &error), error);
    room->batch = dio_batch_new(room->target);
    dio_camera camera = {0};
    dio_camera_frame(&camera, room->target, NULL);
    dio_set_camera(room->batch, &camera);
}

static void build_material_chart(studio *room) {
    static const dio_material_data CHART[] = {
        {.base_color = {0.5f, 0.02f, 0.02f, 1}, .roughness = 0.6f},
        {.base_color = {0.5f, 0.02f, 0.02f, 1}, .roughness = 0.6f, .clearcoat = 1},
        {.base_color = {0.02f, 0.02f, 0.2f, 1},
         .roughness = 1,
         .sheen_color = {0.6f, 0.7f, 1},
         .sheen_roughness = 0.5f},
        {.base_color = {0.01f, 0.01f, 0.01f, 1},
         .roughness = 0.2f,
         .ior = 2.4f,
         .specular_color = {1, 0.6f, 0.1f}},
        {.metallic = 1, .base_color = {1, 0.77f, 0.34f, 1}, .roughness = 0.2f},
        {.metallic = 1, .roughness = 0.2f, .anisotropy = 0.7f},
        {.metallic = 1, .base_color = {0.3f, 0.3f, 0.3f, 1}, .roughness = 0.2f, .iridescence = 1},
        {.base_color = {0, 0, 0, 1}, .emissive = {1, 0.3f, 0.05f}, .emissive_strength = 3},
        {.transmission = 1, .roughness = 0.01f},
        {.transmission = 1, .roughness = 0.4f},
        {.transmission = 1,
         .roughness = 0.01f,
         .thickness = 2,
         .attenuation_color = {0.2f, 0.8f, 0.4f},
         .attenuation_distance = 1},
        {.transmission = 1, .roughness = 0.01f, .thickness = 2, .ior = 1.8f, .dispersion = 10},
    };
    for (int i = 0; i < 12; i++) {
        int row = i / 4;
        add_ball(room, &CHART[i], i % 4 - 1.5, 1 - row, 0, 0.44f);
    }
    add_checkerboard(room, (dio_instance){.position = {0, 0, -0.8}});
    studio_add_light(room, (dio_light){.direction = {0.3f, -0.4f, -1}});
    look_from(room, 0, 0, 6.4);
}

static void build_still_life(studio *room) {
    add_floor(room);
    add_ball(room, &(dio_material_data){.metallic = 1, .roughness = 0.05f}, 0, 0, 0, 0.5f);
    add_ball(room, &(dio_material_data){.base_color = {0.8f, 0.05f, 0.05f, 1}}, -0.85, -0.15, 0.2,
             0.35f);
    add_ball(room,
             &(dio_material_data){.base_color = {0.1f, 0.3f, 1, 0.5f}, .blend = DIO_BLEND_OVER},
             0.7, -0.2, 0.6, 0.3f);
    dio_set_environment(room->batch, &(dio_environment){.surroundings = DIO_SURROUNDINGS_SKY,
                                                        .backdrop = DIO_BACKDROP_SURROUNDINGS});
    look_from(room, 0.5, 0.9, 3.8);
}

static void build_lamps_in_fog(studio *room) {
    add_floor(room);
    for (int i = 0; i < 3; i++) {
        add_ball(room, &(dio_material_data){.roughness = 0.3f}, i - 1, -0.15, 0.6 - i, 0.35f);
    }
    studio_add_light(room, (dio_light){.kind = DIO_LIGHT_KIND_POINT,
                                       .color = {1, 0.6f, 0.3f},
                                       .intensity = 4,
                                       .position = {0.7, 0.6, 0.7}});
    studio_add_light(room, (dio_light){.kind = DIO_LIGHT_KIND_SPOT,
                                       .color = {0.3f, 0.6f, 1},
                                       .intensity = 20,
                                       .position = {-2, 2, 0},
                                       .direction = {1, -1.5f, 0},
                                       .outer_angle = 0.5f});
    dio_set_environment(
        room->batch, &(dio_environment){.fog_density = 0.05f, .fog_color = {0.1f, 0.12f, 0.16f}});
    look_from(room, 0, 1.6, 4.5);
}

static void build_helmet(studio *room) {
    dio_error error;
    const char *path = corpus_path("gltf/showcase/FlightHelmet/FlightHelmet.gltf");
    dio_model *model = dio_import(room->batch, path, NULL, &error);
    assert_ok(model, error);
    dio_model_free(model);
    dio_set_environment(room->batch, &(dio_environment){.surroundings = DIO_SURROUNDINGS_STUDIO,
                                                        .backdrop = DIO_BACKDROP_TRANSPARENT});
    dio_set_camera(room->batch, &(dio_camera){.position = {0, 0.36, 1}});
}

static const dio_image *draw(void **state, int which, scene_builder *build) {
    studio *room = studio_begin((void **)*state + which);
    dio_error error;
    assert_ok(dio_resize(room->target, 256, 192, &error), error);
    dio_set_effects(room->batch, &(dio_effects){.shadows = true, .aa = true, .ao = true});
    dio_set_environment(room->batch, &(dio_environment){.surroundings = DIO_SURROUNDINGS_STUDIO});
    build(room);
    return &studio_draw(room, NULL)->color;
}

// With no name, there is no golden image.
static void check_picture(void **state, scene_builder *build, const char *name) {
    const dio_image *host = draw(state, HOST, build);
    if (name) {
        assert_golden(host, name);
    }
    assert_near(mean_difference(host, draw(state, HARDWARE, build)), 0, RASTERISER_DIFFERENCE);
}

static void both_rasterisers_draw_the_golden_showcase(void **state) {
    check_picture(state, build_showcase, "showcase");
}

static void both_rasterisers_draw_the_golden_material_chart(void **state) {
    check_picture(state, build_material_chart, "material_chart");
}

static void both_rasterisers_draw_the_golden_still_life(void **state) {
    check_picture(state, build_still_life, "still_life");
}

static void both_rasterisers_draw_the_golden_lamps_in_fog(void **state) {
    check_picture(state, build_lamps_in_fog, "lamps_in_fog");
}

static void both_rasterisers_draw_the_same_helmet(void **state) {
    check_picture(state, build_helmet, NULL);
}

static void any_number_of_threads_gives_the_same_bytes(void **state) {
    scene_builder *const builders[] = {build_showcase, build_still_life};
    for (int i = 0; i < 2; i++) {
        const dio_image *one = draw(state, ONE_THREAD, builders[i]);
        const dio_image *five = draw(state, FIVE_THREADS, builders[i]);
        assert_memory_equal(one->pixels, five->pixels, (size_t)4 * one->width * one->height);
    }
}

static int open_studios(void **state) {
    static void *studios[STUDIO_COUNT];
    *state = (void *)studios;
    return studio_open_on_host(&studios[HOST]) || studio_open_on_hardware(&studios[HARDWARE]) ||
           studio_open(&studios[ONE_THREAD],
                       (dio_options){.raster = DIO_RASTER_HOST, .threads = 1}) ||
           studio_open(&studios[FIVE_THREADS],
                       (dio_options){.raster = DIO_RASTER_HOST, .threads = 5});
}

static int close_studios(void **state) {
    for (int i = 0; i < STUDIO_COUNT; i++) {
        studio_close((void **)*state + i);
    }
    return 0;
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(both_rasterisers_draw_the_golden_showcase),
        cmocka_unit_test(both_rasterisers_draw_the_golden_material_chart),
        cmocka_unit_test(both_rasterisers_draw_the_golden_still_life),
        cmocka_unit_test(both_rasterisers_draw_the_golden_lamps_in_fog),
        cmocka_unit_test(both_rasterisers_draw_the_same_helmet),
        cmocka_unit_test(any_number_of_threads_gives_the_same_bytes),
    };
    return cmocka_run_group_tests(tests, open_studios, close_studios);
}
