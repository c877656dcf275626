// The stream as JSON lines: an object on each line, whose "op" names an operation, whose "id" is
// its subject, and whose other members are its record's fields. All of it is driven by the schema's
// tables, so any other record that has a table can be read and written in the same way.
#pragma once

#include <jansson.h>
#include <locale.h>
#include <stdio.h>

#include "base/arena.h"
#include "stream/batch.h"

// A line that has been parsed. A zeroed one is empty.
typedef struct jsonl_line {
    char op[64];    // Empty for a blank line.
    json_t *fields; // Its other members.
    arena scratch;  // The arrays of the record that was read from it.
} jsonl_line;

// Replaces what `line` holds. The text may start with a byte-order mark.
bool jsonl_parse(jsonl_line *line, const char *text, size_t size, dio_error *error);
void jsonl_free(jsonl_line *line);

// Fills a record, whose arrays and strings last as long as the line, and checks each field.
bool jsonl_read_record(jsonl_line *line, const record_type *type, void *record, dio_error *error);

bool jsonl_is_operation(const jsonl_line *line);
bool jsonl_add_operation(jsonl_line *line, dio_batch *batch, dio_error *error);

// Text being written, in the C locale whatever the program's is. It must not move.
typedef struct jsonl_text {
    FILE *file;
    char *bytes;
    size_t size;
    locale_t locale;
    locale_t locale_before;
} jsonl_text;

bool jsonl_start(jsonl_text *text, dio_error *error);

// Fields that have their default are left out. `id` may be zero, and `type` NULL.
void jsonl_write_line(jsonl_text *text, const char *op, uint64_t id, const record_type *type,
                      const void *record);
void jsonl_write_operations(jsonl_text *text, const dio_batch *batch);

// The text, for dio_free; NULL if memory ran out. `size` may be NULL.
char *jsonl_finish(jsonl_text *text, size_t *size, dio_error *error);

// Many programs keep JSON's numbers as doubles, so whole numbers past this are written as strings.
#define JSONL_LARGEST_EXACT (UINT64_C(1) << 53)
