// Sprites: Quake's, and Half-Life's, which add a palette and a kind of paint. Their pictures are
// put on one canvas, and shown in turn on one quad.
#include "base/vector.h"
#include "import/quake/picture.h"
#include "import/quake/shape.h"

enum {
    QUAKE_VERSION = 1,
    HALF_LIFE_VERSION = 2,
    UNUSED_HEADER_BYTES = 12, // A radius and the largest size.
    FIRST_TILTING_KIND = 2,   // Those before it stay upright as they turn.
    FIXED_KIND = 3,
};

typedef enum spr_paint {
    PAINT_OPAQUE,
    PAINT_ADDITIVE,
    PAINT_INDEX_IS_ALPHA,
    PAINT_MASKED,
} spr_paint;

typedef struct spr_look {
    spr_paint paint;
    const uint8_t *palette; // NULL for Quake's.
} spr_look;

// Where a picture or the canvas lies around the sprite's origin, in texels with y up.
typedef struct extent {
    int64_t left, top, right, bottom;
} extent;

typedef struct spr_picture {
    extent place;
    const uint8_t *indices;
    float duration;
} spr_picture;

typedef ARRAY(spr_picture) spr_pictures;

bool spr_recognise(reader file) {
    return has_signature(file, "IDSP");
}

static bool read_frame(quake_session *session, reader *input, uint32_t index,
                       spr_pictures *pictures) {
    frame_group group = frame_group_read(input, 0);
    uint32_t count = group.count;
    for (uint32_t i = 0; i < count && !input->failed; i++) {
        spr_picture picture = {.place.left = read_i32(input)};
        picture.place.top = read_i32(input);
        uint32_t width = read_u32(input);
        uint32_t height = read_u32(input);
        picture.place.right = picture.place.left + width;
        picture.place.bottom = picture.place.top - height;
        picture.indices = read_bytes(input, (size_t)width * height);
        picture.duration = frame_group_next_duration(&group);
        if (!ARRAY_PUSH(*pictures, picture)) {
            return FAIL_MEMORY(session->job->error);
        }
    }
    return (count > 0 && !input->failed) ||
           QUAKE_FAIL(session, "frame %u (%u pictures) does not lie in the file", index, count);
}

static bool add_frames(quake_session *session, const spr_pictures *pictures, extent canvas,
                       spr_look look, dio_texture_frame *frames) {
    picture_use use = {.hole = look.paint == PAINT_MASKED ? USUAL_HOLE : NO_HOLE,
                       .index_is_alpha = look.paint == PAINT_INDEX_IS_ALPHA};
    size_t width = (size_t)(canvas.right - canvas.left);
    size_t height = (size_t)(canvas.top - canvas.bottom);
    uint8_t *indices = QUAKE_NEW(session, uint8_t, (width * height));
    bool added = indices;
    for (size_t i = 0; added && i < pictures->count; i++) {
        extent place = pictures->at[i].place;
        size_t length = (size_t)(place.right - place.left);
        memset(indices, MAX(use.hole, 0), width * height);
        for (size_t y = 0; y < (size_t)(place.top - place.bottom); y++) {
            memcpy(indices + (canvas.top - place.top + y) * width + (place.left - canvas.left),
                   pictures->at[i].indices + y * length, length);
        }
        indexed_picture picture = {indices, look.palette, (uint32_t)width, (uint32_t)height,
                                   (uint32_t)width};
        added = quake_add_picture(session, &picture, use, "sprite", &frames[i]);
        frames[i].duration = pictures->at[i].duration;
    }
    return added;
}

static bool add_shape(quake_session *session, const spr_pictures *pictures, spr_look look,
                      quake_shape *shape) {
    extent canvas = pictures->at[0].place;
    for (size_t i = 1; i < pictures->count; i++) {
        extent place = pictures->at[i].place;
        canvas = (extent){MIN(canvas.left, place.left), MAX(canvas.top, place.top),
                          MAX(canvas.right, place.right), MIN(canvas.bottom, place.bottom)};
    }
    int64_t width = canvas.right - canvas.left;
    int64_t height = canvas.top - canvas.bottom;
    if (MIN(width, height) < 1 || MAX(width, height) > LARGEST_PICTURE_SIDE) {
        return QUAKE_FAIL(session, "its frames cover %lld by %lld texels, and each must be 1 to %d",
                          (long long)width, (long long)height, LARGEST_PICTURE_SIDE);
    }
    dio_texture_frame *frames = QUAKE_NEW(session, dio_texture_frame, pictures->count);
    shape->skins = QUAKE_NEW(session, dio_material, 1);
    if (!frames || !shape->skins || !add_frames(session, pictures, canvas, look, frames)) {
        return false;
    }
    dio_material_data material = game_material(frames[0].base_color);
    quake_show_pictures(&material, frames, (uint32_t)pictures->count);
    material.base_color_map.filter = look.palette ? DIO_FILTER_SMOOTH : DIO_FILTER_NEAREST_UNMIPPED;
    material.base_color_map.wrap_u = material.base_color_map.wrap_v = DIO_WRAP_CLAMP;
    static const dio_blend blends[] = {DIO_BLEND_OPAQUE, DIO_BLEND_ADD, DIO_BLEND_OVER,
                                       DIO_BLEND_MASK};
    material.blend = blends[look.paint];
    material.two_sided = true;
    shape->skins[0] = game_add_material(session->job, &material);
    const float unit = GAME_METRES_PER_UNIT;
    shape->mesh = game_add_quad(session->job,
                                (float[]){unit * (float)canvas.left, unit * (float)canvas.bottom},
                                (float[]){unit * (float)canvas.right, unit * (float)canvas.top});
    return shape->skins[0].id && shape->mesh.id;
}

static bool read_palette(quake_session *session, reader *input, uint32_t paint, spr_look *look) {
    uint32_t count = read_u16(input);
    const uint8_t *colors = read_bytes(input, (size_t)3 * count);
    if (!colors || count > PALETTE_COLORS) {
        return QUAKE_FAIL(
            session, "its palette of %u colours must have at most 256, and lie in the file", count);
    }
    if (paint > PAINT_MASKED) {
        return QUAKE_FAIL(session, "its texture format is %u, and must be 0 to %d", paint,
                          PAINT_MASKED);
    }
    uint8_t *palette = QUAKE_NEW(session, uint8_t, PALETTE_BYTES);
    *look = (spr_look){(spr_paint)paint, palette};
    return palette && memcpy(palette, colors, (size_t)3 * count);
}

bool spr_read(quake_session *session, reader input, quake_shape *shape) {
    read_u32(&input);
    uint32_t version = read_u32(&input);
    uint32_t kind = read_u32(&input);
    uint32_t paint = version == HALF_LIFE_VERSION ? read_u32(&input) : PAINT_MASKED;
    read_bytes(&input, UNUSED_HEADER_BYTES);
    uint32_t frame_count = read_u32(&input);
    read_u64(&input); // A beam's length, and whether its copies move in step.
    if (input.failed) {
        return QUAKE_FAIL(session, "the file ends within its header");
    }
    if (version < QUAKE_VERSION || version > HALF_LIFE_VERSION || frame_count == 0) {
        return QUAKE_FAIL(
            session, "it has version %u and %u frames, and must have version %d or %d and a frame",
            version, frame_count, QUAKE_VERSION, HALF_LIFE_VERSION);
    }
    spr_look look = {PAINT_MASKED, NULL};
    if (version == HALF_LIFE_VERSION && !read_palette(session, &input, paint, &look)) {
        return false;
    }
    dio_facing facing = kind < FIRST_TILTING_KIND ? DIO_FACING_UPRIGHT : DIO_FACING_CAMERA;
    *shape = (quake_shape){.triangle_count = 2,
                           .skin_count = 1,
                           .facing = kind == FIXED_KIND ? DIO_FACING_FIXED : facing};
    spr_pictures pictures = {0};
    bool read = true;
    for (uint32_t i = 0; read && i < frame_count; i++) {
        read = read_frame(session, &input, i, &pictures);
    }
    read = read && add_shape(session, &pictures, look, shape);
    ARRAY_FREE(pictures);
    return read;
}
