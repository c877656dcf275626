#include "shader/review.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/array.h"
#include "base/error.h"
#include "base/limits.h"
#include "base/vector.h"
#include "shader/hlsl/respell.h"

static const char *const ENTRY_POINTS[] = {
    [PROGRAM_IMAGE] = "mainImage",
    [PROGRAM_COMPUTE] = "mainCompute",
    [PROGRAM_PROXY] = "mainProxy",
    [PROGRAM_SDF] = "sdfDistance",
};

// With GLSL's types.
static const char *const SIGNATURES[][2] = {
    {"mainImage", "void mainImage(out vec4 color, vec2 place)"},
    {"mainCubemap", "void mainCubemap(out vec4 color, vec2 place, vec3 origin, vec3 direction)"},
    {"mainCompute", "void mainCompute(uvec3 thread)"},
    {"mainProxy",
     "void mainProxy(out vec4 color, vec3 origin, vec3 direction, float enter, float leave)"},
    {"sdfDistance", "float sdfDistance(vec3 point)"},
    {"sdfSurface", "void sdfSurface(vec3 point, vec3 normal, inout SdfSurface surface)"},
};

// What declares memory in GLSL. The frame renames the qualifiers, which are refused only where they
// look like one, for a clearer message. What HLSL declares is checked once it is compiled.
static const char *const REFUSED_WORDS[] = {"layout", "uniform", "int64_t", "uint64_t"};
static const char *const QUALIFIERS[] = {"buffer", "shared"};
// They mean nothing to Vulkan, and a channel, which is a struct, cannot have one.
static const char *const PRECISIONS[] = {"lowp", "mediump", "highp"};
static const char *const NOT_IN_WEBGL[] = {"fma",
                                           "frexp",
                                           "ldexp",
                                           "bitCount",
                                           "findLSB",
                                           "findMSB",
                                           "bitfieldExtract",
                                           "bitfieldInsert",
                                           "bitfieldReverse",
                                           "packUnorm4x8",
                                           "unpackUnorm4x8",
                                           "packSnorm4x8",
                                           "unpackSnorm4x8"};
// How the names of the frame that the text is set in start.
static const char *const REFUSED_STARTS[] = {"dio_", "DIO_", "Dio_", "spirv_"};

typedef struct scanner {
    const char *file;
    int file_length;
    long line;
    const char *entry_point;
    bool has_entry_point;
    bool is_hlsl;
    long depth; // Of brackets.
    bool follows_word;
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

static bool is_among(const char *text, size_t length, const char *const *words, size_t count) {
    bool found = false;
    for (size_t i = 0; i < count; i++) {
        found |= is_word(text, length, words[i]);
    }
    return found;
}

static void note_word(scanner *at, const char *word, size_t length, char next) {
    static const char CHANNEL[] = "iChannel";
    at->has_entry_point |= is_word(word, length, at->entry_point);
    at->review->has_surface |= is_word(word, length, "sdfSurface");
    at->review->draws_cube |= is_word(word, length, "mainCubemap");
    at->review->reads_time |= is_word(word, length, "iTime");
    if (length == sizeof CHANNEL && starts_with(word, CHANNEL) && at->depth == 0 &&
        strchr(":;,", next) && strchr("01234567", word[length - 1])) {
        at->review->own_channels |= 1u << (word[length - 1] - '0');
    }
    char rename[64];
    char *renames = at->review->renames;
    if (at->depth == 0 && at->follows_word && next == '(' &&
        is_among(word, length, NOT_IN_WEBGL, COUNT_OF(NOT_IN_WEBGL))) {
        snprintf(rename, sizeof rename, "#define %.*s dio_own_%.*s\n", (int)length, word,
                 (int)length, word);
        size_t used = strlen(renames);
        snprintf(renames + used, sizeof at->review->renames - used, "%s",
                 strstr(renames, rename) ? "" : rename);
    }
}

// Whether the call that follows ends before it has so many arguments. A very long one does not.
static bool lacks_arguments(const char *text, int least) {
    int depth = 0;
    int count = 1;
    for (size_t i = 0; i < LIMIT_NAME_BYTES && text[i] && count < least; i++) {
        depth += (text[i] == '(') - (text[i] == ')');
        count += text[i] == ',' && depth == 1;
        if (text[i] == ')' && depth == 0) {
            return true;
        }
    }
    return false;
}

// glslang reads the arguments of a buffer's atomic methods without counting them.
static bool review_atomic(const scanner *at, const char *word, size_t length) {
    static const char *const OF_TWO[] = {"InterlockedAdd",     "InterlockedAnd", "InterlockedOr",
                                         "InterlockedXor",     "InterlockedMin", "InterlockedMax",
                                         "InterlockedExchange"};
    int least = 2 * is_among(word, length, OF_TWO, COUNT_OF(OF_TWO)) +
                3 * is_word(word, length, "InterlockedCompareStore") +
                4 * is_word(word, length, "InterlockedCompareExchange");
    return !lacks_arguments(word + length, least) ||
           refuse(at, word, length, "it has too few arguments");
}

// Such as _m03_m13_m23 or _11_22. glslang reads one wrongly, or crashes.
static bool is_matrix_swizzle(const char *word, size_t length) {
    size_t elements = 0;
    size_t at = 0;
    while (at < length && word[at] == '_') {
        at += word[at + 1] == 'm' ? 2 : 1;
        if (strspn(word + at, "01234") != 2) {
            return false;
        }
        at += 2;
        elements++;
    }
    return at == length && elements > 1;
}

static bool review_word(scanner *at, char *word, size_t length) {
    char next = word[length + strspn(word + length, " \t")];
    bool refused =
        !at->is_hlsl && (is_among(word, length, REFUSED_WORDS, COUNT_OF(REFUSED_WORDS)) ||
                         (isalpha((unsigned char)next) &&
                          is_among(word, length, QUALIFIERS, COUNT_OF(QUALIFIERS))));
    for (size_t i = 0; i < COUNT_OF(REFUSED_STARTS); i++) {
        refused |= starts_with(word, REFUSED_STARTS[i]);
    }
    if (is_word(word, length, "main")) {
        return FAIL(at->error, DIO_BAD_VALUE,
                    "%.*s:%ld: 'main' : it is reserved. This kind of shader starts at %s",
                    at->file_length, at->file, at->line, at->entry_point);
    }
    if (at->is_hlsl && !review_atomic(at, word, length)) {
        return false;
    }
    if (at->is_hlsl && is_matrix_swizzle(word, length)) {
        return refuse(at, word, length,
                      "name a matrix's elements one at a time, as in float2(m._m00, m._m11)");
    }
    note_word(at, word, length, next);
    if (!at->is_hlsl && is_word(word, length, "precision")) {
        size_t statement = strcspn(word, ";\r\n");
        memset(word, ' ', statement + (word[statement] == ';'));
    } else if (!at->is_hlsl && is_among(word, length, PRECISIONS, COUNT_OF(PRECISIONS))) {
        memset(word, ' ', length);
    }
    return !refused || refuse(at, word, length,
                              "it is reserved. Inputs come through iChannel0 to 7 and iParameter");
}

static bool review_code(scanner *at, char *line, const char *end) {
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
        at->follows_word = length > 0 || (at->follows_word && isspace((unsigned char)*line));
        at->depth += (*line == '(' || *line == '{') - (*line == ')' || *line == '}');
        line += length > 0 ? length : 1;
    }
    return true;
}

// `#line NUMBER ["FILE"]` numbers the line after it.
static void follow_line_directive(scanner *at, const char *operands, const char *end) {
    char *rest = NULL;
    long number = strtol(operands, &rest, 10);
    at->line = CLAMP(number, 0, INT32_MAX) - 1;
    if (rest < end && starts_with(rest, " \"")) {
        at->file = rest + 2;
        at->file_length = (int)strcspn(at->file, "\"\n");
    }
}

bool shader_review_text(char *text, const shader_source *source, shader_review *review,
                        dio_error *error) {
    *review = (shader_review){0};
    scanner at = {source->name,
                  (int)strlen(source->name),
                  1,
                  ENTRY_POINTS[source->kind],
                  .is_hlsl = source->is_hlsl,
                  .review = review,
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
    review->draws_cube &= source->kind == PROGRAM_IMAGE && !at.has_entry_point;
    return at.has_entry_point || review->draws_cube ||
           FAIL(error, DIO_BAD_VALUE, "%s:1: there is no function %s", source->name,
                at.entry_point);
}

void shader_add_signature(const shader_source *source, dio_error *error) {
    for (size_t i = 0; error && i < COUNT_OF(SIGNATURES); i++) {
        char token[32];
        snprintf(token, sizeof token, " '%s' : ", SIGNATURES[i][0]);
        if (strstr(error->message, token)) {
            char *respelled = source->is_hlsl ? hlsl_respell(SIGNATURES[i][1]) : NULL;
            error_set(error, error->code, "%s. It is declared as %s", error->message,
                      respelled ? respelled : SIGNATURES[i][1]);
            free(respelled);
        }
    }
}
