// From terms to structs. The terms may be anything at all.
#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "shape.h"

struct scratch_block {
    struct scratch_block *older;
    max_align_t contents[];
};

typedef struct reading {
    runtime *language;
    scratch *memory;
    dio_error *error;
} reading;

bool refuse(dio_error *error, dio_code code, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    error->code = code;
    vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
    return false;
}

void *scratch_allocate(scratch *memory, size_t count, size_t size, dio_error *error) {
    struct scratch_block *block = calloc(1, sizeof *block + count * size);
    if (!block) {
        refuse(error, DIO_OUT_OF_MEMORY, "memory ran out");
        return NULL;
    }
    block->older = memory->newest;
    memory->newest = block;
    return block->contents;
}

void scratch_free(scratch *memory) {
    while (memory->newest) {
        struct scratch_block *block = memory->newest;
        memory->newest = block->older;
        free(block);
    }
}

bool text_is(byte_span text, const char *word) {
    return text.size == strlen(word) && memcmp(text.at, word, text.size) == 0;
}

static bool must_be(const reading *state, const slot *place, const char *what) {
    return refuse(state->error, DIO_BAD_ARGUMENT, "%s must be %s", place->name, what);
}

static bool add_choice(dio_error *error, size_t index, const char *choice) {
    size_t length = strlen(error->message);
    snprintf(error->message + length, sizeof error->message - length, "%s %s", index ? "," : "",
             choice);
    return false;
}

static bool read_enum(const reading *state, term value, const slot *place, uint32_t *result) {
    byte_span text;
    bool is_text = term_to_text(state->language, value, &text);
    for (*result = 0; is_text && place->words[*result]; ++*result) {
        if (text_is(text, place->words[*result])) {
            return true;
        }
    }
    must_be(state, place, "one of");
    for (size_t i = 0; place->words[i]; i++) {
        add_choice(state->error, i, place->words[i]);
    }
    return false;
}

static bool read_text(const reading *state, term value, const slot *place, const char **result) {
    byte_span text;
    char digits[24];
    uint64_t index = 0;
    if (place->may_be_index && term_to_unsigned(state->language, value, &index)) {
        text.size = (size_t)snprintf(digits, sizeof digits, "%" PRIu64, index);
        text.at = (const void *)digits;
    } else if (!term_to_text(state->language, value, &text)) {
        return must_be(state, place, place->may_be_index ? "a string or an index" : "a string");
    } else if (memchr(text.at, 0, text.size)) {
        return must_be(state, place, "a string with no zero byte");
    }
    char *copy = scratch_allocate(state->memory, text.size + 1, 1, state->error);
    *result = copy ? memcpy(copy, text.at, text.size) : NULL;
    return copy;
}

static bool read_value(const reading *state, term value, const slot *place, void *result) {
    runtime *language = state->language;
    uint64_t whole = 0;
    double number = 0;
    switch (place->kind) {
    case SLOT_BOOL:
        return term_to_bool(language, value, result) || must_be(state, place, "a boolean");
    case SLOT_U32:
    case SLOT_I32:
        if (!term_to_unsigned(language, value, &whole) || whole > INT32_MAX) {
            return must_be(state, place, "an integer from 0 to 2,147,483,647");
        }
        *(uint32_t *)result = (uint32_t)whole;
        return true;
    case SLOT_U64:
        return term_to_unsigned(language, value, result) ||
               must_be(state, place, "an unsigned 64-bit integer");
    case SLOT_F32:
        if (!term_to_double(language, value, &number)) {
            return must_be(state, place, "a number");
        }
        *(float *)result = (float)number;
        return true;
    case SLOT_F64:
        return term_to_double(language, value, result) || must_be(state, place, "a number");
    case SLOT_TEXT:
        return read_text(state, value, place, (const char **)result);
    case SLOT_BYTES:
        return term_to_bytes(language, value, result) || must_be(state, place, "bytes");
    case SLOT_ENUM:
        return read_enum(state, value, place, result);
    case SLOT_STRUCT:
        return shape_read(language, value, place->shape, result, state->memory, state->error);
    default:
        return must_be(state, place, "left out");
    }
}

static bool read_slot(const reading *state, term value, const slot *place, uint8_t *record) {
    uint8_t *values = record + place->offset;
    if (place->form == FORM_ONE) {
        return read_value(state, value, place, values);
    }
    size_t count = 0;
    bool is_tuple = term_to_tuple(state->language, value, &count);
    if (place->form == FORM_POINTER) {
        if (!is_tuple || count > UINT32_MAX) {
            return must_be(state, place, "a list");
        }
        values = scratch_allocate(state->memory, count, place->size, state->error);
        if (!values) {
            return false;
        }
        memcpy(record + place->offset, (const void *)&values, sizeof values);
        memcpy(record + place->count_offset, &(uint32_t){(uint32_t)count}, sizeof(uint32_t));
    } else if (!is_tuple || count != place->width) {
        return refuse(state->error, DIO_BAD_ARGUMENT, "%s must be %zu numbers", place->name,
                      place->width);
    }
    for (size_t i = 0; i < count; i++) {
        term element = term_element(state->language, value, i);
        if (!read_value(state, element, place, values + i * place->size)) {
            return false;
        }
    }
    return true;
}

static const slot *find_slot(const slot *shape, byte_span name, dio_error *error) {
    for (const slot *place = shape; place->name; place++) {
        if (text_is(name, place->name)) {
            return place;
        }
    }
    char shown[48] = {0};
    for (size_t i = 0; i < name.size && i < sizeof shown - 1; i++) {
        char letter = ((const char *)name.at)[i];
        shown[i] = (char)(letter >= ' ' && letter <= '~' ? letter : '?');
    }
    refuse(error, DIO_BAD_ARGUMENT, "there is no option \"%s\"; there are", shown);
    for (size_t i = 0; shape[i].name; i++) {
        add_choice(error, i, shape[i].name);
    }
    return NULL;
}

bool shape_read(runtime *language, term pairs, const slot *shape, void *result, scratch *memory,
                dio_error *error) {
    reading state = {language, memory, error};
    size_t count = 0;
    if (!term_to_tuple(language, pairs, &count)) {
        return refuse(error, DIO_BAD_ARGUMENT, "options must be names with values");
    }
    for (size_t i = 0; i < count; i++) {
        term pair = term_element(language, pairs, i);
        size_t length = 0;
        byte_span name;
        if (!term_to_tuple(language, pair, &length) || length != 2 ||
            !term_to_text(language, term_element(language, pair, 0), &name)) {
            return refuse(error, DIO_BAD_ARGUMENT, "options must be names with values");
        }
        const slot *place = find_slot(shape, name, error);
        term value = term_element(language, pair, 1);
        if (!place ||
            !(term_is_nothing(language, value) || read_slot(&state, value, place, result))) {
            return false;
        }
    }
    return true;
}
