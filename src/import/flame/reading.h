// One <flame> element while it is being read. What fails sets the importer's error.
#pragma once

#include "base/error.h"
#include "import/flame/xml.h"
#include "import/name_list.h"

typedef struct flame_reading {
    importer *job;
    arena *memory;
    const xml_element *element;
    dio_flame_data data;
    name_list ignored; // What is left out.
} flame_reading;

#define FLAME_NEW(reading, type, count) IMPORTER_NEW((reading)->job, (reading)->memory, type, count)
#define FAIL_LINE(reading, element, ...)                                                           \
    (error_set((reading)->job->error, DIO_BAD_FILE, __VA_ARGS__),                                  \
     FAIL_AT((reading)->job->error, "line %u", (element)->line))

// Reads up to `most` numbers, and gives how many; or -1 for a word that is not one.
int flame_parse_numbers(const char *text, float *values, uint32_t most);

// An attribute of `count` numbers. If it is absent the values stay as they are.
bool flame_numbers(flame_reading *reading, const xml_element *element, const char *name,
                   float *values, uint32_t count);

bool flame_read_functions(flame_reading *reading);
bool flame_read_palette(flame_reading *reading);
