#include "outputs.h"

#include <errno.h>
#include <fcntl.h>
#include <stddef.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "paths.h"
#include "text.h"

typedef struct output_kind {
    const char *option;
    size_t setting; // An offset in the settings.
    size_t image;   // An offset in a dio_frame.
    const char *extensions;
} output_kind;

#define MEASUREMENT(name)                                                                          \
    {"--" #name, offsetof(settings, name), offsetof(dio_frame, name), ".npy .exr"}

static const output_kind kinds[] = {
    {"-o", offsetof(settings, output), offsetof(dio_frame, color),
     ".png .jpg .jpeg .webp .exr .mp4 .gif .html"},
    MEASUREMENT(depth),
    MEASUREMENT(normals),
    MEASUREMENT(ids),
    MEASUREMENT(motion),
};

// NULL if that kind was not asked for.
static const char *pattern_of(const settings *chosen, size_t kind) {
    return ((const option_value *)((const char *)chosen + kinds[kind].setting))->text;
}

static bool is_standard_output(const char *pattern) {
    return strcmp(pattern, "-") == 0;
}

static bool wants_light(const settings *chosen) {
    return chosen->output.given && path_is_one_of(chosen->output.text, ".exr");
}

bool outputs_are_pages(const settings *chosen) {
    return chosen->output.given && path_is_one_of(chosen->output.text, ".html");
}

bool outputs_are_per_input(const settings *chosen) {
    for (size_t kind = 0; kind < COUNT_OF(kinds); kind++) {
        if (path_has_name(pattern_of(chosen, kind))) {
            return true;
        }
    }
    return false;
}

static const char *input_at(const settings *chosen, size_t index) {
    return chosen->input_count ? chosen->inputs[index] : "showcase";
}

size_t outputs_scene_count(const settings *chosen) {
    return outputs_are_per_input(chosen) && chosen->input_count ? chosen->input_count : 1;
}

// Without --frames, a % is only a %.
static bool expand(const settings *chosen, const char *pattern, const char *input, long frame,
                   char path[PATH_MAX], dio_error *error) {
    bool numbered = chosen->frames.given && !dio_is_video_path(pattern);
    return path_expand(pattern, input, numbered ? frame : -1, path, error);
}

static bool check_pattern(const settings *chosen, size_t kind, dio_error *error) {
    const char *pattern = pattern_of(chosen, kind);
    const char *option = kinds[kind].option;
    if (kind == 0 && is_standard_output(pattern)) {
        if (isatty(STDOUT_FILENO)) {
            return FAIL(error, "-o - writes a PNG to standard output, which is a terminal here");
        }
    } else if (!path_is_one_of(pattern, kinds[kind].extensions)) {
        return FAIL(error, "%s %s: the name must end in one of %s", option, pattern,
                    kinds[kind].extensions);
    }
    if (outputs_are_per_input(chosen) && !path_has_name(pattern)) {
        return FAIL(error, "%s %s: if one output has {name} in it, all must", option, pattern);
    }
    if (outputs_are_pages(chosen) && (kind > 0 || chosen->frames.given || chosen->show.given)) {
        return FAIL(error,
                    "-o %s: a page plays by itself, so it goes without --frames, --show "
                    "and measurements",
                    chosen->output.text);
    }
    if (dio_is_video_path(pattern)) {
        return chosen->frames.given ||
               FAIL(error, "%s %s: a video needs --frames", option, pattern);
    }
    return chosen->frames.number == 1 || path_has_number(pattern) ||
           FAIL(error, "%s %s: each frame needs a name of its own, as in frame%%04d%s", option,
                pattern, is_standard_output(pattern) ? ".png" : path_extension(pattern));
}

typedef struct claim {
    char *path;
    const char *owner; // The input or the option.
} claim;

static int compare_claims(const void *a, const void *b) {
    return strcmp(((const claim *)a)->path, ((const claim *)b)->path);
}

static bool gather_claims(const settings *chosen, claim *claims, size_t *count, dio_error *error) {
    size_t scenes = outputs_scene_count(chosen);
    for (size_t i = 0; i < scenes * COUNT_OF(kinds); i++) {
        const char *pattern = pattern_of(chosen, i / scenes);
        const char *input = input_at(chosen, i % scenes);
        char path[PATH_MAX];
        if (!pattern) {
            continue;
        }
        if (!expand(chosen, pattern, input, 0, path, error)) {
            return false;
        }
        claims[*count] = (claim){strdup(path), scenes > 1 ? input : kinds[i].option};
        if (!claims[(*count)++].path) {
            return FAIL(error, "out of memory");
        }
    }
    return true;
}

static bool check_distinct(const settings *chosen, dio_error *error) {
    claim *claims = calloc(outputs_scene_count(chosen) * COUNT_OF(kinds), sizeof *claims);
    if (!claims) {
        return FAIL(error, "out of memory");
    }
    size_t count = 0;
    bool distinct = gather_claims(chosen, claims, &count, error);
    qsort(claims, distinct ? count : 0, sizeof *claims, compare_claims);
    for (size_t i = 1; distinct && i < count; i++) {
        distinct = compare_claims(&claims[i - 1], &claims[i]) != 0 ||
                   FAIL(error, "%s and %s would both be written to %s", claims[i - 1].owner,
                        claims[i].owner, claims[i].path);
    }
    for (size_t i = 0; i < count; i++) {
        free(claims[i].path);
    }
    free(claims);
    return distinct;
}

bool outputs_check(const settings *chosen, dio_error *error) {
    bool any = false;
    for (size_t kind = 0; kind < COUNT_OF(kinds); kind++) {
        if (pattern_of(chosen, kind) && !check_pattern(chosen, kind, error)) {
            return false;
        }
        any = any || pattern_of(chosen, kind);
    }
    if (chosen->show.given && (outputs_are_per_input(chosen) || chosen->frames.number > 1)) {
        return FAIL(error, "--show takes one picture; `diorama view --terminal` shows many");
    }
    any = any || chosen->show.given;
    return any ? check_distinct(chosen, error)
               : FAIL(error, "there is nowhere to put the picture; add -o picture.png");
}

// OpenEXR is the one format whose library may be missing.
static bool check_encoder(const char *pattern, dio_error *error) {
    if (!path_is_one_of(pattern, ".exr")) {
        return true;
    }
    size_t size = 0;
    dio_image pixel = {1, 1, 1, DIO_SAMPLE_F32, &(float){0}};
    void *bytes = dio_image_encode(&pixel, pattern, &size, error);
    bool encoded = bytes != NULL;
    dio_free(bytes);
    return encoded;
}

static bool check_terminal(dio_error *error) {
    int terminal = open("/dev/tty", O_RDWR | O_CLOEXEC | O_NOCTTY);
    if (terminal < 0) {
        return FAIL(error, "--show needs a terminal, and this process has none");
    }
    close(terminal);
    return true;
}

bool outputs_check_writable(const settings *chosen, dio_error *error) {
    if (chosen->show.given && !check_terminal(error)) {
        return false;
    }
    for (size_t kind = 0; kind < COUNT_OF(kinds); kind++) {
        const char *pattern = pattern_of(chosen, kind);
        if (!pattern || is_standard_output(pattern)) {
            continue;
        }
        for (size_t i = 0; i < outputs_scene_count(chosen); i++) {
            char path[PATH_MAX];
            if (!expand(chosen, pattern, input_at(chosen, i), 0, path, error) ||
                !path_check_writable(path, error)) {
                return false;
            }
        }
        if (!check_encoder(pattern, error)) {
            return false;
        }
    }
    return true;
}

dio_capture_options outputs_capture_options(const settings *chosen) {
    return (dio_capture_options){
        .light = wants_light(chosen),
        .depth = chosen->depth.given,
        .normals = chosen->normals.given,
        .ids = chosen->ids.given,
        .motion = chosen->motion.given,
        .no_color = !chosen->output.given && !chosen->show.given,
        .samples = (uint32_t)chosen->samples.number,
        .no_denoise = chosen->no_denoise.given,
    };
}

bool outputs_start(outputs *files, const settings *chosen, size_t input, dio_error *error) {
    *files = (outputs){chosen, input_at(chosen, input)};
    if (!dio_is_video_path(chosen->output.text)) {
        return true;
    }
    dio_video_options options = {(uint32_t)chosen->size.numbers[0],
                                 (uint32_t)chosen->size.numbers[1], chosen->fps.number};
    char path[PATH_MAX];
    if (expand(chosen, chosen->output.text, files->input, 0, path, error)) {
        files->video = dio_video_start(path, &options, error);
    }
    return files->video != NULL;
}

static bool print_png(const dio_image *image, dio_error *error) {
    size_t size = 0;
    void *bytes = dio_image_encode(image, ".png", &size, error);
    bool printed = bytes && ((fwrite(bytes, 1, size, stdout) == size && fflush(stdout) == 0) ||
                             FAIL(error, "standard output: %s", strerror(errno)));
    dio_free(bytes);
    return printed;
}

static bool write_image(outputs *files, const char *pattern, const dio_image *image, long number,
                        dio_error *error) {
    if (dio_is_video_path(pattern)) {
        return dio_video_add(files->video, image, error);
    }
    if (is_standard_output(pattern)) {
        return print_png(image, error);
    }
    char path[PATH_MAX];
    return expand(files->chosen, pattern, files->input, number, path, error) &&
           dio_image_save(image, path, error);
}

bool outputs_write(outputs *files, const dio_frame *frame, long number, dio_error *error) {
    for (size_t kind = 0; kind < COUNT_OF(kinds); kind++) {
        const char *pattern = pattern_of(files->chosen, kind);
        const dio_image *image = (const dio_image *)((const char *)frame + kinds[kind].image);
        if (image == &frame->color && wants_light(files->chosen)) {
            image = &frame->light;
        }
        if (pattern && !write_image(files, pattern, image, number, error)) {
            return false;
        }
    }
    return !files->chosen->show.given || dio_image_print(&frame->color, DIO_TERMINAL_AUTO, error);
}

bool outputs_write_page(const outputs *files, dio_target *target, dio_error *error) {
    const settings *chosen = files->chosen;
    dio_page_options options = {path_file_name(files->input),
                                .paused = strcmp(chosen->animation.text, "none") == 0};
    char path[PATH_MAX];
    return expand(chosen, chosen->output.text, files->input, 0, path, error) &&
           dio_save_page(target, path, &options, error);
}

bool outputs_finish(outputs *files, bool complete, dio_error *error) {
    if (complete && files->video) {
        return dio_video_finish(files->video, error);
    }
    dio_video_cancel(files->video);
    return complete;
}
