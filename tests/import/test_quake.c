#include "import/quake_files.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "diorama/level.h"

static void write_file(const imported *result, const char *name, quake_file file) {
    folder_write(result, name, file.at, file.count);
    ARRAY_FREE(file);
}

static void load(imported *result, const char *name, quake_file file) {
    write_file(result, name, file);
    assert_ok(import_path(result, folder_path(result, name)), result->error);
}

static const dio_texture_data *texture_of(const imported *result, dio_texture texture) {
    return record_of(result, OP_SET_TEXTURE, texture.id);
}

static const dio_material_data *wall_of(const imported *result, uint32_t node) {
    return record_of(result, OP_SET_MATERIAL, mesh_of(result, node)->parts[0].material.id);
}

static const dio_material_data *skin_of(const imported *result, uint32_t node) {
    return record_of(result, OP_SET_MATERIAL, instance_of(result, node)->material.id);
}

#define ASSERT_TEXELS(result, texture, ...)                                                        \
    assert_memory_equal(texture_of(result, texture)->bytes, ((uint8_t[]){__VA_ARGS__}),            \
                        sizeof((uint8_t[]){__VA_ARGS__}))

static void each_kind_of_map_gives_its_faces_texels_and_light(void **state) {
    imported *result = *state;
    quake_write_palette(result, "GFX/Palette.LMP");
    const uint32_t versions[] = {29, 2, 30};
    for (int i = 0; i < 3; i++) {
        load(result, "maps/a.bsp", quake_map_file(&(quake_map){versions[i], 2, 64}));
        assert_int_equal(result->warning_count, 0);
        const dio_mesh_data *mesh = mesh_of(result, 0);
        ASSERT_FLOATS(mesh->positions, 0, 0, 0, 0, 0, -2, 2, 0, -2, 2, 0, 0);
        ASSERT_FLOATS(mesh->uvs, 0, 0, 0, 8, 8, 8, 8, 0);
        ASSERT_FLOATS(mesh->second_uvs, 0.05f, 0.1f, 0.05f, 0.9f, 0.45f, 0.9f);
        assert_memory_equal(mesh->indices, ((uint32_t[]){0, 2, 1, 0, 3, 2}), 24);
        const dio_material_data *wall = wall_of(result, 0);
        ASSERT_TEXELS(result, wall->lightmap, 100, 100, 100, 5);
        if (versions[i] == 30) {
            ASSERT_TEXELS(result, wall->base_color_map.texture, 240, 0, 15, 255, 7, 0, 248, 255);
        } else {
            ASSERT_TEXELS(result, wall->base_color_map.texture, 0, 0, 0, 255, 7, 0, 248, 255);
            ASSERT_TEXELS(result, wall->emissive_map.texture, 240, 0, 15, 255, 0, 0, 0, 255);
        }
    }
}

static void a_lit_file_colours_the_light_if_it_fits(void **state) {
    imported *result = *state;
    quake_write_palette(result, "palette.lmp");
    uint8_t colors[8 + 3 * 50] = "QLIT\1\0\0\0\1\2\3";
    folder_write(result, "A.LIT", colors, sizeof colors);
    load(result, "a.bsp", quake_map_file(&(quake_map){29, 2, 64}));
    ASSERT_TEXELS(result, wall_of(result, 0)->lightmap, 1, 2, 3, 5);
    load(result, "a.bsp", quake_map_file(&(quake_map){29, 3, 64}));
    ASSERT_TEXELS(result, wall_of(result, 0)->lightmap, 100, 100, 100, 5);
    assert_mentions(result->warning, ".lit");
}

static void things_drop_to_the_floor_and_what_is_missing_is_named(void **state) {
    imported *result = *state;
    quake_write_palette(result, "gfx/palette.lmp");
    write_file(result, "Progs/Soldier.mdl", quake_model_file());
    load(result, "maps/a.bsp",
         quake_map_file(&(quake_map){29, 2, 64,
                                     .entities =
                                         "} {'classname' 'func_plat' 'model' '*1'} // A lift.\n"
                                         "{'classname' 'monster_army' 'origin' '100 32 50'}"
                                         "{'classname' 'monster_army' 'spawnflags' '512'}"
                                         "{'classname' 'monster_dog'}"
                                         "{'classname' 'trigger_once' 'model' '*1'}"
                                         "{'classname' 'info_player_start' 'origin' '32 16 30.5' "
                                         "'angle' '90'}"}));
    const dio_entity *entities = result->model->entities;
    assert_near(entities[1].resting.position[1], -1, 1e-6);
    assert_near(entities[2].resting.position[1], -1 + 0.75, 1e-6);
    assert_true(entities[2].key && entities[2].playback);
    dio_entity_play_frames(result->batch, &entities[2], 2, 2, 0);
    assert_true(batch_is_sound(result->batch, NULL));
    dio_entity_play_frames(result->batch, &entities[2], 3, 2, 0);
    assert_false(batch_is_sound(result->batch, NULL));
    assert_false(entities[3].key || entities[4].key || entities[5].key);
    assert_string_equal(dio_entity_value(&entities[6], "angle"), "90");
    assert_mentions(result->warning, "progs/dog.mdl");
    const dio_camera *start = &result->model->cameras[0].camera;
    assert_near(start->position[1], 46.0 / 32, 1e-6);
    assert_near(start->position[2], -0.5, 1e-6);
    ASSERT_FLOATS(start->rotation, 0, 0, 0, 1);
}

static void a_missing_palette_texture_or_archive_is_named(void **state) {
    imported *result = *state;
    load(result, "maps/a.bsp", quake_map_file(&(quake_map){29, 2, 64}));
    assert_mentions(result->warning, "gfx/palette.lmp");
    load(result, "maps/a.bsp",
         quake_map_file(&(quake_map){30, 2, 64, "crate", true, "'wad' 'c:\\hl\\gone.wad;'}"}));
    assert_mentions(result->warning, "crate");
    assert_true(wall_of(result, 0)->base_color_map.texture.id);
}

static void links_out_of_the_games_folder_are_not_followed(void **state) {
    imported *result = *state;
    quake_write_palette(result, "private/colors");
    write_file(result, "game/maps/a.bsp", quake_map_file(&(quake_map){29, 2, 64}));
    assert_int_equal(symlink("../private/colors", folder_path(result, "game/palette.lmp")), 0);
    assert_true(import_path(result, folder_path(result, "game/maps/a.bsp")));
    assert_mentions(result->warning, "gfx/palette.lmp was not found");
    assert_int_equal(result->warning_count, 2); // The first names the option.
    result->options.allowed_folder = result->folder;
    assert_true(import_path(result, folder_path(result, "game/maps/a.bsp")));
    assert_int_equal(result->warning_count, 0);
}

// Loads a map in the folder `models` whose one thing names that path. True if it is shown.
static bool shows_model(imported *result, const char *path) {
    char entities[128];
    snprintf(entities, sizeof entities, "} {'model' '%s'}", path);
    load(result, "models/upload.mdl",
         quake_map_file(&(quake_map){29, 2, 64, .entities = entities}));
    return result->model->entities[1].key;
}

static void a_guessed_game_folder_gives_only_what_games_keep(void **state) {
    imported *result = *state;
    quake_write_palette(result, "gfx/palette.lmp");
    write_file(result, "progs/mod/a.mdl", quake_model_file());
    write_file(result, "models/own/b.any", quake_model_file());
    write_file(result, "progs/c.txt", quake_model_file());
    write_file(result, "private/d.mdl", quake_model_file());
    assert_int_equal(symlink("../private/d.mdl", folder_path(result, "models/link.mdl")), 0);
    assert_true(shows_model(result, "Progs\\mod\\a.mdl"));
    assert_true(shows_model(result, "own/b.any"));
    const char *const routes[] = {"progs/c.txt", "private/d.mdl", "progs/../private/d.mdl",
                                  "models/link.mdl"};
    for (size_t i = 0; i < COUNT_OF(routes); i++) {
        result->options.allowed_folder = NULL;
        assert_false(shows_model(result, routes[i]));
        assert_int_equal(result->warning_count, 2); // The first names the option.
        result->options.allowed_folder = result->folder;
        assert_true(shows_model(result, routes[i]));
    }
}

static void a_thing_that_names_another_kind_of_file_is_left_out(void **state) {
    imported *result = *state;
    quake_write_palette(result, "gfx/palette.lmp");
    quake_file other = quake_model_file();
    memcpy(other.at, "IDP2", 4);
    write_file(result, "progs/a.mdl", other);
    assert_false(shows_model(result, "progs/a.mdl"));
    assert_mentions(result->warning, "progs/a.mdl is left out: it is neither a Quake model");
}

// Some hundreds of kilobytes, in which each of the entities would make a search of all the others.
static void work_that_grows_faster_than_the_map_is_refused(void **state) {
    imported *result = *state;
    quake_file text = {0};
    for (int i = 0; i < 60000; i++) {
        quake_put(&text, "''''", 4);
    }
    for (int i = 0; i < 1000; i++) {
        const char train[] = "}{'classname' 'func_train' 'model' '*1' 'target' 'a'";
        quake_put(&text, train, strlen(train));
    }
    quake_put(&text, "}", 2);
    quake_file file = quake_map_file(&(quake_map){30, 2, 64, .entities = (char *)text.at});
    assert_false(import_bytes(result, "a.bsp", file.at, file.count));
    assert_refused(result, DIO_PAST_LIMIT, "times the size of its files");
    ARRAY_FREE(text);
    ARRAY_FREE(file);
}

static void a_render_mode_and_a_sky_box_are_read(void **state) {
    imported *result = *state;
    load(result, "a.bsp",
         quake_map_file(&(quake_map){
             30, 2, 64, .entities = "} {'model' '*1' 'rendermode' '5' 'renderamt' '51'}"}));
    assert_int_equal(wall_of(result, 1)->blend, DIO_BLEND_ADD);
    ASSERT_FLOATS(instance_of(result, 1)->tint, 1, 1, 1, 0.2f);

    const char *const endings[] = {"rt", "lf", "up", "dn", "ft", "bk"};
    for (uint8_t i = 0; i < 6; i++) {
        char name[32];
        snprintf(name, sizeof name, "gfx/env/day%s.tga", endings[i]);
        uint8_t picture[] = {[2] = 10, [12] = 1, [14] = 1, [16] = 24, [18] = 0x80, 3, 2, i};
        folder_write(result, name, picture, sizeof picture);
    }
    load(result, "a.bsp", quake_map_file(&(quake_map){30, 2, 64, "sky", true, "'skyname' 'day'}"}));
    assert_int_equal(wall_of(result, 0)->sky, DIO_SKY_BOX);
    ASSERT_TEXELS(result, wall_of(result, 0)->base_color_map.texture, 0, 2, 3, 255, 1, 2, 3, 255);
}

static void hundreds_of_lightmap_pages_load(void **state) {
    imported *result = *state;
    quake_write_palette(result, "palette.lmp");
    // Each lightmap fills a page of the 128 by 128 samples that engines use.
    load(result, "a.bsp", quake_map_file(&(quake_map){2, 400, 127 * 16}));
    assert_int_equal(result->model->triangle_count, 2 * 399);
    assert_int_equal(mesh_of(result, 0)->part_count, 7);
}

static void a_model_has_seams_runs_of_poses_and_a_group_of_skins(void **state) {
    imported *result = *state;
    quake_write_palette(result, "palette.lmp");
    load(result, "a.mdl", quake_model_file());
    const dio_mesh_data *mesh = mesh_of(result, 0);
    assert_int_equal(mesh->vertex_count, 6);
    const float front_then_back[] = {3.5f, 0.5f, 0.5f, 7.5f, 4.5f, 7.5f};
    for (int i = 0; i < 6; i++) {
        assert_near(8 * mesh->uvs[2 * (size_t)mesh->indices[i]], front_then_back[i], 1e-6);
    }
    ASSERT_FLOATS(mesh->normals, 0, 1, 0);
    ASSERT_FLOATS(mesh->morphs[3].positions, 0, 3.0f / 32, 0);
    const dio_model_clip *clips = result->model->clips;
    assert_string_equal(clips[0].name, "walk");
    assert_true(clips[0].playback && !clips[1].playback);
    const dio_clip_data *burn = record_of(result, OP_SET_CLIP, clips[1].clip.id);
    ASSERT_FLOATS(burn->channels[0].times, 0, 0.5f, 2);
    ASSERT_FLOATS(burn->channels[0].values, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 1, 0);
    assert_near(skin_of(result, 0)->frames[1].duration, 0.75, 1e-6);
}

static void a_sprites_pictures_share_one_canvas(void **state) {
    imported *result = *state;
    quake_write_palette(result, "palette.lmp");
    load(result, "a.spr", quake_sprite_file());
    assert_int_equal(instance_of(result, 0)->facing, DIO_FACING_CAMERA);
    ASSERT_FLOATS(mesh_of(result, 0)->positions, -2.0f / 32, -1.0f / 32, 0);
    const uint8_t *second = texture_of(result, skin_of(result, 0)->frames[1].base_color)->bytes;
    assert_int_equal(second[3], 0);
    assert_memory_equal(second + 16, ((uint8_t[]){9, 0, 246, 255}), 4);
}

static quake_file archive_of(const char *name, quake_file contents) {
    quake_file file = {0};
    char padded[56] = "";
    snprintf(padded, sizeof padded, "%s", name);
    quake_put(&file, "PACK", 4);
    QUAKE_PUT(&file, uint32_t, 12, 64);
    quake_put(&file, padded, sizeof padded);
    QUAKE_PUT(&file, uint32_t, 76, (uint32_t)contents.count);
    quake_put(&file, contents.at, contents.count);
    ARRAY_FREE(contents);
    return file;
}

static void an_archive_lists_its_maps_and_opens_a_path(void **state) {
    imported *result = *state;
    result->options.map = "E1M1";
    load(result, "a.pak", archive_of("maps/e1m1.bsp", quake_map_file(&(quake_map){30, 2, 64})));
    assert_string_equal(result->model->maps[0], "e1m1");
    result->options.map = "e2m1";
    assert_false(import_path(result, folder_path(result, "a.pak")));
    assert_refused(result, DIO_BAD_ARGUMENT, "e1m1");
    assert_true(import_path(result, folder_path(result, "a.pak:MAPS/e1m1.bsp")));
    assert_false(import_path(result, folder_path(result, "a.pak:progs/gone.mdl")));
    assert_refused(result, DIO_IO, "progs/gone.mdl");
}

static void a_cut_map_names_the_lump(void **state) {
    imported *result = *state;
    quake_file file = quake_map_file(&(quake_map){30, 2, 64});
    for (size_t size = 4; size < file.count; size += 7) {
        assert_false(import_bytes(result, "a.bsp", file.at, size));
        assert_refused(result, DIO_BAD_FILE, " lump");
    }
    ARRAY_FREE(file);
}

static void damaged_files_load_or_are_refused(void **state) {
    imported *result = *state;
    const char *things = "} {'classname' 'func_door' 'model' '*1' 'spawnflags' '1'}"
                         "{'classname' 'info_player_start' 'origin' '9 9 30'}";
    quake_file files[] = {quake_map_file(&(quake_map){29, 3, 32, "sky1", .entities = things}),
                          quake_map_file(&(quake_map){2, 3, 32, "+0a", .entities = things}),
                          quake_model_file(), quake_sprite_file(),
                          archive_of("a.bsp", quake_map_file(&(quake_map){30, 2, 32, "!a"}))};
    uint64_t seed = 7;
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        uint32_t refused = 0;
        for (int round = 0; round < 400; round++) {
            quake_file copy = {0};
            quake_put(&copy, files[i].at, files[i].count);
            for (int hit = 0; hit < 2; hit++) {
                uint8_t value = round % 2 ? 0xFF : (uint8_t)random_next(&seed);
                copy.at[8 + random_below(&seed, (uint32_t)copy.count - 8)] = value;
            }
            if (!import_bytes(result, "damaged", copy.at, copy.count)) {
                assert_mentions(result->error.message, "damaged: ");
                refused++;
            }
            ARRAY_FREE(copy);
        }
        assert_true(refused > 10 && refused < 390);
        ARRAY_FREE(files[i]);
    }
}

static void every_corpus_file_loads(void **state) {
    imported *result = *state;
    static const char *const paths[] = {
        "quake/maps/based.bsp",   "quake/maps/start.bsp",    "quake/maps/example-bsp2.bsp",
        "quake/maps/b_bh25.bsp",  "quake/progs/armor.mdl",   "quake/progs/flame2.mdl",
        "quake/progs/wizard.mdl", "quake/progs/s_light.spr", "quake/progs/s_explod.spr",
        "quake/gfx/gfx.wad",      "quake/pak0.pak",          "quake/pak0.pak:progs/g_shot.mdl",
        "goldsrc/lq_dev_hl.bsp",  "goldsrc/hlwad.wad",       "goldsrc/lq_e0m1_hl.bsp"};
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        char path[PATH_MAX];
        snprintf(path, sizeof path, "%s/%s", corpus_path("."), paths[i]);
        assert_ok(import_path(result, path), result->error);
        assert_true(result->model->triangle_count > 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IMPORT_TEST(each_kind_of_map_gives_its_faces_texels_and_light),
        IMPORT_TEST(a_lit_file_colours_the_light_if_it_fits),
        IMPORT_TEST(things_drop_to_the_floor_and_what_is_missing_is_named),
        IMPORT_TEST(a_missing_palette_texture_or_archive_is_named),
        IMPORT_TEST(links_out_of_the_games_folder_are_not_followed),
        IMPORT_TEST(a_guessed_game_folder_gives_only_what_games_keep),
        IMPORT_TEST(a_thing_that_names_another_kind_of_file_is_left_out),
        IMPORT_TEST(work_that_grows_faster_than_the_map_is_refused),
        IMPORT_TEST(a_render_mode_and_a_sky_box_are_read),
        IMPORT_TEST(hundreds_of_lightmap_pages_load),
        IMPORT_TEST(a_model_has_seams_runs_of_poses_and_a_group_of_skins),
        IMPORT_TEST(a_sprites_pictures_share_one_canvas),
        IMPORT_TEST(an_archive_lists_its_maps_and_opens_a_path),
        IMPORT_TEST(a_cut_map_names_the_lump),
        IMPORT_TEST(damaged_files_load_or_are_refused),
        IMPORT_TEST(every_corpus_file_loads),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
