#include "import/quake/wad.h"

#include "base/text.h"

enum {
    ENTRY_BYTES = 32,
    KIND_WAD3_TEXTURE = 'C',
    KIND_WAD2_TEXTURE = 'D',
    MIP_LEVELS = 4,
};

bool texture_wad_recognise(reader file) {
    return has_signature(file, "WAD2") || has_signature(file, "WAD3");
}

wad_entry texture_wad_entry(const texture_wad *wad, uint32_t index) {
    reader input = reader_range(wad->directory, (uint64_t)index * ENTRY_BYTES, 1, ENTRY_BYTES);
    uint32_t offset = read_u32(&input);
    wad_entry entry = {.contents = reader_range(wad->file, offset, read_u32(&input), 1)};
    read_u32(&input);
    entry.kind = read_u8(&input);
    entry.is_compressed = read_u8(&input);
    read_u16(&input);
    read_name(&input, TEXTURE_NAME_BYTES, entry.name);
    return entry;
}

bool texture_wad_open(texture_wad *wad, reader file, dio_error *error) {
    if (!texture_wad_recognise(file)) {
        return FAIL(error, DIO_BAD_FILE, "it does not start with WAD2 or WAD3");
    }
    reader header = file;
    *wad = (texture_wad){.file = file, .has_palettes = has_signature(file, "WAD3")};
    read_u32(&header);
    wad->count = read_u32(&header);
    uint32_t offset = read_u32(&header);
    wad->directory = reader_range(header, offset, wad->count, ENTRY_BYTES);
    if (wad->directory.failed) {
        return FAIL(error, DIO_BAD_FILE,
                    "the directory (%u lumps from byte %u) does not lie in the file's %zu bytes",
                    wad->count, offset, file.size);
    }
    for (uint32_t i = 0; i < wad->count; i++) {
        wad_entry entry = texture_wad_entry(wad, i);
        if (entry.contents.failed) {
            return FAIL(error, DIO_BAD_FILE, "lump %u (%s) ends past the file's %zu bytes", i,
                        entry.name, file.size);
        }
    }
    return true;
}

static bool read_size(reader *input, indexed_picture *picture, dio_error *error) {
    *picture = (indexed_picture){.width = read_u32(input)};
    picture->height = read_u32(input);
    picture->stride = picture->width;
    if (input->failed) {
        return FAIL(error, DIO_BAD_FILE, "its header is cut short");
    }
    return game_check_sides(picture->width, picture->height, LARGEST_PICTURE_SIDE, error);
}

// A palette is preceded by its length, which is always 256.
static bool find_contents(reader input, uint64_t indices, bool has_palette, uint64_t palette,
                          indexed_picture *picture, dio_error *error) {
    picture->indices = reader_range(input, indices, picture->height, picture->width).bytes;
    picture->palette =
        has_palette ? reader_range(input, palette + 2, PALETTE_BYTES, 1).bytes : NULL;
    return (picture->indices && (picture->palette || !has_palette)) ||
           FAIL(error, DIO_BAD_FILE, "its %s end past the %zu bytes that are there",
                picture->indices ? "palette's colours" : "texels", input.size);
}

bool mip_texture_read(reader input, bool has_palette, char name[TEXTURE_NAME_BYTES + 1],
                      indexed_picture *picture, dio_error *error) {
    read_name(&input, TEXTURE_NAME_BYTES, name);
    if (!read_size(&input, picture, error)) {
        return false;
    }
    uint32_t offsets[MIP_LEVELS];
    for (int level = 0; level < MIP_LEVELS; level++) {
        offsets[level] = read_u32(&input);
    }
    uint64_t end = offsets[MIP_LEVELS - 1] + (uint64_t)(picture->width / 8) * (picture->height / 8);
    return (offsets[0] == 0 && !input.failed) ||
           find_contents(input, offsets[0], has_palette, end, picture, error);
}

bool texture_wad_picture(const texture_wad *wad, const wad_entry *entry, indexed_picture *picture,
                         dio_error *error) {
    reader input = entry->contents;
    char name[TEXTURE_NAME_BYTES + 1];
    bool read = true;
    *picture = (indexed_picture){0};
    if (entry->is_compressed) {
        return true;
    }
    if (!wad->has_palettes && text_same_in_any_case(entry->name, "conchars")) {
        // The font has no header, whatever its kind says.
        *picture = (indexed_picture){reader_range(input, 0, 128, 128).bytes, NULL, 128, 128, 128};
    } else if (entry->kind == (wad->has_palettes ? KIND_WAD3_TEXTURE : KIND_WAD2_TEXTURE)) {
        read = mip_texture_read(input, wad->has_palettes, name, picture, error);
    } else if (entry->kind == WAD_KIND_PICTURE) {
        read = read_size(&input, picture, error) &&
               find_contents(input, input.position, wad->has_palettes,
                             input.position + (uint64_t)picture->width * picture->height, picture,
                             error);
    }
    return read || FAIL_AT(error, "lump %s", entry->name);
}
