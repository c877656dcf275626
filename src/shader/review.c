#include "shader/review.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/array.h"
#include "base/error.h"

static const char *const ENTRY_POINTS[] = {
    [PROGRAM_IMAGE] = "mainImage",
    [PROGRAM_COMPUTE] = "mainCompute",
    [PROGRAM_PROXY] = "mainProxy",
    [PROGRAM_SDF] = "sdfDistance",
};

// What declares memory, and how the names of the frame that the text is set in start.
static const char *const REFUSED_WORDS[] = {"layout",  "buffer",   "uniform", "shared",
                                            "int64_t", "uint64_t", "main"};
static const char *const REFUSED_STARTS[] = {"dio_", "DIO_", "Dio_", "spirv_"};

typedef struct scanner {
    const char *file;
    int file_length;
    long line;
    const char *entry_point;
    bool has_entry_point;
    shader_review *review;
    dio_error *error;
} scanner;

static bool starts_with(const char *text, const char *start) {
    return strncmp(text, start, strlen(start)) == 0;
}

static bool is_word(const char *text, size_t length, const char *word) {
    return length == strlen(word) && starts_with(text, word);
}

static bool refuse(const scanner *at, const char *text, size_t length, const char *reason) {
    return FAIL(at->error, DIO_BAD_VALUE, "%.*s:%ld: '%.*s' : %s", at->file_length, at->file,
                at->line, (int)length, text, reason);
}

static bool review_word(scanner *at, const char *word, size_t length) {
    bool refused = false;
    for (size_t i = 0; i < COUNT_OF(REFUSED_WORDS); i++) {
        refused |= is_word(word, length, REFUSED_WORDS[i]);
    }
    for (size_t i = 0; i < COUNT_OF(REFUSED_STARTS); i++) {
        refused |= starts_with(word, REFUSED_STARTS[i]);
    }
    at->has_entry_point |= is_word(word, length, at->entry_point);
    at->review->has_surface |= is_word(word, length, "sdfSurface");
    at->review->reads_time |= is_word(word, length, "iTime");
    return !refused || refuse(at, word, length,
                              "it is reserved. Inputs come through iChannel0 to 7 and iParameter");
}

static bool review_code(scanner *at, const char *line, const char *end) {
    while (line < end) {
        size_t length = 0;
        while (isalnum((unsigned char)line[length]) || line[length] == '_') {
            length++;
        }
        // Each of these would make the compiler read the rest otherwise than this does.
        if (strchr("#\\\"", *line) || starts_with(line, "/*") || starts_with(line, "//")) {
            return refuse(at, line, 1, "it has no meaning here");
        }
        if (length > 0 && !review_word(at, line, length)) {
            return false;
        }
        line += length > 0 ? length : 1;
    }
    return true;
}

// `#line NUMBER ["FILE"]` numbers the line after it.
static void follow_line_directive(scanner *at, const char *operands, const char *end) {
    char *rest = NULL;
    at->line = strtol(operands, &rest, 10) - 1;
    if (rest < end && starts_with(rest, " \"")) {
        at->file = rest + 2;
        at->file_length = (int)strcspn(at->file, "\"\n");
    }
}

bool shader_review_text(char *text, const shader_source *source, shader_review *review,
                        dio_error *error) {
    *review = (shader_review){0};
    scanner at = {
        source->name,  (int)strlen(source->name), 1, ENTRY_POINTS[source->kind], .review = review,
        .error = error};
    for (char *line = text; *line; at.line++) {
        line += strspn(line, " \t");
        char *end = line + strcspn(line, "\r\n");
        if (starts_with(line, "#line ")) {
            follow_line_directive(&at, line + strlen("#line "), end);
        } else if (*line == '#') {
            memset(line, ' ', (size_t)(end - line));
        } else if (!review_code(&at, line, end)) {
            return false;
        }
        line = *end ? end + 1 : end;
    }
    return at.has_entry_point || FAIL(error, DIO_BAD_VALUE, "%s:1: there is no function %s",
                                      source->name, at.entry_point);
}
