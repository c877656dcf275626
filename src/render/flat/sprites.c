#include "render/flat/sprites.h"

#include <string.h>

// From this many on, sprites hide enough of each other to be worth drawing from the front.
enum {
    MERGED_CROWD = 256
};

static const uint32_t BLACK = 0xFF000000;

// False if nothing of the rectangle lies in the sheet.
static bool cut_out(const uint16_t rectangle[4], const sheet *source, stamp *drawn) {
    if (!source) {
        drawn->width = MAX(rectangle[2], 1);
        drawn->height = MAX(rectangle[3], 1);
        return true;
    }
    if (!source->texels || rectangle[0] >= source->width || rectangle[1] >= source->height) {
        return false;
    }
    uint32_t width = source->width - rectangle[0];
    uint32_t height = source->height - rectangle[1];
    drawn->width = (uint16_t)(rectangle[2] ? MIN(rectangle[2], width) : width);
    drawn->height = (uint16_t)(rectangle[3] ? MIN(rectangle[3], height) : height);
    drawn->texels = source->texels + (size_t)rectangle[1] * source->width + rectangle[0];
    drawn->stride = (int32_t)source->width;
    return true;
}

// Sets the stamp's gradients, and gives its bounds.
static pixel_area place_sprite(const port *place, const dio_sprite *sprite, stamp *drawn) {
    double cosine = sprite->rotation != 0 ? cosf(sprite->rotation) : 1;
    double sine = sprite->rotation != 0 ? sinf(sprite->rotation) : 0;
    // A step of one texel along u and along v, in pixels.
    double ux = cosine * sprite->scale[0] * place->scale[0];
    double uy = sine * sprite->scale[0] * place->scale[1];
    double vx = -sine * sprite->scale[1] * place->scale[0];
    double vy = cosine * sprite->scale[1] * place->scale[1];
    double determinant = ux * vy - uy * vx;
    if (determinant == 0) {
        return (pixel_area){0};
    }
    const float *origin = sprite->origin;
    double x =
        sprite->position[0] * place->scale[0] + place->offset[0] - origin[0] * ux - origin[1] * vx;
    double y =
        sprite->position[1] * place->scale[1] + place->offset[1] - origin[0] * uy - origin[1] * vy;
    double inverse = 1 / determinant;
    drawn->u = (gradient){vy * inverse, -vx * inverse, ((0.5 - x) * vy - (0.5 - y) * vx) * inverse};
    drawn->v = (gradient){-uy * inverse, ux * inverse, ((0.5 - y) * ux - (0.5 - x) * uy) * inverse};

    double width = 0.5 * drawn->width;
    double height = 0.5 * drawn->height;
    double reach_x = fabs(ux) * width + fabs(vx) * height;
    double reach_y = fabs(uy) * width + fabs(vy) * height;
    x += ux * width + vx * height;
    y += uy * width + vy * height;
    return port_pixels(place, x - reach_x, y - reach_y, x + reach_x, y + reach_y);
}

static void add_sprite(const port *place, const dio_sprite *sprite, uint32_t tint,
                       const sheet *source, size_t crowd) {
    bool bilinear = sprite->sampling == DIO_SAMPLING_BILINEAR;
    bool merges =
        bilinear && source && sprite->blend == DIO_SPRITE_BLEND_OVER && crowd >= MERGED_CROWD;
    stamp drawn = {.tint = tint,
                   .blend = merges ? STAMP_MERGE : (stamp_blend)sprite->blend,
                   .bilinear = bilinear,
                   .mirror_x = sprite->mirror_x,
                   .mirror_y = sprite->mirror_y};
    if (tint != 0 && cut_out(sprite->source, source, &drawn)) {
        pixel_area bounds = place_sprite(place, sprite, &drawn);
        compositor_add(place->stamps, &drawn, bounds);
    }
}

void stamp_sprite(const port *place, const dio_sprite *sprite, const sheet *source, size_t crowd) {
    add_sprite(place, sprite, color_of_floats(sprite->tint), source, crowd);
}

// Copies a sprite's element of an array over its field, if there is such an array.
static inline void take(void *field, size_t size, const void *array, size_t index) {
    if (array) {
        memcpy(field, (const char *)array + index * size, size);
    }
}

void stamp_sprite_arrays(const port *place, const dio_sprite_arrays *arrays, const sheet *source) {
    dio_sprite sprite = arrays->shared;
    uint32_t shared_tint = color_of_floats(sprite.tint);
    for (size_t i = 0; i < arrays->count; i++) {
        take(sprite.position, sizeof sprite.position, arrays->positions, i);
        take(sprite.source, sizeof sprite.source, arrays->sources, i);
        take(sprite.origin, sizeof sprite.origin, arrays->origins, i);
        take(&sprite.rotation, sizeof sprite.rotation, arrays->rotations, i);
        take(sprite.scale, sizeof sprite.scale, arrays->scales, i);
        if (arrays->mirrors) {
            sprite.mirror_x = arrays->mirrors[i] & 1;
            sprite.mirror_y = arrays->mirrors[i] & 2;
        }
        uint32_t tint = arrays->tints ? premultiplied(arrays->tints + 4 * i) : shared_tint;
        add_sprite(place, &sprite, tint, source, arrays->count);
    }
}

// The gradient of a coordinate that runs from 0 to `texels` over `length` pixels from `start`.
static gradient stretch(uint32_t texels, double start, double length, bool is_across) {
    double slope = texels / length;
    return (gradient){is_across ? slope : 0, is_across ? 0 : slope, (0.5 - start) * slope};
}

void stamp_columns(const port *place, const dio_column_table *table, const sheet *source) {
    pixel_area whole = place->whole;
    pixel_area clip = place->clip;
    stamp drawn = {.bilinear = true};
    compositor_fill(place->stamps, clip, BLACK, STAMP_REPLACE);
    if (!cut_out((uint16_t[4]){0}, source, &drawn)) {
        return;
    }
    for (int32_t x = clip.left; x < clip.right; x++) {
        size_t index = (size_t)((x + 0.5 - whole.left) * table->count / (whole.right - whole.left));
        const float *column = table->columns + 3 * index;
        double height = (double)column[1] * (whole.bottom - whole.top);
        float shade = CLAMP(column[2], 0, 1);
        if (height != 0) {
            drawn.u.at_zero = (double)column[0] * source->width;
            drawn.v =
                stretch(source->height, (whole.top + whole.bottom - height) / 2, height, false);
            drawn.tint = color_of_floats((float[4]){shade, shade, shade, 1});
            compositor_add(place->stamps, &drawn, (pixel_area){x, clip.top, x + 1, clip.bottom});
        }
    }
}

void stamp_overlay(const port *place, const sheet *source) {
    pixel_area whole = place->whole;
    uint32_t width = (uint32_t)(whole.right - whole.left);
    uint32_t height = (uint32_t)(whole.bottom - whole.top);
    stamp drawn = {.u = stretch(source->width, whole.left, width, true),
                   .v = stretch(source->height, whole.top, height, false),
                   .tint = WHITE,
                   .bilinear = width != source->width || height != source->height};
    if (cut_out((uint16_t[4]){0}, source, &drawn)) {
        compositor_add(place->stamps, &drawn, place->clip);
    }
}
