#include "import/studio_files.h"

#include <math.h>
#include <string.h>

void put_name_at(written_bytes *file, size_t offset, const char *name) {
    memcpy(file->at + offset, name, strlen(name) + 1);
}

void write_studio_model(written_bytes *file, uint32_t second_texture_flags) {
    memset(file, 0, sizeof *file);
    put_name_at(file, 0, "IDST\x0A");
    PUT_AT(file, 140, uint32_t, 2, BONES);
    PUT_AT(file, 164, uint32_t, 1, SEQUENCE, 0, 0, 2, TEXTURES, 0, 1, 2, SKINS, 1, BODY_PART);
    put_name_at(file, BONES, "root");
    PUT_AT(file, BONES + 32, int32_t, -1);
    put_name_at(file, BONES + 112, "arm");
    PUT_AT(file, BONES + 112 + 64, float, 0, 0, 32, 0, 0, (float)M_PI_2, 1, 1, 0.5f, 1, 1, 1);
    PUT_AT(file, TEXTURES + 64, uint32_t, 0, 2, 2, TEXELS);
    PUT_AT(file, TEXTURES + 80 + 64, uint32_t, second_texture_flags, 2, 2, TEXELS);
    PUT_AT(file, SKINS, uint16_t, 0, 1);
    put_name_at(file, BODY_PART, "hat");
    PUT_AT(file, BODY_PART + 64, uint32_t, 2, 1, MODELS);
    PUT_AT(file, MODELS + 72, uint32_t, 1, MESH, 4, VERTEX_BONES, VERTICES, 4, VERTEX_BONES,
           VERTICES);
    PUT_AT(file, MESH, uint32_t, 4, RUNS, 0);
    PUT_AT(file, VERTEX_BONES, uint8_t, 1, 1, 1, 1);
    PUT_AT(file, VERTICES, float, 32, 0, 0, 32, 0, 32, 32, 32, 0, 32, 32, 32);
    PUT_AT(file, RUNS, int16_t, 4, 0, 0, 0, 2, 1, 0, 0, 0, 2, 0, 2, 2, 3, 0, 2, 0);
    PUT(file, int16_t, -4, 0, 0, 0, 2, 1, 0, 0, 0, 3, 0, 2, 0, 2, 0, 2, 2, 0);
    put_name_at(file, SEQUENCE, "rise");
    PUT_AT(file, SEQUENCE + 32, float, 10);
    PUT_AT(file, SEQUENCE + 56, uint32_t, 4);
    PUT_AT(file, SEQUENCE + 120, uint32_t, 1, TRACKS);
    PUT_AT(file, TRACKS + 12, uint16_t, 0, 0, 12, 0, 0, 0, 2 | 3 << 8, 0, 64, 1 | 1 << 8, 128);
    PUT_AT(file, TEXELS, uint8_t, 0, 1, 255, 1, 10, 20, 30, 40, 50, 60);
}
