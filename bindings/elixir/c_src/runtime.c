// The bridge's terms as Erlang's. Names come as binaries and go back as atoms.
#include "erlang_runtime.h"

#include <string.h>

// Every call is on a dirty scheduler already.
void runtime_leave(UNUSED runtime *language) {
}

void runtime_enter(UNUSED runtime *language) {
}

bool term_is_nothing(runtime *language, term value) {
    return enif_is_identical(value, term_of_nothing(language));
}

bool term_to_bool(runtime *language, term value, bool *result) {
    *result = enif_is_identical(value, term_of_bool(language, true));
    return *result || enif_is_identical(value, term_of_bool(language, false));
}

bool term_to_unsigned(runtime *language, term value, uint64_t *result) {
    return enif_get_uint64(language->env, value, result);
}

bool term_to_double(runtime *language, term value, double *result) {
    ErlNifSInt64 whole = 0;
    if (enif_get_int64(language->env, value, &whole)) {
        *result = (double)whole;
        return true;
    }
    return enif_get_double(language->env, value, result);
}

// Bytes may also be iodata in a tuple of its own, which is joined here, off the normal schedulers.
bool term_to_bytes(runtime *language, term value, byte_span *result) {
    size_t count = 0;
    if (term_to_tuple(language, value, &count) && count == 1) {
        value = term_element(language, value, 0);
    }
    ErlNifBinary binary = {0};
    bool found = enif_inspect_iolist_as_binary(language->env, value, &binary);
    *result = (byte_span){binary.size ? binary.data : (const void *)"", binary.size};
    return found;
}

bool term_to_text(runtime *language, term value, byte_span *result) {
    return enif_is_binary(language->env, value) && term_to_bytes(language, value, result);
}

bool term_to_tuple(runtime *language, term value, size_t *count) {
    int arity = 0;
    const ERL_NIF_TERM *elements = NULL;
    bool found = enif_get_tuple(language->env, value, &arity, &elements);
    *count = (size_t)arity;
    return found;
}

term term_element(runtime *language, term tuple, size_t index) {
    int arity = 0;
    const ERL_NIF_TERM *elements = NULL;
    enif_get_tuple(language->env, tuple, &arity, &elements);
    return elements[index];
}

term term_of_nothing(runtime *language) {
    return term_of_word(language, "nil");
}

term term_of_no_memory(runtime *language) {
    language->out_of_memory = true;
    return term_of_nothing(language);
}

term term_of_bool(runtime *language, bool value) {
    return term_of_word(language, value ? "true" : "false");
}

term term_of_unsigned(runtime *language, uint64_t value) {
    return enif_make_uint64(language->env, value);
}

term term_of_signed(runtime *language, int64_t value) {
    return enif_make_int64(language->env, value);
}

term term_of_double(runtime *language, double value) {
    return enif_make_double(language->env, value);
}

term term_of_bytes(runtime *language, byte_span bytes) {
    ErlNifBinary binary;
    if (!enif_alloc_binary(bytes.size, &binary)) {
        return term_of_no_memory(language);
    }
    memcpy(binary.data, bytes.at, bytes.size);
    return enif_make_binary(language->env, &binary);
}

term term_of_text(runtime *language, const char *text) {
    return term_of_bytes(language, (byte_span){text, strlen(text)});
}

term term_of_word(runtime *language, const char *word) {
    return enif_make_atom(language->env, word);
}

term term_of_tuple(runtime *language, const term *elements, size_t count) {
    return enif_make_tuple_from_array(language->env, elements, (unsigned)count);
}

term term_of_list(runtime *language, const term *elements, size_t count) {
    return enif_make_list_from_array(language->env, elements, (unsigned)count);
}

term term_of_map(runtime *language, const term *keys, const term *values, size_t count) {
    ERL_NIF_TERM map = term_of_nothing(language);
    enif_make_map_from_arrays(language->env, (term *)keys, (term *)values, count, &map);
    return map;
}

// A copy, since the collector does not count the bytes behind a resource, and would let a process
// pile up any number of pictures that it has dropped.
term term_of_pixels(runtime *language, dio_image *image, size_t size) {
    return term_of_bytes(language, (byte_span){image->pixels, size});
}
