#include "stream/reflection.h"

// NOLINTBEGIN(misc-no-recursion): it goes only as deep as the schema's records nest.

static bool is_all_zeros(const uint8_t *bytes, size_t size) {
    uint32_t bits = 0;
    size_t done = 0;
    for (; done + sizeof bits <= size && !bits; done += sizeof bits) {
        memcpy(&bits, bytes + done, sizeof bits);
    }
    for (; done < size && !bits; done++) {
        bits = bytes[done];
    }
    return !bits;
}

void record_fill_defaults(const record_type *type, void *record) {
    if (!type->has_defaults) {
        return;
    }
    for (uint32_t i = 0; i < type->field_count; i++) {
        const record_field *field = &type->fields[i];
        uint8_t *value = (uint8_t *)record + field->offset;
        if (field->has_default && is_all_zeros(value, field->size)) {
            memcpy(value, (const uint8_t *)type->defaults + field->offset, field->size);
        } else if (field->record && !field->is_array) {
            record_fill_defaults(field->record, value);
        }
    }
}

const record_field *record_find_field(const record_type *type, const char *path, uint32_t *offset) {
    size_t length = strcspn(path, ".");
    for (uint32_t i = 0; i < type->field_count; i++) {
        const record_field *field = &type->fields[i];
        if (strncmp(field->name, path, length) != 0 || field->name[length]) {
            continue;
        }
        *offset = 0;
        const record_field *found = field;
        if (path[length]) {
            bool nested = field->record && !field->is_array;
            found = nested ? record_find_field(field->record, path + length + 1, offset) : NULL;
        }
        *offset += field->offset;
        return found;
    }
    return NULL;
}

// NOLINTEND(misc-no-recursion)
