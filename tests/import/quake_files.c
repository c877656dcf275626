#include "import/quake_files.h"

#include <string.h>

enum {
    LUMP_COUNT = 15,
    HEADER_BYTES = 4 + 8 * LUMP_COUNT
};

void quake_put(quake_file *file, const void *bytes, size_t size) {
    size_t start = file->count;
    assert_true(ARRAY_RESIZE(*file, start + size));
    if (bytes && size > 0) {
        memcpy(file->at + start, bytes, size);
    }
}

static void put_name(quake_file *file, const char *name) {
    quake_put(file, name, strlen(name));
    quake_put(file, NULL, 16 - strlen(name));
}

static void put_run(quake_file *file, int value, size_t count) {
    quake_put(file, NULL, count);
    memset(file->at + file->count - count, value, count);
}

static void put_colors(quake_file *file) {
    for (int i = 0; i < 256; i++) {
        QUAKE_PUT(file, uint8_t, (uint8_t)i, 0, (uint8_t)(255 - i));
    }
}

static void put_index(quake_file *file, const quake_map *map, uint32_t index) {
    quake_put(file, &index, map->version == 2 ? 4 : 2);
}

static void put_texture(quake_file *lump, const quake_map *map) {
    QUAKE_PUT(lump, uint32_t, 1, 8);
    put_name(lump, map->texture ? map->texture : "floor");
    QUAKE_PUT(lump, uint32_t, 8, 8, map->without_texels ? 0 : 40, 104, 120, 124);
    put_run(lump, 240, 1);
    put_run(lump, 7, 84);
    QUAKE_PUT(lump, uint16_t, 256);
    put_colors(lump);
}

static void put_floor(quake_file lumps[LUMP_COUNT], const quake_map *map, uint32_t index) {
    float side = (float)map->side;
    float x = side * (float)index;
    QUAKE_PUT(&lumps[3], float, x, 0, 0, x, side, 0, x + side, side, 0, x + side, 0, 0);
    for (uint32_t corner = 0; corner < 4; corner++) {
        put_index(&lumps[12], map, 4 * index + (corner + 1) % 4);
        put_index(&lumps[12], map, 4 * index + corner);
        QUAKE_PUT(&lumps[13], int32_t, -(int32_t)(4 * index + corner + 1));
    }
    put_index(&lumps[7], map, 0);
    put_index(&lumps[7], map, 0);
    QUAKE_PUT(&lumps[7], uint32_t, 4 * index);
    put_index(&lumps[7], map, 4);
    put_index(&lumps[7], map, 0);
    QUAKE_PUT(&lumps[7], uint32_t, 0xFFFFFF05, (uint32_t)lumps[8].count);
    size_t luxels = map->side / 16 + 1;
    put_run(&lumps[8], 100, luxels * luxels * (map->version == 30 ? 3 : 1));
}

quake_file quake_map_file(const quake_map *map) {
    quake_file lumps[LUMP_COUNT] = {0};
    const char *pieces[] = {"{'classname' 'worldspawn' ", map->entities ? map->entities : "}"};
    for (size_t i = 0; i < 2; i++) {
        for (const char *letter = pieces[i]; *letter; letter++) {
            QUAKE_PUT(&lumps[0], char, *letter == '\'' ? '"' : *letter);
        }
    }
    put_texture(&lumps[2], map);
    QUAKE_PUT(&lumps[6], float, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0);
    quake_put(&lumps[12], NULL, map->version == 2 ? 8 : 4);
    for (uint32_t i = 0; i < map->floor_count; i++) {
        put_floor(lumps, map, i);
    }
    for (uint32_t model = 0; model < 2; model++) {
        QUAKE_PUT(&lumps[14], float, 0, 0, -40, 64, 64, 0);
        quake_put(&lumps[14], NULL, 32);
        QUAKE_PUT(&lumps[14], uint32_t, model *(map->floor_count - 1),
                  model ? 1 : map->floor_count - 1);
    }
    quake_file file = {0};
    quake_put(&file, map->version == 2 ? (const void *)"BSP2" : &map->version, 4);
    for (uint32_t i = 0, offset = HEADER_BYTES; i < LUMP_COUNT; offset += lumps[i++].count) {
        QUAKE_PUT(&file, uint32_t, offset, (uint32_t)lumps[i].count);
    }
    for (int i = 0; i < LUMP_COUNT; i++) {
        quake_put(&file, lumps[i].at, lumps[i].count);
        ARRAY_FREE(lumps[i]);
    }
    return file;
}

static void put_pose(quake_file *file, const char *name, uint8_t lift) {
    quake_put(file, NULL, 8);
    put_name(file, name);
    QUAKE_PUT(file, uint8_t, 0, 0, lift, 0, 32, 0, lift, 0, 0, 32, lift, 0, 32, 32, lift, 0);
}

quake_file quake_model_file(void) {
    quake_file file = {0};
    quake_put(&file, "IDPO\6\0\0", 8);
    QUAKE_PUT(&file, float, 1, 1, 1, 0, 0, 0, 0, 0, 0, 0);
    QUAKE_PUT(&file, uint32_t, 1, 8, 2, 4, 2, 3, 0, 0, 0, 1, 2);
    QUAKE_PUT(&file, float, 0.25f, 1);
    put_run(&file, 7, 32);
    QUAKE_PUT(&file, uint32_t, 0, 0, 0, 32, 3, 0, 32, 0, 1, 0, 7, 1);
    QUAKE_PUT(&file, uint32_t, 1, 0, 2, 1, 0, 1, 2, 3);
    for (uint8_t i = 0; i < 2; i++) {
        QUAKE_PUT(&file, uint32_t, 0);
        put_pose(&file, i ? "walk2" : "walk1", i);
    }
    QUAKE_PUT(&file, uint32_t, 1, 2, 0, 0);
    QUAKE_PUT(&file, float, 0.5f, 2);
    put_pose(&file, "burn1", 2);
    put_pose(&file, "burn2", 3);
    return file;
}

quake_file quake_sprite_file(void) {
    quake_file file = {0};
    quake_put(&file, "IDSP", 4);
    QUAKE_PUT(&file, int32_t, 1, 2, 0, 4, 2, 2, 0, 0, 0, -1, 1, 2, 2);
    put_run(&file, 7, 4);
    QUAKE_PUT(&file, int32_t, 1, 1);
    QUAKE_PUT(&file, float, 0.5f);
    QUAKE_PUT(&file, int32_t, -2, 0, 4, 1);
    put_run(&file, 9, 4);
    return file;
}

void quake_write_palette(const imported *result, const char *name) {
    quake_file colors = {0};
    put_colors(&colors);
    folder_write(result, name, colors.at, colors.count);
    ARRAY_FREE(colors);
}
