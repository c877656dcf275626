#include "present/terminal/layout.h"

#include "base/limits.h"
#include "base/vector.h"
#include "present/terminal/kitty.h"

enum {
    SIXEL_BAND = 6,       // Sixel pictures come in bands of this many rows.
    SIXEL_COLORS = 256,   // With fewer, later colours overwrite earlier ones.
    BLOCK_CELL_WIDTH = 4, // The pixels that are drawn for each block character.
};

static dio_terminal_protocol best_protocol(const abilities *known) {
    if (known->kitty || known->iterm) {
        return known->kitty ? DIO_TERMINAL_KITTY : DIO_TERMINAL_ITERM;
    }
    bool has_colors = known->sixel_colors == 0 || known->sixel_colors >= SIXEL_COLORS;
    return known->sixel && has_colors ? DIO_TERMINAL_SIXEL : DIO_TERMINAL_BLOCKS;
}

// SSH, and many terminals, leave the pixels of the kernel's size at zero.
static void find_cell(const abilities *known, const struct winsize *size, uint32_t columns,
                      uint32_t rows, layout *place) {
    const uint32_t candidates[][2] = {
        {size->ws_xpixel / columns, size->ws_ypixel / rows},
        {known->cell[0], known->cell[1]},
        {known->window[0] / columns, known->window[1] / rows},
        {8, 16},
    };
    size_t best = 0;
    while (candidates[best][0] == 0 || candidates[best][1] == 0) {
        best++;
    }
    place->cell[0] = MIN(candidates[best][0], 256U);
    place->cell[1] = MIN(candidates[best][1], 256U);
    place->cell_is_known = best < 3;
}

static void find_sizes(layout *place, const uint32_t most[2]) {
    const uint32_t cells[2] = {place->columns, place->rows};
    for (int axis = 0; axis < 2; axis++) {
        uint32_t *shown = &place->shown[axis];
        *shown = cells[axis] * place->cell[axis];
        uint32_t size = *shown;
        if (place->protocol == DIO_TERMINAL_SIXEL) {
            size = MIN(size, most[axis] ? MIN(most[axis], LIMIT_PICTURE_SIDE) : LIMIT_PICTURE_SIDE);
            size -= axis == 1 ? size % SIXEL_BAND : 0;
            *shown = size;
        } else if (place->protocol == DIO_TERMINAL_BLOCKS) {
            size = size * BLOCK_CELL_WIDTH / place->cell[0];
        }
        place->size[axis] = MIN(size, (uint32_t)LIMIT_PICTURE_SIDE);
    }
}

layout layout_for(const abilities *known, dio_terminal_protocol wanted,
                  const struct winsize *size) {
    uint32_t columns = size->ws_col ? size->ws_col : 80;
    uint32_t rows = size->ws_row ? size->ws_row : 24;
    layout place = {
        .protocol = wanted == DIO_TERMINAL_AUTO ? best_protocol(known) : wanted,
        .medium = known->medium,
        .in_tmux = known->in_tmux,
        .true_color = known->true_color,
        .columns = MIN(columns, (uint32_t)LIMIT_TERMINAL_CELLS),
        .rows = MIN(rows - 1, (uint32_t)LIMIT_TERMINAL_CELLS),
    };
    if (place.in_tmux && place.protocol == DIO_TERMINAL_KITTY) {
        place.rows = MIN(place.rows, (uint32_t)KITTY_MARKS);
    }
    find_cell(known, size, columns, rows, &place);
    find_sizes(&place, known->sixel_limit);
    return place;
}

void layout_fit(layout *place, uint32_t width, uint32_t height) {
    double scale = fmin(1, fmin((double)place->shown[0] / width, (double)place->shown[1] / height));
    uint32_t fitted[2] = {(uint32_t)ceil(scale * width), (uint32_t)ceil(scale * height)};
    place->columns = (uint32_t)fmax(1, round((double)fitted[0] / place->cell[0]));
    place->rows = (uint32_t)fmax(1, round((double)fitted[1] / place->cell[1]));
    find_sizes(place, (uint32_t[2]){fitted[0], MAX(fitted[1], (uint32_t)SIXEL_BAND)});
}
