// Pictures of palette indices, as textures.
#pragma once

#include "import/quake/session.h"

typedef struct indexed_picture {
    const uint8_t *indices; // NULL if the picture is missing.
    const uint8_t *palette; // NULL for the game's.
    uint32_t width;
    uint32_t height;
    uint32_t stride;
} indexed_picture;

enum {
    NO_HOLE = -1,
    USUAL_HOLE = 255
};

typedef struct picture_use {
    int hole;            // The index that is transparent, or NO_HOLE.
    bool glows;          // The last 32 colours of the game's palette go in the emissive texture.
    bool index_is_alpha; // Every texel has the palette's last colour.
} picture_use;

// Adds the picture's textures to the batch. A missing one gets the stand-in.
bool quake_add_picture(quake_session *session, const indexed_picture *picture, picture_use use,
                       const char *name, dio_texture_frame *added);

// Gives a material these pictures, to show in turn if there are several. It borrows them.
void quake_show_pictures(dio_material_data *material, const dio_texture_frame *frames,
                         uint32_t count);
