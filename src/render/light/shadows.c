#include "render/light/shadows.h"

#include <string.h>

#include "base/array.h"
#include "render/sdf/march.h"

enum {
    MOST_CELLS_ACROSS = 8192 / RASTER_SHADOW_CELL
};

typedef struct kept_map {
    uint32_t name;
    shadow_view view;
    View matrices;
    gpu_buffer *texels;
    bool is_used;
    uint32_t stale_count;
    uint8_t stale_cells[MOST_CELLS_ACROSS * MOST_CELLS_ACROSS];
} kept_map;

struct shadows {
    const render_context *context;
    const visibility_calls *calls;
    visibility *rasteriser;
    ARRAY(kept_map) maps;
};

shadows *shadows_new(const render_context *context, const visibility_calls *calls,
                     visibility *rasteriser) {
    shadows *state = calloc(1, sizeof *state);
    if (state) {
        *state = (shadows){context, calls, rasteriser};
    }
    return state;
}

void shadows_free(shadows *state) {
    if (!state) {
        return;
    }
    for (size_t i = 0; i < state->maps.count; i++) {
        gpu_buffer_free(state->context->device, state->maps.at[i].texels);
    }
    ARRAY_FREE(state->maps);
    free(state);
}

static uint32_t cells_across(const kept_map *map) {
    return divide_up(map->view.optics.width, RASTER_SHADOW_CELL);
}

static bool is_all_stale(const kept_map *map) {
    return map->stale_count == cells_across(map) * cells_across(map);
}

// The cells along one axis that the span from `low` to `high` falls in, at the box's depths.
static void cell_span(const lens *optics, box seen, double low, double high, int span[2]) {
    if (!optics->orthographic) {
        double nearest = MAX(seen.low.z, optics->near);
        low /= low < 0 ? nearest : seen.high.z;
        high /= high > 0 ? nearest : seen.high.z;
    }
    double size = optics->width;
    double first = CLAMP(low * optics->focal.x + optics->centre.x - 1, 0, size);
    double last = CLAMP(high * optics->focal.x + optics->centre.x + 1, -1, size - 1);
    span[0] = (int)floor(first / RASTER_SHADOW_CELL);
    span[1] = (int)floor(last / RASTER_SHADOW_CELL);
}

static void disturb_map(kept_map *map, box bounds) {
    const lens *optics = &map->view.optics;
    box seen = viewpoint_bounds(&map->view.place, bounds);
    if (box_is_empty(seen) || seen.high.z < optics->near) {
        return;
    }
    int columns[2];
    int rows[2];
    cell_span(optics, seen, seen.low.x, seen.high.x, columns);
    cell_span(optics, seen, seen.low.y, seen.high.y, rows);
    for (int row = rows[0]; row <= rows[1]; row++) {
        for (int column = columns[0]; column <= columns[1]; column++) {
            uint8_t *cell = &map->stale_cells[row * (int)cells_across(map) + column];
            map->stale_count += !*cell;
            *cell = 1;
        }
    }
}

void shadows_disturb(shadows *state, const box *boxes, size_t count) {
    for (size_t i = 0; i < state->maps.count; i++) {
        kept_map *map = &state->maps.at[i];
        for (size_t j = 0; j < count && !is_all_stale(map); j++) {
            disturb_map(map, boxes[j]);
        }
    }
}

static kept_map *find_map(shadows *state, uint32_t name) {
    for (size_t i = 0; i < state->maps.count; i++) {
        if (state->maps.at[i].name == name) {
            return &state->maps.at[i];
        }
    }
    return ARRAY_PUSH(state->maps, (kept_map){.name = name})
               ? &state->maps.at[state->maps.count - 1]
               : NULL;
}

static ShadowMap describe(const kept_map *map, dvec3 eye) {
    const viewpoint *place = &map->view.place;
    const lens *optics = &map->view.optics;
    return (ShadowMap){
        .texels = gpu_buffer_address(map->texels),
        .origin = vec3_narrow(dvec3_sub(place->eye, eye)),
        .right = place->right,
        .down = place->down,
        .forward = place->forward,
        .scale = optics->focal.x,
        .depth_scale = UINT16_MAX * (optics->orthographic ? -1 / optics->far : optics->near),
        .depth_offset = optics->orthographic ? UINT16_MAX : 0,
        .size = optics->width,
    };
}

bool shadows_draw(shadows *state, const visibility_scene *drawn, uint32_t name,
                  const shadow_view *view, dvec3 eye, ShadowMap *map) {
    kept_map *kept = find_map(state, name);
    size_t bytes = sizeof(uint16_t) * view->optics.width * view->optics.width;
    if (!kept || !gpu_buffer_fit(state->context->device, &kept->texels, bytes,
                                 raster_memory(state->context))) {
        return false;
    }
    View matrices = view_through(&view->place, &view->optics, view->detail_error);
    // NOLINTNEXTLINE(*-suspicious-memory-comparison, cert-*): other bits only cost a redraw.
    bool moved = memcmp(&matrices, &kept->matrices, sizeof matrices) != 0;
    shadow_target target = {kept->texels, 0, moved ? NULL : kept->stale_cells};
    if ((moved || kept->stale_count > 0) &&
        (!state->calls->draw_shadow(state->rasteriser, drawn, &matrices, &target) ||
         (drawn->marched &&
          !sdf_draw_shadow(drawn->marched, &view->place, &view->optics, &target)))) {
        return false;
    }
    *kept = (kept_map){name, *view, matrices, kept->texels, .is_used = true};
    *map = describe(kept, eye);
    return true;
}

void shadows_drop_unused(shadows *state) {
    for (size_t i = state->maps.count; i-- > 0;) {
        kept_map *map = &state->maps.at[i];
        if (map->is_used) {
            map->is_used = false;
        } else {
            gpu_buffer_free(state->context->device, map->texels);
            *map = state->maps.at[--state->maps.count];
        }
    }
}
