// Patches, and WADs with something missing or damaged.
#include "import/wads.h"

// The directory's entry for a lump: its offset, its size and its name.
static uint8_t *entry_of(written_bytes *file, const char *name) {
    uint8_t *entry = file->at + file->size - 16;
    while (strncmp((const char *)entry + 8, name, 8) != 0) {
        entry -= 16;
    }
    return entry;
}

static uint8_t *lump_of(written_bytes *file, const char *name) {
    uint32_t offset = 0;
    memcpy(&offset, entry_of(file, name), sizeof offset);
    return file->at + offset;
}

static written_bytes *furnished_wad(void) {
    map_sketch *map = sketch_room("F_SKY1", 200);
    sketch_sector(map, 16, 96, "NUKAGE1", "ROOF", 128);
    sketch_box(map, (int16_t[]){-64, -64, 64, 64}, 0, (side_sketch){.sector = 1},
               (side_sketch){0, "MIXED", "ROWS", "GRATE", 0, 0});
    sketch_thing(map, 0, 0, 90, 3004, 7);
    return wad_of(map, "IWAD");
}

static void write_wad(imported *result, const char *name, const char *ceiling, const char *kind) {
    const written_bytes *file = wad_of(sketch_room(ceiling, 255), kind);
    folder_write(result, name, file->at, file->size);
}

static void a_patch_finds_its_game_beside_it_in_any_letter_case(void **state) {
    write_wad(*state, "DOOM2.WAD", "ROOF", "IWAD");
    write_wad(*state, "mine.wad", "STEP", "PWAD");
    import_path(*state, folder_path(*state, "mine.wad"));
    assert_int_equal(LOOK(*state, 0, 0, 50, 0, 0, 1).color, STEP_COLOR);
}

static void a_game_in_another_folder_must_be_allowed(void **state) {
    imported *result = *state;
    write_wad(result, "game/Doom2.wad", "ROOF", "IWAD");
    write_wad(result, "patches/mine.wad", "STEP", "PWAD");
    import_path(result, folder_path(result, "patches/mine.wad"));
    assert_refused(result, DIO_IO, "doom2.wad");
    char allowed[PATH_MAX];
    result->options.allowed_folder = realpath(folder_path(result, "game"), allowed);
    assert_ok(import_path(result, folder_path(result, "patches/mine.wad")), result->error);
}

static void maps_are_listed_and_chosen_by_name(void **state) {
    imported *result = *state;
    result->options.map = "map01";
    assert_ok(import_sketch(result, sketch_room("ROOF", 255)), result->error);
    assert_int_equal(result->model->map_count, 1);
    assert_string_equal(result->model->maps[0], "MAP01");
    result->options.map = "E1M1";
    import_sketch(result, sketch_room("ROOF", 255));
    assert_refused(result, DIO_BAD_ARGUMENT, "MAP01");
}

static void what_is_missing_is_named_once(void **state) {
    imported *result = *state;
    import_sketch(result, sketch_room("NOWHERE", 255));
    assert_non_null(LOOK(result, 0, 0, 50, 0, 0, 1).material);
    assert_int_equal(result->warning_count, 1);
    assert_mentions(result->warning, "flat NOWHERE is missing");

    map_sketch *map = sketch_room("ROOF", 255);
    sketch_thing(map, 0, 0, 0, 16, 7);
    sketch_thing(map, 9, 0, 0, 16, 7);
    assert_ok(import_sketch(result, map), result->error);
    assert_int_equal(result->warning_count, 1);
    assert_mentions(result->warning, "sprite CYBRA1 is missing");
}

static void a_texture_names_its_missing_patches_in_one_warning(void **state) {
    imported *result = *state;
    map_sketch *map = sketch_begin();
    sketch_sector(map, 0, 128, "FLOOR", "ROOF", 255);
    sketch_box(map, (int16_t[]){0, 0, 64, 64}, 0, (side_sketch){0, .middle = "MIXED"},
               (side_sketch){NO_SECTOR});
    written_bytes *file = wad_of(map, "IWAD");
    memcpy(lump_of(file, "PNAMES") + 4, "LOST1\0\0\0LOST\0\0\0", 16);
    assert_ok(import_bytes(result, "test.wad", file->at, file->size), result->error);
    assert_int_equal(result->warning_count, 1);
    assert_mentions(result->warning, "patches of texture MIXED are missing: LOST1, LOST");
}

static void damage_is_reported_with_its_lump(void **state) {
    static const struct {
        const char *lump;
        size_t offset;
        const char *words;
    } cases[] = {
        {"LINEDEFS", 14,
         "MAP01: line 1 of lump LINEDEFS: it names vertex 30583, and lump VERTEXES"},
        {"LINEDEFS", 10, "it names side 30583, and lump SIDEDEFS has 12"},
        {"SIDEDEFS", 28, "side 0 of lump SIDEDEFS: it names sector 30583, and lump SECTORS has 2"},
        {"PNAMES", 0, "lump PNAMES: 30,583 names do not fit"},
        {"TEXTURE1", 4, "lump TEXTURE1: texture 0 of 4 lies past its end"},
        {"TEXTURE1", 32, "texture ROWS of lump TEXTURE1: it is 30583 by 100"},
        {"TEXTURE1", 46, "it names patch 30583, and lump PNAMES has 2"},
        {"TALL", 0, "lump TALL: 30583 columns do not fit"},
        {"TALL", 12, "lump TALL: column 1 runs past its end"},
        {"POSSA5", 2, "lump POSSA5: it is 16 by 30583"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        written_bytes *file = furnished_wad();
        memset(lump_of(file, cases[i].lump) + cases[i].offset, 0x77, 2);
        import_bytes(*state, "test.wad", file->at, file->size);
        assert_refused(*state, DIO_BAD_FILE, cases[i].words);
    }
}

static void a_lump_of_the_wrong_size_is_named(void **state) {
    const char *lumps[] = {"THINGS",   "LINEDEFS", "SIDEDEFS", "VERTEXES", "SECTORS", "PLAYPAL",
                           "COLORMAP", "PNAMES",   "TEXTURE1", "TALL",     "FLOOR",   "POSSA1"};
    for (size_t i = 0; i < 2 * COUNT_OF(lumps); i++) {
        written_bytes *file = furnished_wad();
        memcpy(entry_of(file, lumps[i / 2]) + 4, (uint32_t[]){i % 2 ? 7 : 0xFFFFFFF0}, 4);
        import_bytes(*state, "test.wad", file->at, file->size);
        assert_refused(*state, DIO_BAD_FILE, lumps[i / 2]);
    }
    written_bytes *file = furnished_wad();
    import_bytes(*state, "test.wad", file->at, file->size - 1);
    assert_refused(*state, DIO_BAD_FILE, "the directory");
}

static void other_map_formats_are_refused_by_name(void **state) {
    written_bytes *file = furnished_wad();
    memcpy(entry_of(file, "THINGS") + 8, "TEXTMAP", 8);
    import_bytes(*state, "test.wad", file->at, file->size);
    assert_refused(*state, DIO_UNSUPPORTED, "UDMF");
}

static void random_damage_loads_or_is_refused(void **state) {
    imported *result = *state;
    const char *lumps[] = {"THINGS", "LINEDEFS", "SIDEDEFS", "VERTEXES", "SECTORS",
                           "PNAMES", "TEXTURE1", "SMALL",    "POSSA1",   "POSSB0"};
    uint32_t refused = 0;
    for (uint64_t round = 0; round < 400; round++) {
        uint64_t seed = round;
        written_bytes *file = furnished_wad();
        const char *lump = lumps[round % COUNT_OF(lumps)];
        uint8_t *start = round % 7 == 0 ? entry_of(file, lump) : lump_of(file, lump);
        for (int i = 0; i < 3; i++) {
            start[random_below(&seed, 64)] = (uint8_t)random_next(&seed);
        }
        if (!import_bytes(result, "test.wad", file->at, file->size)) {
            assert_mentions(result->error.message, "test.wad: ");
            refused++;
        }
    }
    assert_true(refused > 50 && refused < 350);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IMPORT_TEST(a_patch_finds_its_game_beside_it_in_any_letter_case),
        IMPORT_TEST(a_game_in_another_folder_must_be_allowed),
        IMPORT_TEST(maps_are_listed_and_chosen_by_name),
        IMPORT_TEST(what_is_missing_is_named_once),
        IMPORT_TEST(a_texture_names_its_missing_patches_in_one_warning),
        IMPORT_TEST(damage_is_reported_with_its_lump),
        IMPORT_TEST(a_lump_of_the_wrong_size_is_named),
        IMPORT_TEST(other_map_formats_are_refused_by_name),
        IMPORT_TEST(random_damage_loads_or_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
