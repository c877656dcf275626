#include "import/plan/source.h"

#include <stdio.h>
#include <string.h>

#include "base/blob.h"
#include "base/error.h"
#include "base/limits.h"
#include "base/os/file.h"
#include "base/text.h"

enum {
    MOST_INCLUDES = 256
};

typedef struct flattener {
    importer *job;
    FILE *out;
    size_t size;
    char *included[MOST_INCLUDES]; // Real paths.
    size_t included_count;
    char path[PATH_MAX]; // Room for the next, which would be too large to have at each depth.
} flattener;

bool source_has_function(const char *text, size_t size, const char *name) {
    size_t length = strlen(name);
    for (const char *end = text + size; text < end;) {
        const char *line_end = memchr(text, '\n', (size_t)(end - text));
        line_end = line_end ? line_end : end;
        const char *comment = memmem(text, (size_t)(line_end - text), "//", 2);
        const char *found =
            memmem(text, (size_t)((comment ? comment : line_end) - text), name, length);
        for (found = found ? found + length : end; found < end && *found <= ' ';) {
            found++;
        }
        if (found < end && *found == '(') {
            return true;
        }
        text = line_end + (line_end < end);
    }
    return false;
}

// The list doubles when its length is a power of two.
static bool list_file(importer *job, const char *path) {
    dio_model *model = job->model;
    uint32_t count = model->file_count;
    const char **files = (const char **)model->files;
    if ((count & (count - 1)) == 0) {
        files = IMPORTER_NEW(job, job->description, const char *, 2 * count + 1);
        for (uint32_t i = 0; files && i < count; i++) {
            files[i] = model->files[i];
        }
    }
    const char *kept = files ? importer_keep(job, path, strlen(path) + 1, 1) : NULL;
    if (kept) {
        files[model->file_count++] = kept;
        model->files = files;
    }
    return kept != NULL;
}

static const void *read_path(importer *job, const char *path) {
    return list_file(job, path) ? importer_read_path(job, path) : NULL;
}

const void *source_read_file(importer *job, const char *reference) {
    char path[PATH_MAX];
    return folder_resolve(&job->folder, reference, path, job->error) ? read_path(job, path) : NULL;
}

static void mark_line(const flattener *work, const char *name, size_t number) {
    char printable[256];
    snprintf(printable, sizeof printable, "%s", name);
    text_make_printable(printable);
    for (char *odd = printable; (odd = strpbrk(odd, "\"\\"));) {
        *odd = '/';
    }
    fprintf(work->out, "#line %zu \"%s\"\n", number, printable);
}

// For a line `#include "NAME"`, cuts it after NAME and gives that; otherwise NULL.
static const char *find_include(char *line) {
    int start = 0;
    int end = 0;
    (void)sscanf(line, " # include \"%n%*[^\"]\"%n", &start, &end);
    if (end == 0) {
        return NULL;
    }
    line[end - 1] = 0;
    return line + start;
}

static bool include_file(flattener *work, const char *reference);

// The name starts from the folder of the file that includes it.
// NOLINTNEXTLINE(misc-no-recursion): it goes at most MOST_INCLUDES deep.
static bool include_beside(flattener *work, const char *includer, const char *name) {
    int folder_length = (int)(path_last_name(includer) - includer);
    char *reference = NULL;
    if (asprintf(&reference, "%.*s%s", folder_length, includer, name) < 0) {
        return FAIL_MEMORY(work->job->error);
    }
    bool done = include_file(work, reference);
    free(reference);
    return done;
}

// `reference` is NULL for the model's own file. Outside comments a shader is ASCII, so anything
// else, such as a pasted no-break space, becomes a space.
// NOLINTNEXTLINE(misc-no-recursion): likewise.
static bool flatten(flattener *work, const char *reference, const char *given, size_t size) {
    importer *job = work->job;
    const char *name = reference ? reference : job->name;
    work->size += size;
    if (work->size > LIMIT_SHADER_BYTES) {
        return FAIL(job->error, DIO_PAST_LIMIT, "the shader is past the limit of %d bytes",
                    LIMIT_SHADER_BYTES);
    }
    if (!text_open(&given, &size, job->error)) {
        return reference && FAIL_AT(job->error, "%s", reference);
    }
    if (memchr(given, 0, size)) {
        return FAIL(job->error, DIO_BAD_FILE, "%s is not text in UTF-8", name);
    }
    char *text = strndup(given, size);
    bool done = text || FAIL_MEMORY(job->error);
    for (size_t i = 0; done && i < size; i++) {
        bool ends_line = given[i] == '\r' && (i + 1 == size || given[i + 1] != '\n');
        if (ends_line || (uint8_t)given[i] > '~') {
            text[i] = ends_line ? '\n' : ' ';
        }
    }
    mark_line(work, name, 1);
    char *rest = text;
    for (size_t number = 1; done && rest; number++) {
        char *line = strsep(&rest, "\n");
        const char *included = find_include(line);
        if (included) {
            done = include_beside(work, reference ? reference : "", included) ||
                   FAIL_AT(job->error, "%s:%zu", name, number);
            mark_line(work, name, number + 1);
        } else {
            line += strspn(line, " \t");
            fprintf(work->out, "%.*s\n", (int)strcspn(line, "\r"), line);
        }
    }
    free(text);
    return done;
}

// Each file is included once.
// NOLINTNEXTLINE(misc-no-recursion): likewise.
static bool include_file(flattener *work, const char *reference) {
    importer *job = work->job;
    char *path = work->path;
    if (!folder_resolve(&job->folder, reference, path, job->error)) {
        return false;
    }
    for (size_t i = 0; i < work->included_count; i++) {
        if (strcmp(work->included[i], path) == 0) {
            return true;
        }
    }
    if (work->included_count == MOST_INCLUDES) {
        return FAIL(job->error, DIO_PAST_LIMIT, "a shader may include %d files", MOST_INCLUDES);
    }
    char *kept = strdup(path);
    if (!kept) {
        return FAIL_MEMORY(job->error);
    }
    work->included[work->included_count++] = kept;
    const void *file = read_path(job, kept);
    bool done = file && flatten(work, reference, file, blob_size(file));
    blob_release(file);
    return done;
}

static char *read_source(importer *job, const char *reference) {
    char *text = NULL;
    size_t size = 0;
    flattener work = {job, open_memstream(&text, &size)};
    if (!work.out) {
        (void)FAIL_MEMORY(job->error);
        return NULL;
    }
    bool done = reference ? include_file(&work, reference)
                          : flatten(&work, NULL, (const char *)job->bytes, job->size);
    bool written = !ferror(work.out);
    written &= fclose(work.out) == 0;
    for (size_t i = 0; i < work.included_count; i++) {
        free(work.included[i]);
    }
    if (!done || !(written || FAIL_MEMORY(job->error))) {
        free(text);
        return NULL;
    }
    return text;
}

char *source_of_model(importer *job) {
    return read_source(job, NULL);
}

// With none of these functions it is an image, whose lack the compiler reports.
static dio_shader_kind kind_of(const char *text) {
    static const char *const FUNCTIONS[] = {"mainImage", "mainCompute", "mainProxy", "sdfDistance"};
    for (size_t kind = 0; kind < COUNT_OF(FUNCTIONS); kind++) {
        if (source_has_function(text, strlen(text), FUNCTIONS[kind])) {
            return (dio_shader_kind)kind;
        }
    }
    return DIO_SHADER_KIND_IMAGE;
}

dio_shader source_add_shader(importer *job, const char *reference, dio_shader_kind *kind) {
    char *text = read_source(job, reference);
    if (!text) {
        return (dio_shader){0};
    }
    dio_shader_data data = shader_data_defaults;
    data.source = text;
    data.name = importer_keep_name(job, reference ? reference : job->name);
    data.language = path_has_extension(reference ? reference : job->name, ".hlsl")
                        ? DIO_SHADER_LANGUAGE_HLSL
                        : DIO_SHADER_LANGUAGE_GLSL;
    data.kind = *kind = kind_of(text);
    dio_shader shader = {data.name ? importer_add_resource(job, OP_SET_SHADER, &data) : 0};
    job->model->follows_time = true;
    free(text);
    return shader;
}
