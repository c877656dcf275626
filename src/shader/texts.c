#include "shader/texts.h"

#include <string.h>
#include <xxhash.h>

#include "base/array.h"

static const struct {
    const char *path;
    const char *text;
} TEXTS[] = {
#include "shader_texts.h"
};

const char *shader_text(const char *path) {
    for (size_t i = 0; i < COUNT_OF(TEXTS); i++) {
        if (strcmp(TEXTS[i].path, path) == 0) {
            return TEXTS[i].text;
        }
    }
    return NULL;
}

uint64_t shader_texts_hash(void) {
    uint64_t hash = 0;
    for (size_t i = 0; i < COUNT_OF(TEXTS); i++) {
        hash = XXH3_64bits_withSeed(TEXTS[i].text, strlen(TEXTS[i].text), hash);
    }
    return hash;
}
