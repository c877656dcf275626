// The public reader of both forms.
#include "diorama/recording.h"

#include <errno.h>

#include "base/error.h"
#include "base/os/file.h"
#include "base/text.h"
#include "import/folder.h"
#include "target/recording/format.h"
#include "target/recording/script.h"
#include "target/recording/unpacker.h"
#include "target/target.h"

struct dio_recording {
    FILE *file;
    char path[PATH_MAX];
    char model_path[PATH_MAX];
    model_folder folder;
    dio_log log;
    bool is_packed;
    unpacker packed;
    script lines;
    uint64_t batch_count;
    bool ended;
    dio_error failure; // After which nothing more is read.
};

bool dio_is_recording(const char *path) {
    return path && (path_has_extension(path, ".dio") || path_has_extension(path, ".jsonl") ||
                    strcmp(path, "-") == 0);
}

static bool open_file(dio_recording *recording, const char *path, dio_error *error) {
    recording->file = strcmp(path, "-") == 0 ? stdin : fopen(path, "rbe");
    snprintf(recording->path, sizeof recording->path, "%s",
             recording->file == stdin ? "standard input" : path);
    int first = recording->file ? getc(recording->file) : EOF;
    if (!recording->file || ferror(recording->file)) {
        return FAIL(error, DIO_IO, "%s", strerror(errno));
    }
    if (first == EOF) {
        return FAIL(error, DIO_BAD_FILE, "it is empty");
    }
    ungetc(first, recording->file);
    folder_init(&recording->folder, path, NULL, NULL);
    recording->lines.file = recording->packed.file = recording->file;
    recording->is_packed = first == (uint8_t)RECORDING_MAGIC[0] || path_has_extension(path, ".dio");
    return !recording->is_packed || unpacker_start(&recording->packed, error);
}

dio_recording *dio_recording_open(const char *path, const dio_log *log, dio_error *error) {
    if (!path) {
        error_set(error, DIO_BAD_ARGUMENT, "the path is NULL");
        return NULL;
    }
    dio_recording *recording = calloc(1, sizeof *recording);
    if (!recording) {
        (void)FAIL_MEMORY(error);
        return NULL;
    }
    recording->log = log ? *log : (dio_log){0};
    if (!open_file(recording, path, error)) {
        error_prefix(error, "%s", recording->path);
        dio_recording_close(recording);
        return NULL;
    }
    return recording;
}

bool dio_recording_allow_folder(dio_recording *recording, const char *folder, dio_error *error) {
    return (recording || FAIL(error, DIO_BAD_ARGUMENT, "the recording is NULL")) &&
           folder_init(&recording->folder, recording->path, folder, error);
}

void dio_recording_close(dio_recording *recording) {
    if (!recording) {
        return;
    }
    if (recording->file && recording->file != stdin) {
        fclose(recording->file);
    }
    unpacker_free(&recording->packed);
    script_free(&recording->lines);
    free(recording);
}

static bool fail_at_last_step(const dio_recording *recording, dio_error *error) {
    if (recording->is_packed) {
        error_prefix(error, "byte %s", text_of_count(recording->packed.entry_start).text);
    } else {
        script_fail_at(&recording->lines, error);
    }
    return FAIL_AT(error, "%s", recording->path);
}

// A file may load what a model in its place could read. Standard input is the user's own word.
static bool find_model(dio_recording *recording, dio_step *step, dio_error *error) {
    step->load.allowed_folder = *recording->folder.allowed ? recording->folder.allowed : NULL;
    if (recording->file == stdin) {
        return true;
    }
    const char *reference = step->path;
    step->path = recording->model_path;
    return folder_resolve(&recording->folder, reference, recording->model_path, error) ||
           FAIL_AT(error, "load: path");
}

static bool read_step(dio_recording *recording, dio_target *target, dio_step *step,
                      dio_error *error) {
    if (recording->is_packed) {
        return unpacker_next(&recording->packed, target, step, error);
    }
    if (!script_next(&recording->lines, target, step, error)) {
        return false;
    }
    if (step->kind == DIO_STEP_LOAD) {
        return find_model(recording, step, error);
    }
    return step->kind != DIO_STEP_END || recording->lines.ended ||
           script_refuse_line(&recording->lines, error);
}

static void warn_if_cut_short(const dio_recording *recording) {
    if (recording->packed.cut_short) {
        log_warning(&recording->log,
                    "%s was cut short; it plays up to its last whole batch, number %s, at %.3f s",
                    recording->path, text_of_count(recording->batch_count).text,
                    recording->packed.time);
    } else if (recording->lines.begun) {
        log_warning(&recording->log,
                    "%s was cut short; the batch that line %zu begins has no end, and is left out",
                    recording->path, recording->lines.begun);
    }
}

bool dio_recording_next(dio_recording *recording, dio_target *target, dio_step *step,
                        dio_error *error) {
    if (!recording || !step) {
        return FAIL(error, DIO_BAD_ARGUMENT, "the recording or the step to fill is NULL");
    }
    *step = (dio_step){0};
    if (!recording->ended && !read_step(recording, target, step, &recording->failure)) {
        fail_at_last_step(recording, &recording->failure);
        dio_batch_free(step->batch);
        *step = (dio_step){0};
    } else if (!recording->ended && step->kind == DIO_STEP_END) {
        warn_if_cut_short(recording);
    }
    recording->ended = step->kind == DIO_STEP_END;
    recording->batch_count += step->kind == DIO_STEP_BATCH;
    return recording->failure.code == DIO_OK ||
           FAIL(error, recording->failure.code, "%s", recording->failure.message);
}

bool dio_recording_play(dio_recording *recording, dio_target *target, dio_step *step,
                        dio_error *error) {
    if (!recording || !step) {
        return FAIL(error, DIO_BAD_ARGUMENT, "the recording or the step is NULL");
    }
    return step_play(target, step, NULL, error) || fail_at_last_step(recording, error);
}

bool dio_recording_play_rest(dio_recording *recording, dio_target *target, uint32_t *samples,
                             dio_error *error) {
    bool played = target_check(target, error);
    for (dio_step step = {DIO_STEP_BATCH}; played && step.kind != DIO_STEP_END;) {
        played = dio_recording_next(recording, target, &step, error) &&
                 dio_recording_play(recording, target, &step, error);
        if (samples && step.kind == DIO_STEP_SAMPLES) {
            *samples = step.samples;
        }
    }
    return played;
}

bool dio_load_recording(dio_target *target, const char *path, uint32_t *samples, dio_error *error) {
    dio_recording *recording =
        target_check(target, error) ? dio_recording_open(path, &target->log, error) : NULL;
    if (samples) {
        *samples = 0;
    }
    bool played = recording && dio_recording_play_rest(recording, target, samples, error);
    dio_recording_close(recording);
    return played;
}
