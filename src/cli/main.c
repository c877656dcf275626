// The diorama program.
#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "arguments.h"
#include "manual/manual.h"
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

static const command *find_command(const char *name) {
    suggestion best = suggestion_for(span_of(name));
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        if (strcmp(commands[i]->name, name) == 0) {
            return commands[i];
        }
        suggestion_offer(&best, span_of(commands[i]->name));
    }
    suggestion_offer(&best, span_of("help"));
    suggestion_offer(&best, span_of("--version"));
    dio_error error;
    if (*best.hint || (name[0] != '-' && !strpbrk(name, "./"))) {
        describe_failure(&error, "there is no command '%s'%s", name, best.hint);
    } else {
        describe_failure(&error, "a command comes first, as in `diorama %s %s`",
                         name[0] == '-' ? "render" : "view", name);
    }
    report(error.message);
    fputs("See `diorama --help`.\n", stderr);
    return NULL;
}

static int run_command(const command *wanted, char **arguments) {
    settings chosen;
    dio_error error;
    bool parsed = arguments_parse(wanted, arguments, &chosen, &error);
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
