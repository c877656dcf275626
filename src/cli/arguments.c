#include "arguments.h"

#include <string.h>

#include "text.h"

static bool is_named(const char *name, span word) {
    return name && span_is(word, name);
}

static const option *find_option(const command *owner, span word) {
    const option *entry = NULL;
    for (size_t i = 0; (entry = command_option(owner, i)); i++) {
        if (is_named(entry->name, word) || is_named(entry->alias, word)) {
            break;
        }
    }
    return entry;
}

// The first whose help uses the word, as that of --size does "width".
static const option *find_described(const command *owner, span word) {
    size_t dashes = strspn(word.text, "-");
    size_t length = (size_t)word.length - dashes;
    const option *entry = NULL;
    for (size_t i = 0; length >= 5 && (entry = command_option(owner, i)); i++) {
        if (memmem(entry->help, strlen(entry->help), word.text + dashes, length)) {
            break;
        }
    }
    return entry;
}

static bool refuse_option(const command *owner, span word, dio_error *error) {
    for (size_t i = 0; command_at(i); i++) {
        if (find_option(command_at(i), word)) {
            return FAIL(error, "%.*s is an option of %s, and not of %s", word.length, word.text,
                        command_at(i)->name, owner->name);
        }
    }
    suggestion best = suggestion_for(word);
    const option *entry = NULL;
    for (size_t i = 0; (entry = command_option(owner, i)); i++) {
        suggestion_offer(&best, span_of(entry->name));
    }
    if (!*best.hint && (entry = find_described(owner, word))) {
        suggestion_settle(&best, span_of(entry->name));
    }
    return FAIL(error, "there is no option %.*s%s", word.length, word.text, best.hint);
}

static bool set_option(const option *entry, const char *text, bool given, settings *chosen,
                       dio_error *error) {
    option_value *value = (option_value *)((char *)chosen + entry->field);
    *value = (option_value){.given = given, .text = text};
    return !entry->form.read || entry->form.read(&entry->form, value, error) ||
           FAIL(error, "%s: %s", entry->name, error->message);
}

// After an option that may be bare, only one of its choices is its value.
static bool is_value_of(const option *entry, const char *argument) {
    if (!argument || strncmp(argument, "--", 2) == 0) {
        return false;
    }
    dio_error unused;
    return !entry->may_be_bare ||
           entry->form.read(&entry->form, &(option_value){.text = argument}, &unused);
}

// Reads the option at `*cursor`, and leaves that at the last argument that it used.
static bool parse_option(const command *owner, char ***cursor, settings *chosen, dio_error *error) {
    span word = span_until(**cursor, "=");
    const option *entry = find_option(owner, word);
    if (!entry) {
        return refuse_option(owner, word, error);
    }
    const char *text = word.text[word.length] ? word.text + word.length + 1 : NULL;
    if (!entry->form.placeholder) {
        return text ? FAIL(error, "%s takes no value", entry->name)
                    : set_option(entry, NULL, true, chosen, error);
    }
    if (!text && is_value_of(entry, (*cursor)[1])) {
        text = *++*cursor;
    }
    if (!text && entry->may_be_bare) {
        text = entry->fallback;
    }
    if (!text || !*text) {
        return FAIL(error, "%s needs a value: %s", entry->name, entry->form.placeholder);
    }
    return set_option(entry, text, true, chosen, error);
}

bool arguments_parse(const command *owner, char **arguments, settings *chosen, dio_error *error) {
    *chosen = (settings){.inputs = (const char *const *)arguments};
    const option *entry = NULL;
    for (size_t i = 0; (entry = options_at(~0U, i, NULL)); i++) {
        if (entry->fallback && !set_option(entry, entry->fallback, false, chosen, error)) {
            return false;
        }
    }
    bool options_ended = false;
    for (char **cursor = arguments; *cursor && !chosen->help.given; cursor++) {
        if (options_ended || (*cursor)[0] != '-' || strcmp(*cursor, "-") == 0) {
            arguments[chosen->input_count++] = *cursor;
        } else if (strcmp(*cursor, "--") == 0) {
            options_ended = true;
        } else if (!parse_option(owner, &cursor, chosen, error)) {
            return false;
        }
    }
    return true;
}
