#include "shader/compiler.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

#include "base/blob.h"
#include "base/error.h"
#include "base/os/cache.h"
#include "shader/harden.h"
#include "shader/review.h"
#include "shader/shaderc.h"
#include "shader/texts.h"

static const char *const FRAMES[] = {
    [PROGRAM_IMAGE] = "image",
    [PROGRAM_COMPUTE] = "compute",
    [PROGRAM_PROXY] = "proxy",
    [PROGRAM_SDF] = "march",
};

static uint64_t key_of(const shader_source *source) {
    char settings[64];
    snprintf(settings, sizeof settings, "%d %d " DIORAMA_VERSION, source->kind, source->is_hlsl);
    uint64_t seed = XXH3_64bits_withSeed(settings, strlen(settings), shader_texts_hash());
    return XXH3_64bits_withSeed(source->text, strlen(source->text), seed);
}

// The client's text with its macros expanded, for free(). Its own #version gives way to ours.
static char *expand(shader_compiler *compiler, const shader_source *source, dio_error *error) {
    char *text = NULL;
    if (asprintf(&text, "#version 460\n%s#line 1 \"%.*s\"\n%s\n",
                 source->is_hlsl ? "#include <hlsl>\n" : "", (int)strcspn(source->name, "\"\r\n"),
                 source->name, source->text) < 0) {
        (void)FAIL_MEMORY(error);
        return NULL;
    }
    for (char *version = strstr(text, "\n#version"); version;
         version = strstr(version + 1, "\n#version")) {
        version[1] = version[2] = '/';
    }
    char *expanded = shaderc_preprocess(compiler, text, error);
    free(text);
    return expanded;
}

static const shader_program *set_in_frame(shader_compiler *compiler, const shader_source *source,
                                          char *expanded, dio_error *error) {
    shader_review review;
    char *text = NULL;
    if (!shader_review_text(expanded, source, &review, error)) {
        return NULL;
    }
    if (asprintf(&text,
                 "#version 460\n#define DIO_HAS_SURFACE %d\n"
                 "#include \"shader/runtime/%s.glsl\"\n%s",
                 review.has_surface, FRAMES[source->kind], expanded) < 0) {
        (void)FAIL_MEMORY(error);
        return NULL;
    }
    const uint32_t *words = shaderc_compile(compiler, text, error);
    free(text);
    shader_program *program = words ? shader_harden(words, blob_size(words) / sizeof *words) : NULL;
    if (program) {
        program->kind = source->kind;
        program->reads_time = review.reads_time;
    } else if (words) {
        (void)FAIL_MEMORY(error);
    }
    blob_release(words);
    return program;
}

const shader_program *shader_compile(shader_compiler **compiler, const shader_source *source,
                                     dio_error *error) {
    uint64_t key = key_of(source);
    const shader_program *program = cache_read("shader", key);
    if (program) {
        return program;
    }
    *compiler = *compiler ? *compiler : shader_compiler_new(error);
    char *expanded = *compiler ? expand(*compiler, source, error) : NULL;
    program = expanded ? set_in_frame(*compiler, source, expanded, error) : NULL;
    free(expanded);
    if (program) {
        cache_write("shader", key, program, blob_size(program));
    }
    return program;
}
