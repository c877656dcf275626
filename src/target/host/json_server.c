// dio_host_json. Lines are done one after another, and one that fails does not stop the rest.
#include <errno.h>

#include "base/error.h"
#include "base/os/descriptor.h"
#include "stream/schema_rows.h"
#include "target/host/json_replies.h"
#include "target/host/serving.h"
#include "target/recording/script.h"

typedef struct server {
    script lines;
    dio_target *target;
    uint32_t samples; // For a capture that names none.
    int output;
    pthread_mutex_t output_lock;
    size_t failure_count;
    dio_error first_failure;
} server;

// The fields of every line that asks for something.
typedef struct request {
    const char *path, *light, *depth, *normals, *ids, *motion;
    uint32_t samples;
    bool real_time;
    bool generated;
    uint32_t x, y;
    double origin[3], direction[3], max_distance;
    const char *title;
    bool on;
} request;

// Takes the object.
static void write_line(server *self, json_t *object) {
    char *text = json_dumps(object, JSON_COMPACT | JSON_ENSURE_ASCII);
    if (text) {
        size_t length = strlen(text);
        text[length] = '\n';
        pthread_mutex_lock(&self->output_lock);
        descriptor_write(self->output, false, text, length + 1, -1);
        pthread_mutex_unlock(&self->output_lock);
    }
    free(text);
    json_decref(object);
}

static void write_event(void *user, const dio_event *event) {
    write_line(user, describe_event(event));
}

static bool save_if_named(const dio_image *image, const char *path, dio_error *error) {
    return !path || dio_image_save(image, path, error);
}

static bool capture(server *self, const request *asked, json_t **reply, dio_error *error) {
    dio_capture_options options = {
        .no_color = !asked->path,
        .light = asked->light,
        .depth = asked->depth,
        .normals = asked->normals,
        .ids = asked->ids,
        .motion = asked->motion,
        .real_time = asked->real_time,
        .generated = asked->generated,
        .samples = asked->samples ? asked->samples : self->samples,
    };
    if (!(asked->path || asked->light || asked->depth || asked->normals || asked->ids ||
          asked->motion)) {
        return FAIL(error, DIO_BAD_VALUE, "path is needed: the file to save the picture in");
    }
    dio_frame frame;
    bool saved = dio_capture(self->target, &options, &frame, error) &&
                 save_if_named(&frame.color, asked->path, error) &&
                 save_if_named(&frame.light, asked->light, error) &&
                 save_if_named(&frame.depth, asked->depth, error) &&
                 save_if_named(&frame.normals, asked->normals, error) &&
                 save_if_named(&frame.ids, asked->ids, error) &&
                 save_if_named(&frame.motion, asked->motion, error);
    dio_frame_free(&frame);
    *reply = json_pack("{ss*}", "path", asked->path);
    return saved;
}

static bool pick(server *self, const request *asked, json_t **reply, dio_error *error) {
    dio_hit hit;
    bool picked = dio_pick(self->target, asked->x, asked->y, &hit, error);
    *reply = describe_hit(&hit);
    return picked;
}

static bool cast(server *self, const request *asked, json_t **reply, dio_error *error) {
    dio_ray ray = {.max_distance = asked->max_distance};
    memcpy(ray.origin, asked->origin, sizeof ray.origin);
    memcpy(ray.direction, asked->direction, sizeof ray.direction);
    dio_hit hit;
    bool done = dio_cast_rays(self->target, &ray, 1, &hit, error);
    *reply = describe_hit(&hit);
    return done;
}

static bool control(server *self, const request *asked, json_t **reply, dio_error *error) {
    const char *op = self->lines.line.op;
    *reply = json_object();
    if (strcmp(op, "set_title") == 0) {
        return dio_set_title(self->target, asked->title ? asked->title : "", error);
    }
    return strcmp(op, "set_full_screen") == 0
               ? dio_set_full_screen(self->target, asked->on, error)
               : dio_set_relative_mouse(self->target, asked->on, error);
}

static bool tell(server *self, const request *asked, json_t **reply, dio_error *error) {
    (void)asked;
    const char *op = self->lines.line.op;
    double low[3];
    double high[3];
    if (strcmp(op, "stats") == 0) {
        dio_stats stats;
        dio_get_stats(self->target, &stats);
        *reply = describe_stats(&stats);
    } else if (strcmp(op, "capabilities") == 0) {
        dio_capabilities capabilities;
        dio_get_capabilities(self->target, &capabilities);
        *reply = describe_capabilities(&capabilities);
    } else if (strcmp(op, "bounds") == 0 && dio_scene_bounds(self->target, low, high)) {
        *reply = describe_bounds(low, high);
    } else {
        *reply = json_object();
    }
    return *reply || FAIL_MEMORY(error);
}

#define TEXT(name) {FIELD(request, name, STRING, const char *, 1)}

static const record_field capture_fields[] = {
    TEXT(path),
    TEXT(light),
    TEXT(depth),
    TEXT(normals),
    TEXT(ids),
    TEXT(motion),
    {FIELD(request, samples, U32, uint32_t, 1)},
    {FIELD(request, real_time, BOOL, bool, 1)},
    {FIELD(request, generated, BOOL, bool, 1)},
};
static const record_field pick_fields[] = {{FIELD(request, x, U32, uint32_t, 1)},
                                           {FIELD(request, y, U32, uint32_t, 1)}};
static const record_field cast_fields[] = {{FIELD(request, origin, F64, double, 3)},
                                           {FIELD(request, direction, F64, double, 3)},
                                           {FIELD(request, max_distance, F64, double, 1)}};
static const record_field title_fields[] = {TEXT(title)};
static const record_field switch_fields[] = {{FIELD(request, on, BOOL, bool, 1)}};

static const struct {
    const char *op;
    bool (*answer)(server *self, const request *asked, json_t **reply, dio_error *error);
    record_type type;
} requests[] = {
    {"capture", capture, LINE_TYPE(request, capture_fields)},
    {"pick", pick, LINE_TYPE(request, pick_fields)},
    {"cast_ray", cast, LINE_TYPE(request, cast_fields)},
    {"set_title", control, LINE_TYPE(request, title_fields)},
    {"set_full_screen", control, LINE_TYPE(request, switch_fields)},
    {"set_relative_mouse", control, LINE_TYPE(request, switch_fields)},
    {"stats", tell, {.defaults = ""}},
    {"capabilities", tell, {.defaults = ""}},
    {"bounds", tell, {.defaults = ""}},
    {"sync", tell, {.defaults = ""}},
};

static bool answer_request(server *self, json_t **reply, dio_error *error) {
    jsonl_line *line = &self->lines.line;
    for (size_t i = 0; i < COUNT_OF(requests); i++) {
        if (strcmp(requests[i].op, line->op) == 0) {
            request asked = {0};
            return jsonl_read_record(line, &requests[i].type, &asked, error) &&
                   (requests[i].answer(self, &asked, reply, error) ||
                    FAIL_AT(error, "%s", line->op));
        }
    }
    return script_refuse_line(&self->lines, error);
}

// A batch has no reply.
static bool do_next_line(server *self, json_t **reply, dio_error *error) {
    dio_step step;
    if (!script_next(&self->lines, self->target, &step, error)) {
        return false;
    }
    if (step.kind == DIO_STEP_END && !self->lines.ended) {
        return answer_request(self, reply, error);
    }
    if (step.kind == DIO_STEP_END) {
        return !self->lines.begun ||
               FAIL(error, DIO_BAD_STREAM, "the input ends within the batch that line %zu begins",
                    self->lines.begun);
    }
    dio_model *model = NULL;
    bool played = step_play(self->target, &step, &model, error);
    self->samples = step.kind == DIO_STEP_SAMPLES ? step.samples : self->samples;
    if (step.kind != DIO_STEP_BATCH) {
        *reply = model ? describe_model(model) : json_object();
    }
    dio_model_free(model);
    return played;
}

static void report_failure(server *self, dio_error *failure) {
    script_fail_at(&self->lines, failure);
    if (self->failure_count++ == 0) {
        self->first_failure = *failure;
    }
    write_line(self, json_pack("{sssIss}", "error", dio_code_name(failure->code), "line",
                               (json_int_t)self->lines.number, "message", failure->message));
}

static bool serve_lines(server *self, dio_error *error) {
    event_pump pump = {self->target, write_event, self};
    if (!event_pump_start(&pump, error)) {
        return false;
    }
    while (!self->lines.ended) {
        json_t *reply = NULL;
        dio_error failure;
        if (!do_next_line(self, &reply, &failure)) {
            report_failure(self, &failure);
        } else if (reply) {
            json_t *line = json_pack("{sssI}", "reply", self->lines.line.op, "line",
                                     (json_int_t)self->lines.number);
            json_object_update(line, reply);
            write_line(self, line);
        }
        json_decref(reply);
    }
    event_pump_stop(&pump);
    const dio_error *first = &self->first_failure;
    if (self->failure_count > 1) {
        return FAIL(error, first->code, "%zu lines failed; the first was %s", self->failure_count,
                    first->message);
    }
    return self->failure_count == 0 || FAIL(error, first->code, "%s", first->message);
}

bool dio_host_json(const dio_options *options, dio_error *error) {
    standard_streams streams;
    if (!streams_take(&streams, error)) {
        return false;
    }
    server self = {
        .lines.file = fdopen(streams.input, "rb"),
        .output = streams.output,
        .output_lock = PTHREAD_MUTEX_INITIALIZER,
    };
    if (self.lines.file || FAIL(error, DIO_IO, "standard input: %s", strerror(errno))) {
        self.target = dio_open(options, error);
    }
    bool served = self.target && serve_lines(&self, error) && dio_record_stop(self.target, error);
    streams_end_watch(&streams);
    script_free(&self.lines);
    dio_close(self.target);
    if (self.lines.file) {
        fclose(self.lines.file);
    }
    return served;
}
