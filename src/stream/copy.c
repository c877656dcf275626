#include <stdalign.h>

#include "base/blob.h"
#include "base/error.h"
#include "base/limits.h"
#include "stream/record.h"

// NOLINTBEGIN(misc-no-recursion): it goes only as deep as the schema's records nest.

static size_t aligned(size_t size) {
    return (size + alignof(max_align_t) - 1) & ~(alignof(max_align_t) - 1);
}

// Adds the size of all that the record points to.
static bool measure(const record_type *type, const void *record, size_t *size, dio_error *error) {
    for (uint32_t i = 0; i < type->field_count; i++) {
        const record_field *field = &type->fields[i];
        if (field->high_is_limit && field->kind != FIELD_STRING &&
            !record_check_range(field, record, error)) {
            return false;
        }
        if (field->kind == FIELD_STRING && field_pointer(field, record)) {
            size_t limit = field->has_range ? (size_t)field->high : LIMIT_NAME_BYTES;
            size_t length = strnlen(field_pointer(field, record), limit + 1);
            if (length > limit) {
                return FAIL(error, DIO_PAST_LIMIT, "%s is longer than the limit of %zu bytes",
                            field->name, limit);
            }
            *size += aligned(length + 1);
        }
        field_span span = field_elements(field, record);
        *size += field->is_array ? aligned(span.count * field->size) : 0;
        if (*size > LIMIT_FILE_BYTES) {
            return FAIL(error, DIO_PAST_LIMIT, "with %s it is past the limit of %d bytes",
                        field->name, LIMIT_FILE_BYTES);
        }
        for (size_t j = 0; field->record && field->record->has_pointers && j < span.count; j++) {
            if (!measure(field->record, span.at + j * field->size, size, error)) {
                return FAIL_AT(error, "%s[%zu]", field->name, j);
            }
        }
    }
    return true;
}

static void *append(uint8_t **end, const void *bytes, size_t size) {
    void *copy = memcpy(*end, bytes, size);
    *end += aligned(size);
    return copy;
}

// Copies what the record points to, to `*end`, and points the record there.
static void adopt(const record_type *type, uint8_t *record, bool fill_defaults, uint8_t **end) {
    for (uint32_t i = 0; i < type->field_count; i++) {
        const record_field *field = &type->fields[i];
        if (field->kind == FIELD_STRING) {
            const char *text = field_pointer(field, record);
            field_set_pointer(field, record, text ? append(end, text, strlen(text) + 1) : "");
        } else if (field->is_array) {
            field_span span = field_elements(field, record);
            uint8_t *copy = span.count ? append(end, span.at, span.count * field->size) : NULL;
            field_set_pointer(field, record, copy);
            for (size_t j = 0; field->record && j < span.count; j++) {
                if (fill_defaults) {
                    record_fill_defaults(field->record, copy + j * field->size);
                }
                adopt(field->record, copy + j * field->size, fill_defaults, end);
            }
        } else if (field->record && field->record->has_pointers) {
            adopt(field->record, record + field->offset, fill_defaults, end);
        }
    }
}

void *record_copy(const record_type *type, const void *record, bool fill_defaults,
                  dio_error *error) {
    size_t size = aligned(type->size);
    if (type->has_pointers && !measure(type, record, &size, error)) {
        return NULL;
    }
    uint8_t *end = blob_new(size);
    if (!end) {
        (void)FAIL_MEMORY(error);
        return NULL;
    }
    uint8_t *copy = append(&end, record, type->size);
    if (fill_defaults) {
        record_fill_defaults(type, copy);
    }
    if (type->has_pointers) {
        adopt(type, copy, fill_defaults, &end);
    }
    return copy;
}

// NOLINTEND(misc-no-recursion)
