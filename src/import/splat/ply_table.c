#include "import/splat/ply_table.h"

#include <ctype.h>
#include <stdio.h>

#include "base/array.h"
#include "base/error.h"
#include "base/text.h"
#include "base/vector.h"

enum {
    LINE_BYTES = 256
};

static const struct {
    const char *names[2];
    ply_property traits;
} TYPES[] = {
    {{"char", "int8"}, {"", 1, false, true}},    {{"uchar", "uint8"}, {"", 1}},
    {{"short", "int16"}, {"", 2, false, true}},  {{"ushort", "uint16"}, {"", 2}},
    {{"int", "int32"}, {"", 4, false, true}},    {{"uint", "uint32"}, {"", 4}},
    {{"float", "float32"}, {"", 4, true, true}}, {{"double", "float64"}, {"", 8, true, true}},
};

// A longer line, which can only be a comment, is cut.
static bool read_line(reader *input, char line[LINE_BYTES]) {
    const uint8_t *start = input->bytes + input->position;
    size_t length = 0;
    while (length < reader_left(input) && start[length] != '\n' && start[length] != '\r') {
        length++;
    }
    snprintf(line, LINE_BYTES, "%.*s", (int)MIN(length, LINE_BYTES), (const char *)start);
    bool has_two_ends = length + 1 < reader_left(input) && memcmp(start + length, "\r\n", 2) == 0;
    return read_bytes(input, length + 1 + has_two_ends);
}

static bool add_property(ply_file *file, const char *type, const char *name) {
    ply_element *element = file->element_count ? &file->elements[file->element_count - 1] : NULL;
    if (!element || element->property_count == PLY_MOST_PROPERTIES) {
        return FAIL(file->error, DIO_BAD_FILE, "a property must be one of at most %d in an element",
                    PLY_MOST_PROPERTIES);
    }
    if (strcmp(type, "list") == 0) {
        element->has_lists = true;
        return true;
    }
    for (size_t i = 0; i < COUNT_OF(TYPES); i++) {
        if (strcmp(type, TYPES[i].names[0]) == 0 || strcmp(type, TYPES[i].names[1]) == 0) {
            ply_property *added = &element->properties[element->property_count++];
            *added = TYPES[i].traits;
            memcpy(added->name, name, PLY_NAME_BYTES);
            element->row_bytes += added->size;
            return true;
        }
    }
    return FAIL(file->error, DIO_BAD_FILE, "\"%s\" is not a type, as float or uchar is", type);
}

static bool add_element(ply_file *file, const char *name, const char *count) {
    if (file->element_count == PLY_MOST_ELEMENTS) {
        return FAIL(file->error, DIO_PAST_LIMIT, "it is past the limit of %d elements",
                    PLY_MOST_ELEMENTS);
    }
    ply_element *added = &file->elements[file->element_count++];
    char *end = NULL;
    *added = (ply_element){.count = strtoull(count, &end, 10)};
    memcpy(added->name, name, PLY_NAME_BYTES);
    return (isdigit((unsigned char)*count) && *end == 0) ||
           FAIL(file->error, DIO_BAD_FILE, "the count is \"%s\", and must be a whole number",
                count);
}

static bool set_format(ply_file *file, const char *name) {
    file->is_text = strcmp(name, "ascii") == 0;
    file->is_big_endian = strcmp(name, "binary_big_endian") == 0;
    return file->is_text || file->is_big_endian || strcmp(name, "binary_little_endian") == 0 ||
           FAIL(
               file->error, DIO_BAD_FILE,
               "the format is \"%s\", and must be ascii, binary_little_endian or binary_big_endian",
               name);
}

bool ply_open(ply_file *file, const uint8_t *bytes, size_t size, dio_error *error) {
    file->input = reader_of(bytes, size);
    file->is_text = file->is_big_endian = false;
    file->element_count = 0;
    file->error = error;
    char line[LINE_BYTES];
    for (uint32_t number = 1; read_line(&file->input, line); number++) {
        char words[3][PLY_NAME_BYTES] = {0};
        (void)sscanf(line, "%31s %31s %31s", words[0], words[1], words[2]);
        if (strcmp(words[0], "end_header") == 0) {
            return true;
        }
        if ((strcmp(words[0], "format") == 0 && !set_format(file, words[1])) ||
            (strcmp(words[0], "element") == 0 && !add_element(file, words[1], words[2])) ||
            (strcmp(words[0], "property") == 0 && !add_property(file, words[1], words[2]))) {
            return FAIL_AT(error, "line %u", number);
        }
    }
    return FAIL(error, DIO_BAD_FILE, "it ends before the line \"end_header\"");
}

const ply_element *ply_find_element(const ply_file *file, const char *name) {
    for (uint32_t i = 0; i < file->element_count; i++) {
        if (strcmp(file->elements[i].name, name) == 0) {
            return &file->elements[i];
        }
    }
    return NULL;
}

uint32_t ply_find_property(const ply_element *element, const char *name) {
    for (uint32_t i = 0; element && i < element->property_count; i++) {
        if (strcmp(element->properties[i].name, name) == 0) {
            return i;
        }
    }
    return PLY_MOST_PROPERTIES;
}

bool ply_check_room(const ply_file *file, const ply_element *element) {
    if (element->count > 0 && (element->has_lists || element->property_count == 0)) {
        return FAIL(file->error, DIO_BAD_FILE, "element %s must hold single numbers, and no lists",
                    element->name);
    }
    size_t left = reader_left(&file->input);
    size_t least = file->is_text ? element->property_count : element->row_bytes;
    return element->count == 0 || element->count <= left / least ||
           FAIL(file->error, DIO_BAD_FILE,
                "it is cut short: %s bytes cannot hold the %s rows of element %s",
                text_of_count(left).text, text_of_count(element->count).text, element->name);
}

static double binary_value(const uint8_t *bytes, const ply_property *type, bool is_big_endian) {
    union {
        uint64_t bits;
        float narrow;
        double wide;
    } value = {0};
    if (type->size == 4 && !is_big_endian) {
        memcpy(&value, bytes, 4);
    } else {
        for (int i = 0; i < type->size; i++) {
            value.bits = value.bits << 8 | bytes[is_big_endian ? i : type->size - 1 - i];
        }
    }
    if (type->is_float) {
        return type->size == 4 ? value.narrow : value.wide;
    }
    uint64_t sign = ((uint64_t)type->is_signed << 8 * type->size) / 2;
    return (double)((int64_t)(value.bits ^ sign) - (int64_t)sign);
}

static bool read_text_value(reader *input, double *value) {
    while (reader_left(input) > 0 && input->bytes[input->position] <= ' ') {
        input->position++;
    }
    const char *start = (const char *)input->bytes + input->position;
    size_t length = 0;
    while (length < reader_left(input) && (uint8_t)start[length] > ' ') {
        length++;
    }
    input->position += length;
    return text_to_number(start, length, value);
}

bool ply_read_row(ply_file *file, const ply_element *element, uint64_t row, double *values) {
    const uint8_t *bytes = file->is_text ? NULL : read_bytes(&file->input, element->row_bytes);
    for (uint32_t i = 0; i < element->property_count; i++) {
        const ply_property *property = &element->properties[i];
        if (bytes) {
            values[i] = binary_value(bytes, property, file->is_big_endian);
            bytes += property->size;
        } else if (!file->is_text || !read_text_value(&file->input, &values[i])) {
            return FAIL(file->error, DIO_BAD_FILE, "%s %s: %s is missing, or is not a number",
                        element->name, text_of_count(row).text, property->name);
        }
    }
    return true;
}
