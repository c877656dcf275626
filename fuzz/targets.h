// What libFuzzer drives, and the tests replay. A target takes any bytes, and a fault is a crash, a
// leak, a hang or an abort. None opens a device, starts a process or reads another file.
#pragma once

#include <stddef.h>
#include <stdint.h>

typedef struct fuzz_target {
    const char *name;
    void (*run)(const uint8_t *bytes, size_t size);
} fuzz_target;

extern const fuzz_target fuzz_targets[];
extern const size_t fuzz_target_count;

// NULL for an unknown name.
const fuzz_target *fuzz_target_named(const char *name);

// The first byte of the "model" target's input picks its file's extension. This gives the byte for
// a path, or -1 if no reader of ours takes such a file.
int fuzz_model_byte(const char *path);
