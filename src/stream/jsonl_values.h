// From JSON values to the records of the schema.
#pragma once

#include "stream/jsonl.h"

typedef struct jsonl_reader {
    arena *scratch;
    dio_batch *batch; // Its allocator is kept off the ids that are read. It may be NULL.
    dio_error *error;
} jsonl_reader;

bool jsonl_read_id(const jsonl_reader *from, const json_t *value, uint64_t *id);

// Starts from the defaults. Ranges are left to record_check_fields.
bool jsonl_read_fields(const jsonl_reader *from, json_t *object, const record_type *type,
                       void *record);
