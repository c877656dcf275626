#include "present/terminal/abilities.h"

#include <stdlib.h>
#include <string.h>

#include "base/vector.h"
#include "present/terminal/kitty.h"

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
          "\033[?1;1;0S"                         // How many colours a sixel picture may have.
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
        // A key that types goes up only if both releases and all keys are reported.
        known->key_releases = first & 2 && first & 8;
    } else if (read->final == 'y' && first == 1016) {
        known->pixel_mouse = second == 1 || second == 2;
    } else if (read->final == 'S' && first == 1 && second == 0) {
        known->sixel_colors = read->numbers[2][0];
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
