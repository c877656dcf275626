// The program never calls setlocale, so numbers are read and written the same everywhere.
#include "values.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static bool read_list(const value_form *form, option_value *value, size_t count,
                      const char *separators, dio_error *error) {
    const char *next = value->text;
    for (size_t i = 0; i < count; i++) {
        char *end = NULL;
        size_t length = strcspn(next, separators);
        char word[64] = "";
        memcpy(word, next, length < sizeof word ? length : 0);
        double number = strtod(word, &end);
        if (end == word || *end || !isfinite(number) || (next[length] == 0) != (i + 1 == count)) {
            return count == 1 ? FAIL(error, "'%s' is not a number", value->text)
                              : FAIL(error, "'%s' is not %zu numbers in the form %s", value->text,
                                     count, form->placeholder);
        }
        if (number < form->low || number > form->high) {
            return FAIL(error, "%s is outside the range from %.10g to %.10g", word, form->low,
                        form->high);
        }
        value->numbers[i] = number;
        next += length + 1;
    }
    return true;
}

static bool check_whole(const option_value *value, dio_error *error) {
    for (size_t i = 0; i < COUNT_OF(value->numbers); i++) {
        if (value->numbers[i] != floor(value->numbers[i])) {
            return FAIL(error, "%g is not a whole number", value->numbers[i]);
        }
    }
    return true;
}

bool read_numbers(const value_form *form, option_value *value, dio_error *error) {
    return read_list(form, value, choice_count(form->placeholder), ",", error);
}

bool read_whole_number(const value_form *form, option_value *value, dio_error *error) {
    return read_numbers(form, value, error) && check_whole(value, error);
}

bool read_size(const value_form *form, option_value *value, dio_error *error) {
    return read_list(form, value, 2, "xX", error) && check_whole(value, error);
}

bool read_intrinsics(const value_form *form, option_value *value, dio_error *error) {
    return read_numbers(form, value, error) &&
           ((value->numbers[0] > 0 && value->numbers[1] > 0) ||
            FAIL(error, "the focal lengths FX and FY must be above 0"));
}

bool read_pose(const value_form *form, option_value *value, dio_error *error) {
    if (!read_list(form, value, 16, ",", error)) {
        return false;
    }
    const double *x = value->numbers;
    const double *y = x + 4;
    const double *z = x + 8;
    const double *last = x + 12;
    if (last[0] != 0 || last[1] != 0 || last[2] != 0 || last[3] != 1) {
        return FAIL(error, "the matrix goes row by row, so it must end with 0,0,0,1");
    }
    // Unit rows span a volume of 1 only if they are at right angles.
    double volume = 0;
    bool unit = true;
    for (size_t i = 0; i < 3; i++) {
        const double *row = x + 4 * i;
        unit = unit && fabs(hypot(hypot(row[0], row[1]), row[2]) - 1) < 0.01;
        volume += x[i] * (y[(i + 1) % 3] * z[(i + 2) % 3] - y[(i + 2) % 3] * z[(i + 1) % 3]);
    }
    return (unit && volume > 0.98) ||
           FAIL(error, "the matrix scales, shears or mirrors, and may only turn and move");
}

size_t choice_count(const char *choices) {
    size_t count = 1;
    for (; (choices = strpbrk(choices, "|,")); choices++) {
        count++;
    }
    return count;
}

span choice_at(const char *choices, size_t index) {
    for (; index > 0; index--) {
        choices += strcspn(choices, "|,") + 1;
    }
    return span_until(choices, "|,");
}

// Finds the word among the placeholder's.
static bool find_word(const value_form *form, span word, uint32_t *position, dio_error *error) {
    suggestion best = suggestion_for(word);
    for (*position = 0; *position < choice_count(form->placeholder); ++*position) {
        span name = choice_at(form->placeholder, *position);
        if (name.length == word.length && memcmp(name.text, word.text, (size_t)word.length) == 0) {
            return true;
        }
        suggestion_offer(&best, name);
    }
    return FAIL(error, "'%.*s' is not one of %s%s", word.length, word.text, form->placeholder,
                best.hint);
}

bool read_choice(const value_form *form, option_value *value, dio_error *error) {
    return find_word(form, span_of(value->text), &value->choice, error);
}

bool read_effects(const value_form *form, option_value *value, dio_error *error) {
    if (strcmp(value->text, "none") == 0) {
        return true;
    }
    for (size_t i = 0; i < choice_count(value->text); i++) {
        uint32_t position = 0;
        if (!find_word(form, choice_at(value->text, i), &position, error)) {
            return false;
        }
        value->choice |= 1U << position;
    }
    return true;
}

bool read_background(const value_form *form, option_value *value, dio_error *error) {
    const char *digits = value->text + (value->text[0] == '#');
    if (strlen(digits) == 6 && strspn(digits, "0123456789abcdefABCDEF") == 6) {
        unsigned long color = strtoul(digits, NULL, 16);
        for (int channel = 0; channel < 3; channel++) {
            value->numbers[channel] = (double)(color >> (16 - 8 * channel) & 0xFF) / 255;
        }
        value->choice = DIO_BACKDROP_COLOR;
        return true;
    }
    return read_choice(form, value, error) &&
           (value->choice != DIO_BACKDROP_COLOR ||
            FAIL(error, "a colour is six hexadecimal digits, such as '#336699'"));
}
