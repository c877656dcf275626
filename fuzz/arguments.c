// The program's own readers, whose headers cannot be included beside the library's.
#include "../src/cli/options.h"
#include "../src/cli/paths.h"
#include "../src/cli/text.h"
#include "targets.h"

void try_arguments(char **words) {
    dio_error error = {0};
    settings chosen;
    if (!options_parse(~(unsigned)OPTIONS_BENCH, words, &chosen, &error)) {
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
