#include "import/doom/wad.h"

#include "base/error.h"
#include "base/text.h"

enum {
    DIRECTORY_ENTRY_BYTES = 16
};

wad_name wad_name_of(const char *text) {
    wad_name name = 0;
    for (size_t i = 0; i < sizeof name && text[i]; i++) {
        name |= (wad_name)(uint8_t)text_upper(text[i]) << 8 * i;
    }
    return name;
}

wad_name read_wad_name(reader *input) {
    const uint8_t *bytes = read_bytes(input, sizeof(wad_name));
    return bytes ? wad_name_of((const char *)bytes) : 0;
}

wad_text wad_text_of(wad_name name) {
    wad_text result = {0};
    memcpy(result.text, &name, sizeof name);
    text_make_printable(result.text);
    return result;
}

// The section that is open after this lump. Patches write their markers with a doubled letter.
static wad_section section_after(wad_name name, wad_section open) {
    static const struct {
        const char *name;
        wad_section opens;
    } markers[] = {
        {"F_START", WAD_FLATS},  {"FF_START", WAD_FLATS},  {"F_END", WAD_GENERAL},
        {"FF_END", WAD_GENERAL}, {"S_START", WAD_SPRITES}, {"SS_START", WAD_SPRITES},
        {"S_END", WAD_GENERAL},  {"SS_END", WAD_GENERAL},
    };
    for (size_t i = 0; i < COUNT_OF(markers); i++) {
        if (name == wad_name_of(markers[i].name)) {
            return markers[i].opens;
        }
    }
    return open;
}

static bool add_lump(wad *archive, wad_lump lump, dio_error *error) {
    uint32_t index = (uint32_t)archive->lumps.count;
    return (ARRAY_PUSH(archive->lumps, lump) &&
            (!lump.name || id_map_put(&archive->by_name[lump.section], lump.name, index))) ||
           FAIL_MEMORY(error);
}

bool wad_add_file(wad *archive, const uint8_t *bytes, size_t size, dio_error *error) {
    reader file = reader_of(bytes, size);
    read_u32(&file);
    uint32_t count = read_u32(&file);
    uint32_t start = read_u32(&file);
    if (file.failed) {
        return FAIL(error, DIO_BAD_FILE, "the file has %zu bytes, and a WAD's header needs 12",
                    size);
    }
    reader directory = reader_range(file, start, count, DIRECTORY_ENTRY_BYTES);
    if (directory.failed) {
        return FAIL(error, DIO_BAD_FILE,
                    "the directory of %s lumps at byte %s ends past the file (%s bytes)",
                    text_of_count(count).text, text_of_count(start).text, text_of_count(size).text);
    }
    wad_section open = WAD_GENERAL;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t offset = read_u32(&directory);
        uint32_t length = read_u32(&directory);
        wad_lump lump = {.name = read_wad_name(&directory)};
        open = section_after(lump.name, open);
        lump.section = length > 0 ? open : WAD_GENERAL;
        lump.data = reader_range(file, length > 0 ? offset : 0, length, 1);
        if (lump.data.failed) {
            return FAIL(error, DIO_BAD_FILE, "lump %s ends at byte %s, past the file (%s bytes)",
                        wad_text_of(lump.name).text, text_of_count((uint64_t)offset + length).text,
                        text_of_count(size).text);
        }
        if (!add_lump(archive, lump, error)) {
            return false;
        }
    }
    return true;
}

const wad_lump *wad_find(const wad *archive, wad_section section, wad_name name) {
    uint32_t index = name ? id_map_get(&archive->by_name[section], name) : ID_MAP_ABSENT;
    return index == ID_MAP_ABSENT ? NULL : &archive->lumps.at[index];
}

void wad_free(wad *archive) {
    ARRAY_FREE(archive->lumps);
    for (int section = 0; section < WAD_SECTION_COUNT; section++) {
        id_map_free(&archive->by_name[section]);
    }
}
