// The PLY format: its header, and the elements whose properties are single numbers.
#pragma once

#include "base/reader.h"
#include "diorama/error.h"

enum {
    PLY_MOST_ELEMENTS = 8,
    PLY_MOST_PROPERTIES = 160,
    PLY_NAME_BYTES = 32,
};

typedef struct ply_property {
    char name[PLY_NAME_BYTES];
    uint8_t size; // In bytes.
    bool is_float;
    bool is_signed;
} ply_property;

typedef struct ply_element {
    char name[PLY_NAME_BYTES];
    uint64_t count;
    uint32_t property_count;
    uint32_t row_bytes;
    bool has_lists;
    ply_property properties[PLY_MOST_PROPERTIES];
} ply_element;

typedef struct ply_file {
    reader input;
    bool is_text;
    bool is_big_endian;
    uint32_t element_count;
    ply_element elements[PLY_MOST_ELEMENTS];
    dio_error *error;
} ply_file;

// Reads the header. On failure the file has as much of it as came before the mistake.
bool ply_open(ply_file *file, const uint8_t *bytes, size_t size, dio_error *error);

// NULL, or PLY_MOST_PROPERTIES, if there is none of that name.
const ply_element *ply_find_element(const ply_file *file, const char *name);
uint32_t ply_find_property(const ply_element *element, const char *name);

// Whether what is left of the file could hold the element's rows, with an error if not.
bool ply_check_room(const ply_file *file, const ply_element *element);

// Reads the next row, whose index is for messages.
bool ply_read_row(ply_file *file, const ply_element *element, uint64_t row, double *values);
