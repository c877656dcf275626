// Textures, and the skins that choose among them.
#include "base/error.h"
#include "base/limits.h"
#include "import/game/look.h"
#include "import/studio/document.h"

enum {
    TEXTURE_BYTES = 80,
    NAME_BYTES = 64,
    GAP_COLOR = 255,
};

enum {
    CHROME = 2,
    FULLBRIGHT = 4,
    ADDITIVE = 32,
    MASKED = 64,
};

// A gap takes the colour before it, since filtering would spread its own, which is usually blue.
static void apply_palette(const uint8_t *indices, size_t count, const uint8_t *palette, bool masked,
                          uint8_t *rgba) {
    static const uint8_t black[3] = {0};
    const uint8_t *color = black;
    for (size_t i = 0; i < count; i++) {
        bool is_gap = masked && indices[i] == GAP_COLOR;
        color = is_gap ? color : palette + (size_t)3 * indices[i];
        memcpy(rgba + 4 * i, color, 3);
        rgba[4 * i + 3] = is_gap ? 0 : 255;
    }
}

static bool add_material(importer *job, dio_texture texture, uint32_t flags, studio_look *look) {
    dio_material_data material = game_material(texture);
    material.base_color_map.filter = DIO_FILTER_SMOOTH;
    material.reflected_uvs = flags & CHROME;
    material.unlit = flags & (FULLBRIGHT | ADDITIVE);
    material.baked = !material.unlit;
    if (flags & (ADDITIVE | MASKED)) {
        material.blend = flags & ADDITIVE ? DIO_BLEND_ADD : DIO_BLEND_MASK;
    }
    look->material = texture.id ? game_add_material(job, &material) : (dio_material){0};
    return look->material.id != 0;
}

static bool add_look(studio_document *document, reader record, studio_look *look) {
    importer *job = document->job;
    char name[NAME_BYTES + 1];
    read_name(&record, NAME_BYTES, name);
    uint32_t flags = read_u32(&record);
    uint32_t width = look->width = read_u32(&record);
    uint32_t height = look->height = read_u32(&record);
    if (!game_check_sides(width, height, LIMIT_TEXTURE_SIDE, job->error)) {
        return false;
    }
    uint32_t count = width * height;
    studio_table bytes;
    if (!studio_open_range(document, document->texture_file, "bytes of texels and palette",
                           read_u32(&record), count + PALETTE_BYTES, 1, &bytes)) {
        return false;
    }
    uint8_t *rgba = malloc((size_t)count * 4);
    if (!rgba) {
        return FAIL_MEMORY(job->error);
    }
    apply_palette(bytes.records.bytes, count, bytes.records.bytes + count, flags & MASKED, rgba);
    dio_texture texture = game_add_texture(job, width, height, rgba, name);
    free(rgba);
    return add_material(job, texture, flags, look);
}

// A skin is a row of texture numbers.
static bool open_skin(studio_document *document, studio_table *row) {
    reader header = reader_range(document->texture_file, HEADER_SKINS, 3, sizeof(uint32_t));
    uint32_t length = read_u32(&header);
    uint32_t skin_count = read_u32(&header);
    uint32_t offset = read_u32(&header);
    if (MIN(length, skin_count) == 0 || MAX(length, skin_count) > UINT16_MAX) {
        return FAIL(document->job->error, DIO_BAD_FILE,
                    "there are %u skins of %u textures, and each count must be from 1 to %d",
                    skin_count, length, UINT16_MAX);
    }
    uint32_t skin = 0;
    if (!studio_open_range(document, document->texture_file, "skins", offset, skin_count,
                           2 * length, row) ||
        !studio_choose(document, "skin", skin_count, &skin)) {
        return false;
    }
    *row =
        (studio_table){reader_range(row->records, (uint64_t)skin * 2 * length, length, 2), length};
    return true;
}

static bool add_skin_looks(studio_document *document, studio_table textures) {
    importer *job = document->job;
    studio_table row;
    if (!open_skin(document, &row)) {
        return false;
    }
    document->look_count = row.count;
    document->looks = IMPORTER_NEW(job, &document->memory, studio_look, row.count);
    studio_look *made = IMPORTER_NEW(job, &document->memory, studio_look, textures.count);
    for (uint32_t i = 0; made && document->looks && i < row.count; i++) {
        uint32_t texture = read_u16(&row.records);
        if (texture >= textures.count) {
            return FAIL(job->error, DIO_BAD_FILE, "the skin names texture %u, and there are %u",
                        texture, textures.count);
        }
        reader record =
            reader_range(textures.records, (uint64_t)texture * TEXTURE_BYTES, 1, TEXTURE_BYTES);
        if (!made[texture].material.id && !add_look(document, record, &made[texture])) {
            return FAIL_AT(job->error, "texture %u", texture);
        }
        document->looks[i] = made[texture];
    }
    return made && document->looks;
}

// With a look count of zero, every mesh takes this one.
static bool add_stand_in(studio_document *document) {
    importer *job = document->job;
    importer_warn(job, "its textures are in a file whose name ends in T.mdl, which is missing");
    document->looks = IMPORTER_NEW(job, &document->memory, studio_look, 1);
    if (!document->looks) {
        return false;
    }
    document->looks->width = document->looks->height = 32;
    return add_material(job, game_add_stand_in(job), 0, document->looks);
}

static bool open_textures(studio_document *document, studio_table *textures) {
    return studio_open_header_table(document, document->texture_file, "textures", HEADER_TEXTURES,
                                    TEXTURE_BYTES, textures);
}

bool studio_add_looks(studio_document *document) {
    studio_table textures;
    document->texture_file = document->file;
    if (!open_textures(document, &textures)) {
        return false;
    }
    if (textures.count > 0) {
        return add_skin_looks(document, textures);
    }
    if (!studio_open_companion(document, "T.mdl", "IDST", &document->texture_file)) {
        return add_stand_in(document);
    }
    return (open_textures(document, &textures) && add_skin_looks(document, textures)) ||
           FAIL_AT(document->job->error, "its texture file");
}
