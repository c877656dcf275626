// Reads untrusted bytes. Each record is rebuilt with its arrays of numbers left where they are, and
// then goes through batch_add like any other, so there is one copy and one validator.
#include <inttypes.h>

#include "base/arena.h"
#include "base/array.h"
#include "base/error.h"
#include "base/reader.h"
#include "stream/batch.h"
#include "stream/wire.h"

// NOLINTBEGIN(misc-no-recursion): it goes only as deep as the schema's records nest.

typedef struct decoder {
    dio_batch *batch;
    ARRAY(uint8_t) record;
    arena scratch; // The strings and arrays of records of one operation.
    dio_error error;
} decoder;

static bool read_fields(decoder *state, reader *input, const record_type *type, uint8_t *record);

static bool cut_short(decoder *state) {
    return FAIL(&state->error, DIO_BAD_STREAM, "it runs past the end of what holds it");
}

static bool read_record(decoder *state, reader *input, const record_type *type, uint8_t *record) {
    reader part = read_part(input, read_u32(input));
    return part.failed ? cut_short(state) : read_fields(state, &part, type, record);
}

static bool read_string(decoder *state, reader *input, const record_field *field, void *record) {
    reader text = read_part(input, read_u32(input));
    if (text.failed) {
        return cut_short(state);
    }
    if (memchr(text.bytes, 0, text.size)) {
        return FAIL(&state->error, DIO_BAD_STREAM, "it holds a zero byte");
    }
    char *copy = arena_alloc(&state->scratch, text.size + 1, 1);
    if (!copy) {
        return FAIL_MEMORY(&state->error);
    }
    field_set_pointer(field, record, memcpy(copy, text.bytes, text.size));
    return true;
}

// NULL on failure.
static const uint8_t *read_values(decoder *state, reader *input, const record_field *field,
                                  size_t count) {
    const uint8_t *values = read_bytes(input, count * field->size);
    if (!values) {
        cut_short(state);
        return NULL;
    }
    if (field->kind == FIELD_KEY || field->kind == FIELD_ID || field->kind == FIELD_HANDLE) {
        for (reader ids = reader_of(values, count * field->size); reader_left(&ids);) {
            batch_avoid_id(state->batch, read_u64(&ids));
        }
    }
    for (size_t i = 0; field->kind == FIELD_BOOL && i < count * field->size; i++) {
        if (values[i] > 1) {
            error_set(&state->error, DIO_BAD_STREAM, "it is %u, and must be 0 or 1", values[i]);
            return NULL;
        }
    }
    return values;
}

static bool read_array(decoder *state, reader *input, const record_field *field, void *record) {
    uint8_t is_present = read_u8(input);
    if (is_present != 1) {
        return is_present == 0 || FAIL(&state->error, DIO_BAD_STREAM,
                                       "its first byte is %u, and must be 0 or 1", is_present);
    }
    size_t count = field_length(field, record);
    if (!field->record) {
        field_set_pointer(field, record, read_values(state, input, field, count));
        return field_pointer(field, record);
    }
    if (count > reader_left(input) / sizeof(uint32_t)) {
        return cut_short(state);
    }
    uint8_t *elements = arena_alloc(&state->scratch, count, field->size);
    if (!elements) {
        return FAIL_MEMORY(&state->error);
    }
    field_set_pointer(field, record, elements);
    for (size_t i = 0; i < count; i++) {
        if (!read_record(state, input, field->record, elements + i * field->size)) {
            return FAIL_AT(&state->error, "element %zu", i);
        }
    }
    return true;
}

static bool read_field(decoder *state, reader *input, const record_field *field, uint8_t *record) {
    if (field->is_array) {
        return read_array(state, input, field, record);
    }
    if (field->record) {
        return read_record(state, input, field->record, record + field->offset);
    }
    if (field->kind == FIELD_STRING) {
        return read_string(state, input, field, record);
    }
    const uint8_t *values = read_values(state, input, field, 1);
    return values && memcpy(record + field->offset, values, field->size);
}

static bool read_fields(decoder *state, reader *input, const record_type *type, uint8_t *record) {
    memcpy(record, type->defaults, type->size);
    for (uint32_t i = 0; i < type->field_count && reader_left(input); i++) {
        if (!read_field(state, input, &type->fields[i], record)) {
            return FAIL_AT(&state->error, "%s", type->fields[i].name);
        }
    }
    return true;
}

static bool read_operation(decoder *state, reader *input) {
    reader part = read_part(input, read_u32(input));
    uint16_t code = read_u16(&part);
    if (!part.failed && (code >= OPCODE_COUNT || !operation_types[code].name)) {
        return FAIL(&state->error, DIO_BAD_STREAM, "this version has no operation %u", code);
    }
    const operation_type *type = &operation_types[code];
    uint64_t id = type->subject == SUBJECT_NONE ? 0 : read_u64(&part);
    if (part.failed) {
        return FAIL(&state->error, DIO_BAD_STREAM, "an operation is cut short");
    }
    if (type->record && !ARRAY_RESERVE(state->record, type->record->size)) {
        return FAIL_MEMORY(&state->error);
    }
    if (type->record && !read_fields(state, &part, type->record, state->record.at)) {
        return operation_fail_at(code, id, &state->error);
    }
    batch_avoid_id(state->batch, id);
    batch_add(state->batch, code, id, state->record.at);
    arena_free(&state->scratch);
    return batch_is_sound(state->batch, &state->error);
}

static bool read_batch(decoder *state, reader *input) {
    const uint8_t *magic = read_bytes(input, strlen(WIRE_MAGIC));
    uint32_t version = read_u32(input);
    uint64_t length = read_u64(input);
    if (input->failed || memcmp(magic, WIRE_MAGIC, strlen(WIRE_MAGIC)) != 0) {
        return FAIL(&state->error, DIO_BAD_STREAM,
                    "a batch starts with a header of %zu bytes, the first of which are " WIRE_MAGIC,
                    sizeof(wire_header));
    }
    if (version != WIRE_VERSION) {
        return FAIL(&state->error, DIO_BAD_STREAM, "the stream's version is %u, and must be %d",
                    version, WIRE_VERSION);
    }
    if (length != reader_left(input)) {
        return FAIL(&state->error, DIO_BAD_STREAM,
                    "the header promises %" PRIu64 " bytes of operations, but %zu follow", length,
                    reader_left(input));
    }
    while (reader_left(input)) {
        size_t start = input->position;
        if (!read_operation(state, input)) {
            return FAIL_AT(&state->error, "byte %zu", start);
        }
    }
    return true;
}

bool dio_batch_decode(dio_batch *batch, const void *bytes, size_t size, dio_error *error) {
    decoder state = {.batch = batch};
    reader input = reader_of(bytes, bytes ? size : 0);
    bool done = batch_is_sound(batch, &state.error) && read_batch(&state, &input);
    arena_free(&state.scratch);
    ARRAY_FREE(state.record);
    if (!done) {
        batch_spoil(batch, &state.error);
        error_set(error, state.error.code, "%s", state.error.message);
    }
    return done;
}

// NOLINTEND(misc-no-recursion)
