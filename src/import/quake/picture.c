#include "import/quake/picture.h"

#include "base/blob.h"
#include "base/os/file.h"
#include "import/game/files.h"

enum {
    FIRST_FULLBRIGHT = 224
};

// The palette is mostly ramps of 16, which brighten in its first half and darken in its second.
static void guess_greys(uint8_t palette[PALETTE_BYTES]) {
    for (int index = 0; index < PALETTE_COLORS; index++) {
        bool brightens = index < 128 || index >= FIRST_FULLBRIGHT;
        int step = brightens ? index % 16 : 15 - index % 16;
        memset(palette + (ptrdiff_t)3 * index, 10 + step * (index < 16 ? 15 : 9), 3);
    }
}

static bool take_palette(quake_session *session, const char *name, reader file) {
    const uint8_t *colors = read_bytes(&file, PALETTE_BYTES);
    if (!colors) {
        return QUAKE_FAIL(session, "the palette %s has %zu bytes, and needs %d", name, file.size,
                          PALETTE_BYTES);
    }
    memcpy(session->palette, colors, PALETTE_BYTES);
    return true;
}

static bool load_palette(quake_session *session) {
    static const char usual[] = "gfx/palette.lmp";
    importer *job = session->job;
    reader file;
    if (job->options.palette) {
        const void *blob = file_read(job->options.palette, job->error);
        bool taken =
            blob && take_palette(session, job->options.palette, reader_of(blob, blob_size(blob)));
        blob_release(blob);
        return taken;
    }
    if (game_find_file(job, usual, &file)) {
        return take_palette(session, usual, file);
    }
    importer_warn(
        job, "%s was not found, so it is drawn in greys; name it with --palette (palette)", usual);
    guess_greys(session->palette);
    return true;
}

// Holes take the mean colour, which is what shows where a smaller level mixes them in.
static void color_holes(uint32_t *colors, size_t count) {
    uint64_t sums[3] = {0};
    size_t solid = 0;
    for (size_t i = 0; i < count; i++) {
        solid += colors[i] >= TEXEL_OPAQUE;
        for (int channel = 0; channel < 3; channel++) {
            sums[channel] += colors[i] >> 8 * channel & 0xFF;
        }
    }
    for (size_t i = 0; solid > 0 && i < count; i++) {
        for (int channel = 0; colors[i] < TEXEL_OPAQUE && channel < 3; channel++) {
            colors[i] |= (uint32_t)(sums[channel] / solid) << 8 * channel;
        }
    }
}

// Gives whether any texel glows. `glow` is written only if the use allows for that.
static bool apply_palette(const indexed_picture *picture, const uint8_t *palette, picture_use use,
                          uint32_t *colors, uint32_t *glow) {
    bool any_glow = false;
    for (size_t y = 0, i = 0; y < picture->height; y++) {
        for (size_t x = 0; x < picture->width; x++, i++) {
            int index = picture->indices[y * picture->stride + x];
            const uint8_t *rgb = palette + (ptrdiff_t)3 * (use.index_is_alpha ? 255 : index);
            uint32_t color = rgb[0] | rgb[1] << 8 | rgb[2] << 16;
            bool solid = index != use.hole;
            bool glows = solid && use.glows && index >= FIRST_FULLBRIGHT;
            uint32_t alpha = use.index_is_alpha ? (uint32_t)index << 24 : TEXEL_OPAQUE;
            colors[i] = solid ? alpha | (glows ? 0 : color) : 0;
            if (use.glows) {
                glow[i] = TEXEL_OPAQUE | (glows ? color : 0);
            }
            any_glow |= glows;
        }
    }
    if (use.hole != NO_HOLE) {
        color_holes(colors, (size_t)picture->width * picture->height);
    }
    return any_glow;
}

bool quake_add_picture(quake_session *session, const indexed_picture *picture, picture_use use,
                       const char *name, dio_texture_frame *added) {
    importer *job = session->job;
    *added = texture_frame_defaults;
    if (!picture->indices) {
        session->stand_in = session->stand_in.id ? session->stand_in : game_add_stand_in(job);
        added->base_color = session->stand_in;
        return added->base_color.id;
    }
    if (!picture->palette && !session->has_palette) {
        if (!load_palette(session)) {
            return false;
        }
        session->has_palette = true;
    }
    size_t count = (size_t)picture->width * picture->height;
    use.glows = use.glows && !picture->palette;
    uint32_t *texels = malloc((use.glows ? 2 : 1) * count * sizeof *texels);
    if (!texels) {
        return FAIL_MEMORY(job->error);
    }
    bool glows = apply_palette(picture, picture->palette ? picture->palette : session->palette, use,
                               texels, texels + count);
    added->base_color = game_add_texture(job, picture->width, picture->height, texels, name);
    if (glows && added->base_color.id) {
        added->emissive =
            game_add_texture(job, picture->width, picture->height, texels + count, name);
    }
    free(texels);
    return added->base_color.id && (!glows || added->emissive.id);
}

void quake_show_pictures(dio_material_data *material, const dio_texture_frame *frames,
                         uint32_t count) {
    material->base_color_map.texture = frames[0].base_color;
    material->emissive_map.texture = frames[0].emissive;
    material->frame_count = count > 1 ? count : 0;
    material->frames = count > 1 ? frames : NULL;
    for (uint32_t i = 0; i < count; i++) {
        if (frames[i].emissive.id) {
            material->emissive[0] = material->emissive[1] = material->emissive[2] = 1;
        }
    }
}
