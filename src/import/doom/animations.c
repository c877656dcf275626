#include "import/doom/animations.h"

#include "base/vector.h"

enum {
    USUAL_TICS = 8,
    MOST_FRAMES = 256,
    MOST_ANIMATIONS = 1024,
    ANIMATED_END = 0xFF,
};

typedef struct name_range {
    bool is_flat;
    const char *first, *last;
} name_range;

static const name_range built_in[] = {
    {true, "NUKAGE1", "NUKAGE3"},    {true, "FWATER1", "FWATER4"},
    {true, "SWATER1", "SWATER4"},    {true, "LAVA1", "LAVA4"},
    {true, "BLOOD1", "BLOOD3"},      {true, "RROCK05", "RROCK08"},
    {true, "SLIME01", "SLIME04"},    {true, "SLIME05", "SLIME08"},
    {true, "SLIME09", "SLIME12"},    {false, "BLODGR1", "BLODGR4"},
    {false, "SLADRIP1", "SLADRIP3"}, {false, "BLODRIP1", "BLODRIP4"},
    {false, "FIREWALA", "FIREWALL"}, {false, "GSTFONT1", "GSTFONT3"},
    {false, "FIRELAV3", "FIRELAVA"}, {false, "FIREMAG1", "FIREMAG3"},
    {false, "FIREBLU1", "FIREBLU2"}, {false, "ROCKRED1", "ROCKRED3"},
    {false, "BFALL1", "BFALL4"},     {false, "SFALL1", "SFALL4"},
    {false, "WFALL1", "WFALL4"},     {false, "DBRAIN1", "DBRAIN4"},
};

uint32_t picture_index(const picture_book *book, bool is_flat, wad_name name) {
    const id_map *names = is_flat ? &book->archive->by_name[WAD_FLATS] : &book->texture_by_name;
    return name ? id_map_get(names, name) : ID_MAP_ABSENT;
}

// Replaces `cycle` if the range holds the picture.
static void try_range(const picture_book *book, name_range range, uint32_t tics, uint32_t index,
                      picture_cycle *cycle) {
    uint32_t first = picture_index(book, range.is_flat, wad_name_of(range.first));
    uint32_t last = picture_index(book, range.is_flat, wad_name_of(range.last));
    if (last != ID_MAP_ABSENT && first <= index && index <= last && last - first < MOST_FRAMES) {
        *cycle = (picture_cycle){first, last - first + 1, MAX(tics, 1)};
    }
}

picture_cycle animation_of(const picture_book *book, bool is_flat, uint32_t index) {
    picture_cycle cycle = {index, 1, USUAL_TICS};
    const wad_lump *lump = wad_find(book->archive, WAD_GENERAL, wad_name_of("ANIMATED"));
    for (size_t i = 0; !lump && i < COUNT_OF(built_in); i++) {
        if (built_in[i].is_flat == is_flat) {
            try_range(book, built_in[i], USUAL_TICS, index, &cycle);
        }
    }
    reader input = lump ? lump->data : (reader){0};
    for (int i = 0; i < MOST_ANIMATIONS; i++) {
        uint8_t kind = read_u8(&input);
        name_range range = {.is_flat = kind % 2 == 0, .last = (const char *)read_bytes(&input, 9)};
        range.first = (const char *)read_bytes(&input, 9);
        uint32_t tics = read_u32(&input);
        if (input.failed || kind == ANIMATED_END) {
            break;
        }
        if (range.is_flat == is_flat) {
            try_range(book, range, tics, index, &cycle);
        }
    }
    return cycle;
}
