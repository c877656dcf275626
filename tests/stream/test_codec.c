#include <stdlib.h>

#include "stream/random_record.h"
#include "support/test.h"

#define U32(value) (value) & 255, (value) >> 8 & 255, (value) >> 16 & 255, (value) >> 24 & 255
#define ID(value) U32(value), U32(0)

// Puts the header of docs/stream.md before operations that are written by hand.
static dio_batch *decode_operations(const uint8_t *operations, size_t size, dio_error *error) {
    uint8_t bytes[256] = {'D', 'I', 'O', 'B', U32(1), ID(size)};
    memcpy(bytes + 16, operations, size);
    dio_batch *batch = batch_new(NULL);
    dio_batch_decode(batch, bytes, 16 + size, error);
    return batch;
}
#define DECODE(error, ...)                                                                         \
    decode_operations((uint8_t[]){__VA_ARGS__}, sizeof(uint8_t[]){__VA_ARGS__}, error)

static uint8_t *encode_random(dio_batch *batch, uint64_t seed, int count, size_t *size) {
    for (int i = 0; i < count; i++) {
        add_random_operation(batch, &seed);
    }
    uint8_t *bytes = dio_batch_encode(batch, size, NULL);
    assert_non_null(bytes);
    return bytes;
}

static void bytes_are_laid_out_as_documented(void **unused) {
    (void)unused;
    dio_batch *batch = batch_new(NULL);
    dio_set_instance(batch, 7, &(dio_instance){.mesh = {9}});
    dio_tick(batch, 2);
    const uint8_t expected[] = {'D',   'I',   'O',     'B', U32(1), ID(36), U32(18),        7, 0,
                                ID(7), ID(9), U32(10), 16,  0,      U32(0), U32(0x40000000)};
    size_t size = 0;
    uint8_t *bytes = dio_batch_encode(batch, &size, NULL);
    assert_int_equal(size, sizeof expected);
    assert_memory_equal(bytes, expected, size);
    dio_free(bytes);
    dio_batch_free(batch);
}

static void every_value_survives_the_round_trip(void **unused) {
    (void)unused;
    for (uint64_t seed = 0; seed < 60; seed++) {
        dio_batch *batch = batch_new(NULL);
        dio_batch *copy = batch_new(NULL);
        size_t size = 0;
        uint8_t *bytes = encode_random(batch, seed, 30, &size);
        dio_error error;
        assert_ok(dio_batch_decode(copy, bytes, size, &error), error);
        assert_same_operations(batch, copy);
        dio_free(bytes);
        dio_batch_free(batch);
        dio_batch_free(copy);
    }
}

static void damage_is_refused_or_gives_a_sound_batch(void **unused) {
    (void)unused;
    int refused = 0;
    for (uint64_t round = 0; round < 1500; round++) {
        uint64_t seed = round;
        dio_batch *batch = batch_new(NULL);
        dio_batch *copy = batch_new(NULL);
        size_t size = 0;
        uint8_t *bytes = encode_random(batch, round, 2, &size);
        assert_false(dio_batch_decode(batch, bytes, random_below(&seed, (uint32_t)size), NULL));
        // NOLINTNEXTLINE(*-suspicious-realloc-usage): it only shrinks.
        bytes = realloc(bytes, size); // So that a sanitizer sees any read past the end.
        for (int i = 0; i < 3; i++) {
            bytes[16 + random_below(&seed, (uint32_t)size - 16)] = (uint8_t)random_next(&seed);
        }
        bool decoded = dio_batch_decode(copy, bytes, size, NULL);
        assert_int_equal(decoded, batch_is_sound(copy, NULL));
        refused += !decoded;
        dio_free(bytes);
        dio_batch_free(batch);
        dio_batch_free(copy);
    }
    assert_true(refused > 300);
}

static void older_records_take_defaults_and_newer_ones_are_skipped(void **unused) {
    (void)unused;
    dio_error error;
    dio_batch *batch = DECODE(&error, U32(14), 8, 0, ID(5), U32(2), // A light with only its kind.
                              U32(13), 16, 0, U32(0), U32(0x40000000), 1, 2, 3, U32(2), 17, 0);
    assert_ok(batch_is_sound(batch, &error), error);
    size_t count = 0;
    const operation *operations = batch_operations(batch, &count);
    assert_int_equal(count, 3);
    const dio_light *light = operations[0].record;
    assert_int_equal(light->kind, DIO_LIGHT_KIND_SPOT);
    assert_near(light->intensity, 1, 0);
    assert_near(((const dio_tick_data *)operations[1].record)->time, 2, 0);
    assert_int_equal(operations[2].code, OP_CLEAR);
    dio_batch_free(batch);
}

static void assert_bad_stream(dio_batch *batch, const char *words) {
    dio_error error;
    assert_false(batch_is_sound(batch, &error));
    assert_int_equal(error.code, DIO_BAD_STREAM);
    assert_non_null(strstr(error.message, words));
    dio_batch_free(batch);
}

static void malformed_input_is_named(void **unused) {
    (void)unused;
    assert_bad_stream(DECODE(NULL, U32(2), 200, 0), "no operation 200");
    assert_bad_stream(DECODE(NULL, U32(99), 17, 0), "byte 16");
    assert_bad_stream(DECODE(NULL, U32(3), 15, 0, 2), "set_effects: shadows");
    assert_bad_stream(DECODE(NULL, U32(15), 3, 0, ID(1), U32(100000000), 1), "positions");
    assert_bad_stream(DECODE(NULL, U32(27), 5, 0, ID(1), U32(0), ID(0), U32(4000000), 1),
                      "channels");
    assert_bad_stream(DECODE(NULL, U32(16), 5, 0, ID(1), U32(2), 'a', 0), "zero byte");
    dio_batch *batch = batch_new(NULL);
    dio_batch_decode(batch, (uint8_t[]){'D', 'I', 'O', 'B', U32(2), ID(0)}, 16, NULL);
    assert_bad_stream(batch, "version is 2");
}

static void new_ids_never_meet_decoded_ones(void **unused) {
    (void)unused;
    dio_batch *batch = DECODE(NULL, U32(10), 7, 0, U32(1000), U32(0x80000000U));
    assert_true(dio_new_keys(batch, 1) > DIO_KEY_MAX + 1001);
    dio_batch_free(batch);
    dio_error error;
    batch = DECODE(&error, U32(10), 7, 0, U32(0xFFFFFFFFU), U32(0xFFFFFFFFU));
    assert_int_equal(error.code, DIO_BAD_KEY);
    assert_int_equal(dio_new_keys(batch, 1), DIO_KEY_MAX + 1);
    dio_batch_free(batch);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bytes_are_laid_out_as_documented),
        cmocka_unit_test(every_value_survives_the_round_trip),
        cmocka_unit_test(damage_is_refused_or_gives_a_sound_batch),
        cmocka_unit_test(older_records_take_defaults_and_newer_ones_are_skipped),
        cmocka_unit_test(malformed_input_is_named),
        cmocka_unit_test(new_ids_never_meet_decoded_ones),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
