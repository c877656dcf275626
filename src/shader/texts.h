// The sources that are built into the library.
#pragma once

#include <stdint.h>

// By its path under src/, such as "shader/include/sdf.glsl". NULL if there is none.
const char *shader_text(const char *path);

// It changes with any of them.
uint64_t shader_texts_hash(void);
