#include "look.h"

#include <math.h>
#include <string.h>

#include "text.h"

static dio_surroundings surroundings_named(const char *name) {
    static const char *const names[] = {
        [DIO_SURROUNDINGS_NONE] = "none",
        [DIO_SURROUNDINGS_STUDIO] = "studio",
        [DIO_SURROUNDINGS_SKY] = "sky",
    };
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        if (strcmp(names[i], name) == 0) {
            return (dio_surroundings)i;
        }
    }
    return DIO_SURROUNDINGS_TEXTURE;
}

bool look_load_panorama(const settings *chosen, dio_image *panorama, dio_error *error) {
    return !chosen->env.given || surroundings_named(chosen->env.text) != DIO_SURROUNDINGS_TEXTURE ||
           dio_image_load(chosen->env.text, panorama, error) ||
           FAIL(error, "--env takes a panorama, studio, sky or none: %s", error->message);
}

static dio_texture add_panorama(dio_batch *batch, const dio_image *image, const char *name) {
    bool floats = image->type == DIO_SAMPLE_F32;
    uint64_t size = (uint64_t)image->width * image->height * (floats ? 16 : 4);
    dio_texture_data texture = {
        .format = floats ? DIO_TEXTURE_FORMAT_RGBA32F : DIO_TEXTURE_FORMAT_RGBA8,
        .width = image->width,
        .height = image->height,
        .byte_count = size < UINT32_MAX ? (uint32_t)size : UINT32_MAX,
        .bytes = image->pixels,
        .name = name,
    };
    return dio_add_texture(batch, &texture);
}

static void set_environment(const stage *set, dio_batch *batch) {
    const settings *chosen = set->chosen;
    dio_environment around = {.ambient = {0.1f, 0.1f, 0.1f},
                              .background_color = {DIO_ZERO, DIO_ZERO, DIO_ZERO}};
    if (!chosen->plain.given) {
        dio_get_environment(set->target, &around);
    }
    if (chosen->env.given) {
        around.surroundings = surroundings_named(chosen->env.text);
        around.intensity = 1;
    }
    if (set->panorama.pixels) {
        around.texture = add_panorama(batch, &set->panorama, chosen->env.text);
    }
    if (chosen->background.given) {
        around.backdrop = (dio_backdrop)chosen->background.choice;
        for (int channel = 0; channel < 3; channel++) {
            float value = (float)chosen->background.numbers[channel];
            around.background_color[channel] = value > 0 ? value : DIO_ZERO;
        }
    }
    dio_set_environment(batch, &around);
}

static void set_effects(const stage *set, dio_batch *batch) {
    const settings *chosen = set->chosen;
    dio_effects effects = {
        .tone_map = DIO_TONE_MAP_CLAMP, .shadow_size = 2048, .shadow_cascades = 1, .anisotropy = 1};
    if (!chosen->plain.given) {
        dio_get_effects(set->target, &effects);
    }
    if (chosen->effects.given) {
        effects.shadows = chosen->effects.choice & EFFECT_SHADOWS;
        effects.aa = chosen->effects.choice & EFFECT_AA;
        effects.ao = chosen->effects.choice & EFFECT_AO;
        effects.bloom = chosen->effects.choice & EFFECT_BLOOM;
        effects.rt_shadows = chosen->effects.choice & EFFECT_RT_SHADOWS;
        effects.rt_ao = chosen->effects.choice & EFFECT_RT_AO;
        effects.rt_reflections = chosen->effects.choice & EFFECT_RT_REFLECTIONS;
        effects.gi = chosen->effects.choice & EFFECT_GI;
        effects.upscale = chosen->effects.choice & EFFECT_UPSCALE;
        effects.frame_generation = chosen->effects.choice & EFFECT_FRAME_GENERATION;
    }
    if (chosen->render_scale.given) {
        effects.upscale = true;
        effects.render_scale = (float)chosen->render_scale.number;
    }
    effects.shadows = effects.shadows || chosen->shadows.given;
    effects.path_trace = effects.path_trace || chosen->path_trace.given;
    if (chosen->tone_map.given) {
        effects.tone_map = (dio_tone_map)chosen->tone_map.choice;
    }
    if (chosen->exposure.given) {
        effects.exposure = (float)chosen->exposure.number;
    }
    if (chosen->debug.given) {
        effects.debug = (dio_debug_view)chosen->debug.choice;
    }
    dio_set_effects(batch, &effects);
}

// It reaches far enough for a low sun's shadows, and lies a hair below a flat underside.
static void add_ground(dio_target *target, dio_batch *batch) {
    double low[3];
    double high[3];
    if (!dio_scene_bounds(target, low, high)) {
        return;
    }
    double diagonal = hypot(hypot(high[0] - low[0], high[1] - low[1]), high[2] - low[2]);
    float reach = 4 * (float)diagonal;
    dio_mesh_data quad = {
        .vertex_count = 4,
        .positions = (const float[]){-1, 0, -1, -1, 0, 1, 1, 0, 1, 1, 0, -1},
        .normals = (const float[]){0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1, 0},
        .index_count = 6,
        .indices = (const uint32_t[]){0, 1, 2, 0, 2, 3},
    };
    dio_instance ground = {
        .mesh = dio_add_mesh(batch, &quad),
        .material = dio_add_material(batch, &(dio_material_data){.blend = DIO_BLEND_SHADOW}),
        .position = {(low[0] + high[0]) / 2, low[1] - diagonal * 1e-4, (low[2] + high[2]) / 2},
        .scale = {reach, reach, reach},
        .no_shadow = true,
    };
    dio_set_instance(batch, dio_new_keys(batch, 1), &ground);
}

bool look_apply(const stage *set, dio_error *error) {
    dio_batch *batch = dio_batch_new(set->target);
    set_environment(set, batch);
    set_effects(set, batch);
    if (set->chosen->ground.given) {
        add_ground(set->target, batch);
    }
    return dio_submit(set->target, batch, error);
}
