#include "scene/hierarchy.h"

#include <inttypes.h>

#include "base/error.h"
#include "scene/lifetime.h"
#include "scene/programs.h"

static bool find_parent(const scene *state, dio_key key, entry_ref *parent, dio_error *error) {
    *parent = key ? require_entry(state, key, KIND_INSTANCE, "parent", error) : 0;
    return *parent || !key;
}

static bool check_no_cycle(const scene *state, entry_ref child, entry_ref parent,
                           dio_error *error) {
    const entry *moved = entry_at(state, child);
    entry_ref above = parent;
    while (moved->first_child && above && entry_at(state, above)->depth > moved->depth) {
        above = entry_at(state, above)->parent;
    }
    return above != child ||
           FAIL(error, DIO_CYCLE, "parent %" PRIu64 " is the instance itself, or is carried by it",
                entry_at(state, parent)->id);
}

// The entry after `ref` in a walk of the tree under `root` that takes parents first.
static entry_ref next_in_tree(const scene *state, entry_ref ref, entry_ref root) {
    if (entry_at(state, ref)->first_child) {
        return entry_at(state, ref)->first_child;
    }
    while (ref != root && !entry_at(state, ref)->next) {
        ref = entry_at(state, ref)->parent;
    }
    return ref == root ? 0 : entry_at(state, ref)->next;
}

static bool update_depths(scene *state, entry_ref root, dio_error *error) {
    for (entry_ref ref = root; ref; ref = next_in_tree(state, ref, root)) {
        const entry *below = entry_at(state, ref);
        if (ref_kind(ref) != KIND_INSTANCE) {
            continue;
        }
        int depth = below->parent ? entry_at(state, below->parent)->depth + 1 : 0;
        if (depth == below->depth) {
            break;
        }
        if (depth > LIMIT_PARENT_DEPTH) {
            return FAIL(error, DIO_PAST_LIMIT,
                        "parent: instance %" PRIu64 " would be past the limit of %d ancestors",
                        below->id, LIMIT_PARENT_DEPTH);
        }
        edit_entry(state, ref)->depth = (uint16_t)depth;
    }
    return true;
}

// Any part may be NULL.
static void place(entry *instance, const double *position, const float *rotation,
                  const float *scale) {
    dio_transform *placement = &instance->placement;
    if (position) {
        memcpy(placement->position, position, sizeof placement->position);
    }
    if (rotation) {
        memcpy(placement->rotation, rotation, sizeof placement->rotation);
    }
    if (scale) {
        memcpy(placement->scale, scale, sizeof placement->scale);
    }
}

bool set_instance(scene *state, const operation *change, dio_error *error) {
    const dio_instance *data = change->record;
    entry_ref ref = set_entry(state, change, KIND_INSTANCE, error);
    entry_ref parent = 0;
    if (!ref || !find_parent(state, data->parent, &parent, error) ||
        (data->sdf.id && !programs_check_sdf(state, data->sdf, error))) {
        return false;
    }
    place(edit_entry(state, ref), data->position, data->rotation, data->scale);
    if (parent == entry_at(state, ref)->parent) {
        return true;
    }
    if (!check_no_cycle(state, ref, parent, error)) {
        return false;
    }
    set_parent(state, ref, parent);
    return update_depths(state, ref, error);
}

bool set_carried(scene *state, const operation *change, entry_kind kind, dio_key carrier,
                 dio_error *error) {
    entry_ref ref = set_entry(state, change, kind, error);
    entry_ref parent = 0;
    if (!ref || !find_parent(state, carrier, &parent, error)) {
        return false;
    }
    set_parent(state, ref, parent);
    return true;
}

bool move_instance(scene *state, dio_key key, const dio_transform *to, dio_error *error) {
    entry_ref ref = require_entry(state, key, KIND_INSTANCE, "key", error);
    if (ref) {
        edit_entry(state, ref)->placement = *to;
    }
    return ref;
}

bool move_instances(scene *state, const dio_moves *moves, dio_error *error) {
    // Programs mostly list instances in the order they made them, which spares the look-up.
    const table *instances = &state->tables[KIND_INSTANCE];
    uint32_t next = 0;
    for (size_t i = 0; i < moves->count; i++) {
        dio_key key = moves->keys[i];
        entry_ref ref = next < instances->count.slots && instances->entries[next].id == key
                            ? ref_of(KIND_INSTANCE, next)
                            : require_entry(state, key, KIND_INSTANCE, "key", error);
        if (!ref) {
            return FAIL_AT(error, "keys[%zu]", i);
        }
        next = ref_slot(ref) + 1;
        place(edit_entry(state, ref), moves->positions ? moves->positions + 3 * i : NULL,
              moves->rotations ? moves->rotations + 4 * i : NULL,
              moves->scales ? moves->scales + 3 * i : NULL);
    }
    return true;
}

bool set_camera(scene *state, const dio_camera *camera, dio_error *error) {
    entry_ref parent = 0;
    state->settings.has_camera = true;
    state->settings.camera = *camera;
    return find_parent(state, camera->parent, &parent, error);
}
