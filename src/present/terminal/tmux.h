// tmux keeps sequences that it does not know from the terminal around it, unless they are wrapped.
#pragma once

#include <stdbool.h>
#include <stdio.h>

// These enclose a string such as ESC _ ... ESC \, whose contents hold no escape.

static inline void string_begin(FILE *output, char letter, bool in_tmux) {
    fprintf(output, in_tmux ? "\033Ptmux;\033\033%c" : "\033%c", letter);
}

static inline void string_end(FILE *output, bool in_tmux) {
    fputs(in_tmux ? "\033\033\\\033\\" : "\033\\", output);
}
