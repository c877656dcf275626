// From structs to terms.
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "shapes.h"

size_t image_byte_count(const dio_image *image) {
    size_t samples = (size_t)image->width * image->height * image->channels;
    return samples * (image->type == DIO_SAMPLE_U8 ? 1 : 4);
}

// A pair of the image's layout and its pixels.
static term write_image(runtime *language, dio_image *image) {
    if (!image->pixels) {
        return term_of_nothing(language);
    }
    term pair[2] = {shape_write(language, image_shape, image)};
    pair[1] = term_of_pixels(language, image, image_byte_count(image));
    return term_of_tuple(language, pair, 2);
}

static term write_number(runtime *language, double number) {
    return isfinite(number) ? term_of_double(language, number) : term_of_nothing(language);
}

// A member that the shape does not name yet is given as its number.
static term write_enum(runtime *language, const char *const *words, uint32_t member) {
    for (uint32_t i = 0; words[i]; i++) {
        if (i == member) {
            return term_of_word(language, words[i]);
        }
    }
    return term_of_unsigned(language, member);
}

static term write_value(runtime *language, const slot *place, void *value) {
    switch (place->kind) {
    case SLOT_BOOL:
        return term_of_bool(language, *(bool *)value);
    case SLOT_U32:
        return term_of_unsigned(language, *(uint32_t *)value);
    case SLOT_I32:
        return term_of_signed(language, *(int32_t *)value);
    case SLOT_U64:
        return term_of_unsigned(language, *(uint64_t *)value);
    case SLOT_I64:
        return term_of_signed(language, *(int64_t *)value);
    case SLOT_F32:
        return write_number(language, *(float *)value);
    case SLOT_F64:
        return write_number(language, *(double *)value);
    case SLOT_TEXT:
        return term_of_text(language, *(const char **)value ? *(const char **)value : "");
    case SLOT_CHARS:
        return term_of_text(language, value);
    case SLOT_BYTES:
        return term_of_bytes(language, *(byte_span *)value);
    case SLOT_IMAGE:
        return write_image(language, value);
    case SLOT_ENUM:
        return write_enum(language, place->words, *(uint32_t *)value);
    default:
        return shape_write(language, place->shape, value);
    }
}

static bool is_zero(const uint8_t *bytes, size_t size) {
    return bytes[0] == 0 && memcmp(bytes, bytes + 1, size - 1) == 0;
}

static term write_slot(runtime *language, const slot *place, uint8_t *record) {
    uint8_t *values = record + place->offset;
    size_t size = place->size * (place->form == FORM_VECTOR ? place->width : 1);
    if (place->fallback && is_zero(values, size)) {
        values = (uint8_t *)place->fallback;
    }
    if (place->form == FORM_ONE) {
        return write_value(language, place, values);
    }
    uint32_t count = (uint32_t)place->width;
    if (place->form != FORM_VECTOR) {
        memcpy(&count, record + place->count_offset, sizeof count);
    }
    if (place->form == FORM_POINTER) {
        memcpy((void *)&values, record + place->offset, sizeof values);
    }
    term *elements = calloc((size_t)count + 1, sizeof *elements);
    if (!elements) {
        return term_of_no_memory(language);
    }
    for (size_t i = 0; i < count; i++) {
        elements[i] = write_value(language, place, values + i * place->size);
    }
    term result = place->form == FORM_VECTOR ? term_of_tuple(language, elements, count)
                                             : term_of_list(language, elements, count);
    free(elements);
    return result;
}

term shape_write(runtime *language, const slot *shape, void *source) {
    size_t count = 0;
    while (shape[count].name) {
        count++;
    }
    term *keys = calloc(2 * count + 1, sizeof *keys);
    if (!keys) {
        return term_of_no_memory(language);
    }
    term *values = keys + count;
    for (size_t i = 0; i < count; i++) {
        keys[i] = term_of_word(language, shape[i].name);
        values[i] = write_slot(language, &shape[i], source);
    }
    term result = term_of_map(language, keys, values, count);
    free(keys);
    return result;
}
