#include "base/array.h"
#include "base/error.h"
#include "stream/batch.h"
#include "stream/wire.h"

// NOLINTBEGIN(misc-no-recursion): it goes only as deep as the schema's records nest.

typedef struct writer {
    ARRAY(uint8_t) bytes;
    bool failed; // Memory ran out, and nothing more is written.
} writer;

static void put(writer *output, const void *bytes, size_t size) {
    output->failed = output->failed || !ARRAY_RESERVE(output->bytes, output->bytes.count + size);
    if (!output->failed && size) {
        memcpy(output->bytes.at + output->bytes.count, bytes, size);
        output->bytes.count += size;
    }
}

// Leaves room for a length, and gives the place where what it measures starts.
static size_t open_length(writer *output) {
    put(output, &(uint32_t){0}, sizeof(uint32_t));
    return output->bytes.count;
}

static uint32_t close_length(writer *output, size_t start) {
    uint32_t length = (uint32_t)(output->bytes.count - start);
    if (!output->failed) {
        memcpy(output->bytes.at + start - sizeof length, &length, sizeof length);
    }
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
    size_t end = output->bytes.count;
    for (uint32_t i = 0; i < type->field_count; i++) {
        if (put_field(output, &type->fields[i], record, type->defaults)) {
            end = output->bytes.count;
        }
    }
    output->bytes.count = end;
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

void *dio_batch_encode(const dio_batch *batch, size_t *size, dio_error *error) {
    if (!size) {
        error_set(error, DIO_BAD_ARGUMENT, "dio_batch_encode needs a place to put the size");
        return NULL;
    }
    if (!batch_is_sound(batch, error)) {
        return NULL;
    }
    wire_header header = {.version = WIRE_VERSION};
    memcpy(header.magic, WIRE_MAGIC, sizeof header.magic);
    writer output = {0};
    put(&output, &header, sizeof header);
    size_t count = 0;
    const operation *operations = batch_operations(batch, &count);
    for (size_t i = 0; i < count; i++) {
        put_operation(&output, &operations[i]);
    }
    if (output.failed) {
        ARRAY_FREE(output.bytes);
        (void)FAIL_MEMORY(error);
        return NULL;
    }
    header.length = output.bytes.count - sizeof header;
    *size = output.bytes.count;
    return memcpy(output.bytes.at, &header, sizeof header);
}

// NOLINTEND(misc-no-recursion)
