// A WAD's pictures: flats, sprites, and wall textures composed of patches.
#pragma once

#include "import/doom/wad.h"
#include "import/game/look.h"

enum {
    FLAT_SIDE = 64
};

typedef struct doom_picture {
    uint32_t width, height;
    int32_t left, top; // A sprite's origin, in texels from its top left corner.
    uint8_t *rgba;     // Red is a palette index, and alpha is zero in gaps. The caller frees it.
} doom_picture;

typedef struct texture_entry {
    wad_name name;
    wad_name lump;
    reader record; // From after the name to the end of the lump.
} texture_entry;

// What pictures are made from. A zeroed one may be freed.
typedef struct picture_book {
    const wad *archive;
    const uint8_t *palette; // Red, green and blue for each colour.
    reader patch_names;
    ARRAY(texture_entry) textures; // In the order that animations run through.
    id_map texture_by_name;
} picture_book;

// The WAD must have a PLAYPAL lump.
bool picture_book_open(picture_book *book, const wad *archive, dio_error *error);
void picture_book_free(picture_book *book);

// Allocates the texels of a picture whose size is set. They are all gaps.
bool picture_make_blank(importer *job, doom_picture *picture);

void picture_paint(doom_picture *picture, size_t texel, uint8_t color);

// Adds the picture as a texture and frees its texels. Zero on failure.
dio_texture picture_finish(importer *job, doom_picture *picture);

// A sprite's size and origin, without its texels.
doom_picture picture_outline(const wad_lump *lump);

// Draws a patch or a sprite with its top left corner at x, y.
bool picture_draw_patch(importer *job, doom_picture *picture, const wad_lump *lump, int x, int y,
                        bool mirrored);

bool picture_of_flat(importer *job, const wad_lump *lump, doom_picture *picture);

// A chequerboard, for a picture that is missing.
bool picture_of_stand_in(importer *job, const picture_book *book, doom_picture *picture);

// Replaces the indices with their colours.
void picture_apply_palette(const picture_book *book, doom_picture *picture);

// Patches that are missing are named in one warning, and leave gaps.
bool picture_of_texture(importer *job, const picture_book *book, const texture_entry *entry,
                        doom_picture *picture);
