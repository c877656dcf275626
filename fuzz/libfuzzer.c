// libFuzzer's entry points. One program serves every target, which $DIORAMA_FUZZ_TARGET names.
#include <stdio.h>
#include <stdlib.h>

#include "targets.h"

// NOLINTBEGIN(*-identifier-naming)
int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);
int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    const fuzz_target *target = fuzz_target_named(getenv("DIORAMA_FUZZ_TARGET"));
    if (!target) {
        fputs("DIORAMA_FUZZ_TARGET must name a target in fuzz/targets.c\n", stderr);
        exit(2);
    }
    target->run(bytes, size);
    return 0;
}
// NOLINTEND(*-identifier-naming)
