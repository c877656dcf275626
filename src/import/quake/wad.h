// WAD2 and WAD3: archives of pictures. A WAD3's pictures each have their own palette.
#pragma once

#include "import/quake/picture.h"

enum {
    TEXTURE_NAME_BYTES = 16,
    WAD_KIND_PICTURE = 'B', // For menus and the status bar.
};

typedef struct texture_wad {
    reader file;
    reader directory;
    uint32_t count;
    bool has_palettes;
} texture_wad;

typedef struct wad_entry {
    char name[TEXTURE_NAME_BYTES + 1];
    reader contents;
    uint8_t kind;
    bool is_compressed;
} wad_entry;

bool texture_wad_recognise(reader file);

// Checks that the directory and every lump lie in the file.
bool texture_wad_open(texture_wad *wad, reader file, dio_error *error);
wad_entry texture_wad_entry(const texture_wad *wad, uint32_t index);

// A lump that is no picture gives one without indices.
bool texture_wad_picture(const texture_wad *wad, const wad_entry *entry, indexed_picture *picture,
                         dio_error *error);

// A wall texture, as maps and archives both store them. It has no indices if they are kept
// elsewhere.
bool mip_texture_read(reader input, bool has_palette, char name[TEXTURE_NAME_BYTES + 1],
                      indexed_picture *picture, dio_error *error);
