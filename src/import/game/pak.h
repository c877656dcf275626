// PAK archives, as Quake and Half-Life have them.
#pragma once

#include "import/importer.h"

enum {
    PAK_NAME_BYTES = 56
};

typedef struct pak {
    reader file; // Borrowed. It has no bytes for no archive.
    const uint8_t *directory;
    uint32_t count;
} pak;

typedef struct pak_entry {
    char name[PAK_NAME_BYTES + 1];
    reader contents;
} pak_entry;

bool pak_recognise(reader file);

// Checks that the directory and every entry lie in the file.
bool pak_open(pak *archive, reader file, dio_error *error);

pak_entry pak_entry_at(const pak *archive, uint32_t index);

// Finds a path in any letter case.
bool pak_find(const pak *archive, const char *path, pak_entry *found);
