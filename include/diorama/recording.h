// The change stream in files: recordings (.dio), which dio_options.record writes, and JSON lines
// (.jsonl), which anything can write. docs/recordings.md lays out both.
#pragma once

#include "diorama/model.h"

typedef struct dio_recording dio_recording;

typedef enum dio_step_kind {
    DIO_STEP_END,     // There are no more.
    DIO_STEP_BATCH,   // `batch` was submitted.
    DIO_STEP_RESIZE,  // The picture is `width` by `height` from here on.
    DIO_STEP_SAMPLES, // Pictures were captured with `samples` from here on; 0 for the default.
    DIO_STEP_LOAD,    // The model at `path` is to be loaded. Only JSON lines have these.
} dio_step_kind;

// One thing that was done to a target.
typedef struct dio_step {
    dio_step_kind kind;
    double time;      // In seconds since the recording began.
    dio_batch *batch; // Yours: play, submit or free it.
    uint32_t width;
    uint32_t height;
    uint32_t samples;
    const char *path; // It lasts until the next step is read, as do the strings of `load`.
    dio_load_options load;
} dio_step;

// Replaces the file with a snapshot of the scene, and adds each batch from here on as it is
// submitted. dio_options.record does this from the start.
DIO_API bool dio_record_start(dio_target *target, const char *path, dio_error *error);

// Ends the recording, if there is one, as dio_close does. False if it could not all be written,
// which never makes a submit fail.
DIO_API bool dio_record_stop(dio_target *target, dio_error *error);

// Whether the path is named like a recording or JSON lines: .dio, .jsonl, or "-".
DIO_API bool dio_is_recording(const char *path);

// Opens a recording or JSON lines; the contents tell which, and may be untrusted. "-" is standard
// input. `log` may be NULL.
DIO_API dio_recording *dio_recording_open(const char *path, const dio_log *log, dio_error *error);
DIO_API void dio_recording_close(dio_recording *recording);

// Lets the models that JSON lines load, and their own files, lie in `folder` too. NULL for none.
DIO_API bool dio_recording_allow_folder(dio_recording *recording, const char *folder,
                                        dio_error *error);

// Reads the next step. Its batch is made for `target`, which may be NULL if it is not to be
// submitted. A recording that was cut short ends after its last whole batch, with a warning.
DIO_API bool dio_recording_next(dio_recording *recording, dio_target *target, dio_step *step,
                                dio_error *error);

// Does the step that was just read to the target, and frees its batch. An error names its place.
DIO_API bool dio_recording_play(dio_recording *recording, dio_target *target, dio_step *step,
                                dio_error *error);

// Reads and plays all the steps that are left, at once. Unless `samples` is NULL, each step that
// names a number of samples writes it there.
DIO_API bool dio_recording_play_rest(dio_recording *recording, dio_target *target,
                                     uint32_t *samples, dio_error *error);

// Brings the target to the last state of the file at once, size included. Unless `samples` is NULL,
// it is given the last that the file names, or 0. After a failure, the earlier steps stay.
DIO_API bool dio_load_recording(dio_target *target, const char *path, uint32_t *samples,
                                dio_error *error);

// The step as JSON lines. The text also ends in a zero byte, which `size` does not count, and is
// freed with dio_free. `size` may be NULL.
DIO_API char *dio_step_to_json(const dio_step *step, size_t *size, dio_error *error);

// As dio_step_to_json for a batch alone: one line for each operation.
DIO_API char *dio_batch_to_json(const dio_batch *batch, size_t *size, dio_error *error);

// Adds the operation on each line to the batch. The text may be untrusted. On failure the batch is
// spoilt, and the error names the line and the field.
DIO_API bool dio_batch_from_json(dio_batch *batch, const char *text, size_t size, dio_error *error);
