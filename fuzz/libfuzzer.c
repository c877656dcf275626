// libFuzzer's entry points. One program serves every target, which $DIORAMA_FUZZ_TARGET names.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/os/file.h"
#include "mutator.h"
#include "targets.h"

static const fuzz_target *target;
static const void *dictionary;

// NOLINTBEGIN(*-identifier-naming, *-non-const-parameter, *-reserved-identifier, cert-dcl*)
// glslang leaks after some mistakes. Nothing of ours in that target is C++.
__attribute__((visibility("default"))) const char *__lsan_default_suppressions(void);
const char *__lsan_default_suppressions(void) {
    return target && strcmp(target->name, "shader") == 0 ? "leak:operator new\n" : "";
}

int LLVMFuzzerInitialize(int *count, char ***words);
int LLVMFuzzerInitialize(int *count, char ***words) {
    target = fuzz_target_named(getenv("DIORAMA_FUZZ_TARGET"));
    if (!target) {
        fputs("DIORAMA_FUZZ_TARGET must name a target in fuzz/targets.c\n", stderr);
        exit(2);
    }
    for (int i = 1; i < *count && !dictionary; i++) {
        const char *word = (*words)[i];
        dictionary = strncmp(word, "-dict=", 6) == 0 ? file_read(word + 6, NULL) : NULL;
    }
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);
int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    target->run(bytes, size);
    return 0;
}

size_t LLVMFuzzerMutate(uint8_t *bytes, size_t size, size_t capacity);
size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t capacity, unsigned seed);
size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t capacity, unsigned seed) {
    return size < 8 || size > capacity || seed / 16 % 3 == 0
               ? LLVMFuzzerMutate(bytes, size, capacity)
               : change_one_value(bytes, size, capacity, dictionary, seed);
}
// NOLINTEND(*-identifier-naming, *-non-const-parameter, *-reserved-identifier, cert-dcl*)
