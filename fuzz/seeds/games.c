// Quake's, Half-Life's and Doom's files.
#include <string.h>

#include "import/game/pak.h"
#include "import/studio_files.h"
#include "import/wads.h"
#include "sowing.h"

static const char THINGS[] =
    "'wad' 'c:\\a.wad;b.wad' 'sky' 'a' 'wateralpha' '0.5'}"
    "{'classname' 'func_door' 'model' '*1' 'spawnflags' '1' 'angle' '-1' 'lip' '4'}"
    "{'classname' 'func_plat' 'model' '*1' 'height' '9' 'rendermode' '2' 'renderamt' '99'}"
    "{'classname' 'func_train' 'model' '*1' 'target' 'a' 'rendermode' '1' 'rendercolor' '1 2 3'}"
    "{'classname' 'path_corner' 'targetname' 'a' 'origin' '1 2 3'}"
    "{'classname' 'light' 'style' '33' 'spawnflags' '1'}"
    "{'classname' 'monster_army' 'origin' '8 8 40' 'angles' '0 90 0'}"
    "{'classname' 'light_globe'}{'classname' 'item_health' 'origin' '4 4 9'}"
    "{'classname' 'info_player_start' 'origin' '9 9 30'}";

static seed copy_of(const void *bytes, size_t size) {
    seed file = {0};
    quake_put(&file, bytes, size);
    return file;
}

// A texture "floor" of 8 by 8, and a picture of 2 by 2.
static seed texture_archive(const char *magic) {
    seed file = copy_of(magic, 4);
    QUAKE_PUT(&file, uint32_t, 2, 12, 76, 896, 896, magic[3] == '3' ? 'C' : 'D');
    quake_put(&file, (char[16]){"floor"}, 16);
    QUAKE_PUT(&file, uint32_t, 972, 782, 782, 'B');
    quake_put(&file, (char[16]){"picture"}, 16);
    quake_put(&file, (char[16]){"floor"}, 16);
    QUAKE_PUT(&file, uint32_t, 8, 8, 40, 104, 120, 124);
    quake_put(&file, NULL, 85);
    QUAKE_PUT(&file, uint16_t, 256);
    quake_put(&file, NULL, 769);
    QUAKE_PUT(&file, uint32_t, 2, 2, 0xFF030201);
    QUAKE_PUT(&file, uint16_t, 256);
    quake_put(&file, NULL, 768);
    return file;
}

static seed game_archive(void) {
    const char names[][PAK_NAME_BYTES] = {"maps/a.bsp", "progs/soldier.mdl", "progs/s_light.spr",
                                          "gfx/palette.lmp"};
    seed contents[] = {quake_map_file(&(quake_map){29, 2, 16, .entities = THINGS}),
                       quake_model_file(), quake_sprite_file(), copy_of(NULL, 768)};
    uint32_t offset = 12 + 64 * COUNT_OF(names);
    seed file = copy_of("PACK", 4);
    QUAKE_PUT(&file, uint32_t, 12, offset - 12);
    for (size_t i = 0; i < COUNT_OF(names); offset += contents[i++].count) {
        quake_put(&file, names[i], PAK_NAME_BYTES);
        QUAKE_PUT(&file, uint32_t, offset, (uint32_t)contents[i].count);
    }
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        quake_put(&file, contents[i].at, contents[i].count);
        ARRAY_FREE(contents[i]);
    }
    return file;
}

static void sow_maps_with_other_files(sowing to) {
    seed input = {0};
    put_file(&input, "a.bsp", quake_map_file(&(quake_map){29, 2, 16, .entities = THINGS}));
    put_file(&input, "pak0.pak", game_archive());
    put_file(&input, "b_bh25.bsp", quake_map_file(&(quake_map){29, 2, 16}));
    put_file(&input, "a.lit", copy_of((char[32]){"QLIT\1\0\0\0colours"}, 32));
    sow(to, "quake", input);

    input = (seed){0};
    put_file(&input, "a.bsp", quake_map_file(&(quake_map){30, 2, 16, NULL, true, THINGS}));
    put_file(&input, "a.wad", texture_archive("WAD3"));
    sow(to, "quake", input);

    input = (seed){0};
    put_file(&input, "a.bsp", quake_map_file(&(quake_map){29, 2, 16, "sky1", false, THINGS}));
    const char *faces[] = {"art.tga", "alf.tga", "aup.tga", "adn.tga", "aft.tga", "abk.tga"};
    for (size_t i = 0; i < COUNT_OF(faces); i++) {
        start_file(&input, faces[i]);
        QUAKE_PUT(&input, uint16_t, 0, i % 2 ? 2 : 10, 0, 0, 0, 0, 2, 2, 24, 0x183, 2, 3, 4, 5, 6);
    }
    sow(to, "quake", input);
}

static void sow_archives(sowing to) {
    const char *names[] = {"a.pak", "a.wad", "b.wad"};
    seed archives[] = {game_archive(), texture_archive("WAD2"), texture_archive("WAD3")};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        seed input = {0};
        put_file(&input, names[i], archives[i]);
        put_text_file(&input, "--map", "a");
        sow(to, "quake", input);
    }
}

static void sow_studio_models(sowing to) {
    static written_bytes model;
    write_studio_model(&model, 2 | 64);
    sow_with_scene(to, "quake", "a.mdl", copy_of(model.at, END));

    seed input = {0};
    put_file(&input, "a.mdl", copy_of(model.at, END));
    uint8_t *own = input.at + input.count - END;
    own[180] = 0;            // It has no textures,
    own[SEQUENCE + 156] = 1; // and its sequence is in the next group.
    put_file(&input, "aT.mdl", copy_of(model.at, END));
    model.at[3] = 'Q';
    put_file(&input, "a01.mdl", copy_of(model.at, TEXELS));
    put_text_file(&input, "--variant", "skin=1,hat=0");
    sow(to, "quake", input);

    input = (seed){0};
    put_text_file(&input, "a.spr", "IDSP");
    QUAKE_PUT(&input, int32_t, 2, 2, 1, 0, 2, 2, 1, 0, 0);
    QUAKE_PUT(&input, uint16_t, 256);
    quake_put(&input, NULL, 768);
    QUAKE_PUT(&input, int32_t, 0, -1, 1, 2, 2, 0x030201FF);
    sow(to, "quake", input);
}

// Adds a lump ANIMATED after the directory, which must then be written again.
static seed with_animations(const written_bytes *wad) {
    uint32_t directory[2]; // Its count and its place.
    memcpy(directory, wad->at + 4, sizeof directory);
    seed file = copy_of(wad->at, wad->size);
    quake_put(&file, "\0NUKAGE3\0\0NUKAGE1\0\0\4\0\0\0\xFF", 24);
    memcpy(file.at + 4, (uint32_t[]){directory[0] + 1, (uint32_t)file.count}, sizeof directory);
    quake_put(&file, wad->at + directory[1], wad->size - directory[1]);
    QUAKE_PUT(&file, uint32_t, (uint32_t)wad->size, 24);
    quake_put(&file, "ANIMATED", 8);
    return file;
}

static void sow_doom_maps(sowing to) {
    map_sketch *room = sketch_room("F_SKY1", 160);
    sketch_sector(room, 16, 96, "NUKAGE1", "ROOF", 200);
    sketch_box(room, (int16_t[]){-32, -32, 32, 32}, 4, (side_sketch){1, .middle = "GRATE"},
               (side_sketch){0, "MIXED", "ROWS"});
    sketch_sector(room, 40, 128, "STEP", "F_SKY1", 96);
    sketch_box(room, (int16_t[]){64, 64, 128, 160}, 4 | 8 | 16, (side_sketch){2},
               (side_sketch){0, "ROWS", "MIXED", .x_offset = 3});
    room->sectors.at[26 + 22] = 8; // The second sector's light glows, and the third's flickers.
    room->sectors.at[52 + 22] = 17;
    sketch_thing(room, 100, 0, 90, 3004, 7);
    sketch_thing(room, 0, 0, 0, 58, 7);
    seed input = {0};
    const written_bytes *wad = wad_of(room, "IWAD");
    put_file(&input, "a.wad", copy_of(wad->at, wad->size));
    sow(to, "doom", input);

    input = (seed){0};
    put_file(&input, "a.wad", with_animations(wad_of(room, "PWAD")));
    put_text_file(&input, "--keep-handles", "");
    wad = wad_of(sketch_begin(), "IWAD");
    put_file(&input, "doom2.wad", copy_of(wad->at, wad->size));
    sow(to, "doom", input);
}

void sow_games(sowing to) {
    const quake_map maps[] = {{29, 2, 32, "sky1", .entities = THINGS},
                              {2, 2, 32, "+0a", .entities = THINGS},
                              {30, 2, 32, "!a", .entities = THINGS}};
    for (size_t i = 0; i < COUNT_OF(maps); i++) {
        sow_with_scene(to, "quake", "a.bsp", quake_map_file(&maps[i]));
    }
    sow_with_scene(to, "quake", "a.mdl", quake_model_file());
    sow_with_scene(to, "quake", "a.spr", quake_sprite_file());
    sow_maps_with_other_files(to);
    sow_archives(to);
    sow_studio_models(to);
    sow_doom_maps(to);
}
