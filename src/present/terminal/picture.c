#include "present/terminal/picture.h"

#include <stdlib.h>

#include "base/base64.h"
#include "present/terminal/cells.h"
#include "present/terminal/tmux.h"

// chafa would send this as uncompressed TIFF, which is several times the bytes of a PNG.
static bool show_in_iterm(const layout *place, const dio_image *picture, FILE *output,
                          dio_error *error) {
    size_t size = 0;
    void *png = dio_image_encode(picture, ".png", &size, error);
    if (!png) {
        return false;
    }
    string_begin(output, ']', place->in_tmux);
    fprintf(output, "1337;File=inline=1;size=%zu;width=%u;height=%u;preserveAspectRatio=0:", size,
            place->columns, place->rows);
    base64_write(output, png, size);
    string_end(output, place->in_tmux);
    free(png);
    return true;
}

bool picture_check(const layout *place, dio_error *error) {
    return place->protocol == DIO_TERMINAL_KITTY || place->protocol == DIO_TERMINAL_ITERM ||
           cells_check(error);
}

bool picture_show(kitty *images, const layout *place, const dio_image *picture, FILE *output,
                  dio_error *error) {
    if (place->size[0] == 0 || place->size[1] == 0) {
        return true;
    }
    switch (place->protocol) {
    case DIO_TERMINAL_KITTY:
        return kitty_show(images, place, picture, output, error);
    case DIO_TERMINAL_ITERM:
        return show_in_iterm(place, picture, output, error);
    default:
        return cells_show(place, picture, output, error);
    }
}

void picture_ask(const kitty *images, const abilities *assumed, dio_terminal_protocol wanted,
                 FILE *output) {
    // Around tmux, a terminal's yes would not say that it has the placeholders that are needed.
    if (wanted == DIO_TERMINAL_KITTY || (wanted == DIO_TERMINAL_AUTO && !assumed->in_tmux)) {
        kitty_ask(images, assumed->in_tmux, output);
    }
    abilities_ask(output);
    fputs(ASK_IDENTITY, output);
}
