// Copying and checking any record, by its table.
#pragma once

#include "stream/schema.h"

// A blob that holds the record with its arrays and strings; NULL on failure. Lengths are checked
// against their limits before anything is read or allocated for them. The source's arrays of
// numbers need no alignment. In the copy no string is NULL, and an empty array is.
void *record_copy(const record_type *type, const void *record, bool fill_defaults,
                  dio_error *error);

// Checks every field by itself: ranges, finite numbers, what is needed, UTF-8.
bool record_check_fields(const record_type *type, const void *record, dio_error *error);

// Checks a field that holds whole numbers against its range.
bool record_check_range(const record_field *field, const void *record, dio_error *error);

// Checks what the schema cannot say about an operation's record, whose fields are each sound.
bool record_check_rules(opcode code, const void *record, dio_error *error);

bool check_float_texels(const uint8_t *bytes, size_t size, dio_error *error);

// The field of a target of this type that a channel drives. NULL if there is none that can be
// animated, or if the channel's values do not fit it.
const record_field *channel_field(const dio_channel *channel, const record_type *target,
                                  uint32_t *offset);

// How many numbers each value of a channel has.
static inline uint32_t channel_width(const dio_channel *channel) {
    return channel->value_count / channel->time_count / (channel->curve == DIO_CURVE_CUBIC ? 3 : 1);
}
