// Reads untrusted lines. Each record goes through batch_add like any other, so there is one
// validator.
#include "base/error.h"
#include "base/text.h"
#include "diorama/recording.h"
#include "stream/jsonl_values.h"
#include "stream/record.h"

void jsonl_free(jsonl_line *line) {
    json_decref(line->fields);
    arena_free(&line->scratch);
    *line = (jsonl_line){0};
}

static bool is_blank(const char *text, size_t size) {
    while (size && text[size - 1] && strchr(" \t\r\n", text[size - 1])) {
        size--;
    }
    return size == 0;
}

static bool refuse_syntax(const json_error_t *fault, dio_error *error) {
    const char *advice = "";
    switch (json_error_code(fault)) {
    case json_error_out_of_memory:
        return FAIL_MEMORY(error);
    case json_error_numeric_overflow:
        advice = "; an id past 2^63 - 1 goes in quotes";
        break;
    case json_error_premature_end_of_input:
    case json_error_end_of_input_expected:
        advice = "; each line must hold one whole object";
        break;
    case json_error_invalid_utf8:
        advice = "; the text must be UTF-8";
        break;
    default:
        break;
    }
    return FAIL(error, DIO_BAD_STREAM, "column %d: %s%s", fault->column, fault->text, advice);
}

bool jsonl_parse(jsonl_line *line, const char *text, size_t size, dio_error *error) {
    jsonl_free(line);
    if (!text_open(&text, &size, error)) {
        return false;
    }
    if (is_blank(text, size)) {
        return true;
    }
    json_error_t fault;
    line->fields = json_loadb(text, size, JSON_REJECT_DUPLICATES, &fault);
    if (!line->fields) {
        return refuse_syntax(&fault, error);
    }
    const char *op = json_string_value(json_object_get(line->fields, "op"));
    if (!op || !*op) {
        return FAIL(error, DIO_BAD_STREAM,
                    "a line must be an object with an \"op\", such as {\"op\":\"clear\"}");
    }
    snprintf(line->op, sizeof line->op, "%s", op);
    json_object_del(line->fields, "op");
    return true;
}

bool jsonl_read_record(jsonl_line *line, const record_type *type, void *record, dio_error *error) {
    jsonl_reader from = {&line->scratch, NULL, error};
    return (jsonl_read_fields(&from, line->fields, type, record) &&
            record_check_fields(type, record, error)) ||
           FAIL_AT(error, "%s", line->op);
}

// Zero if there is none.
static opcode find_operation(const char *name) {
    for (int code = 0; code < OPCODE_COUNT; code++) {
        if (operation_types[code].name && strcmp(operation_types[code].name, name) == 0) {
            return (opcode)code;
        }
    }
    return 0;
}

bool jsonl_is_operation(const jsonl_line *line) {
    return find_operation(line->op) != 0;
}

static bool take_subject(const jsonl_reader *from, json_t *fields, uint64_t *id) {
    const json_t *value = json_object_get(fields, "id");
    if (!value) {
        return FAIL(from->error, DIO_BAD_KEY, "it needs an \"id\", a whole number from 1 up");
    }
    if (!jsonl_read_id(from, value, id)) {
        return FAIL_AT(from->error, "id");
    }
    json_object_del(fields, "id");
    return true;
}

bool jsonl_add_operation(jsonl_line *line, dio_batch *batch, dio_error *error) {
    opcode code = find_operation(line->op);
    if (!code) {
        return FAIL(error, DIO_BAD_STREAM,
                    "op: there is no operation \"%s\"; docs/stream.md lists them", line->op);
    }
    const operation_type *type = &operation_types[code];
    jsonl_reader from = {&line->scratch, batch, error};
    uint64_t id = 0;
    if (type->subject != SUBJECT_NONE && !take_subject(&from, line->fields, &id)) {
        return FAIL_AT(error, "%s", line->op);
    }
    const record_type *fields = type->record ? type->record : &(record_type){.defaults = ""};
    void *record = arena_alloc(&line->scratch, fields->size + 1, 1);
    if (!record) {
        return FAIL_MEMORY(error);
    }
    if (!jsonl_read_fields(&from, line->fields, fields, record)) {
        return operation_fail_at(code, id, error);
    }
    batch_add(batch, code, id, record);
    return batch_is_sound(batch, error);
}

bool dio_batch_from_json(dio_batch *batch, const char *text, size_t size, dio_error *error) {
    dio_error mistake;
    jsonl_line line = {0};
    bool read = batch_is_sound(batch, &mistake);
    for (size_t start = 0, number = 1; read && text && start < size; number++) {
        const char *end = memchr(text + start, '\n', size - start);
        size_t length = end ? (size_t)(end - text) - start : size - start;
        read = (jsonl_parse(&line, text + start, length, &mistake) &&
                (!*line.op || jsonl_add_operation(&line, batch, &mistake))) ||
               FAIL_AT(&mistake, "line %zu", number);
        start += length + 1;
    }
    jsonl_free(&line);
    if (!read) {
        batch_spoil(batch, &mistake);
        error_set(error, mistake.code, "%s", mistake.message);
    }
    return read;
}
