// A small studio model of Half-Life's, made on the spot.
#pragma once

#include "import/wads.h"

// Where its parts start.
enum {
    BONES = 244,
    TEXTURES = BONES + 2 * 112,
    SKINS = TEXTURES + 2 * 80,
    BODY_PART = SKINS + 4,
    MODELS = BODY_PART + 76,
    MESH = MODELS + 2 * 112,
    VERTEX_BONES = MESH + 20,
    VERTICES = VERTEX_BONES + 4,
    RUNS = VERTICES + 48,
    SEQUENCE = RUNS + 70,
    TRACKS = SEQUENCE + 176,
    TEXELS = TRACKS + 24 + 10,
    END = TEXELS + 4 + 768,
};

#define PUT_AT(file, offset, type, ...) ((file)->size = (offset), PUT(file, type, __VA_ARGS__))

void put_name_at(written_bytes *file, size_t offset, const char *name);

// A root, and an arm 32 units up that is turned a quarter to the left. The arm carries a square
// that faces its +X, once as a strip and once as a fan, and slides up in the only sequence.
void write_studio_model(written_bytes *file, uint32_t second_texture_flags);
