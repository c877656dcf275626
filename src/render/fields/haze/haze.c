#include "render/fields/haze/haze.h"

#include "base/array.h"
#include "base/error.h"
#include "base/id_map.h"
#include "base/limits.h"
#include "render/fields/flames/flame.h"
#include "render/fields/haze/lists.h"
#include "render/fields/splats/cloud.h"
#include "render/fields/volumes/volume.h"

#include "blend_haze.comp.h"
#include "project_haze.comp.h"

// A visible instance that shows splats, a flame, a volume or several of them.
typedef struct carrier {
    uint32_t slot;
    scene_instance shown; // Its arrays are not read.
    affine previous_world;
    flame *flame;      // Each instance has its own, since the picture follows its size on screen.
    lit_volume volume; // Likewise, since its shadows follow how it is turned.
} carrier;

struct haze {
    const render_context *context;
    ARRAY(carrier) carriers;
    id_map by_slot;            // From an instance's slot plus 1 to its carrier.
    ARRAY(splat_cloud) clouds; // By their slots.
    ARRAY(Placement) placements;
    ARRAY(item_source) sources;
    gpu_buffer *imprints;
    gpu_buffer *reaches;
    haze_lists lists;
    volume_sun sun;
};

haze *haze_new(const render_context *context) {
    haze *state = calloc(1, sizeof *state);
    if (state) {
        state->context = context;
    }
    return state;
}

void haze_free(haze *state) {
    if (!state) {
        return;
    }
    gpu *device = state->context->device;
    for (size_t i = 0; i < state->carriers.count; i++) {
        flame_free(state->carriers.at[i].flame);
        volume_set(&state->carriers.at[i].volume, device, NULL);
    }
    for (size_t i = 0; i < state->clouds.count; i++) {
        splat_cloud_set(&state->clouds.at[i], device, NULL);
    }
    ARRAY_FREE(state->carriers);
    ARRAY_FREE(state->clouds);
    ARRAY_FREE(state->placements);
    ARRAY_FREE(state->sources);
    id_map_free(&state->by_slot);
    gpu_buffer_free(device, state->imprints);
    gpu_buffer_free(device, state->reaches);
    haze_lists_free(&state->lists, device);
    free(state);
}

static bool drop_carrier(haze *state, uint32_t index) {
    carrier *gone = &state->carriers.at[index];
    flame_free(gone->flame);
    volume_set(&gone->volume, state->context->device, NULL);
    id_map_remove(&state->by_slot, gone->slot + 1ULL);
    *gone = state->carriers.at[--state->carriers.count];
    return index == state->carriers.count || id_map_put(&state->by_slot, gone->slot + 1ULL, index);
}

static bool sync_instance(haze *state, uint32_t slot, const scene_instance *shown) {
    uint32_t index = id_map_get(&state->by_slot, slot + 1ULL);
    if (!shown || !shown->visible ||
        (shown->splats == SCENE_NONE && shown->flame == SCENE_NONE &&
         shown->volume == SCENE_NONE)) {
        return index == ID_MAP_ABSENT || drop_carrier(state, index);
    }
    if (index == ID_MAP_ABSENT) {
        index = (uint32_t)state->carriers.count;
        if (!ARRAY_PUSH(state->carriers, (carrier){.slot = slot}) ||
            !id_map_put(&state->by_slot, slot + 1ULL, index)) {
            return false;
        }
    }
    carrier *kept = &state->carriers.at[index];
    kept->previous_world = kept->shown.key == shown->key ? kept->previous_world : shown->world;
    kept->shown = *shown;
    return true;
}

static bool sync_flame(haze *state, carrier *kept, const dio_flame_data *data) {
    if (!data) {
        flame_free(kept->flame);
        kept->flame = NULL;
        return true;
    }
    kept->flame = kept->flame ? kept->flame : flame_new(state->context);
    if (kept->flame) {
        flame_set(kept->flame, data);
    }
    return kept->flame;
}

bool haze_sync(haze *state, const scene *source) {
    uint32_t cloud_count = scene_slot_count(source, SCENE_SPLATS);
    bool has_volumes = scene_slot_count(source, SCENE_VOLUMES) > 0;
    if (cloud_count == 0 && !has_volumes && scene_slot_count(source, SCENE_FLAMES) == 0) {
        return true;
    }
    if (!ARRAY_RESIZE(state->clouds, cloud_count)) {
        return false;
    }
    scene_changes changed = scene_changed(source, SCENE_SPLATS);
    for (size_t i = 0; i < changed.count; i++) {
        splat_cloud_set(&state->clouds.at[changed.slots[i]], state->context->device,
                        scene_splats_at(source, changed.slots[i]));
    }
    for (size_t i = 0; i < state->carriers.count; i++) {
        state->carriers.at[i].previous_world = state->carriers.at[i].shown.world;
    }
    bool synced = true;
    changed = scene_changed(source, SCENE_INSTANCES);
    for (size_t i = 0; synced && i < changed.count; i++) {
        synced =
            sync_instance(state, changed.slots[i], scene_instance_at(source, changed.slots[i]));
    }
    for (size_t i = 0; synced && i < state->carriers.count; i++) {
        carrier *kept = &state->carriers.at[i];
        synced = sync_flame(state, kept, scene_flame_at(source, kept->shown.flame));
        volume_set(&kept->volume, state->context->device,
                   scene_volume_at(source, kept->shown.volume));
    }
    if (has_volumes) {
        state->sun = volume_find_sun(source);
    }
    return synced;
}

static void store_rows(const affine *from, vec4 rows[3]) {
    vec3 origin = vec3_narrow(from->origin);
    rows[0] = (vec4){from->x.x, from->y.x, from->z.x, origin.x};
    rows[1] = (vec4){from->x.y, from->y.y, from->z.y, origin.y};
    rows[2] = (vec4){from->x.z, from->y.z, from->z.z, origin.z};
}

// `own` leads from the contents' space to the instance's.
static bool add_placement(haze *state, const carrier *kept, const haze_view *view,
                          const affine *own, Placement placed) {
    affine now = affine_seen_from(affine_multiply(&kept->shown.world, own), view->place->eye);
    affine before =
        affine_seen_from(affine_multiply(&kept->previous_world, own), view->previous_eye);
    affine inverse = affine_inverse(&now);
    affine to_previous = affine_multiply(&before, &inverse);
    placed.label = kept->shown.label;
    placed.axes[0] = now.x;
    placed.axes[1] = now.y;
    placed.axes[2] = now.z;
    placed.origin = vec3_narrow(now.origin);
    store_rows(&inverse, placed.to_own);
    store_rows(&to_previous, placed.to_previous);
    return ARRAY_PUSH(state->placements, placed) &&
           ARRAY_PUSH(state->sources, (item_source){kept->shown.key, kept->shown.label});
}

// One that is scaled to nothing is left out.
static bool place_volume(haze *state, carrier *kept, const haze_view *view, uint32_t *features) {
    affine own = volume_cell_space(kept->volume.data);
    affine to_world = affine_multiply(&kept->shown.world, &own);
    if (!isnormal(affine_determinant(&to_world))) {
        return true;
    }
    Placement placed = {0};
    *features |= HAS_VOLUMES;
    timer_pass(view->timer, "prepare");
    return volume_prepare(&kept->volume, state->context->device, &to_world, state->sun, &placed) &&
           add_placement(state, kept, view, &own, placed);
}

static bool place_contents(haze *state, carrier *kept, const haze_view *view, uint32_t *features) {
    if (kept->shown.splats != SCENE_NONE) {
        Placement placed = {.cutoff = kept->shown.splat_cutoff};
        timer_pass(view->timer, "prepare");
        if (!splat_cloud_prepare(&state->clouds.at[kept->shown.splats], state->context, &placed) ||
            !add_placement(state, kept, view, &AFFINE_IDENTITY, placed)) {
            return false;
        }
        *features |= HAS_SPLATS;
    }
    if (kept->flame) {
        flame_view seen = {view->place, view->optics, &kept->shown.world, view->real_time,
                           view->abandon};
        flame_picture picture;
        if (!flame_draw(kept->flame, &seen, view->timer, &picture) ||
            !add_placement(state, kept, view, &picture.to_instance,
                           (Placement){.contents = picture.pixels,
                                       .count = 1,
                                       .width = picture.width,
                                       .height = picture.height})) {
            return false;
        }
        *features |= HAS_FLAMES;
    }
    return !kept->volume.data || place_volume(state, kept, view, features);
}

static void project(const haze *state, const haze_view *view, const Haze *lists) {
    const lens *optics = view->optics;
    ProjectPass pass = {
        .imprints = lists->imprints,
        .reaches = gpu_buffer_address(state->reaches),
        .right = view->place->right,
        .down = view->place->down,
        .forward = view->place->forward,
        .focal = optics->focal,
        .centre = optics->centre,
        .size = {(float)optics->width, (float)optics->height},
        .near = view->near,
        .margin = view->jittered ? 0.5f : 0,
        .tile_shift = lists->tile_shift,
    };
    gpu_barrier(state->context->device);
    for (; pass.index < lists->placement_count; pass.index++) {
        const Placement *placed = &state->placements.at[pass.index];
        bool is_whole = placed->width > 0 || placed->medium.cells[0] > 0;
        pass.placement = lists->placements + pass.index * sizeof *placed;
        dispatch_for_imprints(
            state->context->device,
            GPU_SHADER(project_haze_comp, optics->orthographic, is_whole, placed->degree), &pass,
            sizeof pass, placed->count);
    }
}

static bool number_imprints(haze *state, uint32_t *count, dio_error *error) {
    for (size_t i = 0; i < state->placements.count; i++) {
        state->placements.at[i].first = *count;
        *count += state->placements.at[i].count;
        if (*count > LIMIT_SPLATS) {
            return FAIL(error, DIO_PAST_LIMIT, "the scene shows more than %d splats", LIMIT_SPLATS);
        }
    }
    return true;
}

bool haze_prepare(haze *state, const haze_view *view, Haze *lists, uint32_t *features,
                  dio_error *error) {
    const render_context *context = state->context;
    gpu *device = context->device;
    bool placed = true;
    state->placements.count = state->sources.count = 0;
    for (size_t i = 0; placed && i < state->carriers.count; i++) {
        placed = place_contents(state, &state->carriers.at[i], view, features);
    }
    if (placed && state->placements.count == 0) {
        return true;
    }
    uint32_t count = 0;
    if (placed && !number_imprints(state, &count, error)) {
        return false;
    }
    if (!placed ||
        !gpu_buffer_fit(device, &state->imprints, count * sizeof(Imprint), GPU_MEMORY_DEVICE) ||
        !gpu_buffer_fit(device, &state->reaches, count * sizeof(Reach), raster_memory(context))) {
        return gpu_explain_failure(device, error);
    }
    uint32_t shift = context->on_host ? 3 : 4;
    *lists = (Haze){
        .placements = gpu_scratch_copy(device, state->placements.at,
                                       state->placements.count * sizeof(Placement)),
        .imprints = gpu_buffer_address(state->imprints),
        .placement_count = (uint32_t)state->placements.count,
        .tiles_across = divide_up(view->optics->width, 1U << shift),
        .tile_shift = shift,
    };
    timer_pass(view->timer, "project");
    project(state, view, lists);
    timer_pass(view->timer, "sort");
    lists_request request = {state->reaches, count, lists->tiles_across,
                             lists->tiles_across * divide_up(view->optics->height, 1U << shift)};
    return (context->on_host ? haze_list_on_host : haze_list_on_device)(&state->lists, context,
                                                                        &request, lists, error);
}

void haze_blend(const render_context *context, const Shading *frame, uint32_t features,
                uint32_t part) {
    gpu *device = context->device;
    uint32_t read = HAS_HAZE | HAS_FOG | HAS_ORTHOGRAPHIC_CAMERA | HAS_LIGHT_PICTURE | HAS_SUMS |
                    3U << TONE_MAP_SHIFT;
    read |= features & HAS_VOLUMES ? HAS_SURROUNDINGS : 0;
    uint32_t side = 1U << frame->haze.tile_shift;
    // On a CPU an invocation takes several rows, which share the loading of each imprint.
    uint32_t rows = gpu_traits_of(device)->like_cpu && !(features & HAS_VOLUMES) ? 8 : 1;
    gpu_address arguments[] = {gpu_scratch_copy(device, frame, sizeof *frame), 0};
    gpu_barrier(device);
    gpu_dispatch(device,
                 GPU_SHADER(blend_haze_comp, 0, features & read, side * side / rows, rows, part),
                 arguments, sizeof arguments, frame->haze.tiles_across,
                 divide_up(frame->camera.view.height, side));
}

item_source haze_source(const haze *state, uint32_t placement) {
    return state->sources.at[placement];
}
