// `diorama manual`: the man page and the shells' completions, from the tables behind the help.
#include <string.h>

#include "commands.h"
#include "manual/manual.h"
#include "text.h"

typedef struct manual_format {
    const char *name;
    void (*print)(void);
} manual_format;

static const manual_format formats[] = {{"man", print_man_page},
                                        {"bash", print_bash_completion},
                                        {"zsh", print_zsh_completion},
                                        {"fish", print_fish_completion}};

static const manual_format *find_format(const settings *chosen) {
    for (size_t i = 0; chosen->input_count == 1 && i < COUNT_OF(formats); i++) {
        if (strcmp(formats[i].name, chosen->inputs[0]) == 0) {
            return &formats[i];
        }
    }
    return NULL;
}

static bool check(const settings *chosen, dio_error *error) {
    return find_format(chosen) || FAIL(error, "manual takes one of %s", manual_command.operands);
}

static bool run(const settings *chosen, dio_error *error) {
    (void)error;
    find_format(chosen)->print();
    return true;
}

const command manual_command = {
    .name = "manual",
    .operands = "man|bash|zsh|fish",
    .summary = "Prints the man page, or a shell's completions",
    .details = "An installed diorama has them in place already.\n\n"
               "  diorama manual man | man -l -\n"
               "  source <(diorama manual bash)\n",
    .check = check,
    .run = run,
};
