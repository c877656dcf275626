#include "import/doom/surfaces.h"

#include "base/error.h"
#include "import/doom/animations.h"

enum {
    SKY_COLUMNS_PER_TURN = 1024,
    SKY_HORIZON_ROW = 100,
    SKY_ROWS_PER_SLOPE = 160,
};

wad_name sky_of_map(const char *map_name) {
    char name[] = "SKY1";
    if (map_name[0] == 'E' && map_name[1] >= '1' && map_name[1] <= '4') {
        name[3] = map_name[1];
    } else if (strncmp(map_name, "MAP", 3) == 0) {
        long number = strtol(map_name + 3, NULL, 10);
        name[3] = (char)('1' + (number >= 12) + (number >= 21));
    }
    return wad_name_of(name);
}

static bool read_picture(importer *job, const picture_book *book, bool is_flat, wad_name name,
                         doom_picture *picture) {
    uint32_t index = picture_index(book, is_flat, name);
    if (index == ID_MAP_ABSENT) { // Maps for later engines put either kind anywhere.
        is_flat = !is_flat;
        index = picture_index(book, is_flat, name);
    }
    if (index == ID_MAP_ABSENT) {
        importer_warn(job, "%s %s is missing, and has a stand-in", is_flat ? "texture" : "flat",
                      wad_text_of(name).text);
        return picture_of_stand_in(job, book, picture);
    }
    bool sound = is_flat ? picture_of_flat(job, &book->archive->lumps.at[index], picture)
                         : picture_of_texture(job, book, &book->textures.at[index], picture);
    if (!sound) {
        free(picture->rgba);
    }
    return sound;
}

static bool load_picture(importer *job, surface_cache *cache, bool is_flat, wad_name name,
                         loaded_picture *loaded) {
    name = name ? name : wad_name_of("-");
    uint32_t slot = id_map_get(&cache->picture_by_name[is_flat], name);
    if (slot != ID_MAP_ABSENT) {
        *loaded = cache->pictures.at[slot];
        return true;
    }
    doom_picture picture = {0};
    if (!read_picture(job, cache->book, is_flat, name, &picture)) {
        return false;
    }
    *loaded = (loaded_picture){picture_finish(job, &picture), picture.width, picture.height};
    slot = (uint32_t)cache->pictures.count;
    return loaded->texture.id && ((ARRAY_PUSH(cache->pictures, *loaded) &&
                                   id_map_put(&cache->picture_by_name[is_flat], name, slot)) ||
                                  FAIL_MEMORY(job->error));
}

// Each picture of a cycle starts from itself, so neighbours with different ones stay out of step.
static bool add_frames(importer *job, surface_cache *cache, bool is_flat, wad_name name,
                       arena *memory, dio_material_data *material) {
    const picture_book *book = cache->book;
    uint32_t index = picture_index(book, is_flat, name);
    picture_cycle cycle = animation_of(book, is_flat, index);
    if (cycle.count == 1) {
        return true;
    }
    dio_texture_frame *frames = IMPORTER_NEW(job, memory, dio_texture_frame, cycle.count);
    for (uint32_t i = 0; frames && i < cycle.count; i++) {
        uint32_t frame = cycle.first + (index - cycle.first + i) % cycle.count;
        name = is_flat ? book->archive->lumps.at[frame].name : book->textures.at[frame].name;
        loaded_picture picture;
        if (!load_picture(job, cache, is_flat, name, &picture)) {
            return false;
        }
        frames[i].base_color = picture.texture;
        frames[i].duration = (float)cycle.tics / TICS_PER_SECOND;
    }
    material->frame_count = cycle.count;
    material->frames = frames;
    return frames != NULL;
}

static bool make_surface(importer *job, surface_cache *cache, wad_name name, uint32_t flags,
                         doom_surface *surface) {
    bool is_flat = flags & SURFACE_FLAT;
    loaded_picture picture;
    if (!load_picture(job, cache, is_flat, name, &picture)) {
        return false;
    }
    *surface = (doom_surface){.width = (float)picture.width, .height = (float)picture.height};
    dio_material_data material = lighting_material(cache->lighting, is_flat);
    material.base_color_map.texture = picture.texture;
    material.light_offset = flags & SURFACE_DARKER ? -LIGHT_STEP : 0;
    material.light_offset += flags & SURFACE_BRIGHTER ? LIGHT_STEP : 0;
    material.scroll[0] = flags & SURFACE_SCROLLING ? TICS_PER_SECOND / surface->width : 0;
    if (flags & SURFACE_MASKED) {
        material.blend = DIO_BLEND_MASK;
        material.base_color_map.wrap_v = DIO_WRAP_CLAMP;
    }
    arena memory = {0};
    if (add_frames(job, cache, is_flat, name, &memory, &material)) {
        surface->material = game_add_material(job, &material);
    }
    arena_free(&memory);
    return surface->material.id;
}

// Doom cannot look up past the picture's top. Here the picture is mirrored there.
static bool make_sky(importer *job, surface_cache *cache) {
    doom_picture picture = {0};
    if (!read_picture(job, cache->book, false, cache->sky_texture, &picture)) {
        return false;
    }
    picture_apply_palette(cache->book, &picture);
    dio_material_data material = material_data_defaults;
    material.sky = DIO_SKY_PANORAMA;
    material.base_color_map = (dio_map){
        .texture = picture_finish(job, &picture),
        .wrap_v = DIO_WRAP_MIRROR,
        .filter = DIO_FILTER_NEAREST_UNMIPPED,
        .offset = {0, SKY_HORIZON_ROW / (float)picture.height},
        .scale = {SKY_COLUMNS_PER_TURN / (float)picture.width,
                  SKY_ROWS_PER_SLOPE / (float)picture.height},
    };
    if (material.base_color_map.texture.id) {
        cache->sky = game_add_material(job, &material);
    }
    return cache->sky.id;
}

bool surface_find(importer *job, surface_cache *cache, const char *name, uint32_t flags,
                  doom_surface *surface) {
    if (flags & SURFACE_FLAT && is_sky(name)) {
        bool made = cache->sky.id || make_sky(job, cache);
        *surface = (doom_surface){cache->sky, FLAT_SIDE, FLAT_SIDE};
        return made;
    }
    wad_name key = wad_name_of(*name ? name : "-");
    uint32_t slot = id_map_get(&cache->surface_by_name[flags], key);
    if (slot != ID_MAP_ABSENT) {
        *surface = cache->surfaces.at[slot];
        return true;
    }
    slot = (uint32_t)cache->surfaces.count;
    return make_surface(job, cache, key, flags, surface) &&
           ((ARRAY_PUSH(cache->surfaces, *surface) &&
             id_map_put(&cache->surface_by_name[flags], key, slot)) ||
            FAIL_MEMORY(job->error));
}

void surface_cache_free(surface_cache *cache) {
    ARRAY_FREE(cache->pictures);
    ARRAY_FREE(cache->surfaces);
    for (size_t i = 0; i < COUNT_OF(cache->picture_by_name); i++) {
        id_map_free(&cache->picture_by_name[i]);
    }
    for (size_t i = 0; i < COUNT_OF(cache->surface_by_name); i++) {
        id_map_free(&cache->surface_by_name[i]);
    }
}
