// The shorthand in which schema.c is written.
#pragma once

#include <math.h>

#include "base/array.h"
#include "base/limits.h"

#define FIELD(owner, member, field_kind, type, count)                                              \
    .name = #member, .kind = FIELD_##field_kind, .offset = offsetof(owner, member),                \
    .width = (count), .size = (count) * sizeof(type)
#define COUNTED_BY(owner, member) .is_array = true, .count_offset = offsetof(owner, member)
#define RANGE(lowest, highest) .has_range = true, .low = (lowest), .high = (highest)
#define LIMITED(lowest, limit) RANGE(lowest, limit), .high_is_limit = true

#define RECORD(record)                                                                             \
    .name = #record, .size = sizeof(dio_##record), .defaults = &record##_defaults,                 \
    .fields = record##_fields, .field_count = COUNT_OF(record##_fields)
#define ENUM(enumeration)                                                                          \
    .name = #enumeration, .names = enumeration##_names, .count = COUNT_OF(enumeration##_names)
