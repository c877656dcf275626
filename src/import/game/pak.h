// PAK archives, as Quake and Half-Life have them.
#pragma once

#include "base/reader.h"
#include "diorama/error.h"

enum {
    PAK_NAME_BYTES = 56
};

typedef struct pak {
    const uint8_t *bytes; // Borrowed. NULL for no archive.
    size_t size;
    const uint8_t *directory;
    uint32_t count;
} pak;

typedef struct pak_entry {
    char name[PAK_NAME_BYTES + 1];
    reader contents;
} pak_entry;

bool pak_recognise(const uint8_t *bytes, size_t size);

// Checks that the directory and every entry lie in the file.
bool pak_open(pak *archive, const uint8_t *bytes, size_t size, dio_error *error);

pak_entry pak_entry_at(const pak *archive, uint32_t index);

// Finds a path in any letter case.
bool pak_find(const pak *archive, const char *path, pak_entry *found);
