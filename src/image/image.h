// Image files as the rest of the library sees them. The public calls are in diorama/image.h.
#pragma once

#include "diorama/image.h"

// Reads only a file's header, and gives its size and type with no pixels. Sizes past
// LIMIT_TEXTURE_SIDE, and sizes that so few bytes cannot hold, are refused.
bool image_probe(const void *bytes, size_t size, dio_image *header, dio_error *error);

// Decodes into the caller's memory, whose rows are `stride` bytes apart, as four channels of the
// type that image_probe gave. The memory is also read, so it should not be write-combined, and rows
// with no gap between them are quickest. Any thread may call this.
bool image_decode_into(const void *bytes, size_t size, void *pixels, size_t stride,
                       dio_error *error);

// Gives the image uninitialised pixels for its size and type, which dio_image_free frees.
bool image_allocate(dio_image *image, dio_error *error);

size_t image_byte_count(const dio_image *image);
