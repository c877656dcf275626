#include "listing.h"

#include <math.h>

#include "text.h"

// Writes all that comes before a value.
static void write_key(listing *out, const char *key) {
    if (out->json) {
        fputs(out->first ? "" : ", ", stdout);
        if (key) {
            printf("\"%s\": ", key);
        }
    } else {
        if (!out->bullet_open) {
            printf("%s%*s", out->first && out->depth == 0 ? "" : "\n", 2 * out->depth, "");
        }
        for (const char *letter = key ? key : "- "; *letter; letter++) {
            putchar(*letter == '_' ? ' ' : *letter);
        }
        fputs(key ? ":" : "", stdout);
    }
    out->first = out->bullet_open = false;
}

// The same for a value that stays on its line.
static void begin_entry(listing *out, const char *key) {
    write_key(out, key);
    fputs(key && !out->json ? " " : "", stdout);
}

static void open_group(listing *out, const char *key, const char *bracket) {
    write_key(out, key);
    fputs(out->json ? bracket : "", stdout);
    out->depth++;
    out->first = true;
    out->bullet_open = !key;
}

static void close_group(listing *out, const char *bracket) {
    const char *if_empty = out->first ? " none" : "";
    fputs(out->json ? bracket : if_empty, stdout);
    out->depth--;
    out->first = out->bullet_open = false;
}

listing listing_start(bool json) {
    fputs(json ? "{" : "", stdout);
    return (listing){.json = json, .first = true};
}

void listing_finish(listing *out) {
    close_group(out, "}");
    putchar('\n');
}

void listing_open_object(listing *out, const char *key) {
    open_group(out, key, "{");
}

void listing_close_object(listing *out) {
    close_group(out, "}");
}

void listing_open_list(listing *out, const char *key) {
    open_group(out, key, "[");
}

void listing_close_list(listing *out) {
    close_group(out, "]");
}

void listing_text(listing *out, const char *key, const char *text) {
    begin_entry(out, key);
    if (out->json) {
        print_json_string(text);
    } else {
        print_text(stdout, text);
    }
}

static void print_number(const listing *out, double number) {
    if (isfinite(number)) {
        printf("%.*g", out->json || number == floor(number) ? 15 : 6, number);
    } else {
        fputs("null", stdout);
    }
}

void listing_number(listing *out, const char *key, double number) {
    begin_entry(out, key);
    print_number(out, number);
}

void listing_flag(listing *out, const char *key, bool flag) {
    static const char *const words[2][2] = {{"no", "yes"}, {"false", "true"}};
    begin_entry(out, key);
    fputs(words[out->json][flag], stdout);
}

void listing_point(listing *out, const char *key, const double point[3]) {
    begin_entry(out, key);
    for (int axis = 0; axis < 3; axis++) {
        fputs(axis ? ", " : "[", stdout);
        print_number(out, point[axis]);
    }
    putchar(']');
}
