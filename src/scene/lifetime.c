#include "scene/lifetime.h"

#include <inttypes.h>

#include "base/error.h"

// NOLINTBEGIN(misc-no-recursion): it goes only as deep as the schema's records nest.

entry_ref require_entry(const scene *state, uint64_t id, entry_kind kind, const char *name,
                        dio_error *error) {
    entry_ref ref = find_entry(state, id);
    if (ref_kind(ref) == kind) {
        return ref;
    }
    error_set(error, DIO_BAD_KEY, "%s %" PRIu64 " names %s, and must name %s", name, id,
              ref ? entry_kinds[ref_kind(ref)].noun : "nothing", entry_kinds[kind].noun);
    return 0;
}

static bool create_entry(scene *state, uint64_t id, entry_kind kind, entry_ref *ref,
                         dio_error *error) {
    table *slots = &state->tables[kind];
    const kind_facts *facts = &entry_kinds[kind];
    if (facts->limit && slots->count.live == facts->limit) {
        return FAIL(error, DIO_PAST_LIMIT, "it is %s past the scene's limit of %u", facts->noun,
                    facts->limit);
    }
    uint32_t slot = table_take_slot(slots);
    if (slot == SCENE_NONE || !id_map_put(ids_of_kind(state, kind), id, ref_of(kind, slot))) {
        return FAIL_MEMORY(error);
    }
    *table_edit(slots, slot) = (entry){.id = id, .serial = ++state->serial};
    slots->count.live++;
    *ref = ref_of(kind, slot);
    return true;
}

entry_ref open_entry(scene *state, uint64_t id, entry_kind kind, dio_error *error) {
    entry_ref ref = ref_in(ids_of_kind(state, kind), id);
    if (!ref) {
        return create_entry(state, id, kind, &ref, error) ? ref : 0;
    }
    if (ref_kind(ref) != kind) {
        error_set(error, DIO_BAD_KEY, "the id names %s, which %s cannot replace",
                  entry_kinds[ref_kind(ref)].noun, entry_kinds[kind].noun);
        return 0;
    }
    if (entry_at(state, ref)->released) {
        error_set(error, DIO_BAD_KEY, "the handle has been released");
        return 0;
    }
    return ref;
}

entry_ref require_held(scene *state, uint64_t id, entry_kind kind, dio_error *error) {
    return require_entry(state, id, kind, "the id", error) ? open_entry(state, id, kind, error) : 0;
}

entry_ref set_entry(scene *state, const operation *change, entry_kind kind, dio_error *error) {
    entry_ref ref = open_entry(state, change->id, kind, error);
    if (!ref || !replace_uses(state, operation_types[change->code].record,
                              entry_at(state, ref)->record, change->record, error)) {
        return 0;
    }
    edit_entry(state, ref)->record = change->record;
    return ref;
}

void erase_entry(scene *state, entry_ref ref) {
    entry *erased = edit_entry(state, ref);
    id_map_remove(ids_of_kind(state, ref_kind(ref)), erased->id);
    *erased = (entry){0};
    state->tables[ref_kind(ref)].count.live--;
}

static void destroy(scene *state, entry_ref ref) {
    entry_kind kind = ref_kind(ref);
    if (kind != KIND_FAMILY && kind != KIND_PLAYBACK) {
        const record_type *type = operation_types[entry_kinds[kind].set_by].record;
        replace_uses(state, type, entry_at(state, ref)->record, NULL, NULL);
    }
    set_parent(state, ref, 0);
    erase_entry(state, ref);
}

// This recurses only from one kind to the next: a mesh frees a material, which frees a texture.
static void destroy_if_unused(scene *state, entry_ref ref) {
    const entry *candidate = entry_at(state, ref);
    bool is_held = !candidate->released && ref_kind(ref) != KIND_FAMILY;
    if (!is_held && !candidate->users && !candidate->first_child) {
        destroy(state, ref);
    }
}

void release_resource(scene *state, entry_ref resource) {
    edit_entry(state, resource)->released = true;
    destroy_if_unused(state, resource);
}

void set_parent(scene *state, entry_ref child, entry_ref parent) {
    entry *moved = edit_entry(state, child);
    entry_ref old_parent = moved->parent;
    if (parent == old_parent) {
        return;
    }
    if (moved->next) {
        edit_entry(state, moved->next)->previous = moved->previous;
    }
    if (moved->previous) {
        edit_entry(state, moved->previous)->next = moved->next;
    } else if (old_parent) {
        edit_entry(state, old_parent)->first_child = moved->next;
    }
    moved->parent = parent;
    moved->previous = 0;
    moved->next = parent ? entry_at(state, parent)->first_child : 0;
    if (moved->next) {
        edit_entry(state, moved->next)->previous = child;
    }
    if (parent) {
        edit_entry(state, parent)->first_child = child;
    }
    if (old_parent) {
        destroy_if_unused(state, old_parent);
    }
}

typedef bool use_visitor(scene *state, const record_field *field, uint64_t id, dio_error *error);

static bool visit_uses(scene *state, const record_type *type, const void *record,
                       use_visitor *visit, dio_error *error) {
    for (uint32_t i = 0; record && type->has_handles && i < type->field_count; i++) {
        const record_field *field = &type->fields[i];
        if (field->kind != FIELD_HANDLE && !(field->record && field->record->has_handles)) {
            continue;
        }
        field_span span = field_elements(field, record);
        for (size_t j = 0; field->record && j < span.count; j++) {
            if (!visit_uses(state, field->record, span.at + j * field->size, visit, error)) {
                return field->is_array ? FAIL_AT(error, "%s[%zu]", field->name, j)
                                       : FAIL_AT(error, "%s", field->name);
            }
        }
        const uint64_t *ids = (const void *)span.at;
        for (size_t j = 0; !field->record && j < span.count * field->width; j++) {
            if (ids[j] && !visit(state, field, ids[j], error)) {
                return false;
            }
        }
    }
    return true;
}

static bool drop_use(scene *state, const record_field *field, uint64_t id, dio_error *error) {
    (void)field, (void)error;
    entry *resource = edit_entry(state, find_entry(state, id));
    resource->users--;
    resource->was_named = true;
    return true;
}

static bool add_use(scene *state, const record_field *field, uint64_t id, dio_error *error) {
    entry_kind kind = 0;
    while (entry_kinds[kind].set_by != field->made_by) {
        kind++;
    }
    entry_ref ref = require_entry(state, id, kind, field->name, error);
    if (!ref) {
        return false;
    }
    entry *resource = edit_entry(state, ref);
    resource->users++;
    return !resource->released || resource->was_named ||
           FAIL(error, DIO_BAD_KEY, "%s %" PRIu64 " has been released", field->name, id);
}

static bool settle_use(scene *state, const record_field *field, uint64_t id, dio_error *error) {
    (void)field, (void)error;
    entry_ref ref = find_entry(state, id); // Gone, if the record named it twice.
    if (ref) {
        edit_entry(state, ref)->was_named = false;
        destroy_if_unused(state, ref);
    }
    return true;
}

bool replace_uses(scene *state, const record_type *type, const void *before, const void *after,
                  dio_error *error) {
    return visit_uses(state, type, before, drop_use, error) &&
           visit_uses(state, type, after, add_use, error) &&
           visit_uses(state, type, before, settle_use, error);
}

// By the stored transforms, so that the outcome does not depend on when the scene was evaluated.
static void detach_camera(scene *state, entry_ref parent) {
    affine world = AFFINE_IDENTITY;
    for (entry_ref ref = parent; ref; ref = entry_at(state, ref)->parent) {
        const dio_transform *parts = &entry_at(state, ref)->placement;
        affine local = affine_from_parts(parts->position, parts->rotation, parts->scale);
        world = affine_multiply(&local, &world);
    }
    camera_leave_parent(&state->settings.camera,
                        affine_is_finite(&world) ? &world : &AFFINE_IDENTITY);
}

static entry_ref first_leaf(const scene *state, entry_ref ref) {
    while (entry_at(state, ref)->first_child) {
        ref = entry_at(state, ref)->first_child;
    }
    return ref;
}

static void remove_dependants(scene *state, entry_ref instance) {
    dio_key key = entry_at(state, instance)->id;
    if (state->settings.camera.parent == key) {
        detach_camera(state, instance);
    }
    for (entry_ref family; (family = ref_in(&state->families, key));) {
        destroy(state, first_leaf(state, family));
    }
}

void remove_entry(scene *state, entry_ref root) {
    for (entry_ref next = root, leaf = 0; leaf != root;) {
        leaf = first_leaf(state, next);
        next = entry_at(state, leaf)->parent;
        if (ref_kind(leaf) == KIND_INSTANCE) {
            remove_dependants(state, leaf);
        }
        destroy(state, leaf);
    }
}

// NOLINTEND(misc-no-recursion)
