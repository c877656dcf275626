// diorama(1), in roff.
#include <stdio.h>
#include <string.h>

#include "commands.h"
#include "manual.h"

static void print_escaped(const char *text, size_t length) {
    for (size_t i = 0; i < length; i++) {
        switch (text[i]) {
        case '\\':
            fputs("\\e", stdout);
            break;
        case '-':
            fputs("\\-", stdout);
            break;
        case '\'':
            fputs("\\(aq", stdout);
            break;
        case '`':
            fputs("\\(ga", stdout);
            break;
        case '|': // A long list of choices may be broken here.
        case ',':
            printf("%c\\:", text[i]);
            break;
        default:
            putchar(text[i]);
        }
    }
}

// `font` is R, B or I. It also keeps a line that starts with a dot from being a request.
static void print_in(char font, const char *text) {
    printf("\\&\\f%c", font);
    print_escaped(text, strlen(text));
    fputs("\\fR", stdout);
}

// An indented line is an example.
static void print_details(const char *text) {
    while (*text) {
        size_t length = strcspn(text, "\n");
        bool example = *text == ' ';
        printf("%s%s", example ? ".EX\n" : "", length ? "\\&" : ".PP");
        print_escaped(text, length);
        puts(example ? "\n.EE" : "");
        text += length + (text[length] != 0);
    }
}

static void print_command(const command *described) {
    printf(".SS diorama %s ", described->name);
    print_in('I', described->operands);
    putchar('\n');
    print_in('R', described->summary);
    puts(".");
    print_details(described->details);

    const char *before = ".PP\nIt takes the options under: ";
    const char *title = NULL;
    for (size_t i = 0; options_at(described->option_groups, i, &title); i++) {
        if (title) {
            printf("%s%s", before, title);
            before = ", ";
        }
    }
    if (described->option_groups) {
        puts(".");
    }
}

static void print_option(const option *entry) {
    puts(".TP");
    if (entry->alias) {
        print_in('B', entry->alias);
        fputs(", ", stdout);
    }
    print_in('B', entry->name);
    if (entry->form.placeholder) {
        fputs(entry->may_be_bare ? "[=" : " ", stdout);
        print_in('I', entry->form.placeholder);
        fputs(entry->may_be_bare ? "]" : "", stdout);
    }
    putchar('\n');
    print_in('R', entry->help);
    if (entry->fallback) {
        fputs(" (default: ", stdout);
        print_in('B', entry->fallback);
        putchar(')');
    }
    putchar('\n');
}

void print_man_page(void) {
    printf(".TH DIORAMA 1 \"\" \"diorama %s\" \"User Commands\"\n", dio_version());
    puts(".nh\n.ad l\n"
         ".SH NAME\ndiorama \\- draw 3D scenes, with or without a graphics card\n"
         ".SH SYNOPSIS\n.B diorama\n.I COMMAND\n.RI [ INPUT ...]\n.RI [ OPTION ...]\n"
         ".br\n.B diorama\n.BR \\-\\-help \" | \" \\-\\-version\n"
         ".SH COMMANDS");
    for (size_t i = 0; command_at(i); i++) {
        print_command(command_at(i));
    }
    puts(".SH OPTIONS");
    const char *title = NULL;
    const option *entry = NULL;
    for (size_t i = 0; (entry = options_at(~0U, i, &title)); i++) {
        if (title) {
            printf(".SS %s\n", title);
        }
        print_option(entry);
    }
    puts(".SH EXIT STATUS\n0 on success, 1 if the work failed, and 2 for wrong usage.\n"
         ".SH ENVIRONMENT\n"
         ".TP\n.BR DISPLAY \", \" WAYLAND_DISPLAY\nWhere a window opens.\n"
         ".TP\n.B DIORAMA_RASTER\nhardware or host: what \\-\\-raster auto chooses.\n"
         ".TP\n.B VK_DRIVER_FILES\nThe only Vulkan drivers to use.\n"
         ".SH FILES\n.TP\n.I $XDG_CACHE_HOME/diorama\n"
         "Shaders compiled for a graphics card. It is always safe to delete.\n"
         ".SH SEE ALSO\nThe full manual is in\n.IR share/doc/diorama ,\nunder the prefix that "
         "diorama is installed in.");
}
