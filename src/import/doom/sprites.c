// A sprite lump is named by four letters, a frame's letter and a view's digit: 0 for all
// directions, or 1 to 8 counter-clockwise from the front. A second frame and view shows the same
// picture mirrored.
#include "import/doom/sprites.h"

#include "base/error.h"
#include "base/vector.h"

enum {
    VIEWS = 8,
    MOST_FRAMES = 8,
};

#define SPRITE_LETTERS UINT64_C(0xFFFFFFFF)

typedef struct sprite_frame {
    const wad_lump *lump;
    bool mirrored;
} sprite_frame;

typedef struct sprite_quads {
    float positions[4 * VIEWS][3];
    float uvs[4 * VIEWS][2];
    uint32_t indices[6 * VIEWS];
    dio_part parts[VIEWS];
} sprite_quads;

static wad_name view_name(wad_name sprite, uint8_t frame, uint32_t view) {
    return (sprite & SPRITE_LETTERS) | (wad_name)frame << 32 | (wad_name)('1' + view) << 40;
}

static bool list_views(sprite_cache *cache, wad_name sprite, uint16_t frame_and_view,
                       uint32_t entry) {
    uint32_t digit = frame_and_view >> 8;
    for (uint32_t view = 0; view < VIEWS; view++) {
        if ((digit == '0' || digit == '1' + view) &&
            !id_map_put(&cache->lump_by_view, view_name(sprite, frame_and_view & 0xFF, view),
                        entry)) {
            return false;
        }
    }
    return true;
}

bool sprite_cache_open(sprite_cache *cache, dio_error *error) {
    for (uint32_t i = 0; i < cache->archive->lumps.count; i++) {
        const wad_lump *lump = &cache->archive->lumps.at[i];
        if (lump->section == WAD_SPRITES &&
            !(list_views(cache, lump->name, (uint16_t)(lump->name >> 32), 2 * i) &&
              list_views(cache, lump->name, (uint16_t)(lump->name >> 48), 2 * i + 1))) {
            return FAIL_MEMORY(error);
        }
    }
    return true;
}

void sprite_cache_free(sprite_cache *cache) {
    id_map_free(&cache->lump_by_view);
    id_map_free(&cache->sprite_by_look);
    ARRAY_FREE(cache->sprites);
}

// Gives the number of frames, or zero if a picture is missing.
static uint32_t find_frames(importer *job, const sprite_cache *cache, const dio_doom_thing *thing,
                            sprite_frame frames[VIEWS][MOST_FRAMES], bool *has_views) {
    uint32_t count = 0;
    for (wad_name letters = wad_name_of(thing->frames); letters; letters >>= 8, count++) {
        for (uint32_t view = 0; view < VIEWS; view++) {
            wad_name name = view_name(wad_name_of(thing->sprite), letters & 0xFF, view);
            uint32_t entry = id_map_get(&cache->lump_by_view, name);
            if (entry == ID_MAP_ABSENT) {
                importer_warn(job, "sprite %s is missing, so its things are left out",
                              wad_text_of(name).text);
                return 0;
            }
            frames[view][count] = (sprite_frame){&cache->archive->lumps.at[entry / 2], entry % 2};
            *has_views |= frames[view][count].lump != frames[0][count].lump;
        }
    }
    return count;
}

// The least picture that holds all the frames with their origins in one place.
static doom_picture common_outline(const sprite_frame *frames, uint32_t count) {
    doom_picture all = picture_outline(frames[0].lump);
    for (uint32_t i = 1; i < count; i++) {
        doom_picture one = picture_outline(frames[i].lump);
        int right = MAX((int)all.width - all.left, (int)one.width - one.left);
        int below = MAX((int)all.height - all.top, (int)one.height - one.top);
        all.left = MAX(all.left, one.left);
        all.top = MAX(all.top, one.top);
        all.width = (uint32_t)(all.left + right);
        all.height = (uint32_t)(all.top + below);
    }
    return all;
}

static dio_texture add_frame(importer *job, sprite_frame frame, doom_picture canvas) {
    doom_picture own = picture_outline(frame.lump);
    if (!picture_make_blank(job, &canvas)) {
        error_prefix(job->error, "lump %s", wad_text_of(frame.lump->name).text);
        return (dio_texture){0};
    }
    if (!picture_draw_patch(job, &canvas, frame.lump, canvas.left - own.left, canvas.top - own.top,
                            frame.mirrored)) {
        free(canvas.rgba);
        return (dio_texture){0};
    }
    return picture_finish(job, &canvas);
}

static dio_material add_view(importer *job, const sprite_cache *cache, const dio_doom_thing *thing,
                             const sprite_frame *frames, uint32_t count) {
    dio_texture_frame textures[MOST_FRAMES] = {0};
    doom_picture canvas = common_outline(frames, count);
    for (uint32_t i = 0; i < count; i++) {
        textures[i].base_color = add_frame(job, frames[i], canvas);
        textures[i].duration = (float)MAX(thing->tics, 1) / TICS_PER_SECOND;
        if (!textures[i].base_color.id) {
            return (dio_material){0};
        }
    }
    dio_material_data material = lighting_material(cache->lighting, false);
    material.blend = thing->spectre ? DIO_BLEND_SMEAR : DIO_BLEND_MASK;
    material.base_color_map.texture = textures[0].base_color;
    material.base_color_map.wrap_u = material.base_color_map.wrap_v = DIO_WRAP_CLAMP;
    if (count > 1) {
        material.frame_count = count;
        material.frames = textures;
    }
    return game_add_material(job, &material);
}

static void put_quad(sprite_quads *quads, uint32_t view, doom_picture outline) {
    static const uint32_t corners[6] = {0, 2, 1, 1, 2, 3};
    for (uint32_t i = 0; i < 4; i++) {
        float *uv = quads->uvs[4 * view + i];
        float *position = quads->positions[4 * view + i];
        uv[0] = i % 2 ? 1 : 0;
        uv[1] = i / 2 ? 1 : 0;
        position[0] = (uv[0] * (float)outline.width - (float)outline.left) * (float)DIO_DOOM_UNIT;
        position[1] = ((float)outline.top - uv[1] * (float)outline.height) * (float)DIO_DOOM_UNIT;
    }
    for (uint32_t i = 0; i < 6; i++) {
        quads->indices[6 * view + i] = 4 * view + corners[i];
    }
}

static bool make_sprite(importer *job, const sprite_cache *cache, const dio_doom_thing *thing,
                        doom_sprite *sprite) {
    *sprite = (doom_sprite){.bottom = INFINITY, .top = -INFINITY};
    sprite_frame frames[VIEWS][MOST_FRAMES];
    uint32_t count = find_frames(job, cache, thing, frames, &sprite->has_views);
    if (count == 0) {
        return true;
    }
    uint32_t views = sprite->has_views ? VIEWS : 1;
    sprite_quads quads = {0};
    for (uint32_t view = 0; view < views; view++) {
        dio_material material = add_view(job, cache, thing, frames[view], count);
        if (!material.id) {
            return false;
        }
        doom_picture outline = common_outline(frames[view], count);
        put_quad(&quads, view, outline);
        quads.parts[view] = (dio_part){.first = 6 * view, .count = 6, .material = material};
        sprite->top = MAX(sprite->top, (float)outline.top);
        sprite->bottom = MIN(sprite->bottom, (float)outline.top - (float)outline.height);
    }
    dio_mesh_data mesh = {.vertex_count = 4 * views,
                          .positions = quads.positions[0],
                          .uvs = quads.uvs[0],
                          .index_count = 6 * views,
                          .indices = quads.indices,
                          .part_count = views,
                          .parts = quads.parts};
    sprite->mesh.id = importer_add_resource(job, OP_SET_MESH, &mesh);
    return sprite->mesh.id != 0;
}

// A hash of what tells one billboard from another. It is never zero.
static uint64_t look_of(const dio_doom_thing *thing) {
    uint64_t rest = (wad_name_of(thing->sprite) & SPRITE_LETTERS) | (uint64_t)thing->tics << 32 |
                    (uint64_t)thing->spectre << 40;
    return (wad_name_of(thing->frames) * UINT64_C(0x9E3779B97F4A7C15) ^ rest) | UINT64_C(1) << 63;
}

bool sprite_find(importer *job, sprite_cache *cache, const dio_doom_thing *thing,
                 doom_sprite *sprite) {
    uint32_t slot = id_map_get(&cache->sprite_by_look, look_of(thing));
    if (slot != ID_MAP_ABSENT) {
        *sprite = cache->sprites.at[slot];
        return true;
    }
    slot = (uint32_t)cache->sprites.count;
    return make_sprite(job, cache, thing, sprite) &&
           ((ARRAY_PUSH(cache->sprites, *sprite) &&
             id_map_put(&cache->sprite_by_look, look_of(thing), slot)) ||
            FAIL_MEMORY(job->error));
}
