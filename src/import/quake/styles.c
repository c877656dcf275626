#include "import/quake/styles.h"

enum {
    FIRST_SWITCHED_STYLE = 32,
    STARTS_OFF = 1, // A spawn flag.
};

// A light that can be switched has a style of its own.
uint64_t styles_find_dark(const dio_entity *entities, uint32_t count) {
    uint64_t dark = 0;
    for (const dio_entity *entity = entities; entity < entities + count; entity++) {
        float style = entity_number(entity, "style", 0);
        if (starts_with(entity->class_name, "light") && style >= FIRST_SWITCHED_STYLE &&
            style < STYLE_COUNT && entity_has_flag(entity, STARTS_OFF)) {
            dark |= UINT64_C(1) << (int)style;
        }
    }
    return dark;
}

// What each style looks like is up to the game, so these only follow the names that map editors
// give them.
dio_styles styles_add(importer *job, uint64_t starts_dark) {
    static const char *const patterns[] = {
        "",
        "mnmmlmommnmlmmponmmlmnm",                  // Flicker.
        "acegikmoqsuwyzzyxwvutsrqponmlkjihgfedcba", // Slow, strong pulse.
        "mmmmlhcaammmmmkdacgkmmmcaaammm",           // Candle.
        "ma",                                       // Fast strobe.
        "klmnopqrstuvwxyzyxwvutsrqponmlkj",         // Gentle pulse.
        "mnopnmoqnmlmnpomn",                        // Another flicker.
        "mmmbaadgmmmmmaacmmmmlfaamm",               // Another candle.
        "mmmaabmmmmaaadhkmmmaaammmmlgbaammm",       // A third.
        "aaaaaaaazzzzzzzz",                         // Slow strobe.
        "mmmamaammmmmammamaaammmma",                // Fluorescent flicker.
        "cdefghijklmnopqrrqponmlkjihgfedc",         // Slow pulse that never goes dark.
    };
    dio_light_style styles[STYLE_COUNT];
    for (size_t i = 0; i < STYLE_COUNT; i++) {
        styles[i] = light_style_defaults;
        styles[i].pattern = i < COUNT_OF(patterns) ? patterns[i] : "";
        styles[i].pattern = starts_dark >> i & 1 ? "a" : styles[i].pattern;
    }
    return (dio_styles){
        importer_add_resource(job, OP_SET_STYLES, &(dio_styles_data){STYLE_COUNT, styles})};
}
