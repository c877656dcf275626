// What the scene's textures hold now, in the host's memory: their records, with updates applied and
// layers drawn on top. A texture that is neither changed that way nor shown in 2D costs nothing.
#pragma once

#include "render/context.h"
#include "render/flat/compositor.h"
#include "render/material/textures.h"

typedef struct pictures pictures;

// A texture as stamps read it.
typedef struct sheet {
    const uint32_t *texels; // NULL if the texture is damaged.
    uint32_t width, height;
} sheet;

// Every change to a texture's texels is passed on to `in_materials`.
pictures *pictures_new(const render_context *context, textures *in_materials);
void pictures_free(pictures *state);

// These are false if memory ran out.
bool pictures_sync(pictures *state, const scene *source);

// Says that layers draw into the slot, until the next sync that changes it.
void pictures_mark_canvas(pictures *state, uint32_t slot);

// Applies the updates that the syncs brought.
bool pictures_prepare(pictures *state);

// A canvas that is out of date is given its own texels back, to be drawn on and then finished.
// Otherwise the surface has no pixels.
bool pictures_start_canvas(pictures *state, uint32_t slot, flat_surface *canvas);
bool pictures_finish_canvas(pictures *state, uint32_t slot);

// It is valid until the texture changes.
bool pictures_sheet(pictures *state, uint32_t slot, bool is_premultiplied, sheet *found);

// A blob with the texels, or NULL if they are the record's. `revision` changes whenever they do.
const dio_texture_data *pictures_changed_texels(const pictures *state, uint32_t slot,
                                                uint64_t *revision);
