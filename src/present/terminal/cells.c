#include "present/terminal/cells.h"

#include "base/error.h"

#define PURPOSE "showing sixels or block characters"

#ifdef CHAFA_SONAME

#include <chafa.h>

#include "base/os/library.h"

#undef g_string_free

#define CHAFA_FUNCTIONS(X)                                                                         \
    X(chafa_canvas_config_new)                                                                     \
    X(chafa_canvas_config_unref)                                                                   \
    X(chafa_canvas_config_set_geometry)                                                            \
    X(chafa_canvas_config_set_cell_geometry)                                                       \
    X(chafa_canvas_config_set_pixel_mode)                                                          \
    X(chafa_canvas_config_set_canvas_mode)                                                         \
    X(chafa_canvas_config_set_symbol_map)                                                          \
    X(chafa_canvas_config_set_optimizations)                                                       \
    X(chafa_canvas_config_set_transparency_threshold)                                              \
    X(chafa_symbol_map_new)                                                                        \
    X(chafa_symbol_map_unref)                                                                      \
    X(chafa_symbol_map_add_by_tags)                                                                \
    X(chafa_canvas_new)                                                                            \
    X(chafa_canvas_unref)                                                                          \
    X(chafa_canvas_draw_all_pixels)                                                                \
    X(chafa_canvas_print)                                                                          \
    X(g_string_free)
LIBRARY_DEFINE(chafa, CHAFA_FUNCTIONS)

bool cells_check(dio_error *error) {
    return library_load(&chafa_library, CHAFA_SONAME, PURPOSE, error);
}

// The picture is one cell, so that its size need not be a whole number of real ones.
static void choose_sixels(ChafaCanvasConfig *config, const layout *place) {
    chafa.chafa_canvas_config_set_pixel_mode(config, CHAFA_PIXEL_MODE_SIXELS);
    // The last frame would show through transparent ones.
    chafa.chafa_canvas_config_set_transparency_threshold(config, 1);
    chafa.chafa_canvas_config_set_geometry(config, 1, 1);
    chafa.chafa_canvas_config_set_cell_geometry(config, (int)place->size[0], (int)place->size[1]);
}

// Halves, quarters and eighths, which nearly every font has.
static void choose_blocks(ChafaCanvasConfig *config, const layout *place) {
    ChafaSymbolMap *symbols = chafa.chafa_symbol_map_new();
    chafa.chafa_symbol_map_add_by_tags(symbols, CHAFA_SYMBOL_TAG_BLOCK | CHAFA_SYMBOL_TAG_SPACE);
    chafa.chafa_canvas_config_set_symbol_map(config, symbols);
    chafa.chafa_symbol_map_unref(symbols);
    chafa.chafa_canvas_config_set_geometry(config, (int)place->columns, (int)place->rows);
    chafa.chafa_canvas_config_set_canvas_mode(
        config, place->true_color ? CHAFA_CANVAS_MODE_TRUECOLOR : CHAFA_CANVAS_MODE_INDEXED_240);
    chafa.chafa_canvas_config_set_optimizations(config, CHAFA_OPTIMIZATION_REUSE_ATTRIBUTES);
}

bool cells_show(const layout *place, const dio_image *picture, FILE *output, dio_error *error) {
    if (!cells_check(error)) {
        return false;
    }
    ChafaCanvasConfig *config = chafa.chafa_canvas_config_new();
    (place->protocol == DIO_TERMINAL_SIXEL ? choose_sixels : choose_blocks)(config, place);
    ChafaCanvas *canvas = chafa.chafa_canvas_new(config);
    chafa.chafa_canvas_draw_all_pixels(canvas, CHAFA_PIXEL_RGBA8_UNASSOCIATED, picture->pixels,
                                       (int)picture->width, (int)picture->height,
                                       4 * (int)picture->width);
    GString *text = chafa.chafa_canvas_print(canvas, NULL);
    fwrite(text->str, 1, text->len, output);
    chafa.g_string_free(text, true);
    chafa.chafa_canvas_unref(canvas);
    chafa.chafa_canvas_config_unref(config);
    return true;
}

#else

bool cells_check(dio_error *error) {
    return FAIL(error, DIO_UNSUPPORTED, PURPOSE " needs chafa, which this build was made without");
}

bool cells_show(const layout *place, const dio_image *picture, FILE *output, dio_error *error) {
    (void)place;
    (void)picture;
    (void)output;
    return cells_check(error);
}

#endif
