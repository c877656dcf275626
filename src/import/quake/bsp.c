#include "import/quake/bsp.h"

#include "base/text.h"

typedef enum lump_name {
    LUMP_ENTITIES,
    LUMP_TEXTURES = 2,
    LUMP_VERTICES,
    LUMP_TEXINFO = 6,
    LUMP_FACES,
    LUMP_LIGHTING,
    LUMP_EDGES = 12,
    LUMP_SURFEDGES,
    LUMP_MODELS,
    LUMP_COUNT,
} lump_name;

static const struct {
    const char *name;
    uint32_t size;      // Of one element,
    uint32_t wide_size; // and in BSP2.
} LUMPS[LUMP_COUNT] = {
    {"entities", 1, 1},   {"planes", 20, 20},   {"textures", 1, 1},  {"vertices", 12, 12},
    {"visibility", 1, 1}, {"nodes", 24, 44},    {"texinfo", 40, 40}, {"faces", 20, 28},
    {"lighting", 1, 1},   {"clipnodes", 8, 12}, {"leaves", 28, 44},  {"marksurfaces", 2, 4},
    {"edges", 4, 8},      {"surfedges", 4, 4},  {"models", 64, 64},
};

enum {
    TEXELS_PER_LUXEL = 16,
    NO_STYLE = 255,
    DECOUPLED_BYTES = 40,
    MISSING_TEXTURE_SIDE = 64
};

static const float FARTHEST = 1e9F;

typedef struct bsp_reading {
    quake_session *session;
    bsp_map *map;
    reader lumps[LUMP_COUNT];
    uint32_t counts[LUMP_COUNT];
    reader decoupled; // Each face's own lightmap size and projection, where a compiler added them.
} bsp_reading;

static bool kind_of(reader file, bsp_kind *kind) {
    if (has_signature(file, "BSP2")) {
        *kind = BSP_2;
        return true;
    }
    uint32_t version = read_u32(&file);
    *kind = version == 29 ? BSP_29 : BSP_30;
    return version == 29 || version == 30;
}

bool bsp_recognise(reader file) {
    bsp_kind kind;
    return kind_of(file, &kind);
}

static uint32_t element_size(const bsp_reading *reading, lump_name lump) {
    return reading->map->kind == BSP_2 ? LUMPS[lump].wide_size : LUMPS[lump].size;
}

// It fails, and reads as zeros, if there is no such element.
static reader element(const bsp_reading *reading, lump_name lump, uint64_t index) {
    uint32_t size = element_size(reading, lump);
    return reader_range(reading->lumps[lump], index * size, 1, size);
}

static uint32_t read_index(const bsp_reading *reading, reader *input) {
    return reading->map->kind == BSP_2 ? read_u32(input) : read_u16(input);
}

static bool read_floats(reader *input, float *values, int count) {
    bool sound = true;
    for (int i = 0; i < count; i++) {
        values[i] = read_f32(input);
        sound = sound && fabsf(values[i]) < FARTHEST;
    }
    return sound;
}

static bool read_projections(reader *input, bsp_projection pair[2]) {
    return read_floats(input, pair[0].axis, 3) && read_floats(input, &pair[0].offset, 1) &&
           read_floats(input, pair[1].axis, 3) && read_floats(input, &pair[1].offset, 1);
}

// Also gives where the last lump ends.
static bool read_directory(bsp_reading *reading, reader file, size_t *end) {
    reader header = file;
    read_u32(&header);
    for (lump_name lump = 0; lump < LUMP_COUNT; lump++) {
        uint32_t offset = read_u32(&header);
        uint32_t length = read_u32(&header);
        uint32_t size = element_size(reading, lump);
        reading->lumps[lump] = reader_range(file, length ? offset : 0, length, 1);
        reading->counts[lump] = length / size;
        if (header.failed) {
            return QUAKE_FAIL(reading->session, "the header ends before its entry for the %s lump",
                              LUMPS[lump].name);
        }
        if (reading->lumps[lump].failed) {
            return QUAKE_FAIL(reading->session,
                              "the %s lump (%u bytes from byte %u) ends past the file's %zu bytes",
                              LUMPS[lump].name, length, offset, file.size);
        }
        if (length % size != 0) {
            return QUAKE_FAIL(reading->session, "the %s lump has %u bytes, not a multiple of %u",
                              LUMPS[lump].name, length, size);
        }
        *end = length ? MAX(*end, (size_t)offset + length) : *end;
    }
    return true;
}

// Compilers put lumps of their own, by name, after the standard ones.
static bool read_extensions(bsp_reading *reading, reader file, size_t start, reader *colors) {
    start = (start + 3) & ~(size_t)3;
    reader input = reader_range(file, start, start < file.size ? file.size - start : 0, 1);
    uint32_t count = has_signature(input, "BSPX") && read_u32(&input) ? read_u32(&input) : 0;
    for (uint32_t i = 0; i < count; i++) {
        char name[25];
        read_name(&input, sizeof name - 1, name);
        uint32_t offset = read_u32(&input);
        reader lump = reader_range(file, offset, read_u32(&input), 1);
        if (input.failed || lump.failed) {
            return QUAKE_FAIL(reading->session, "BSPX lump %u (%s) ends past the file's %zu bytes",
                              i, name, file.size);
        }
        if (strcmp(name, "RGBLIGHTING") == 0) {
            *colors = lump;
        } else if (strcmp(name, "DECOUPLED_LM") == 0) {
            reading->decoupled = lump;
        }
    }
    return true;
}

static void choose_light(bsp_reading *reading, reader colors, const reader *lit_file) {
    bsp_map *map = reading->map;
    reader own = reading->lumps[LUMP_LIGHTING];
    if (lit_file && map->kind != BSP_30) {
        reader input = *lit_file;
        const uint8_t *header = read_bytes(&input, 8);
        if (header && memcmp(header, "QLIT\1\0\0", 8) == 0 &&
            (own.size == 0 || reader_left(&input) == 3 * own.size)) {
            colors = read_part(&input, reader_left(&input));
        } else {
            importer_warn(reading->session->job,
                          "its .lit file is left out: it is not QLIT version 1 with %zu colours",
                          own.size);
        }
    }
    bool takes_colors = map->kind != BSP_30 && colors.size > 0 && colors.size / 3 >= own.size;
    map->light = takes_colors ? colors.bytes : own.bytes;
    map->luxel_bytes = takes_colors || map->kind == BSP_30 ? 3 : 1;
    map->luxel_count = (takes_colors ? colors.size : own.size) / map->luxel_bytes;
}

static bool read_textures(bsp_reading *reading) {
    bsp_map *map = reading->map;
    reader lump = reading->lumps[LUMP_TEXTURES];
    reader offsets = lump;
    uint32_t count = read_u32(&offsets);
    if (count > reader_left(&offsets) / 4) {
        return QUAKE_FAIL(reading->session, "the textures lump lists %u textures in %zu bytes",
                          count, lump.size);
    }
    // Faces of a map with no textures take one that is missing.
    map->texture_count = MAX(count, 1);
    map->textures = QUAKE_NEW(reading->session, bsp_texture, map->texture_count);
    for (uint32_t i = 0; map->textures && i < map->texture_count; i++) {
        bsp_texture *texture = &map->textures[i];
        uint32_t offset = count ? read_u32(&offsets) : UINT32_MAX;
        reader input = reader_range(lump, offset, offset < lump.size ? lump.size - offset : 0, 1);
        reader sides = reader_range(input, TEXTURE_NAME_BYTES, 2, 4);
        bool is_empty = offset == UINT32_MAX || (!sides.failed && read_u64(&sides) == 0);
        if (is_empty) {
            read_name(&input, TEXTURE_NAME_BYTES, texture->name);
            texture->picture.width = texture->picture.height = MISSING_TEXTURE_SIDE;
        } else if (!mip_texture_read(input, map->kind == BSP_30, texture->name, &texture->picture,
                                     reading->session->job->error)) {
            return FAIL_AT(reading->session->job->error, "the textures lump: texture %u (%s)", i,
                           texture->name);
        }
        for (char *letter = texture->name; *letter; letter++) {
            *letter = text_lower(*letter);
        }
    }
    return map->textures;
}

static bool read_corners(const bsp_reading *reading, uint32_t first, bsp_face *face) {
    quake_session *session = reading->session;
    if ((uint64_t)first + face->corner_count > reading->counts[LUMP_SURFEDGES]) {
        return QUAKE_FAIL(session, "its %u edges from %u are not among the surfedges lump's %u",
                          face->corner_count, first, reading->counts[LUMP_SURFEDGES]);
    }
    vec3 *corners = QUAKE_NEW(session, vec3, face->corner_count);
    for (uint32_t i = 0; corners && i < face->corner_count; i++) {
        reader input = element(reading, LUMP_SURFEDGES, (uint64_t)first + i);
        int64_t edge = read_i32(&input);
        input = element(reading, LUMP_EDGES, (uint64_t)llabs(edge));
        uint32_t start = read_index(reading, &input);
        uint32_t vertex = edge < 0 ? read_index(reading, &input) : start;
        if (input.failed) {
            return QUAKE_FAIL(session,
                              "the surfedges lump names edge %lld, and the edges lump has %u",
                              llabs(edge), reading->counts[LUMP_EDGES]);
        }
        input = element(reading, LUMP_VERTICES, vertex);
        float place[3];
        if (!read_floats(&input, place, 3) || input.failed) {
            return QUAKE_FAIL(session, "vertex %u is not a place among the vertices lump's %u",
                              vertex, reading->counts[LUMP_VERTICES]);
        }
        corners[i] = vec3_from(place);
    }
    face->corners = corners;
    return corners;
}

static bool read_texinfo(const bsp_reading *reading, uint32_t index, bsp_face *face) {
    reader input = element(reading, LUMP_TEXINFO, index);
    if (!read_projections(&input, face->texels) || input.failed) {
        return QUAKE_FAIL(reading->session, "entry %u is not a mapping among the texinfo lump's %u",
                          index, reading->counts[LUMP_TEXINFO]);
    }
    face->texture = read_u32(&input);
    face->is_special = read_u32(&input) & 1;
    return face->texture < reading->map->texture_count ||
           QUAKE_FAIL(reading->session, "the texinfo lump names texture %u, and there are %u",
                      face->texture, reading->map->texture_count);
}

// A lightmap covers the squares of 16 texels that its face touches. Compilers round the texel
// coordinates to floats, so this does too.
static void fit_lightmap(bsp_face *face) {
    for (int side = 0; side < 2; side++) {
        float low = INFINITY;
        float high = -INFINITY;
        for (uint32_t i = 0; i < face->corner_count; i++) {
            float texel = (float)bsp_project(&face->texels[side], face->corners[i]);
            low = MIN(low, floorf(texel / TEXELS_PER_LUXEL));
            high = MAX(high, ceilf(texel / TEXELS_PER_LUXEL));
        }
        face->light_size[side] = (uint32_t)MIN(high - low + 1, FARTHEST);
        for (int axis = 0; axis < 3; axis++) {
            face->luxels[side].axis[axis] = face->texels[side].axis[axis] / TEXELS_PER_LUXEL;
        }
        face->luxels[side].offset = face->texels[side].offset / TEXELS_PER_LUXEL - low;
    }
}

static bool place_lightmap(const bsp_reading *reading, uint32_t index, uint32_t offset,
                           bsp_face *face) {
    const bsp_map *map = reading->map;
    if (reading->decoupled.size > 0) {
        reader input =
            reader_range(reading->decoupled, (uint64_t)index * DECOUPLED_BYTES, 1, DECOUPLED_BYTES);
        face->light_size[0] = read_u16(&input);
        face->light_size[1] = read_u16(&input);
        offset = read_u32(&input);
        if (!read_projections(&input, face->luxels) || input.failed) {
            return QUAKE_FAIL(reading->session, "the DECOUPLED_LM lump has no mapping for it");
        }
    } else {
        fit_lightmap(face);
    }
    uint64_t area = (uint64_t)face->light_size[0] * face->light_size[1];
    bool is_lit = offset != UINT32_MAX && map->luxel_count > 0 && area > 0 && !face->is_special;
    while (is_lit && face->style_count < FACE_STYLES &&
           face->styles[face->style_count] != NO_STYLE) {
        face->style_count++;
    }
    face->light_offset = map->kind == BSP_30 ? offset / 3 : offset;
    return face->style_count == 0 ||
           (MAX(face->light_size[0], face->light_size[1]) <= LARGEST_LIGHTMAP_SIDE &&
            face->light_offset + area * face->style_count <= map->luxel_count) ||
           QUAKE_FAIL(
               reading->session,
               "its lightmap (%u by %u from %u) does not fit the lighting lump's %zu samples",
               face->light_size[0], face->light_size[1], face->light_offset, map->luxel_count);
}

static bool read_face(const bsp_reading *reading, uint32_t index, bsp_face *face) {
    reader input = element(reading, LUMP_FACES, index);
    read_index(reading, &input); // Its plane,
    read_index(reading, &input); // and which side of that it is.
    uint32_t first_edge = read_u32(&input);
    face->corner_count = read_index(reading, &input);
    uint32_t texinfo = read_index(reading, &input);
    for (int i = 0; i < FACE_STYLES; i++) {
        face->styles[i] = read_u8(&input);
    }
    uint32_t light_offset = read_u32(&input);
    return (read_corners(reading, first_edge, face) && read_texinfo(reading, texinfo, face) &&
            (face->corner_count < 3 || place_lightmap(reading, index, light_offset, face))) ||
           FAIL_AT(reading->session->job->error, "the faces lump: face %u", index);
}

static bool read_model(const bsp_reading *reading, uint32_t index, bsp_model *model) {
    enum {
        ORIGIN_AND_TREES_BYTES = 32
    };
    reader input = element(reading, LUMP_MODELS, index);
    if (!read_floats(&input, model->low, 3) || !read_floats(&input, model->high, 3)) {
        return QUAKE_FAIL(reading->session, "the models lump: model %u has no finite bounds",
                          index);
    }
    read_bytes(&input, ORIGIN_AND_TREES_BYTES);
    model->first_face = read_u32(&input);
    model->face_count = read_u32(&input);
    return (uint64_t)model->first_face + model->face_count <= reading->map->face_count ||
           QUAKE_FAIL(reading->session,
                      "the models lump: model %u has %u faces from %u, and the faces lump has %u",
                      index, model->face_count, model->first_face, reading->map->face_count);
}

bool bsp_read(quake_session *session, reader file, const reader *colored_light, bsp_map *map) {
    *map = (bsp_map){0};
    bsp_reading reading = {session, map};
    size_t end = 0;
    reader colors = {0};
    if (!kind_of(file, &map->kind)) {
        return QUAKE_FAIL(session, "its header is not that of a BSP29, BSP2 or BSP30 map");
    }
    if (!read_directory(&reading, file, &end) || !read_extensions(&reading, file, end, &colors) ||
        !read_textures(&reading)) {
        return false;
    }
    choose_light(&reading, colors, colored_light);
    map->entities = reading.lumps[LUMP_ENTITIES];
    map->face_count = reading.counts[LUMP_FACES];
    map->model_count = reading.counts[LUMP_MODELS];
    map->faces = QUAKE_NEW(session, bsp_face, map->face_count);
    map->models = QUAKE_NEW(session, bsp_model, map->model_count);
    bool read = map->faces && map->models &&
                (map->model_count > 0 || QUAKE_FAIL(session, "the models lump is empty"));
    for (uint32_t i = 0; read && i < map->face_count; i++) {
        read = read_face(&reading, i, &map->faces[i]);
    }
    for (uint32_t i = 0; read && i < map->model_count; i++) {
        read = read_model(&reading, i, &map->models[i]);
    }
    return read;
}
