#include "shader/compiler.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

#include "base/blob.h"
#include "base/error.h"
#include "base/os/cache.h"
#include "shader/harden.h"
#include "shader/hlsl/apart.h"
#include "shader/hlsl/link.h"
#include "shader/hlsl/lower.h"
#include "shader/loops.h"
#include "shader/review.h"
#include "shader/shaderc.h"
#include "shader/texts.h"
#include "shader/variables.h"

static const char *const FRAMES[] = {
    [PROGRAM_IMAGE] = "image",
    [PROGRAM_COMPUTE] = "compute",
    [PROGRAM_PROXY] = "proxy",
    [PROGRAM_SDF] = "march",
};

static uint64_t key_of(const shader_source *source) {
    char settings[64];
    snprintf(settings, sizeof settings, "%d %d %d " DIORAMA_VERSION, source->kind, source->is_hlsl,
             source->has_hlsl_names);
    uint64_t seed = XXH3_64bits_withSeed(settings, strlen(settings), shader_texts_hash());
    seed = XXH3_64bits_withSeed(source->name, strlen(source->name), seed);
    return XXH3_64bits_withSeed(source->text, strlen(source->text), seed);
}

// As much of the name as a #line can hold.
static int name_length(const shader_source *source) {
    return (int)strcspn(source->name, "\"\r\n");
}

// The client's text with its macros expanded, for free(). Its own #version gives way to ours.
static char *expand(shader_compiler *compiler, const shader_source *source, dio_error *error) {
    char *text = NULL;
    if (asprintf(&text, "%s\n%s\n#line 1 \"%.*s\"\n%s\n", source->is_hlsl ? "" : "#version 460",
                 source->has_hlsl_names ? "#include <hlsl_names>" : "", name_length(source),
                 source->name, source->text) < 0) {
        (void)FAIL_MEMORY(error);
        return NULL;
    }
    for (char *version = strstr(text, "\n#version"); version;
         version = strstr(version + 1, "\n#version")) {
        version[1] = version[2] = '/';
    }
    char *expanded = shaderc_preprocess(compiler, text, source->is_hlsl, error);
    free(text);
    return expanded;
}

typedef struct compile_job {
    shader_compiler *compiler;
    const shader_source *source;
    shader_review review;
    dio_error *error;
} compile_job;

// A blob of SPIR-V, from the definitions that frames go by and then the formatted text.
PRINTF_LIKE(3)
static const uint32_t *compile_text(const compile_job *job, bool is_hlsl, const char *format, ...) {
    char *body = NULL;
    char *text = NULL;
    va_list values;
    va_start(values, format);
    bool has_body = vasprintf(&body, format, values) >= 0;
    va_end(values);
    bool has_text =
        has_body && asprintf(&text,
                             "%s\n#define DIO_KIND %d\n#define DIO_IMAGE_KIND %d\n"
                             "#define DIO_COMPUTE_KIND %d\n#define DIO_PROXY_KIND %d\n"
                             "#define DIO_SDF_KIND %d\n#define DIO_HAS_SURFACE %d\n"
                             "#define DIO_DRAWS_CUBE %d\n#define DIO_OWN_CHANNELS %u\n%s",
                             is_hlsl ? "" : "#version 460", job->source->kind, PROGRAM_IMAGE,
                             PROGRAM_COMPUTE, PROGRAM_PROXY, PROGRAM_SDF, job->review.has_surface,
                             job->review.draws_cube, job->review.own_channels, body) >= 0;
    const uint32_t *words = NULL;
    if (has_text || FAIL_MEMORY(job->error)) {
        const char *name = job->source->name;
        words = is_hlsl ? hlsl_compile_apart(text, name, job->error)
                        : shaderc_compile(job->compiler, text, name, false, job->error);
    }
    free(has_body ? body : NULL);
    free(has_text ? text : NULL);
    return words;
}

static const uint32_t *set_in_frame(const compile_job *job, const char *text) {
    return compile_text(
        job, false, "#include \"shader/runtime/%s.glsl\"\n%s%s", FRAMES[job->source->kind],
        job->source->is_hlsl ? "#include \"shader/runtime/hlsl.glsl\"\n" : job->review.renames,
        text);
}

static bool open_blob(spirv_module *module, const uint32_t *words, dio_error *error) {
    return words &&
           (spirv_open(module, words, blob_size(words) / sizeof *words) || FAIL_MEMORY(error));
}

static const uint32_t *compile_hlsl(const compile_job *job, const char *text) {
    const uint32_t *alone = compile_text(
        job, true, "#include \"shader/runtime/frame.hlsl\"\n%s\n#line 1 \"%.*s\"\nDIO_MAIN\n", text,
        name_length(job->source), job->source->name);
    spirv_module client = {0};
    spirv_module frame = {0};
    spirv_module function = {0};
    lowered_hlsl lowered = {0};
    bool is_lowered = open_blob(&client, alone, job->error) &&
                      hlsl_lower(&client, job->source->name, &lowered, job->error);
    const uint32_t *framed = is_lowered ? set_in_frame(job, lowered.imports) : NULL;
    const uint32_t *linked = NULL;
    if (open_blob(&frame, framed, job->error) && open_blob(&function, lowered.words, job->error)) {
        linked = hlsl_link(&frame, &function);
        (void)(linked || FAIL_MEMORY(job->error));
    }
    spirv_close(&client);
    spirv_close(&frame);
    spirv_close(&function);
    lowered_hlsl_free(&lowered);
    blob_release(alone);
    blob_release(framed);
    return linked;
}

static const shader_program *make_safe(const compile_job *job, const uint32_t *words) {
    spirv_module given = {0};
    spirv_module bounded = {0};
    spirv_module hardened = {0};
    bool can_stop = false;
    if (!open_blob(&given, words, job->error) ||
        !shader_check_variables(&given, job->source->name, job->error)) {
        spirv_close(&given);
        return NULL;
    }
    const uint32_t *ending = shader_bound_loops(&given, &can_stop);
    const uint32_t *within = open_blob(&bounded, ending, NULL) ? shader_harden(&bounded) : NULL;
    const uint32_t *safe =
        open_blob(&hardened, within, NULL) ? shader_zero_variables(&hardened) : NULL;
    shader_program *program = safe ? blob_new(sizeof *program + blob_size(safe)) : NULL;
    if (program || FAIL_MEMORY(job->error)) {
        *program = (shader_program){job->source->kind, job->review.reads_time, can_stop,
                                    .word_count = (uint32_t)(blob_size(safe) / sizeof *safe)};
        snprintf(program->name, sizeof program->name, "%s", job->source->name);
        memcpy(program->words, safe, blob_size(safe));
    }
    spirv_close(&given);
    spirv_close(&bounded);
    spirv_close(&hardened);
    blob_release(ending);
    blob_release(within);
    blob_release(safe);
    return program;
}

static const shader_program *compile(compile_job *job) {
    char *text = expand(job->compiler, job->source, job->error);
    const uint32_t *words = NULL;
    if (text && shader_review_text(text, job->source, &job->review, job->error)) {
        words = job->source->is_hlsl ? compile_hlsl(job, text) : set_in_frame(job, text);
        if (!words) {
            shader_add_signature(job->source, job->error);
        }
    }
    const shader_program *program = words ? make_safe(job, words) : NULL;
    blob_release(words);
    free(text);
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
    program = *compiler ? compile(&(compile_job){*compiler, source, .error = error}) : NULL;
    if (program) {
        cache_write("shader", key, program, blob_size(program));
    }
    return program;
}
