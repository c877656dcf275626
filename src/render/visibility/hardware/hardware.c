// Visibility and shadow maps by the device's rasteriser. Nothing here waits for the device, and the
// number of commands does not depend on the size of the scene. work.h says how it is laid out.
#include "render/visibility/visibility.h"

#include <stdlib.h>
#include <string.h>

#include "base/error.h"
#include "render/visibility/hardware/lists.h"
#include "render/visibility/hardware/pyramid.h"

#include "draw_masked.frag.samplers.h"
#include "draw_masked_shadow.frag.samplers.h"
#include "draw_see_through.frag.samplers.h"
#include "draw_solid.frag.h"
#include "keys_to_samples.comp.h"
#include "pull_cluster.vert.h"

enum {
    // Fewer clusters than this are drawn in less time than the pyramid and a second phase take.
    CLUSTERS_WORTH_OCCLUDING = 512,
    MOST_FRAGMENTS = 1 << 26, // A gibibyte, which is the most that every device can allocate.
};

struct visibility {
    gpu *device;
    dio_log log;
    cluster_lists lists;
    gpu_attachment *camera_depth;
    gpu_attachment *shadow_depth;
    gpu_buffer *keys;
    gpu_buffer *depths;
    gpu_buffer *heads;
    gpu_buffer *fragments;
    gpu_buffer *pyramid;
    View pyramid_view;  // Zeroed if there is no pyramid.
    gpu_buffer *report; // The start of the Counts of the last camera view that has finished.
    uint32_t fragment_room;
    bool warned;
};

static visibility *create(const render_context *context) {
    visibility *state = calloc(1, sizeof *state);
    gpu_buffer *report = gpu_buffer_new(context->device, sizeof(Counts), GPU_MEMORY_SHARED);
    if (!state || !report) {
        gpu_buffer_free(context->device, report);
        free(state);
        return NULL;
    }
    memset(gpu_buffer_mapped(report), 0, sizeof(Counts));
    *state = (visibility){.device = context->device, .log = context->log, .report = report};
    return state;
}

static void destroy(visibility *state) {
    if (!state) {
        return;
    }
    gpu *device = state->device;
    cluster_lists_free(device, &state->lists);
    gpu_attachment_free(device, state->camera_depth);
    gpu_attachment_free(device, state->shadow_depth);
    gpu_buffer_free(device, state->keys);
    gpu_buffer_free(device, state->depths);
    gpu_buffer_free(device, state->heads);
    gpu_buffer_free(device, state->fragments);
    gpu_buffer_free(device, state->pyramid);
    gpu_buffer_free(device, state->report);
    free(state);
}

// Also called without waiting, when the report is a frame or two old, so that live frames that ran
// out of room mend themselves.
static bool overflowed(visibility *state) {
    const volatile Counts *report = gpu_buffer_mapped(state->report);
    uint32_t offered = report->fragments;
    if (!state->warned && (report->clusters >= MOST_VIEW_CLUSTERS || offered > MOST_FRAGMENTS)) {
        log_warning(&state->log,
                    "part of the scene is not drawn: one view can hold %d clusters of triangles "
                    "and %d see-through fragments",
                    MOST_VIEW_CLUSTERS, MOST_FRAGMENTS);
        state->warned = true;
    }
    if (offered <= state->fragment_room || state->fragment_room >= MOST_FRAGMENTS) {
        return false;
    }
    state->fragment_room = MIN(offered + offered / 4, (uint32_t)MOST_FRAGMENTS);
    return true;
}

static Work start_work(const visibility_scene *drawn, const View *view, gpu_rectangle area) {
    return (Work){.view = *view,
                  .materials = drawn->materials,
                  .area_low = {(float)area.x, (float)area.y},
                  .area_high = {(float)(area.x + area.width), (float)(area.y + area.height)}};
}

static gpu_draw pipeline_of(uint32_t list, bool for_shadow) {
    gpu_draw draw = {.vertex = GPU_SHADER(pull_cluster_vert, 0),
                     .cull_back_faces = list == LIST_ONE_SIDED,
                     .write_depth = for_shadow || list == LIST_ONE_SIDED || list == LIST_TWO_SIDED};
    if (list == LIST_SEE_THROUGH) {
        draw.fragment = GPU_SHADER(draw_see_through_frag_samplers, 0);
    } else if (list == LIST_MASKED) {
        draw.fragment = for_shadow ? GPU_SHADER(draw_masked_shadow_frag_samplers, 0)
                                   : GPU_SHADER(draw_masked_frag_samplers, 0);
    } else if (!for_shadow) {
        draw.fragment = GPU_SHADER(draw_solid_frag, 0);
    }
    return draw;
}

// One pass, of the lists from `arguments.list` to `last_list`.
static void draw_lists(visibility *state, const Work *work, const gpu_pass *pass,
                       WorkArguments arguments, uint32_t last_list) {
    gpu_begin_pass(state->device, pass);
    for (; arguments.list <= last_list; arguments.list++) {
        if (work->lists[arguments.list]) {
            gpu_draw draw = pipeline_of(arguments.list, work->for_shadow);
            cluster_lists_draw(state->device, &state->lists, &draw, arguments);
        }
    }
    gpu_end_pass(state->device);
}

static void draw_phase(visibility *state, const Work *work, const gpu_pass *pass,
                       WorkArguments arguments) {
    cluster_lists_cull(state->device, &state->lists, work, arguments.work, arguments.phase);
    draw_lists(state, work, pass, arguments, LIST_MASKED);
}

// The buffer's address if it is wanted and fits; otherwise 0. The device remembers a failure.
static gpu_address fit_if(bool wanted, gpu *device, gpu_buffer **buffer, size_t size) {
    return wanted ? gpu_buffer_room(device, buffer, size) : 0;
}

static void fit_pictures(visibility *state, const item_table *items, bool with_depths, Work *work) {
    gpu *device = state->device;
    const View *view = &work->view;
    size_t pixels = (size_t)view->width * view->height;
    bool see_through = items->flags & ITEM_SEE_THROUGH;
    overflowed(state);
    state->fragment_room = MAX(state->fragment_room, MIN(pixels, MOST_FRAGMENTS));
    work->fragment_room = state->fragment_room;
    work->keys = fit_if(true, device, &state->keys, pixels * sizeof(Sample));
    work->depths = fit_if(with_depths, device, &state->depths, pixels * sizeof(float));
    work->heads = fit_if(see_through, device, &state->heads, pixels * sizeof(uint32_t));
    work->fragments =
        fit_if(see_through, device, &state->fragments, work->fragment_room * sizeof(Fragment));
    work->pyramid = fit_if(items->cluster_count >= CLUSTERS_WORTH_OCCLUDING, device,
                           &state->pyramid, pyramid_bytes(view));

    work->last_view = state->pyramid_view;
    work->two_phases = work->pyramid && work->last_view.width == view->width &&
                       work->last_view.height == view->height;
    state->pyramid_view = work->pyramid ? *view : (View){0};
}

static void record_camera(visibility *state, const Work *work, gpu_pass pass, gpu_address copy) {
    gpu *device = state->device;
    size_t pixels = (size_t)pass.width * pass.height;
    WorkArguments arguments = {.work = copy, .phase = PHASE_EARLY};
    gpu_barrier(device);
    gpu_buffer_fill(device, state->keys, 0, pixels * sizeof(Sample), 0);
    gpu_buffer_fill(device, state->heads, 0, work->heads ? pixels * sizeof(uint32_t) : 0, 0);
    draw_phase(state, work, &pass, arguments);
    pass.keep = true;
    if (work->pyramid) {
        pyramid_record(device, work);
    }
    if (work->two_phases) {
        arguments.phase = PHASE_LATE;
        draw_phase(state, work, &pass, arguments);
    }
    if (work->heads) {
        gpu_barrier(device);
        arguments.list = LIST_SEE_THROUGH;
        draw_lists(state, work, &pass, arguments, LIST_SEE_THROUGH);
    }
    gpu_barrier(device);
    gpu_dispatch(device, GPU_SHADER(keys_to_samples_comp, 0), &arguments, sizeof arguments,
                 divide_up(pass.width, WORK_GROUP), pass.height);
    gpu_buffer_copy(device, state->report, 0, state->lists.counts, 0,
                    offsetof(Counts, cluster_groups));
}

// Makes the room that any view needs, and gives the address of a copy of `work`; 0 on failure.
static gpu_address finish_work(visibility *state, const item_table *items, Work *work) {
    bool fitted = cluster_lists_fit(state->device, &state->lists, items, work);
    return fitted ? gpu_scratch_copy(state->device, work, sizeof *work) : 0;
}

static bool draw_camera(visibility *state, const visibility_scene *drawn, const View *view,
                        bool with_depths, visibility_picture *picture) {
    gpu_rectangle whole = {0, 0, view->width, view->height};
    Work work = start_work(drawn, view, whole);
    fit_pictures(state, drawn->items, with_depths, &work);
    gpu_address copy = finish_work(state, drawn->items, &work);
    if (!copy || !gpu_attachment_fit(state->device, &state->camera_depth, view->width, view->height,
                                     GPU_DEPTH_32)) {
        return false;
    }
    record_camera(state, &work, (gpu_pass){state->camera_depth, view->width, view->height, whole},
                  copy);
    *picture = (visibility_picture){work.keys, work.depths, work.heads, work.fragments};
    return true;
}

// The rectangle around the stale cells, which has no width if there are none.
static gpu_rectangle stale_area(const View *view, const uint8_t *cells) {
    if (!cells) {
        return (gpu_rectangle){0, 0, view->width, view->height};
    }
    uint32_t left = view->width;
    uint32_t top = view->height;
    uint32_t right = 0;
    uint32_t bottom = 0;
    for (uint32_t y = 0; y < view->height; y += RASTER_SHADOW_CELL) {
        for (uint32_t x = 0; x < view->width; x += RASTER_SHADOW_CELL) {
            if (*cells++) {
                left = MIN(left, x);
                top = MIN(top, y);
                right = MAX(right, MIN(x + RASTER_SHADOW_CELL, view->width));
                bottom = MIN(y + RASTER_SHADOW_CELL, view->height);
            }
        }
    }
    return right > 0 ? (gpu_rectangle){left, top, right - left, bottom - top} : (gpu_rectangle){0};
}

static void mark_stale(const View *view, uint8_t *cells, gpu_rectangle area) {
    size_t across = divide_up(view->width, RASTER_SHADOW_CELL);
    for (uint32_t y = area.y; cells && y < area.y + area.height; y += RASTER_SHADOW_CELL) {
        memset(cells + y / RASTER_SHADOW_CELL * across + area.x / RASTER_SHADOW_CELL, 1,
               divide_up(area.width, RASTER_SHADOW_CELL));
    }
}

static bool draw_shadow(visibility *state, const visibility_scene *drawn, const View *view,
                        const shadow_target *target) {
    gpu_rectangle area = stale_area(view, target->stale_cells);
    if (area.width == 0) {
        return true;
    }
    mark_stale(view, target->stale_cells, area);
    Work work = start_work(drawn, view, area);
    work.for_shadow = true;
    gpu_address copy = finish_work(state, drawn->items, &work);
    if (!copy || !gpu_attachment_fit(state->device, &state->shadow_depth, view->width, view->height,
                                     GPU_DEPTH_16)) {
        return false;
    }
    gpu_pass pass = {state->shadow_depth, view->width, view->height, area};
    draw_phase(state, &work, &pass, (WorkArguments){.work = copy, .phase = PHASE_EARLY});
    gpu_copy_depth(state->device, &pass, target->buffer, target->offset);
    return true;
}

const visibility_calls hardware_visibility = {create, destroy, draw_camera, draw_shadow,
                                              overflowed};
