#include "render/environment/environment.h"

#include <stdlib.h>

#include "base/blob.h"
#include "base/error.h"
#include "render/environment/albedo.h"
#include "render/environment/built_in.h"
#include "render/environment/prefilter.h"

struct environment {
    const render_context *context;
    dio_environment wanted;
    const dio_texture_data *texture;   // Retained, while it is the source.
    const dio_texture_data *repainted; // What stands in for it, or NULL.
    uint64_t repainted_revision;
    bool stale; // The levels are not those of the source.
    gpu_buffer *tables;
    gpu_buffer *levels;
    prefilter_layout layout;
    vec3 mean;
};

environment *environment_new(const render_context *context) {
    environment *state = calloc(1, sizeof *state);
    if (state) {
        state->context = context;
    }
    return state;
}

void environment_free(environment *state) {
    if (!state) {
        return;
    }
    gpu_buffer_free(state->context->device, state->tables);
    gpu_buffer_free(state->context->device, state->levels);
    blob_release(state->texture);
    free(state);
}

static bool same_gradient(const dio_environment *a, const dio_environment *b) {
    bool same = true;
    for (int i = 0; i < 3; i++) {
        same = same && a->zenith_color[i] == b->zenith_color[i] &&
               a->horizon_color[i] == b->horizon_color[i] &&
               a->ground_color[i] == b->ground_color[i];
    }
    return same;
}

void environment_sync(environment *state, const scene *source) {
    dio_environment wanted = *scene_environment(source);
    const dio_texture_data *texture = NULL;
    if (wanted.surroundings == DIO_SURROUNDINGS_TEXTURE) {
        uint32_t slot = scene_slot_of(source, wanted.texture.id);
        if (slot == SCENE_NONE) {
            wanted.surroundings = DIO_SURROUNDINGS_NONE;
        } else {
            texture = blob_retain(scene_texture_at(source, slot));
        }
    }
    state->stale |= wanted.surroundings != state->wanted.surroundings || texture != state->texture;
    state->stale |=
        wanted.surroundings == DIO_SURROUNDINGS_GRADIENT && !same_gradient(&wanted, &state->wanted);
    blob_release(state->texture);
    state->texture = texture;
    state->wanted = wanted;
}

void environment_repaint(environment *state, const dio_texture_data *texels, uint64_t revision) {
    state->stale |= revision != state->repainted_revision;
    state->repainted = texels;
    state->repainted_revision = revision;
}

// Makes a buffer, and gives where to write its contents.
static texel_pair *start_upload(gpu *device, gpu_buffer **buffer, size_t size, dio_error *error) {
    *buffer = gpu_buffer_new(device, size, GPU_MEMORY_DEVICE);
    texel_pair *contents = *buffer ? gpu_buffer_upload(device, *buffer, 0, size) : NULL;
    if (!contents) {
        gpu_buffer_free(device, *buffer);
        *buffer = NULL;
        gpu_submit(device, error); // It reports why.
    }
    return contents;
}

static bool make_tables(environment *state, dio_error *error) {
    size_t length = paired_grid_length(ALBEDO_SIDE);
    texel_pair *tables =
        start_upload(state->context->device, &state->tables, 2 * length * sizeof *tables, error);
    if (tables) {
        albedo_fill_specular(tables);
        albedo_fill_sheen(tables + length);
    }
    return tables;
}

static bool make_panorama(const environment *state, panorama *picture, dio_error *error) {
    if (state->texture) {
        dio_error problem;
        const dio_texture_data *texels = state->repainted ? state->repainted : state->texture;
        if (panorama_from_texture(texels, state->context->workers, picture, &problem)) {
            return true;
        }
        if (problem.code == DIO_OUT_OF_MEMORY) {
            return FAIL_MEMORY(error);
        }
        const char *name = state->texture->name;
        log_warning(&state->context->log, "%s: %s; the studio stands in for it",
                    name && *name ? name : "the environment's texture", problem.message);
    }
    return built_in_panorama(&state->wanted, picture, error);
}

static bool make_levels(environment *state, dio_error *error) {
    const render_context *context = state->context;
    gpu_buffer_free(context->device, state->levels);
    state->levels = NULL;
    if (state->wanted.surroundings == DIO_SURROUNDINGS_NONE) {
        return true;
    }
    panorama picture = {0};
    bool made = make_panorama(state, &picture, error);
    if (made) {
        state->layout = prefilter_layout_for(&picture);
        state->mean = panorama_mean(&picture);
        texel_pair *levels =
            start_upload(context->device, &state->levels, state->layout.size, error);
        made = levels && prefilter(&picture, &state->layout, context->workers, levels, error);
    }
    free(picture.texels);
    return made;
}

bool environment_prepare(environment *state, Environment *prepared, dio_error *error) {
    if ((!state->tables && !make_tables(state, error)) ||
        (state->stale && !make_levels(state, error))) {
        return false;
    }
    state->stale = false;
    gpu_address tables = gpu_buffer_address(state->tables);
    *prepared = (Environment){
        .levels = gpu_buffer_address(state->levels),
        .specular_table = tables,
        .sheen_table = tables + paired_grid_length(ALBEDO_SIDE) * sizeof(texel_pair),
        .mirror_side = state->layout.mirror_side,
        .glossy_side = state->layout.glossy_side,
        .turn = {cosf(state->wanted.rotation), sinf(state->wanted.rotation)},
        .scale = state->layout.scale * state->wanted.intensity,
        .mean = vec3_scale(state->mean, state->wanted.intensity),
    };
    return true;
}
