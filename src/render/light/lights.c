#include "render/light/lights.h"

#include <string.h>

#include "base/array.h"
#include "portable/shading.h"
#include "render/light/clusters.h"
#include "render/light/shadow_fit.h"

enum {
    SHADOWED_SUNS = 2,
    SHADOWED_LAMPS = 8,
    // lavapipe runs a loop's uniform loads once more after its last turn, so lists go on this far.
    LIGHT_PADDING = 64,
};

// A light that can reach what the view shows.
typedef struct chosen_light {
    const dio_light *source;
    uint32_t slot;
    lamp_sphere sphere;
    float importance;
    Light packed;
} chosen_light;

typedef ARRAY(chosen_light) chosen_lights;

struct lights {
    const render_context *context;
    shadows *shadow_maps;
    ARRAY(scene_light) entries;
    chosen_lights suns;
    chosen_lights lamps;
    ARRAY(lamp_sphere) spheres;
    ARRAY(ShadowMap) maps;
};

lights *lights_new(const render_context *context, shadows *shadow_maps) {
    lights *state = calloc(1, sizeof *state);
    if (state) {
        *state = (lights){.context = context, .shadow_maps = shadow_maps};
    }
    return state;
}

void lights_free(lights *state) {
    if (state) {
        ARRAY_FREE(state->entries);
        ARRAY_FREE(state->suns);
        ARRAY_FREE(state->lamps);
        ARRAY_FREE(state->spheres);
        ARRAY_FREE(state->maps);
        free(state);
    }
}

bool lights_sync(lights *state, const scene *source) {
    size_t count = MAX(scene_slot_count(source, SCENE_LIGHTS), state->entries.count);
    if (!ARRAY_RESIZE(state->entries, count)) {
        return false;
    }
    scene_changes changes = scene_changed(source, SCENE_LIGHTS);
    for (size_t i = 0; i < changes.count; i++) {
        const scene_light *light = scene_light_at(source, changes.slots[i]);
        state->entries.at[changes.slots[i]] = light ? *light : (scene_light){0};
    }
    return true;
}

static Light pack_light(const dio_light *light, dvec3 eye) {
    Light packed = {
        .position = vec3_narrow(dvec3_sub(dvec3_from(light->position), eye)),
        .inverse_range_squared = light->range > 0 ? 1 / (light->range * light->range) : 0,
        .color = vec3_max(vec3_scale(vec3_from(light->color), light->intensity), (vec3){0}),
        .toward_light = vec3_scale(vec3_from(light->direction), -1),
        .cone_offset = 1,
        .radius = light->radius,
        .casts_shadows = !light->no_shadow,
    };
    if (light->kind == DIO_LIGHT_KIND_SPOT) {
        float outer = cosf(light->outer_angle);
        packed.cone_scale = 1 / MAX(cosf(light->inner_angle) - outer, 1e-3f);
        packed.cone_offset = -outer * packed.cone_scale;
    }
    return packed;
}

static lamp_sphere sphere_of(const dio_light *light, const viewpoint *place) {
    dvec3 centre = dvec3_from(light->position);
    float radius = light->range > 0 ? light->range : INFINITY;
    if (light->kind == DIO_LIGHT_KIND_SPOT && light->range > 0 && light->outer_angle < 1) {
        // The sphere through a narrow cone's tip and rim.
        radius = light->range / (2 * cosf(light->outer_angle));
        centre = dvec3_add(centre, dvec3_widen(vec3_scale(vec3_from(light->direction), radius)));
    }
    return (lamp_sphere){vec3_narrow(viewpoint_coordinates(place, centre)), radius};
}

static bool choose_lights(lights *state, const lights_view *view) {
    state->suns.count = state->lamps.count = 0;
    for (uint32_t slot = 0; slot < state->entries.count; slot++) {
        const dio_light *light = &state->entries.at[slot].light;
        chosen_light chosen = {light, slot, .packed = pack_light(light, view->place->eye)};
        chosen.packed.slot = slot;
        chosen.importance = vec3_dot(chosen.packed.color, (vec3){1, 1, 1});
        if (!state->entries.at[slot].visible || !(chosen.importance > 0)) {
            continue;
        }
        chosen_lights *list = &state->suns;
        if (light->kind != DIO_LIGHT_KIND_SUN) {
            list = &state->lamps;
            chosen.sphere = sphere_of(light, view->place);
            chosen.importance /= vec3_dot(chosen.packed.position, chosen.packed.position) + 1e-9f;
            if (!view->for_rays && !clusters_can_see(view->optics, chosen.sphere)) {
                continue;
            }
        }
        if (!ARRAY_PUSH(*list, chosen)) {
            return false;
        }
    }
    return true;
}

// The most important light that casts shadows and has not been given them.
static chosen_light *take_next_caster(chosen_lights *list) {
    chosen_light *best = NULL;
    for (size_t i = 0; i < list->count; i++) {
        chosen_light *light = &list->at[i];
        if (!light->source->no_shadow && light->importance > (best ? best->importance : 0)) {
            best = light;
        }
    }
    if (best) {
        best->importance = 0;
    }
    return best;
}

static bool cast_shadows(lights *state, const lights_view *view, chosen_lights *list, int most) {
    box casters = view->drawn->items->caster_bounds;
    for (chosen_light *light = NULL; most > 0 && (light = take_next_caster(list)); most--) {
        shadow_view views[SHADOW_VIEWS];
        uint32_t count = light->source->kind == DIO_LIGHT_KIND_SUN
                             ? shadow_fit_sun(light->source, view->effects, view->place,
                                              view->optics, casters, views)
                             : shadow_fit_lamp(light->source, casters, views);
        light->packed.first_shadow = (uint32_t)state->maps.count;
        light->packed.shadow_count = count;
        for (uint32_t i = 0; i < count; i++) {
            views[i].detail_error = view->detail_error;
            ShadowMap map;
            if (!shadows_draw(state->shadow_maps, view->drawn, light->slot * SHADOW_VIEWS + i,
                              &views[i], view->place->eye, &map) ||
                !ARRAY_PUSH(state->maps, map)) {
                return false;
            }
        }
    }
    return true;
}

static int compare_depths(const void *a, const void *b) {
    const chosen_light *first = a;
    const chosen_light *second = b;
    // Lamps without a range go together at the start, so that they widen no one's span of words.
    float first_depth = first->sphere.centre.z - first->sphere.radius;
    float second_depth = second->sphere.centre.z - second->sphere.radius;
    if (first_depth != second_depth) {
        return first_depth < second_depth ? -1 : 1;
    }
    return first->slot < second->slot ? -1 : 1;
}

static gpu_address upload_lights(gpu *device, const chosen_lights *list) {
    gpu_scratch scratch = gpu_scratch_new(device, (list->count + LIGHT_PADDING) * sizeof(Light));
    if (scratch.data) {
        memset((Light *)scratch.data + list->count, 0, LIGHT_PADDING * sizeof(Light));
    }
    for (size_t i = 0; scratch.data && i < list->count; i++) {
        ((Light *)scratch.data)[i] = list->at[i].packed;
    }
    return scratch.address;
}

static bool cluster_lamps(lights *state, const lights_view *view, Lights *prepared) {
    size_t count = state->lamps.count;
    if (!ARRAY_RESIZE(state->spheres, count)) {
        return false;
    }
    qsort(state->lamps.at, count, sizeof(chosen_light), compare_depths);
    for (size_t i = 0; i < count; i++) {
        state->spheres.at[i] = state->lamps.at[i].sphere;
    }
    prepared->lamp_count = (uint32_t)count;
    prepared->lamps = upload_lights(state->context->device, &state->lamps);
    return clusters_build(state->context, view->optics, state->spheres.at, (uint32_t)count,
                          prepared);
}

bool lights_prepare(lights *state, const lights_view *view, Lights *prepared, uint32_t *features) {
    state->maps.count = 0;
    bool shadowed = view->effects->shadows && !box_is_empty(view->drawn->items->caster_bounds);
    if (!choose_lights(state, view) ||
        !cast_shadows(state, view, &state->suns, shadowed ? SHADOWED_SUNS : 0)) {
        return false;
    }
    size_t sun_maps = state->maps.count;
    if (!cast_shadows(state, view, &state->lamps, shadowed ? SHADOWED_LAMPS : 0)) {
        return false;
    }
    shadows_drop_unused(state->shadow_maps);

    gpu *device = state->context->device;
    *prepared = (Lights){.suns = upload_lights(device, &state->suns),
                         .sun_count = (uint32_t)state->suns.count};
    if (!ARRAY_RESERVE(state->maps, state->maps.count + 1)) {
        return false;
    }
    state->maps.at[state->maps.count] = (ShadowMap){0};
    prepared->shadow_maps =
        gpu_scratch_copy(device, state->maps.at, (state->maps.count + 1) * sizeof(ShadowMap));
    *features = (state->suns.count > 0 ? HAS_SUNS : 0) | (sun_maps > 0 ? HAS_SUN_SHADOWS : 0) |
                (state->lamps.count > 0 ? HAS_LAMPS : 0) |
                (state->maps.count > sun_maps ? HAS_LAMP_SHADOWS : 0);
    return state->lamps.count == 0 || cluster_lamps(state, view, prepared);
}

gpu_address lights_slot_indices(const lights *state, uint32_t *count) {
    *count = (uint32_t)state->entries.count;
    gpu_scratch table = gpu_scratch_new(state->context->device, (*count + 1) * sizeof(uint32_t));
    uint32_t *indices = table.data;
    if (indices) {
        memset(indices, 0xFF, *count * sizeof *indices);
        for (uint32_t i = 0; i < state->suns.count + state->lamps.count; i++) {
            indices[i < state->suns.count ? state->suns.at[i].slot
                                          : state->lamps.at[i - state->suns.count].slot] = i;
        }
    }
    return table.address;
}
