#include "scene/layer_plan.h"

#include <inttypes.h>

#include "base/error.h"

// A layer with what it is sorted by. `group` is first its canvas's slot, and then its rank.
typedef struct sorted_layer {
    scene_layer planned;
    uint32_t group;
    int32_t order;
    uint64_t serial;
} sorted_layer;

static const uint32_t GROUP_UNDER = UINT32_MAX - 1;
static const uint32_t GROUP_OVER = UINT32_MAX;

typedef enum visit_state {
    UNVISITED,
    VISITING,
    VISITED,
} visit_state;

// A canvas in a depth-first walk through the canvases that it shows.
typedef struct canvas_node {
    size_t first_layer, end_layer;
    size_t layer, input; // How far the walk has come.
    uint32_t caller;     // A node, or ID_MAP_ABSENT.
    visit_state visit;
} canvas_node;

typedef struct planner {
    const scene *state;
    layer_plan plan;
    ARRAY(sorted_layer) sorted;
    ARRAY(canvas_node) nodes;
    id_map node_of; // From a canvas's id.
    uint32_t ranks;
} planner;

static bool add_input(planner *work, size_t first, uint64_t id) {
    size_t count = work->plan.inputs.count;
    bool repeats = count > first && work->plan.inputs.at[count - 1] == id;
    return !id || repeats || ARRAY_PUSH(work->plan.inputs, id);
}

static bool add_layer(planner *work, const entry *stored, const dio_layer *layer) {
    size_t first = work->plan.inputs.count;
    bool added = add_input(work, first, layer->columns.source.id) &&
                 add_input(work, first, layer->packed.shared.texture.id) &&
                 add_input(work, first, layer->grid.font.id) &&
                 add_input(work, first, layer->overlay.id);
    for (uint32_t i = 0; added && i < layer->sprite_count; i++) {
        added = add_input(work, first, layer->sprites[i].texture.id);
    }
    for (uint32_t i = 0; added && i < layer->text_count; i++) {
        added = add_input(work, first, layer->texts[i].font.id);
    }
    const dio_layer_list *list = stored->record;
    uint32_t canvas = scene_slot_of(work->state, layer->canvas.id);
    uint32_t side = layer->under ? GROUP_UNDER : GROUP_OVER;
    sorted_layer next = {{layer, list, stored->id, canvas, first, work->plan.inputs.count - first},
                         layer->canvas.id ? canvas : side,
                         list->order,
                         stored->serial};
    return added && ARRAY_PUSH(work->sorted, next);
}

static bool gather_layers(planner *work) {
    const table *lists = &work->state->tables[KIND_LAYERS];
    for (uint32_t slot = 0; slot < lists->count.slots; slot++) {
        const dio_layer_list *list = lists->entries[slot].record;
        for (uint32_t i = 0; list && i < list->count; i++) {
            if (!add_layer(work, &lists->entries[slot], &list->layers[i])) {
                return false;
            }
        }
    }
    return ARRAY_RESERVE(work->plan.layers, work->sorted.count);
}

#define COMPARE(a, b) (((a) > (b)) - ((a) < (b)))

static int compare_layers(const void *left, const void *right) {
    const sorted_layer *a = left;
    const sorted_layer *b = right;
    if (a->group != b->group) {
        return COMPARE(a->group, b->group);
    }
    if (a->order != b->order) {
        return COMPARE(a->order, b->order);
    }
    return a->serial != b->serial ? COMPARE(a->serial, b->serial)
                                  : COMPARE(a->planned.layer, b->planned.layer);
}

static void sort_layers(planner *work) {
    if (work->sorted.count > 1) {
        qsort(work->sorted.at, work->sorted.count, sizeof(sorted_layer), compare_layers);
    }
}

static bool make_nodes(planner *work) {
    const sorted_layer *layers = work->sorted.at;
    for (size_t i = 0; i < work->sorted.count && layers[i].group < GROUP_UNDER; i++) {
        if ((i == 0 || layers[i].group != layers[i - 1].group) &&
            !(id_map_put(&work->node_of, layers[i].planned.layer->canvas.id,
                         (uint32_t)work->nodes.count) &&
              ARRAY_PUSH(work->nodes, (canvas_node){.first_layer = i, .layer = i}))) {
            return false;
        }
        work->nodes.at[work->nodes.count - 1].end_layer = i + 1;
    }
    return true;
}

// The next canvas that the node's layers read, or ID_MAP_ABSENT.
static uint32_t next_shown(const planner *work, canvas_node *node) {
    for (; node->layer < node->end_layer; node->layer++, node->input = 0) {
        const scene_layer *layer = &work->sorted.at[node->layer].planned;
        while (node->input < layer->input_count) {
            uint64_t id = work->plan.inputs.at[layer->first_input + node->input++];
            uint32_t shown = id_map_get(&work->node_of, id);
            if (shown != ID_MAP_ABSENT) {
                return shown;
            }
        }
    }
    return ID_MAP_ABSENT;
}

static bool refuse_cycle(const planner *work, const canvas_node *node, bool is_direct,
                         dio_error *error) {
    const scene_layer *culprit = &work->sorted.at[node->layer].planned;
    error_set(error, DIO_CYCLE, "layers[%td]: canvas %" PRIu64 " is drawn into itself%s",
              culprit->layer - culprit->list->layers, culprit->layer->canvas.id,
              is_direct ? "" : ", by way of another canvas");
    return operation_fail_at(OP_SET_LAYERS, culprit->key, error);
}

// Ranks the canvas after all that it shows.
static bool rank_from(planner *work, uint32_t root, dio_error *error) {
    work->nodes.at[root].caller = ID_MAP_ABSENT;
    for (uint32_t current = root; current != ID_MAP_ABSENT;) {
        canvas_node *node = &work->nodes.at[current];
        node->visit = VISITING;
        uint32_t shown = next_shown(work, node);
        if (shown == ID_MAP_ABSENT) {
            for (size_t i = node->first_layer; i < node->end_layer; i++) {
                work->sorted.at[i].group = work->ranks;
            }
            work->ranks++;
            node->visit = VISITED;
            current = node->caller;
        } else if (work->nodes.at[shown].visit == VISITING) {
            return refuse_cycle(work, node, shown == current, error);
        } else if (work->nodes.at[shown].visit == UNVISITED) {
            work->nodes.at[shown].caller = current;
            current = shown;
        }
    }
    return true;
}

static bool make_plan(planner *work, dio_error *error) {
    if (!gather_layers(work)) {
        return FAIL_MEMORY(error);
    }
    sort_layers(work);
    if (!make_nodes(work)) {
        return FAIL_MEMORY(error);
    }
    for (uint32_t node = 0; node < work->nodes.count; node++) {
        if (work->nodes.at[node].visit == UNVISITED && !rank_from(work, node, error)) {
            return false;
        }
    }
    sort_layers(work);
    for (size_t i = 0; i < work->sorted.count; i++) {
        work->plan.layers.at[work->plan.layers.count++] = work->sorted.at[i].planned;
    }
    return true;
}

// A canvas also changes when a list stops drawing into it.
static void mark_former_canvases(scene *state) {
    for (size_t i = 0; i < state->plan.layers.count; i++) {
        const scene_layer *former = &state->plan.layers.at[i];
        entry_ref list = find_entry(state, former->key);
        if (former->canvas != SCENE_NONE &&
            (!list || entry_at(state, list)->record != former->list)) {
            make_pending(state, ref_of(KIND_TEXTURE, former->canvas), true);
        }
    }
}

bool layer_plan_update(scene *state, dio_error *error) {
    if (state->tables[KIND_LAYERS].lists[LIST_SAVED].count == 0) {
        return true;
    }
    planner work = {.state = state};
    bool planned = make_plan(&work, error);
    if (planned) {
        mark_former_canvases(state);
        layer_plan former = state->plan;
        state->plan = work.plan;
        work.plan = former;
    }
    layer_plan_free(&work.plan);
    ARRAY_FREE(work.sorted);
    ARRAY_FREE(work.nodes);
    id_map_free(&work.node_of);
    return planned;
}

static bool is_pending(const scene *state, uint64_t id) {
    entry_ref ref = find_entry(state, id);
    return table_of(state, ref)->marks[ref_slot(ref)] & 1 << LIST_PENDING;
}

void layer_plan_spread_changes(scene *state) {
    const layer_plan *plan = &state->plan;
    for (size_t i = 0; i < plan->layers.count && plan->layers.at[i].canvas != SCENE_NONE; i++) {
        const scene_layer *layer = &plan->layers.at[i];
        bool changed = is_pending(state, layer->key);
        for (size_t j = 0; !changed && j < layer->input_count; j++) {
            changed = is_pending(state, plan->inputs.at[layer->first_input + j]);
        }
        if (changed) {
            make_pending(state, ref_of(KIND_TEXTURE, layer->canvas), true);
        }
    }
}

void layer_plan_free(layer_plan *plan) {
    ARRAY_FREE(plan->layers);
    ARRAY_FREE(plan->inputs);
}

scene_layers scene_layers_of(const scene *state) {
    return (scene_layers){state->plan.layers.at, state->plan.layers.count, state->plan.inputs.at};
}

const dio_font_data *scene_font_of(const scene *state, uint64_t id) {
    return find_record(state, id, KIND_FONT);
}

bool scene_visible_place(const scene *state, dio_key key, affine *world) {
    const instance_state *instance = find_instance_state(state, key);
    if (instance) {
        *world = instance->world;
    }
    return instance && instance->shown.visible;
}
