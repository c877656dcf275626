// What holds for every format: round trips, strides, and damaged files.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/array.h"
#include "base/reader.h"
#include "image/image.h"
#include "support/golden.h"
#include "support/test.h"

typedef struct encoded {
    uint8_t *bytes;
    size_t size;
} encoded;

static dio_image noise(uint32_t width, uint32_t height, uint32_t channels, dio_sample_type type) {
    dio_image image = {width, height, channels, type};
    assert_true(image_allocate(&image, NULL));
    uint64_t seed = width;
    for (size_t i = 0; i < (size_t)width * height * channels; i++) {
        if (type == DIO_SAMPLE_U8) {
            // Never zero: WebP may drop the colour of a pixel that cannot be seen.
            ((uint8_t *)image.pixels)[i] = (uint8_t)(1 + random_below(&seed, 255));
        } else {
            ((float *)image.pixels)[i] = random_between(&seed, -1e6f, 1e6f);
        }
    }
    return image;
}

// Skips the test if the format was left out of the build.
static encoded encode(dio_image *image, const char *name) {
    encoded file;
    dio_error error;
    file.bytes = dio_image_encode(image, name, &file.size, &error);
    if (!file.bytes && strstr(error.message, "built without")) {
        dio_image_free(image);
        print_message("skipped: %s\n", error.message);
        skip();
    }
    assert_ok(file.bytes, error);
    return file;
}

static dio_sample_type type_for(const char *name) {
    return strcmp(name, ".exr") == 0 ? DIO_SAMPLE_F32 : DIO_SAMPLE_U8;
}

static void comes_back_exactly_and_spares_the_padding_of_rows(void **state) {
    const char *name = *state;
    dio_image image = noise(37, 41, 4, type_for(name));
    encoded file = encode(&image, name);
    size_t row_size = image_byte_count(&image) / image.height;
    size_t stride = row_size + 16;
    uint8_t *rows = calloc(image.height, stride);
    dio_error error;
    assert_ok(image_decode_into(file.bytes, file.size, rows, stride, &error), error);
    for (size_t y = 0; y < image.height; y++) {
        assert_memory_equal(rows + y * stride, (uint8_t *)image.pixels + y * row_size, row_size);
        assert_memory_equal(rows + y * stride + row_size, (uint8_t[16]){0}, 16);
    }
    free(rows);
    free(file.bytes);
    dio_image_free(&image);
}

// A copy of exactly `size` bytes, so that a sanitizer sees any read past them.
static bool decodes(const uint8_t *bytes, size_t size) {
    uint8_t *copy = malloc(size);
    assert_non_null(copy);
    memcpy(copy, bytes, size);
    dio_image image;
    dio_error error = {0};
    bool decoded = dio_image_decode(copy, size, &image, &error);
    assert_true(decoded == (image.pixels != NULL));
    assert_true(decoded == (error.code == DIO_OK));
    dio_image_free(&image);
    free(copy);
    return decoded;
}

static void damage(encoded file) {
    assert_true(decodes(file.bytes, file.size));
    enum {
        TRAILER = 32
    }; // What follows the last pixel may be missing.
    for (size_t size = 1; size + TRAILER < file.size; size += 7) {
        assert_false(decodes(file.bytes, size));
    }
    uint64_t seed = 1;
    for (int round = 0; round < 300; round++) {
        uint8_t *byte = &file.bytes[random_below(&seed, (uint32_t)file.size)];
        uint8_t flip = (uint8_t)(1U << random_below(&seed, 8));
        *byte ^= flip;
        decodes(file.bytes, file.size);
        *byte ^= flip;
    }
}

static void gives_an_error_when_cut_short_and_survives_flipped_bits(void **state) {
    const char *name = *state;
    dio_image image = noise(19, 18, 3, type_for(name));
    encoded file = encode(&image, name);
    damage(file);
    free(file.bytes);
    dio_image_free(&image);
}

#define HDR_START "#?RADIANCE\n# a comment\nFORMAT=32-bit_rle_rgbe\n\n"

static void radiance_rows_may_be_runs_or_flat(void **state) {
    (void)state;
    uint8_t file[] = HDR_START "+Y 2 +X 8\n"
                               "\x02\x02\x00\x08"
                               "\x88\x80"
                               "\x02\x10\x20\x86\x40"
                               "\x88\x00"
                               "\x88\x81"
                               "\x80\x40\x20\x83\xFF\xFF\xFF\x00"
                               "twenty-four more bytes..";
    dio_image image;
    dio_error error;
    assert_ok(dio_image_decode(file, sizeof file - 1, &image, &error), error);
    const float (*pixels)[4] = image.pixels;
    // A channel is mantissa / 256 * 2^(exponent - 128), and the bottom row comes first.
    assert_memory_equal(pixels[0], ((float[]){4, 2, 1, 1}), sizeof pixels[0]);
    assert_memory_equal(pixels[1], ((float[]){0, 0, 0, 1}), sizeof pixels[0]);
    assert_memory_equal(pixels[9], ((float[]){1, 0.25f, 0, 1}), sizeof pixels[0]);
    assert_memory_equal(pixels[15], ((float[]){1, 0.5f, 0, 1}), sizeof pixels[0]);
    dio_image_free(&image);
    damage((encoded){file, sizeof file - 1});
}

// Each has a palette of two colours, and 40 rows of 9 pixels in runs.
static void tga_and_bmp_give_an_error_when_cut_short_and_survive_flipped_bits(void **state) {
    (void)state;
    static const uint8_t tga[] = {0, 1, 9, 0, 0, 2, 0, 24, [12] = 9, 0, 40, 0, 8, [23] = 255};
    static const uint8_t bmp[] = {'B',       'M',      [10] = 62, [14] = 40, [18] = 9,
                                  [22] = 40, [26] = 1, [28] = 8,  [30] = 1,  [61] = 0};
    static const uint8_t tga_row[] = {0x85, 1, 2, 0, 1, 0};
    static const uint8_t bmp_row[] = {6, 1, 0, 3, 0, 1, 0, 0, 0, 0};
    const reader parts[][2] = {{{tga, sizeof tga}, {tga_row, sizeof tga_row}},
                               {{bmp, sizeof bmp}, {bmp_row, sizeof bmp_row}}};
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        uint8_t bytes[512];
        uint8_t *end = mempcpy(bytes, parts[i][0].bytes, parts[i][0].size);
        for (int row = 0; row < 40; row++) {
            end = mempcpy(end, parts[i][1].bytes, parts[i][1].size);
        }
        damage((encoded){bytes, (size_t)(end - bytes)});
    }
}

static void a_size_that_cannot_be_is_refused_from_the_header(void **state) {
    (void)state;
    static const struct {
        const char *file;
        dio_code code;
    } CASES[] = {
        {HDR_START "-Y 16385 +X 8\n", DIO_PAST_LIMIT},
        {HDR_START "-Y 8 +X 18446744073709551624\n", DIO_PAST_LIMIT},
        {HDR_START "-Y 16384 +X 16384\n", DIO_BAD_FILE},
        {HDR_START "-Y 0 +X 8\n", DIO_BAD_FILE},
        {"GIF89a", DIO_UNSUPPORTED},
        {"", DIO_UNSUPPORTED},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        dio_image header;
        dio_error error;
        assert_false(image_probe(CASES[i].file, strlen(CASES[i].file), &header, &error));
        assert_int_equal(error.code, CASES[i].code);
    }
}

static void a_format_that_cannot_hold_the_image_leaves_no_file(void **state) {
    (void)state;
    char folder[] = P_tmpdir "/diorama-XXXXXX";
    assert_non_null(mkdtemp(folder));
    char path[sizeof folder + 16];
    snprintf(path, sizeof path, "%s/depth.PNG", folder);
    dio_image depth = noise(2, 2, 1, DIO_SAMPLE_F32);
    dio_error error;
    assert_false(dio_image_save(&depth, path, &error));
    assert_int_equal(error.code, DIO_BAD_ARGUMENT);
    assert_non_null(strstr(error.message, "depth.PNG"));
    assert_int_equal(rmdir(folder), 0);
    dio_image_free(&depth);
}

static void a_golden_image_allows_rounding_but_not_a_tint_or_a_blemish(void **state) {
    (void)state;
    uint8_t black[32 * 32 * 4] = {0};
    uint8_t drawn[sizeof black];
    dio_image golden = {32, 32, 4, DIO_SAMPLE_U8, black};
    dio_image image = {32, 32, 4, DIO_SAMPLE_U8, drawn};
    memset(drawn, 1, sizeof drawn);
    assert_true(golden_matches(&image, &golden, NULL));
    memset(drawn, 2, sizeof drawn);
    assert_false(golden_matches(&image, &golden, NULL));
    memset(drawn, 0, sizeof drawn);
    memset(drawn, 40, 4 * sizeof(uint32_t));
    assert_false(golden_matches(&image, &golden, NULL));
}

#define FOR_FORMAT(name, test) {name " " #test, test, .initial_state = (name)}

int main(void) {
    const struct CMUnitTest tests[] = {
        FOR_FORMAT(".png", comes_back_exactly_and_spares_the_padding_of_rows),
        FOR_FORMAT(".webp", comes_back_exactly_and_spares_the_padding_of_rows),
        FOR_FORMAT(".exr", comes_back_exactly_and_spares_the_padding_of_rows),
        FOR_FORMAT(".png", gives_an_error_when_cut_short_and_survives_flipped_bits),
        FOR_FORMAT(".jpg", gives_an_error_when_cut_short_and_survives_flipped_bits),
        FOR_FORMAT(".webp", gives_an_error_when_cut_short_and_survives_flipped_bits),
        FOR_FORMAT(".exr", gives_an_error_when_cut_short_and_survives_flipped_bits),
        cmocka_unit_test(radiance_rows_may_be_runs_or_flat),
        cmocka_unit_test(tga_and_bmp_give_an_error_when_cut_short_and_survive_flipped_bits),
        cmocka_unit_test(a_size_that_cannot_be_is_refused_from_the_header),
        cmocka_unit_test(a_format_that_cannot_hold_the_image_leaves_no_file),
        cmocka_unit_test(a_golden_image_allows_rounding_but_not_a_tint_or_a_blemish),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
