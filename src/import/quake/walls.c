#include "import/quake/walls.h"

#include <stdio.h>

#include "base/text.h"
#include "import/game/files.h"
#include "import/name_list.h"

enum {
    MOST_FRAMES = 10,
    MOST_ARCHIVES = 64
};

// FNV-1a, in any letter case.
static uint64_t name_hash(const char *name) {
    uint64_t hash = 0xCBF29CE484222325;
    for (; *name; name++) {
        hash = (hash ^ (uint64_t)(uint8_t)text_lower(*name)) * 0x100000001B3;
    }
    return hash | 1;
}

static uint32_t find_texture(const walls *set, const char *name) {
    uint32_t index = id_map_get(&set->by_name, name_hash(name));
    bool found =
        index != ID_MAP_ABSENT && text_same_in_any_case(set->map->textures[index].name, name);
    return found ? index : ID_MAP_ABSENT;
}

static bool is_sky(const bsp_texture *texture) {
    return starts_with(texture->name, "sky");
}

static bool is_liquid(const bsp_texture *texture) {
    return texture->name[0] == '*' || texture->name[0] == '!';
}

bool wall_is_drawn(const bsp_texture *texture) {
    static const char *const hidden[] = {"trigger", "aaatrigger", "clip",  "skip",
                                         "hint",    "null",       "origin"};
    for (size_t i = 0; i < COUNT_OF(hidden); i++) {
        if (strcmp(texture->name, hidden[i]) == 0) {
            return false;
        }
    }
    return true;
}

bool wall_is_floor(const bsp_texture *texture) {
    return wall_is_drawn(texture) && !is_sky(texture) && !is_liquid(texture);
}

static bool lacks_texels(const walls *set, const bsp_texture *texture) {
    return !texture->picture.indices && wall_is_drawn(texture) &&
           !(is_sky(texture) && set->map->kind == BSP_30);
}

static bool take_from_archive(walls *set, reader file) {
    dio_error *error = set->session->job->error;
    texture_wad wad;
    bool read = texture_wad_open(&wad, file, error);
    for (uint32_t i = 0; read && i < wad.count; i++) {
        wad_entry entry = texture_wad_entry(&wad, i);
        uint32_t index = find_texture(set, entry.name);
        indexed_picture picture = {0};
        if (index != ID_MAP_ABSENT && !set->map->textures[index].picture.indices) {
            read = texture_wad_picture(&wad, &entry, &picture, error);
        }
        if (read && picture.indices) {
            set->map->textures[index].picture = picture;
        }
    }
    return read;
}

// The list has paths on the author's machine, between semicolons.
static bool read_archives(walls *set, name_list *missing) {
    const char *list = dio_entity_value(set->world, "wad");
    for (int count = 0; *list && count < MOST_ARCHIVES; count++) {
        const char *end = strchrnul(list, ';');
        const char *start = end;
        while (start > list && !strchr("/\\:", start[-1])) {
            start--;
        }
        char name[256];
        snprintf(name, sizeof name, "%.*s", (int)MIN(end - start, 255), start);
        reader file;
        if (*name && !game_find_file(set->session->job, name, &file)) {
            name_list_add(missing, name);
        } else if (*name && !take_from_archive(set, file)) {
            return FAIL_AT(set->session->job->error, "%s", name);
        }
        list = end + (*end != 0);
    }
    return true;
}

static name_list missing_textures(const walls *set) {
    name_list missing = {0};
    for (uint32_t i = 0; i < set->map->texture_count; i++) {
        const bsp_texture *texture = &set->map->textures[i];
        if (*texture->name && lacks_texels(set, texture)) {
            name_list_add(&missing, texture->name);
        }
    }
    return missing;
}

bool walls_open(walls *set) {
    importer *job = set->session->job;
    for (uint32_t i = 0; i < set->map->texture_count; i++) {
        if (!id_map_put(&set->by_name, name_hash(set->map->textures[i].name), i)) {
            return FAIL_MEMORY(job->error);
        }
    }
    name_list archives = {0};
    if (*missing_textures(set).text && !read_archives(set, &archives)) {
        return false;
    }
    name_list textures = missing_textures(set);
    if (*textures.text && *archives.text) {
        importer_warn(job, "these texture archives were not found: %s", archives.text);
    }
    if (*textures.text) {
        importer_warn(job, "a stand-in is drawn for these missing textures: %s", textures.text);
    }
    set->sky.name = dio_entity_value(set->world, set->map->kind == BSP_30 ? "skyname" : "sky");
    set->water_alpha = entity_number(set->world, "wateralpha", 1);
    set->pictures = QUAKE_NEW(set->session, dio_texture_frame, set->map->texture_count);
    return set->pictures && lightmaps_build(set->session, set->map, &set->light);
}

void walls_free(walls *set) {
    id_map_free(&set->by_name);
    id_map_free(&set->made);
    ARRAY_FREE(set->materials);
}

static bool need_picture(walls *set, uint32_t index) {
    const bsp_texture *texture = &set->map->textures[index];
    picture_use use = {texture->name[0] == '{' ? USUAL_HOLE : NO_HOLE, !is_liquid(texture)};
    return set->pictures[index].base_color.id ||
           quake_add_picture(set->session, &texture->picture, use, texture->name,
                             &set->pictures[index]);
}

// "+0name" to "+9name" are shown in turn, and so are "+aname" to "+jname". Zero on failure.
static uint32_t gather_frames(walls *set, uint32_t index, dio_texture_frame frames[MOST_FRAMES]) {
    char name[TEXTURE_NAME_BYTES + 1];
    memcpy(name, set->map->textures[index].name, sizeof name);
    uint32_t chain[MOST_FRAMES] = {index};
    uint32_t count = 0;
    for (char first = name[1] >= 'a' ? 'a' : '0'; name[0] == '+' && count < MOST_FRAMES; count++) {
        name[1] = (char)(first + (int)count);
        uint32_t found = find_texture(set, name);
        if (found == ID_MAP_ABSENT) {
            break;
        }
        chain[count] = found;
    }
    count = MAX(count, 1);
    for (uint32_t i = 0; i < count; i++) {
        if (!need_picture(set, chain[i])) {
            return 0;
        }
        frames[i] = set->pictures[chain[i]];
        frames[i].duration = set->map->kind == BSP_30 ? 0.1F : 0.2F;
    }
    return count;
}

// A texel moves by 8 times the sine of an eighth of its place along the other axis.
static void make_liquid(const walls *set, const bsp_texture *texture, dio_material_data *material) {
    const uint32_t sides[] = {texture->picture.width, texture->picture.height};
    for (int axis = 0; axis < 2; axis++) {
        material->warp[axis] = 8 / (float)sides[axis];
        material->warp_waves[axis] = (float)sides[axis] / 8;
    }
    float alpha = set->water_alpha;
    if (alpha > 0 && alpha < 1 && !strstr(texture->name, "lava") &&
        !strstr(texture->name, "tele")) {
        material->blend = DIO_BLEND_OVER;
        material->base_color[3] = alpha;
    }
}

static void light_wall(const walls *set, uint32_t index, dio_material_data *material) {
    const bsp_face *face = &set->map->faces[index];
    uint32_t page = set->light.places[index].page;
    if (page) {
        material->lightmap = set->light.pages[page - 1].texture;
        material->lightmap_layers = face->style_count;
        material->styles = set->styles;
    } else if (set->map->luxel_count > 0 && !face->is_special &&
               !is_liquid(&set->map->textures[face->texture])) {
        material->light_offset = -1; // Compilers leave out a lightmap that no light reaches.
    }
}

static dio_material make_material(walls *set, uint32_t face, render_mode mode) {
    uint32_t index = set->map->faces[face].texture;
    const bsp_texture *texture = &set->map->textures[index];
    if (is_sky(texture)) {
        return sky_add_material(set->session, &set->sky, texture, set->map->kind);
    }
    dio_texture_frame frames[MOST_FRAMES];
    uint32_t count = mode == RENDER_COLOR ? 0 : gather_frames(set, index, frames);
    dio_material_data material = game_material((dio_texture){0});
    if (count > 0) {
        quake_show_pictures(&material, frames, count);
    } else if (mode != RENDER_COLOR) {
        return (dio_material){0};
    }
    material.blend = texture->name[0] == '{' ? DIO_BLEND_MASK : DIO_BLEND_OPAQUE;
    if (is_liquid(texture)) {
        make_liquid(set, texture, &material);
    }
    if (mode == RENDER_NORMAL || mode == RENDER_LIT_TEXTURE) {
        light_wall(set, face, &material);
    }
    if (mode != RENDER_NORMAL) {
        bool adds = mode == RENDER_ADDITIVE || mode == RENDER_GLOW;
        material.blend = adds ? DIO_BLEND_ADD : DIO_BLEND_OVER;
    }
    return game_add_material(set->session->job, &material);
}

dio_material walls_material(walls *set, uint32_t face, render_mode mode) {
    const bsp_face *source = &set->map->faces[face];
    mode = mode == RENDER_SOLID ? RENDER_NORMAL : mode;
    uint64_t key = ((uint64_t)source->texture + 1) << 32 |
                   (uint64_t)set->light.places[face].page << 4 | mode << 1 | source->is_special;
    uint32_t index = id_map_get(&set->made, key);
    if (index != ID_MAP_ABSENT) {
        return set->materials.at[index];
    }
    dio_material made = make_material(set, face, mode);
    bool kept = made.id && ((id_map_put(&set->made, key, (uint32_t)set->materials.count) &&
                             ARRAY_PUSH(set->materials, made)) ||
                            FAIL_MEMORY(set->session->job->error));
    return kept ? made : (dio_material){0};
}
