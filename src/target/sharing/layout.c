#include "target/sharing/layout.h"

#include <inttypes.h>

#include "base/error.h"
#include "base/limits.h"
#include "base/vector.h"
#include "render/sharing/convert.h"

// Far past any device's memory, and far from overflow.
static const uint64_t LARGEST_OFFSET = UINT64_C(1) << 40;
static const uint64_t LARGEST_STRIDE = 1 << 24;

static bool check_picture(const dio_shared_layout *layout, dio_error *error) {
    if ((unsigned)layout->format > DIO_SHARED_NV12) {
        return FAIL(error, DIO_BAD_VALUE, "format is %u, which is no dio_shared_format",
                    (unsigned)layout->format);
    }
    if ((unsigned)layout->yuv > DIO_YUV_BT601_FULL) {
        return FAIL(error, DIO_BAD_VALUE, "yuv is %u, which is no dio_yuv", (unsigned)layout->yuv);
    }
    bool too_large = MAX(layout->width, layout->height) > LIMIT_TEXTURE_SIDE;
    return (!too_large && layout->width > 0 && layout->height > 0) ||
           FAIL(error, too_large ? DIO_PAST_LIMIT : DIO_BAD_VALUE,
                "the shared picture is %ux%u, and each side must be from 1 to %d", layout->width,
                layout->height, LIMIT_TEXTURE_SIDE);
}

static bool check_bytes(const char *field, uint64_t value, uint64_t least, uint64_t most,
                        dio_error *error) {
    return (value % 4 == 0 && value >= least && value <= most) ||
           FAIL(error, DIO_BAD_VALUE,
                "%s is %" PRIu64 ", and must be a multiple of 4 from %" PRIu64 " to %" PRIu64,
                field, value, least, most);
}

// Gives the byte at which the picture ends, or 0 if the layout is wrong.
static uint64_t settle_rows(dio_shared_layout *layout, dio_error *error) {
    uint32_t row_bytes = shared_row_bytes(layout);
    layout->stride = layout->stride ? layout->stride : row_bytes;
    if (!check_bytes("stride", layout->stride, row_bytes, LARGEST_STRIDE, error) ||
        !check_bytes("offset", layout->offset, 0, LARGEST_OFFSET, error)) {
        return 0;
    }
    uint64_t end = layout->offset + layout->stride * layout->height;
    if (layout->format != DIO_SHARED_NV12) {
        layout->chroma_offset = 0;
        return end;
    }
    layout->chroma_offset = layout->chroma_offset ? layout->chroma_offset : end;
    return check_bytes("chroma_offset", layout->chroma_offset, end, 2 * LARGEST_OFFSET, error)
               ? layout->chroma_offset + layout->stride * shared_chroma_rows(layout)
               : 0;
}

static bool check_image(const dio_shared_layout *layout, dio_error *error) {
    if (layout->stride || layout->chroma_offset) {
        return FAIL(error, DIO_BAD_VALUE,
                    "stride and chroma_offset must be 0 for an image, whose driver chooses them");
    }
    if (layout->format == DIO_SHARED_NV12 && (layout->width | layout->height) % 2) {
        return FAIL(error, DIO_BAD_VALUE,
                    "the image is %ux%u, and one in NV12 must have even sides", layout->width,
                    layout->height);
    }
    return check_bytes("offset", layout->offset, 0, LARGEST_OFFSET, error);
}

bool layout_settle(shared_picture *picture, dio_error *error) {
    dio_shared_layout *layout = &picture->layout;
    if (!check_picture(layout, error) || (picture->is_image && !check_image(layout, error))) {
        return false;
    }
    picture->rows = *layout;
    picture->rows.offset = picture->is_image ? 0 : layout->offset;
    picture->size = settle_rows(&picture->rows, error);
    if (!picture->is_image) {
        *layout = picture->rows;
    }
    return picture->size > 0;
}
