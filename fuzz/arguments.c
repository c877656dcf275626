// The program's own readers, whose headers cannot be included beside the library's.
#include "../src/cli/arguments.h"
#include "../src/cli/paths.h"
#include "../src/cli/text.h"
#include "targets.h"

// In place of the program's commands: one with nearly every option, and one with the rest.
const command *command_at(size_t index) {
    static const command commands[] = {{"most", .option_groups = ~(unsigned)OPTIONS_BENCH},
                                       {"bench", .option_groups = OPTIONS_BENCH}};
    return index < COUNT_OF(commands) ? &commands[index] : NULL;
}

void try_arguments(char **words) {
    dio_error error = {0};
    settings chosen;
    if (!arguments_parse(command_at(0), words, &chosen, &error)) {
        make_printable(error.message);
        return;
    }
    char path[PATH_MAX];
    for (size_t i = 0; i < chosen.input_count; i++) {
        path_from_paste(chosen.inputs[i], path);
        path_is_one_of(chosen.inputs[i], ".npy .exr");
        if (chosen.output.text) {
            path_expand(chosen.output.text, chosen.inputs[i], (long)i - 1, path, &error);
        }
        make_printable(path);
    }
}
