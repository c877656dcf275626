#include "shader/hlsl/respell.h"

#include <ctype.h>
#include <string.h>

#include "base/array.h"

// None grows to more than twice its length.
static const char *const NAMES[][2] = {
    {"vec2", "float2"},
    {"vec3", "float3"},
    {"vec4", "float4"},
    {"uvec3", "uint3"},
    {"mix", "lerp"},
    {"floatBitsToUint", "asuint"},
    {"uintBitsToFloat", "asfloat"},
};

static char *append_word(char *end, const char *word, size_t length) {
    for (size_t i = 0; i < COUNT_OF(NAMES); i++) {
        if (strlen(NAMES[i][0]) == length && strncmp(word, NAMES[i][0], length) == 0) {
            return stpcpy(end, NAMES[i][1]);
        }
    }
    return mempcpy(end, word, length);
}

char *hlsl_respell(const char *glsl) {
    char *text = calloc(2 * strlen(glsl) + 1, 1);
    for (char *end = text; text && *glsl;) {
        size_t length = 1;
        while (isalnum((unsigned char)*glsl) && isalnum((unsigned char)glsl[length])) {
            length++;
        }
        end = append_word(end, glsl, length);
        glsl += length;
    }
    return text;
}
