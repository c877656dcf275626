#include "scene/texels.h"

#include <string.h>

#include "base/blob.h"
#include "base/error.h"
#include "base/limits.h"
#include "base/srgb.h"
#include "base/vector.h"
#include "image/image.h"

enum {
    TEXELS_OFFSET = 64 // In a blob, after the record.
};
_Static_assert(sizeof(dio_texture_data) <= TEXELS_OFFSET, "the record comes first");

bool texels_header(const dio_texture_data *texture, dio_image *header, dio_error *error) {
    if (texture->format == DIO_TEXTURE_FORMAT_FILE) {
        return image_probe(texture->bytes, texture->byte_count, header, error);
    }
    bool floats = texture->format == DIO_TEXTURE_FORMAT_RGBA32F;
    *header = (dio_image){texture->width, texture->height, 4,
                          floats ? DIO_SAMPLE_F32 : DIO_SAMPLE_U8, (void *)texture->bytes};
    return true;
}

dio_texture_data *texels_unpack(const dio_texture_data *texture, dio_error *error) {
    dio_image header;
    if (!texels_header(texture, &header, error)) {
        return NULL;
    }
    size_t size = image_byte_count(&header);
    size_t name_size = strlen(texture->name) + 1;
    dio_texture_data *unpacked =
        size <= LIMIT_FILE_BYTES ? blob_new(TEXELS_OFFSET + size + name_size) : NULL;
    if (!unpacked) {
        (void)FAIL_MEMORY(error);
        return NULL;
    }
    uint8_t *bytes = (uint8_t *)unpacked + TEXELS_OFFSET;
    bool floats = header.type == DIO_SAMPLE_F32;
    *unpacked = (dio_texture_data){
        .format = floats ? DIO_TEXTURE_FORMAT_RGBA32F : DIO_TEXTURE_FORMAT_RGBA8,
        .width = header.width,
        .height = header.height,
        .byte_count = (uint32_t)size,
        .bytes = bytes,
        .name = memcpy(bytes + size, texture->name, name_size),
    };
    if (texture->format == DIO_TEXTURE_FORMAT_CANVAS) {
        memset(bytes, 0, size);
    } else if (texture->format != DIO_TEXTURE_FORMAT_FILE) {
        memcpy(bytes, texture->bytes, size);
    } else if (!image_decode_into(texture->bytes, texture->byte_count, bytes, size / header.height,
                                  error)) {
        blob_release(unpacked);
        return NULL;
    }
    return unpacked;
}

void texels_update(dio_texture_data *unpacked, const dio_texture_update *update) {
    size_t texel_bytes = unpacked->format == DIO_TEXTURE_FORMAT_RGBA32F ? 16 : 4;
    size_t row_bytes = texel_bytes * update_width(update, unpacked->width);
    for (size_t row = 0; row < update->height; row++) {
        size_t first = (update->y + row) * unpacked->width + update->x;
        memcpy((uint8_t *)unpacked->bytes + first * texel_bytes, update->bytes + row * row_bytes,
               row_bytes);
    }
}

void texels_read_bytes(const dio_texture_data *texture, size_t first, size_t count, bool is_color,
                       uint32_t *bytes) {
    if (texture->format == DIO_TEXTURE_FORMAT_RGBA8) {
        memcpy(bytes, texture->bytes + 4 * first, 4 * count);
        return;
    }
    const float *floats = (const float *)texture->bytes + 4 * first;
    for (size_t i = 0; i < 4 * count; i++) {
        float value = floats[i] > 0 ? MIN(floats[i], 1) : 0;
        ((uint8_t *)bytes)[i] =
            (uint8_t)lrintf(255 * (is_color && i % 4 != 3 ? linear_to_srgb(value) : value));
    }
}
