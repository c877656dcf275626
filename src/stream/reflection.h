// The schema as data, so that one loop can copy, check, encode or animate any record.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

typedef enum field_kind {
    FIELD_BOOL,
    FIELD_U8,
    FIELD_U16,
    FIELD_U32,
    FIELD_U64,
    FIELD_I32,
    FIELD_F32,
    FIELD_F64,
    FIELD_STRING,
    FIELD_KEY,
    FIELD_ID,
    FIELD_HANDLE,
    FIELD_ENUM,
    FIELD_RECORD,
} field_kind;

typedef struct enum_type {
    const char *name;
    const char *const *names;
    uint32_t count;
} enum_type;

typedef struct record_field {
    const char *name;
    field_kind kind;
    uint32_t offset;
    uint32_t width;        // How many values it has, or each element of an array has.
    uint32_t size;         // Of those values together.
    uint32_t count_offset; // Where an array's length is.
    uint16_t made_by;      // For a handle, the opcode that sets its kind of resource.
    bool is_array;
    bool needed;
    bool has_default; // One that is not zero.
    bool has_range;
    bool high_is_limit;
    double low, high;
    const enum_type *members;
    const struct record_type *record;
} record_field;

typedef struct record_type {
    const char *name;
    size_t size;
    const void *defaults;
    const record_field *fields;
    uint32_t field_count;
    // Each of these holds if it does at any depth.
    bool has_pointers;
    bool has_defaults;
    bool has_handles;
} record_type;

typedef enum subject_kind {
    SUBJECT_NONE,
    SUBJECT_KEY,
    SUBJECT_ID,
    SUBJECT_HANDLE,
} subject_kind;

typedef struct operation_type {
    const char *name;
    subject_kind subject;
    const record_type *record;
} operation_type;

// The elements of a field, each `field->size` bytes long: one, unless it is an array.
typedef struct field_span {
    const uint8_t *at;
    size_t count;
} field_span;

// The pointer that an array or a string field holds.
static inline const void *field_pointer(const record_field *field, const void *record) {
    const void *pointer;
    memcpy((void *)&pointer, (const uint8_t *)record + field->offset, sizeof pointer);
    return pointer;
}

static inline void field_set_pointer(const record_field *field, void *record, const void *pointer) {
    memcpy((uint8_t *)record + field->offset, (const void *)&pointer, sizeof pointer);
}

// The length that an array has if it is present.
static inline uint32_t field_length(const record_field *field, const void *record) {
    uint32_t length;
    memcpy(&length, (const uint8_t *)record + field->count_offset, sizeof length);
    return length;
}

static inline field_span field_elements(const record_field *field, const void *record) {
    if (!field->is_array) {
        return (field_span){(const uint8_t *)record + field->offset, 1};
    }
    const uint8_t *elements = field_pointer(field, record);
    return (field_span){elements, elements ? field_length(field, record) : 0};
}

// Gives each field whose bytes are all zero its default. Records in arrays are left alone.
void record_fill_defaults(const record_type *type, void *record);

// The field at a path such as "normal_map.offset", or NULL. `offset` is from the record's start.
const record_field *record_find_field(const record_type *type, const char *path, uint32_t *offset);
