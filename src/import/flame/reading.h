// One <flame> element while it is being read. What fails sets the importer's error.
#pragma once

#include "base/error.h"
#include "import/flame/xml.h"

typedef struct flame_reading {
    importer *job;
    arena *memory;
    const xml_element *element;
    dio_flame_data data;
    char ignored[400]; // The names of what is left out, for one warning.
} flame_reading;

#define FLAME_NEW(reading, type, count) IMPORTER_NEW((reading)->job, (reading)->memory, type, count)
#define FAIL_LINE(reading, element, format, ...)                                                   \
    FAIL((reading)->job->error, DIO_BAD_FILE, "line %u: " format, (element)->line, __VA_ARGS__)

void flame_ignore(flame_reading *reading, const char *name);

// Reads up to `most` numbers, and gives how many; or -1 for a word that is not one.
int flame_parse_numbers(const char *text, float *values, uint32_t most);

// An attribute of `count` numbers. If it is absent the values stay as they are.
bool flame_numbers(flame_reading *reading, const xml_element *element, const char *name,
                   float *values, uint32_t count);

bool flame_read_functions(flame_reading *reading);
bool flame_read_palette(flame_reading *reading);
