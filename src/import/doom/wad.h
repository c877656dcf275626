// The lumps of a game's WAD and of a patch laid over it, by name. A later lump hides an earlier
// one.
#pragma once

#include "base/reader.h"
#include "import/importer.h"

// Up to eight characters in upper case, padded with zeros. Zero is no name.
typedef uint64_t wad_name;

typedef struct wad_text {
    char text[9];
} wad_text;

wad_name wad_name_of(const char *text);
wad_name read_wad_name(reader *input);

// Printable. Use `wad_text_of(name).text` within one statement.
wad_text wad_text_of(wad_name name);

// Flats and sprites lie between marker lumps, and may share their names with other lumps.
typedef enum wad_section {
    WAD_GENERAL,
    WAD_FLATS,
    WAD_SPRITES,
    WAD_SECTION_COUNT,
} wad_section;

typedef struct wad_lump {
    wad_name name;
    wad_section section;
    reader data;
} wad_lump;

// A zeroed one is empty.
typedef struct wad {
    ARRAY(wad_lump) lumps;
    id_map by_name[WAD_SECTION_COUNT];
} wad;

// The bytes must outlive the WAD.
bool wad_add_file(wad *archive, const uint8_t *bytes, size_t size, dio_error *error);

// NULL if there is none.
const wad_lump *wad_find(const wad *archive, wad_section section, wad_name name);

void wad_free(wad *archive);
