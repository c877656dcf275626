// The checks that the schema states. Each has a quick loop that only says whether all is well, and
// words its message afterwards.
#include <float.h>
#include <math.h>
#include <stdio.h>

#include "base/error.h"
#include "base/text.h"
#include "stream/record.h"

// NOLINTBEGIN(misc-no-recursion): it goes only as deep as the schema's records nest.

typedef struct place {
    char text[80];
} place;

static place place_of(const record_field *field, size_t index) {
    place name;
    bool is_many = field->is_array || field->width > 1;
    snprintf(name.text, sizeof name.text, is_many ? "%s[%zu]" : "%s", field->name, index);
    return name;
}

static bool refuse_number(const record_field *field, size_t index, double value, dio_error *error) {
    place name = place_of(field, index);
    if (!isfinite(value)) {
        return FAIL(error, DIO_NOT_FINITE, "%s is %g, and must be finite", name.text, value);
    }
    if (field->high_is_limit && value > field->high) {
        return FAIL(error, DIO_PAST_LIMIT, "%s is %.0f, past the limit of %.0f", name.text, value,
                    field->high);
    }
    if (isinf(field->high) || field->high_is_limit) {
        return FAIL(error, DIO_BAD_VALUE, "%s is %g, and must be %g or more", name.text, value,
                    field->low);
    }
    return FAIL(error, DIO_BAD_VALUE, "%s is %g, and must be from %g to %g", name.text, value,
                field->low, field->high);
}

// NaN fails both comparisons. The first loop has no branch, so it is vectorised.
#define DEFINE_CHECK(name, type, lowest, highest)                                                  \
    static inline bool name(const record_field *field, const void *values, size_t count,           \
                            dio_error *error) {                                                    \
        const type *at = values;                                                                   \
        type low = field->has_range ? (type)field->low : (lowest);                                 \
        type high = field->has_range && !isinf(field->high) ? (type)field->high : (highest);       \
        size_t first_bad = 0;                                                                      \
        if (field->is_array) {                                                                     \
            int sound = 1;                                                                         \
            for (size_t i = 0; i < count; i++) {                                                   \
                sound &= (at[i] >= low) & (at[i] <= high);                                         \
            }                                                                                      \
            first_bad = sound ? count : 0;                                                         \
        }                                                                                          \
        while (first_bad < count && at[first_bad] >= low && at[first_bad] <= high) {               \
            first_bad++;                                                                           \
        }                                                                                          \
        return first_bad == count ||                                                               \
               refuse_number(field, first_bad, (double)at[first_bad], error);                      \
    }
DEFINE_CHECK(check_u8, uint8_t, 0, UINT8_MAX)
DEFINE_CHECK(check_u16, uint16_t, 0, UINT16_MAX)
DEFINE_CHECK(check_u32, uint32_t, 0, UINT32_MAX)
DEFINE_CHECK(check_u64, uint64_t, 0, UINT64_MAX)
DEFINE_CHECK(check_i32, int32_t, INT32_MIN, INT32_MAX)
DEFINE_CHECK(check_f32, float, -FLT_MAX, FLT_MAX)
DEFINE_CHECK(check_f64, double, -DBL_MAX, DBL_MAX)

bool record_check_range(const record_field *field, const void *record, dio_error *error) {
    field_span span = field_elements(field, record);
    size_t count = span.count * field->width;
    switch (field->kind) {
    case FIELD_U8:
        return check_u8(field, span.at, count, error);
    case FIELD_U16:
        return check_u16(field, span.at, count, error);
    case FIELD_U32:
        return check_u32(field, span.at, count, error);
    case FIELD_I32:
        return check_i32(field, span.at, count, error);
    default:
        return check_u64(field, span.at, count, error);
    }
}

static bool check_string(const record_field *field, const uint8_t *text, dio_error *error) {
    if (!text || !*text) {
        return !field->needed || FAIL(error, DIO_BAD_VALUE, "%s is empty", field->name);
    }
    size_t size = strlen((const char *)text);
    for (size_t at = 0, length = 0; at < size; at += length) {
        length = text_character_size((const char *)text + at, size - at);
        if (!length) {
            return FAIL(error, DIO_BAD_VALUE, "%s is not UTF-8 at byte %zu", field->name, at);
        }
    }
    return true;
}

static bool check_ids(const record_field *field, field_span span, dio_error *error) {
    const uint64_t *ids = (const void *)span.at;
    for (size_t i = 0; i < span.count * field->width; i++) {
        if (!ids[i]) {
            return FAIL(error, DIO_BAD_KEY, "%s is zero, which names nothing",
                        place_of(field, i).text);
        }
    }
    return true;
}

static bool check_enum(const record_field *field, field_span span, dio_error *error) {
    const uint32_t *values = (const void *)span.at;
    const enum_type *members = field->members;
    for (size_t i = 0; i < field->width; i++) {
        if (values[i] >= members->count) {
            return FAIL(error, DIO_BAD_VALUE, "%s is %u, and must be from 0 (%s) to %u (%s)",
                        place_of(field, i).text, values[i], members->names[0], members->count - 1,
                        members->names[members->count - 1]);
        }
    }
    return true;
}

static bool check_records(const record_field *field, field_span span, dio_error *error) {
    for (size_t i = 0; i < span.count; i++) {
        if (!record_check_fields(field->record, span.at + i * field->size, error)) {
            return FAIL_AT(error, "%s", place_of(field, i).text);
        }
    }
    return true;
}

static bool check_field(const record_field *field, const void *record, dio_error *error) {
    field_span span = field_elements(field, record);
    if (field->is_array && !span.at) {
        return !field->needed || field_length(field, record) == 0 ||
               FAIL(error, DIO_BAD_VALUE, "%s is needed, and is absent", field->name);
    }
    switch (field->kind) {
    case FIELD_F32:
        return check_f32(field, span.at, span.count * field->width, error);
    case FIELD_F64:
        return check_f64(field, span.at, span.count * field->width, error);
    case FIELD_STRING:
        return check_string(field, field_pointer(field, record), error);
    case FIELD_KEY:
    case FIELD_ID:
    case FIELD_HANDLE:
        return !field->needed || check_ids(field, span, error);
    case FIELD_ENUM:
        return check_enum(field, span, error);
    case FIELD_RECORD:
        return check_records(field, span, error);
    default:
        return !field->has_range || record_check_range(field, record, error);
    }
}

bool record_check_fields(const record_type *type, const void *record, dio_error *error) {
    for (uint32_t i = 0; i < type->field_count; i++) {
        if (!check_field(&type->fields[i], record, error)) {
            return false;
        }
    }
    return true;
}

// NOLINTEND(misc-no-recursion)
