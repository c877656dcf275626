#include "tidy.h"

#include "base/blob.h"
#include "base/os/file.h"
#include "base/text.h"
#include "base/vector.h"
#include "reply.h"

enum {
    STL_TITLE_BYTES = 80,
    STL_TRIANGLE_BYTES = 50,
    PLY_START_BYTES = 4096, // Comments may come before the format.
};

bool tidy_is_needed(const char *name, reader file) {
    if (path_has_extension(name, ".stl")) {
        read_bytes(&file, STL_TITLE_BYTES);
        uint64_t triangle_count = read_u32(&file);
        return file.failed || reader_left(&file) != triangle_count * STL_TRIANGLE_BYTES;
    }
    if (path_has_extension(name, ".ply")) {
        return !memmem(file.bytes, MIN(file.size, PLY_START_BYTES), "binary_", strlen("binary_"));
    }
    return path_has_extension(name, ".obj") || path_has_extension(name, ".mtl");
}

static bool is_space(char letter) {
    return letter == ' ' || letter == '\t';
}

// A line after one that ends in a backslash is the rest of that one, so its spaces part two words.
static size_t copy_lines(const char *text, const char *end, char *result) {
    size_t size = 0;
    bool continues = false;
    while (text < end) {
        while (!continues && text < end && is_space(*text)) {
            text++;
        }
        size_t start = size;
        while (text < end && *text != '\n' && *text != '\r') {
            result[size++] = *text++;
        }
        while (size > start && is_space(result[size - 1])) {
            size--;
        }
        if (size > start) {
            continues = result[size - 1] == '\\';
            result[size++] = '\n';
        }
        text += text < end;
    }
    return size;
}

const void *tidy_text(reader file, size_t *size, dio_error *error) {
    const char *text = (const char *)file.bytes;
    if (!text_open(&text, &file.size, error)) {
        return NULL;
    }
    char *result = blob_new(file.size + 1);
    if (!result) {
        reply_out_of_memory();
    }
    *size = copy_lines(text, text + file.size, result);
    return result;
}
