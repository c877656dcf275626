// The process is sent the text's size and then the text. It answers with a reply and then SPIR-V.
#include "shader/hlsl/apart.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

#include "base/blob.h"
#include "base/error.h"
#include "base/os/clock.h"
#include "base/os/companion.h"
#include "base/os/descriptor.h"
#include "base/os/process.h"
#include "shader/shaderc.h"

enum {
    MOST_SECONDS = 120,
    LEAST_MEMORY = 1 << 30,
    MEMORY_PER_CHARACTER = 4096, // The compiler's stack is part of it.
};

typedef struct reply {
    dio_error error;
    uint32_t size; // Zero after an error.
} reply;

static void explain_silence(process *child, const char *name, double deadline, dio_error *error) {
    if (clock_seconds() >= deadline) {
        error_set(error, DIO_PAST_LIMIT, "%s:1: compiling it took longer than %d seconds", name,
                  MOST_SECONDS);
        return;
    }
    dio_error cause = {.message = "it gave no answer"};
    process_finish(child, &cause);
    error_set(error, DIO_BAD_VALUE,
              "%s:1: the compiler crashed; look for an undeclared name or a wrong argument in a "
              "call on a buffer (%s)",
              name, cause.message);
}

static const uint32_t *receive(process *child, const char *name, dio_error *error) {
    double deadline = clock_seconds() + MOST_SECONDS;
    reply answer;
    if (!process_read(child, &answer, sizeof answer, deadline)) {
        explain_silence(child, name, deadline, error);
        return NULL;
    }
    if (answer.size == 0) {
        error_set(error, answer.error.code, "%.*s", (int)sizeof answer.error.message,
                  answer.error.message);
        return NULL;
    }
    uint32_t *words = blob_new(answer.size);
    if ((words || FAIL_MEMORY(error)) && !process_read(child, words, answer.size, deadline)) {
        explain_silence(child, name, deadline, error);
        blob_release(words);
        return NULL;
    }
    return words;
}

const uint32_t *hlsl_compile_apart(const char *text, const char *name, dio_error *error) {
    char program[PATH_MAX];
    if (!companion_find(HOST_PROGRAM, program)) {
        error_set(error, DIO_UNSUPPORTED,
                  "HLSL needs the program " HOST_PROGRAM
                  ", which is not in the folder diorama beside the library");
        return NULL;
    }
    process child;
    if (!process_start(&child, (const char *const[]){program, HLSL_ARGUMENT, name, NULL}, error)) {
        return NULL;
    }
    size_t size = strlen(text);
    // If it has gone, reading finds out why.
    (void)(process_write(&child, &size, sizeof size) && process_write(&child, text, size));
    const uint32_t *words = receive(&child, name, error);
    process_kill(&child);
    return words;
}

// glslang fills an array of whatever length the text names.
static void limit_resources(size_t size) {
    alarm(MOST_SECONDS + 1); // This ends a process that has lost its parent.
    setrlimit(RLIMIT_CORE, &(struct rlimit){0});
    if (!IS_SANITIZED) { // A sanitizer maps terabytes.
        rlim_t bytes = LEAST_MEMORY + (rlim_t)MEMORY_PER_CHARACTER * size;
        setrlimit(RLIMIT_DATA, &(struct rlimit){bytes, bytes});
    }
}

void hlsl_serve(const char *name) {
    int output = dup(STDOUT_FILENO);
    dup2(STDERR_FILENO, STDOUT_FILENO); // glslang prints at times.

    size_t size = 0;
    descriptor_read(STDIN_FILENO, &size, sizeof size, NULL);
    limit_resources(size);
    char *text = calloc(size + 1, 1);
    reply answer = {0};
    const uint32_t *words = NULL;
    if (text || FAIL_MEMORY(&answer.error)) {
        descriptor_read(STDIN_FILENO, text, size, NULL);
        shader_compiler *compiler = shader_compiler_new(&answer.error);
        words = compiler ? shaderc_compile(compiler, text, name, true, &answer.error) : NULL;
    }
    answer.size = (uint32_t)blob_size(words);
    descriptor_write(output, false, &answer, sizeof answer, -1);
    descriptor_write(output, false, words, answer.size, -1);
    _exit(EXIT_SUCCESS);
}
