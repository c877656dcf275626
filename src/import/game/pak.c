#include "import/game/pak.h"

#include "base/error.h"
#include "base/text.h"

enum {
    ENTRY_BYTES = PAK_NAME_BYTES + 8
};

bool pak_recognise(const uint8_t *bytes, size_t size) {
    return size >= 4 && memcmp(bytes, "PACK", 4) == 0;
}

pak_entry pak_entry_at(const pak *archive, uint32_t index) {
    reader input = reader_of(archive->directory + (size_t)index * ENTRY_BYTES, ENTRY_BYTES);
    pak_entry entry = {0};
    read_name(&input, PAK_NAME_BYTES, entry.name);
    uint32_t offset = read_u32(&input);
    entry.contents =
        reader_range(reader_of(archive->bytes, archive->size), offset, read_u32(&input), 1);
    return entry;
}

bool pak_open(pak *archive, const uint8_t *bytes, size_t size, dio_error *error) {
    reader input = reader_of(bytes, size);
    read_u32(&input);
    uint32_t offset = read_u32(&input);
    uint32_t length = read_u32(&input);
    reader directory = reader_range(input, offset, length, 1);
    if (!pak_recognise(bytes, size) || directory.failed) {
        return FAIL(error, DIO_BAD_FILE,
                    "the archive's directory (%u bytes from byte %u) does not lie in its %zu bytes",
                    length, offset, size);
    }
    pak opened = {bytes, size, directory.bytes, length / ENTRY_BYTES};
    for (uint32_t i = 0; i < opened.count; i++) {
        pak_entry entry = pak_entry_at(&opened, i);
        if (entry.contents.failed) {
            text_make_printable(entry.name);
            return FAIL(error, DIO_BAD_FILE, "entry %u (%s) ends past the archive's %zu bytes", i,
                        entry.name, size);
        }
    }
    *archive = opened;
    return true;
}

bool pak_find(const pak *archive, const char *path, pak_entry *found) {
    for (uint32_t i = 0; i < archive->count; i++) {
        *found = pak_entry_at(archive, i);
        if (text_same_in_any_case(found->name, path)) {
            return true;
        }
    }
    return false;
}
