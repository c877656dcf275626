#include "import/wads.h"

#include <math.h>

#include "base/vector.h"

void put_bytes(written_bytes *out, const void *bytes, size_t size) {
    assert_true(size <= sizeof out->at - out->size);
    memcpy(out->at + out->size, bytes, size);
    out->size += size;
}

void put_name(written_bytes *out, const char *name, size_t size) {
    char padded[64] = {0};
    memcpy(padded, name ? name : "-", name ? strlen(name) : 1);
    put_bytes(out, padded, size);
}

map_sketch *sketch_begin(void) {
    static map_sketch map;
    map.things.size = map.lines.size = map.sides.size = map.vertices.size = map.sectors.size = 0;
    return &map;
}

void sketch_sector(map_sketch *map, int floor, int ceiling, const char *floor_flat,
                   const char *ceiling_flat, int light) {
    PUT(&map->sectors, int16_t, floor, ceiling);
    put_name(&map->sectors, floor_flat, 8);
    put_name(&map->sectors, ceiling_flat, 8);
    PUT(&map->sectors, int16_t, light, 0, 0);
}

static int16_t add_side(map_sketch *map, side_sketch side) {
    if (side.sector == NO_SECTOR) {
        return -1;
    }
    PUT(&map->sides, int16_t, side.x_offset, side.y_offset);
    put_name(&map->sides, side.upper, 8);
    put_name(&map->sides, side.lower, 8);
    put_name(&map->sides, side.middle, 8);
    PUT(&map->sides, int16_t, side.sector);
    return (int16_t)(map->sides.size / 30 - 1);
}

void sketch_line(map_sketch *map, const int16_t ends[4], int flags, side_sketch right,
                 side_sketch left) {
    int first = (int)(map->vertices.size / 4);
    put_bytes(&map->vertices, ends, 4 * sizeof *ends);
    int16_t right_side = add_side(map, right);
    int16_t left_side = add_side(map, left);
    PUT(&map->lines, int16_t, first, first + 1, flags, 0, 0, right_side, left_side);
}

void sketch_thing(map_sketch *map, int x, int y, int angle, int type, int flags) {
    PUT(&map->things, int16_t, x, y, angle, type, flags);
}

void sketch_box(map_sketch *map, const int16_t box[4], int flags, side_sketch inside,
                side_sketch outside) {
    const int16_t path[] = {box[0], box[1], box[0], box[3], box[2],
                            box[3], box[2], box[1], box[0], box[1]};
    for (size_t i = 0; i < 4; i++) {
        sketch_line(map, path + 2 * i, flags, inside, outside);
    }
}

map_sketch *sketch_room(const char *ceiling_flat, int light) {
    map_sketch *map = sketch_begin();
    sketch_sector(map, 0, 128, "FLOOR", ceiling_flat, light);
    sketch_box(map, (int16_t[]){-256, -256, 256, 256}, 0, (side_sketch){0, .middle = "ROWS"},
               (side_sketch){.sector = NO_SECTOR});
    sketch_thing(map, -200, 0, 0, 1, 7);
    return map;
}

typedef struct wad_writer {
    written_bytes file, directory;
    size_t start; // Of the lump that is being written.
} wad_writer;

static void end_lump(wad_writer *out, const char *name) {
    PUT(&out->directory, uint32_t, out->start, out->file.size - out->start);
    put_name(&out->directory, name, 8);
    out->start = out->file.size;
}

// A texel's colour is `first` plus its column, or its row if `first` is zero.
static void add_patch(wad_writer *out, const char *name, int width, int height, int first) {
    PUT(&out->file, int16_t, width, height, width / 2, height - 4);
    for (int x = 0; x < width; x++) {
        PUT(&out->file, int32_t, 8 + 4 * width + x * (height + 5));
    }
    for (int x = 0; x < width; x++) {
        PUT(&out->file, uint8_t, 0, height, 0);
        for (int y = 0; y < height; y++) {
            PUT(&out->file, uint8_t, first ? first + x : y);
        }
        PUT(&out->file, uint8_t, 0, 0xFF);
    }
    end_lump(out, name);
}

static void add_textures(wad_writer *out) {
    add_patch(out, "TALL", 64, 100, 0);
    add_patch(out, "SMALL", 16, 8, 200);
    PUT(&out->file, uint32_t, 2);
    put_name(&out->file, "tall", 8);
    put_name(&out->file, "SMALL", 8);
    end_lump(out, "PNAMES");
    PUT(&out->file, uint32_t, 4, 20, 52, 84, 116);
    put_name(&out->file, "ROWS", 8);
    PUT(&out->file, int16_t, 0, 0, 64, 100, 0, 0, 1, 0, 0, 0, 0, 0);
    put_name(&out->file, "SKY1", 8);
    PUT(&out->file, int16_t, 0, 0, 64, 100, 0, 0, 1, 0, 0, 0, 0, 0);
    put_name(&out->file, "GRATE", 8);
    PUT(&out->file, int16_t, 0, 0, 16, 32, 0, 0, 1, 0, 0, 1, 0, 0);
    put_name(&out->file, "MIXED", 8);
    PUT(&out->file, int16_t, 0, 0, 64, 100, 0, 0, 2, 0, 0, 0, 0, 0, -4, 10, 1, 0, 0);
    end_lump(out, "TEXTURE1");
}

static void add_pictures(wad_writer *out) {
    for (int i = 0; i < 256; i++) {
        PUT(&out->file, uint8_t, i, i, i);
    }
    end_lump(out, "PLAYPAL");
    for (int i = 0; i < 32 * 256; i++) {
        PUT(&out->file, uint8_t, i % 256 * (32 - i / 256) / 32);
    }
    end_lump(out, "COLORMAP");
    add_textures(out);
    end_lump(out, "F_START");
    const char *flats[] = {"FLOOR", "ROOF", "STEP", "NUKAGE1", "NUKAGE2", "NUKAGE3", "F_SKY1"};
    for (size_t i = 0; i < COUNT_OF(flats); i++) {
        for (int texel = 0; texel < 64 * 64; texel++) {
            PUT(&out->file, uint8_t, FLOOR_COLOR + i);
        }
        end_lump(out, flats[i]);
    }
    end_lump(out, "F_END");
    end_lump(out, "S_START");
    const char *sprites[] = {"POSSA1", "POSSA2A8", "POSSA3A7", "POSSA4A6", "POSSA5",
                             "POSSB0", "SARGA0",   "SARGB0",   "GOR2A0"};
    for (int i = 0; i < (int)COUNT_OF(sprites); i++) {
        add_patch(out, sprites[i], 16, 48, i < 5 ? 32 * (i + 1) : 224);
    }
    end_lump(out, "S_END");
}

written_bytes *wad_of(const map_sketch *map, const char *kind) {
    static wad_writer out;
    out.file.size = out.directory.size = 0;
    put_name(&out.file, kind, 12);
    out.start = out.file.size;
    end_lump(&out, "MAP01");
    const char *names[] = {"THINGS", "LINEDEFS", "SIDEDEFS", "VERTEXES", "SECTORS"};
    const written_bytes *lumps[] = {&map->things, &map->lines, &map->sides, &map->vertices,
                                    &map->sectors};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        put_bytes(&out.file, lumps[i]->at, lumps[i]->size);
        end_lump(&out, names[i]);
    }
    if (kind[0] == 'I') {
        add_pictures(&out);
    }
    memcpy(out.file.at + 4, (uint32_t[]){out.directory.size / 16, out.file.size}, 8);
    put_bytes(&out.file, out.directory.at, out.directory.size);
    return &out.file;
}

bool import_sketch(imported *result, const map_sketch *map) {
    const written_bytes *file = wad_of(map, "IWAD");
    return import_bytes(result, "test.wad", file->at, file->size);
}

typedef struct ray {
    dvec3 from, direction;
} ray;

// Möller and Trumbore's test. Gives the distance, or infinity.
static double meet(ray sight, const dio_mesh_data *mesh, const uint32_t *corners, double uv[2]) {
    dvec3 at[3];
    for (int i = 0; i < 3; i++) {
        at[i] = dvec3_widen(vec3_from(mesh->positions + (size_t)3 * corners[i]));
    }
    dvec3 first = dvec3_sub(at[1], at[0]);
    dvec3 second = dvec3_sub(at[2], at[0]);
    dvec3 offset = dvec3_sub(sight.from, at[0]);
    double facing = dvec3_dot(first, dvec3_cross(sight.direction, second));
    double b = dvec3_dot(offset, dvec3_cross(sight.direction, second)) / facing;
    double c = dvec3_dot(sight.direction, dvec3_cross(offset, first)) / facing;
    double distance = dvec3_dot(second, dvec3_cross(offset, first)) / facing;
    for (int i = 0; i < 2; i++) {
        uv[i] = (1 - b - c) * mesh->uvs[2 * corners[0] + i] + b * mesh->uvs[2 * corners[1] + i] +
                c * mesh->uvs[2 * corners[2] + i];
    }
    bool hits = facing > 0 && b > -1e-9 && c > -1e-9 && b + c < 1 + 1e-9 && distance > 0;
    return hits ? distance : INFINITY;
}

static void look_at_part(const imported *result, ray sight, const dio_mesh_data *mesh,
                         const dio_part *part, uint32_t sector, sighting *nearest) {
    for (uint32_t i = part->first; i < part->first + part->count; i += 3) {
        double uv[2];
        double distance = meet(sight, mesh, (uint32_t[]){i, i + 1, i + 2}, uv);
        if (distance >= nearest->distance) {
            continue;
        }
        const dio_material_data *material = record_of(result, OP_SET_MATERIAL, part->material.id);
        const dio_texture_data *texture =
            record_of(result, OP_SET_TEXTURE, material->base_color_map.texture.id);
        size_t x = (size_t)((uv[0] - floor(uv[0])) * texture->width) % texture->width;
        size_t y = (size_t)((uv[1] - floor(uv[1])) * texture->height) % texture->height;
        const uint8_t *texel = texture->bytes + 4 * (y * texture->width + x);
        if (material->blend == DIO_BLEND_OPAQUE || texel[3] > 0) {
            *nearest = (sighting){material, sector, distance, texel[0]};
        }
    }
}

sighting look_along(const imported *result, const double from[3], const double direction[3]) {
    assert_ok(result->model, result->error);
    ray sight = {{from[0] / 32, from[2] / 32, -from[1] / 32},
                 {direction[0] / 32, direction[2] / 32, -direction[1] / 32}};
    sighting nearest = {.distance = INFINITY};
    for (uint32_t node = 0; node < result->model->node_count; node++) {
        if (result->model->nodes[node].name[0] != 's' || !instance_of(result, node)->mesh.id) {
            continue;
        }
        const dio_mesh_data *mesh = mesh_of(result, node);
        for (uint32_t part = 0; part < mesh->part_count; part++) {
            look_at_part(result, sight, mesh, &mesh->parts[part], node, &nearest);
        }
    }
    return nearest;
}
