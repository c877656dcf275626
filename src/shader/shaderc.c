#include "shader/shaderc.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/array.h"
#include "base/blob.h"
#include "base/error.h"
#include "base/os/companion.h"
#include "base/os/library.h"
#include "base/os/thread.h"
#include "shader/hlsl/respell.h"
#include "shader/texts.h"

#ifdef SHADERC_SONAME

#include "shader/shaderc_functions.h"
LIBRARY_DEFINE(shaderc, SHADERC_FUNCTIONS)

enum {
    INCLUDE_DEPTH = 16,
    // glslang goes a few calls deeper for each term of an expression, with no limit of its own.
    LEAST_STACK_BYTES = 8 << 20,
    STACK_BYTES_PER_CHARACTER = 512,
};

struct shader_compiler {
    shaderc_compiler_t handle;
    shaderc_compile_options_t options[2]; // For GLSL and HLSL.
    bool is_clients_text;
    bool is_hlsl;
    // One for each level of inclusion.
    shaderc_include_result included[INCLUDE_DEPTH];
    char names[INCLUDE_DEPTH][128];
};

static shaderc_include_result *include(void *user, const char *wanted, int type, const char *from,
                                       size_t depth) {
    static const char UNKNOWN[] = "there are <sdf>, <noise> and <ramps>. Files are included when "
                                  "the shader is read with dio_load or dio_read_shader";
    (void)type, (void)from;
    shader_compiler *compiler = user;
    shaderc_include_result *result = &compiler->included[depth % INCLUDE_DEPTH];
    char *name = compiler->names[depth % INCLUDE_DEPTH];
    snprintf(name, sizeof compiler->names[0],
             compiler->is_clients_text ? "shader/include/%s.glsl" : "%s", wanted);
    const char *text = shader_text(name);
    char *respelled = NULL;
    if (text && compiler->is_clients_text && compiler->is_hlsl) {
        text = respelled = hlsl_respell(text);
    }
    *result = text ? (shaderc_include_result){name, strlen(name), text, strlen(text), respelled}
                   : (shaderc_include_result){"", 0, UNKNOWN, strlen(UNKNOWN)};
    return result;
}

static void release_include(void *user, shaderc_include_result *result) {
    (void)user;
    free(result->user_data);
}

// CMakeLists.txt says where there is a module, and why.
static bool load_shaderc(dio_error *error) {
#define MODULE_SYMBOL(function) "module_" #function,
    static const char *const symbols[] = {SHADERC_FUNCTIONS(MODULE_SYMBOL) NULL};
    static library module = {symbols, &shaderc};
    const char *purpose = "compiling a shader";
    char path[PATH_MAX];
    return companion_find("shaderc.so", path)
               ? library_load(&module, path, purpose, error)
               : library_load(&shaderc_library, SHADERC_SONAME, purpose, error);
}

static shaderc_compile_options_t make_options(shader_compiler *compiler, bool is_hlsl) {
    shaderc_compile_options_t options = shaderc.shaderc_compile_options_initialize();
    if (!options) {
        return NULL;
    }
    // For a later version, glslang 12 declares HLSL's buffers in a way that is no longer valid.
    shaderc.shaderc_compile_options_set_target_env(options, shaderc_target_env_vulkan,
                                                   is_hlsl ? shaderc_env_version_vulkan_1_1
                                                           : shaderc_env_version_vulkan_1_2);
    shaderc.shaderc_compile_options_set_suppress_warnings(options);
    shaderc.shaderc_compile_options_set_include_callbacks(options, include, release_include,
                                                          compiler);
    if (is_hlsl) {
        shaderc.shaderc_compile_options_set_source_language(options, shaderc_source_language_hlsl);
        shaderc.shaderc_compile_options_set_generate_debug_info(options);
    }
    return options;
}

shader_compiler *shader_compiler_new(dio_error *error) {
    if (!load_shaderc(error)) {
        return NULL;
    }
    shader_compiler *compiler = calloc(1, sizeof *compiler);
    if (compiler) {
        compiler->handle = shaderc.shaderc_compiler_initialize();
        compiler->options[0] = make_options(compiler, false);
        compiler->options[1] = make_options(compiler, true);
    }
    if (!compiler || !compiler->handle || !compiler->options[0] || !compiler->options[1]) {
        shader_compiler_free(compiler);
        (void)FAIL_MEMORY(error);
        return NULL;
    }
    return compiler;
}

void shader_compiler_free(shader_compiler *compiler) {
    if (compiler) {
        shaderc.shaderc_compile_options_release(compiler->options[0]);
        shaderc.shaderc_compile_options_release(compiler->options[1]);
        shaderc.shaderc_compiler_release(compiler->handle);
        free(compiler);
    }
}

// glslang's messages about calls have no line, and give the function's name on their second.
static bool calls_are_sound(const char *what, const char *name, dio_error *error) {
    static const char *const FAULTS[][2] = {
        {"Recursion detected:\n", "it calls itself, perhaps through others, and shaders cannot"},
        {"(body) found:\n", "no definition of it has the parameters that it is called with"},
    };
    for (size_t i = 0; i < COUNT_OF(FAULTS); i++) {
        const char *fault = strstr(what, FAULTS[i][0]);
        const char *end = fault ? strchr(fault + strlen(FAULTS[i][0]), '(') : NULL;
        if (end && fault < what + strcspn(what, "\n")) {
            const char *start = end;
            while (!isspace((unsigned char)start[-1])) {
                start--;
            }
            return FAIL(error, DIO_BAD_VALUE, "%s:1: '%.*s' : %s", name, (int)(end - start), start,
                        FAULTS[i][1]);
        }
    }
    return true;
}

// The first of shaderc's messages, which is "file:line: error: 'token' : what".
static bool succeeded(shaderc_compilation_result_t result, const char *name, dio_error *error) {
    if (!result) {
        return FAIL_MEMORY(error);
    }
    if (shaderc.shaderc_result_get_compilation_status(result) ==
        shaderc_compilation_status_success) {
        return true;
    }
    static const char SEVERITY[] = " error: ";
    static const char NO_TOKEN[] = "'' :";
    const char *message = shaderc.shaderc_result_get_error_message(result);
    const char *place_end = strstr(message, SEVERITY);
    const char *what = place_end ? place_end + strlen(SEVERITY) : message;
    what += strncmp(what, NO_TOKEN, strlen(NO_TOKEN)) == 0 ? strlen(NO_TOKEN) : 0;
    what += strspn(what, " ");
    what = *what ? what : "the compiler ran out of memory; look for a huge array";
    int length = (int)strcspn(what, "\n");
    if (place_end && place_end - message > 1 && isdigit((unsigned char)place_end[-2])) {
        return FAIL(error, DIO_BAD_VALUE, "%.*s %.*s", (int)(place_end - message), message, length,
                    what);
    }
    return calls_are_sound(what, name, error) &&
           FAIL(error, DIO_BAD_VALUE, "%s:1: %.*s", name, length, what);
}

typedef struct translation {
    shader_compiler *compiler;
    const char *text;
    bool is_hlsl;
    __typeof__(shaderc_compile_into_spv) *step;
    shaderc_compilation_result_t result;
} translation;

static void *run_translation(void *argument) {
    translation *job = argument;
    // Only a fragment shader may use Sample, ddx and clip.
    shaderc_shader_kind stage = job->is_hlsl ? shaderc_fragment_shader : shaderc_compute_shader;
    job->compiler->is_hlsl = job->is_hlsl;
    job->result = job->step(job->compiler->handle, job->text, strlen(job->text), stage, "shader",
                            "main", job->compiler->options[job->is_hlsl]);
    return NULL;
}

// NULL if memory ran out.
static shaderc_compilation_result_t translate(translation job) {
    thread_run_on_stack(LEAST_STACK_BYTES + STACK_BYTES_PER_CHARACTER * strlen(job.text),
                        run_translation, &job);
    return job.result;
}

char *shaderc_preprocess(shader_compiler *compiler, const char *text, bool is_hlsl,
                         dio_error *error) {
    compiler->is_clients_text = true;
    shaderc_compilation_result_t result = translate(
        (translation){compiler, text, is_hlsl, shaderc.shaderc_compile_into_preprocessed_text});
    char *expanded = NULL;
    if (succeeded(result, "shader", error)) {
        expanded = strndup(shaderc.shaderc_result_get_bytes(result),
                           shaderc.shaderc_result_get_length(result));
        (void)(expanded || FAIL_MEMORY(error));
    }
    shaderc.shaderc_result_release(result);
    return expanded;
}

const uint32_t *shaderc_compile(shader_compiler *compiler, const char *text, const char *name,
                                bool is_hlsl, dio_error *error) {
    compiler->is_clients_text = false;
    shaderc_compilation_result_t result =
        translate((translation){compiler, text, is_hlsl, shaderc.shaderc_compile_into_spv});
    uint32_t *words = NULL;
    if (succeeded(result, name, error)) {
        words = blob_new(shaderc.shaderc_result_get_length(result));
        if (words || FAIL_MEMORY(error)) {
            memcpy(words, shaderc.shaderc_result_get_bytes(result), blob_size(words));
        }
    }
    shaderc.shaderc_result_release(result);
    return words;
}

#else

static void *refuse(dio_error *error) {
    error_set(error, DIO_UNSUPPORTED, "compiling a shader needs shaderc, which this build lacks");
    return NULL;
}

shader_compiler *shader_compiler_new(dio_error *error) {
    return refuse(error);
}

void shader_compiler_free(shader_compiler *compiler) {
    (void)compiler;
}

char *shaderc_preprocess(shader_compiler *compiler, const char *text, bool is_hlsl,
                         dio_error *error) {
    (void)compiler, (void)text, (void)is_hlsl;
    return refuse(error);
}

const uint32_t *shaderc_compile(shader_compiler *compiler, const char *text, const char *name,
                                bool is_hlsl, dio_error *error) {
    (void)compiler, (void)text, (void)name, (void)is_hlsl;
    return refuse(error);
}

#endif
