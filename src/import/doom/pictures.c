#include "import/doom/pictures.h"

#include "base/error.h"
#include "base/limits.h"
#include "base/text.h"
#include "base/vector.h"
#include "import/name_list.h"

enum {
    COLUMN_END = 0xFF,
    PLACEMENT_BYTES = 10,
};

static bool list_textures(picture_book *book, const char *lump_name, dio_error *error) {
    const wad_lump *lump = wad_find(book->archive, WAD_GENERAL, wad_name_of(lump_name));
    if (!lump) {
        return true;
    }
    reader offsets = lump->data;
    uint32_t count = read_u32(&offsets);
    for (uint32_t i = 0; i < count; i++) {
        texture_entry entry = {.lump = lump->name, .record = lump->data};
        read_bytes(&entry.record, read_u32(&offsets));
        entry.name = read_wad_name(&entry.record);
        if (offsets.failed || entry.record.failed) {
            return FAIL(error, DIO_BAD_FILE,
                        "lump %s: texture %u of %u lies past its end (%s bytes)", lump_name, i,
                        count, text_of_count(lump->data.size).text);
        }
        // Of two textures with one name, the first is used.
        bool is_new = entry.name && id_map_get(&book->texture_by_name, entry.name) == ID_MAP_ABSENT;
        uint32_t index = (uint32_t)book->textures.count;
        if (!ARRAY_PUSH(book->textures, entry) ||
            (is_new && !id_map_put(&book->texture_by_name, entry.name, index))) {
            return FAIL_MEMORY(error);
        }
    }
    return true;
}

bool picture_book_open(picture_book *book, const wad *archive, dio_error *error) {
    book->archive = archive;
    reader palette = wad_find(archive, WAD_GENERAL, wad_name_of("PLAYPAL"))->data;
    book->palette = read_bytes(&palette, PALETTE_BYTES);
    if (!book->palette) {
        return FAIL(error, DIO_BAD_FILE, "lump PLAYPAL has %zu bytes, and a palette needs %d",
                    palette.size, PALETTE_BYTES);
    }
    const wad_lump *names = wad_find(archive, WAD_GENERAL, wad_name_of("PNAMES"));
    if (names) {
        reader input = names->data;
        uint32_t count = read_u32(&input);
        book->patch_names = read_part(&input, count * sizeof(wad_name));
        if (input.failed) {
            return FAIL(error, DIO_BAD_FILE, "lump PNAMES: %s names do not fit in its %s bytes",
                        text_of_count(count).text, text_of_count(input.size).text);
        }
    }
    return list_textures(book, "TEXTURE1", error) && list_textures(book, "TEXTURE2", error);
}

void picture_book_free(picture_book *book) {
    ARRAY_FREE(book->textures);
    id_map_free(&book->texture_by_name);
}

bool picture_make_blank(importer *job, doom_picture *picture) {
    if (!game_check_sides(picture->width, picture->height, LIMIT_TEXTURE_SIDE, job->error)) {
        return false;
    }
    size_t count = (size_t)picture->width * picture->height;
    if (!importer_spend(job, count, 4)) {
        return false;
    }
    picture->rgba = calloc(count, 4);
    return picture->rgba || FAIL_MEMORY(job->error);
}

void picture_paint(doom_picture *picture, size_t texel, uint8_t color) {
    memset(picture->rgba + 4 * texel, color, 3);
    picture->rgba[4 * texel + 3] = 255;
}

// A column is a list of runs. In a tall patch, a run that starts no lower than the one before it
// counts from that one.
static void draw_column(reader *runs, doom_picture *picture, int x, int y) {
    int start = -1;
    for (int row = read_u8(runs); row != COLUMN_END && !runs->failed; row = read_u8(runs)) {
        start = MIN(row <= start ? start + row : row, 2 * UINT16_MAX);
        int length = read_u8(runs);
        const uint8_t *padded = read_bytes(runs, (size_t)length + 2);
        int end = padded ? MIN(length, (int)picture->height - (y + start)) : 0;
        for (int i = MAX(0, -(y + start)); i < end; i++) {
            picture_paint(picture, (size_t)(y + start + i) * picture->width + x, padded[i + 1]);
        }
    }
}

bool picture_draw_patch(importer *job, doom_picture *picture, const wad_lump *lump, int x, int y,
                        bool mirrored) {
    reader header = lump->data;
    int width = read_u16(&header);
    read_bytes(&header, 6);
    reader offsets = read_part(&header, (size_t)width * 4);
    if (offsets.failed) {
        return FAIL(job->error, DIO_BAD_FILE, "lump %s: %d columns do not fit in its %s bytes",
                    wad_text_of(lump->name).text, width, text_of_count(header.size).text);
    }
    for (int column = MAX(-x, 0); column < MIN(width, (int)picture->width - x); column++) {
        reader runs = lump->data;
        offsets.position = (size_t)(mirrored ? width - 1 - column : column) * 4;
        uint32_t offset = read_u32(&offsets);
        read_bytes(&runs, offset);
        draw_column(&runs, picture, x + column, y);
        if (runs.failed) {
            return FAIL(job->error, DIO_BAD_FILE, "lump %s: column %d runs past its end (%s bytes)",
                        wad_text_of(lump->name).text, column, text_of_count(runs.size).text);
        }
        if (!importer_spend(job, runs.position - offset, 4)) {
            return false;
        }
    }
    return true;
}

bool picture_of_flat(importer *job, const wad_lump *lump, doom_picture *picture) {
    *picture = (doom_picture){.width = FLAT_SIDE, .height = FLAT_SIDE};
    reader input = lump->data;
    size_t count = (size_t)FLAT_SIDE * FLAT_SIDE;
    const uint8_t *colors = read_bytes(&input, count);
    if (!colors) {
        return FAIL(job->error, DIO_BAD_FILE, "lump %s has %zu bytes, and a flat needs %zu",
                    wad_text_of(lump->name).text, input.size, count);
    }
    if (!picture_make_blank(job, picture)) {
        return false;
    }
    for (size_t texel = 0; texel < count; texel++) {
        picture_paint(picture, texel, colors[texel]);
    }
    return true;
}

static uint8_t nearest_color(const picture_book *book, int red, int green, int blue) {
    int best = 0;
    int least = INT32_MAX;
    for (int i = 0; i < PALETTE_COLORS; i++) {
        const uint8_t *color = book->palette + (size_t)3 * i;
        int distance = abs(color[0] - red) + abs(color[1] - green) + abs(color[2] - blue);
        best = distance < least ? i : best;
        least = MIN(least, distance);
    }
    return (uint8_t)best;
}

bool picture_of_stand_in(importer *job, const picture_book *book, doom_picture *picture) {
    *picture = (doom_picture){.width = 32, .height = 32};
    if (!picture_make_blank(job, picture)) {
        return false;
    }
    uint8_t colors[2] = {nearest_color(book, 96, 96, 96), nearest_color(book, 255, 0, 255)};
    for (size_t texel = 0; texel < (size_t)32 * 32; texel++) {
        picture_paint(picture, texel, colors[(texel / 16 + texel / 32 / 16) % 2]);
    }
    return true;
}

void picture_apply_palette(const picture_book *book, doom_picture *picture) {
    for (size_t i = 0; i < (size_t)picture->width * picture->height; i++) {
        memcpy(picture->rgba + 4 * i, book->palette + (size_t)3 * picture->rgba[4 * i], 3);
    }
}

doom_picture picture_outline(const wad_lump *lump) {
    reader header = lump->data;
    doom_picture picture = {.width = read_u16(&header)};
    picture.height = read_u16(&header);
    picture.left = read_i16(&header);
    picture.top = read_i16(&header);
    return picture;
}

dio_texture picture_finish(importer *job, doom_picture *picture) {
    dio_texture texture =
        game_add_texture(job, picture->width, picture->height, picture->rgba, NULL);
    free(picture->rgba);
    picture->rgba = NULL;
    return texture;
}

static bool place_patch(importer *job, const picture_book *book, reader placement,
                        doom_picture *picture, name_list *missing) {
    int x = read_i16(&placement);
    int y = read_i16(&placement);
    uint32_t index = read_u16(&placement);
    reader name_bytes = reader_range(book->patch_names, index * sizeof(wad_name), 1, 8);
    wad_name name = read_wad_name(&name_bytes);
    if (name_bytes.failed) {
        return FAIL(job->error, DIO_BAD_FILE, "it names patch %u, and lump PNAMES has %zu", index,
                    book->patch_names.size / sizeof(wad_name));
    }
    const wad_lump *lump = wad_find(book->archive, WAD_GENERAL, name);
    lump = lump ? lump : wad_find(book->archive, WAD_SPRITES, name);
    if (!lump) {
        name_list_add(missing, wad_text_of(name).text);
    }
    return !lump || picture_draw_patch(job, picture, lump, x, y, false);
}

static bool compose(importer *job, const picture_book *book, const texture_entry *entry,
                    doom_picture *picture) {
    reader input = entry->record;
    read_u32(&input);
    *picture = (doom_picture){.width = read_u16(&input)};
    picture->height = read_u16(&input);
    read_u32(&input);
    uint32_t count = read_u16(&input);
    reader placements = read_part(&input, (size_t)count * PLACEMENT_BYTES);
    if (input.failed) {
        return FAIL(job->error, DIO_BAD_FILE, "its %u patches run past the lump's end", count);
    }
    bool sound = importer_spend(job, count, sizeof(name_list)) && picture_make_blank(job, picture);
    name_list missing = {0};
    for (uint32_t i = 0; sound && i < count; i++) {
        sound = place_patch(job, book, read_part(&placements, PLACEMENT_BYTES), picture, &missing);
    }
    if (sound && *missing.text) {
        importer_warn(job, "these patches of texture %s are missing: %s",
                      wad_text_of(entry->name).text, missing.text);
    }
    return sound;
}

bool picture_of_texture(importer *job, const picture_book *book, const texture_entry *entry,
                        doom_picture *picture) {
    return compose(job, book, entry, picture) ||
           FAIL_AT(job->error, "texture %s of lump %s", wad_text_of(entry->name).text,
                   wad_text_of(entry->lump).text);
}
