#include "text/font.h"

#include <freetype/freetype.h>
#include <stdlib.h>
#include <string.h>

#include "base/error.h"
#include "base/os/library.h"
#include "base/vector.h"

// clang-format off
#define FREETYPE_FUNCTIONS(X) \
    X(FT_Init_FreeType) X(FT_Done_FreeType) X(FT_New_Memory_Face) X(FT_Set_Char_Size) \
    X(FT_Set_Transform) X(FT_Load_Glyph) X(FT_Render_Glyph) X(FT_Get_Char_Index)
// clang-format on
LIBRARY_DEFINE(freetype, FREETYPE_FUNCTIONS)

// A glyph may be this many ems across, which is more than any script needs.
static const float LARGEST_GLYPH = 16;
static const size_t MOST_GLYPH_TEXELS = (size_t)1 << 24;

struct font {
    FT_Library library; // Its own, since a library is not safe to share between threads.
    FT_Face face;
    const uint8_t *bytes;
    size_t size;
    font_metrics metrics;
    FT_F26Dot6 width, height; // The size that the face is set to.
};

static uint32_t big_endian(const uint8_t *bytes, int size) {
    uint32_t value = 0;
    for (int i = 0; i < size; i++) {
        value = value << 8 | bytes[i];
    }
    return value;
}

// FreeType reads many more formats than HarfBuzz, and forgives a file that is cut short.
static bool check_tables(const uint8_t *bytes, size_t size, dio_error *error) {
    const size_t header_bytes = 12;
    const size_t entry_bytes = 16;
    size_t start = size >= 16 && memcmp(bytes, "ttcf", 4) == 0 ? big_endian(bytes + 12, 4) : 0;
    if (start + header_bytes > size ||
        (big_endian(bytes + start, 4) != 0x10000 && memcmp(bytes + start, "OTTO", 4) != 0 &&
         memcmp(bytes + start, "true", 4) != 0)) {
        return FAIL(error, DIO_BAD_FILE, "it is not a TrueType or OpenType font");
    }
    size_t count = big_endian(bytes + start + 4, 2);
    size_t end = start + header_bytes + count * entry_bytes;
    for (size_t i = 0; i < count && end <= size; i++) {
        const uint8_t *table = bytes + start + header_bytes + i * entry_bytes;
        end = MAX(end, (size_t)big_endian(table + 8, 4) + big_endian(table + 12, 4));
    }
    return end <= size || FAIL(error, DIO_BAD_FILE,
                               "the font is cut short: it has %zu bytes, and needs %zu", size, end);
}

static bool open_face(font *typeface, dio_error *error) {
    if (freetype.FT_Init_FreeType(&typeface->library) != 0) {
        return FAIL_MEMORY(error);
    }
    FT_Error code = freetype.FT_New_Memory_Face(typeface->library, typeface->bytes,
                                                (FT_Long)typeface->size, 0, &typeface->face);
    if (code == FT_Err_Out_Of_Memory) {
        return FAIL_MEMORY(error);
    }
    if (code != 0) {
        return FAIL(error, DIO_BAD_FILE, "the font is damaged (FreeType's error %#x)", code);
    }
    FT_Face face = typeface->face;
    if (!FT_IS_SCALABLE(face) || face->units_per_EM == 0 ||
        freetype.FT_Load_Glyph(face, font_glyph_of(typeface, '0'), FT_LOAD_NO_SCALE) != 0) {
        return FAIL(error, DIO_BAD_FILE, "the font has no outlines that can be read");
    }
    float em = face->units_per_EM;
    typeface->metrics = (font_metrics){(float)face->ascender / em, (float)-face->descender / em,
                                       (float)face->height / em};
    return true;
}

font *font_open(const uint8_t *bytes, size_t size, dio_error *error) {
    if (!check_tables(bytes, size, error) ||
        !library_load(&freetype_library, FREETYPE_SONAME, "reading a font", error)) {
        return NULL;
    }
    font *typeface = malloc(sizeof *typeface);
    if (!typeface) {
        (void)FAIL_MEMORY(error);
        return NULL;
    }
    *typeface = (font){.bytes = bytes, .size = size};
    if (!open_face(typeface, error)) {
        font_close(typeface);
        return NULL;
    }
    return typeface;
}

void font_close(font *typeface) {
    if (typeface && typeface->library) {
        freetype.FT_Done_FreeType(typeface->library);
    }
    free(typeface);
}

bool font_check(const uint8_t *bytes, size_t size, dio_error *error) {
    font *typeface = font_open(bytes, size, error);
    bool sound = typeface != NULL;
    font_close(typeface);
    return sound;
}

font_metrics font_measure(const font *typeface) {
    return typeface->metrics;
}

uint32_t font_glyph_of(const font *typeface, uint32_t character) {
    return freetype.FT_Get_Char_Index(typeface->face, character);
}

static bool set_size(font *typeface, glyph_pose pose) {
    FT_F26Dot6 width = lrintf(64 * pose.width);
    FT_F26Dot6 height = lrintf(64 * pose.height);
    if (width == typeface->width && height == typeface->height) {
        return true;
    }
    bool is_set = freetype.FT_Set_Char_Size(typeface->face, width, height, 72, 72) == 0;
    typeface->width = is_set ? width : -1;
    typeface->height = height;
    return is_set;
}

static bool render(font *typeface, uint32_t glyph, glyph_pose pose) {
    FT_Face face = typeface->face;
    FT_Vector shift = {lrintf(64 * pose.right), lrintf(-64 * pose.down)};
    FT_Int32 flags = FT_LOAD_NO_BITMAP | (pose.hinted ? FT_LOAD_TARGET_LIGHT : FT_LOAD_NO_HINTING);
    freetype.FT_Set_Transform(face, NULL, &shift);
    if (!set_size(typeface, pose) || freetype.FT_Load_Glyph(face, glyph, flags) != 0) {
        return false;
    }
    const FT_Bitmap *bitmap = &face->glyph->bitmap; // Loading has set its size.
    return (float)bitmap->width <= LARGEST_GLYPH * (pose.width + 1) &&
           (float)bitmap->rows <= LARGEST_GLYPH * (pose.height + 1) &&
           (size_t)bitmap->width * bitmap->rows <= MOST_GLYPH_TEXELS &&
           freetype.FT_Render_Glyph(face->glyph, FT_RENDER_MODE_NORMAL) == 0 &&
           bitmap->pixel_mode == FT_PIXEL_MODE_GRAY;
}

bool font_draw_glyph(font *typeface, uint32_t glyph, glyph_pose pose, arena *memory,
                     glyph_picture *picture) {
    *picture = (glyph_picture){0};
    if (!render(typeface, glyph, pose)) {
        return true;
    }
    FT_GlyphSlot drawn = typeface->face->glyph;
    const FT_Bitmap *bitmap = &drawn->bitmap;
    uint32_t *texels = ARENA_NEW(memory, uint32_t, (size_t)bitmap->width * bitmap->rows + 1);
    if (!texels) {
        return false;
    }
    for (size_t y = 0; y < bitmap->rows; y++) {
        const uint8_t *coverage = bitmap->buffer + (ptrdiff_t)y * bitmap->pitch;
        for (size_t x = 0; x < bitmap->width; x++) {
            texels[y * bitmap->width + x] = coverage[x] * 0x01010101U;
        }
    }
    *picture = (glyph_picture){texels, drawn->bitmap_left, -drawn->bitmap_top, bitmap->width,
                               bitmap->rows};
    return true;
}
