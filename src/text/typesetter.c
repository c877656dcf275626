#include "text/typesetter.h"

#include <string.h>
#include <xxhash.h>

#include "base/array.h"
#include "base/blob.h"
#include "base/error.h"
#include "base/id_map.h"
#include "base/os/companion.h"
#include "base/os/file.h"
#include "base/vector.h"

static const size_t ALWAYS_KEPT_BYTES = (size_t)16 << 20;
static const size_t MOST_BYTES_A_FRAME = (size_t)1 << 30;

typedef struct kept_face {
    typeface face;
    const void *owner;
    struct kept_face *next;
} kept_face;

typedef union kept_thing {
    const typeface *face;
    text_layout layout;
    glyph_picture picture;
} kept_thing;

typedef struct kept_things {
    arena memory;
    id_map by_hash;
    ARRAY(kept_thing) things;
    kept_face *faces;
    const typeface *defaults[2];
    size_t bytes;
    size_t bytes_before_frame;
    size_t budget; // Zero until a first frame has shown what one needs.
} kept_things;

struct typesetter {
    shaper *shapes;
    kept_things kept;
};

typesetter *typesetter_new(dio_error *error) {
    shaper *shapes = shaper_new(error);
    typesetter *state = shapes ? calloc(1, sizeof *state) : NULL;
    if (state) {
        state->shapes = shapes;
    } else if (shapes) {
        shaper_free(shapes);
        (void)FAIL_MEMORY(error);
    }
    return state;
}

static void forget(kept_things *kept) {
    for (kept_face *each = kept->faces; each; each = each->next) {
        typeface_close(&each->face);
        blob_release(each->owner);
    }
    arena_free(&kept->memory);
    id_map_free(&kept->by_hash);
    ARRAY_FREE(kept->things);
    *kept = (kept_things){0};
}

void typesetter_free(typesetter *state) {
    if (state) {
        forget(&state->kept);
        shaper_free(state->shapes);
        free(state);
    }
}

void typesetter_start_frame(typesetter *state) {
    kept_things *kept = &state->kept;
    if (!kept->budget) {
        kept->budget = ALWAYS_KEPT_BYTES + 2 * kept->bytes;
    } else if (kept->bytes > kept->budget) {
        forget(kept);
    }
    kept->bytes_before_frame = kept->bytes;
}

static const kept_thing *find(const kept_things *kept, uint64_t hash) {
    uint32_t index = id_map_get(&kept->by_hash, hash | 1);
    return index == ID_MAP_ABSENT ? NULL : &kept->things.at[index];
}

static bool keep(kept_things *kept, uint64_t hash, kept_thing thing, size_t bytes,
                 dio_error *error) {
    kept->bytes += bytes + sizeof thing;
    return (ARRAY_PUSH(kept->things, thing) &&
            id_map_put(&kept->by_hash, hash | 1, (uint32_t)kept->things.count - 1)) ||
           FAIL_MEMORY(error);
}

const typeface *typesetter_face(typesetter *state, const void *owner, const uint8_t *bytes,
                                size_t size, dio_error *error) {
    kept_things *kept = &state->kept;
    uint64_t hash = XXH3_64bits((const void *)&owner, sizeof owner);
    const kept_thing *known = find(kept, hash);
    if (known) {
        return known->face;
    }
    kept_face *made = ARENA_NEW(&kept->memory, kept_face, 1);
    if (!(made || FAIL_MEMORY(error)) || !typeface_open(&made->face, bytes, size, error)) {
        return NULL;
    }
    made->owner = blob_retain(owner);
    made->next = kept->faces;
    kept->faces = made;
    return keep(kept, hash, (kept_thing){.face = &made->face}, size, error) ? &made->face : NULL;
}

const typeface *typesetter_default_face(typesetter *state, bool monospace, dio_error *error) {
    const typeface **face = &state->kept.defaults[monospace];
    const char *name = monospace ? "mono.ttf" : "sans.ttf";
    char path[PATH_MAX];
    if (!*face && !companion_find(name, path)) {
        error_set(error, DIO_UNSUPPORTED, "the default font, lib/diorama/%s, is missing", name);
    } else if (!*face) {
        const void *file = file_read(path, error);
        *face = file ? typesetter_face(state, file, file, blob_size(file), error) : NULL;
        blob_release(file);
    }
    return *face;
}

static const void *copy_into(arena *memory, const void *bytes, size_t size) {
    void *copy = arena_alloc(memory, size + 1, 1);
    return copy && size ? memcpy(copy, bytes, size) : copy;
}

bool typesetter_lay_out(typesetter *state, const shaping_request *request, text_layout *layout,
                        dio_error *error) {
    kept_things *kept = &state->kept;
    uint64_t style[3] = {(uintptr_t)request->face, (uintptr_t)request->fallback};
    memcpy(&style[2], &request->wrap_width, sizeof request->wrap_width);
    uint64_t hash = XXH3_64bits_withSeed(request->string, strlen(request->string),
                                         XXH3_64bits(style, sizeof style));
    const kept_thing *known = find(kept, hash);
    if (known) {
        *layout = known->layout;
        return true;
    }
    if (!shaper_lay_out(state->shapes, request, layout)) {
        return FAIL_MEMORY(error);
    }
    size_t glyph_bytes = layout->glyph_count * sizeof *layout->glyphs;
    size_t line_bytes = layout->line_count * sizeof *layout->line_widths;
    layout->glyphs = copy_into(&kept->memory, layout->glyphs, glyph_bytes);
    layout->line_widths = copy_into(&kept->memory, layout->line_widths, line_bytes);
    return ((layout->glyphs && layout->line_widths) || FAIL_MEMORY(error)) &&
           keep(kept, hash, (kept_thing){.layout = *layout}, glyph_bytes + line_bytes, error);
}

bool typesetter_glyph(typesetter *state, const typeface *face, uint32_t glyph, glyph_pose pose,
                      glyph_picture *picture, dio_error *error) {
    kept_things *kept = &state->kept;
    float facts[] = {(float)glyph, pose.width, pose.height, pose.right, pose.down, pose.hinted};
    uint64_t hash = XXH3_64bits_withSeed(facts, sizeof facts, XXH3_64bits((const void *)&face, 8));
    const kept_thing *known = find(kept, hash);
    if (known) {
        *picture = known->picture;
        return true;
    }
    if (kept->bytes - kept->bytes_before_frame > MOST_BYTES_A_FRAME) {
        return FAIL(error, DIO_PAST_LIMIT, "the glyphs of one frame take more than %zu MiB",
                    MOST_BYTES_A_FRAME >> 20);
    }
    return (font_draw_glyph(face->outlines, glyph, pose, &kept->memory, picture) ||
            FAIL_MEMORY(error)) &&
           keep(kept, hash, (kept_thing){.picture = *picture},
                sizeof(uint32_t) * picture->width * picture->height, error);
}
