// Doom maps as they are drawn.
#include <math.h>
#include <stdio.h>
#include <unistd.h>

#include "import/wads.h"
#include "support/studio.h"

enum {
    MIDDLE = STUDIO_SIDE / 2
};

// Nothing in a map is transparent, so a pixel that is shows a hole.
static dio_model *enter(studio *room, const char *path, dio_load_options options) {
    dio_error error;
    dio_model *model = dio_import(room->batch, path, &options, &error);
    assert_ok(model, error);
    dio_set_camera(room->batch, &model->cameras[0].camera);
    dio_set_environment(room->batch, &(dio_environment){.backdrop = DIO_BACKDROP_TRANSPARENT});
    return model;
}

static dio_model *enter_sketch(studio *room, const map_sketch *map) {
    const written_bytes *file = wad_of(map, "IWAD");
    return enter(room, "test.wad",
                 (dio_load_options){.bytes = file->at, .size = file->size, .keep_handles = true});
}

static void draw_changes(studio *room, const dio_model *model) {
    dio_doom_update(model->doom, room->batch);
    studio_draw(room, NULL);
}

// The view is 1.25 high at depth 1, so the bottom row meets the floor, 41 down, at depth 66.6.
// There, COLORMAP's row is 4 * (15 - light / 16) - 80 / (66 / 16 + 1).
static void light_fades_by_the_sector_and_the_depth(void **state) {
    studio *room = studio_begin(state);
    dio_model *model = enter_sketch(room, sketch_room("ROOF", 0));
    const int rows[][2] = {{255, 0}, {176, 0}, {160, 4}, {111, 20}, {16, 31}};
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        model->doom->sectors[0].light = (uint8_t)rows[i][0];
        draw_changes(room, model);
        assert_int_equal(studio_color(room, MIDDLE, STUDIO_SIDE - 1)[0],
                         FLOOR_COLOR * (32 - rows[i][1]) / 32);
    }
    dio_model_free(model);
}

// The viewer is due west of it, and its column 11 is just right of the picture's middle.
static void a_thing_shows_the_side_that_faces_the_viewer(void **state) {
    studio *room = studio_begin(state);
    map_sketch *map = sketch_room("ROOF", 255);
    sketch_thing(map, -100, 0, 0, 3004, 7);
    dio_model *model = enter_sketch(room, map);
    const int colors[8] = {32 + 11, 64 + 11, 96 + 11, 128 + 11, 160 + 11, 128 + 4, 96 + 4, 64 + 4};
    for (int view = 0; view < 8; view++) {
        model->doom->things[1].angle = (float)(180 - 45 * view);
        draw_changes(room, model);
        assert_int_equal(studio_color(room, MIDDLE + 1, MIDDLE + 4)[0], colors[view]);
    }
    dio_model_free(model);
}

// From 100 units away, row 54 of the picture shows the sprite 3 units below the floor.
static void a_floor_does_not_cut_off_feet_and_a_spectre_darkens_it(void **state) {
    studio *room = studio_begin(state);
    map_sketch *map = sketch_room("ROOF", 255);
    sketch_thing(map, -100, 0, 180, 3004, 7);
    dio_model *model = enter_sketch(room, map);
    draw_changes(room, model);
    assert_int_equal(studio_color(room, MIDDLE + 1, 54)[0], 32 + 11);
    model->doom->things[1].spectre = true;
    draw_changes(room, model);
    int smeared = studio_color(room, MIDDLE + 1, 48)[0];
    assert_true(smeared > FLOOR_COLOR / 2 && smeared < FLOOR_COLOR);
    dio_model_free(model);
}

// The sky's row 100 is at the horizon, and a slope of 1 is 160 rows.
static void the_sky_is_fixed_to_the_view_and_never_dimmed(void **state) {
    studio *room = studio_begin(state);
    dio_model *model = enter_sketch(room, sketch_room("F_SKY1", 0));
    studio_draw(room, NULL);
    for (uint32_t y = 0; y < 16; y++) {
        assert_near(studio_color(room, MIDDLE, y)[0], floor((y + 0.5) * 200 / STUDIO_SIDE), 0);
    }
    dio_model_free(model);
}

static void assert_no_background_around(studio *room, dio_camera camera, const char *map) {
    for (int turn = 0; turn < 4; turn++) {
        float half = (float)(turn * M_PI / 4);
        memcpy(camera.rotation, (float[]){0, sinf(half), 0, cosf(half)}, sizeof camera.rotation);
        camera.fov = 1.8f;
        dio_set_camera(room->batch, &camera);
        studio_draw(room, NULL);
        for (uint32_t i = 0; i < STUDIO_SIDE * STUDIO_SIDE; i++) {
            if (studio_color(room, i % STUDIO_SIDE, i / STUDIO_SIDE)[3] != 255) {
                fail_msg("%s shows the background at pixel %u after %d turns", map, i, turn);
            }
        }
    }
}

static void check_freedoom_map(void **state, const char *name) {
    const char *path = name[0] == 'E' ? "/usr/share/games/doom/freedoom1.wad"
                                      : "/usr/share/games/doom/freedoom2.wad";
    if (access(path, R_OK) != 0) {
        print_message("skipped: %s is absent; install Debian's freedoom\n", path);
        skip();
    }
    studio *room = studio_begin(state);
    dio_model *model = enter(room, path, (dio_load_options){.map = name});
    assert_no_background_around(room, model->cameras[0].camera, name);
    dio_model_free(model);
}

// DIORAMA_ALL_MAPS=1 checks all 68.
static void freedoom_shows_no_background_from_a_start(void **state) {
    int step = getenv("DIORAMA_ALL_MAPS") ? 1 : 21;
    for (int i = 0; i < 68; i += step) {
        char name[32];
        if (i < 36) {
            snprintf(name, sizeof name, "E%dM%d", 1 + i / 9, 1 + i % 9);
        } else {
            snprintf(name, sizeof name, "MAP%02d", i - 35);
        }
        check_freedoom_map(state, name);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(light_fades_by_the_sector_and_the_depth),
        cmocka_unit_test(a_thing_shows_the_side_that_faces_the_viewer),
        cmocka_unit_test(a_floor_does_not_cut_off_feet_and_a_spectre_darkens_it),
        cmocka_unit_test(the_sky_is_fixed_to_the_view_and_never_dimmed),
        cmocka_unit_test(freedoom_shows_no_background_from_a_start),
    };
    return RUN_ON_BOTH_RASTERISERS(tests);
}
