#include "import/gltf/materials.h"

#include <stdio.h>

#include "base/vector.h"

#define METALLIC "pbrMetallicRoughness/"
#define EXTENSION(name) "extensions/KHR_materials_" #name "/"

// The properties of one part of a material, with a table that ends in a NULL path for each kind.
typedef struct property_group {
    const gltf_property *factors;
    const gltf_property *maps;
} property_group;

static const property_group base_color = {
    (const gltf_property[]){{METALLIC "baseColorFactor", "base_color"}, {0}},
    (const gltf_property[]){{METALLIC "baseColorTexture", "base_color_map"}, {0}},
};

static const property_group metallic_roughness = {
    (const gltf_property[]){
        {METALLIC "metallicFactor", "metallic"},
        {METALLIC "roughnessFactor", "roughness"},
        {EXTENSION(ior) "ior", "ior"},
        {EXTENSION(specular) "specularFactor", "specular"},
        {EXTENSION(specular) "specularColorFactor", "specular_color"},
        {0},
    },
    (const gltf_property[]){
        {METALLIC "metallicRoughnessTexture", "metallic_roughness_map"},
        {EXTENSION(specular) "specularTexture", "specular_map"},
        {EXTENSION(specular) "specularColorTexture", "specular_color_map"},
        {0},
    },
};

static const property_group specular_glossiness = {
    (const gltf_property[]){
        {EXTENSION(pbrSpecularGlossiness) "diffuseFactor", "base_color"},
        {EXTENSION(pbrSpecularGlossiness) "specularFactor", "specular_color"},
        {EXTENSION(pbrSpecularGlossiness) "glossinessFactor", "roughness"},
        {0},
    },
    (const gltf_property[]){
        {EXTENSION(pbrSpecularGlossiness) "diffuseTexture", "base_color_map"},
        {EXTENSION(pbrSpecularGlossiness) "specularGlossinessTexture", "specular_color_map"},
        {0},
    },
};

static const property_group coverage = {
    (const gltf_property[]){{"alphaCutoff", "alpha_cutoff"}, {0}},
    (const gltf_property[]){{0}},
};

static const property_group layers = {
    (const gltf_property[]){
        {"emissiveFactor", "emissive"},
        {"normalTexture/scale", "normal_scale"},
        {"occlusionTexture/strength", "occlusion_strength"},
        {EXTENSION(emissive_strength) "emissiveStrength", "emissive_strength"},
        {EXTENSION(clearcoat) "clearcoatFactor", "clearcoat"},
        {EXTENSION(clearcoat) "clearcoatRoughnessFactor", "clearcoat_roughness"},
        {EXTENSION(clearcoat) "clearcoatNormalTexture/scale", "clearcoat_normal_scale"},
        {EXTENSION(sheen) "sheenColorFactor", "sheen_color"},
        {EXTENSION(sheen) "sheenRoughnessFactor", "sheen_roughness"},
        {EXTENSION(transmission) "transmissionFactor", "transmission"},
        {EXTENSION(volume) "thicknessFactor", "thickness"},
        {EXTENSION(volume) "attenuationColor", "attenuation_color"},
        {EXTENSION(volume) "attenuationDistance", "attenuation_distance"},
        {EXTENSION(dispersion) "dispersion", "dispersion"},
        {EXTENSION(iridescence) "iridescenceFactor", "iridescence"},
        {EXTENSION(iridescence) "iridescenceIor", "iridescence_ior"},
        {EXTENSION(iridescence) "iridescenceThicknessMinimum", "iridescence_thinnest"},
        {EXTENSION(iridescence) "iridescenceThicknessMaximum", "iridescence_thickest"},
        {EXTENSION(anisotropy) "anisotropyStrength", "anisotropy"},
        {EXTENSION(anisotropy) "anisotropyRotation", "anisotropy_rotation"},
        {0},
    },
    (const gltf_property[]){
        {"normalTexture", "normal_map"},
        {"emissiveTexture", "emissive_map"},
        {"occlusionTexture", "occlusion_map"},
        {EXTENSION(clearcoat) "clearcoatTexture", "clearcoat_map"},
        {EXTENSION(clearcoat) "clearcoatRoughnessTexture", "clearcoat_roughness_map"},
        {EXTENSION(clearcoat) "clearcoatNormalTexture", "clearcoat_normal_map"},
        {EXTENSION(sheen) "sheenColorTexture", "sheen_color_map"},
        {EXTENSION(sheen) "sheenRoughnessTexture", "sheen_roughness_map"},
        {EXTENSION(transmission) "transmissionTexture", "transmission_map"},
        {EXTENSION(volume) "thicknessTexture", "thickness_map"},
        {EXTENSION(iridescence) "iridescenceTexture", "iridescence_map"},
        {EXTENSION(iridescence) "iridescenceThicknessTexture", "iridescence_thickness_map"},
        {EXTENSION(anisotropy) "anisotropyTexture", "anisotropy_map"},
        {0},
    },
};

enum {
    MOST_MAPS = 32 // More than the tables above have.
};

typedef struct material_draft {
    dio_material_data data;
    dio_map *maps[MOST_MAPS]; // Those that have a texture, the most visible first.
    uint32_t map_count;
} material_draft;

static bool read_group(gltf_document *file, const json_t *object, const property_group *group,
                       material_draft *draft) {
    for (const gltf_property *property = group->maps; property->path; property++) {
        const json_t *reference = gltf_find(object, property->path);
        if (!reference) {
            continue;
        }
        uint32_t offset = 0;
        record_find_field(&material_data_type, property->field, &offset);
        dio_map *map = (dio_map *)((char *)&draft->data + offset);
        if (!map_read(file, reference, map)) {
            return FAIL_AT(file->error, "%s", property->path);
        }
        if (map->texture.id) {
            draft->maps[draft->map_count++] = map;
        } else {
            *map = map_defaults;
        }
    }
    return gltf_read_properties(file, object, group->factors, &material_data_type, &draft->data);
}

static bool read_surface(gltf_document *file, const json_t *object, material_draft *draft) {
    dio_material_data *data = &draft->data;
    data->metallic = 1;
    data->roughness = 1;
    data->unlit = gltf_find(object, "extensions/KHR_materials_unlit") != NULL;
    if (data->unlit) {
        return read_group(file, object, &base_color, draft);
    }
    if (gltf_find(object, "extensions/KHR_materials_pbrSpecularGlossiness")) {
        if (!read_group(file, object, &specular_glossiness, draft)) {
            return false;
        }
        data->specular_glossiness = true;
        data->metallic = 0;
        data->roughness = 1 - data->roughness;
    } else if (!read_group(file, object, &base_color, draft) ||
               !read_group(file, object, &metallic_roughness, draft)) {
        return false;
    }
    if (!read_group(file, object, &layers, draft)) {
        return false;
    }
    // Without the map that says where it glows, the whole surface would.
    if (gltf_find(object, "emissiveTexture") && !data->emissive_map.texture.id) {
        memset(data->emissive, 0, sizeof data->emissive);
    }
    return true;
}

// A mesh has two sets of coordinates. They are the file's first two, unless maps use later ones.
static void choose_uv_sets(gltf_document *file, uint32_t index, material_draft *draft,
                           uint32_t sets[2]) {
    uint32_t highest = 0;
    for (uint32_t i = 0; i < draft->map_count; i++) {
        highest = MAX(highest, draft->maps[i]->uv_set);
    }
    sets[0] = highest > 1 ? draft->maps[0]->uv_set : 0;
    sets[1] = GLTF_NONE;
    bool has_third = false;
    for (uint32_t i = 0; i < draft->map_count; i++) {
        uint32_t set = draft->maps[i]->uv_set;
        if (set != sets[0] && sets[1] == GLTF_NONE) {
            sets[1] = set;
        }
        draft->maps[i]->uv_set = set == sets[1];
        if (set != sets[0] && set != sets[1]) {
            *draft->maps[i] = map_defaults;
            has_third = true;
        }
    }
    if (has_third) {
        importer_warn(file->job,
                      "material %u uses more than two sets of texture coordinates; only its maps "
                      "on sets %u and %u are drawn",
                      index, sets[0], sets[1]);
    }
}

static bool add_material(gltf_document *file, uint32_t index, gltf_material *material) {
    const json_t *object = gltf_at(file, GLTF_MATERIALS, index);
    material_draft draft = {.data = material_data_defaults};
    if (!importer_spend(file->job, 1, sizeof draft.data) || !read_surface(file, object, &draft) ||
        !read_group(file, object, &coverage, &draft)) {
        return false;
    }
    draft.data.two_sided = json_is_true(gltf_find(object, "doubleSided"));
    static const char *const alpha_modes[] = {
        [DIO_BLEND_OPAQUE] = "OPAQUE", [DIO_BLEND_MASK] = "MASK", [DIO_BLEND_OVER] = "BLEND", NULL};
    draft.data.blend = (dio_blend)gltf_choice(file, object, "alphaMode", alpha_modes);
    choose_uv_sets(file, index, &draft, material->uv_sets);
    material->handle.id = importer_add_resource(file->job, OP_SET_MATERIAL, &draft.data);
    return material->handle.id != 0;
}

const gltf_material *material_read(gltf_document *file, uint32_t index) {
    gltf_material *material = &file->materials[MIN(index, gltf_count(file, GLTF_MATERIALS))];
    if (!material->handle.id && !add_material(file, index, material)) {
        error_prefix(file->error, "material %u", index);
        return NULL;
    }
    return material;
}

bool material_find_field(const char *path, char *field, size_t size) {
    const property_group *const groups[] = {&base_color, &metallic_roughness, &coverage, &layers};
    for (size_t i = 0; i < COUNT_OF(groups); i++) {
        const char *found = gltf_property_field(groups[i]->factors, path);
        if (found) {
            snprintf(field, size, "%s", found);
            return true;
        }
        for (const gltf_property *map = groups[i]->maps; map->path; map++) {
            size_t length = strlen(map->path);
            if (strncmp(path, map->path, length) == 0 && path[length] == '/' &&
                (found = gltf_property_field(map_properties, path + length + 1))) {
                snprintf(field, size, "%s.%s", map->field, found);
                return true;
            }
        }
    }
    return false;
}
