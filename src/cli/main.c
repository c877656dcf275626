// The diorama program.
#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "commands.h"
#include "stage.h"
#include "text.h"

enum {
    EXIT_USAGE = 2
};

static const command *const commands[] = {&render_command, &view_command, &serve_command,
                                          &bench_command,  &info_command, &host_command,
                                          &replay_command, &dump_command, &manual_command};

const command *command_at(size_t index) {
    return index < COUNT_OF(commands) ? commands[index] : NULL;
}

static void print_overview(FILE *stream) {
    fputs("Usage: diorama COMMAND [INPUT...] [OPTION...]\n\nCommands:\n", stream);
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        fprintf(stream, "  %-10s%s\n", commands[i]->name, commands[i]->summary);
    }
    fputs("\nTry `diorama render -o showcase.png`, `diorama COMMAND --help` or "
          "`diorama --version`.\n",
          stream);
}

static void print_help(const command *wanted) {
    printf("Usage: diorama %s %s [OPTION...]\n\n%s.\n%s", wanted->name, wanted->operands,
           wanted->summary, wanted->details);
    options_print_help(wanted->option_groups | OPTIONS_GENERAL);
}

static const command *find_command(const char *name) {
    suggestion best = suggestion_for(name, strlen(name));
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        if (strcmp(commands[i]->name, name) == 0) {
            return commands[i];
        }
        suggestion_offer(&best, commands[i]->name, strlen(commands[i]->name));
    }
    dio_error error;
    describe_failure(&error, "there is no command '%s'%s", name, best.hint);
    report(error.message);
    fputs("See `diorama --help`.\n", stderr);
    return NULL;
}

static int run_command(const command *wanted, char **arguments) {
    settings chosen;
    dio_error error;
    bool parsed =
        options_parse(wanted->option_groups | OPTIONS_GENERAL, arguments, &chosen, &error);
    if (parsed && chosen.help.given) {
        print_help(wanted);
        return EXIT_SUCCESS;
    }
    if (!parsed || !wanted->check(&chosen, &error)) {
        report(error.message);
        fprintf(stderr, "See `diorama %s --help`.\n", wanted->name);
        return EXIT_USAGE;
    }
    size_lavapipe(chosen_threads(&chosen), false);
    if (!wanted->run(&chosen, &error)) {
        report(error.message);
        return EXIT_FAILURE;
    }
    return EXIT_SUCCESS;
}

static int dispatch(char **arguments) {
    const char *first = arguments[0];
    if (strcmp(first, "--version") == 0) {
        printf("diorama %s\n", dio_version());
        return EXIT_SUCCESS;
    }
    bool help = !strcmp(first, "--help") || !strcmp(first, "-h") || !strcmp(first, "help");
    if (help && !arguments[1]) {
        print_overview(stdout);
        return EXIT_SUCCESS;
    }
    const command *wanted = find_command(arguments[help]);
    if (!wanted) {
        return EXIT_USAGE;
    }
    if (help) {
        print_help(wanted);
        return EXIT_SUCCESS;
    }
    return run_command(wanted, arguments + 1);
}

int main(int count, char **arguments) {
    setvbuf(stderr, NULL, _IOLBF, 0); // So that a message is one write.
    if (count < 2) {
        print_overview(stderr);
        return EXIT_USAGE;
    }
    int status = dispatch(arguments + 1);
    if ((fflush(stdout) != 0 || ferror(stdout)) && status == EXIT_SUCCESS) {
        fprintf(stderr, "diorama: standard output: %s\n", strerror(errno));
        return EXIT_FAILURE;
    }
    return status;
}
