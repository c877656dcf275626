#include "import/doom/thing_kinds.h"

#include <string.h>

#include "base/array.h"

enum {
    ON_EASY = 1,
    ON_MEDIUM = 2,
    ON_HARD = 4,
    ONLY_MULTIPLAYER = 16,
};

enum {
    BRIGHT = 1,
    SPECTRE = 2,
};

typedef struct thing_kind {
    uint16_t type;
    char sprite[5];
    char frames[9];
    uint8_t tics;
    uint8_t look;
    uint8_t hanging_height; // Zero for one that stands.
} thing_kind;

// clang-format off
static const thing_kind kinds[] = {
    // Places, which show nothing.
    {1, "", "", 0, 0, 0},                   {2, "", "", 0, 0, 0},
    {3, "", "", 0, 0, 0},                   {4, "", "", 0, 0, 0},
    {11, "", "", 0, 0, 0},                  {14, "", "", 0, 0, 0},
    {87, "", "", 0, 0, 0},                  {89, "", "", 0, 0, 0},
    {32000, "", "", 0, 0, 0}, // Where a map editor keeps its camera.
    // Monsters.
    {3004, "POSS", "AB", 10, 0, 0},         {9, "SPOS", "AB", 10, 0, 0},
    {65, "CPOS", "AB", 10, 0, 0},           {3001, "TROO", "AB", 10, 0, 0},
    {3002, "SARG", "AB", 10, 0, 0},         {58, "SARG", "AB", 10, SPECTRE, 0},
    {3006, "SKUL", "AB", 10, BRIGHT, 0},    {3005, "HEAD", "A", 0, 0, 0},
    {69, "BOS2", "AB", 10, 0, 0},           {3003, "BOSS", "AB", 10, 0, 0},
    {68, "BSPI", "AB", 10, 0, 0},           {71, "PAIN", "A", 0, 0, 0},
    {66, "SKEL", "AB", 10, 0, 0},           {67, "FATT", "AB", 15, 0, 0},
    {64, "VILE", "AB", 10, 0, 0},           {7, "SPID", "AB", 10, 0, 0},
    {16, "CYBR", "AB", 10, 0, 0},           {84, "SSWV", "AB", 10, 0, 0},
    {72, "KEEN", "A", 0, 0, 72},            {88, "BBRN", "A", 0, 0, 0},
    // Weapons and ammunition.
    {2005, "CSAW", "A", 0, 0, 0},           {2001, "SHOT", "A", 0, 0, 0},
    {82, "SGN2", "A", 0, 0, 0},             {2002, "MGUN", "A", 0, 0, 0},
    {2003, "LAUN", "A", 0, 0, 0},           {2004, "PLAS", "A", 0, 0, 0},
    {2006, "BFUG", "A", 0, 0, 0},           {2007, "CLIP", "A", 0, 0, 0},
    {2048, "AMMO", "A", 0, 0, 0},           {2008, "SHEL", "A", 0, 0, 0},
    {2049, "SBOX", "A", 0, 0, 0},           {2010, "ROCK", "A", 0, 0, 0},
    {2046, "BROK", "A", 0, 0, 0},           {2047, "CELL", "A", 0, 0, 0},
    {17, "CELP", "A", 0, 0, 0},             {8, "BPAK", "A", 0, 0, 0},
    // Health, armour, powers and keys.
    {2011, "STIM", "A", 0, 0, 0},           {2012, "MEDI", "A", 0, 0, 0},
    {2014, "BON1", "ABCDCB", 6, 0, 0},      {2015, "BON2", "ABCDCB", 6, 0, 0},
    {2018, "ARM1", "AB", 6, 0, 0},          {2019, "ARM2", "AB", 6, 0, 0},
    {83, "MEGA", "ABCD", 6, BRIGHT, 0},     {2013, "SOUL", "ABCDCB", 6, BRIGHT, 0},
    {2022, "PINV", "ABCD", 6, BRIGHT, 0},   {2023, "PSTR", "A", 0, BRIGHT, 0},
    {2024, "PINS", "ABCD", 6, BRIGHT, 0},   {2025, "SUIT", "A", 0, BRIGHT, 0},
    {2026, "PMAP", "ABCDCB", 6, BRIGHT, 0}, {2045, "PVIS", "AB", 6, BRIGHT, 0},
    {5, "BKEY", "AB", 10, 0, 0},            {6, "YKEY", "AB", 10, 0, 0},
    {13, "RKEY", "AB", 10, 0, 0},           {40, "BSKU", "AB", 10, 0, 0},
    {39, "YSKU", "AB", 10, 0, 0},           {38, "RSKU", "AB", 10, 0, 0},
    // Lamps and fires.
    {2028, "COLU", "A", 0, BRIGHT, 0},      {85, "TLMP", "ABCD", 4, BRIGHT, 0},
    {86, "TLP2", "ABCD", 4, BRIGHT, 0},     {34, "CAND", "A", 0, BRIGHT, 0},
    {35, "CBRA", "A", 0, BRIGHT, 0},        {44, "TBLU", "ABCD", 4, BRIGHT, 0},
    {45, "TGRN", "ABCD", 4, BRIGHT, 0},     {46, "TRED", "ABCD", 4, BRIGHT, 0},
    {55, "SMBT", "ABCD", 4, BRIGHT, 0},     {56, "SMGT", "ABCD", 4, BRIGHT, 0},
    {57, "SMRT", "ABCD", 4, BRIGHT, 0},     {70, "FCAN", "ABC", 4, BRIGHT, 0},
    {41, "CEYE", "ABCB", 6, BRIGHT, 0},     {42, "FSKU", "ABC", 6, BRIGHT, 0},
    // Obstacles.
    {2035, "BAR1", "AB", 6, 0, 0},          {48, "ELEC", "A", 0, 0, 0},
    {30, "COL1", "A", 0, 0, 0},             {31, "COL2", "A", 0, 0, 0},
    {32, "COL3", "A", 0, 0, 0},             {33, "COL4", "A", 0, 0, 0},
    {36, "COL5", "AB", 14, 0, 0},           {37, "COL6", "A", 0, 0, 0},
    {47, "SMIT", "A", 0, 0, 0},             {43, "TRE1", "A", 0, 0, 0},
    {54, "TRE2", "A", 0, 0, 0},             {25, "POL1", "A", 0, 0, 0},
    {26, "POL6", "AB", 7, 0, 0},            {27, "POL4", "A", 0, 0, 0},
    {28, "POL2", "A", 0, 0, 0},             {29, "POL3", "AB", 6, BRIGHT, 0},
    // The dead.
    {10, "PLAY", "W", 0, 0, 0},             {12, "PLAY", "W", 0, 0, 0},
    {15, "PLAY", "N", 0, 0, 0},             {18, "POSS", "L", 0, 0, 0},
    {19, "SPOS", "L", 0, 0, 0},             {20, "TROO", "M", 0, 0, 0},
    {21, "SARG", "N", 0, 0, 0},             {22, "HEAD", "L", 0, 0, 0},
    {23, "", "", 0, 0, 0},                  {24, "POL5", "A", 0, 0, 0},
    {79, "POB1", "A", 0, 0, 0},             {80, "POB2", "A", 0, 0, 0},
    {81, "BRS1", "A", 0, 0, 0},
    // What hangs from the ceiling.
    {49, "GOR1", "ABCB", 10, 0, 68},        {63, "GOR1", "ABCB", 10, 0, 68},
    {50, "GOR2", "A", 0, 0, 84},            {59, "GOR2", "A", 0, 0, 84},
    {51, "GOR3", "A", 0, 0, 84},            {61, "GOR3", "A", 0, 0, 52},
    {52, "GOR4", "A", 0, 0, 68},            {60, "GOR4", "A", 0, 0, 68},
    {53, "GOR5", "A", 0, 0, 52},            {62, "GOR5", "A", 0, 0, 52},
    {73, "HDB1", "A", 0, 0, 88},            {74, "HDB2", "A", 0, 0, 88},
    {75, "HDB3", "A", 0, 0, 64},            {76, "HDB4", "A", 0, 0, 64},
    {77, "HDB5", "A", 0, 0, 64},            {78, "HDB6", "A", 0, 0, 64},
};
// clang-format on

static bool is_in_game(uint16_t flags, const dio_load_options *options) {
    uint32_t skill = options->skill ? options->skill : 3;
    uint16_t wanted = skill > 3 ? ON_HARD : ON_MEDIUM;
    return flags & (skill < 3 ? ON_EASY : wanted) &&
           (options->multiplayer || !(flags & ONLY_MULTIPLAYER));
}

bool thing_dress(dio_doom_thing *thing, const dio_load_options *options) {
    thing->hidden = !is_in_game(thing->flags, options);
    for (const thing_kind *kind = kinds; kind < kinds + COUNT_OF(kinds); kind++) {
        if (kind->type == thing->type) {
            memcpy(thing->sprite, kind->sprite, sizeof thing->sprite);
            memcpy(thing->frames, kind->frames, sizeof thing->frames);
            thing->tics = kind->tics;
            thing->bright = kind->look == BRIGHT;
            thing->spectre = kind->look == SPECTRE;
            thing->hangs = kind->hanging_height > 0;
            thing->lift = (float)-kind->hanging_height;
            return true;
        }
    }
    return false;
}
