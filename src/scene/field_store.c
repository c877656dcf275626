#include "scene/field_store.h"

#include "base/blob.h"
#include "base/error.h"
#include "scene/lifetime.h"

enum {
    SPHERE_POINTS = 256
};

static const void *record_of(const scene *state, uint64_t id, entry_kind kind) {
    entry_ref ref = find_entry(state, id);
    return ref_kind(ref) == kind ? entry_at(state, ref)->record : NULL;
}

bool scene_has_solid_fields(const scene *state) {
    return state->tables[KIND_HEIGHTS].count.live > 0 || state->tables[KIND_TUBES].count.live > 0;
}

const dio_height_data *scene_height_field_of(const scene *state, uint64_t id) {
    return record_of(state, id, KIND_HEIGHTS);
}

const dio_tube_field *scene_tube_field_of(const scene *state, uint64_t id) {
    return record_of(state, id, KIND_TUBES);
}

// ---- Columns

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
    if (!require_entry(state, change->id, KIND_TUBES, "the id", error) ||
        !open_entry(state, change->id, KIND_TUBES, error)) {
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

void columns_commit(scene *state, const dio_batch *batch) {
    const table *slots = &state->tables[KIND_TUBES];
    const slot_list *touched = &slots->lists[LIST_SAVED];
    for (uint32_t i = 0; i < touched->count; i++) {
        if (!slots->entries[touched->at[i]].id) {
            drop_columns(derived_at(state, ref_of(KIND_TUBES, touched->at[i])));
        }
    }
    size_t count = 0;
    const operation *operations = batch_operations(batch, &count);
    size_t first = slots->count.live > 0 ? 0 : count;
    for (size_t i = first; i < count; i++) {
        first = operations[i].code == OP_CLEAR ? i : first;
    }
    for (const operation *change = operations + first; first < count; first++, change++) {
        bool concerns = change->code == OP_SET_TUBES || change->code == OP_UPDATE_TUBES;
        if (!concerns || !scene_tube_field_of(state, change->id)) {
            continue;
        }
        tubes_state *tubes = tubes_of(state, change->id);
        if (change->code == OP_SET_TUBES) {
            shape_columns(tubes, change->record);
        } else if (tubes->columns.count > 0) {
            store_column(state, tubes, change->record);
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

// ---- Time and space

bool fields_follow_time(const scene *state) {
    const table *slots = &state->tables[KIND_HEIGHTS];
    for (uint32_t slot = 0; slot < slots->count.slots; slot++) {
        const dio_height_data *field = slots->entries[slot].record;
        for (uint32_t i = 0; field && i < field->brush_count; i++) {
            if (brush_follows_time(&field->brushes[i])) {
                return true;
            }
        }
    }
    return false;
}

// Brushes seldom all pile up, so the tallest and the deepest stand for them.
static box height_field_box(const dio_height_data *field) {
    float low = 0;
    float high = 0;
    for (uint32_t i = 0; i < field->brush_count; i++) {
        low = MIN(low, field->brushes[i].amplitude);
        high = MAX(high, field->brushes[i].amplitude);
    }
    float image = field->image.id ? field->image_height : 0;
    return (box){{-field->size[0] / 2, low + MIN(image, 0), -field->size[1] / 2},
                 {field->size[0] / 2, high + MAX(image, 0), field->size[1] / 2}};
}

void fields_visit_boxes(const scene *state, const dio_instance *record,
                        void (*visit)(void *context, box bounds, const affine *transform),
                        void *context) {
    const dio_height_data *heights = scene_height_field_of(state, record->height_field.id);
    const dio_tube_field *tubes = scene_tube_field_of(state, record->tubes.id);
    if (heights && heights->radius > 0) {
        double radius = heights->radius + height_field_box(heights).high.y;
        for (int i = 0; i < SPHERE_POINTS; i++) {
            double y = 2.0 * i / (SPHERE_POINTS - 1) - 1;
            double turn = i * PI * (3 - sqrt(5));
            double ring = sqrt(1 - y * y);
            dvec3 point = dvec3_scale((dvec3){ring * cos(turn), y, ring * sin(turn)}, radius);
            visit(context, (box){point, point}, NULL);
        }
    } else if (heights) {
        visit(context, height_field_box(heights), NULL);
    }
    if (tubes) {
        box bounds = tube_field_bounds(tubes);
        dvec3 margin = {tubes->radius, tubes->radius, tubes->radius};
        visit(context, (box){dvec3_sub(bounds.low, margin), dvec3_add(bounds.high, margin)}, NULL);
    }
}
