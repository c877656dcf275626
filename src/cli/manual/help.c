// What --help prints.
#include <string.h>

#include "manual.h"

enum {
    HELP_COLUMN = 22,
    LIST_INDENT = 6,
    LINE_WIDTH = 80,
};

void print_overview(FILE *stream) {
    fputs("Usage: diorama COMMAND [INPUT...] [OPTION...]\n\nCommands:\n", stream);
    for (size_t i = 0; command_at(i); i++) {
        fprintf(stream, "  %-10s%s\n", command_at(i)->name, command_at(i)->summary);
    }
    fputs("\nTry `diorama render -o showcase.png`, `diorama COMMAND --help` or\n"
          "`diorama --version`.\n",
          stream);
}

// Goes on from a column, and gives the one that it ends at. A line may break at a space, or after
// one of the `breaks`.
static int print_wrapped(const char *text, const char *breaks, int column, int indent) {
    while (*text) {
        int gap = *text == ' ';
        int length = (int)strcspn(text + gap, breaks);
        length += text[gap + length] != 0 && text[gap + length] != ' ';
        if (column + gap + length > LINE_WIDTH) {
            column = printf("\n%*s", indent, "") - 1;
            text += gap;
            gap = 0;
        }
        column += printf("%.*s", gap + length, text);
        text += gap + length;
    }
    return column;
}

static void print_option(const option *entry) {
    int column =
        printf("  %s%s%s", entry->alias ? entry->alias : "", entry->alias ? ", " : "", entry->name);
    if (entry->form.placeholder) {
        column += printf("%s", entry->may_be_bare ? "[=" : " ");
        column = print_wrapped(entry->form.placeholder, "|,", column, LIST_INDENT);
        column += printf("%s", entry->may_be_bare ? "]" : "");
    }
    if (column >= HELP_COLUMN - 1) {
        putchar('\n');
        column = 0;
    }
    printf("%*s", HELP_COLUMN - column, "");
    column = print_wrapped(entry->help, " ", HELP_COLUMN, HELP_COLUMN);
    if (entry->fallback) {
        char note[64];
        snprintf(note, sizeof note, " (default: %s)", entry->fallback);
        print_wrapped(note, "", column, HELP_COLUMN);
    }
    putchar('\n');
}

void print_help(const command *wanted) {
    printf("Usage: diorama %s %s [OPTION...]\n\n%s.\n%s", wanted->name, wanted->operands,
           wanted->summary, wanted->details);
    const char *title = NULL;
    const option *entry = NULL;
    for (size_t i = 0; (entry = options_at(wanted->option_groups | OPTIONS_GENERAL, i, &title));
         i++) {
        if (title) {
            printf("\n%s:\n", title);
        }
        print_option(entry);
    }
}
