// Reads steps from JSON lines. An operation is a batch by itself, unless it stands between a
// "begin" and an "end".
#pragma once

#include "base/array.h"
#include "diorama/recording.h"
#include "stream/jsonl.h"

// It starts zeroed but for `file`.
typedef struct script {
    FILE *file;
    ARRAY(char) text;
    jsonl_line line;   // The last that was read.
    size_t number;     // That line's.
    size_t first;      // The number of the first line of the last step.
    size_t begun;      // The number of a "begin" that has had no "end" yet, or zero.
    dio_batch *batch;  // What has come since.
    bool batch_failed; // One of those lines was refused, so none of them is applied.
    bool ended;        // Nothing more can be read.
    double time;
} script;

// Reads up to the next step, the end, or a line that it does not know and leaves to the caller. The
// last two give DIO_STEP_END, and `ended` tells them apart. Reading can go on after a failure.
bool script_next(script *input, dio_target *target, dio_step *step, dio_error *error);

// Refuses the line that was left to the caller. It is false.
bool script_refuse_line(script *input, dio_error *error);

// Puts the lines of the last step before the message. It is false.
bool script_fail_at(const script *input, dio_error *error);

void script_free(script *input);

// Does the step to the target, and frees its batch. Unless `model` is NULL, it gets what was
// loaded.
bool step_play(dio_target *target, dio_step *step, dio_model **model, dio_error *error);

// The table of a line's fields, for a struct whose defaults are all zero.
#define LINE_TYPE(type, table)                                                                     \
    {.size = sizeof(type),                                                                         \
     .defaults = &(const type){0},                                                                 \
     .fields = (table),                                                                            \
     .field_count = COUNT_OF(table)}
