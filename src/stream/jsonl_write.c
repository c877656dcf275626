#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

#include "base/base64.h"
#include "base/error.h"
#include "diorama/recording.h"
#include "stream/jsonl.h"

bool jsonl_start(jsonl_text *text, dio_error *error) {
    *text = (jsonl_text){.locale = newlocale(LC_ALL_MASK, "C", NULL)};
    if (!text->locale) {
        return FAIL_MEMORY(error);
    }
    text->file = open_memstream(&text->bytes, &text->size);
    if (!text->file) {
        freelocale(text->locale);
        return FAIL_MEMORY(error);
    }
    text->locale_before = uselocale(text->locale);
    return true;
}

char *jsonl_finish(jsonl_text *text, size_t *size, dio_error *error) {
    uselocale(text->locale_before);
    freelocale(text->locale);
    bool failed = ferror(text->file);
    if (fclose(text->file) != 0 || failed || !text->bytes) {
        free(text->bytes);
        (void)FAIL_MEMORY(error);
        return NULL;
    }
    if (size) {
        *size = text->size;
    }
    return text->bytes;
}

static void write_string(FILE *output, const char *text) {
    fputc('"', output);
    for (; *text; text++) {
        uint8_t byte = (uint8_t)*text;
        uint8_t next = (uint8_t)text[1];
        if (byte == '"' || byte == '\\') {
            fprintf(output, "\\%c", byte);
        } else if (byte < 0x20 || byte == 0x7F) {
            fprintf(output, "\\u%04x", byte);
        } else if (byte == 0xC2 && next >= 0x80 && next < 0xA0) { // A terminal obeys these too.
            fprintf(output, "\\u%04x", next);
            text++;
        } else {
            fputc(byte, output);
        }
    }
    fputc('"', output);
}

// With as few digits as read back to the same bits.
static void write_real(FILE *output, double value, bool is_float) {
    char text[32] = "-0.0"; // "-0" would be read as a whole number, which has no such sign.
    bool exact = value == 0 && signbit(value);
    for (int digits = is_float ? 6 : 15; !exact && digits <= 17; digits++) {
        snprintf(text, sizeof text, "%.*g", digits, value);
        double read = strtod(text, NULL);
        exact = (is_float ? (double)(float)read : read) == value;
    }
    fputs(text, output);
}

static void write_whole(FILE *output, uint64_t value) {
    fprintf(output, value > JSONL_LARGEST_EXACT ? "\"%" PRIu64 "\"" : "%" PRIu64, value);
}

// NOLINTBEGIN(misc-no-recursion): it goes only as deep as the schema's records nest.

static void write_fields(FILE *output, const record_type *type, const void *record,
                         const char *separator);

static void write_value(FILE *output, const record_field *field, const uint8_t *at) {
    if (field->record) {
        fputc('{', output);
        write_fields(output, field->record, at, "");
        fputc('}', output);
        return;
    }
    union {
        uint64_t whole;
        int32_t integer;
        float single;
        double real;
        const char *text;
    } value = {0};
    memcpy(&value, at, field->size / field->width);
    if (field->kind == FIELD_BOOL) {
        fputs(value.whole ? "true" : "false", output);
    } else if (field->kind == FIELD_I32) {
        fprintf(output, "%" PRId32, value.integer);
    } else if (field->kind == FIELD_F32) {
        write_real(output, value.single, true);
    } else if (field->kind == FIELD_F64) {
        write_real(output, value.real, false);
    } else if (field->kind == FIELD_STRING) {
        write_string(output, value.text);
    } else if (field->kind == FIELD_ENUM && value.whole < field->members->count) {
        write_string(output, field->members->names[value.whole]);
    } else {
        write_whole(output, value.whole);
    }
}

static void write_field(FILE *output, const record_field *field, const void *record) {
    field_span span = field_elements(field, record);
    if (field->is_array && field->kind == FIELD_U8) {
        fputc('"', output);
        base64_write(output, span.at, span.count * field->size);
        fputc('"', output);
        return;
    }
    bool is_list = field->is_array || field->width > 1;
    fputs(is_list ? "[" : "", output);
    for (size_t i = 0; i < span.count * field->width; i++) {
        fputs(i ? "," : "", output);
        write_value(output, field, span.at + i * (field->size / field->width));
    }
    fputs(is_list ? "]" : "", output);
}

static bool is_told_by_an_array(const record_type *type, const record_field *length,
                                const void *record) {
    for (const record_field *field = length; field < type->fields + type->field_count; field++) {
        if (field->is_array && field->count_offset == length->offset &&
            field_elements(field, record).count) {
            return true;
        }
    }
    return false;
}

static bool needs_writing(const record_type *type, const record_field *field,
                          const uint8_t *record) {
    if (field->is_array) {
        return field_elements(field, record).count > 0;
    }
    if (field->kind == FIELD_STRING) {
        const char *text = field_pointer(field, record);
        return text && *text;
    }
    const uint8_t *value = record + field->offset;
    if (field->record) {
        for (uint32_t i = 0; i < field->record->field_count; i++) {
            if (needs_writing(field->record, &field->record->fields[i], value)) {
                return true;
            }
        }
        return false;
    }
    return memcmp(value, (const uint8_t *)type->defaults + field->offset, field->size) != 0 &&
           !is_told_by_an_array(type, field, record);
}

static void write_fields(FILE *output, const record_type *type, const void *record,
                         const char *separator) {
    for (uint32_t i = 0; i < type->field_count; i++) {
        if (needs_writing(type, &type->fields[i], record)) {
            fprintf(output, "%s\"%s\":", separator, type->fields[i].name);
            write_field(output, &type->fields[i], record);
            separator = ",";
        }
    }
}

// NOLINTEND(misc-no-recursion)

void jsonl_write_line(jsonl_text *text, const char *op, uint64_t id, const record_type *type,
                      const void *record) {
    fprintf(text->file, "{\"op\":\"%s\"", op);
    if (id) {
        fputs(",\"id\":", text->file);
        write_whole(text->file, id);
    }
    if (type) {
        write_fields(text->file, type, record, ",");
    }
    fputs("}\n", text->file);
}

void jsonl_write_operations(jsonl_text *text, const dio_batch *batch) {
    size_t count = 0;
    const operation *operations = batch_operations(batch, &count);
    for (size_t i = 0; i < count; i++) {
        const operation_type *type = &operation_types[operations[i].code];
        jsonl_write_line(text, type->name, operations[i].id, type->record, operations[i].record);
    }
}

char *dio_batch_to_json(const dio_batch *batch, size_t *size, dio_error *error) {
    jsonl_text text;
    if (!batch_is_sound(batch, error) || !jsonl_start(&text, error)) {
        return NULL;
    }
    jsonl_write_operations(&text, batch);
    return jsonl_finish(&text, size, error);
}
