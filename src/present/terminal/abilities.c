#include "present/terminal/abilities.h"

#include <stdlib.h>
#include <string.h>

#include "base/limits.h"
#include "base/vector.h"
#include "present/terminal/kitty.h"

enum {
    SIXEL_BAND = 6,       // Sixel pictures come in bands of this many rows.
    BLOCK_CELL_WIDTH = 4, // The pixels that are drawn for each block character.
};

abilities abilities_assumed(void) {
    const char *tmux = getenv("TMUX");
    const char *colors = getenv("COLORTERM");
    bool in_tmux = tmux && *tmux;
    bool says_so = colors && (strcmp(colors, "truecolor") == 0 || strcmp(colors, "24bit") == 0);
    // tmux itself turns colours into ones that the outer terminal has.
    return (abilities){.in_tmux = in_tmux, .true_color = in_tmux || says_so};
}

void abilities_ask(FILE *output) {
    fputs("\033[>0q"                             // Its name.
          "\033[?2;4;0S"                         // The largest sixel picture.
          "\033[48;2;1;2;3m\033P$qm\033\\\033[m" // Whether it keeps a 24-bit colour.
          "\033[?u"                              // kitty's keyboard protocol.
          "\033[?1016$p" ASK_SIZES ASK_IF_DONE,  // Mouse reports in pixels.
          output);
}

static void learn_from_string(abilities *known, const sequence *read) {
    const char *text = read->text;
    kitty_medium medium;
    if (read->prefix == '_' && kitty_read_answer(text, &medium)) {
        known->kitty = true;
        known->medium = MAX(known->medium, medium);
    } else if (read->prefix == 'P' && strncmp(text, ">|", 2) == 0) {
        known->iterm = strstr(text, "iTerm2") || strstr(text, "WezTerm") || strstr(text, "mintty");
    } else if (read->prefix == 'P' && (strstr(text, ":1:2:3") || strstr(text, ";1;2;3"))) {
        known->true_color = true;
    }
}

static answer learn_from_private(abilities *known, const sequence *read) {
    uint32_t first = read->numbers[0][0];
    uint32_t second = read->numbers[1][0];
    if (read->final == 'c') {
        for (uint32_t i = 1; i < read->count; i++) {
            known->sixel = known->sixel || read->numbers[i][0] == 4;
        }
        return ANSWER_IDENTITY;
    }
    if (read->final == 'u') {
        known->key_releases = first & 2;
    } else if (read->final == 'y' && first == 1016) {
        known->pixel_mouse = second == 1 || second == 2;
    } else if (read->final == 'S' && first == 2 && second == 0) {
        known->sixel_limit[0] = read->numbers[2][0];
        known->sixel_limit[1] = read->numbers[3][0];
    }
    return ANSWER_ABILITY;
}

answer abilities_learn(abilities *known, const sequence *read) {
    uint32_t first = read->numbers[0][0];
    if (read->kind == SEQUENCE_STRING) {
        learn_from_string(known, read);
        return ANSWER_ABILITY;
    }
    if (read->kind != SEQUENCE_CONTROL) {
        return ANSWER_NONE;
    }
    if (read->prefix == '?') {
        return learn_from_private(known, read);
    }
    if (read->final == 'n' && first == 0) {
        known->acknowledges = true;
        return ANSWER_DONE;
    }
    if (read->final == 't' && (first == 4 || first == 6)) {
        uint32_t *size = first == 4 ? known->window : known->cell;
        size[0] = read->numbers[2][0];
        size[1] = read->numbers[1][0];
        return ANSWER_ABILITY;
    }
    return ANSWER_NONE;
}

static dio_terminal_protocol best_protocol(const abilities *known) {
    if (known->kitty || known->iterm) {
        return known->kitty ? DIO_TERMINAL_KITTY : DIO_TERMINAL_ITERM;
    }
    return known->sixel ? DIO_TERMINAL_SIXEL : DIO_TERMINAL_BLOCKS;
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

layout abilities_lay_out(const abilities *known, dio_terminal_protocol wanted,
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
