#include "target/recording/script.h"

#include <errno.h>

#include "base/error.h"
#include "base/vector.h"
#include "diorama/camera.h"
#include "diorama/target.h"
#include "stream/schema_rows.h"

// The fields of every line that is a step but no operation.
typedef struct step_line {
    double at;
    uint32_t width;
    uint32_t height;
    uint32_t samples;
    const char *path;
    const char *animation;
    const char *variant;
    dio_up_axis up_axis;
    double eye[3];
    double target[3];
    double up[3];
    float fov;
} step_line;

static const char *const up_axis_names[] = {"auto", "y", "z"};
static const enum_type up_axis_enum = {ENUM(up_axis)};

#define AT {FIELD(step_line, at, F64, double, 1), RANGE(0, INFINITY)}

static const record_field time_fields[] = {AT};
static const record_field resize_fields[] = {
    AT,
    {FIELD(step_line, width, U32, uint32_t, 1), LIMITED(1, LIMIT_PICTURE_SIDE)},
    {FIELD(step_line, height, U32, uint32_t, 1), LIMITED(1, LIMIT_PICTURE_SIDE)},
};
static const record_field samples_fields[] = {
    AT,
    {FIELD(step_line, samples, U32, uint32_t, 1), LIMITED(0, LIMIT_SAMPLES)},
};
static const record_field load_fields[] = {
    AT,
    {FIELD(step_line, path, STRING, const char *, 1), .needed = true},
    {FIELD(step_line, animation, STRING, const char *, 1)},
    {FIELD(step_line, variant, STRING, const char *, 1)},
    {FIELD(step_line, up_axis, ENUM, dio_up_axis, 1), .members = &up_axis_enum},
};
static const record_field look_at_fields[] = {
    {FIELD(step_line, eye, F64, double, 3)},
    {FIELD(step_line, target, F64, double, 3)},
    {FIELD(step_line, up, F64, double, 3)},
    {FIELD(step_line, fov, F32, float, 1)},
};

static const record_type time_line = LINE_TYPE(step_line, time_fields);
static const record_type look_at_line = LINE_TYPE(step_line, look_at_fields);

// By the kind of step that each starts.
static const struct {
    const char *op;
    record_type type;
} step_lines[] = {
    [DIO_STEP_BATCH] = {"begin", LINE_TYPE(step_line, time_fields)},
    [DIO_STEP_RESIZE] = {"resize", LINE_TYPE(step_line, resize_fields)},
    [DIO_STEP_SAMPLES] = {"set_samples", LINE_TYPE(step_line, samples_fields)},
    [DIO_STEP_LOAD] = {"load", LINE_TYPE(step_line, load_fields)},
};

char *dio_step_to_json(const dio_step *step, size_t *size, dio_error *error) {
    if (!step || (size_t)step->kind >= COUNT_OF(step_lines) || !isfinite(step->time)) {
        error_set(error, DIO_BAD_ARGUMENT, "the step is NULL, or of no known kind or time");
        return NULL;
    }
    jsonl_text text;
    bool is_batch = step->kind == DIO_STEP_BATCH;
    if ((is_batch && !batch_is_sound(step->batch, error)) || !jsonl_start(&text, error)) {
        return NULL;
    }
    step_line line = {
        .at = round(step->time * 1e6) / 1e6,
        .width = step->width,
        .height = step->height,
        .samples = step->samples,
        .path = step->path,
        .animation = step->load.animation,
        .variant = step->load.variant,
        .up_axis = step->load.up_axis,
    };
    line.at = isfinite(line.at) ? line.at : step->time;
    if (step->kind != DIO_STEP_END) {
        jsonl_write_line(&text, step_lines[step->kind].op, 0, &step_lines[step->kind].type, &line);
    }
    if (is_batch) {
        jsonl_write_operations(&text, step->batch);
        jsonl_write_line(&text, "end", 0, NULL, NULL);
    }
    return jsonl_finish(&text, size, error);
}

// Sets `ended` at the end of the file, and if it cannot get to the next line.
static bool read_text(script *input, dio_error *error) {
    input->first = ++input->number;
    input->text.count = 0;
    input->ended = true;
    int byte = getc_unlocked(input->file);
    for (; byte != EOF && byte != '\n'; byte = getc_unlocked(input->file)) {
        if (byte == 0) {
            return FAIL(
                error, DIO_BAD_STREAM,
                "it holds a zero byte, so this is neither a recording nor JSON lines in UTF-8");
        }
        if (input->text.count == LIMIT_FILE_BYTES) {
            return FAIL(error, DIO_PAST_LIMIT, "it is past the limit of %d bytes",
                        LIMIT_FILE_BYTES);
        }
        if (!ARRAY_PUSH(input->text, (char)byte)) {
            return FAIL_MEMORY(error);
        }
    }
    if (ferror(input->file)) {
        return FAIL(error, DIO_IO, "%s", strerror(errno));
    }
    input->ended = byte == EOF && input->text.count == 0;
    return true;
}

static bool is_op(const script *input, const char *op) {
    return strcmp(input->line.op, op) == 0;
}

static bool is_change(const script *input) {
    return jsonl_is_operation(&input->line) || is_op(input, "look_at");
}

static bool add_change(script *input, dio_batch *batch, dio_error *error) {
    if (!is_op(input, "look_at")) {
        return jsonl_add_operation(&input->line, batch, error);
    }
    step_line line;
    if (!jsonl_read_record(&input->line, &look_at_line, &line, error)) {
        return false;
    }
    dio_camera camera = {.fov = line.fov};
    bool has_up = line.up[0] != 0 || line.up[1] != 0 || line.up[2] != 0;
    dio_camera_look_at(&camera, line.eye, line.target, has_up ? line.up : NULL);
    dio_set_camera(batch, &camera);
    return batch_is_sound(batch, error);
}

static bool end_batch(script *input, dio_step *step, dio_error *error) {
    step_line line;
    bool read = jsonl_read_record(&input->line, &time_line, &line, error);
    if (read && !input->batch_failed) {
        *step = (dio_step){DIO_STEP_BATCH, MAX(input->time, line.at), input->batch};
        input->time = step->time;
        input->first = input->begun;
    } else {
        dio_batch_free(input->batch);
    }
    input->batch = NULL;
    input->begun = 0;
    return read;
}

static bool continue_batch(script *input, dio_step *step, dio_error *error) {
    if (is_op(input, "end")) {
        return end_batch(input, step, error);
    }
    if (!is_change(input)) {
        return FAIL(error, DIO_BAD_STREAM,
                    "op: the batch that line %zu begins takes operations and \"end\", not \"%s\"",
                    input->begun, input->line.op);
    }
    return input->batch_failed || add_change(input, input->batch, error);
}

static bool start_step(script *input, dio_step_kind kind, dio_target *target, dio_step *step,
                       dio_error *error) {
    if (kind == DIO_STEP_BATCH) {
        input->begun = input->number;
        input->batch = dio_batch_new(target);
        input->batch_failed = false;
    }
    step_line line;
    if (!jsonl_read_record(&input->line, &step_lines[kind].type, &line, error)) {
        return false;
    }
    input->time = MAX(input->time, line.at);
    if (kind != DIO_STEP_BATCH) {
        *step = (dio_step){
            .kind = kind,
            .time = input->time,
            .width = line.width,
            .height = line.height,
            .samples = line.samples,
            .path = line.path,
            .load = {.up_axis = line.up_axis, .variant = line.variant, .animation = line.animation},
        };
    }
    return true;
}

static bool take_line(script *input, dio_target *target, dio_step *step, dio_error *error) {
    if (input->begun) {
        return continue_batch(input, step, error);
    }
    if (is_change(input)) {
        *step = (dio_step){DIO_STEP_BATCH, input->time, dio_batch_new(target)};
        return add_change(input, step->batch, error);
    }
    for (dio_step_kind kind = DIO_STEP_BATCH; kind < COUNT_OF(step_lines); kind++) {
        if (is_op(input, step_lines[kind].op)) {
            return start_step(input, kind, target, step, error);
        }
    }
    return !is_op(input, "end") ||
           FAIL(error, DIO_BAD_STREAM, "op: this \"end\" has no \"begin\" before it");
}

bool script_next(script *input, dio_target *target, dio_step *step, dio_error *error) {
    *step = (dio_step){.time = input->time};
    for (bool wants_more = true; wants_more && !input->ended;) {
        if (!read_text(input, error) ||
            !jsonl_parse(&input->line, input->text.at, input->text.count, error) ||
            (*input->line.op && !take_line(input, target, step, error))) {
            input->batch_failed = true;
            dio_batch_free(step->batch);
            *step = (dio_step){0};
            return false;
        }
        wants_more =
            step->kind == DIO_STEP_END && (!*input->line.op || input->begun || is_op(input, "end"));
    }
    return true;
}

bool script_refuse_line(script *input, dio_error *error) {
    return jsonl_add_operation(&input->line, NULL, error);
}

bool script_fail_at(const script *input, dio_error *error) {
    return input->first == input->number
               ? FAIL_AT(error, "line %zu", input->number)
               : FAIL_AT(error, "lines %zu to %zu", input->first, input->number);
}

void script_free(script *input) {
    dio_batch_free(input->batch);
    jsonl_free(&input->line);
    ARRAY_FREE(input->text);
}

bool step_play(dio_target *target, dio_step *step, dio_model **model, dio_error *error) {
    if (step->kind == DIO_STEP_BATCH) {
        dio_batch *batch = step->batch;
        step->batch = NULL;
        return dio_submit(target, batch, error);
    }
    if (step->kind == DIO_STEP_LOAD) {
        dio_model *loaded = dio_load(target, step->path, &step->load, error);
        bool found = loaded != NULL;
        if (model) {
            *model = loaded;
        } else {
            dio_model_free(loaded);
        }
        return found;
    }
    return step->kind != DIO_STEP_RESIZE || dio_resize(target, step->width, step->height, error);
}
