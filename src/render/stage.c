#include "render/stage.h"

#include <stdlib.h>
#include <string.h>

#include "base/error.h"
#include "render/sdf/rays.h"
#include "render/sharing/feeds.h"

stage *stage_new(const render_context *context) {
    stage *state = calloc(1, sizeof *state);
    if (!state) {
        return NULL;
    }
    state->context = context;
    state->materials = materials_new(context);
    state->sdfs = (sdf_objects){context, state->materials};
    state->geometry = geometry_new(context);
    state->surroundings = environment_new(context);
    state->raster = context->on_host ? &host_visibility : &hardware_visibility;
    state->rasteriser = state->raster->create(context);
    state->shadow_maps = shadows_new(context, state->raster, state->rasteriser);
    state->lights = lights_new(context, state->shadow_maps);
    state->haze = haze_new(context);
    state->solids = solid_fields_new(context);
    state->layers =
        state->materials ? flat_layers_new(context, materials_textures(state->materials)) : NULL;
    if (!state->materials || !state->layers || !state->geometry || !state->surroundings ||
        !state->rasteriser || !state->shadow_maps || !state->lights || !state->haze ||
        !state->solids) {
        stage_free(state);
        return NULL;
    }
    return state;
}

void stage_free(stage *state) {
    if (!state) {
        return;
    }
    plans_free(&state->plans, state->context->device);
    sdf_free(&state->sdfs);
    client_programs_free(&state->programs, state->context);
    flat_layers_free(state->layers);
    ray_scene_free(state->traced);
    haze_free(state->haze);
    solid_fields_free(state->solids);
    lights_free(state->lights);
    shadows_free(state->shadow_maps);
    if (state->rasteriser) {
        state->raster->destroy(state->rasteriser);
    }
    environment_free(state->surroundings);
    geometry_free(state->geometry);
    light_styles_free(&state->styles, state->context->device);
    materials_free(state->materials);
    free(state);
}

bool stage_sync(stage *state, const scene *source) {
    stage_settings next = {.environment = *scene_environment(source),
                           .effects = *scene_effects(source),
                           .time = scene_time(source),
                           .cuts = scene_cuts(source)};
    next.has_camera = scene_camera(source, &next.camera);
    next.previous_camera = state->settings.has_camera ? state->settings.camera : next.camera;
    bool has_panorama = next.environment.surroundings == DIO_SURROUNDINGS_TEXTURE;
    next.panorama = has_panorama ? scene_slot_of(source, next.environment.texture.id) : SCENE_NONE;
    bool same_surroundings =
        // NOLINTNEXTLINE(*-suspicious-memory-comparison, cert-*): other bits cost only a new table.
        memcmp(&state->settings.environment, &next.environment, sizeof next.environment) == 0 &&
        (!next.environment.texture.id || scene_changed(source, SCENE_TEXTURES).count == 0);
    state->settings = next;
    bool had_canvas = flat_layers_have_canvas(state->layers);
    bool lay_under = flat_layers_lie_under(state->layers);
    if (!flat_layers_sync(state->layers, source)) {
        return false;
    }
    // A canvas may be a material's texture, and a layer under the view takes away its backdrop.
    bool layers_count = had_canvas || flat_layers_have_canvas(state->layers) ||
                        lay_under != flat_layers_lie_under(state->layers);
    uint64_t evaluation = (layers_count ? scene_evaluations : scene_last_3d_evaluation)(source);
    state->revision = MAX(state->revision, evaluation + 1);
    state->surroundings_revision =
        same_surroundings ? state->surroundings_revision : state->revision;
    environment_sync(state->surroundings, source);
    feeds_sync(state->context->fed, source);
    return materials_sync(state->materials, source) && light_styles_sync(&state->styles, source) &&
           geometry_sync(state->geometry, source, state->materials) &&
           haze_sync(state->haze, source) && solid_fields_sync(state->solids, source) &&
           client_programs_sync(&state->programs, source) &&
           sdf_sync(&state->sdfs, source, &state->programs) &&
           plans_sync(&state->plans, state->context->device, source, &state->programs,
                      state->geometry) &&
           lights_sync(state->lights, source);
}

static void gather_features(stage *state) {
    const item_table *items = state->drawn.items;
    uint32_t shared = (items->has_extras ? USES_VERTEX_EXTRAS : 0) |
                      (items->flags & (ITEM_LINES | ITEM_POINTS) ? USES_LINES : 0);
    shared |= items->flags & ITEM_DRESSED ? USES_DRESS : 0;
    uint32_t features[2] = {sdf_material_features(&state->sdfs)}; // Opaque, and see-through.
    bool any_physical[2] = {state->sdfs.all.count > 0};
    state->sky_material = 0;
    for (uint32_t index = 0; index < materials_count(state->materials); index++) {
        const Material *packed = materials_packed(state->materials, index);
        bool backdrop = state->settings.environment.backdrop == DIO_BACKDROP_SKY &&
                        !state->sky_material && packed->baking.sky > SKY_BACKDROP;
        state->sky_material = backdrop ? index : state->sky_material;
        if (backdrop || geometry_uses_material(state->geometry, index)) {
            bool see_through =
                materials_traits(state->materials, index).item_flags & ITEM_SEE_THROUGH;
            features[see_through] |= packed->factors.uses;
            any_physical[see_through] |= !(packed->factors.uses & USES_BAKED);
        }
    }
    for (int i = 0; i < 2; i++) {
        features[i] |= shared | (features[i] && !any_physical[i] ? USES_ONLY_BAKED : 0);
    }
    state->opaque_features = features[0];
    state->see_through_features = features[1];
}

static void add_sdfs(stage *state) {
    sdf_objects *sdfs = &state->sdfs;
    shadows_disturb(state->shadow_maps, sdfs->disturbed.at, sdfs->disturbed.count);
    sdfs->disturbed.count = 0;
    if (sdfs->all.count > 0) {
        state->with_sdfs = sdf_prepare(sdfs, state->drawn.items);
        state->drawn.items = &state->with_sdfs;
        state->drawn.marched = sdfs;
    }
}

bool stage_prepare(stage *state, const dio_camera *camera, uint32_t width, uint32_t height,
                   level_timing levels, dio_error *error) {
    camera = camera ? camera : &camera_defaults;
    viewpoint place = camera_viewpoint(camera);
    lens optics = camera_lens(camera, width, height, BOX_EMPTY);
    if (!geometry_face(state->geometry, &place) ||
        !light_styles_prepare(&state->styles, state->context->device)) {
        return FAIL_MEMORY(error);
    }
    uint64_t revision = 0;
    const dio_texture_data *texels =
        flat_layers_texels(state->layers, state->settings.panorama, &revision);
    environment_repaint(state->surroundings, texels, revision);
    if (!client_programs_prepare(&state->programs, state->context, error) ||
        !materials_prepare(state->materials, error) ||
        !feeds_prepare(state->context->fed, materials_textures(state->materials), error) ||
        !environment_prepare(state->surroundings, &state->prefiltered, error) ||
        !solid_fields_prepare(state->solids, &place, &optics, state->layers, state->geometry,
                              error) ||
        !geometry_prepare(state->geometry, state->materials, levels, error)) {
        return false;
    }
    size_t count = 0;
    const box *disturbed = geometry_disturbed(state->geometry, &count);
    shadows_disturb(state->shadow_maps, disturbed, count);
    state->alpha_test = (alpha_test_context){state->geometry, state->materials};
    state->drawn =
        (visibility_scene){geometry_items(state->geometry), materials_address(state->materials),
                           host_alpha_test, &state->alpha_test};
    add_sdfs(state);
    gather_features(state);
    gpu_barrier(state->context->device);
    return true;
}

bool effects_want_rays(const dio_effects *effects) {
    return effects->path_trace || effects->rt_shadows || effects->rt_ao ||
           effects->rt_reflections || effects->gi;
}

bool stage_prepare_rays(stage *state, dvec3 eye, const lens *optics, ray_space *space,
                        dio_error *error) {
    if (state->drawn.marched && !sdf_prepare_rays(&state->sdfs, eye, optics)) {
        return gpu_explain_failure(state->context->device, error);
    }
    if (!space) {
        return true;
    }
    state->traced = state->traced ? state->traced : ray_scene_new(state->context, error);
    return state->traced &&
           (ray_scene_update(state->traced, state->geometry, state->materials, eye, space) ||
            gpu_explain_failure(state->context->device, error));
}

shade_features stage_ray_features(const stage *state, uint32_t frame_features) {
    uint32_t used = stage_material_features(state);
    uint32_t unused = HAS_SUN_SHADOWS | HAS_LAMP_SHADOWS | HAS_OCCLUSION | HAS_TRACED;
    return (shade_features){used & ~(uint32_t)(USES_LINES | USES_ONLY_BAKED),
                            frame_features & ~unused};
}
