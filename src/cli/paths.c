#include "paths.h"

#include <errno.h>
#include <libgen.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "text.h"

static const char name_mark[] = "{name}";

bool path_has_name(const char *pattern) {
    return pattern && strstr(pattern, name_mark);
}

// The length of the place for a number that starts here, or 0.
static size_t number_mark_length(const char *text) {
    size_t digits = text[0] == '%' ? strspn(text + 1, "0123456789") : 0;
    return text[0] == '%' && digits <= 2 && text[1 + digits] == 'd' ? digits + 2 : 0;
}

static bool is_double_percent(const char *text) {
    return text[0] == '%' && text[1] == '%';
}

bool path_has_number(const char *pattern) {
    for (; *pattern; pattern += 1 + is_double_percent(pattern)) {
        if (number_mark_length(pattern)) {
            return true;
        }
    }
    return false;
}

const char *path_file_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

const char *path_extension(const char *path) {
    const char *dot = strrchr(path_file_name(path), '.');
    return dot ? dot : path + strlen(path);
}

bool path_is_one_of(const char *path, const char *extensions) {
    const char *extension = path_extension(path);
    const char *found = *extension ? strcasestr(extensions, extension) : NULL;
    return found && strcspn(found, " ") == strlen(extension);
}

bool path_expand(const char *pattern, const char *input, long frame, char path[PATH_MAX],
                 dio_error *error) {
    bool numbered = frame >= 0 && path_has_number(pattern);
    size_t length = 0;
    path[0] = 0;
    for (const char *next = pattern; *next && length < PATH_MAX;) {
        char *end = path + length;
        size_t room = PATH_MAX - length;
        if (strncmp(next, name_mark, sizeof name_mark - 1) == 0) {
            const char *name = path_file_name(input);
            length += (size_t)snprintf(end, room, "%.*s", (int)(path_extension(name) - name), name);
            next += sizeof name_mark - 1;
        } else if (numbered && number_mark_length(next)) {
            length += (size_t)snprintf(end, room, "%0*ld", (int)strtol(next + 1, NULL, 10), frame);
            next += number_mark_length(next);
        } else {
            length += (size_t)snprintf(end, room, "%c", *next);
            next += 1 + (numbered && is_double_percent(next));
        }
    }
    return length < PATH_MAX ||
           FAIL(error, "%.60s...: a path may have at most %d bytes", path, PATH_MAX - 1);
}

bool path_check_writable(const char *path, dio_error *error) {
    struct stat status;
    if (stat(path, &status) == 0 && !S_ISREG(status.st_mode)) {
        return !S_ISDIR(status.st_mode) || FAIL(error, "%s: this is a folder, not a file", path);
    }
    char copy[PATH_MAX];
    snprintf(copy, sizeof copy, "%s", path);
    const char *folder = dirname(copy);
    bool found = stat(folder, &status) == 0;
    if (found && !S_ISDIR(status.st_mode)) {
        return FAIL(error, "%s: %s is not a folder", path, folder);
    }
    return (found && access(folder, W_OK | X_OK) == 0) ||
           FAIL(error, "%s: cannot write in the folder %s: %s", path, folder, strerror(errno));
}

bool path_from_paste(const char *text, char path[PATH_MAX]) {
    size_t length = 0;
    bool quotes = text[0] == '\'';
    bool in_quotes = false;
    for (; *text && *text != '\n' && length + 1 < PATH_MAX; text++) {
        if (quotes && *text == '\'') {
            in_quotes = !in_quotes;
        } else {
            text += !in_quotes && *text == '\\' && text[1];
            path[length++] = *text;
        }
    }
    while (length > 0 && path[length - 1] == ' ') {
        length--;
    }
    path[length] = '\0';
    return length > 1 && path[0] == '/';
}
