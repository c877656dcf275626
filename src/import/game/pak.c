#include "import/game/pak.h"

#include "base/error.h"
#include "base/text.h"

enum {
    ENTRY_BYTES = PAK_NAME_BYTES + 8
};

bool pak_recognise(reader file) {
    return has_signature(file, "PACK");
}

pak_entry pak_entry_at(const pak *archive, uint32_t index) {
    reader input = reader_of(archive->directory + (size_t)index * ENTRY_BYTES, ENTRY_BYTES);
    pak_entry entry = {0};
    read_name(&input, PAK_NAME_BYTES, entry.name);
    uint32_t offset = read_u32(&input);
    entry.contents = reader_range(archive->file, offset, read_u32(&input), 1);
    return entry;
}

bool pak_open(pak *archive, reader file, dio_error *error) {
    if (!pak_recognise(file)) {
        return FAIL(error, DIO_BAD_FILE, "it does not start with PACK, as an archive does");
    }
    reader input = file;
    read_u32(&input);
    uint32_t offset = read_u32(&input);
    uint32_t length = read_u32(&input);
    reader directory = reader_range(input, offset, length, 1);
    if (directory.failed) {
        return FAIL(error, DIO_BAD_FILE,
                    "the archive's directory (%u bytes from byte %u) does not lie in its %zu bytes",
                    length, offset, file.size);
    }
    pak opened = {file, directory.bytes, length / ENTRY_BYTES};
    for (uint32_t i = 0; i < opened.count; i++) {
        pak_entry entry = pak_entry_at(&opened, i);
        if (entry.contents.failed) {
            return FAIL(error, DIO_BAD_FILE, "entry %u (%s) ends past the archive's %zu bytes", i,
                        entry.name, file.size);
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
