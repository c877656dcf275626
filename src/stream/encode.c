#include <stdlib.h>

#include "base/error.h"
#include "stream/batch.h"
#include "stream/wire.h"

// NOLINTBEGIN(misc-no-recursion): it goes only as deep as the schema's records nest.

// What does not fit is counted but not written. Defaults at a record's end are written and then
// taken back, so they may be among that even when there is room for the result.
typedef struct writer {
    uint8_t *bytes;
    size_t capacity;
    size_t size;
} writer;

static void put_at(writer *output, size_t start, const void *bytes, size_t size) {
    if (size && start + size <= output->capacity) {
        memcpy(output->bytes + start, bytes, size);
    }
}

static void put(writer *output, const void *bytes, size_t size) {
    put_at(output, output->size, bytes, size);
    output->size += size;
}

// Leaves room for a length, and gives the place where what it measures starts.
static size_t open_length(writer *output) {
    output->size += sizeof(uint32_t);
    return output->size;
}

static uint32_t close_length(writer *output, size_t start) {
    uint32_t length = (uint32_t)(output->size - start);
    put_at(output, start - sizeof length, &length, sizeof length);
    return length;
}

static void put_fields(writer *output, const record_type *type, const void *record);

static uint32_t put_record(writer *output, const record_type *type, const void *record) {
    size_t start = open_length(output);
    put_fields(output, type, record);
    return close_length(output, start);
}

// True unless the field has its default.
static bool put_field(writer *output, const record_field *field, const void *record,
                      const uint8_t *defaults) {
    field_span span = field_elements(field, record);
    if (field->is_array) {
        put(output, &(uint8_t){span.count > 0}, 1);
        for (size_t i = 0; field->record && i < span.count; i++) {
            put_record(output, field->record, span.at + i * field->size);
        }
        put(output, span.at, field->record ? 0 : span.count * field->size);
        return span.count > 0;
    }
    if (field->record) {
        return put_record(output, field->record, span.at) > 0;
    }
    if (field->kind == FIELD_STRING) {
        const char *text = field_pointer(field, record);
        size_t start = open_length(output);
        put(output, text, strlen(text));
        return close_length(output, start) > 0;
    }
    put(output, span.at, field->size);
    return memcmp(span.at, defaults + field->offset, field->size) != 0;
}

static void put_fields(writer *output, const record_type *type, const void *record) {
    size_t end = output->size;
    for (uint32_t i = 0; i < type->field_count; i++) {
        if (put_field(output, &type->fields[i], record, type->defaults)) {
            end = output->size;
        }
    }
    output->size = end;
}

static void put_operation(writer *output, const operation *change) {
    const operation_type *type = &operation_types[change->code];
    size_t start = open_length(output);
    put(output, &(uint16_t){(uint16_t)change->code}, sizeof(uint16_t));
    if (type->subject != SUBJECT_NONE) {
        put(output, &change->id, sizeof change->id);
    }
    if (type->record) {
        put_fields(output, type->record, change->record);
    }
    close_length(output, start);
}

size_t batch_encode(const dio_batch *batch, void *bytes, size_t capacity) {
    writer output = {bytes, capacity, sizeof(wire_header)};
    size_t count = 0;
    const operation *operations = batch_operations(batch, &count);
    for (size_t i = 0; i < count; i++) {
        put_operation(&output, &operations[i]);
    }
    wire_header header = {.version = WIRE_VERSION, .length = output.size - sizeof header};
    memcpy(header.magic, WIRE_MAGIC, sizeof header.magic);
    put_at(&output, 0, &header, sizeof header);
    return output.size;
}

void *dio_batch_encode(const dio_batch *batch, size_t *size, dio_error *error) {
    if (!size) {
        error_set(error, DIO_BAD_ARGUMENT, "dio_batch_encode needs a place to put the size");
        return NULL;
    }
    if (!batch_is_sound(batch, error)) {
        return NULL;
    }
    *size = batch_encode(batch, NULL, 0);
    void *bytes = malloc(*size);
    if (!bytes) {
        (void)FAIL_MEMORY(error);
        return NULL;
    }
    batch_encode(batch, bytes, *size);
    return bytes;
}

// NOLINTEND(misc-no-recursion)
