#include "scene/columns.h"

#include "base/blob.h"
#include "base/error.h"
#include "scene/lifetime.h"

static tubes_state *tubes_of(const scene *state, uint64_t id) {
    return derived_at(state, find_entry(state, id));
}

const scene_column *scene_columns_of(const scene *state, uint64_t id) {
    return tubes_of(state, id)->columns.at;
}

bool columns_reserve(scene *state, uint64_t id, dio_error *error) {
    tubes_state *tubes = tubes_of(state, id);
    return ARRAY_RESERVE(tubes->columns, scene_tube_field_of(state, id)->column_count) ||
           FAIL_MEMORY(error);
}

bool columns_check(scene *state, const operation *change, dio_error *error) {
    if (!require_held(state, change->id, KIND_TUBES, error)) {
        return false;
    }
    uint32_t given = ((const dio_tube_column *)change->record)->count;
    uint32_t rows = scene_tube_field_of(state, change->id)->row_count;
    return given == rows ||
           FAIL(error, DIO_BAD_VALUE, "count is %u, and must be the tube field's row_count, %u",
                given, rows);
}

static void drop_columns(tubes_state *tubes) {
    for (size_t i = 0; i < tubes->columns.count; i++) {
        blob_release(tubes->columns.at[i].column);
    }
    tubes->columns.count = 0;
}

// A shape for which there is no room belongs to an entry that the same batch did away with.
static void shape_columns(tubes_state *tubes, const dio_tube_field *field) {
    if (field->column_count != tubes->columns.count || field->row_count != tubes->row_count) {
        drop_columns(tubes);
        tubes->row_count = field->row_count;
        if (field->column_count <= tubes->columns.capacity) {
            (void)ARRAY_RESIZE(tubes->columns, field->column_count);
        }
    }
}

static void store_column(scene *state, tubes_state *tubes, const dio_tube_column *column) {
    scene_column *place = &tubes->columns.at[column->number % tubes->columns.count];
    if (!place->column || place->column->number <= column->number) {
        const dio_tube_column *old = place->column;
        *place = (scene_column){blob_retain(column), ++state->serial};
        blob_release(old);
    }
}

// An id that the batch released may have gone on to name a new field, which starts with no columns.
static void replay(scene *state, const operation *change) {
    tubes_state *tubes = tubes_of(state, change->id);
    if (change->code == OP_SET_TUBES) {
        shape_columns(tubes, change->record);
    } else if (change->code == OP_RELEASE) {
        tubes->row_count = 0;
    } else if (change->code == OP_UPDATE_TUBES && tubes->columns.count > 0) {
        store_column(state, tubes, change->record);
    }
}

void columns_commit(scene *state, const dio_batch *batch) {
    const table *slots = &state->tables[KIND_TUBES];
    const slot_list *touched = &slots->lists[LIST_SAVED];
    for (uint32_t i = 0; i < touched->count; i++) {
        if (!slots->entries[touched->at[i]].id) {
            drop_columns(derived_at(state, ref_of(KIND_TUBES, touched->at[i])));
        }
    }
    if (slots->count.live == 0) {
        return;
    }
    size_t count = 0;
    const operation *operations = batch_operations(batch, &count);
    size_t first = count;
    while (first > 0 && operations[first - 1].code != OP_CLEAR) {
        first--;
    }
    for (size_t i = first; i < count; i++) {
        if (operations[i].code != OP_MOVE && scene_tube_field_of(state, operations[i].id)) {
            replay(state, &operations[i]);
        }
    }
}

void columns_snapshot(const scene *state, uint64_t id, dio_batch *batch) {
    const tubes_state *tubes = tubes_of(state, id);
    for (size_t i = 0; i < tubes->columns.count; i++) {
        if (tubes->columns.at[i].column) {
            batch_add_shared(batch, OP_UPDATE_TUBES, id, tubes->columns.at[i].column);
        }
    }
}

static void free_columns_from(scene *state, uint32_t first) {
    for (uint32_t slot = first; slot < state->tables[KIND_TUBES].count.slots; slot++) {
        tubes_state *tubes = derived_at(state, ref_of(KIND_TUBES, slot));
        drop_columns(tubes);
        ARRAY_FREE(tubes->columns);
    }
}

void columns_abandon(scene *state) {
    free_columns_from(state, state->tables[KIND_TUBES].committed.slots);
}

void columns_free_all(scene *state) {
    free_columns_from(state, 0);
}
