// diorama dump: a recording as JSON lines.
#include <errno.h>
#include <string.h>

#include "commands.h"
#include "recordings.h"
#include "text.h"

static bool check(const settings *chosen, dio_error *error) {
    return chosen->input_count == 1 ||
           FAIL(error, "dump takes one recording, and was given %zu", chosen->input_count);
}

static bool print_step(const dio_step *step, dio_error *error) {
    size_t size = 0;
    char *text = dio_step_to_json(step, &size, error);
    bool printed = text && (fwrite(text, 1, size, stdout) == size ||
                            FAIL(error, "standard output: %s", strerror(errno)));
    dio_free(text);
    return printed;
}

static bool run(const settings *chosen, dio_error *error) {
    dio_recording *recording = recordings_open(chosen, chosen->inputs[0], NULL, error);
    bool printed = recording != NULL;
    for (dio_step step = {DIO_STEP_BATCH}; printed && step.kind != DIO_STEP_END;) {
        printed = dio_recording_next(recording, NULL, &step, error) && print_step(&step, error);
        dio_batch_free(step.batch);
    }
    dio_recording_close(recording);
    return printed;
}

const command dump_command = {
    .name = "dump",
    .operands = "FILE.dio",
    .summary = "Prints a recording as JSON lines",
    .details = "As an input to another command, the result draws the same picture.\n",
    .option_groups = OPTIONS_FOLDER,
    .check = check,
    .run = run,
};
