// Completions for bash, zsh and fish.
#include <ctype.h>
#include <stdio.h>
#include <string.h>

#include "commands.h"
#include "manual.h"

// In a placeholder, capitals stand for what the user chooses, and the rest is typed as it is.
static bool takes_path(const char *placeholder) {
    return strstr(placeholder, "FILE") || strstr(placeholder, "FOLDER") ||
           strstr(placeholder, "INPUT") || strstr(placeholder, "OUT");
}

// The words of a placeholder that are typed as they are, each followed by a space.
static void print_choices(const char *placeholder) {
    for (size_t i = 0; i < choice_count(placeholder); i++) {
        span word = choice_at(placeholder, i);
        if (islower((unsigned char)*word.text)) {
            printf("%.*s ", word.length, word.text);
        }
    }
}

// Text for the inside of single quotes, with a backslash before each of the `special` characters.
static void print_quoted(const char *text, const char *special) {
    for (; *text; text++) {
        if (*text == '\'') {
            fputs("'\\''", stdout);
        } else {
            printf(strchr(special, *text) ? "\\%c" : "%c", *text);
        }
    }
}

static void print_bash_offer(const char *placeholder) {
    fputs("words='", stdout);
    print_choices(placeholder);
    printf("'%s ;;\n", takes_path(placeholder) ? " paths=1" : "");
}

static void print_bash_command(const command *owner) {
    const option *entry = NULL;
    for (size_t i = 0; (entry = command_option(owner, i)); i++) {
        if (entry->form.placeholder) {
            printf("    '%s %s%s'*", owner->name, entry->name, entry->may_be_bare ? "= " : " ");
            printf("|'%s %s= '*", owner->name, entry->name);
            if (entry->alias) {
                printf("|'%s %s '*", owner->name, entry->alias);
            }
            fputs(") ", stdout);
            print_bash_offer(entry->form.placeholder);
        }
    }
    printf("    '%s '*' -'*) words='", owner->name);
    for (size_t i = 0; (entry = command_option(owner, i)); i++) {
        printf("%s ", entry->name);
    }
    printf("' ;;\n    '%s '*) ", owner->name);
    print_bash_offer(owner->operands);
}

void print_bash_completion(void) {
    // bash makes a word of the equals sign in --name=value.
    puts("_diorama() {\n"
         "    local command=${COMP_WORDS[1]} word=${COMP_WORDS[COMP_CWORD]} words= paths=\n"
         "    local before=${COMP_WORDS[COMP_CWORD-1]}\n"
         "    [[ $before != = ]] || before=${COMP_WORDS[COMP_CWORD-2]}=\n"
         "    [[ $word != = ]] || before+== word=\n"
         "    ((COMP_CWORD > 1)) || command=help\n"
         "    case \"$command $before $word\" in");
    for (size_t i = 0; command_at(i); i++) {
        print_bash_command(command_at(i));
    }
    fputs("    'help '*) words='", stdout);
    for (size_t i = 0; command_at(i); i++) {
        printf("%s ", command_at(i)->name);
    }
    puts("--help --version' ;;\n"
         "    esac\n"
         "    mapfile -t COMPREPLY < <(compgen -W \"$words\" ${paths:+-f} -- \"$word\")\n"
         "}\n"
         "complete -o filenames -F _diorama diorama");
}

static void print_zsh_offer(const char *placeholder) {
    putchar(':');
    print_quoted(placeholder, ":");
    fputs(":_alternative \"words:word:(", stdout);
    print_choices(placeholder);
    printf(")\"%s", takes_path(placeholder) ? " files:file:_files" : "");
}

static void print_zsh_option(const option *entry, const char *name) {
    const char *joint = entry->form.placeholder && name == entry->name ? "=" : "";
    printf(" \\\n        '%s%s[", name, entry->may_be_bare ? "=-" : joint);
    print_quoted(entry->help, "[]\\");
    putchar(']');
    if (entry->form.placeholder) {
        fputs(entry->may_be_bare ? ":" : "", stdout);
        print_zsh_offer(entry->form.placeholder);
    }
    putchar('\'');
}

void print_zsh_completion(void) {
    puts("#compdef diorama\n\nif ((CURRENT == 2)); then\n    local -a names=(");
    for (size_t i = 0; command_at(i); i++) {
        printf("        '%s:", command_at(i)->name);
        print_quoted(command_at(i)->summary, "");
        puts("'");
    }
    puts("    )\n    _describe command names\n    return\nfi\n\n"
         "shift words\n((CURRENT--))\ncase $words[1] in");
    for (size_t i = 0; command_at(i); i++) {
        const command *owner = command_at(i);
        printf("%s)\n    _arguments -S '*", owner->name);
        print_zsh_offer(owner->operands);
        putchar('\'');
        const option *entry = NULL;
        for (size_t j = 0; (entry = command_option(owner, j)); j++) {
            print_zsh_option(entry, entry->name);
            if (entry->alias) {
                print_zsh_option(entry, entry->alias);
            }
        }
        puts("\n    ;;");
    }
    puts("esac");
}

static void print_fish_offer(const char *placeholder) {
    printf(" %s -a '", takes_path(placeholder) ? "-F" : "-f");
    print_choices(placeholder);
    putchar('\'');
}

static void print_fish_description(const char *text) {
    fputs(" -d '", stdout);
    print_quoted(text, "\\");
    puts("'");
}

static void print_fish_option(const option *entry) {
    printf(" -l %s", entry->name + 2);
    if (entry->alias) {
        printf(" -s %s", entry->alias + 1);
    }
    if (entry->form.placeholder) {
        fputs(entry->may_be_bare ? "" : " -r", stdout);
        print_fish_offer(entry->form.placeholder);
    }
    print_fish_description(entry->help);
}

void print_fish_completion(void) {
    const char *within = "complete -c diorama -n '__fish_seen_subcommand_from";
    for (size_t i = 0; command_at(i); i++) {
        const command *owner = command_at(i);
        printf("complete -c diorama -n __fish_use_subcommand -f -a %s", owner->name);
        print_fish_description(owner->summary);
        printf("%s %s'", within, owner->name);
        print_fish_offer(owner->operands);
        putchar('\n');
        const option *entry = NULL;
        for (size_t j = 0; (entry = command_option(owner, j)); j++) {
            printf("%s %s'", within, owner->name);
            print_fish_option(entry);
        }
    }
}
