#include "import/quake/sky.h"

#include <stdio.h>

#include "image/image.h"
#include "import/game/files.h"

enum {
    BOX_FACES = 6,
    TOP_FACE = 2,
    BOTTOM_FACE = 3
};

// The files' top and bottom are a quarter turn from a sky box's.
static void place_face(const dio_image *picture, int face, uint32_t *texels) {
    size_t side = picture->width;
    for (size_t y = 0; y < side; y++) {
        for (size_t x = 0; x < side; x++) {
            size_t source = y * side + x;
            if (face == TOP_FACE) {
                source = x * side + side - 1 - y;
            } else if (face == BOTTOM_FACE) {
                source = (side - 1 - x) * side + y;
            }
            texels[(face * side + y) * side + x] =
                ((const uint32_t *)picture->pixels)[source] | TEXEL_OPAQUE;
        }
    }
}

// `side` is that of the faces before it, or zero for the first.
static bool read_face(quake_session *session, reader file, uint32_t side, dio_image *picture) {
    dio_error *error = session->job->error;
    if (!image_probe(file.bytes, file.size, picture, error)) {
        return false;
    }
    side = side ? side : picture->width;
    if (picture->type != DIO_SAMPLE_U8 || picture->width != side || picture->height != side ||
        side > LARGEST_PICTURE_SIDE / 2) {
        return QUAKE_FAIL(session, "a sky's pictures must be 8-bit squares of one size, up to %d",
                          LARGEST_PICTURE_SIDE / 2);
    }
    picture->pixels = QUAKE_NEW(session, uint32_t, (side * side));
    return picture->pixels && image_decode_into(file.bytes, file.size, picture->pixels,
                                                side * sizeof(uint32_t), error);
}

// A box that is missing gives a warning and no texture.
static bool add_box(quake_session *session, const char *name, dio_texture *box) {
    static const char *const endings[BOX_FACES] = {"rt", "lf", "up", "dn", "ft", "bk"};
    uint32_t *texels = NULL;
    uint32_t side = 0;
    for (int face = 0; face < BOX_FACES; face++) {
        char path[128];
        snprintf(path, sizeof path, "gfx/env/%.100s%s.tga", name, endings[face]);
        reader file;
        dio_image picture;
        if (!game_find_file(session->job, path, &file)) {
            importer_warn(session->job, "the sky box is left out: %s was not found", path);
            return true;
        }
        if (!read_face(session, file, side, &picture)) {
            return FAIL_AT(session->job->error, "%s", path);
        }
        side = picture.width;
        texels = texels ? texels : QUAKE_NEW(session, uint32_t, BOX_FACES * side * side);
        if (!texels) {
            return false;
        }
        place_face(&picture, face, texels);
    }
    *box = game_add_texture(session->job, side, BOX_FACES * side, texels, name);
    return box->id;
}

// The texture's right half is the back layer. Its left is the front, with holes at index 0.
static bool make_layers(quake_session *session, const bsp_texture *texture,
                        dio_material_data *material) {
    const float REPEATS = 378.0F / 128; // From the zenith to the horizon.
    indexed_picture front = texture->picture;
    front.width /= 2;
    indexed_picture back = front;
    back.indices += front.width;
    dio_texture_frame layers[2];
    if (!quake_add_picture(session, &back, (picture_use){NO_HOLE}, texture->name, &layers[0]) ||
        !quake_add_picture(session, &front, (picture_use){0}, texture->name, &layers[1])) {
        return false;
    }
    material->sky = DIO_SKY_LAYERS;
    material->base_color_map.scale[0] = REPEATS;
    material->base_color_map.scale[1] = -REPEATS;
    material->emissive_map = material->base_color_map;
    material->base_color_map.texture = layers[0].base_color;
    material->emissive_map.texture = layers[1].base_color;
    material->scroll[0] = material->scroll[1] = 8.0F / 128;
    return true;
}

static bool make_clear_day(quake_session *session, dio_material_data *material) {
    static const uint8_t downwards[][4] = {
        {66, 112, 184, 255}, {104, 148, 206, 255}, {186, 206, 226, 255}, {140, 146, 150, 255}};
    dio_map *map = &material->base_color_map;
    material->sky = DIO_SKY_PANORAMA;
    map->filter = DIO_FILTER_SMOOTH_UNMIPPED;
    map->wrap_v = DIO_WRAP_CLAMP;
    map->scale[1] = 0.5F;
    map->offset[1] = 0.625F;
    map->texture = game_add_texture(session->job, 1, COUNT_OF(downwards), downwards, "sky");
    return map->texture.id;
}

dio_material sky_add_material(quake_session *session, sky_box *box, const bsp_texture *texture,
                              bsp_kind kind) {
    if (*box->name && !add_box(session, box->name, &box->texture)) {
        return (dio_material){0};
    }
    box->name = "";
    dio_material_data material = game_material(box->texture);
    bool made = true;
    if (box->texture.id) {
        material.sky = DIO_SKY_BOX;
        material.base_color_map.filter = DIO_FILTER_SMOOTH_UNMIPPED;
    } else if (kind != BSP_30 && texture->picture.indices && texture->picture.width > 1) {
        made = make_layers(session, texture, &material);
    } else {
        made = make_clear_day(session, &material);
    }
    return made ? game_add_material(session->job, &material) : (dio_material){0};
}
