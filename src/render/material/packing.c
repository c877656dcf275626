#include "render/material/packing.h"

#include <string.h>

#include "base/srgb.h"
#include "render/material/baking.h"

#define MAP_FIELD(name) offsetof(dio_material_data, name##_map)
static const size_t MAP_OFFSETS[MAP_COUNT] = {
    [BASE_COLOR_MAP] = MAP_FIELD(base_color),
    [METALLIC_ROUGHNESS_MAP] = MAP_FIELD(metallic_roughness),
    [NORMAL_MAP] = MAP_FIELD(normal),
    [OCCLUSION_MAP] = MAP_FIELD(occlusion),
    [EMISSIVE_MAP] = MAP_FIELD(emissive),
    [SPECULAR_MAP] = MAP_FIELD(specular),
    [SPECULAR_COLOR_MAP] = MAP_FIELD(specular_color),
    [CLEARCOAT_MAP] = MAP_FIELD(clearcoat),
    [CLEARCOAT_ROUGHNESS_MAP] = MAP_FIELD(clearcoat_roughness),
    [CLEARCOAT_NORMAL_MAP] = MAP_FIELD(clearcoat_normal),
    [SHEEN_COLOR_MAP] = MAP_FIELD(sheen_color),
    [SHEEN_ROUGHNESS_MAP] = MAP_FIELD(sheen_roughness),
    [TRANSMISSION_MAP] = MAP_FIELD(transmission),
    [THICKNESS_MAP] = MAP_FIELD(thickness),
    [IRIDESCENCE_MAP] = MAP_FIELD(iridescence),
    [IRIDESCENCE_THICKNESS_MAP] = MAP_FIELD(iridescence_thickness),
    [ANISOTROPY_MAP] = MAP_FIELD(anisotropy),
};

const dio_map *material_map(const dio_material_data *data, uint32_t map) {
    return (const dio_map *)((const char *)data + MAP_OFFSETS[map]);
}

static uint32_t bit_if(bool condition, uint32_t bit) {
    return condition ? bit : 0;
}

// Animation can take a field outside its range.
static float fraction(float value) {
    return CLAMP(value, 0.0f, 1.0f);
}

static vec3 color_of(const float values[3]) {
    return vec3_max(vec3_from(values), (vec3){0});
}

static bool is_black(const float color[3]) {
    return color[0] <= 0 && color[1] <= 0 && color[2] <= 0;
}

static uint32_t features_of(const dio_material_data *data) {
    const float *tint = data->specular_color;
    bool plain = data->ior == 1.5f && data->specular == 1 && tint[0] == 1 && tint[1] == 1 &&
                 tint[2] == 1 && !data->specular_map.texture.id &&
                 !data->specular_color_map.texture.id && !data->specular_glossiness;
    if (data->blend == DIO_BLEND_SHADOW) {
        return USES_SHADOW_CATCHER;
    }
    if (data->unlit || data->blend == DIO_BLEND_MULTIPLY) {
        return USES_UNLIT;
    }
    return bit_if(!plain, USES_SPECULAR) | bit_if(data->specular_glossiness, USES_GLOSSINESS) |
           bit_if(data->clearcoat > 0, USES_CLEARCOAT) |
           bit_if(!is_black(data->sheen_color), USES_SHEEN) |
           bit_if(data->transmission > 0, USES_TRANSMISSION) |
           bit_if(data->transmission > 0 && data->dispersion > 0, USES_DISPERSION) |
           bit_if(data->iridescence > 0, USES_IRIDESCENCE) |
           bit_if(data->anisotropy > 0, USES_ANISOTROPY);
}

static float absorption_of(const dio_material_data *data, int channel) {
    float left = CLAMP(data->attenuation_color[channel], 1e-6f, 1.0f);
    return data->attenuation_distance > 0 ? -log2f(left) / data->attenuation_distance : 0;
}

static Factors factors_of(const dio_material_data *data) {
    vec3 base = color_of(data->base_color);
    float anisotropy = fraction(data->anisotropy);
    return (Factors){
        .base_color = {base.x, base.y, base.z, fraction(data->base_color[3])},
        .emissive =
            vec3_scale(color_of(data->emissive), data->unlit ? 0 : MAX(data->emissive_strength, 0)),
        .metallic = fraction(data->metallic),
        .roughness = fraction(data->roughness),
        // glTF lets an index of 0 stand for one without bound.
        .ior = data->ior == 0 ? 1e4f : MAX(data->ior, data->specular_glossiness ? 1.5f : 1),
        .specular = fraction(data->specular),
        .specular_color = color_of(data->specular_color),
        .clearcoat = fraction(data->clearcoat),
        .clearcoat_roughness = fraction(data->clearcoat_roughness),
        .sheen_color = color_of(data->sheen_color),
        .sheen_roughness = fraction(data->sheen_roughness),
        .transmission = fraction(data->transmission),
        .thickness = MAX(data->thickness, 0),
        .absorption = {absorption_of(data, 0), absorption_of(data, 1), absorption_of(data, 2)},
        .dispersion = data->dispersion,
        .iridescence = fraction(data->iridescence),
        .iridescence_ior = data->iridescence_ior,
        .iridescence_thickness = data->iridescence_thickest,
        .anisotropy = {anisotropy * cosf(data->anisotropy_rotation),
                       anisotropy * sinf(data->anisotropy_rotation)},
        .uses = features_of(data),
        .blend = data->blend,
    };
}

static gpu_wrap wrap_of(dio_wrap wrap) {
    static const gpu_wrap WRAPS[] = {[DIO_WRAP_REPEAT] = GPU_WRAP_REPEAT,
                                     [DIO_WRAP_CLAMP] = GPU_WRAP_CLAMP,
                                     [DIO_WRAP_MIRROR] = GPU_WRAP_MIRROR};
    return WRAPS[wrap];
}

static Map pack_map(const dio_map *map, const device_texture *image, gpu *device,
                    uint32_t anisotropy) {
    bool mipmaps = map->filter == DIO_FILTER_SMOOTH || map->filter == DIO_FILTER_NEAREST;
    bool always_nearest = map->filter == DIO_FILTER_NEAREST_UNMIPPED;
    bool nearest = always_nearest || map->filter == DIO_FILTER_NEAREST;
    float cosine = cosf(map->rotation);
    float sine = sinf(map->rotation);
    Map packed = {
        .texels = gpu_buffer_address(image->buffer),
        .width = image->layout.width,
        .height = image->layout.height,
        .last_level = mipmaps ? image->layout.level_count - 1 : 0,
        .flags = bit_if(map->wrap_u != DIO_WRAP_REPEAT, MAP_CLAMP_U) |
                 bit_if(map->wrap_v != DIO_WRAP_REPEAT, MAP_CLAMP_V) |
                 bit_if(map->wrap_u == DIO_WRAP_MIRROR, MAP_MIRROR_U) |
                 bit_if(map->wrap_v == DIO_WRAP_MIRROR, MAP_MIRROR_V) |
                 bit_if(nearest, MAP_NEAREST_MAGNIFIED) |
                 bit_if(always_nearest, MAP_NEAREST_MINIFIED) | bit_if(map->uv_set, MAP_SECOND_UV),
        .row_u = {cosine * map->scale[0], sine * map->scale[1], map->offset[0]},
        .row_v = {-sine * map->scale[0], cosine * map->scale[1], map->offset[1]},
    };
    if (device) {
        gpu_sampler sampler = {wrap_of(map->wrap_u),
                               wrap_of(map->wrap_v),
                               nearest,
                               always_nearest,
                               mipmaps,
                               nearest || !mipmaps ? 1 : anisotropy};
        packed.texture = gpu_texture_index(image->image);
        packed.sampler_index = gpu_sampler_index(device, sampler);
    }
    return packed;
}

static bool has_options(const Map *map) {
    return (map->flags & ~(uint32_t)(MAP_CLAMP_U | MAP_CLAMP_V)) != 0 ||
           !vec3_equal(map->row_u, (vec3){1, 0, 0}) || !vec3_equal(map->row_v, (vec3){0, 1, 0});
}

static bool is_like(const Map *a, const Map *b) {
    return a->width == b->width && a->height == b->height && a->last_level == b->last_level &&
           (a->flags | MAP_LIKE_FIRST) == (b->flags | MAP_LIKE_FIRST) &&
           vec3_equal(a->row_u, b->row_u) && vec3_equal(a->row_v, b->row_v);
}

static uint32_t feature_of_map(uint32_t map) {
    if (map <= NORMAL_MAP) {
        return map == BASE_COLOR_MAP ? USES_BASE_COLOR_MAP : USES_SURFACE_MAPS;
    }
    return map < FIRST_RARE_MAP ? USES_LIGHT_MAPS : USES_RARE_MAPS;
}

static vec3 displayed(vec3 color) {
    return (vec3){linear_to_srgb(color.x), linear_to_srgb(color.y), linear_to_srgb(color.z)};
}

static void pack_baked(const dio_material_data *data, Material *packed) {
    Factors *factors = &packed->factors;
    vec3 base = displayed(color_of(data->base_color));
    factors->base_color = (vec4){base.x, base.y, base.z, factors->base_color.w};
    factors->emissive = displayed(factors->emissive);
    // An unlit sky is one with no picture of its own.
    factors->uses =
        baked_features(data, packed->map_mask) | bit_if(data->sky == DIO_SKY_BACKDROP, USES_UNLIT);
}

void material_pack(const dio_material_data *data, const device_texture *const images[MAP_COUNT],
                   gpu *device, uint32_t anisotropy, Material *packed) {
    *packed = (Material){
        .factors = factors_of(data),
        .alpha_cutoff = data->blend == DIO_BLEND_MASK || data->blend == DIO_BLEND_SMEAR
                            ? data->alpha_cutoff
                            : 0.5f,
        .normal_scale = data->normal_scale,
        .clearcoat_normal_scale = data->clearcoat_normal_scale,
        .occlusion_strength = fraction(data->occlusion_strength),
        .iridescence_thinnest = data->iridescence_thinnest,
    };
    for (uint32_t i = 0; i < MAP_COUNT; i++) {
        if (!images[i]) {
            continue;
        }
        Map *map = &packed->maps[i];
        *map = pack_map(material_map(data, i), images[i], device, anisotropy);
        packed->first_map = packed->map_mask ? packed->first_map : i;
        packed->map_mask |= 1U << i;
        bool like_first = is_like(map, &packed->maps[packed->first_map]);
        packed->factors.uses |= feature_of_map(i) | bit_if(has_options(map), USES_MAP_OPTIONS) |
                                bit_if(!like_first, USES_UNLIKE_MAPS);
        map->flags |= bit_if(like_first, MAP_LIKE_FIRST);
    }
    if (data->baked) {
        pack_baked(data, packed);
    }
    bool moves_uvs = data->reflected_uvs || data->warp[0] != 0 || data->warp[1] != 0;
    packed->factors.uses |=
        bit_if(moves_uvs, USES_MOVED_UVS) | bit_if(data->blend == DIO_BLEND_SMEAR, USES_SMEAR);
}
