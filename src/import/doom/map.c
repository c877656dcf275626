#include "import/doom/map.h"

#include "base/error.h"
#include "base/text.h"
#include "base/vector.h"

enum {
    THING_BYTES = 10,
    LINE_BYTES = 14,
    SIDE_BYTES = 30,
    VERTEX_BYTES = 4,
    SECTOR_BYTES = 26,
    MOST_MAP_LUMPS = 11,
    NO_SIDE = 0xFFFF,
    MOST_RECORDS = 1 << 16, // What a 16-bit index can name.
};

typedef struct map_source {
    importer *job;
    arena *memory;
    const wad *archive;
    size_t marker;
} map_source;

bool map_starts_at(const wad *archive, size_t lump) {
    wad_name next = lump + 1 < archive->lumps.count ? archive->lumps.at[lump + 1].name : 0;
    return next == wad_name_of("THINGS") || next == wad_name_of("TEXTMAP");
}

static const wad_lump *find_lump(const map_source *source, const char *name) {
    size_t end = MIN(source->marker + 1 + MOST_MAP_LUMPS, source->archive->lumps.count);
    for (size_t i = source->marker + 1; i < end && !map_starts_at(source->archive, i); i++) {
        if (source->archive->lumps.at[i].name == wad_name_of(name)) {
            return &source->archive->lumps.at[i];
        }
    }
    return NULL;
}

static bool open_records(const map_source *source, const char *name, size_t size, reader *records,
                         uint32_t *count) {
    dio_error *error = source->job->error;
    const wad_lump *lump = find_lump(source, name);
    if (!lump) {
        return FAIL(error, DIO_BAD_FILE, "lump %s is missing", name);
    }
    if (lump->data.size % size != 0) {
        return FAIL(error, DIO_BAD_FILE, "lump %s has %s bytes, which is not a multiple of %zu",
                    name, text_of_count(lump->data.size).text, size);
    }
    *records = lump->data;
    *count = (uint32_t)(lump->data.size / size);
    return true;
}

static bool check_index(const map_source *source, const char *kind, uint32_t index, uint32_t count,
                        const char *lump) {
    return index < count || FAIL(source->job->error, DIO_BAD_FILE,
                                 "it names %s %u, and lump %s has %u", kind, index, lump, count);
}

static void read_picture_name(reader *input, char name[9]) {
    wad_name found = read_wad_name(input);
    if ((found & 0xFF) != '-') {
        memcpy(name, &found, sizeof found);
    }
}

static bool read_vertices(const map_source *source, dio_doom_map *map) {
    reader input;
    if (!open_records(source, "VERTEXES", VERTEX_BYTES, &input, &map->vertex_count)) {
        return false;
    }
    map->vertex_count = MIN(map->vertex_count, MOST_RECORDS);
    dio_doom_vertex *vertices =
        IMPORTER_NEW(source->job, source->memory, dio_doom_vertex, map->vertex_count);
    for (uint32_t i = 0; vertices && i < map->vertex_count; i++) {
        vertices[i].x = read_i16(&input);
        vertices[i].y = read_i16(&input);
    }
    map->vertices = vertices;
    return vertices != NULL;
}

static bool read_sectors(const map_source *source, dio_doom_map *map) {
    reader input;
    if (!open_records(source, "SECTORS", SECTOR_BYTES, &input, &map->sector_count)) {
        return false;
    }
    if (map->sector_count == 0) {
        return FAIL(source->job->error, DIO_BAD_FILE, "lump SECTORS is empty");
    }
    map->sector_count = MIN(map->sector_count, MOST_RECORDS);
    map->sectors = IMPORTER_NEW(source->job, source->memory, dio_doom_sector, map->sector_count);
    for (uint32_t i = 0; map->sectors && i < map->sector_count; i++) {
        dio_doom_sector *sector = &map->sectors[i];
        sector->floor = read_i16(&input);
        sector->ceiling = read_i16(&input);
        read_picture_name(&input, sector->floor_flat);
        read_picture_name(&input, sector->ceiling_flat);
        int light = read_i16(&input);
        sector->light = (uint8_t)CLAMP(light, 0, 255);
        sector->special = read_u16(&input);
        sector->tag = read_u16(&input);
    }
    return map->sectors != NULL;
}

static bool read_side(const map_source *source, const dio_doom_map *map, const reader *sides,
                      uint32_t index, dio_doom_side *side) {
    side->sector = DIO_DOOM_NONE;
    if (index == NO_SIDE) {
        return true;
    }
    if (!check_index(source, "side", index, (uint32_t)(sides->size / SIDE_BYTES), "SIDEDEFS")) {
        return false;
    }
    reader input = reader_range(*sides, (uint64_t)index * SIDE_BYTES, 1, SIDE_BYTES);
    side->x_offset = read_i16(&input);
    side->y_offset = read_i16(&input);
    read_picture_name(&input, side->upper);
    read_picture_name(&input, side->lower);
    read_picture_name(&input, side->middle);
    side->sector = read_u16(&input);
    return check_index(source, "sector", side->sector, map->sector_count, "SECTORS") ||
           FAIL_AT(source->job->error, "side %u of lump SIDEDEFS", index);
}

static bool read_line(const map_source *source, const dio_doom_map *map, reader *input,
                      const reader *sides, dio_doom_line *line) {
    line->vertices[0] = read_u16(input);
    line->vertices[1] = read_u16(input);
    line->flags = read_u16(input);
    line->special = read_u16(input);
    line->tag = read_u16(input);
    for (int i = 0; i < 2; i++) {
        if (!check_index(source, "vertex", line->vertices[i], map->vertex_count, "VERTEXES") ||
            !read_side(source, map, sides, read_u16(input), &line->sides[i])) {
            return false;
        }
    }
    return true;
}

static bool read_lines(const map_source *source, dio_doom_map *map) {
    reader input;
    reader sides;
    uint32_t side_count = 0;
    if (!open_records(source, "LINEDEFS", LINE_BYTES, &input, &map->line_count) ||
        !open_records(source, "SIDEDEFS", SIDE_BYTES, &sides, &side_count)) {
        return false;
    }
    map->lines = IMPORTER_NEW(source->job, source->memory, dio_doom_line, map->line_count);
    for (uint32_t i = 0; map->lines && i < map->line_count; i++) {
        if (!read_line(source, map, &input, &sides, &map->lines[i])) {
            return FAIL_AT(source->job->error, "line %u of lump LINEDEFS", i);
        }
    }
    return map->lines != NULL;
}

static bool read_things(const map_source *source, dio_doom_map *map) {
    reader input;
    if (!open_records(source, "THINGS", THING_BYTES, &input, &map->thing_count)) {
        return false;
    }
    map->things = IMPORTER_NEW(source->job, source->memory, dio_doom_thing, map->thing_count);
    for (uint32_t i = 0; map->things && i < map->thing_count; i++) {
        dio_doom_thing *thing = &map->things[i];
        thing->x = read_i16(&input);
        thing->y = read_i16(&input);
        thing->angle = read_i16(&input);
        thing->type = read_u16(&input);
        thing->flags = read_u16(&input);
    }
    return map->things != NULL;
}

bool doom_map_read(importer *job, arena *memory, const wad *archive, size_t marker,
                   dio_doom_map *map) {
    map_source source = {job, memory, archive, marker};
    memcpy(map->name, wad_text_of(archive->lumps.at[marker].name).text, sizeof map->name);
    bool is_text = find_lump(&source, "TEXTMAP");
    if (is_text || find_lump(&source, "BEHAVIOR")) {
        return FAIL(job->error, DIO_UNSUPPORTED, "it is in %s format, and only Doom's is read",
                    is_text ? "the UDMF text" : "Hexen's");
    }
    return read_vertices(&source, map) && read_sectors(&source, map) && read_lines(&source, map) &&
           read_things(&source, map);
}
