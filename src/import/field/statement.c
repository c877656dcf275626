#include "import/field/statement.h"

#include <stdio.h>
#include <string.h>

#include "base/array.h"
#include "base/error.h"
#include "base/limits.h"
#include "base/text.h"
#include "base/vector.h"

static const char *const KEYWORDS[] = {"ground", "color",  "cloud",  "domain",
                                       "end",    "height", "ripple", "density"};

enum {
    GROUND = 1 << KEYWORD_GROUND,
    COLOR = 1 << KEYWORD_COLOR,
    CLOUD = 1 << KEYWORD_CLOUD,
    DOMAINS = 1 << KEYWORD_DOMAIN,
    RIPPLE = 1 << KEYWORD_RIPPLE,
    DENSITY = 1 << KEYWORD_DENSITY,
    STAMPS = 1 << KEYWORD_HEIGHT | RIPPLE | DENSITY,
};

typedef struct setting {
    const char *name;
    size_t offset, size;
    unsigned keywords; // Those that take it.
    double usual, low, high;
    bool is_whole;
    bool is_limited; // `high` is one of limits.h.
} setting;

#define MEMBER(name) #name, offsetof(field_statement, name), sizeof((field_statement){0}.name)

static const setting SETTINGS[] = {
    {MEMBER(size), GROUND, NAN, 1e-3, 1e8},
    {MEMBER(sphere), GROUND, 0, 0, 1e8},
    {MEMBER(roughness), GROUND, 0.9, 0, 1},
    {MEMBER(height), COLOR, 0, -1e8, 1e8},
    {MEMBER(cells), CLOUD, 64, 2, LIMIT_FIELD_CELLS, true, true},
    {MEMBER(rgb), COLOR | CLOUD, 255, 0, 255},
    {MEMBER(at), DOMAINS | STAMPS, 0, -1e8, 1e8},
    {MEMBER(altitude), DOMAINS | DENSITY, 0, -1e8, 1e8},
    {MEMBER(turn), DOMAINS | STAMPS, 0, -1e6, 1e6},
    {MEMBER(scale), DOMAINS, 1, 1e-6, 1e6},
    {MEMBER(radius), STAMPS, 1, 1e-6, 1e8},
    {MEMBER(across), STAMPS, NAN, 1e-6, 1e8},
    {MEMBER(thickness), DENSITY, NAN, 1e-6, 1e8},
    {MEMBER(amplitude), STAMPS, 1, -1e8, 1e8},
    {MEMBER(falloff), STAMPS, 2, 0, 64},
    {MEMBER(waves), RIPPLE, 4, 0.01, 4096},
    {MEMBER(frequency), RIPPLE, 0, -1e6, 1e6},
    {MEMBER(levels), STAMPS, 0, 0, LIMIT_FIELD_DEPTH, true, true},
    {MEMBER(children), STAMPS, 4, 1, LIMIT_FIELD_STAMPS, true, true},
    {MEMBER(shrink), STAMPS, 0.5, 0.01, 1},
    {MEMBER(gain), STAMPS, 0.5, -4, 4},
    {MEMBER(spread), STAMPS, 1, 0, 100},
    {MEMBER(seed), STAMPS, 0, 0, UINT32_MAX, true},
};

typedef struct words {
    const char *at; // The current one.
    size_t size;
    const char *end;
} words;

static bool is_space(char letter) {
    return letter == ' ' || letter == '\t';
}

static bool next_word(words *line) {
    line->at += line->size;
    while (line->at < line->end && is_space(*line->at)) {
        line->at++;
    }
    line->size = 0;
    while (line->at + line->size < line->end && !is_space(line->at[line->size])) {
        line->size++;
    }
    return line->size > 0;
}

static bool word_is(const words *line, const char *name) {
    return line->size == strlen(name) && memcmp(line->at, name, line->size) == 0;
}

// For "%.*s".
#define QUOTED(line) (int)MIN((line)->size, 40), (line)->at

static double *values_of(field_statement *statement, const setting *which) {
    return (double *)((char *)statement + which->offset);
}

field_statement statement_defaults(void) {
    field_statement statement = {KEYWORD_NONE};
    for (const setting *each = SETTINGS; each < SETTINGS + COUNT_OF(SETTINGS); each++) {
        for (size_t i = 0; i < each->size / sizeof(double); i++) {
            values_of(&statement, each)[i] = each->usual;
        }
    }
    return statement;
}

static bool read_values(words *line, const setting *which, double *values, dio_error *error) {
    static const char *const COUNTS[] = {"a number", "two numbers", "three numbers"};
    size_t count = which->size / sizeof *values;
    for (size_t i = 0; i < count; i++) {
        if (!next_word(line)) {
            return FAIL(error, DIO_BAD_FILE, "%s needs %s, and the line ends", which->name,
                        COUNTS[count - 1]);
        }
        if (!text_to_number(line->at, line->size, &values[i])) {
            return FAIL(error, DIO_BAD_FILE, "%s needs %s such as 2 or 0.5, not \"%.*s\"",
                        which->name, COUNTS[count - 1], QUOTED(line));
        }
        if (!(values[i] >= which->low && values[i] <= which->high) ||
            (which->is_whole && values[i] != floor(values[i]))) {
            return FAIL(
                error, which->is_limited && values[i] > which->high ? DIO_PAST_LIMIT : DIO_BAD_FILE,
                "%s is %.*s, and must be %sfrom %.10g to %.10g", which->name, QUOTED(line),
                which->is_whole ? "a whole number " : "", which->low, which->high);
        }
    }
    return true;
}

// The setting that the current word names, or NULL with a list of those that it could.
static const setting *find_setting(const words *line, field_keyword keyword, dio_error *error) {
    for (const setting *each = SETTINGS; each < SETTINGS + COUNT_OF(SETTINGS); each++) {
        if (each->keywords >> keyword & 1 && word_is(line, each->name)) {
            return each;
        }
    }
    char list[12 * COUNT_OF(SETTINGS)] = "none";
    size_t length = 0;
    for (const setting *each = SETTINGS; each < SETTINGS + COUNT_OF(SETTINGS); each++) {
        if (each->keywords >> keyword & 1) {
            length += (size_t)snprintf(list + length, sizeof list - length, "%s%s",
                                       length > 0 ? ", " : "", each->name);
        }
    }
    error_set(error, DIO_BAD_FILE, "%s has no setting \"%.*s\"; it has %s", KEYWORDS[keyword],
              QUOTED(line), list);
    return NULL;
}

static bool read_settings(words *line, field_statement *statement, dio_error *error) {
    bool given[COUNT_OF(SETTINGS)] = {0};
    while (next_word(line)) {
        const setting *which = find_setting(line, statement->keyword, error);
        if (!which || !read_values(line, which, values_of(statement, which), error)) {
            return false;
        }
        if (given[which - SETTINGS]) {
            return FAIL(error, DIO_BAD_FILE, "%s is given twice", which->name);
        }
        given[which - SETTINGS] = true;
    }
    return true;
}

bool statement_read(const char *line, size_t size, field_statement *statement, dio_error *error) {
    if (memchr(line, 0, size)) {
        return FAIL(error, DIO_BAD_FILE, "it is not text in UTF-8");
    }
    const char *comment = memchr(line, '#', size);
    words rest = {line, 0, comment ? comment : line + size};
    statement->keyword = KEYWORD_NONE;
    if (!next_word(&rest)) {
        return true;
    }
    for (size_t i = 0; i < COUNT_OF(KEYWORDS); i++) {
        if (word_is(&rest, KEYWORDS[i])) {
            *statement = statement_defaults();
            statement->keyword = (field_keyword)i;
            return read_settings(&rest, statement, error);
        }
    }
    return FAIL(error, DIO_BAD_FILE,
                "a line starts with ground, color, cloud, domain, end, height, ripple or density, "
                "not \"%.*s\"",
                QUOTED(&rest));
}
