// Reads any PNG through libpng. Samples come out as stored: gamma and profiles are ignored.
#include <png.h>
#include <setjmp.h>

#include "base/os/library.h"
#include "image/png/png.h"

// clang-format off
#define LIBPNG_FUNCTIONS(X)                                                                        \
    X(png_create_read_struct) X(png_create_info_struct) X(png_destroy_read_struct)                 \
    X(png_get_error_ptr) X(png_get_io_ptr) X(png_set_read_fn) X(png_set_keep_unknown_chunks)       \
    X(png_read_info) X(png_set_expand) X(png_set_scale_16) X(png_set_gray_to_rgb)                  \
    X(png_set_add_alpha) X(png_set_interlace_handling) X(png_read_update_info) X(png_read_row)
// clang-format on
LIBRARY_DEFINE(libpng, LIBPNG_FUNCTIONS)

typedef struct decoding {
    reader file;
    jmp_buf failure;
    dio_error *error;
} decoding;

static _Noreturn void fail(decoding *job, const char *message) {
    error_set(job->error, DIO_BAD_FILE, "%s, near byte %zu", message, job->file.position);
    longjmp(job->failure, 1);
}

static void on_error(png_structp png, const char *message) {
    fail(libpng.png_get_error_ptr(png), message);
}

static void on_warning(png_structp png, const char *message) {
    (void)png;
    (void)message;
}

static void on_read(png_structp png, uint8_t *destination, size_t size) {
    decoding *job = libpng.png_get_io_ptr(png);
    const uint8_t *bytes = read_bytes(&job->file, size);
    if (!bytes) {
        fail(job, "the file ends too soon");
    }
    memcpy(destination, bytes, size);
}

static void read_rows(png_structp png, png_infop info, const image_rows *rows) {
    // Skips every chunk that the pixels do not need, some of which inflate without bound.
    libpng.png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, NULL, -1);
    libpng.png_read_info(png, info);
    libpng.png_set_expand(png);
    libpng.png_set_scale_16(png);
    libpng.png_set_gray_to_rgb(png);
    libpng.png_set_add_alpha(png, 0xFFFF, PNG_FILLER_AFTER);
    int passes = libpng.png_set_interlace_handling(png);
    libpng.png_read_update_info(png, info);
    for (int pass = 0; pass < passes; pass++) {
        for (uint32_t y = 0; y < rows->height; y++) {
            libpng.png_read_row(png, image_row(rows, y), NULL);
        }
    }
}

static bool try_read_rows(decoding *job, png_structp png, png_infop info, const image_rows *rows) {
    if (setjmp(job->failure)) {
        return false;
    }
    libpng.png_set_read_fn(png, job, on_read);
    read_rows(png, info, rows);
    return true;
}

bool image_png_decode_general(reader file, const image_rows *rows, dio_error *error) {
    if (!library_load(&libpng_library, PNG_SONAME, "this kind of PNG", error)) {
        return false;
    }
    decoding job = {.file = file, .error = error};
    png_structp png =
        libpng.png_create_read_struct(PNG_LIBPNG_VER_STRING, &job, on_error, on_warning);
    png_infop info = libpng.png_create_info_struct(png);
    bool decoded = info ? try_read_rows(&job, png, info, rows) : FAIL_MEMORY(error);
    libpng.png_destroy_read_struct(&png, &info, NULL);
    return decoded;
}
