#include "stream/jsonl_values.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>

#include "base/base64.h"
#include "base/error.h"

enum {
    MOST_NAMES_LISTED = 16
};

typedef struct name_list {
    char text[320];
} name_list;

static void list_name(name_list *list, const char *name) {
    size_t used = strlen(list->text);
    snprintf(list->text + used, sizeof list->text - used, "%s%s", used ? ", " : "", name);
}

static bool refuse(const jsonl_reader *from, const json_t *value, const char *wanted) {
    char shown[48] = "";
    if (json_is_array(value)) {
        snprintf(shown, sizeof shown, "a list of %zu", json_array_size(value));
    } else if (json_is_object(value)) {
        snprintf(shown, sizeof shown, "an object");
    } else if (json_is_string(value)) {
        snprintf(shown, sizeof shown, "\"%.40s\"", json_string_value(value));
    } else {
        json_dumpb(value, shown, sizeof shown - 1, JSON_ENCODE_ANY | JSON_REAL_PRECISION(15));
    }
    return FAIL(from->error, DIO_BAD_VALUE, "it is %s, and must be %s", shown, wanted);
}

static bool is_whole_between(const json_t *value, double low, double high) {
    double number = json_number_value(value);
    return json_is_number(value) && number == floor(number) && number >= low && number <= high;
}

static bool read_u64(const jsonl_reader *from, const json_t *value, uint64_t *number) {
    const char *digits = json_string_value(value);
    errno = 0;
    if (json_is_integer(value) && json_integer_value(value) >= 0) {
        *number = (uint64_t)json_integer_value(value);
    } else if (is_whole_between(value, 0, (double)(JSONL_LARGEST_EXACT - 1))) {
        *number = (uint64_t)json_number_value(value);
    } else if (digits && *digits && !digits[strspn(digits, "0123456789")]) {
        *number = strtoull(digits, NULL, 10);
    } else {
        errno = EINVAL;
    }
    return errno == 0 ||
           refuse(from, value, "a whole number from 0 to 2^64 - 1, or a string of its digits");
}

bool jsonl_read_id(const jsonl_reader *from, const json_t *value, uint64_t *id) {
    if (!read_u64(from, value, id)) {
        return false;
    }
    batch_avoid_id(from->batch, *id);
    return true;
}

static bool read_integer(const jsonl_reader *from, const json_t *value, size_t size, bool is_signed,
                         void *at) {
    double count = (double)(UINT64_C(1) << (8 * size));
    double low = is_signed ? -count / 2 : 0;
    if (!is_whole_between(value, low, low + count - 1)) {
        char wanted[64];
        snprintf(wanted, sizeof wanted, "a whole number from %.0f to %.0f", low, low + count - 1);
        return refuse(from, value, wanted);
    }
    memcpy(at, &(int64_t){(int64_t)json_number_value(value)}, size);
    return true;
}

static bool read_member(const jsonl_reader *from, const json_t *value, const enum_type *members,
                        void *at) {
    for (uint32_t i = 0; json_is_string(value) && i < members->count; i++) {
        if (strcmp(members->names[i], json_string_value(value)) == 0) {
            memcpy(at, &i, sizeof i);
            return true;
        }
    }
    name_list names = {0};
    for (uint32_t i = 0; i < members->count; i++) {
        list_name(&names, members->names[i]);
    }
    char wanted[sizeof names.text + 8];
    snprintf(wanted, sizeof wanted, "one of %s", names.text);
    return refuse(from, value, wanted);
}

// NOLINTBEGIN(misc-no-recursion): it goes only as deep as the schema's records nest.

static bool read_value(const jsonl_reader *from, json_t *value, const record_field *field,
                       void *at) {
    switch (field->kind) {
    case FIELD_BOOL:
        *(bool *)at = json_is_true(value);
        return json_is_boolean(value) || refuse(from, value, "true or false");
    case FIELD_U8:
    case FIELD_U16:
    case FIELD_U32:
    case FIELD_I32:
        return read_integer(from, value, field->size / field->width, field->kind == FIELD_I32, at);
    case FIELD_U64:
        return read_u64(from, value, at);
    case FIELD_F32:
        *(float *)at = (float)json_number_value(value);
        return json_is_number(value) || refuse(from, value, "a number");
    case FIELD_F64:
        *(double *)at = json_number_value(value);
        return json_is_number(value) || refuse(from, value, "a number");
    case FIELD_STRING:
        *(const char **)at = json_string_value(value);
        return json_is_string(value) || refuse(from, value, "a string");
    case FIELD_KEY:
    case FIELD_ID:
    case FIELD_HANDLE:
        return jsonl_read_id(from, value, at);
    case FIELD_ENUM:
        return read_member(from, value, field->members, at);
    case FIELD_RECORD:
        return json_is_object(value) ? jsonl_read_fields(from, value, field->record, at)
                                     : refuse(from, value, "an object");
    }
    return false;
}

static bool read_list(const jsonl_reader *from, const json_t *list, const record_field *field,
                      uint8_t *at) {
    for (size_t i = 0; i < json_array_size(list); i++) {
        if (!read_value(from, json_array_get(list, i), field,
                        at + i * (field->size / field->width))) {
            return FAIL_AT(from->error, "element %zu", i);
        }
    }
    return true;
}

// A field that is no array, or one element of an array.
static bool read_element(const jsonl_reader *from, json_t *value, const record_field *field,
                         uint8_t *at) {
    if (field->width == 1) {
        return read_value(from, value, field, at);
    }
    if (json_array_size(value) != field->width) {
        char wanted[32];
        snprintf(wanted, sizeof wanted, "a list of %u", field->width);
        return refuse(from, value, wanted);
    }
    return read_list(from, value, field, at);
}

// These two give the array's bytes and their number, or NULL.
static uint8_t *read_base64(const jsonl_reader *from, const json_t *text, size_t *size) {
    uint8_t *bytes = (uint8_t *)arena_string(from->scratch, json_string_value(text));
    *size = json_string_length(text);
    if (!bytes) {
        (void)FAIL_MEMORY(from->error);
    } else if (!base64_decode(bytes, size)) {
        error_set(from->error, DIO_BAD_VALUE, "character %zu is not base64", *size + 1);
        return NULL;
    }
    return bytes;
}

static uint8_t *read_elements(const jsonl_reader *from, const json_t *list,
                              const record_field *field, size_t *size) {
    if (!json_is_array(list)) {
        refuse(from, list, "a list");
        return NULL;
    }
    bool nested = field->width > 1 && json_is_array(json_array_get(list, 0));
    *size = json_array_size(list) * (nested ? field->size : field->size / field->width);
    uint8_t *bytes = arena_alloc(from->scratch, *size + 1, 1);
    if (!bytes) {
        (void)FAIL_MEMORY(from->error);
        return NULL;
    }
    for (size_t i = 0; nested && i < json_array_size(list); i++) {
        if (!read_element(from, json_array_get(list, i), field, bytes + i * field->size)) {
            error_prefix(from->error, "element %zu", i);
            return NULL;
        }
    }
    return nested || read_list(from, list, field, bytes) ? bytes : NULL;
}

static const char *length_name(const record_type *type, const record_field *array) {
    const record_field *field = type->fields;
    while (field->offset != array->count_offset) {
        field++;
    }
    return field->name;
}

// The first array to be read sets its length, unless that was given.
static bool read_array(const jsonl_reader *from, const json_t *value, const record_type *type,
                       const record_field *field, uint8_t *record) {
    size_t size = 0;
    const uint8_t *bytes = field->kind == FIELD_U8 && json_is_string(value)
                               ? read_base64(from, value, &size)
                               : read_elements(from, value, field, &size);
    if (!bytes || size == 0) {
        return bytes;
    }
    if (size % field->size) {
        return FAIL(from->error, DIO_BAD_VALUE, "it has %zu values, and must have a multiple of %u",
                    size / (field->size / field->width), field->width);
    }
    size_t count = size / field->size;
    uint32_t length = field_length(field, record) ? field_length(field, record) : (uint32_t)count;
    if (count != length) {
        return FAIL(from->error, DIO_BAD_VALUE, "it has %zu elements, but %s is %u", count,
                    length_name(type, field), length);
    }
    memcpy(record + field->count_offset, &length, sizeof length);
    field_set_pointer(field, record, bytes);
    return true;
}

static bool holds_or_is_held(const char *known, const char *name) {
    return strcasestr(known, name) || strcasestr(name, known);
}

static bool starts_alike(const char *known, const char *name) {
    return known[0] == name[0];
}

// With no `is_like`, all of them.
static name_list names_of_fields(const record_type *type, const char *name,
                                 bool (*is_like)(const char *known, const char *name)) {
    name_list names = {0};
    for (uint32_t i = 0; i < type->field_count; i++) {
        if (!is_like || is_like(type->fields[i].name, name)) {
            list_name(&names, type->fields[i].name);
        }
    }
    return names;
}

static bool check_name(const jsonl_reader *from, const record_type *type, const char *name) {
    for (uint32_t i = 0; i < type->field_count; i++) {
        if (strcmp(type->fields[i].name, name) == 0) {
            return true;
        }
    }
    bool lists_all = type->field_count <= MOST_NAMES_LISTED;
    name_list names = names_of_fields(type, name, lists_all ? NULL : holds_or_is_held);
    if (!*names.text) {
        names = names_of_fields(type, name, starts_alike);
    }
    const char *offer = lists_all ? "; there are " : "; the nearest are ";
    return FAIL(from->error, DIO_BAD_VALUE, "there is no field \"%.64s\"%s%s", name,
                *names.text ? offer : "", names.text);
}

bool jsonl_read_fields(const jsonl_reader *from, json_t *object, const record_type *type,
                       void *record) {
    for (void *member = json_object_iter(object); member;
         member = json_object_iter_next(object, member)) {
        if (!check_name(from, type, json_object_iter_key(member))) {
            return false;
        }
    }
    memcpy(record, type->defaults, type->size);
    for (uint32_t i = 0; i < type->field_count; i++) {
        const record_field *field = &type->fields[i];
        json_t *value = json_object_get(object, field->name);
        if (value && !json_is_null(value) &&
            !(field->is_array
                  ? read_array(from, value, type, field, record)
                  : read_element(from, value, field, (uint8_t *)record + field->offset))) {
            return FAIL_AT(from->error, "%s", field->name);
        }
    }
    return true;
}

// NOLINTEND(misc-no-recursion)
